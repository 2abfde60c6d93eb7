"""A region of numbered cells as a codeword: its bars, and whether enough of it can be seen."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from solekey.model.codeword import ACROSS, DOWN, Bar
from solekey.model.findings.pictures import Flaw
from solekey.model.sighting import Sighting
from solekey.pictures.arrays import Array
from solekey.pictures.cells.tables import SeenTable
from solekey.pictures.cells.tiles import MARGIN, Tiles
from solekey.pictures.grids.blocks import is_legible, without_blocks
from solekey.pictures.grids.lettering import Part, sort_letters
from solekey.pictures.grids.regions import FEW_ODD, Region
from solekey.pictures.mosaic import mosaic, overview
from solekey.pictures.pages import Page

FEWEST_CELLS = 12
# With more than this share of its cells unclear, words could mend a grid into one that was never printed.
_MOST_UNCLEAR = 0.25
# Pixels of height under which digits are unclear for their size, however sharp the picture.
_SMALLEST_DIGIT = 8
# A puzzle gives a few of its letters away. An answer page gives them all.
_MOST_LETTERS, _MOST_STARTERS = 0.75, 8
# But for a few that were not made out.
_ALL = 0.95
# Out of 255, and above the noise of a photo.
_FAINTEST_LINE = 25
# A bar has this many times the ink of a plain line, and a barred grid has many.
_BAR_WEIGHT, _FEWEST_BARS = 1.9, 6
# In a tile's pixels of black. Rendered bars have 7 to 11, and plain lines 1 to 3.
_THINNEST_BAR = 1.5
# As a share of its places. A newspaper's pattern has a quarter or more.
_MANY_BLOCKS = 0.2


class Grid:
    def __init__(self, table: SeenTable, region: Region) -> None:
        self._table = table
        rows, columns = zip(*region)
        self._window = slice(min(rows), max(rows) + 1), slice(min(columns), max(columns) + 1)
        self.cells = without_blocks(table, region, self._window)
        is_white = np.zeros(table.tiles.shape, bool)
        for place in self.cells:
            is_white[place] = True
        self._is_white = is_white[self._window]
        # Where the cells of the page's key strips are in the picture.
        self.key_points: Array = np.empty((0, 2))

    @property
    def may_be_codeword(self) -> bool:
        """Crosswords and calendars never repeat a number. Sudokus are sparse, or never do in a row."""
        numbered = {place: cell.number for place, cell in self.cells.items() if cell.number}
        if min(self._is_white.shape) < 3 or len(numbered) < FEWEST_CELLS or self._is_white.mean() < 0.3:
            return False
        repeats = len(numbered) - len(set(numbered.values()))
        repeats_in_rows = len(numbered) - len({(row, number) for (row, _), number in numbered.items()})
        has_only_digits = np.percentile(list(numbered.values()), 90) <= 9
        is_sparse = len(numbered) < self._is_white.size / 2
        is_like_sudoku = has_only_digits and (is_sparse or repeats_in_rows < 0.1 * len(numbered))
        lettered = sum(bool(cell.letters) for cell in self.cells.values())
        has_blank_cells = len(numbered) < 0.45 * len(self.cells) and lettered < 0.2 * len(self.cells)
        return bool(repeats >= 0.15 * len(numbered) and not is_like_sudoku and not has_blank_cells)

    @property
    def is_symmetric(self) -> bool:
        """By a half turn, and but for a few places. A pattern with hardly a block tells nothing."""
        asymmetry = _asymmetry(self._is_white)
        return asymmetry <= 2 * FEW_ODD and asymmetry < int((~self._is_white).sum())

    @property
    def is_well_found(self) -> bool:
        """Whether boxes show where most of its cells are. Faint lines leave only guesses."""
        return bool(self._table.tiles.found[self._window][self._is_white].mean() >= 0.5)

    @property
    def is_square(self) -> bool:
        return len(set(self._is_white.shape)) == 1

    @cached_property
    def flaw(self) -> Flaw | None:
        return self._flaw()

    def _flaw(self) -> Flaw | None:
        cells = self.cells.values()
        letters = [cell.letters for cell in cells if cell.letters]
        # Some capitals pass for digits, but for only a few different ones.
        is_lettered = len(set(letters)) > max(len({cell.number for cell in cells}), _MOST_STARTERS)
        if len(letters) > _MOST_LETTERS * len(cells) or is_lettered:
            return "answer"
        unclear = [cell for cell in cells if not is_legible(cell)]
        if self._table.digit_height < _SMALLEST_DIGIT:
            # At this size the recogniser is often sure and wrong, so only a clear cell counts.
            unclear = [cell for cell in cells if not cell.is_sure and not cell.letters]
        if len(unclear) > _MOST_UNCLEAR * len(cells):
            return "too-small" if self._table.digit_height < _SMALLEST_DIGIT else "blurred"
        if self._is_list():
            return "list"
        return "cut-off" if self._is_cut_off() else None

    def _is_list(self) -> bool:
        """Rows that all start at the left and have no block or bar, and that end unevenly or stand apart."""
        white = self._is_white
        if (white[:, 1:] & ~white[:, :-1]).any() or self._bars():
            return False
        centres = self._table.tiles.centres[self._window]
        down, across = (np.median(np.linalg.norm(np.diff(centres, axis=axis), axis=2)) for axis in (0, 1))
        return bool(not white.all() or down > 1.15 * across)

    def _is_cut_off(self) -> bool:
        tiles = self._table.tiles
        is_read = np.zeros(tiles.shape, bool)
        for place, cell in self.cells.items():
            is_read[place] = bool(cell.numbers)
        if ((tiles.visible < 0.6) & ~is_read & ~tiles.found)[self._window].any():
            return True
        in_region = np.zeros(tiles.shape, bool)
        in_region[self._window] = self._is_white
        # Past the outermost places nothing was looked at, and a few boxes may be only a patch of the grid.
        if not self.is_well_found and in_region.sum() > in_region[1:-1, 1:-1].sum():
            return True
        sides = [(tiles.turned(turns), np.rot90(in_region, turns)) for turns in range(4)]
        goes_on = [_goes_on_below(*side) for side in sides]
        is_open = [goes_on[turns] or _is_open_below(*sides[turns], self.key_points) for turns in range(4)]
        if not self.is_symmetric:
            return any(is_open) or _is_part_of_symmetric(self._is_white)
        # A pattern that has lost two rows may be small enough, or near enough, to pass for symmetric. It is then wider
        # than it is tall.
        is_by_chance = _asymmetry(self._is_white) > 0 or (~self._is_white).sum() < 20
        height, width = self._is_white.shape
        if is_by_chance and not self.is_square and any(is_open[0::2] if height < width else is_open[1::2]):
            return True
        # Whatever goes on from one side of a whole grid is a key strip, or another puzzle.
        return (goes_on[0] and goes_on[2]) or (goes_on[1] and goes_on[3])

    @property
    def may_have_bars(self) -> bool:
        """A grid with many blocks has no need of them. Its heavy lines are frames round cells, or a poor copy's."""
        return bool(1 - self._is_white.mean() <= _MANY_BLOCKS)

    def _bars(self) -> frozenset[Bar]:
        top, right, bottom, left = np.moveaxis(self._table.tiles.rules[self._window], 2, 0)
        white = self._is_white
        if not self.may_have_bars:
            return frozenset()
        # A bar pushes its cells' boxes aside, so only one of the two may show all of it.
        weights: dict[Bar, float] = {}
        for row, column in np.argwhere(white[:, :-1] & white[:, 1:]).tolist():
            weights[row + 1, column + 1, ACROSS] = max(right[row, column], left[row, column + 1])
        for row, column in np.argwhere(white[:-1] & white[1:]).tolist():
            weights[row + 1, column + 1, DOWN] = max(bottom[row, column], top[row + 1, column])
        if not weights:
            return frozenset()
        plain, heavy = np.percentile(list(weights.values()), [30, 92])
        # Less than halfway, since a bar that lies off its line shows only in part.
        bars = frozenset(bar for bar, weight in weights.items() if weight > plain + 0.36 * (heavy - plain))
        # A bar right across the grid would cut it in two. That is a line drawn a pixel thicker, or a shadow.
        with_gaps = {_line_of(side) for side in weights if side not in bars}
        bars = frozenset(bar for bar in bars if _line_of(bar) in with_gaps)
        if heavy < max(_BAR_WEIGHT * plain, _THINNEST_BAR) or len(bars) < max(_FEWEST_BARS, (~white).sum()):
            return frozenset()
        return bars

    def sighting(self, keys: Sequence[Part], page: Page) -> Sighting | Flaw:
        # A solver may have typed its letters, but in a book a full grid is an answer, however its starters are set.
        is_full = sum(bool(cell.letters) for cell in self.cells.values()) >= _ALL * len(self.cells)
        if self.flaw is None or (self.flaw == "answer" and not (is_full and page.total > 1)):
            sort_letters([Part(self.cells, self._table), *keys], page)
            self.flaw = self.flaw and self._flaw()
        if self.flaw:
            return self.flaw
        lettered = [cell for key in keys for cell in key.cells.values() if cell.letters or cell.written]
        key = tuple(cell for cell in lettered if cell.numbers)
        has_unread_key = len(key) < len(lettered) and not any(cell.letters for cell in key)
        rows, columns = self._window
        across = range(columns.start, columns.stop)
        cells = tuple(tuple(self.cells.get((row, column)) for column in across) for row in range(rows.start, rows.stop))
        odd = np.argwhere(self._is_white != self._is_white[::-1, ::-1]) + 1
        odd_cells = tuple((row, column) for row, column in odd.tolist()) if len(odd) <= 2 * FEW_ODD else ()
        tiles = self._table.tiles
        photo = mosaic(page.image, tiles.centres[self._window], tiles.steps[self._window])
        return Sighting(cells, self._bars(), key, odd_cells, has_unread_key, photo, overview(page.image))


def _line_of(side: Bar) -> tuple[str, int]:
    row, column, direction = side
    return direction, column if direction == ACROSS else row


def _asymmetry(is_white: Array) -> int:
    return int((is_white != is_white[::-1, ::-1]).sum())


def _is_part_of_symmetric(is_white: Array) -> bool:
    """Whether the pattern would be symmetric with more rows or columns on some side, as most are."""
    height, width = is_white.shape
    for rows in range(-(height // 2), height // 2 + 1):
        for columns in range(-(width // 2), width // 2 + 1):
            part = is_white[max(rows, 0) : height + min(rows, 0), max(columns, 0) : width + min(columns, 0)]
            # A small part, or one with few blocks, is symmetric by chance.
            if part.size >= is_white.size / 2 and (~part).sum() >= 12 and _asymmetry(part) == 0:
                return True
    return False


def _goes_on_below(tiles: Tiles, in_region: Array) -> bool:
    """Whether the lines between the columns run on from the last row to the edge of the picture."""
    rows, columns = np.nonzero(in_region)
    below, columns = rows.max() + 1, np.unique(columns)[1:]
    if below >= tiles.shape[0]:
        return False
    visible = tiles.visible[below, columns]
    at_edge = columns[(visible >= 0.2) & (visible < 0.95)]
    if len(at_edge) < 3:
        return False
    strip = tiles.ink[below, at_edge, MARGIN + 10 : MARGIN + 16]
    # Less a line that goes all the way across, such as the edge of the page.
    left_line = (strip[:, :, : 2 * MARGIN].max(axis=2) - np.median(strip, axis=2)).min(axis=1)
    tones = tiles.tone[below]
    beside_block = np.abs(tones[at_edge] - tones[at_edge - 1]) > 40
    return bool(((left_line > _FAINTEST_LINE) | beside_block).mean() > 0.6)


def _is_open_below(tiles: Tiles, in_region: Array, key_points: Array) -> bool:
    """Whether some of those lines run on and make no cells, as where a cropped photo stands on a page.

    A cut is seldom level, so it may leave stubs under only a few columns, and go through the last row's other cells.
    """
    rows, columns = np.nonzero(in_region)
    below, columns = rows.max() + 1, np.unique(columns)
    # A whole row of boxes is a key strip.
    if below >= tiles.shape[0] or tiles.found[below, columns].mean() > 0.5:
        return False
    # So is one whose cells are of another size, and made a lattice of their own.
    to_key = np.linalg.norm(tiles.centres[below, columns][:, None] - key_points, axis=2).min(axis=1, initial=np.inf)
    if np.mean(to_key < 0.6 * tiles.pitch) > 0.5:
        return False
    strip = below, columns[1:], slice(MARGIN + 3, MARGIN + 14)
    dark = tiles.ink[strip]
    # Less what is dark all the way across, such as a frame or the edge of the page.
    has_stub = (dark[:, :, : 2 * MARGIN].max(axis=2) - np.median(dark, axis=2)).min(axis=1) > _FAINTEST_LINE
    # The side of a block is a stub too, and shows as a step in the tone just under the last row.
    brim = tiles.brims[below, columns, 0]
    has_stub |= np.abs(np.diff(brim)) > 0.4 * np.maximum(brim[1:], brim[:-1])
    # A line of text seldom gives three side by side.
    if (has_stub[:-2] & has_stub[1:-1] & has_stub[2:]).any() or has_stub.mean() > 0.4:
        return True
    return _lacks_last_line(tiles, in_region, below - 1)


def _lacks_last_line(tiles: Tiles, in_region: Array, last: int) -> bool:
    """Whether many cells of the last row have no line under them, in a grid whose other cells have."""
    foot = np.median(tiles.ink[:, :, -2 * MARGIN - 4 :, MARGIN + 10 : -MARGIN - 10 : 4].max(axis=2), axis=2)
    # That between two cells, since a block has no thin line, and one of the lighter, since many may be bars.
    between = foot[:-1][in_region[:-1] & in_region[1:]]
    usual = np.percentile(between, 30) if len(between) else 0
    # A wide border, or a dark page, leaves no thin line to find.
    is_open = in_region[last] & (foot[last] < 0.25 * usual) & (tiles.brims[last + 1, :, 0] > 0.8 * tiles.tone[last])
    return bool(usual > 2 * _FAINTEST_LINE and is_open.sum() >= max(3, 0.4 * in_region[last].sum()))
