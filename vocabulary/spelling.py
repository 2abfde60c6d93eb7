"""How word-like some letters are, for words that no list has.

This is a trigram model: each letter's chance after the two before it, smoothed towards its chance after one letter,
and that towards its chance anywhere. A space stands for the edge of a word.
"""

from collections.abc import Sequence
from functools import cache
from math import prod

import numpy as np

from solekey.vocabulary.index import Index

# These rank keys, and never decide which keys are solutions.
# How many occurrences the shorter context counts for.
_SMOOTHING = 20
# The share of letters that ignore their context: names and phrases spell in ways that the dictionary never does.
_CONTEXT_FREE_SHARE = 0.05
# The chance of a letter that no listed word has, as a fraction of an average letter's.
_UNSEEN_LETTER = 0.01


class Spelling:
    def __init__(self, indexes: Sequence[Index], alphabet: str) -> None:
        self._indexes = indexes
        self._codes = {letter: code for code, letter in enumerate(alphabet + " ")}
        self._pairs = np.zeros((len(self._codes), len(self._codes)))
        for index in indexes:
            codes = [self._codes[letter] for letter in index.alphabet + " "]
            self._pairs[np.ix_(codes, codes)] += index.pairs()
        # One is added so that no letter is impossible.
        self._counts = self._pairs.sum(axis=1) + 1
        self.letter_counts = self._counts[:-1]
        self._word_count = self._counts[-1]
        self._chance_of_ending = float(self._word_count / self._counts.sum())
        self._chance_of_last = cache(self._estimate_last)

    def _estimate_last(self, triple: str) -> float:
        """The chance of the third letter, given the first two."""
        if any(letter not in self._codes for letter in triple):
            return _UNSEEN_LETTER / len(self._codes)
        first, second, third = (self._codes[letter] for letter in triple)
        anywhere = self._counts[third] / self._counts.sum()
        after_one = _smoothed(self._pairs[second, third], self._counts[second], prior=anywhere)
        starts_word = triple[1] == " "
        context_count = self._word_count if starts_word else self._pairs[first, second]
        triple_count = sum(index.occurrences(triple) for index in self._indexes)
        after_two = _smoothed(triple_count, context_count, prior=after_one)
        return float((1 - _CONTEXT_FREE_SHARE) * after_two + _CONTEXT_FREE_SHARE * anywhere)

    def chance(self, word: str) -> float:
        """Among unlisted words of its length."""
        framed = f"  {word} "
        of_word = prod([self._chance_of_last(framed[i : i + 3]) for i in range(len(word) + 1)])
        of_length = self._chance_of_ending * (1 - self._chance_of_ending) ** (len(word) - 1)
        return of_word / of_length


def _smoothed(count: float, total: float, prior: float) -> float:
    return (count + _SMOOTHING * prior) / (total + _SMOOTHING)
