"""The keys of a codeword that need the fewest unknown words: the word sieve, with leave to pass over some entries.

Each entry is either joined with its words, or passed over at the cost of one miss. The misses allowed go up one at a
time (iterative deepening), so every round that finds nothing proves that each key needs more.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from solekey.encoders.words.tables import Placement, Tables
from solekey.model.deadline import Deadline
from solekey.solvers.sieves.frontier import pick, size
from solekey.solvers.sieves.join import Join, PartialKeys, letter_bits
from solekey.solvers.sieves.words import next_joins

# Work is counted in partial keys, and not in seconds, so that every machine gives the same answer.
# This much takes about half a second.
_MOST_WORK = 10_000_000
# What a join costs however few its keys are, in the same unit.
_WORK_PER_JOIN = 2000
# And what it costs to weigh one table as the next to join.
_WORK_PER_TABLE = 50
# A loose puzzle has millions of equally good keys, and a caller has to score each.
_MOST_KEYS = 2000
# A partial key counts its misses in one more row of its letters, which joins carry along.
_MISSES = -1


class Fewest(NamedTuple):
    # No key has fewer unknown words.
    at_least: int
    # Keys with just that many, less the slots that only those words have. Empty if the work ran out first.
    placements: list[Placement]


class _OutOfWorkError(Exception):
    pass


class _Search:
    def __init__(self, tables: Tables, deadline: Deadline, work: float) -> None:
        self._tables = tables.tables
        self._bits = letter_bits(tables.letters)
        self._deadline = deadline
        self._work_left = work
        # By table and its slots that are filled. A join is kept, since it may have sorted its words.
        self._joins: dict[tuple[int, frozenset[int]], Join] = {}

    def placements(self, keys: PartialKeys, assigned: set[int], waiting: list[int], most: int) -> Iterator[Placement]:
        """Every way to take the keys through the waiting tables with at most this many misses."""
        filled = [i for i in waiting if assigned.issuperset(self._tables[i].slots)]
        for i in filled:
            if size(keys):
                keys = self._checked(keys, assigned, i, most)
        waiting = [i for i in waiting if i not in filled]
        if not size(keys):
            return
        if not waiting:
            for letters in keys.letters.T:
                yield {slot: int(letters[slot]) for slot in sorted(assigned)}
            return

        self._spend(_WORK_PER_TABLE * len(waiting))
        (place,), _ = next_joins([self._tables[i] for i in waiting], assigned)
        chosen = waiting.pop(place)
        for children in self._joined(keys, assigned, chosen):
            yield from self.placements(children, assigned.union(self._tables[chosen].slots), waiting, most)
        passing = pick(keys, np.flatnonzero(keys.letters[_MISSES] < most))
        passing.letters[_MISSES] += 1
        yield from self.placements(passing, assigned, waiting, most)

    def _checked(self, keys: PartialKeys, assigned: set[int], table: int, most: int) -> PartialKeys:
        """The keys that can afford a table whose slots they have all filled."""
        misses = keys.letters[_MISSES] + 1
        # Such a join only picks keys, so with their positions in place of `used` it tells which.
        for matching in self._joined(keys._replace(used=np.arange(size(keys))), assigned, table):
            misses[matching.used] -= 1
        affordable = np.flatnonzero(misses <= most)
        kept = pick(keys, affordable)
        kept.letters[_MISSES] = misses[affordable]
        return kept

    def _joined(self, keys: PartialKeys, assigned: set[int], table: int) -> Iterator[PartialKeys]:
        shared = frozenset(assigned.intersection(self._tables[table].slots))
        if (table, shared) not in self._joins:
            self._joins[table, shared] = Join(self._tables[table], assigned, self._bits)
        self._spend(size(keys))
        for children in self._joins[table, shared](keys):
            self._spend(_WORK_PER_JOIN + size(children))
            yield children

    def _spend(self, work: int) -> None:
        self._deadline.check()
        self._work_left -= work
        if self._work_left < 0:
            raise _OutOfWorkError


def fewest_unknown(tables: Tables, fixed: Placement, deadline: Deadline, work: float = _MOST_WORK) -> Fewest:
    """Among the keys that have the fixed letters. The tables' assumptions are ignored."""
    # An entry with no words is a miss for every key, so it needs no search.
    with_words = [table for table in tables.narrowed([fixed]).tables if table.word_count]
    certain_misses = len(tables.tables) - len(with_words)
    search = _Search(tables._replace(tables=with_words), deadline, work)
    bits = letter_bits(tables.letters)
    start = PartialKeys(np.zeros(1, bits.dtype), np.zeros((tables.slots + 1, 1), np.uint8))
    for slot, letter in fixed.items():
        start.used[0] |= bits[letter]
        start.letters[slot] = letter

    misses = 0
    found: list[Placement] = []
    with suppress(_OutOfWorkError):
        while True:
            for placement in search.placements(start, set(fixed), list(range(len(with_words))), misses):
                found.append(placement)
                if len(found) == _MOST_KEYS:
                    break
            if found:
                break
            misses += 1
    return Fewest(certain_misses + misses, found)
