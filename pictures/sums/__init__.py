"""Pixels to the text of a cryptarithm, for the reader of text."""
