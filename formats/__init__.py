"""Files and text to puzzles, options and word lists, and back."""
