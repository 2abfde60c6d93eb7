"""Files and text to puzzles and word lists, and back."""
