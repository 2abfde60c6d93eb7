"""Pixels to cells with their likely numbers. It knows nothing of words or solvers."""
