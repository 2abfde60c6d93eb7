"""A codeword as arrays: for each entry the words that could fill it, and what its user asserts."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np

from solekey.model.assertions import Assertion, Given, Word
from solekey.model.codeword import Codeword, Entry, pattern_of
from solekey.vocabulary.index import Letters
from solekey.vocabulary.lexicon import Lexicon

# The letters that some slots have, if a word stands in one place.
Placement: TypeAlias = dict[int, int]


class Table(NamedTuple):
    slots: tuple[int, ...]
    # A row for each slot and a column for each word.
    words: Letters


class Assumption(NamedTuple):
    """One of the placements holds if it is wanted, and none if it is not."""

    assertion: Assertion
    placements: list[Placement]
    wanted: bool


class Tables(NamedTuple):
    slots: int
    letters: int
    tables: list[Table]
    assumptions: list[Assumption]

    def fixed(self) -> list[Placement]:
        """What is demanded with no choice of place."""
        return [
            assumption.placements[0]
            for assumption in self.assumptions
            if assumption.wanted and len(assumption.placements) == 1
        ]

    def narrowed(self, placements: Iterable[Placement]) -> "Tables":
        """With only the words that agree with the placements."""
        letters = {slot: letter for placement in placements for slot, letter in placement.items()}
        taken = np.zeros(self.letters, bool)
        taken[list(letters.values())] = True
        tables = []
        for slots, words in self.tables:
            for row in sorted(range(len(slots)), key=lambda row: slots[row] not in letters):
                fits = words[row] == letters[slots[row]] if slots[row] in letters else ~taken.take(words[row])
                words = words.compress(fits, axis=1)
            tables.append(Table(slots, words))
        return self._replace(tables=tables if letters else self.tables)


def distinct(entries: Iterable[Entry]) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(entry.slots for entry in entries))


def assumptions_of(puzzle: Codeword, alphabet: str) -> list[Assumption]:
    def assumption(assertion: Given | Word) -> Assumption:
        if isinstance(assertion, Given):
            return Assumption(
                assertion, [{puzzle.symbols.index(assertion.symbol): alphabet.index(assertion.value)}], True
            )
        text, wanted = assertion.text, assertion.confirmed
        places = distinct(puzzle.entries_for(assertion))
        fitting = [slots for slots in places if pattern_of(slots) == pattern_of(text) and set(text) <= set(alphabet)]
        return Assumption(assertion, [dict(zip(slots, map(alphabet.index, text))) for slots in fitting], wanted)

    return [*map(assumption, puzzle.givens), *map(assumption, puzzle.words)]


def tables_of(puzzle: Codeword, lexicon: Lexicon) -> Tables:
    """Words are chosen by repetition pattern alone."""
    tables = [
        Table(tuple(dict.fromkeys(slots)), lexicon.words(pattern_of(slots))) for slots in distinct(puzzle.checked)
    ]
    return Tables(len(puzzle.symbols), len(lexicon.alphabet), tables, assumptions_of(puzzle, lexicon.alphabet))
