"""Pure functions from a puzzle to SMT-LIB, to CNF and to the arrays that the sieves take."""

import lazy_loader

# What `__init__.pyi` lists is slow to load and not always needed, so it is imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
