"""Boxes that stand in rows and columns, and where every place of such a lattice lies in the picture.

A lattice grows outwards from one box. Each new place is predicted from the boxes near it, so the lattice follows tilt
and curl, and steps over blocks and over cells that were not found.
"""

from typing import NamedTuple

import numpy as np

from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.boxes import Boxes, nearest

# From one box to the next is one to one and a half of its own width, since a box lies inside its lines.
_SHORTEST_STEP, _LONGEST_STEP = 0.97, 1.5
# The reach, in cells, of the boxes that a place is fitted from. Shorter follows noise, and longer misses a crease.
_REACH = 1.6
_FITTED_FROM = 30
# How firmly the fit keeps to the boxes' own shapes: for its offset, its two slopes, and its three curvatures.
_STIFFNESS = np.array([1e-9, 0.05, 0.05, 2.0, 2.0, 2.0])
_FEWEST_BOXES = 5
_NEIGHBOURS = np.array(
    [(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)] + [(0, 2), (0, -2), (2, 0), (-2, 0)]
)


class Tolerance(NamedTuple):
    """How far a box may be from what a lattice expects, and still join it."""

    # From its place, in cells: on bent paper, and in a screenshot or a PDF.
    shift: float
    flat_shift: float
    # From its size, as a logarithm, where it starts a new row or column.
    size: float


# Tables side by side are seldom under 0.2 of a cell apart, and a key strip that touches a grid differs in size.
STRICT = Tolerance(shift=0.15, flat_shift=0.09, size=0.1)
# For a sharp crease, which moves and shortens cells by more than that.
LENIENT = Tolerance(shift=0.3, flat_shift=0.2, size=0.25)


class Lattice(NamedTuple):
    """Each array has a row for each box in it."""

    # Its row and column.
    places: Array
    centres: Array
    # The steps to the next column and to the next row, going by the box's own shape.
    steps: Array

    def locate(self, places: Array) -> tuple[Array, Array]:
        """The centres of any places, and their steps, by a quadratic fitted to the boxes near each."""
        near = nearest(places, self.places, _FITTED_FROM)
        rows, columns = np.moveaxis(self.places[near] - places[:, None], 2, 0)
        distances = rows**2 + columns**2
        weights = np.exp((distances.min(axis=1, keepdims=True) - distances) / (2 * _REACH**2))
        steps = np.einsum("pn,pnij->pij", weights / weights.sum(axis=1, keepdims=True), self.steps[near])
        left_over = self.centres[near] - np.stack([columns, rows], axis=2) @ steps
        terms = np.stack([np.ones_like(weights), columns, rows, columns * rows, columns**2, rows**2], axis=2)
        weighted = (terms * weights[..., None]).transpose(0, 2, 1)
        fitted = np.linalg.solve(weighted @ terms + np.diag(_STIFFNESS), weighted @ left_over)
        return fitted[:, 0], steps + fitted[:, 1:3]


def in_cells(offsets: Array, steps: Array) -> Array:
    """Offsets in pixels, as columns and rows."""
    return np.asarray((offsets[..., None, :] @ np.linalg.inv(steps))[..., 0, :])


def find_lattices(boxes: Boxes, tolerance: Tolerance = STRICT) -> list[Lattice]:
    """The largest first."""
    if len(boxes.centres) < _FEWEST_BOXES:
        return []
    spacings, neighbour_counts = _spacings(boxes)
    free = np.ones(len(boxes.centres), bool)
    lattices = []
    for seed in np.argsort(-neighbour_counts, kind="stable"):
        if free[seed] and neighbour_counts[seed] >= 2:
            lattice = _grow(boxes, seed, spacings[seed], free, tolerance)
            if len(lattice.places) >= _FEWEST_BOXES:
                lattices.append(lattice)
    return sorted(lattices, key=lambda lattice: -len(lattice.places))


def _spacings(boxes: Boxes) -> tuple[Array, Array]:
    """For each box, how many of its own widths away its neighbours are, and how many it has that agree on that."""
    others = nearest(boxes.centres, boxes.centres, 9)[:, 1:]
    offsets = np.abs(in_cells(boxes.centres[others] - boxes.centres[:, None], boxes.frames[:, None]))
    along, aside = offsets.max(axis=2), offsets.min(axis=2)
    is_alike = np.abs(np.log(boxes.sizes[others] / boxes.sizes[:, None])) < 0.15
    is_next = is_alike & (along > _SHORTEST_STEP) & (along < _LONGEST_STEP) & (aside < STRICT.shift)
    spacings = np.where(is_next, along, np.inf).min(axis=1)
    return spacings, (is_next & (along < spacings[:, None] + 0.08)).sum(axis=1)


def _grow(boxes: Boxes, seed: int, spacing: float, free: Array, tolerance: Tolerance) -> Lattice:
    """Marks the boxes that it takes as no longer free."""
    taken = {(0, 0): seed}
    free[seed] = False
    newest = [(0, 0)]
    is_second_look = False
    while True:
        members = list(taken.values())
        lattice = Lattice(np.array(list(taken)), boxes.centres[members], boxes.frames[members] * spacing)
        is_flat = _is_flat(lattice)
        here = tolerance._replace(shift=tolerance.flat_shift) if is_flat else tolerance
        proposed = _where_expected(boxes, lattice, newest, spacing, here)
        if not is_flat or len(taken) == 1:
            proposed += _next_to(boxes, taken, newest, spacing, tolerance)
        newest = []
        for place, box in proposed:
            if free[box] and place not in taken:
                taken[place] = box
                free[box] = False
                newest.append(place)
        if not newest and is_second_look:
            return lattice
        # A place that was missed may be found now that more boxes surround it.
        is_second_look = not newest
        newest = newest or list(taken)


def _is_flat(lattice: Lattice) -> bool:
    """Whether its boxes lie on one even grid, as in a screenshot or a PDF."""
    terms = np.column_stack([lattice.places, np.ones(len(lattice.places))])
    fitted = terms @ np.linalg.lstsq(terms, lattice.centres)[0]
    return bool(np.median(np.abs(in_cells(lattice.centres - fitted, lattice.steps))) < 0.01)


def _where_expected(
    boxes: Boxes, lattice: Lattice, newest: list[Position], spacing: float, tolerance: Tolerance
) -> list[tuple[Position, int]]:
    """The boxes that stand where the lattice expects a cell, up to two places from its newest."""
    places = np.unique((np.array(newest)[:, None] + _NEIGHBOURS).reshape(-1, 2), axis=0)
    centres, steps = lattice.locate(places)
    candidates = nearest(centres, boxes.centres, 2)
    misses = np.abs(in_cells(boxes.centres[candidates] - centres[:, None], steps[:, None])).max(axis=2)
    expected_sizes = np.sqrt(np.abs(np.linalg.det(steps)))[:, None] / spacing
    # Blocks and framed cells give smaller boxes.
    is_within = ((places >= lattice.places.min(axis=0)) & (places <= lattice.places.max(axis=0))).all(axis=1)
    allowed = np.where(is_within, LENIENT.size, tolerance.size)
    is_alike = np.abs(np.log(boxes.sizes[candidates] / expected_sizes)) < allowed[:, None]
    fitting = np.argwhere((misses < tolerance.shift) & is_alike)
    return [(tuple(places[index].tolist()), candidates[index, choice]) for index, choice in fitting]


def _next_to(
    boxes: Boxes, taken: dict[Position, int], newest: list[Position], spacing: float, tolerance: Tolerance
) -> list[tuple[Position, int]]:
    """The boxes that touch the newest, going by both their shapes. This follows a curl too sharp for the fit."""
    ours = np.array([taken[place] for place in newest])
    others = nearest(boxes.centres[ours], boxes.centres, 12)
    own_frames, frames = boxes.frames[ours][:, None], boxes.frames[others]
    offsets = in_cells(boxes.centres[others] - boxes.centres[ours][:, None], (own_frames + frames) * spacing / 2)
    whole = np.round(offsets).astype(int)
    is_next = (np.abs(whole).max(axis=2) == 1) & (np.abs(offsets - whole).max(axis=2) < 0.8 * tolerance.shift)
    # A curl shortens a cell one way only.
    stretch = np.abs(np.log(np.linalg.norm(frames, axis=3) / np.linalg.norm(own_frames, axis=3)))
    is_alike = (stretch.min(axis=2) < 0.6 * tolerance.size) & (stretch.max(axis=2) < 0.5)
    found = []
    for index, choice in np.argwhere(is_next & is_alike):
        (row, column), (across, down) = newest[index], whole[index, choice].tolist()
        found.append(((row + down, column + across), others[index, choice]))
    return found
