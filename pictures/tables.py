"""A lattice turned the right way up, with what is printed in each of its places."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from solekey.model.sighting import SeenCell
from solekey.pictures.arrays import Place
from solekey.pictures.capitals import is_recognised
from solekey.pictures.letters import STRAY_MARKS, centred_letters, printed_letters
from solekey.pictures.marks import Blobs, Mark, Rectangle
from solekey.pictures.numbers import NumberReader
from solekey.pictures.recogniser import patch_of, recogniser
from solekey.pictures.regions import Region, counts_up, lines_of
from solekey.pictures.tiles import CELL, TILE, Tiles

# The share of the found boxes that must have a digit in one band. Blocks are found too, and starters may lack numbers.
_NUMBERED_SHARE = 0.25
# Marks that are read to try one way up, and how well they must read for the other ways not to be tried.
_SAMPLES, _CONVINCING = 4, 0.95
# What a sample counts for, if it has only one digit.
_ONE_DIGIT = 0.7
_LARGEST_KEY = 33
_HIGHEST_USUAL = 40


class Table(NamedTuple):
    tiles: Tiles
    # Quarter turns anticlockwise, from the picture to the table.
    turns: int
    # Every place with a number or a printed letter.
    cells: dict[Place, SeenCell]
    # Every place with ink where a number would be, read or not.
    inked: frozenset[Place]
    # In the picture's pixels.
    digit_height: float
    has_handwriting: bool = False


@dataclass
class _Layout:
    """One guess at which way up a table is, and where in a cell its numbers stand."""

    turns: int
    tiles: Tiles
    blobs: Blobs
    band: Rectangle
    # Of the boxes, those with a digit in the band.
    share: float

    @cached_property
    def marks(self) -> tuple[dict[Place, Mark], dict[Place, Mark]]:
        """The numbers, and the letters."""
        numbers, letters = {}, {}
        for place in self.blobs.at:
            number, letter = self.blobs.marks(place, self.band)
            if number:
                numbers[place] = number
            if letter:
                letters[place] = letter
        return numbers, letters


def _layouts(tiles: Tiles, turns: int) -> Iterator[_Layout]:
    turned = tiles.turned(turns)
    blobs = Blobs(turned)
    for share, band in blobs.bands(turned.found):
        # No setter prints numbers at the foot of a cell, where the solver's letter goes.
        if share >= _NUMBERED_SHARE and band.top + band.bottom < 1.15 * TILE:
            yield _Layout(turns, turned, blobs, band, share)


def _legibility(layout: _Layout) -> float:
    """How well a few of its widest marks read as numbers that a codeword could have."""
    numbers, _ = layout.marks
    marks = [mark for place, mark in numbers.items() if layout.tiles.found[place] and not mark.is_touched]
    marks.sort(key=lambda mark: -mark.box.width)
    samples = marks[len(marks) // 20 : len(marks) // 2 + 1 : max(len(marks) // (2 * _SAMPLES), 1)][:_SAMPLES]
    # Half of a number that lies on its side often reads well as one digit. The widest marks should have two.
    chances = [recogniser().numbers(patch_of(mark), _ONE_DIGIT)[1:_HIGHEST_USUAL].max() for mark in samples]
    return float(np.mean(chances)) if chances else 0.0


def _best_layout(tiles: Tiles, turns: int | None) -> _Layout | None:
    layouts = [layout for each in (range(4) if turns is None else [turns]) for layout in _layouts(tiles, each)]
    if len(layouts) <= 1:
        return layouts[0] if layouts else None
    # Digits on their sides are of many heights, so a band holds fewer of them.
    fullest = max(layout.share for layout in layouts)
    layouts.sort(key=lambda layout: layout.share < 0.85 * fullest)
    best, best_score = None, 0.0
    for layout in layouts:
        legibility = _legibility(layout)
        if legibility >= _CONVINCING and best is None:
            return layout
        score = legibility + 0.3 * layout.share / fullest
        if score > best_score + 0.03:
            best, best_score = layout, score
    return best


def read_table(tiles: Tiles, turns: int | None, reader: NumberReader) -> Table | None:
    """`turns` is the way up, if another table of the page has shown it. None if it has no numbers."""
    layout = _best_layout(tiles, turns)
    if layout is None:
        return None
    tiles, band = layout.tiles, layout.band
    # The numbers may be much paler than what else is in the cells, so ink is told from paper again by their darkness.
    peaks = tiles.ink[:, :, band.top : band.bottom, band.left : band.right].max(axis=(2, 3))
    darkness = float(np.median([peaks[place] for place in layout.marks[0] if tiles.found[place]] or [255]))
    numbers, letters = replace(layout, blobs=Blobs(tiles, darkness)).marks
    # Outside the boxes there is only text, unless a line shows a cell that was missed.
    numbers = {place: mark for place, mark in numbers.items() if tiles.found[place] or tiles.sides[place] >= 3}
    is_cell = tiles.found.copy()
    is_cell[1:-1, 1:-1] |= tiles.sides[1:-1, 1:-1] == 4
    letters = {place: mark for place, mark in letters.items() if is_cell[place]}

    black = max(darkness, float(np.median(tiles.lines[tiles.found].max(axis=(1, 2)))), 1)
    starters = printed_letters(letters, black)
    is_central = band.top + band.bottom > 0.9 * TILE
    if turns is not None and len(numbers) <= _LARGEST_KEY and not starters and not is_central:
        # Beside a larger grid this is a key strip or a scrap, and it has no starter to tell.
        return None
    cells = dict(zip(numbers, reader.read(list(numbers.values()), band)))
    for place, found in starters.items():
        number = numbers.get(place)
        # A letter that reaches into the band of the numbers is no number.
        is_bare = number is None or (number.is_touched and number.box.overlap(letters[place].box) == number.box)
        cells[place] = (
            found if is_bare else replace(found, numbers=cells[place].numbers, is_clear=cells[place].is_clear)
        )
    if is_central:
        # Where numbers stand in the middle of their cells, a starter may stand in place of one.
        read = {place for place, cell in cells.items() if cell.is_clear and cell.number != 0}
        unread = {place: mark for place, mark in numbers.items() if place not in read and is_cell[place]}
        unread = {place: mark for place, mark in unread.items() if not mark.is_touched and place not in starters}
        cells |= {place: seen for place, seen in printed_letters(unread, black).items() if is_recognised(unread[place])}
    cells = {place: cell for place, cell in cells.items() if cell.numbers or cell.letters}
    # Handwriting always has a number beside it. One letter without may only have lost it, but several are starters.
    bare = centred_letters(
        {place: mark for place, mark in letters.items() if place not in cells and mark.height > 1.1 * band.height}
    )
    if len(bare) + sum(not cell.numbers for cell in cells.values()) >= STRAY_MARKS:
        cells |= bare
    cells = _without_stray_lines(cells, tiles)
    has_handwriting = len(letters) - len(starters) >= STRAY_MARKS
    return Table(tiles, layout.turns, cells, frozenset(numbers), band.height * tiles.pitch / CELL, has_handwriting)


def _without_stray_lines(cells: Region, tiles: Tiles) -> Region:
    """A row or column with no box in it is mostly a heading, an alphabet, or the edge of a table nearby."""
    for axis in (0, 1):
        lines = lines_of(cells, axis)
        for index, line in lines.items():
            # But between two others it is a row of long blocks.
            is_between = index - 1 in lines and index + 1 in lines
            if not is_between and not any(tiles.found[place] for place in line):
                clear = [place for place, cell in line.items() if cell.is_clear and tiles.sides[place] == 4]
                if len(clear) < max(2, len(line) / 2) or counts_up(line):
                    cells = {place: cell for place, cell in cells.items() if place not in line}
    return cells
