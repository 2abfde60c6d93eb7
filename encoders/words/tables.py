"""A codeword as arrays: for each entry the words that could fill it, and what its user asserts.

A slot is the place of a number among the puzzle's symbols, and a letter is its place in the alphabet.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.model.assertions import Assertion, Given, Word
from solekey.model.codeword import Codeword, Entry, pattern_of
from solekey.vocabulary.index import Letters
from solekey.vocabulary.lexicon import Lexicon

# The letters that some slots have, if a word stands in one place.
Placement: TypeAlias = dict[int, int]

# A letter is one byte.
_MOST_LETTERS = 256


class EntryTable(NamedTuple):
    """A table constraint: the slots, each named once, must spell one of the words."""

    slots: tuple[int, ...]
    # A row for each slot and a column for each word.
    words: Letters

    @property
    def word_count(self) -> int:
        return int(self.words.shape[1])

    def agreeing(self, known: Mapping[int, int]) -> NDArray[np.intp]:
        """The columns of the words that give these slots these letters, and give none of them to another slot."""
        has_known = np.ones(self.word_count, bool)
        open_rows = []
        for row, slot in enumerate(self.slots):
            if slot in known:
                has_known &= self.words[row] == known[slot]
            else:
                open_rows.append(row)
        (columns,) = has_known.nonzero()
        is_taken = np.zeros(_MOST_LETTERS, bool)
        is_taken[list(known.values())] = True
        open_letters = self.words.take(columns, axis=1)[open_rows]
        return columns.compress(~is_taken.take(open_letters).any(axis=0))

    def narrowed(self, known: Mapping[int, int]) -> "EntryTable":
        return EntryTable(self.slots, self.words.take(self.agreeing(known), axis=1))

    def with_letter(self, slot: int, letter: int) -> "EntryTable":
        """The words that give the slot this letter, as a table of the other slots."""
        row = self.slots.index(slot)
        words = self.words.compress(self.words[row] == letter, axis=1)
        return EntryTable(self.slots[:row] + self.slots[row + 1 :], np.concatenate([words[:row], words[row + 1 :]]))


class CodewordAssumption(NamedTuple):
    """One of the placements holds if it is wanted, and none if it is not."""

    assertion: Assertion
    placements: list[Placement]
    wanted: bool

    @property
    def is_fixed(self) -> bool:
        """Whether its first placement must hold, since it has no other."""
        return self.wanted and len(self.placements) == 1


class Tables(NamedTuple):
    # How many there are of each.
    slots: int
    letters: int
    tables: list[EntryTable]
    assumptions: list[CodewordAssumption]

    def narrowed(self, placements: Iterable[Placement]) -> "Tables":
        """With only the words that agree with the placements."""
        known = {slot: letter for placement in placements for slot, letter in placement.items()}
        if not known:
            return self
        return self._replace(tables=[table.narrowed(known) for table in self.tables])


def distinct(entries: Iterable[Entry]) -> list[tuple[int, ...]]:
    """The slots of each entry, without repeats."""
    return list(dict.fromkeys(entry.slots for entry in entries))


def codeword_assumptions(puzzle: Codeword, alphabet: str) -> list[CodewordAssumption]:
    givens = [_given_assumption(puzzle, given, alphabet) for given in puzzle.givens]
    words = [_word_assumption(puzzle, word, alphabet) for word in puzzle.words]
    return givens + words


def _given_assumption(puzzle: Codeword, given: Given, alphabet: str) -> CodewordAssumption:
    placement = {puzzle.symbols.index(given.symbol): alphabet.index(given.value)}
    return CodewordAssumption(given, [placement], wanted=True)


def _word_assumption(puzzle: Codeword, word: Word, alphabet: str) -> CodewordAssumption:
    places = distinct(puzzle.entries_for(word))
    placements = []
    if set(word.text) <= set(alphabet):
        letters = [alphabet.index(letter) for letter in word.text]
        placements = [dict(zip(slots, letters)) for slots in places if pattern_of(slots) == pattern_of(word.text)]
    return CodewordAssumption(word, placements, wanted=word.confirmed)


def tables_of(puzzle: Codeword, lexicon: Lexicon) -> Tables:
    """Words are chosen by repetition pattern alone."""
    tables = []
    for slots in distinct(puzzle.checked):
        each_once = tuple(dict.fromkeys(slots))
        tables.append(EntryTable(each_once, lexicon.words(pattern_of(slots))))
    return Tables(len(puzzle.symbols), len(lexicon.alphabet), tables, codeword_assumptions(puzzle, lexicon.alphabet))
