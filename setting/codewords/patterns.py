"""Symmetric, connected block patterns.

A pattern starts with entries that run from edge to edge, in every other row and column. Pairs of blocks then cut the
long entries at random, wherever the rules still hold, until the entries are as short as published ones. The figures
come from 67 English published grids.
"""

from collections import Counter
from collections.abc import Collection
from itertools import chain
from random import Random
from statistics import fmean
from typing import NamedTuple

from solekey.model.deadline import Deadline
from solekey.setting.codewords.layout import BLOCK, EMPTY, Layout, Run

SIZES = range(7, 22)
# A pattern that has refused this many cuts in a row is given up.
_MOST_REFUSALS = 40
# Unless its entries are on average no more than this much too long.
_NEAR_ENOUGH = 0.6
# A wanted length from here up is rare by chance, so an entry that has it is not cut.
_LONG = 9
_SHORTEST = 3


class _Style(NamedTuple):
    longest: int
    mean_length: float
    # The greatest shares: of entries that are of the shortest length, and of cells that are blocks.
    most_short: float
    most_blocks: float


def _style(size: int, rng: Random) -> _Style:
    # Published entries average 5.8 letters at size 13, and 6.8 at 15.
    mean_length = min(3.6 + 0.18 * size, 6.5) + rng.uniform(-0.3, 0.4)
    is_small = size < 11
    longest = rng.choice([8, 9, 9, 10, 11, 12])
    return _Style(longest, mean_length, 0.4 if is_small else 0.15, 0.38 if is_small else 0.35)


def _lines(side: int, rng: Random) -> set[int]:
    """Every other row or column. An even side has no middle line, so it needs a wider gap there."""
    first = rng.choice([0, 0, 1]) if side % 2 else 0
    half = range(first, side // 2 + 1 if side % 2 else side // 2 - 1, 2)
    return {*half, *(side - 1 - line for line in half)}


def _lattice(height: int, width: int, rng: Random) -> Layout:
    rows, columns = _lines(height, rng), _lines(width, rng)
    cells = range(height * width)
    white = {cell for cell in cells if cell // width in rows or cell % width in columns}
    # At these sizes the gap is so wide that half a line fits on each side of the middle.
    if height % 4 == 2:
        white.update((height // 2 - 1) * width + step for step in range(width // 2))
    if width % 4 == 2:
        white.update(step * width + width // 2 - 1 for step in range(height // 2))
    white |= {cells[-1 - cell] for cell in white}
    layout = Layout("".join(EMPTY if cell in white else BLOCK for cell in cells), width)
    return layout if rng.random() < 0.5 else Layout("".join(row[::-1] for row in layout.rows), width)


def _cut(layout: Layout, cell: int) -> Layout:
    """With blocks in a cell and its opposite, and in any cell that they leave outside every entry."""
    cells = list(layout.cells)
    cells[cell] = cells[-1 - cell] = BLOCK
    runs = Layout("".join(cells), layout.width).runs()
    kept = set(chain.from_iterable(run for run in runs if len(run) >= _SHORTEST))
    return Layout("".join(EMPTY if cell in kept else BLOCK for cell in range(len(cells))), layout.width)


def is_connected(runs: list[Run]) -> bool:
    reached = set(runs[0])
    while joined := [run for run in runs if not reached.isdisjoint(run)]:
        runs = [run for run in runs if reached.isdisjoint(run)]
        reached.update(*joined)
    return not runs


def _is_well_crossed(crossed: str) -> bool:
    """`crossed` has an x for each cell of an entry that another entry shares, and a dash for the rest."""
    has_loose_stretch = "---" in crossed or crossed.startswith("--") or crossed.endswith("--")
    # About half of its cells, and at least two.
    needed = max((len(crossed) - 1) // 2, 2)
    return not has_loose_stretch and crossed.count("x") >= needed


def _keeps_rules(layout: Layout, runs: list[Run], style: _Style) -> bool:
    lengths = list(map(len, runs))
    if not runs or min(lengths) < _SHORTEST or lengths.count(_SHORTEST) > style.most_short * len(runs):
        return False
    if layout.cells.count(BLOCK) > style.most_blocks * len(layout.cells) or BLOCK * layout.width in layout.rows:
        return False
    uses = Counter(chain.from_iterable(runs))
    crossings = ("".join(["x" if uses[cell] == 2 else "-" for cell in run]) for run in runs)
    return all(map(_is_well_crossed, crossings)) and is_connected(runs)


def _attempt(size: tuple[int, int], style: _Style, wanted: Counter[int], rng: Random) -> Layout | None:
    layout = _lattice(*size, rng)
    runs = layout.runs()
    refusals = 0
    while refusals < _MOST_REFUSALS:
        lengths = Counter(map(len, runs))
        # Entries come in pairs, so one more than is wanted must be borne.
        spared = {length for length in wanted if length >= _LONG and lengths[length] <= wanted[length] + 1}
        free = [run for run in runs if len(run) not in spared]
        too_long = [run for run in free if len(run) > style.longest]
        excess = fmean(map(len, free)) - style.mean_length if free else 0
        if not too_long and excess <= (_NEAR_ENOUGH if refusals == _MOST_REFUSALS - 1 else 0):
            return layout
        choices = too_long or free
        [run] = rng.choices(choices, [len(run) ** 3 for run in choices])
        cut = _cut(layout, rng.choice(run))
        cut_runs = cut.runs()
        if _keeps_rules(cut, cut_runs, style):
            layout, runs, refusals = cut, cut_runs, 0
        else:
            refusals += 1
    return None


def new_pattern(size: tuple[int, int], wanted: Collection[int], rng: Random, deadline: Deadline) -> Layout:
    """`wanted` has the lengths of a theme's words. The pattern is the one of a few that has room for the most."""
    lengths = Counter(wanted)
    # A long, narrow grid has as little room as a small one.
    side = min(size)
    patterns: list[Layout] = []
    while len(patterns) < (4 if wanted else 1):
        deadline.check()
        # Too many long entries leave no way to fill the grid.
        some = Counter(rng.sample(sorted(wanted), min(len(wanted), side // 2)))
        if layout := _attempt(size, _style(side, rng), some, rng):
            patterns.append(layout)

    def room(layout: Layout) -> int:
        """The letters of the wanted words that it has entries for."""
        matched = lengths & Counter(map(len, layout.runs()))
        return sum(matched.elements())

    return max(patterns, key=room)
