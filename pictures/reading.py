"""The codewords on a page, each with the starters of its key strip, in reading order."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import cv2
import numpy as np

from solekey.model.findings.pictures import Flaw
from solekey.model.sighting import HIGHEST_USUAL, Sighting
from solekey.pictures.arrays import Array
from solekey.pictures.cells.boxes import find_boxes
from solekey.pictures.cells.lattices import LENIENT, STRICT, Lattice, find_lattices
from solekey.pictures.cells.pdf_text import table_from_text
from solekey.pictures.cells.tables import SeenTable, read_table
from solekey.pictures.cells.tiles import Tiles, cut_tiles
from solekey.pictures.grids.codewords import FEWEST_CELLS, Grid
from solekey.pictures.grids.lettering import Part
from solekey.pictures.grids.regions import SHORTEST_KEY, Region, is_key_strip, numbered_by_place, split
from solekey.pictures.grids.ruled_keys import ruled_keys
from solekey.pictures.pages import Page

# Pixels along the longer side, under which the numbers of a usual grid cannot be read.
_SMALLEST_PICTURE = 300
# And along a cell, under which no number in it can be.
_SMALLEST_CELL = 16
# Cells whose centres are nearer than this many of their sides have no gap between them.
_TOUCHING = 1.2
# What cannot be read, and has under this share of the cells of the page's largest grid, is some other puzzle.
_SCRAP = 0.25
# Puzzles on a page for which every way of pairing them with their keys is tried.
_MOST_PAIRED = 6
# So few cells may be only a patch of a grid whose lines are faint, and symmetric by chance.
_PATCH = 30
# Boxes in more rows and columns than this are a puzzle of another kind, and no key.
_MOST_KEY_LINES = 6
_FEWEST_ENTRIES = 3


class _Placed(NamedTuple):
    region: Region
    table: SeenTable

    @property
    def points(self) -> Array:
        """Where its cells are in the picture."""
        rows, columns = zip(*self.region)
        return np.asarray(self.table.tiles.centres[rows, columns])


class _Attempt(NamedTuple):
    """What one set of lattices makes of a page."""

    grids: list[tuple[_Placed, Grid]]
    keys: list[_Placed]

    @property
    def is_read(self) -> bool:
        return bool(self.grids) and all(grid.flaw in (None, "answer") and grid.is_well_found for _, grid in self.grids)

    @property
    def is_sound(self) -> bool:
        return self.is_read and all(grid.is_symmetric and len(grid.cells) > _PATCH for _, grid in self.grids)

    @property
    def has_starters(self) -> bool:
        """Most puzzles have, so without them the key strip may have been too faint to find."""
        regions = [placed.region for placed, _ in self.grids] + [key.region for key in self.keys]
        return any(cell.letters for region in regions for cell in region.values())

    @property
    def merit(self) -> tuple[int, int]:
        """Few patterns are symmetric by chance, so their clear cells count first, and then the grids that are read."""
        grids = [grid for _, grid in self.grids if grid.flaw is None]
        return sum(cell.is_sure for grid in grids if grid.is_symmetric for cell in grid.cells.values()), len(grids)


def read_page(page: Page) -> list[Sighting | Flaw]:
    lattices = find_lattices(find_boxes(page.image), STRICT)
    attempt = _attempt(page, lattices)
    if not attempt.is_sound or not attempt.has_starters:
        others = find_lattices(find_boxes(page.image, with_faint_lines=True), LENIENT)
        if not attempt.is_read or _extents(others) != _extents(lattices):
            second = _attempt(page, others)
            # Only the looser lattice joins the rows of a list, or finds cells that are tiny.
            says_why = not attempt.grids and any(grid.flaw in ("list", "too-small") for _, grid in second.grids)
            if says_why or second.merit > attempt.merit:
                attempt = _Attempt(second.grids, _each_once(attempt.keys + second.keys))
            elif not attempt.has_starters:
                attempt = _Attempt(attempt.grids, second.keys)
        if not attempt.grids and any(map(_is_tiny_grid, others)):
            return ["too-small"]
    return _sightings(attempt, page)


def read_tables(tables: Sequence[SeenTable], page: Page) -> list[Sighting | Flaw] | None:
    """As `read_page`, for tables that were not cut from the pixels. None if a grid needs a look at its lines."""
    attempt = _Attempt([], [])
    for table in tables:
        _sort_regions(table, attempt)
    # Rows of numbers that stand apart may be a list of entries.
    if not attempt.grids and sum(len({row for row, _ in table.cells}) == 1 for table in tables) >= _FEWEST_ENTRIES:
        return None
    is_plain = all(grid.flaw in (None, "answer") and not grid.may_have_bars for _, grid in attempt.grids)
    return _sightings(attempt, page) if is_plain else None


def _sightings(attempt: _Attempt, page: Page) -> list[Sighting | Flaw]:
    grids, keys = attempt
    keys_of: list[list[Part]] = [[] for _ in grids]
    for key, owner in zip(keys, _owners(keys, [placed for placed, _ in grids])):
        keys_of[owner].append(Part(numbered_by_place(key.region), key.table))
    order = _reading_order([placed for placed, _ in grids])
    return [grids[index][1].sighting(keys_of[index], page) for index in order]


def _each_once(keys: list[_Placed]) -> list[_Placed]:
    """Of keys that lie on one another, that with the most starters. A looser lattice may run two together."""

    def merit(key: _Placed) -> tuple[bool, int, int]:
        starters = sum(bool(cell.letters) for cell in numbered_by_place(key.region).values())
        return len(key.region) <= HIGHEST_USUAL, starters, len(key.region)

    kept: list[_Placed] = []
    for key in sorted(keys, key=merit, reverse=True):
        if all(np.percentile(_distances(key, other), 25) > key.table.tiles.pitch / 2 for other in kept):
            kept.append(key)
    return kept


def _owners(keys: list[_Placed], grids: list[_Placed]) -> Sequence[int]:
    """The grid of each key: the nearest, unless there is a key for each. One may stand midway between two."""
    if not grids or not keys:
        return []
    gaps = np.array([[_distances(key, grid).mean() for grid in grids] for key in keys])
    is_one_each = len(keys) == len(grids) <= _MOST_PAIRED and all(len(key.region) >= SHORTEST_KEY for key in keys)
    if is_one_each:
        return min(permutations(range(len(grids))), key=lambda owners: gaps[range(len(keys)), owners].sum())
    return list(gaps.argmin(axis=1))


def _is_tiny_grid(lattice: Lattice) -> bool:
    return len(lattice.places) > _PATCH and np.median(np.linalg.norm(lattice.steps, axis=2)) < _SMALLEST_CELL


def _extents(lattices: list[Lattice]) -> list[list[int]]:
    return [np.ptp(lattice.places, axis=0).tolist() for lattice in lattices if len(lattice.places) >= FEWEST_CELLS]


def _attempt(page: Page, lattices: list[Lattice]) -> _Attempt:
    grids: list[tuple[_Placed, Grid]] = []
    keys: list[_Placed] = []
    turns = None
    # Each lattice's tiles, and the quarter turns that they have had.
    seen: list[tuple[Tiles, int]] = []
    for lattice in lattices:
        if any(_lies_within(lattice, placed) for placed, _ in grids):
            continue
        tiles = cut_tiles(page.image, lattice)
        table = table_from_text(tiles, page) or read_table(tiles, turns)
        seen.append((table.tiles, table.turns) if table else (tiles, 0))
        if table is None:
            continue
        _sort_regions(table, _Attempt(grids, keys))
        if any(placed.table is table and not grid.flaw for placed, grid in grids):
            turns = table.turns
    if turns is not None:
        keys += _with_numbers_apart(seen, [placed for placed, _ in grids], keys)
    keys = _each_once(keys)
    if keys:
        for _, grid in grids:
            grid.key_points = np.concatenate([key.points for key in keys])
    return _Attempt(_without_fragments(grids), keys)


def _sort_regions(table: SeenTable, into: _Attempt) -> None:
    for region in split(table.cells):
        if is_key_strip(region):
            into.keys.append(_Placed(region, table))
        elif (grid := Grid(table, region)).may_be_codeword:
            into.grids.append((_Placed(region, table), grid))


def _with_numbers_apart(seen: list[tuple[Tiles, int]], grids: list[_Placed], keys: list[_Placed]) -> list[_Placed]:
    """The keys among the boxes that are in no grid, and hold no number of another key."""
    main = grids[0].table
    numbered = [_Placed({place: cell for place, cell in key.region.items() if cell.numbers}, key.table) for key in keys]
    taken = np.concatenate([placed.points for placed in grids + numbered if placed.region])
    found = []
    for tiles, turns in seen:
        tiles = tiles.turned((main.turns - turns) % 4)
        gaps = np.linalg.norm(tiles.centres[:, :, None] - taken, axis=3).min(axis=2)
        is_free = tiles.found & (gaps > tiles.pitch / 2)
        for grid in grids:
            is_free[is_free] = ~_is_inside(tiles.centres[is_free], grid)
        if min(is_free.any(axis=0).sum(), is_free.any(axis=1).sum()) <= _MOST_KEY_LINES:
            found += [_Placed(table.cells, table) for table in ruled_keys(tiles, is_free, main.turns)]
    return found


def _distances(one: _Placed, other: _Placed) -> Array:
    """From each cell of the one to the nearest of the other, in pixels."""
    return np.asarray(np.linalg.norm(one.points[:, None] - other.points, axis=2).min(axis=1))


def _without_fragments(grids: list[tuple[_Placed, Grid]]) -> list[tuple[_Placed, Grid]]:
    """Two puzzles never touch, so grids that do are pieces of one. The largest stands for it, and may lack the rest."""
    kept: list[tuple[_Placed, Grid]] = []
    for placed, grid in sorted(grids, key=lambda each: -len(each[0].region)):
        if grid.flaw and kept and len(placed.region) < _SCRAP * len(kept[0][0].region):
            continue
        for larger, whole in kept:
            # A piece is seldom a square of the whole's size, and two puzzles on a page often are.
            is_twin = grid.is_square and whole.is_square and len(placed.region) > 0.7 * len(larger.region)
            if _distances(placed, larger).min() < (0.5 if is_twin else _TOUCHING) * larger.table.tiles.pitch:
                if not whole.is_symmetric:
                    whole.flaw = "cut-off"
                break
        else:
            kept.append((placed, grid))
    return kept


def _lies_within(lattice: Lattice, grid: _Placed) -> bool:
    """Such as blocks, frames of highlighted cells or the back of the page, that made a lattice of their own."""
    return bool(_is_inside(lattice.centres, grid).mean() > 0.8)


def _is_inside(points: Array, grid: _Placed) -> Array:
    outline, reach = cv2.convexHull(grid.points.astype(np.float32)), grid.table.tiles.pitch / 2
    return np.array(
        [cv2.pointPolygonTest(outline, point, measureDist=True) > -reach for point in points.tolist()], bool
    )


def why_no_grid(page: Page) -> Flaw:
    """For a page in which nothing like a codeword was found."""
    if max(page.image.shape) < _SMALLEST_PICTURE:
        return "too-small"
    scale = _SMALLEST_PICTURE * 3 / max(page.image.shape)
    small = cv2.resize(
        page.image, [max(round(side * scale), 1) for side in page.image.shape[::-1]], interpolation=cv2.INTER_AREA
    )
    # In a sharp picture an edge goes most of its way within three pixels.
    near, far = (cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((size, size))) for size in (3, 15))
    at_edges = far > max(0.5 * far.max(), 30)
    is_blurred = at_edges.any() and np.percentile(near[at_edges] / far[at_edges], 90) < 0.55
    return "blurred" if is_blurred else "no-grid"


def _reading_order(grids: list[_Placed]) -> list[int]:
    """Left to right among grids that stand level with one another, and then downwards."""
    if not grids:
        return []
    upright = np.linalg.inv(np.median(grids[0].table.tiles.steps.reshape(-1, 2, 2), axis=0))
    extents = [grid.points @ upright for grid in grids]
    left = sorted(range(len(grids)), key=lambda index: extents[index][:, 1].min())
    order: list[int] = []
    while left:
        middle = extents[left[0]][:, 1].mean()
        level = [index for index in left if extents[index][:, 1].min() <= middle]
        order += sorted(level, key=lambda index: extents[index][:, 0].min())
        left = [index for index in left if index not in level]
    return order
