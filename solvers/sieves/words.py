"""The sieve for codewords: partial keys are joined with one entry's words at a time, as tables are in a database.

The order of the joins is greedy: the next entry is the one expected to multiply the keys least. In a real grid a
handful of entries give every letter, and the others only confirm it.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.words.tables import CodewordAssumption, EntryTable, Tables
from solekey.model.deadline import Deadline
from solekey.solvers.sieves.frontier import Sieve, Stage, pick
from solekey.solvers.sieves.join import Join, PartialKeys, letter_bits
from solekey.vocabulary.index import Letters

# These decide the order of the joins and the rough size of the search, never its result.
# The chance that two words have the same letter in a cell. Common letters make it about twice 1 in 26.
_SAME_LETTER = 1 / 13
# The chance that a word's new letter is not the one that some other slot has: about 1 less the above.
_OTHER_LETTER = 0.93
# The share of the keys that survive an entry whose slots are all filled.
_CONFIRMED_SHARE = 0.3


def meeting(assumption: CodewordAssumption, keys: Letters) -> NDArray[np.bool_]:
    """Which keys meet an assumption: `Codeword.holds` for many at once. The keys are [slot, key]."""
    present = np.zeros(keys.shape[1], bool)
    for placement in assumption.placements:
        slots = list(placement)
        letters = np.array(list(placement.values()))
        present |= (keys[slots] == letters[:, None]).all(axis=0)
    return present if assumption.wanted else ~present


def _keep_meeting(assumption: CodewordAssumption, frontier: PartialKeys) -> Iterator[PartialKeys]:
    yield pick(frontier, meeting(assumption, frontier.letters).nonzero()[0])


def _tables_to_join(tables: Tables) -> list[EntryTable]:
    """The entries' tables, one of a single word for each fixed placement, and the alphabet for any other slot."""
    joined = []
    for assumption in tables.assumptions:
        if assumption.is_fixed:
            placement = assumption.placements[0]
            word = np.array(list(placement.values()), np.uint8)
            joined.append(EntryTable(tuple(placement), word[:, None]))
    joined += tables.tables
    covered = {slot for table in joined for slot in table.slots}
    any_letter = np.arange(tables.letters, dtype=np.uint8)[None, :]
    return joined + [EntryTable((slot,), any_letter) for slot in range(tables.slots) if slot not in covered]


def _growth(table: EntryTable, assigned: set[int]) -> float:
    """How many of its words are expected to extend a partial key."""
    shared = len(assigned.intersection(table.slots))
    new = len(table.slots) - shared
    elsewhere = len(assigned) - shared
    return float(table.word_count * _SAME_LETTER**shared * _OTHER_LETTER ** (new * elsewhere))


def next_joins(waiting: list[EntryTable], assigned: set[int]) -> tuple[list[int], float]:
    """The positions of the tables to join next, and the factor by which they should multiply the keys."""
    # Those that can only discard keys go first, with the fewest words ahead.
    filled = [i for i, table in enumerate(waiting) if assigned.issuperset(table.slots)]
    if filled:
        filled.sort(key=lambda i: waiting[i].word_count)
        return filled, _CONFIRMED_SHARE ** len(filled)
    growths = [_growth(table, assigned) for table in waiting]
    least = min(growths)
    return [growths.index(least)], least


def word_sieve(tables: Tables, deadline: Deadline) -> tuple[Sieve, float]:
    """The sieve, and a rough count of the partial keys that it will meet."""
    waiting = _tables_to_join(tables)
    # A word or letter that is wanted in one fixed place is among the tables. The others are tested once they can be.
    untested = [each for each in tables.assumptions if not each.is_fixed]
    bits = letter_bits(tables.letters)
    assigned: set[int] = set()
    stages: list[Stage[PartialKeys]] = []
    expected_keys = 1.0
    nodes = 1.0
    while waiting:
        chosen, growth = next_joins(waiting, assigned)
        for i in chosen:
            stages.append(Join(waiting[i], assigned, bits))
            assigned.update(waiting[i].slots)
        for i in sorted(chosen, reverse=True):
            del waiting[i]
        # Once the keys are few they are mostly right, and a right key finds its word whatever the odds.
        expected_keys = max(expected_keys * growth, 1)
        nodes += expected_keys

        testable = [each for each in untested if all(map(assigned.issuperset, each.placements))]
        stages += [partial(_keep_meeting, assumption) for assumption in testable]
        untested = [each for each in untested if each not in testable]

    start = PartialKeys(used=np.zeros(1, bits.dtype), letters=np.zeros((tables.slots, 1), np.uint8))
    return Sieve(start, stages, lambda frontier: frontier.letters.T, deadline), nodes
