"""Example puzzles."""
