"""Keys whose numbers have a row or a column of their own, beside the boxes for their letters."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from solekey.model.sighting import HIGHEST_USUAL, MOST_STARTERS, SeenCell
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.letters import lettered, letters_in
from solekey.pictures.cells.network import look_at
from solekey.pictures.cells.tables import SeenTable
from solekey.pictures.cells.tiles import Tiles

_FEWEST_BOXES = 7
# Numbers that must be read as their places say.
_AGREEING = 3
_BY_PLACE = 0.98


def ruled_keys(tiles: Tiles, is_free: Array, turns: int) -> Iterator[SeenTable]:
    """Each line of `is_free` boxes that has letters. If no numbers run along it, it keeps only print, unnumbered."""
    for line, (down, across) in _lines(is_free):
        letters = letters_in(dict(zip(line, look_at(np.array([tiles.ink[place] for place in line])))), tiles)
        if not letters:
            continue
        printed = [place for place, letter in letters.items() if letter.print_score > 0]
        numbers = _numbers_along(tiles, line, (-down, -across)) or _numbers_along(tiles, line, (down, across))
        # A line that is full of print is an alphabet or a keyboard.
        if len(printed) > (0.8 * len(line) if numbers else MOST_STARTERS):
            continue
        cells = {place: SeenCell(((number, _BY_PLACE),)) for place, number in numbers.items()}
        cells |= {place: lettered(cells.get(place, SeenCell()), letters[place], is_print=True) for place in printed}
        if cells:
            yield SeenTable(tiles, turns, cells, np.inf, letters)


def _lines(is_free: Array) -> Iterator[tuple[list[Position], Position]]:
    """Rows, or columns if those are longer, each with the step across it."""
    is_by_rows = is_free.sum(axis=1).max() >= is_free.sum(axis=0).max()
    for index, boxes in enumerate(is_free if is_by_rows else is_free.T):
        if boxes.sum() >= _FEWEST_BOXES:
            first, last = np.flatnonzero(boxes)[[0, -1]].tolist()
            line = [(index, along) if is_by_rows else (along, index) for along in range(first, last + 1)]
            yield line, (1, 0) if is_by_rows else (0, 1)


def _numbers_along(tiles: Tiles, line: list[Position], offset: Position) -> dict[Position, int]:
    """Each box's number, if the numbers at that offset count up."""
    beside = np.array([tiles.ink[row + offset[0], column + offset[1]] for row, column in line])
    firsts = Counter(
        int(look.numbers.argmax()) - index for index, look in enumerate(look_at(beside)) if look.numbers.max() > 0.5
    )
    for first, agreeing in firsts.most_common(1):
        if agreeing >= max(_AGREEING, len(line) / 3) and 0 < first < HIGHEST_USUAL:
            return {place: number for number, place in enumerate(line, first)}
    return {}
