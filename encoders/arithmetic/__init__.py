"""A cryptarithm to polynomials (`lowering/`), and those to SMT-LIB (`smt/`) or to CNF (`cnf/`)."""
