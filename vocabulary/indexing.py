"""Building the arrays of an index, which `index.py` describes. All words of one length are handled at once."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.vocabulary.index import WEIGHTS, Arrays, Letters, row_width

_NEWLINE = ord("\n")
# The code of any character outside the alphabet, which `limits.ALPHABET` keeps free.
_FOREIGN = 255


def build(words: Sequence[str], scores: Letters, tiers: Letters, alphabet: str = "") -> Arrays:
    """Words with a letter outside a stated alphabet are left out. One listed twice keeps its best tier and score."""
    text = _code_points("\n".join(words) + "\n")
    points = _code_points(alphabet) if alphabet else _letters_in(text)
    codes = np.full(max(text.max(), points.max(initial=0)) + 1, _FOREIGN, np.uint8)
    codes[points] = np.arange(len(points))
    letters = codes[text]
    ends = np.flatnonzero(text == _NEWLINE)
    lengths = np.diff(ends, prepend=-1) - 1

    tables = [np.empty(0, np.uint8)]
    counts = np.zeros(limits.GRID_SIDE + 1, np.int64)
    totals = np.zeros(limits.GRID_SIDE + 1)
    triple_counts = np.zeros((len(points) + 1) ** 3, np.int64)
    for length in np.flatnonzero(np.bincount(lengths)).tolist():
        if not 2 <= length <= limits.GRID_SIDE:
            continue
        chosen = np.flatnonzero(lengths == length)
        spelt = sliding_window_view(letters, length)[ends[chosen] - length]
        usable = spelt.max(axis=1) != _FOREIGN
        if not usable.any():
            continue
        rows = _table(spelt[usable], scores[chosen[usable]], tiers[chosen[usable]])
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


def _letters_in(text: NDArray[np.uint32]) -> NDArray[np.uint32]:
    used = np.flatnonzero(np.bincount(text))
    letters: NDArray[np.intp] = used[used != _NEWLINE]
    if len(letters) > limits.ALPHABET:
        raise PuzzleError(f"its {len(letters):,} different letters are past the limit of {limits.ALPHABET}")
    return letters.astype(np.uint32)


def _table(words: Letters, scores: Letters, tiers: Letters) -> Letters:
    """The sorted rows for words of one length, with each word once."""
    count, length = words.shape
    rows = np.empty((count, row_width(length)), np.uint8)
    rows[:, 1 : 1 + length] = _patterns(words)
    rows[:, 1 + length : -1] = words

    # Sorting by pattern and letters brings the copies of a word together.
    keys = np.ascontiguousarray(rows[:, 1:-1]).view(f"S{2 * length}").ravel()
    order = keys.argsort(kind="stable")
    keys = keys[order]
    first_copies = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
    rows = rows[order[first_copies]]
    rows[:, 0] = np.minimum.reduceat(tiers[order], first_copies)
    rows[:, -1] = np.maximum.reduceat(scores[order], first_copies)
    by_tier = rows[:, 0].argsort(kind="stable")
    return rows[by_tier]


def _patterns(words: Letters) -> Letters:
    """`pattern_of` for each row."""
    by_place = np.ascontiguousarray(words.T)
    patterns = np.empty_like(by_place)
    # From the right, so that a letter's first place is the last to be written.
    for place in reversed(range(len(by_place))):
        np.copyto(patterns[place:], place, where=by_place[place:] == by_place[place])
    return patterns.T


def _triples(words: Letters, edge: int) -> NDArray[np.int32]:
    """Every run of three letters in the words, coded as in `Arrays.triples`."""
    framed = np.pad(words, ((0, 0), (2, 1)), constant_values=edge).astype(np.int32)
    first, second, third = framed[:, :-2], framed[:, 1:-1], framed[:, 2:]
    base = edge + 1
    return ((first * base + second) * base + third).ravel()
