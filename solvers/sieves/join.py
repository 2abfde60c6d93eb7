"""One stage of the word sieve: partial keys joined with the words of one entry, on the slots that they share.

Small inputs get a nested-loop join, which compares every key with every word. For larger ones the words are sorted by
their shared letters, and each key finds its run of them by binary search.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.words.tables import EntryTable
from solekey.solvers.sieves.frontier import pick, size
from solekey.vocabulary.index import Letters

# Up to this many pairs of key and word, all are compared. Above it, sorting the words pays.
_MOST_COMPARED = 1 << 19
# About how many matching pairs are made at once. This bounds memory.
_PAIRS_AT_ONCE = 1 << 16
# Words are sorted by this many of their shared letters: the whole bytes that a positive int64 holds.
_PACKED_LETTERS = 7

# Positions of keys, and beside each the position of a word.
_Pairs: TypeAlias = tuple[NDArray[np.intp], NDArray[np.intp]]


class PartialKeys(NamedTuple):
    # [key]: the letters that it has taken, as bits.
    used: NDArray[Any]
    # [slot, key]: the letter, or 0 in a slot that no stage has filled yet.
    letters: Letters


def letter_bits(letters: int) -> NDArray[Any]:
    """A bit for each letter, so that a set of them is one number."""
    return np.array([1 << letter for letter in range(letters)], np.int64 if letters < 64 else object)


def _packed(letters: Letters, rows: list[int]) -> NDArray[np.int64]:
    """For each column, its letters in the first few of these rows as one number."""
    packed = np.zeros(letters.shape[1], np.int64)
    for row in rows[:_PACKED_LETTERS]:
        packed = (packed << 8) | letters[row]
    return packed


class Join:
    def __init__(self, table: EntryTable, assigned: set[int], bits: NDArray[Any]) -> None:
        """`assigned` has the slots that earlier stages fill."""
        # [row, word], with a row for each of the table's slots.
        self._words = table.words
        self._word_count = table.word_count
        self._bits = bits
        # The rows of the words, and the slots of the keys, that must agree.
        self._shared = [(row, slot) for row, slot in enumerate(table.slots) if slot in assigned]
        # Those that this stage fills.
        self._new = [(row, slot) for row, slot in enumerate(table.slots) if slot not in assigned]

    def __call__(self, frontier: PartialKeys) -> Iterator[PartialKeys]:
        if self._shared and size(frontier) * self._word_count <= _MOST_COMPARED:
            yield self._children(frontier, *self._pairs_by_comparing(frontier.letters))
        else:
            for keys, words in self._pairs_by_searching(frontier.letters):
                yield self._children(frontier, keys, words)

    def _children(self, frontier: PartialKeys, keys: NDArray[np.intp], words: NDArray[np.intp]) -> PartialKeys:
        """Each key with its word's new letters, unless it has used one of them already."""
        if not self._new:
            # A key matches at most one word here, so as many pairs as keys means that all survive.
            return frontier if len(keys) == size(frontier) else pick(frontier, keys)
        used = frontier.used.take(keys)
        if len(words) > self._word_count:
            new = self._new_bits_of_every_word.take(words)
        else:
            new = self._new_bits(words)
        kept = ((used & new) == 0).nonzero()[0]
        letters = frontier.letters.take(keys.take(kept), axis=1)
        letters[[slot for _, slot in self._new]] = self._new_letters(words.take(kept))
        return PartialKeys(used.take(kept) | new.take(kept), letters)

    def _new_letters(self, words: NDArray[np.intp]) -> Letters:
        return self._words.take(words, axis=1)[[row for row, _ in self._new]]

    def _new_bits(self, words: NDArray[np.intp]) -> NDArray[Any]:
        # A word's rows all have different letters, so the sum of their bits is their union.
        return np.asarray(self._bits.take(self._new_letters(words)).sum(axis=0))

    @cached_property
    def _new_bits_of_every_word(self) -> NDArray[Any]:
        return self._new_bits(np.arange(self._word_count))

    def _pairs_by_comparing(self, letters: Letters) -> _Pairs:
        row, slot = self._shared[0]
        # [key, word]
        agree = self._words[row] == letters[slot, :, None]
        for row, slot in self._shared[1:]:
            agree &= self._words[row] == letters[slot, :, None]
        return np.divmod(agree.ravel().nonzero()[0], max(self._word_count, 1))

    @cached_property
    def _index(self) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """The words in the order of their packed shared letters, and those letters."""
        packed = _packed(self._words, [row for row, _ in self._shared])
        order = packed.argsort()
        return order, packed[order]

    def _pairs_by_searching(self, letters: Letters) -> Iterator[_Pairs]:
        sorted_words, sorted_packed = self._index
        wanted = _packed(letters, [slot for _, slot in self._shared])
        # [key]: where its run of matching words starts and ends among the sorted ones.
        run_starts = sorted_packed.searchsorted(wanted, "left")
        run_ends = sorted_packed.searchsorted(wanted, "right")
        counts = run_ends - run_starts
        # The pairs are numbered key by key. A pair's number plus its key's offset is its word's sorted position.
        pair_ends = counts.cumsum()
        offsets = run_ends - pair_ends

        cuts = pair_ends.searchsorted(np.arange(_PAIRS_AT_ONCE, pair_ends[-1], _PAIRS_AT_ONCE), "right").tolist()
        for start, stop in pairwise([0, *cuts, len(counts)]):
            keys = np.arange(start, stop).repeat(counts[start:stop])
            if len(keys) == 0:
                continue
            end = pair_ends[stop - 1]
            words = sorted_words.take(offsets.take(keys) + np.arange(end - len(keys), end))
            # The shared letters that were not packed must agree too.
            for row, slot in self._shared[_PACKED_LETTERS:]:
                agree = self._words[row].take(words) == letters[slot].take(keys)
                keys = keys[agree]
                words = words[agree]
            yield keys, words
