"""The sieve for codewords: partial keys are joined with one entry's words at a time, as tables are in a database.

The next entry is the one expected to multiply the keys least. In a real grid a handful of entries give every letter,
and the others only confirm it.
"""

from collections.abc import Iterator
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.words.tables import Assumption, Table, Tables
from solekey.model.deadline import Deadline
from solekey.solvers.sieves.frontier import Frontier, Sieve, Stage, pick
from solekey.vocabulary.index import Letters

# About the chance that two words have the same letter in a cell, and that a new letter is not one given number's.
_AGREEMENT, _SPARED = 1 / 13, 0.93
# Up to this many pairs of key and word, comparing them all is quicker than sorting the words.
_COMPARED = 1 << 19
_PIECE = 1 << 16
_CODED = 7


def letter_bits(letters: int) -> NDArray[Any]:
    """A bit for each letter, so that a set of them is one number."""
    return np.array([1 << letter for letter in range(letters)], np.int64 if letters < 64 else object)


class _Join:
    def __init__(self, table: Table, assigned: set[int], bits: NDArray[Any]) -> None:
        self._words, self._bits = table.words, bits
        self._shared = [(row, slot) for row, slot in enumerate(table.slots) if slot in assigned]
        self._new = [(row, slot) for row, slot in enumerate(table.slots) if slot not in assigned]

    @staticmethod
    def _code(letters: Letters, rows: list[int]) -> NDArray[np.int64]:
        code = np.zeros(letters.shape[1], np.int64)
        for row in rows[:_CODED]:
            code = code << 8 | letters[row]
        return code

    @cached_property
    def _sorted(self) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        code = self._code(self._words, [row for row, _ in self._shared])
        order = code.argsort()
        return order, code[order]

    def _new_letters(self, chosen: NDArray[np.intp]) -> Letters:
        return self._words.take(chosen, axis=1)[[row for row, _ in self._new]]

    def _bits_of(self, chosen: NDArray[np.intp]) -> NDArray[Any]:
        return np.asarray(self._bits.take(self._new_letters(chosen)).sum(axis=0))

    @cached_property
    def _new_bits(self) -> NDArray[Any]:
        return self._bits_of(np.arange(self._words.shape[1]))

    def _pairs(self, keys: Letters) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """Keys, and words that agree with them."""
        words = self._words
        if self._shared and keys.shape[1] * words.shape[1] <= _COMPARED:
            (row, slot), *others = self._shared
            agree = words[row] == keys[slot, :, None]
            for row, slot in others:
                agree &= words[row] == keys[slot, :, None]
            yield np.divmod(agree.ravel().nonzero()[0], words.shape[1] or 1)
            return
        order, codes = self._sorted
        wanted = self._code(keys, [slot for _, slot in self._shared])
        firsts = codes.searchsorted(wanted)
        counts = codes.searchsorted(wanted, "right") - firsts
        ends = counts.cumsum()
        cuts = [0, *ends.searchsorted(np.arange(_PIECE, ends[-1], _PIECE), "right").tolist(), len(ends)]
        for start, stop in pairwise(cuts):
            key = np.arange(start, stop).repeat(counts[start:stop])
            if len(key):
                word = order.take(
                    (firsts + counts - ends).take(key) + np.arange(ends[stop - 1] - len(key), ends[stop - 1])
                )
                for row, slot in self._shared[_CODED:]:
                    same = words[row].take(word) == keys[slot].take(key)
                    key, word = key[same], word[same]
                yield key, word

    def __call__(self, frontier: Frontier) -> Iterator[Frontier]:
        for key, word in self._pairs(frontier[1]):
            if not self._new:
                yield frontier if len(key) == len(frontier[0]) else pick(frontier, key)
                continue
            used = frontier[0].take(key)
            new = self._new_bits.take(word) if len(word) > self._words.shape[1] else self._bits_of(word)
            free = (used & new == 0).nonzero()[0]
            keys = frontier[1].take(key.take(free), axis=1)
            keys[[slot for _, slot in self._new]] = self._new_letters(word.take(free))
            yield used.take(free) | new.take(free), keys


def meeting(assumption: Assumption, keys: Letters) -> NDArray[np.bool_]:
    """Which keys, one a column, meet a assumption."""
    present = np.zeros(keys.shape[1], bool)
    for placement in assumption.placements:
        present |= (keys[list(placement)] == np.array([*placement.values()])[:, None]).all(axis=0)
    return present if assumption.wanted else ~present


def _demanding(assumption: Assumption, frontier: Frontier) -> Iterator[Frontier]:
    yield pick(frontier, meeting(assumption, frontier[1]).nonzero()[0])


def word_sieve(tables: Tables, deadline: Deadline) -> tuple[Sieve, float]:
    """The sieve, and a rough count of the partial keys that it will meet."""
    waiting = [Table(tuple(p), np.array([*p.values()], np.uint8)[:, None]) for p in tables.fixed()] + tables.tables
    covered = {slot for table in waiting for slot in table.slots}
    any_letter = np.arange(tables.letters, dtype=np.uint8)[None]
    waiting += [Table((slot,), any_letter) for slot in range(tables.slots) if slot not in covered]
    assumptions = [
        assumption for assumption in tables.assumptions if not assumption.wanted or len(assumption.placements) != 1
    ]
    bits = letter_bits(tables.letters)
    assigned: set[int] = set()
    stages: list[Stage] = []
    keys = nodes = 1.0

    def growth(table: Table) -> float:
        shared = len(assigned.intersection(table.slots))
        new = len(table.slots) - shared
        spared = _SPARED ** (new * (len(assigned) - shared))
        # Once the keys are few they are mostly right, and a right key finds its word whatever the odds.
        return float(table.words.shape[1] * _AGREEMENT**shared * spared) if new else -1 / (1 + table.words.shape[1])

    while waiting:
        rated = sorted(zip(map(growth, waiting), range(len(waiting))))
        chosen = [i for rate, i in rated if rate < 0] or [rated[0][1]]
        for i in chosen:
            stages.append(_Join(waiting[i], assigned, bits))
            assigned.update(waiting[i].slots)
        keys = max(keys * (rated[0][0] if rated[0][0] >= 0 else 0.3 ** len(chosen)), 1)
        nodes += keys
        waiting = [waiting[i] for i in sorted(set(range(len(waiting))).difference(chosen))]
        ready = [assumption for assumption in assumptions if all(assigned.issuperset(p) for p in assumption.placements)]
        stages += [partial(_demanding, assumption) for assumption in ready]
        assumptions = [assumption for assumption in assumptions if assumption not in ready]
    start = np.zeros(1, bits.dtype), np.zeros((tables.slots, 1), np.uint8)
    return Sieve(start, stages, lambda frontier: frontier[1].T, deadline), nodes
