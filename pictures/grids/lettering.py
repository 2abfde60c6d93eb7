"""The letters of a grid and its keys, sorted into the setter's starters and the solver's own."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solekey.model.sighting import MOST_STARTERS, SeenCell
from solekey.pictures.arrays import Position
from solekey.pictures.cells.marks import InkMark
from solekey.pictures.grids.regions import Region
from solekey.pictures.numbers.tables import SeenTable
from solekey.pictures.pages import Page
from solekey.pictures.starters.capitals import read_capitals
from solekey.pictures.starters.handwriting import STRAY_MARKS, final_scores, is_one_stroke
from solekey.pictures.starters.typed import Printed, typed_letters
from solekey.pictures.starters.written import Written, read_written

# Under this score, a starter may be neat handwriting.
_SURE_PRINT = 2
# The share of the darkness of the numbers that any starter has.
_AS_DARK = 0.8
# The chance of a letter that was read as print.
_AS_PRINT = 0.99


class Part(NamedTuple):
    """A grid or a key."""

    cells: Region
    table: SeenTable


def sort_typed(grid: Part, keys: Sequence[Part], page: Page) -> None:
    parts = [grid, *keys]
    printed = [
        Printed((cell.number, cell.letters), table.letters[place], table.tiles, place)
        for cells, table in parts
        for place, cell in cells.items()
        if cell.letters and cell.numbers and place in table.letters
    ]
    typed = typed_letters(printed, page)
    for cells, _ in parts:
        _give_to_solver(cells, [place for place, cell in cells.items() if (cell.number, cell.letters) in typed])


def sort_letters(grid: Part, keys: Sequence[Part], page: Page) -> None:
    """Afterwards a cell's `letters` are a starter's, and any other letter in it is `written`."""
    # In a PDF's text, the starters are known.
    added = [] if grid.table.is_text else _sort_by_hand([grid, *keys])
    sort_typed(grid, keys, page)
    if len({cell.letters for cells, _ in [grid, *keys] for cell in cells.values() if cell.letters}) > MOST_STARTERS:
        # They are regular because they were typed.
        for cells, place in added:
            _give_to_solver(cells, [place])
    unread = [
        (cells, place, Written(cell.number, table.letters[place]))
        for cells, table in [grid, *keys]
        for place, cell in cells.items()
        if place in table.letters and not cell.letters and not cell.written
    ]
    for (cells, place, _), chances in zip(unread, read_written([each for _, _, each in unread], grid.table.darkness)):
        cells[place] = replace(cells[place], written=chances)


def _sort_by_hand(parts: Sequence[Part]) -> list[tuple[Region, Position]]:
    """Returns the letters that are now taken for print, although their own tables did not."""
    found = [
        (cells, place, table.letters[place])
        for cells, table in parts
        for place in cells
        if place in table.letters and cells[place].numbers and not cells[place].written
    ]
    seen = [cells[place] for cells, place, _ in found]
    if all(cell.letters for cell in seen):
        return []
    first = np.array([bool(cell.letters) * (2 - cell.may_be_written) for cell in seen])
    scores = final_scores([mark for _, _, mark in found], [cell.number for cell in seen], first)
    has_handwriting = bool(np.sum(scores < 0) >= STRAY_MARKS)
    added = []
    for (cells, place, mark), cell, score in zip(found, seen, scores.tolist()):
        if cell.letters:
            cells[place] = replace(cell, may_be_written=has_handwriting and score < _SURE_PRINT)
            if has_handwriting and score < 0:
                _give_to_solver(cells, [place])
        elif score > 0 and _may_be_print(mark, parts[0].table.darkness) and (letter := read_capitals([mark])[0]):
            cells[place] = replace(
                letter, numbers=cell.numbers, is_clear=cell.is_clear, may_be_written=score < _SURE_PRINT
            )
            added.append((cells, place))
    grid = parts[0].cells
    if has_handwriting and any(cell.letters and cell.numbers for cell in grid.values()):
        # These starters keep their numbers, so a new letter with none is a pen's that has covered it.
        numbered = {cell.letters for cells, _ in parts for cell in cells.values() if cell.numbers}
        grid |= {place: SeenCell() for place, cell in grid.items() if not cell.numbers and cell.letters not in numbered}
    return added


def _may_be_print(mark: InkMark, darkness: float) -> bool:
    """Not a cursor, or a letter on the back of the page."""
    return not is_one_stroke(mark) and mark.ink.max() > _AS_DARK * darkness


def _give_to_solver(cells: Region, places: list[Position]) -> None:
    for place in places:
        cell = cells[place]
        if cell.letters and cell.numbers:
            # The recogniser reads a Latin letter again, and knows no others.
            is_read = not cell.letters[0].isascii()
            cells[place] = SeenCell(cell.numbers, cell.is_clear, written=((cell.letters, _AS_PRINT),) * is_read)
