"""New cryptarithms from nothing."""
