"""Every sentence about a result, and the drawings of a puzzle."""
