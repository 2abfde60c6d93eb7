"""Words sorted by repetition pattern, so that those that could fill an entry lie together.

Each length has a table with one row a word: its tier, its pattern, its letters and its score. Read as byte strings the
rows are in order, so one binary search finds a word, and two find a pattern.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.model import limits
from solekey.model.errors import PuzzleError

Letters: TypeAlias = NDArray[np.uint8]

# A word's score is its Zipf frequency times this.
SCORE_PER_ZIPF = 25
# The dictionary defines what a solution is. The rest is only evidence, for ranking and for the best fit.
DICTIONARY, EVIDENCE = 0, 1
_SCORES = np.arange(256) / SCORE_PER_ZIPF
# By tier and score: the square root of the frequency, since setters favour rarer words than writers do.
WEIGHTS = np.array([10 ** (_SCORES / 2), 0.3 * 10 ** (_SCORES / 2)])


class Arrays(NamedTuple):
    """An index as it is stored."""

    alphabet: NDArray[np.uint32]
    rows: Letters
    # By length: how many words, and their summed weight.
    counts: NDArray[np.int64]
    totals: NDArray[np.float64]
    # Runs of three letters, coded in rising order, and under them how often each occurs. A word starts with two edges
    # and ends with one, and an edge is coded as the letter after the last.
    triples: NDArray[np.int64]
    # The lines of a user's list that hold no word.
    skipped: NDArray[np.int64]


class Index:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.alphabet = "".join(map(chr, arrays.alphabet.tolist()))
        self._codes = {letter: code for code, letter in enumerate(self.alphabet)}
        self._tables: dict[int, tuple[Letters, NDArray[np.bytes_]]] = {}
        start = 0
        for length in np.flatnonzero(arrays.counts).tolist():
            width = 2 * length + 2
            rows = arrays.rows[start : (start := start + width * int(arrays.counts[length]))]
            self._tables[length] = rows.reshape(-1, width), rows.view(f"S{width}")

    def _rows(self, length: int, prefix: bytes) -> Letters | None:
        if length not in self._tables:
            return None
        rows, strings = self._tables[length]
        width = rows.shape[1]
        first, last = strings.searchsorted(np.array([prefix, prefix.ljust(width, b"\xff")], strings.dtype)).tolist()
        return rows[first:last] if first < last else None

    def matching(self, pattern: bytes, tier: int) -> tuple[Letters, Letters]:
        """A row for each different letter of the pattern and a column for each word; and the words' scores."""
        columns = [1 + len(pattern) + place for place in dict.fromkeys(pattern)]
        rows = self._rows(len(pattern), bytes([tier]) + pattern)
        if rows is None:
            return np.empty((len(columns), 0), np.uint8), np.empty(0, np.uint8)
        return np.ascontiguousarray(rows.T[columns]), rows[:, -1]

    def pairs(self) -> NDArray[np.float64]:
        """How often one letter follows another, with a last row and column for the edge of a word."""
        side, (codes, counts) = len(self.alphabet) + 1, self.arrays.triples
        return np.bincount(codes % side**2, counts, side**2).astype(float).reshape(side, side)

    def occurrences(self, triple: str) -> int:
        """Of three letters in a row. A space is the edge of a word."""
        code, (codes, counts) = 0, self.arrays.triples
        for letter in triple:
            if letter != " " and letter not in self._codes:
                return 0
            code = code * (len(self.alphabet) + 1) + self._codes.get(letter, len(self.alphabet))
        place = codes.searchsorted(code)
        return int(counts[place]) if place < len(codes) and codes[place] == code else 0

    def score(self, word: str, pattern: bytes, tier: int) -> int | None:
        """None if the tier lacks the word."""
        try:
            rows = self._rows(len(word), bytes([tier, *pattern, *map(self._codes.__getitem__, word)]))
        except KeyError:
            return None
        return None if rows is None else int(rows[0, -1])


def build(words: Sequence[str], scores: Letters, tiers: Letters, alphabet: str = "") -> Arrays:
    """Words with a letter outside a stated alphabet are left out. One listed twice keeps its best tier and score."""
    text = np.frombuffer(("\n".join(words) + "\n").encode("utf-32-le"), np.uint32)
    points = np.array([ord(c) for c in alphabet], np.uint32)
    if not alphabet:
        points = np.setdiff1d(np.flatnonzero(np.bincount(text)), [10]).astype(np.uint32)
        if len(points) > limits.ALPHABET:
            raise PuzzleError(f"its {len(points):,} different letters are past the limit of {limits.ALPHABET}")
    codes = np.full(max(text.max(), points.max(initial=0)) + 1, 255, np.uint8)
    codes[points] = np.arange(len(points))
    letters, ends = codes[text], np.flatnonzero(text == 10)
    lengths = np.diff(ends, prepend=-1) - 1
    edge = len(points)
    counts, totals = np.zeros(limits.GRID_SIDE + 1, np.int64), np.zeros(limits.GRID_SIDE + 1)
    triples, tables = np.zeros((edge + 1) ** 3, np.int64), [np.empty(0, np.uint8)]
    for length in np.flatnonzero(np.bincount(lengths)[: limits.GRID_SIDE + 1]).tolist():
        if length < 2:
            continue
        chosen = np.flatnonzero(lengths == length)
        spelt = np.lib.stride_tricks.sliding_window_view(letters, length)[ends[chosen] - length]
        if not (fit := spelt.max(axis=1) < 255).any():
            continue
        rows = _table(spelt[fit], scores[chosen[fit]], tiers[chosen[fit]])
        tables.append(rows.ravel())
        counts[length], totals[length] = len(rows), WEIGHTS[rows[:, 0], rows[:, -1]].sum()
        framed = np.pad(rows[:, 1 + length : -1], ((0, 0), (2, 1)), constant_values=edge).astype(np.int32)
        runs = (framed[:, :-2] * (edge + 1) + framed[:, 1:-1]) * (edge + 1) + framed[:, 2:]
        triples += np.bincount(runs.ravel(), minlength=len(triples))
    seen = np.flatnonzero(triples)
    return Arrays(
        points, np.concatenate(tables), counts, totals, np.array([seen, triples[seen]]), np.empty(0, np.int64)
    )


def _table(words: Letters, scores: Letters, tiers: Letters) -> Letters:
    count, length = words.shape
    by_place = np.ascontiguousarray(words.T)
    pattern = np.empty_like(by_place)
    for place in reversed(range(length)):
        np.copyto(pattern[place:], place, where=by_place[place:] == by_place[place])
    rows = np.empty((count, 2 * length + 2), np.uint8)
    rows[:, 1:-1] = spelt = np.ascontiguousarray(np.vstack([pattern, by_place]).T)
    strings = spelt.view(f"S{2 * length}").ravel()
    order = strings.argsort(kind="stable")
    strings = strings[order]
    firsts = np.flatnonzero(np.concatenate([[True], strings[1:] != strings[:-1]]))
    rows = rows[order[firsts]]
    rows[:, 0], rows[:, -1] = np.minimum.reduceat(tiers[order], firsts), np.maximum.reduceat(scores[order], firsts)
    return rows[rows[:, 0].argsort(kind="stable")]
