"""Arc consistency: a word goes when one of its letters has gone, and a letter when no word of some entry has it."""

import numpy as np

from solekey.encoders.words.tables import Table, Tables
from solekey.model.deadline import Deadline


def prune(tables: Tables, deadline: Deadline) -> Tables:
    """Only words that are in no solution are dropped, whatever is asserted."""
    possible = np.ones((tables.slots, tables.letters), bool)
    left = sorted(tables.tables, key=lambda table: table.words.shape[1])
    before = -1
    while before != (before := int(possible.sum())):
        for i, (slots, words) in enumerate(left):
            deadline.check()
            rows = np.array(slots)[:, None]
            words = words.compress(possible[rows, words].all(axis=0), axis=1)
            left[i] = Table(slots, words)
            possible[rows] = False
            possible[rows, words] = True
        settled = possible.sum(axis=1) == 1
        possible[~settled] &= ~possible[settled].any(axis=0)
    return tables._replace(tables=left)
