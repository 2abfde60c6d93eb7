"""Words sorted by repetition pattern, so that those that could fill an entry lie together.

Each length has a table with one row of bytes a word: its tier, its pattern, its letters and its score. With the
alphabet A to Z, and a score of 120, DAD is

    tier   pattern   letters   score
    0      0 1 0     3 0 3     120

Read as byte strings the rows are in order, so a binary search finds all that start with some tier and pattern.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Letters: TypeAlias = NDArray[np.uint8]

# The tiers. The dictionary defines what a solution is. The rest is only evidence, for ranking and for the best fit.
DICTIONARY, EVIDENCE = 0, 1

# A word's score is its Zipf frequency times this, which fits the whole scale into a byte.
SCORE_PER_ZIPF = 25
# Fairly common use: once in ten million words. Rarer tokens are often names and slips.
COMMON_ZIPF = 2.0
# A word that most solvers know. EMU and SONNET are above it, and ETUI below.
FAMILIAR_ZIPF = 2.5
# 255 is kept free, so that a search has a byte that sorts after every row.
MAX_SCORE = 254

# A word's weight is the square root of its frequency, since setters favour rarer words than writers do.
_WEIGHT_BY_SCORE = 10 ** (np.arange(256) / SCORE_PER_ZIPF / 2)
# A word outside the dictionary counts for less than one as frequent inside it.
_EVIDENCE_DISCOUNT = 0.3
# By tier and score.
WEIGHTS = np.array([_WEIGHT_BY_SCORE, _EVIDENCE_DISCOUNT * _WEIGHT_BY_SCORE])


class Arrays(NamedTuple):
    """An index as it is stored."""

    # Code points. Everywhere else a letter is coded by its place here.
    alphabet: NDArray[np.uint32]
    # The tables end to end, shortest words first.
    rows: Letters
    # By length: how many words, and their summed weight.
    counts: NDArray[np.int64]
    totals: NDArray[np.float64]
    # Runs of three letters, each as a number of three digits, rising; and under them how often each occurs. A word
    # starts with two edges and ends with one, and an edge is coded as the letter after the last.
    triples: NDArray[np.int64]
    # The lines of a user's list that hold no word.
    skipped: NDArray[np.int64]


def row_width(length: int) -> int:
    """A byte each for the tier and the score, and two for each letter."""
    return 2 * length + 2


class Index:
    def __init__(self, arrays: Arrays) -> None:
        self.arrays = arrays
        self.alphabet = "".join(map(chr, arrays.alphabet.tolist()))
        self._codes = {letter: code for code, letter in enumerate(self.alphabet)}
        # By length, two views of one table: as rows of bytes, and as strings to search.
        self._tables: dict[int, tuple[Letters, NDArray[np.bytes_]]] = {}
        start = 0
        for length in np.flatnonzero(arrays.counts).tolist():
            width = row_width(length)
            end = start + width * int(arrays.counts[length])
            table = arrays.rows[start:end]
            self._tables[length] = table.reshape(-1, width), table.view(f"S{width}")
            start = end

    def _rows_starting(self, prefix: bytes, length: int) -> Letters | None:
        if length not in self._tables:
            return None
        rows, strings = self._tables[length]
        bounds = np.array([prefix, prefix.ljust(rows.shape[1], b"\xff")], strings.dtype)
        start, end = strings.searchsorted(bounds).tolist()
        return rows[start:end] if start < end else None

    def matching(self, pattern: bytes, tier: int) -> tuple[Letters, Letters]:
        """A row for each different letter of the pattern and a column for each word; and the words' scores."""
        letters_start = 1 + len(pattern)
        columns = [letters_start + place for place in dict.fromkeys(pattern)]
        rows = self._rows_starting(bytes([tier]) + pattern, len(pattern))
        if rows is None:
            return np.empty((len(columns), 0), np.uint8), np.empty(0, np.uint8)
        return np.ascontiguousarray(rows.T[columns]), rows[:, -1]

    def of_length(self, length: int) -> tuple[Letters, Letters]:
        """The dictionary's words of one length, with a row for each letter; and their scores."""
        rows = self._rows_starting(bytes([DICTIONARY]), length)
        if rows is None:
            return np.empty((length, 0), np.uint8), np.empty(0, np.uint8)
        return rows[:, 1 + length : -1].T, rows[:, -1]

    def score(self, word: str, pattern: bytes, tier: int) -> int | None:
        """None if the tier lacks the word."""
        try:
            letters = [self._codes[letter] for letter in word]
        except KeyError:
            return None
        rows = self._rows_starting(bytes([tier, *pattern, *letters]), len(word))
        return None if rows is None else int(rows[0, -1])

    def pairs(self) -> NDArray[np.float64]:
        """How often one letter follows another, with a last row and column for the edge of a word."""
        base = len(self.alphabet) + 1
        triples, counts = self.arrays.triples
        last_two_letters = triples % base**2
        return np.bincount(last_two_letters, weights=counts, minlength=base**2).astype(float).reshape(base, base)

    def occurrences(self, triple: str) -> int:
        """Of three letters in a row. A space is the edge of a word."""
        edge = len(self.alphabet)
        number = 0
        for letter in triple:
            code = edge if letter == " " else self._codes.get(letter)
            if code is None:
                return 0
            number = number * (edge + 1) + code
        triples, counts = self.arrays.triples
        place = triples.searchsorted(number)
        return int(counts[place]) if place < len(triples) and triples[place] == number else 0
