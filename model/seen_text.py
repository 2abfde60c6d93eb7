"""The text of a page as it was seen, before the reader of text has found its cryptarithms."""

from typing import NamedTuple


class Doubt(NamedTuple):
    """A mark that is not read for certain."""

    # The word that it stands in, what it is taken for, and what else it may be, if anything is likely.
    word: str
    read: str
    other: str


class SeenLine(NamedTuple):
    text: str
    # Left, top, right and bottom, in pixels.
    box: tuple[int, int, int, int] = (0, 0, 0, 0)
    doubts: tuple[Doubt, ...] = ()
    # Whether its letters stand for pictograms.
    has_pictograms: bool = False
    # Whether it is shaped like part of a sum.
    is_row: bool = False
