"""Dense grids, as Italian papers print them: few blocks, long entries, and no symmetry.

Hardly any pattern with so few blocks can be filled, so blocks and letters are chosen together. A beam search goes cell
by cell, and keeps the partial grids whose rows and columns have the best prospects. It starts at the bottom right and
reads backwards, because that edge is the hardest: nearly every Italian word ends in a vowel.
"""

from collections.abc import Collection
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.model.deadline import Deadline
from solekey.setting.codewords.filling import Aims
from solekey.setting.codewords.layout import BLOCK, Layout
from solekey.setting.codewords.merit import FRAGMENT
from solekey.setting.codewords.patterns import is_connected
from solekey.setting.codewords.stock import Stock
from solekey.setting.codewords.word_tree import DEAD, ROOT, WordTree

# By line, counting the rows and then the columns: the nodes of the words that it should hold one of.
_Wishes: TypeAlias = dict[int, NDArray[np.intp]]

# The partial grids that are kept at each cell, and the whole ones that are looked at.
_BEAM, _FINALISTS = 1200, 20
# After a dead end, a search goes on from one earlier grid in so many.
_THINNING = 8
# Scores are logs of weights. They were set by trial, to match the blocks and lengths of nine published grids.
_BLOCK = -2.5
# A block beside a block or the edge, a cell that only one entry crosses, and two initials.
_NO_ENTRY, _UNCHECKED, _INITIALS = -1.0, -1.5, -2.5
# A word of this merit scores nothing, and each so much more scores 1.
_PLAIN_MERIT, _MERIT_STEP = 350, 60
# For each of its letters, up to this much is added to a word's score or taken from it, so that grids differ.
_CHANCE = 0.25
# Of the long words, the share that one search goes without. Otherwise the few that cross best would be in every grid.
_RESTED = 0.6
# A short word that the batch has had.
_REPEAT = -4.0
# A letter is rare below this share of all letters.
_RARE = 0.01
# For each letter past the fifth.
_LETTER = 0.8
# An entry is long from this length, or if it fills its line. So many lines wish for one.
_LONG, _LONG_LINES = 11, 2
# The most lines that wish for a word of the theme.
_THEME_LINES = 6
# A word scores so much more in a line that wishes for it. If every line did, they would all count on the same few.
_WISH = 14.0
# The greatest share of blocks: in a published grid, and in any.
_USUAL_BLOCKS, _MOST_BLOCKS = 0.174, 0.25


class _Line:
    """How a row or column is scored."""

    def __init__(self, tree: WordTree, scores: NDArray[np.floating], cells: int) -> None:
        self._children = tree.children
        self._scores = scores.astype(np.float32)
        self._prospects = tree.prospects(self._scores, cells)

    def gains(self, nodes: NDArray[np.int32], left: int) -> NDArray[np.float32]:
        """By node, what each letter and then a block adds to the line's prospects, with so many cells after it."""
        after = self._prospects[left]
        gains = np.column_stack([after[self._children[nodes]], self._scores[nodes] + after[ROOT]])
        before = self._prospects[left + 1][nodes, None]
        return np.asarray(gains - np.where(before > -np.inf, before, 0), np.float32)


class _Beam(NamedTuple):
    """Partial grids, read backwards. Each array has a row for each."""

    cells: NDArray[np.uint8]
    scores: NDArray[np.float32]
    # Where each column has got to in the tree, and then the current row.
    nodes: NDArray[np.int32]
    # The families of the words so far, and how many there are.
    used: NDArray[np.int32]
    counts: NDArray[np.int64]

    def only(self, places: NDArray[np.intp]) -> "_Beam":
        return _Beam(
            self.cells[places], self.scores[places], self.nodes[places], self.used[places], self.counts[places]
        )


def _block_share(grid: Layout) -> float:
    return grid.cells.count(BLOCK) / len(grid.cells)


def _is_sound(grid: Layout) -> bool:
    runs = grid.runs()
    has_lone_cell = len(set[int]().union(*runs)) + grid.cells.count(BLOCK) < len(grid.cells)
    return _block_share(grid) <= _MOST_BLOCKS and not has_lone_cell and is_connected(runs)


class DenseGrids:
    def __init__(self, size: tuple[int, int], stock: Stock, aims: Aims, spare: Collection[str]) -> None:
        """`spare` has withheld words that may be used at a price."""
        self._height, self._width = size
        self._long = min(_LONG, max(size))
        self._alphabet = stock.alphabet
        barred = aims.withheld.difference(spare)
        words = [word for word in stock.merits if 1 < len(word) <= max(size) and word not in barred]
        self._tree = tree = WordTree([word[::-1] for word in [*words, *stock.alphabet]], stock.alphabet)
        ends = tree.ends[: len(words)]
        merits = np.array([stock.merits[word] for word in words])
        self._scores = np.full(tree.size, -np.inf, np.float32)
        self._scores[ends] = np.where(merits == FRAGMENT, _INITIALS, (merits - _PLAIN_MERIT) / _MERIT_STEP)
        themed = np.array([word in aims.theme for word in words])
        self._scores[ends] += _REPEAT * np.array([word in spare for word in words])
        self._theme = ends[themed]
        # For each rare letter that is wanted, the words that have it.
        self._with_rare_letters = []
        for letter, uses in zip(stock.alphabet, stock.uses):
            if uses < _RARE * sum(stock.uses):
                has_it = np.array([letter in word for word in words])
                if letter in aims.letters:
                    self._with_rare_letters.append(ends[has_it])
                # Initials are not checked, so a letter that only they have could be any.
                self._scores[ends[has_it & (merits == FRAGMENT)]] = -np.inf
        self._scores[tree.ends[len(words) :]] = _UNCHECKED
        self._scores[ROOT] = _NO_ENTRY
        self._scores += _BLOCK
        self._lengths = np.zeros(tree.size, np.int64)
        self._lengths[ends] = list(map(len, words))
        self._scores += _LETTER * np.maximum(self._lengths - 5, 0)
        self._may_rest = ends[(self._lengths[ends] >= _LONG) & ~themed]
        # By node, a number that words of one stem share, or 0 if no word ends there.
        numbers: dict[str, int] = {}
        self._families = np.zeros(tree.size, np.int32)
        self._families[ends] = [numbers.setdefault(stock.stems.get(word, word), len(numbers) + 1) for word in words]

    def is_as_published(self, grid: Layout) -> bool:
        return _block_share(grid) <= _USUAL_BLOCKS and max(map(len, grid.runs())) >= self._long

    def new(self, rng: Random, deadline: Deadline) -> Layout | None:
        """A filled grid, or None if this try finds none."""
        noise = np.random.default_rng(rng.getrandbits(64))
        scores = self._scores + self._lengths * noise.uniform(-_CHANCE, _CHANCE, self._tree.size)
        scores[self._may_rest[noise.random(len(self._may_rest)) < _RESTED]] = -np.inf
        marks = self._alphabet + BLOCK
        finalists = self._search(scores, self._wishes(rng), noise, deadline)[:_FINALISTS].tolist()
        grids = (Layout("".join(marks[code] for code in reversed(cells)), self._width) for cells in finalists)
        return max(filter(_is_sound, grids), key=self.is_as_published, default=None)

    def _wishes(self, rng: Random) -> _Wishes:
        rows, columns = range(1, self._height - 1), range(self._height + 1, self._height + self._width - 1)
        long_lines = rng.sample(rows if self._width >= self._height else columns, _LONG_LINES)
        wishes = dict.fromkeys(long_lines, np.flatnonzero(self._lengths >= self._long))
        # A small grid has room for fewer, and a search with fewer is likelier to succeed.
        count = min(len(self._theme), rng.randint(_THEME_LINES // 2, _THEME_LINES), len(rows))
        theme = np.array(rng.sample(self._theme.tolist(), len(self._theme)))
        others = [line for line in [*rows, *columns] if line not in wishes]
        rng.shuffle(others)
        return wishes | dict(zip(others, [*self._with_rare_letters, *(theme[share::count] for share in range(count))]))

    def _lines(self, scores: NDArray[np.floating], wishes: _Wishes) -> tuple[list[_Line], list[_Line]]:
        """The rows and the columns."""
        longest = max(self._height, self._width)
        lines = [_Line(self._tree, scores, longest)] * (self._height + self._width)
        for place, wished in wishes.items():
            favoured = scores.copy()
            favoured[wished] += _WISH
            lines[place] = _Line(self._tree, favoured, longest)
        return lines[: self._height], lines[self._height :]

    def _search(
        self, scores: NDArray[np.floating], wishes: _Wishes, noise: np.random.Generator, deadline: Deadline
    ) -> NDArray[np.uint8]:
        """Whole grids, backwards, with the best first."""
        nodes = np.full((1, self._width + 1), ROOT, np.int32)
        # No grid has more entries than this.
        used = np.zeros((1, (self._height + 1) * (self._width + 1) * 2 // 3), np.int32)
        # At the start of each row.
        beams = [_Beam(np.zeros((1, 0), np.uint8), np.zeros(1, np.float32), nodes, used, np.zeros(1, np.int64))]
        rows, columns = self._lines(scores, wishes)
        setbacks = [0] * self._height
        while (row := len(beams) - 1) < self._height:
            beam = beams[-1]
            for column, down in enumerate(columns):
                deadline.check()
                beam = self._step(beam, (row, column), rows[row], down)
            if len(beam.scores):
                beam.nodes[:, -1] = ROOT
                beams.append(beam)
                continue
            setbacks[row] += 1
            if sum(setbacks) > self._height // 2:
                return beam.cells
            # Every grid came to a dead end. So go back, further each time, and on from a few of the grids there.
            del beams[max(row - setbacks[row], 1) + 1 :]
            count = len(beams[-1].scores)
            beams[-1] = beams[-1].only(noise.permutation(count)[: count // _THINNING + 1])
            # Most often the lines were counting on words that the grid already has.
            is_spent = np.isin(self._families, beams[-1].used[0, : beams[-1].counts[0]])
            rows, columns = self._lines(np.where(is_spent, -np.inf, scores), wishes)
        return beams[-1].cells[np.argsort(-beams[-1].scores, kind="stable")]

    def _step(self, beam: _Beam, cell: tuple[int, int], across: _Line, down: _Line) -> _Beam:
        """The best grids with one more cell."""
        row, column = cell
        block = len(self._alphabet)
        to_side, to_top = self._width - 1 - column, self._height - 1 - row
        gains = across.gains(beam.nodes[:, -1], to_side) + down.gains(beam.nodes[:, column], to_top)
        totals = (beam.scores[:, None] + gains).ravel()
        kept = np.flatnonzero(totals > -np.inf)
        if len(kept) > _BEAM:
            kept = kept[totals[kept] >= np.partition(totals[kept], -_BEAM)[-_BEAM]][: 2 * _BEAM]
        parents, marks = np.divmod(kept, block + 1)
        cells, _, nodes, used, counts = beam.only(parents)
        is_block = marks == block
        is_repeat = np.zeros(len(kept), np.bool_)
        for place, cells_left in ((-1, to_side), (column, to_top)):
            after = self._tree.children[nodes[:, place], np.minimum(marks, block - 1)]
            ended = self._families[np.where(is_block, nodes[:, place], DEAD if cells_left else after)]
            nodes[:, place] = np.where(is_block, ROOT, after)
            which = np.flatnonzero(ended)
            is_repeat[which] |= (used[which, : counts.max(initial=0)] == ended[which, None]).any(axis=1)
            used[which, counts[which]] = ended[which]
            counts[which] += 1
        cells = np.column_stack([cells, marks.astype(np.uint8)])
        return _Beam(cells, totals[kept], nodes, used, counts).only(np.flatnonzero(~is_repeat))
