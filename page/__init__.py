"""The page, and the server that hands it out and answers it."""
