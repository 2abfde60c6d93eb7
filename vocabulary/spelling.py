"""How word-like some letters are, for words that no list has: each letter's chance after the two before it."""

from collections.abc import Sequence
from functools import cache
from math import prod

import numpy as np

from solekey.vocabulary.index import Index

# How many occurrences the shorter context counts for. Names and phrases spell in ways that the dictionary never does.
_SMOOTHING, _STRANGE = 20, 0.05


class Spelling:
    def __init__(self, indexes: Sequence[Index], alphabet: str) -> None:
        self._indexes = indexes
        self._codes = {letter: code for code, letter in enumerate(alphabet + " ")}
        self._pairs = np.zeros((len(self._codes),) * 2)
        for index in indexes:
            codes = [self._codes[letter] for letter in index.alphabet + " "]
            self._pairs[np.ix_(codes, codes)] += index.pairs()
        self._counts = self._pairs.sum(axis=1) + 1
        self.letter_counts = self._counts[:-1]
        self._ending = float(self._counts[-1] / self._counts.sum())
        self._after = cache(self._chance_after)

    def _chance_after(self, triple: str) -> float:
        if not set(triple) <= self._codes.keys():
            return 0.01 / len(self._codes)
        first, second, third = map(self._codes.__getitem__, triple)
        alone = self._counts[third] / self._counts.sum()
        after_one = (self._pairs[second, third] + _SMOOTHING * alone) / (self._counts[second] + _SMOOTHING)
        context = self._counts[-1] if triple[1] == " " else self._pairs[first, second]
        seen = sum(index.occurrences(triple) for index in self._indexes)
        return float((1 - _STRANGE) * (seen + _SMOOTHING * after_one) / (context + _SMOOTHING) + _STRANGE * alone)

    def chance(self, word: str) -> float:
        """Among unlisted words of its length."""
        framed = f"  {word} "
        of_length = self._ending * (1 - self._ending) ** (len(word) - 1)
        return prod([self._after(framed[i : i + 3]) for i in range(len(word) + 1)]) / of_length
