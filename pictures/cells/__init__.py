"""Finding the cells of a table, cutting them out, and parting their ink into numbers and letters."""
