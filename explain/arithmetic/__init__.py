"""Explanations for cryptarithms."""
