"""Reading the letters that are printed in cells."""
