"""Grids of letters: a codeword with its answer written in."""
