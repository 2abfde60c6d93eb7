"""The search for the fewest unknown words, against trying every key."""

import random
from itertools import permutations
from math import inf

import numpy as np
import pytest

from solekey.encoders.words.tables import EntryTable, Tables
from solekey.model.deadline import Deadline
from solekey.solvers.sieves.fewest_unknown import fewest_unknown


def random_tables(rng):
    slots = rng.randint(3, 5)
    letters = rng.randint(slots, 6)
    tables = []
    for _ in range(rng.randint(1, 8)):
        length = rng.randint(1, 3)
        possible = list(permutations(range(letters), length))
        words = rng.sample(possible, rng.randint(0, min(len(possible), 8)))
        columns = np.array(words, np.uint8).reshape(-1, length).T
        tables.append(EntryTable(tuple(rng.sample(range(slots), length)), columns))
    return Tables(slots, letters, tables, [])


def misses(tables, key):
    return sum([key[slot] for slot in table.slots] not in table.words.T.tolist() for table in tables.tables)


def agrees(key, placement):
    return all(key[slot] == letter for slot, letter in placement.items())


@pytest.mark.parametrize("seed", range(60))
def test_it_finds_just_the_keys_with_the_fewest_unknown_words(seed):
    rng = random.Random(seed)
    tables = random_tables(rng)
    count = rng.randint(0, 2)
    fixed = dict(zip(rng.sample(range(tables.slots), count), rng.sample(range(tables.letters), count)))
    every_key = permutations(range(tables.letters), tables.slots)
    missed = {key: misses(tables, key) for key in every_key if agrees(key, fixed)}
    least = min(missed.values())

    fewest = fewest_unknown(tables, fixed, Deadline(), work=inf)
    assert fewest.at_least == least
    found = [key for key in missed if any(agrees(key, placement) for placement in fewest.placements)]
    assert found == [key for key in missed if missed[key] == least]
    # Cut short, it claims less, but nothing false.
    for work in (0, 10_000, 50_000):
        assert fewest_unknown(tables, fixed, Deadline(), work).at_least <= least
