"""Pure functions from a puzzle to SMT-LIB, to CNF and to the arrays that the sieves take."""
