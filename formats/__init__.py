"""Files and text to puzzles, options and word lists, and back."""

import lazy_loader

# What `__init__.pyi` lists is slow to load and not always needed, so it is imported on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
