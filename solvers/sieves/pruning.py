"""Arc consistency: a word goes when one of its letters has gone, and a letter when no word of some entry has it.

Every table is revised until no domain shrinks, as in AC-1 of Mackworth's "Consistency in networks of relations".
"""

import numpy as np

from solekey.encoders.words.tables import EntryTable, Tables
from solekey.model.deadline import Deadline


def prune(tables: Tables, deadline: Deadline) -> Tables:
    """Only words that are in no solution are dropped, whatever is asserted."""
    # [slot, letter]: whether the slot may still have the letter.
    domains = np.ones((tables.slots, tables.letters), bool)
    # Those with few words come first, since they rule out most.
    pruned = sorted(tables.tables, key=lambda table: table.word_count)
    while True:
        size_before = domains.sum()
        for i, table in enumerate(pruned):
            deadline.check()
            slots = np.array(table.slots)[:, None]
            possible = domains[slots, table.words].all(axis=0)
            words = table.words.compress(possible, axis=1)
            pruned[i] = EntryTable(table.slots, words)
            # These slots keep only the letters that some word still gives them.
            domains[slots] = False
            domains[slots, words] = True

        # A slot that has one letter left takes it from the others.
        settled = domains.sum(axis=1) == 1
        taken = domains[settled].any(axis=0)
        domains[~settled] &= ~taken
        if domains.sum() == size_before:
            return tables._replace(tables=pruned)
