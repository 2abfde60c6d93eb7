"""Explanations for codewords."""
