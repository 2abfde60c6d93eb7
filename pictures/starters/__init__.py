"""Reading the letters in cells: the starters, and those that a solver has written or typed."""
