"""Cryptarithms, read from text and written back."""
