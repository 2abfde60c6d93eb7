"""Puzzles as a PDF to print. Lengths are in points. Only `printed.py` and `wording.py` work without the extra `app`."""
