"""New codewords from nothing."""
