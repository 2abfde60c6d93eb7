"""Those constraints as integer arithmetic in SMT-LIB."""
