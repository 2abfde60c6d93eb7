"""Starters in a table whose numbers stand in the middle of their cells.

There a starter has no room beside its number. Either the number moves up to make room, or the letter takes its place.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from solekey.model.sighting import SeenCell
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.marks import InkMark, Rectangle, is_centred, mark_of, within
from solekey.pictures.cells.tiles import CELL, MARGIN, TILE, Tiles
from solekey.pictures.starters.capitals import is_no_digit
from solekey.pictures.starters.glyphs import likeness_to_type

# The part of a tile that a number over a letter may take up, and the rows in which the gap between them may lie.
_ROOM = Rectangle(MARGIN + 10, MARGIN + 3, MARGIN + CELL - 10, MARGIN + CELL - 3)
_GAP_ROWS = np.arange(MARGIN + 18, TILE // 2 + 4)
# In pixels of a tile, the least height of each.
_SHORTEST_NUMBER, _SHORTEST_LETTER = 10, 16
# Ink counts from this share of the darkest.
_INK_SHARE = 0.45
# The likeness to a capital that an I has, and a 1 with its flag has not.
_PLAINLY_I = 0.96
# A mark with this chance of being a number other than 0 or 1 is not tried as a letter.
_LIKELY_NUMBER = 0.97


def stacked_marks(tiles: Tiles, places: Iterable[Position], darkness: float) -> dict[Position, tuple[InkMark, InkMark]]:
    """The number and the letter of each place that has one over the other. `darkness` is that of a typical number."""
    found = {}
    for place in places:
        ink = within(tiles.ink[place], _ROOM)
        by_row = ink[_GAP_ROWS].max(axis=1).astype(int)
        # Of rows that are as empty, the lowest, so that the gap is not the one above the number.
        gap = int(_GAP_ROWS[::-1][(by_row // (0.2 * darkness))[::-1].argmin()])
        if ink[gap].max() > 0.7 * darkness:
            continue
        number = _mark(within(ink, _ROOM._replace(bottom=gap)), darkness)
        letter = _mark(within(ink, _ROOM._replace(top=gap)), darkness)
        if number.height >= _SHORTEST_NUMBER and letter.height >= _SHORTEST_LETTER and is_centred(letter):
            found[place] = number, letter
    return found


def letters_for_numbers(
    marks: Mapping[Position, InkMark], cells: Mapping[Position, SeenCell]
) -> dict[Position, InkMark]:
    """Of the marks that were read as numbers, those that are rather letters. An I or an O reads well as either."""
    return {place: mark for place, mark in marks.items() if not mark.is_touched and _is_letter(mark, cells[place])}


def _is_letter(mark: InkMark, cell: SeenCell) -> bool:
    if cell.number == 0:
        return True
    if cell.number == 1:
        return (not cell.is_clear and likeness_to_type(mark.ink) > _PLAINLY_I) or is_no_digit(mark)
    return cell.chance < _LIKELY_NUMBER and is_no_digit(mark)


def _mark(ink: Array, darkness: float) -> InkMark:
    return mark_of(ink, _INK_SHARE * max(ink.max(), 0.6 * darkness), shortest=5)
