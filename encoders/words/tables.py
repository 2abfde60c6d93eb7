"""A codeword as arrays: for each entry the words that could fill it, and what its user asserts.

A slot is the place of a number among the puzzle's symbols, and a letter is its place in the alphabet.
"""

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
    """A table constraint: the slots, each named once, must spell one of the words."""

    slots: tuple[int, ...]
    # A row for each slot and a column for each word.
    words: Letters


class Assumption(NamedTuple):
    """One of the placements holds if it is wanted, and none if it is not."""

    assertion: Assertion
    placements: list[Placement]
    wanted: bool


class Tables(NamedTuple):
    # How many there are of each.
    slots: int
    letters: int
    tables: list[Table]
    assumptions: list[Assumption]

    def fixed(self) -> list[Placement]:
        """The placements that must hold, since their assumption has no other."""
        return [
            assumption.placements[0]
            for assumption in self.assumptions
            if assumption.wanted and len(assumption.placements) == 1
        ]

    def narrowed(self, placements: Iterable[Placement]) -> "Tables":
        """With only the words that agree with the placements."""
        letters = {slot: letter for placement in placements for slot, letter in placement.items()}
        if not letters:
            return self
        taken = np.zeros(self.letters, bool)
        taken[list(letters.values())] = True
        tables = []
        for slots, words in self.tables:
            # The known slots go first, since they leave the fewest words to look at.
            for row, slot in enumerate(slots):
                if slot in letters:
                    words = words.compress(words[row] == letters[slot], axis=1)
            for row, slot in enumerate(slots):
                if slot not in letters:
                    words = words.compress(~taken.take(words[row]), axis=1)
            tables.append(Table(slots, words))
        return self._replace(tables=tables)


def distinct(entries: Iterable[Entry]) -> list[tuple[int, ...]]:
    """The slots of each entry, without repeats."""
    return list(dict.fromkeys(entry.slots for entry in entries))


def assumptions_of(puzzle: Codeword, alphabet: str) -> list[Assumption]:
    givens = [_given_assumption(puzzle, given, alphabet) for given in puzzle.givens]
    words = [_word_assumption(puzzle, word, alphabet) for word in puzzle.words]
    return givens + words


def _given_assumption(puzzle: Codeword, given: Given, alphabet: str) -> Assumption:
    placement = {puzzle.symbols.index(given.symbol): alphabet.index(given.value)}
    return Assumption(given, [placement], wanted=True)


def _word_assumption(puzzle: Codeword, word: Word, alphabet: str) -> Assumption:
    places = distinct(puzzle.entries_for(word))
    placements = []
    if set(word.text) <= set(alphabet):
        letters = [alphabet.index(letter) for letter in word.text]
        placements = [dict(zip(slots, letters)) for slots in places if pattern_of(slots) == pattern_of(word.text)]
    return Assumption(word, placements, wanted=word.confirmed)


def tables_of(puzzle: Codeword, lexicon: Lexicon) -> Tables:
    """Words are chosen by repetition pattern alone."""
    tables = []
    for slots in distinct(puzzle.checked):
        each_once = tuple(dict.fromkeys(slots))
        tables.append(Table(each_once, lexicon.words(pattern_of(slots))))
    return Tables(len(puzzle.symbols), len(lexicon.alphabet), tables, assumptions_of(puzzle, lexicon.alphabet))
