"""Work spread over processes or a cluster. It knows nothing of puzzles."""
