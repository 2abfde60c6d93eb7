"""Reading the number in each cell."""
