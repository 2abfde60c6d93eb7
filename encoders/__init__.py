"""Pure functions from a puzzle to Z3 terms, to CNF and to the arrays that the sieves take."""
