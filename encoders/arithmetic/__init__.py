"""A cryptarithm to polynomials (`lowering.py`), and those to SMT-LIB (`smt.py`) or to CNF (`cnf_puzzle.py`)."""
