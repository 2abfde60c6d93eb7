"""Building the arrays of an index, which `index.py` describes. All words of one length are handled at once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.vocabulary.index import WEIGHTS, Arrays, Letters

_NEWLINE = ord("\n")
# The code of any character outside the alphabet, which `limits.ALPHABET` keeps free.
_FOREIGN = 255
# The words that are respelt and coded at a time, since a word takes many times more memory on the way than in its row.
# Each accented letter takes a pass over its part, so rare ones cost little.
PART = 5000


class RatedWords(NamedTuple):
    """One part of a list."""

    # One to a line.
    text: str
    scores: Letters
    tiers: Letters


def build(parts: Iterable[RatedWords], alphabet: str) -> Arrays:
    """Words with a letter outside the alphabet are left out. One listed twice keeps its best tier and score."""
    points = _code_points(alphabet)
    by_length = defaultdict(list)
    for part in parts:
        for length, coded in _coded(part, points):
            by_length[length].append(coded)

    tables = [np.empty(0, np.uint8)]
    counts = np.zeros(limits.GRID_SIDE + 1, np.int64)
    totals = np.zeros(limits.GRID_SIDE + 1)
    triple_counts = np.zeros((len(points) + 1) ** 3, np.int64)
    for length in sorted(by_length):
        spelt, scores, tiers = map(np.concatenate, zip(*by_length.pop(length)))
        rows = _table(spelt, scores, tiers)
        tables.append(rows.ravel())
        counts[length] = len(rows)
        totals[length] = WEIGHTS[rows[:, 0], rows[:, -1]].sum()
        triples = _triples(rows[:, 1 + length : -1], edge=len(points))
        triple_counts += np.bincount(triples, minlength=len(triple_counts))

    seen = np.flatnonzero(triple_counts)
    return Arrays(
        alphabet=points,
        rows=np.concatenate(tables),
        counts=counts,
        totals=totals,
        triples=np.array([seen, triple_counts[seen]]),
        skipped=np.empty(0, np.int64),
    )


def _code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


def letters_in(parts: Iterable[RatedWords]) -> str:
    """The alphabet of the words, in Unicode's order."""
    used: set[int] = set()
    for part in parts:
        used.update(np.flatnonzero(np.bincount(_code_points(part.text))).tolist())
    used.discard(_NEWLINE)
    if len(used) > limits.ALPHABET:
        raise PuzzleError(f"its {len(used):,} different letters are past the limit of {limits.ALPHABET}")
    return "".join(map(chr, sorted(used)))


def _coded(part: RatedWords, alphabet: NDArray[np.uint32]) -> Iterator[tuple[int, tuple[Letters, Letters, Letters]]]:
    """Each length that a grid can hold, with the letters, scores and tiers of its words. A word is a row."""
    text = _code_points(part.text + "\n")
    codes = np.full(max(text.max(), alphabet.max(initial=0)) + 1, _FOREIGN, np.uint8)
    codes[alphabet] = np.arange(len(alphabet))
    letters = codes.take(text)
    ends = np.flatnonzero(text == _NEWLINE)
    lengths = np.diff(ends, prepend=-1) - 1
    foreign = np.flatnonzero((letters == _FOREIGN) & (text != _NEWLINE))
    # The words that these stand in are left out, as too short.
    lengths[ends.searchsorted(foreign)] = 0
    for length in np.flatnonzero(np.bincount(lengths)).tolist():
        if 2 <= length <= limits.GRID_SIDE:
            chosen = np.flatnonzero(lengths == length)
            spelt = sliding_window_view(letters, length)[ends[chosen] - length]
            yield length, (spelt, part.scores[chosen], part.tiers[chosen])


def _table(words: Letters, scores: Letters, tiers: Letters) -> Letters:
    """The sorted rows for words of one length, with each word once."""
    length = words.shape[1]
    # Words mostly come in long sorted runs, which a stable sort is quick to merge. It brings a word's copies together.
    order = words.view(f"S{length}").ravel().argsort(kind="stable")
    strings = words.take(order, axis=0).view(f"S{length}").ravel()
    first_copies = np.flatnonzero(np.concatenate([[True], strings[1:] != strings[:-1]]))
    words = words.take(order[first_copies], axis=0)
    tiers = np.minimum.reduceat(tiers[order], first_copies)
    scores = np.maximum.reduceat(scores[order], first_copies)
    patterns = _patterns(words)
    rows = np.column_stack([tiers, patterns.T, words, scores])
    # This sort is stable too, and its last key counts most.
    return rows.take(np.lexsort([*patterns[::-1], tiers]), axis=0)


def _patterns(words: Letters) -> Letters:
    """`pattern_of` for each row, as a column."""
    by_place = np.ascontiguousarray(words.T)
    patterns = np.empty_like(by_place)
    # From the right, so that a letter's first place is the last to be written.
    for place in reversed(range(len(by_place))):
        np.copyto(patterns[place:], place, where=by_place[place:] == by_place[place])
    return patterns


def _triples(words: Letters, edge: int) -> NDArray[np.int32]:
    """Every run of three letters in the words, coded as in `Arrays.triples`."""
    framed = np.pad(words.T, ((2, 1), (0, 0)), constant_values=edge).astype(np.int32, order="C")
    first, second, third = framed[:-2], framed[1:-1], framed[2:]
    base = edge + 1
    return ((first * base + second) * base + third).ravel()
