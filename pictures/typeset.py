"""A page of a PDF as it was typeset: level tables with its own text in them, and how much else is drawn on it.

This takes a tenth of the time of cutting cells from pixels. It holds only where the text accounts for all the ink.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from solekey.model.sighting import MOST_STARTERS, SeenCell
from solekey.pictures.arrays import Array, Image
from solekey.pictures.cells.pdf_text import cell_of, is_visible
from solekey.pictures.cells.tables import SeenTable
from solekey.pictures.cells.tiles import TILE, Tiles
from solekey.pictures.grids.codewords import FEWEST_CELLS
from solekey.pictures.grids.regions import SHORTEST_KEY
from solekey.pictures.pages import Character, Page

# The grey level under which a pixel is ink. A starter's tint is lighter, and a hairline is darker.
_INK = 200
# In pixels: the side of the smallest cell, the blur of a line or a character, and the heights of a drawn letter.
_SMALLEST_CELL, _BLUR, _LETTER_HEIGHTS = 12, 2, range(7, 150)
_FEWEST_BOXES = 5
# In cells: how far a box may be from its place in a table, or from the size of the others.
_EVEN = 0.15
# So many drawn marks may be the numbers of a grid, in outline.
_MANY_MARKS = 40
# Grey levels by which letters of one colour may differ.
_ONE_COLOUR = 16
# With starters among them.
_RUN_OF_NUMBERS = re.compile(rf"(?:(?: [^\W\d])? \d{{1,4}}\b){{{FEWEST_CELLS}}}")


class Typeset(NamedTuple):
    # None if there may be a grid that only the pixels show.
    tables: list[SeenTable] | None
    # The letters, pictograms and empty boxes that are drawn, and so are not in its text.
    drawn_marks: int


def typeset(page: Page) -> Typeset:
    characters = [each for each in page.characters if each.text.isprintable() and not each.is_hidden]
    boxes = np.array([each[1:5] for each in characters], int).reshape(-1, 4)
    ink = (page.image < _INK).view(np.uint8)
    drawn = ink.copy()
    for left, top, right, bottom in (boxes + np.array([-1, -1, _BLUR, _BLUR])).clip(0).tolist():
        drawn[top:bottom, left:right] = 0
    middles = (boxes[:, :2] + boxes[:, 2:]) // 2
    is_loose = np.ones(len(characters), bool)
    tables, letters, empty = [], [], 0
    for cells in _ruled_boxes(ink):
        inside = (cells + np.array([_BLUR, _BLUR, -_BLUR, -_BLUR])).tolist()
        places = _places(cells)
        if places is None or any(drawn[top:bottom, left:right].any() for left, top, right, bottom in inside):
            if _is_square(cells):
                return Typeset(None, len(cells))
            continue
        held: dict[tuple[int, int], list[Character]] = defaultdict(list)
        near = np.flatnonzero(((cells[:, :2].min(0) <= middles) & (middles < cells[:, 2:].max(0))).all(axis=1))
        is_in = ((cells[:, :2] <= middles[near, None]) & (middles[near, None] < cells[:, 2:])).all(axis=2)
        for index, is_held, cell in zip(near.tolist(), is_in.any(axis=1), is_in.argmax(axis=1)):
            if characters[index].text.isalnum() and is_visible(characters[index], page.image):
                if not is_held or characters[index].turns:
                    # It is printed on a block or a dark tint, or on its side.
                    return Typeset(None, 0)
                held[tuple(places[cell].tolist())].append(characters[index])
            is_loose[index] = False
        seen = {place: cell_of(each) for place, each in held.items()}
        read = {place: cell for place, cell in seen.items() if cell}
        if len(read) < len(seen) or _has_bare_letters(list(read.values())):
            return Typeset(None, 0)
        if not all(cell.letters for cell in read.values()):
            letters.append([character for each in held.values() for character in each if character.text.isalpha()])
        empty += len(cells) - len(held)
        (left, top), (right, bottom) = cells[:, :2].min(axis=0), cells[:, 2:].max(axis=0)
        drawn[top:bottom, left:right] = 0
        tables.append(SeenTable(_tiles(cells, places, page.image), 0, read, np.inf, {}, is_text=True))
    marks = _marks_in(drawn)
    loose = [each for each, is_one in zip(characters, is_loose) if is_one]
    is_whole = marks < _MANY_MARKS and not _has_run_of_numbers(loose) and _are_starters(letters, page.image)
    numbered = [table for table in tables if any(cell.numbers for cell in table.cells.values())]
    return Typeset(numbered if is_whole else None, marks + empty)


def _ruled_boxes(ink: Image) -> Iterator[Array]:
    """For each piece of ink that encloses several boxes, their left, top, right and bottom."""
    outlines, links = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    holes = defaultdict(list)
    for outline, parent in zip(outlines, links[0, :, 3].tolist() if outlines else []):
        if parent >= 0:
            left, top, width, height = cv2.boundingRect(outline)
            if min(width, height) >= _SMALLEST_CELL:
                # A hole's outline runs through the ink round it.
                holes[parent].append((left + 1, top + 1, left + width - 1, top + height - 1))
    return (np.array(each) for each in holes.values() if len(each) >= _FEWEST_BOXES)


def _is_square(cells: Array) -> bool:
    """Whether most are shaped like a puzzle's cells, and not like those of a table of words."""
    sides = cells[:, 2:] - cells[:, :2]
    return bool(np.median(sides.max(axis=1) / sides.min(axis=1)) < 2.2)


def _places(cells: Array) -> Array | None:
    """The row and column of each, from 1. None unless they are of one size and evenly spaced."""
    sides, centres = cells[:, 2:] - cells[:, :2], (cells[:, :2] + cells[:, 2:]) / 2
    side = np.median(sides, axis=0)
    if not _is_square(cells) or np.abs(sides / side - 1).max() > _EVEN:
        return None
    places = []
    for along, size in zip(centres.T, side):
        starts = np.unique(along)
        starts = starts[np.diff(starts, prepend=-np.inf) > size / 2]
        place = np.searchsorted(starts, along, side="right") - 1
        pitch = np.ptp(starts) / max(len(starts) - 1, 1)
        if pitch > 1.3 * size or np.abs(along - starts[0] - place * pitch).max() > _EVEN * size:
            return None
        places.append(place + 1)
    return np.stack(places[::-1], axis=1)


def _tiles(cells: Array, places: Array, image: Image) -> Tiles:
    """With no ink but the text, which need not be cut out."""
    shape = tuple(places.max(axis=0) + 2)
    found = np.zeros(shape, bool)
    found[tuple(places.T)] = True
    middles, across = (cells[:, :2] + cells[:, 2:] - 1) / 2, places[:, ::-1]
    spans = np.ptp(across, axis=0)
    pitch = np.where(spans, np.ptp(middles, axis=0) / spans.clip(1), cells[0, 2:] - cells[0, :2])
    centres = (middles - across * pitch).mean(axis=0) + np.indices(shape)[::-1].transpose(1, 2, 0) * pitch
    # Five by five pixels of each place, of which few fall on its text.
    offsets = (np.indices((5, 5)).reshape(2, -1).T - 2) * pitch / 6
    x, y = np.moveaxis((centres[:, :, None] + offsets).astype(int).clip(0, np.array(image.shape[::-1]) - 1), 3, 0)
    tone = np.median(image[y, x], axis=2).astype(int)
    steps = np.broadcast_to(np.diag(pitch), (*shape, 2, 2))
    rules, brims = np.zeros((*shape, 4)), np.repeat(tone[:, :, None], 4, axis=2)
    blank = np.broadcast_to(np.zeros((TILE, TILE), np.uint8), (*shape, TILE, TILE))
    return Tiles(centres, steps, found, np.ones(shape), tone, 4 * found, rules, brims, blank)


def _has_bare_letters(cells: Sequence[SeenCell]) -> bool:
    """Whether some may be starters whose numbers stand elsewhere. An alphabet or an answer has only letters."""
    bare = sum(not cell.numbers for cell in cells)
    return bare > 0 and (bare < len(cells) or bare < SHORTEST_KEY / 2)


def _are_starters(by_table: Sequence[Sequence[Character]], image: Image) -> bool:
    """Whether each table's letters are few, and all of one colour, so that none was typed in by a solver."""
    boxes = [np.clip(each[1:5], 0, None) for letters in by_table for each in letters]
    darkest = [image[top : bottom + 1, left : right + 1].min(initial=255) for left, top, right, bottom in boxes]
    are_few = all(len({each.text for each in letters}) <= MOST_STARTERS for letters in by_table)
    return are_few and (not darkest or bool(np.ptp(darkest) < _ONE_COLOUR))


def _has_run_of_numbers(characters: Sequence[Character]) -> bool:
    """Such as those of a grid or a key whose lines are too faint to be ink."""
    return bool(_RUN_OF_NUMBERS.search("".join(" " * each.starts_word + each.text for each in characters)))


def _marks_in(drawn: Image) -> int:
    boxes = map(cv2.boundingRect, cv2.findContours(drawn, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0])
    return sum(height in _LETTER_HEIGHTS and _BLUR < width < 2 * height for _, _, width, height in boxes)
