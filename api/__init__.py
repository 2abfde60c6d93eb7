"""Solekey solves cryptarithms and codewords, and proves their solutions unique.

>>> import solekey
>>> solekey.solve("SEND + MORE = MONEY").solutions[0].text
'9567 + 1085 = 10652'
"""

import lazy_loader

# The public names are listed in `__init__.pyi`. Each is imported on first use, to keep start-up short.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
