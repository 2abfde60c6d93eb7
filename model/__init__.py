"""Immutable puzzles, keys, verdicts, errors and the exact check. No I/O and no solver."""
