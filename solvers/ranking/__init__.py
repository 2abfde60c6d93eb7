"""Which keys of a codeword are likely: its best fit, its rivals and its language."""
