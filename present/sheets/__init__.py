"""Puzzles as a PDF to print. Lengths are in points. `document.py` and all that draws need the extra `app`."""
