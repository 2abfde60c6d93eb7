"""Codewords and filled grids, read from their file forms and written back."""
