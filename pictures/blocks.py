"""Which places of a grid are blocks, and which are cells whose numbers were not read."""

from typing import TypeAlias

import numpy as np

from solekey.model.sighting import UNREAD, SeenCell
from solekey.pictures.arrays import Array, Place
from solekey.pictures.regions import Region
from solekey.pictures.tables import Table
from solekey.pictures.tiles import MARGIN

# The rows and the columns of a table that a grid takes up.
Window: TypeAlias = tuple[slice, slice]

_LEGIBLE = 0.7
# Pairs of places by which a pattern may miss being symmetric, and still be meant to be.
FEW_ODD = 3
# A pattern has this many times the ink of a number, and a grid with patterned blocks has at least so many.
_PATTERN_INK, _FEWEST_PATTERNED = 2, 6
_INSIDE = slice(MARGIN + 8, -MARGIN - 8)


def is_legible(cell: SeenCell) -> bool:
    return cell.chance >= _LEGIBLE and cell.number != 0 if cell.numbers else bool(cell.letters)


def without_blocks(table: Table, region: Region, window: Window) -> Region:
    """Every cell of the window, read or not."""
    patterned = _patterned(table, region, window)
    if patterned:
        return {place: region.get(place, SeenCell()) for place in _places(window) if place not in patterned}
    return _told_by_tone(table, region, window)


def _places(window: Window) -> list[Place]:
    rows, columns = window
    return [(row, column) for row in range(rows.start, rows.stop) for column in range(columns.start, columns.stop)]


def _patterned(table: Table, region: Region, window: Window) -> set[Place]:
    """Blocks that are hatched, dotted, crossed or starred. Empty unless nearly all that is unread is such."""
    darkness = np.maximum(table.tiles.ink, table.tiles.lines)[:, :, _INSIDE, _INSIDE]
    ink = darkness.mean(axis=(2, 3))
    clear = [ink[place] for place, cell in region.items() if cell.is_clear]
    unread = [place for place in _places(window) if not _is_read(region.get(place, SeenCell()), darkness[place])]
    if not clear or len(unread) < _FEWEST_PATTERNED:
        return set()
    usual = np.median([ink[place] for place in unread])
    # One pattern has about as much ink everywhere, which handwriting has not.
    alike = {place for place in unread if 0.7 * usual < ink[place] < 1.4 * usual}
    is_pattern = usual > _PATTERN_INK * np.median(clear) and len(alike) > 0.85 * len(unread)
    return alike if is_pattern else set()


def _is_read(cell: SeenCell, darkness: Array) -> bool:
    """Part of a pattern may pass for a number or an X, but no number and letter reach into all four corners."""
    corners = [np.rot90(darkness, turns)[:10, :10].max() for turns in range(4)]
    seems_read = cell.chance >= _LEGIBLE or cell.letters not in ("", UNREAD)
    return cell.is_clear or (seems_read and min(corners) < darkness.max() / 2)


def _told_by_tone(table: Table, region: Region, window: Window) -> Region:
    """A block has no number, and mostly another tone. A place with the tone of a cell is one that was not read."""
    tone = table.tiles.tone.astype(float)
    clear = np.array([place for place, cell in region.items() if cell.is_clear] or list(region))

    def contrast(place: Place) -> float:
        # The likest of the nearest cells, since a shadow or a highlight may lie on the others.
        near = clear[np.abs(clear - place).sum(axis=1).argsort(kind="stable")[:4]]
        tones = tone[near[:, 0], near[:, 1]]
        return float((np.abs(tones - tone[place]) / np.maximum(np.maximum(tones, tone[place]), 1)).min())

    rows, columns = window
    places = _places(window)
    unread = {place: contrast(place) for place in places if place not in region or not is_legible(region[place])}
    of_blocks = float(np.median(list(unread.values()))) if unread else 0.0
    cells = {place: cell for place, cell in region.items() if cell.number != 0}
    # Under a tenth, blocks are simply empty cells, or this is another kind of puzzle.
    if of_blocks < 0.1:
        return {place: SeenCell() for place in unread if place in table.inked} | cells

    def opposite(place: Place) -> Place:
        return rows.start + rows.stop - 1 - place[0], columns.start + columns.stop - 1 - place[1]

    # Grain and show-through are seldom taken for a number with more chance than this.
    marked = {place for place, cell in region.items() if cell.chance > 0.5 or cell.letters}
    is_near_symmetric = sum(opposite(place) not in marked for place in marked) < 0.08 * len(marked)
    for place, its_contrast in unread.items():
        # A grey block in the light has the tone of a cell in shadow.
        if is_near_symmetric and place != opposite(place) and marked.isdisjoint([place, opposite(place)]):
            cells.pop(place, None)
        elif its_contrast < 0.3 * of_blocks:
            cells.setdefault(place, SeenCell())
    for place, cell in region.items():
        # The grain of a block, taken for print.
        if not cell.is_clear and not cell.letters and contrast(place) > 0.7 * of_blocks:
            cells.pop(place, None)

    # Where a pattern is symmetric but for a few places, that settles those that a shadow leaves unsure.
    odd = [place for place in places if place not in cells and opposite(place) in cells]
    if len(odd) <= FEW_ODD:
        for place in odd:
            if contrast(place) < 0.7 * of_blocks or is_legible(region.get(place, SeenCell())):
                cells[place] = region.get(place, SeenCell())
            elif not is_legible(cells[opposite(place)]) and contrast(opposite(place)) > 0.3 * of_blocks:
                del cells[opposite(place)]
    return cells
