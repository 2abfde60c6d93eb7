"""A codeword to tables of words, and those to CNF."""
