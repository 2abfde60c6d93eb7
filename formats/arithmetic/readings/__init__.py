"""The fourth stage: the ways in which one puzzle's tokens can be read."""
