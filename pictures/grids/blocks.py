"""Which places of a grid are blocks, and which are cells whose numbers were not read."""

from typing import TypeAlias

import numpy as np

from solekey.model.sighting import SeenCell
from solekey.pictures.arrays import Position
from solekey.pictures.cells.tables import SeenTable
from solekey.pictures.grids.regions import FEW_ODD, Region

# The rows and the columns of a table that a grid takes up.
Window: TypeAlias = tuple[slice, slice]

_LEGIBLE = 0.7
# Blocks that differ from cells by less than this share of their tone are grey, and not black.
_GREY = 0.6
# And by less than this, they are patterned or empty cells, or this is another kind of puzzle.
_TONED = 0.1


def is_legible(cell: SeenCell) -> bool:
    return cell.chance >= _LEGIBLE and cell.number != 0 if cell.numbers else bool(cell.letters)


def _is_marked(cell: SeenCell) -> bool:
    """Whether it surely has some number, though a pen may leave it open which."""
    return sum(chance for _, chance in cell.numbers) > _LEGIBLE or bool(cell.letters)


def without_blocks(table: SeenTable, region: Region, window: Window) -> Region:
    """Every cell of the window, read or not."""
    tones = _Tones(table, region, window)
    return tones.by_symmetry(tones.cells())


def _places(window: Window) -> list[Position]:
    rows, columns = window
    return [(row, column) for row in range(rows.start, rows.stop) for column in range(columns.start, columns.stop)]


class _Tones:
    """A block has no number, and mostly another tone. A place with the tone of a cell is one that was not read."""

    def __init__(self, table: SeenTable, region: Region, window: Window) -> None:
        self._table, self._region, self._window = table, region, window
        self._clear = np.array([place for place, cell in region.items() if cell.is_sure] or list(region))
        self._unread = [place for place in _places(window) if not is_legible(region.get(place, SeenCell()))]
        self._of_blocks = float(np.median([self._contrast(place) for place in self._unread] or [0]))
        self._marked = {place for place, cell in region.items() if _is_marked(cell)}
        unmatched = [place for place in self._marked if self._opposite(place) not in self._marked]
        self._is_near_symmetric = len(unmatched) < 0.08 * len(self._marked)

    def _contrast(self, place: Position) -> float:
        """With the likest of the nearest cells, since a shadow or a highlight may lie on the others."""
        tone = float(self._table.tiles.tone[place])
        near = self._clear[np.abs(self._clear - place).sum(axis=1).argsort(kind="stable")[:4]]
        tones = self._table.tiles.tone[near[:, 0], near[:, 1]]
        return float((np.abs(tones - tone) / np.maximum(tones, max(tone, 1))).min())

    def _opposite(self, place: Position) -> Position:
        rows, columns = self._window
        return rows.start + rows.stop - 1 - place[0], columns.start + columns.stop - 1 - place[1]

    def cells(self) -> Region:
        cells = {place: cell for place, cell in self._region.items() if cell.number != 0}
        if self._of_blocks < _TONED:
            return {place: SeenCell() for place in self._unread if place in self._table.letters} | cells
        for place in self._unread:
            if self._faces_block(place):
                cells.pop(place, None)
            elif self._contrast(place) < 0.3 * self._of_blocks:
                cells.setdefault(place, SeenCell())
        return {place: cell for place, cell in cells.items() if not self._is_grain(place, cell)}

    def _faces_block(self, place: Position) -> bool:
        """A grey block in the light has the tone of a cell in shadow. But opposite cells are seldom both unread."""
        pair = {place, self._opposite(place)}
        if not self._is_near_symmetric or pair & self._marked:
            return False
        is_grey, is_blank = self._of_blocks < _GREY, not pair & (self._region.keys() | self._table.letters.keys())
        # The centre faces only itself.
        return (is_grey and is_blank) if len(pair) == 1 else (is_grey or is_blank)

    def _is_grain(self, place: Position, cell: SeenCell) -> bool:
        """That of a block, taken for print."""
        faces_cell = self._is_near_symmetric and cell.chance > 0.9 and self._opposite(place) in self._marked
        return not (cell.is_clear or cell.letters or faces_cell) and self._contrast(place) > 0.7 * self._of_blocks

    def by_symmetry(self, cells: Region) -> Region:
        """Where the places that are sure make a symmetric pattern, each of the others is like its opposite."""
        blocks = [place for place in _places(self._window) if place not in cells and self._opposite(place) in cells]
        mended, odd = dict(cells), 0
        for block in blocks:
            seen, opposite = self._region.get(block, SeenCell()), self._opposite(block)
            if is_legible(seen) or (is_legible(cells[opposite]) and self._may_be_cell(block)):
                mended[block] = seen
            elif not is_legible(cells[opposite]) and self._may_be_block(opposite):
                del mended[opposite]
            elif self._may_be_cell(block):
                mended[block] = seen
            else:
                odd += 1
        # In a pattern that is not meant to be symmetric, many a sure cell faces a block.
        sure = sum(cells[self._opposite(block)].is_sure for block in blocks)
        return mended if odd <= FEW_ODD and sure <= 2 * FEW_ODD else cells

    def _may_be_cell(self, place: Position) -> bool:
        if self._of_blocks < _TONED:
            return place in self._marked
        return self._contrast(place) < 0.7 * self._of_blocks

    def _may_be_block(self, place: Position) -> bool:
        return place not in self._marked or self._contrast(place) > 0.3 * self._of_blocks
