"""Keys whose numbers have a row or a column of their own, beside the boxes for their letters."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from solekey.model.sighting import HIGHEST_USUAL, SeenCell
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.marks import Blobs, InkMark
from solekey.pictures.cells.tiles import Tiles
from solekey.pictures.numbers.recogniser import patch_of, recogniser
from solekey.pictures.numbers.tables import SeenTable
from solekey.pictures.starters.handwriting import is_one_stroke
from solekey.pictures.starters.letters import printed_letters
from solekey.pictures.starters.written import ink_beside

_FEWEST_BOXES = 7
# Numbers that must be read as their places say, and how many are tried.
_AGREEING, _MOST_TRIED = 3, 6
_BY_PLACE = 0.98


def ruled_keys(tiles: Tiles, is_free: Array, turns: int, darkness: float) -> Iterator[SeenTable]:
    """Each line of `is_free` boxes that has letters. If no numbers run along it, it keeps only print, unnumbered."""
    blobs = None
    for line, (down, across) in _lines(is_free):
        letters = {place: mark for place in line if (mark := ink_beside(tiles, place, None, darkness))}
        # A full line is an alphabet, a keyboard or the numbers themselves.
        if not 0 < len(letters) <= 0.8 * len(line):
            continue
        blobs = blobs or Blobs(tiles, darkness)
        numbers = _numbers_along(blobs, line, (-down, -across), (down, across))
        numbers = numbers or _numbers_along(blobs, line, (down, across), (-down, -across))
        printed = printed_letters(letters, darkness)
        # A lone stroke here is often the side of a box of another size.
        letters = {place: mark for place, mark in letters.items() if place in printed or not is_one_stroke(mark)}
        cells = {
            place: replace(printed.get(place, SeenCell()), numbers=((n, _BY_PLACE),)) for place, n in numbers.items()
        }
        if cells or printed:
            yield SeenTable(tiles, turns, cells or printed, frozenset(numbers), np.inf, letters, darkness)


def _lines(is_free: Array) -> Iterator[tuple[list[Position], Position]]:
    """Rows, or columns if those are longer, each with the step across it."""
    is_by_rows = is_free.sum(axis=1).max() >= is_free.sum(axis=0).max()
    for index, boxes in enumerate(is_free if is_by_rows else is_free.T):
        if boxes.sum() >= _FEWEST_BOXES:
            first, last = np.flatnonzero(boxes)[[0, -1]].tolist()
            line = [(index, along) if is_by_rows else (along, index) for along in range(first, last + 1)]
            yield line, (1, 0) if is_by_rows else (0, 1)


def _numbers_along(blobs: Blobs, line: list[Position], offset: Position, towards: Position) -> dict[Position, int]:
    """Each box's number, if the marks at that offset count up. Only a few need be read to show it."""
    marks: dict[int, InkMark] = {}
    for index, (row, column) in enumerate(line):
        if mark := blobs.outermost_number((row + offset[0], column + offset[1]), towards):
            marks[index] = mark
    if len(marks) < 0.7 * len(line):
        return {}
    firsts: Counter[int] = Counter()
    for index in list(marks)[:: max(len(marks) // _MOST_TRIED, 1)][:_MOST_TRIED]:
        chances = recogniser().numbers(patch_of(marks[index]))
        first = int(chances.argmax()) - index
        firsts[first] += chances.max() > 0.5 and 0 < first < HIGHEST_USUAL
        if firsts[first] >= _AGREEING:
            return {place: number for number, place in enumerate(line, first)}
    return {}
