"""Those constraints as clauses."""
