"""A page's size and margins, and how much larger than usual its print is."""

import re
from typing import NamedTuple

from solekey.formats.phrases import quoted
from solekey.model.errors import PuzzleError

_MM = 72 / 25.4
_UNITS = {"mm": _MM, "cm": 10 * _MM, "in": 72}
_NAMED = {"a4": "210x297mm", "letter": "8.5x11in", "a5": "148x210mm"}
# What an office printer holds. Any other size is taken for the page of a book.
_LOOSE = ("a4", "letter")
_SIZE = re.compile(r"(\d{1,4}(?:\.\d{1,4})?) ?[x×] ?(\d{1,4}(?:\.\d{1,4})?) ?(mm|cm|in)")
_SHORTEST, _LONGEST = 80, 1200
# A book's margins: at the binding, which hides some of it, and at the open edge.
_INNER, _OUTER = 19 * _MM, 13 * _MM
_SIDE = 15 * _MM
# It brings the rules to 16 points, which is the usual least for large print.
_LARGE = 1.6


class Paper(NamedTuple):
    name: str
    width: float
    height: float
    inner: float
    outer: float
    scale: float

    @property
    def is_bound(self) -> bool:
        return self.inner != self.outer

    @property
    def is_large_print(self) -> bool:
        return self.scale > 1

    def left_margin(self, page_number: int) -> float:
        """Odd pages are on the right of a book."""
        return self.inner if page_number % 2 else self.outer


def paper_named(name: str, large_print: bool) -> Paper:
    name = str(name).strip().lower()
    size = _SIZE.fullmatch(_NAMED.get(name, name))
    if not size:
        sizes = "a4, letter, a5, or a width and height such as 6x9in or 150x230mm"
        raise PuzzleError(f"the paper must be {sizes}, not {quoted(name)}")
    width, height = (float(side) * _UNITS[size[3]] for side in size.group(1, 2))
    if not all(_SHORTEST <= round(side / _MM) <= _LONGEST for side in (width, height)):
        raise PuzzleError(f"each side of the paper must be from {_SHORTEST} to {_LONGEST:,} mm, and {name} is not")
    margins = (_SIDE, _SIDE) if name in _LOOSE else (_INNER, _OUTER)
    return Paper(name, width, height, *margins, _LARGE if large_print else 1)
