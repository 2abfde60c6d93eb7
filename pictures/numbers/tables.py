"""A lattice turned the right way up, with what is printed in each of its places."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from solekey.model.sighting import SeenCell
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.central import letters_for_numbers, stacked_marks
from solekey.pictures.cells.marks import Blobs, InkMark
from solekey.pictures.cells.orientation import Orientation, best_layout
from solekey.pictures.cells.tiles import CELL, Tiles
from solekey.pictures.grids.regions import Region, counts_up, is_key_strip, lines_of
from solekey.pictures.numbers.grouping import NumberReader, has_repeats
from solekey.pictures.numbers.second_look import second_look
from solekey.pictures.starters.letters import bare_letters, printed_letters, without_number
from solekey.pictures.starters.written import ink_beside

_LARGEST_KEY = 33
# Pixels of a tile by which a number may stand out of its band.
_SLACK = 3


class SeenTable(NamedTuple):
    tiles: Tiles
    # Quarter turns anticlockwise, from the picture to the table.
    turns: int
    # Every place with a number or a printed letter.
    cells: dict[Position, SeenCell]
    # Every place with ink where a number would be, read or not.
    inked: frozenset[Position]
    # In the picture's pixels.
    digit_height: float
    # The ink of each letter that stands beside a number, be it print or not.
    letters: dict[Position, InkMark]
    # That of a typical number.
    darkness: float
    # Whether its cells are a PDF's own text.
    is_text: bool = False


class _Ink(NamedTuple):
    """What the cells of a table hold, before any of it is read."""

    numbers: dict[Position, InkMark]
    letters: dict[Position, InkMark]
    # The places where a number may stand in its band, whether or not it could be parted from other ink.
    in_band: set[Position]
    # The darkness of the table's lines and numbers.
    black: float
    # That of its numbers alone.
    darkness: float


def _ink_of(layout: Orientation) -> _Ink:
    tiles, band, is_cell = layout.tiles, layout.band, layout.tiles.is_cell
    is_dark = tiles.is_dark
    # The numbers may be much paler than what else is in the cells, so ink is told from paper again by their darkness.
    peaks = tiles.ink[:, :, band.top : band.bottom, band.left : band.right].max(axis=(2, 3))
    darkness = float(np.median([peaks[place] for place in layout.some_numbers] or [255]))
    blobs = Blobs(tiles, darkness)
    # Outside the boxes there is only text, unless a line shows a cell that was missed.
    places = [place for place in blobs.at if tiles.found[place] or tiles.sides[place] >= 3]
    numbers, letters = blobs.numbers_and_letters(places, band)
    # What is much smaller than a digit is a piece of a letter.
    letters = {place: mark for place, mark in letters.items() if is_cell[place] and mark.height > 0.65 * band.height}
    inked = {place for place in blobs.taller_than(0.45 * band.height) if is_cell[place]}

    stacked = stacked_marks(tiles, sorted(inked), darkness) if layout.is_central else {}
    # Two that stand within the band together are the halves of a digit with a thin waist.
    stacked = {
        place: (number, letter)
        for place, (number, letter) in stacked.items()
        if number.box.top < band.top - _SLACK or letter.box.bottom > band.bottom + _SLACK
    }
    for place, (number, letter) in stacked.items():
        numbers[place], letters[place] = number, letter
    # The grain of a dark block is not worth a second look.
    in_band = {place for place in inked | numbers.keys() if place not in stacked and not is_dark[place]}
    black = max(darkness, float(np.median(tiles.lines[tiles.found].max(axis=(1, 2)))), 1)
    return _Ink(numbers, letters, in_band, black, darkness)


def read_table(tiles: Tiles, turns: int | None, reader: NumberReader) -> SeenTable | None:
    """`turns` is the way up, if a grid of the page has shown it. None if it has nothing to tell."""
    layout = best_layout(tiles, turns)
    if layout is None:
        return None
    tiles, ink = layout.tiles, _ink_of(layout)
    # What is small, repeats no number and stands beside a grid is a key strip or a scrap.
    is_aside = turns is not None and len(ink.numbers) <= _LARGEST_KEY and not has_repeats(list(ink.numbers.values()))
    cells, prints = _key_cells(layout, ink, reader) if is_aside else _grid_cells(layout, ink, reader)
    cells = _without_stray_lines({place: cell for place, cell in cells.items() if cell.numbers or cell.letters}, tiles)
    if not cells:
        return None
    number_inks = prints | {place: mark.ink for place, mark in ink.numbers.items() if place not in prints}
    beside = {
        place: ink_beside(tiles, place, number_inks[place], ink.darkness) for place in cells if place in number_inks
    }
    letters = {place: mark for place, mark in beside.items() if mark}
    digit_height = layout.band.height * tiles.pitch / CELL
    return SeenTable(tiles, layout.turns, cells, frozenset(ink.numbers), digit_height, letters, ink.darkness)


def _grid_cells(layout: Orientation, ink: _Ink, reader: NumberReader) -> tuple[Region, dict[Position, Array]]:
    """With the print of each number that was looked at twice."""
    cells = reader.read(ink.numbers)
    again, prints = second_look(cells, ink.numbers, sorted(ink.in_band), layout.tiles, layout.band)
    cells |= again
    letters = _parted_from_numbers(ink.letters, prints)
    # Starters with no number stand elsewhere in their cells than those of a key strip that is joined on.
    bare = {place: mark for place, mark in letters.items() if _is_bare(mark, ink.numbers.get(place))}
    numbered = {place: mark for place, mark in letters.items() if place not in bare}
    cells |= bare_letters(bare, ink.black) | _with_numbers(printed_letters(numbered, ink.black), cells)
    if layout.is_central:
        is_cell = layout.tiles.is_cell
        alone = {place: mark for place, mark in ink.numbers.items() if is_cell[place] and not cells[place].letters}
        cells |= printed_letters(letters_for_numbers(alone, cells), ink.black)
    return cells, prints


def _key_cells(layout: Orientation, ink: _Ink, reader: NumberReader) -> tuple[Region, dict[Position, Array]]:
    """Only its letters matter, so it is read no better than they need."""
    if not ink.letters:
        return {}, {}
    cells = reader.read(ink.numbers, is_rough=True)
    if not is_key_strip(cells):
        cells = reader.read(ink.numbers)
    wanted = [
        place for place in sorted(ink.in_band) if place in ink.letters or not cells.get(place, SeenCell()).numbers
    ]
    again, prints = second_look(cells, ink.numbers, wanted, layout.tiles, layout.band)
    cells |= again
    return cells | _with_numbers(printed_letters(ink.letters, ink.black), cells), prints


def _with_numbers(starters: Region, cells: Region) -> Region:
    """Each starter with the number that was read in its place."""
    read = {place: cells.get(place, SeenCell()) for place in starters}
    return {place: replace(starters[place], numbers=its.numbers, is_clear=its.is_clear) for place, its in read.items()}


def _parted_from_numbers(letters: dict[Position, InkMark], prints: dict[Position, Array]) -> dict[Position, InkMark]:
    parted = {place: without_number(letters[place], prints[place]) for place in letters.keys() & prints.keys()}
    return {place: mark for place, mark in (letters | parted).items() if mark}


def _is_bare(letter: InkMark, number: InkMark | None) -> bool:
    """Whether a letter has no number. It may reach into the band of the numbers, and be taken for one."""
    if number is None:
        return True
    return bool(number.is_touched and number.ink[letter.ink > 0].sum() > 0.6 * number.ink.sum())


def _without_stray_lines(cells: Region, tiles: Tiles) -> Region:
    for axis in (0, 1):
        lines = lines_of(cells, axis)
        longest = max(map(len, lines.values()), default=0)
        for index, line in lines.items():
            # Between two others, a line with no box is a row of long blocks.
            is_between = index - 1 in lines and index + 1 in lines
            if not is_between and _is_stray(line, tiles, longest):
                cells = {place: cell for place, cell in cells.items() if place not in line}
    return cells


def _is_stray(line: Region, tiles: Tiles, longest: int) -> bool:
    """A row or column with no box in it is mostly a heading, an alphabet, or the edge of a table nearby."""
    if any(tiles.found[place] for place in line):
        return False
    ruled = [cell for place, cell in line.items() if tiles.sides[place] == 4]
    numbers = [cell.number for cell in ruled if cell.is_clear and cell.number != 0]
    has_too_few = len(numbers) < max(2, len(line) / 2, longest / 4)
    # A rule down the page reads as one number in every place, and so may the edge of a key.
    is_rule = len(set(numbers)) == 1
    return has_too_few or is_rule or counts_up(line)
