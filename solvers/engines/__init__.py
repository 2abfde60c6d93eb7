"""Z3 and CaDiCaL as back ends."""
