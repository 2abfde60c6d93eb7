"""Puzzles, findings, outcomes and the exact check, as frozen values. No I/O, no solver and no wording."""
