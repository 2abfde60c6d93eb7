"""A cryptarithm to polynomials, and those to SMT-LIB. Start with `lowering.py` and `smt.py`."""
