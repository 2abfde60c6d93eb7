"""Z3 and python-sat's solvers as back ends."""
