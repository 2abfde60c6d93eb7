"""A cryptarithm to polynomials, and those to SMT-LIB."""
