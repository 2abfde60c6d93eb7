"""The third stage: which stretches of a text are puzzles, and what the rest is."""
