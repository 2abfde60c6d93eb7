"""The words that fit a codeword's entries, given some letters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.words.tables import EntryTable
from solekey.explain.claims import partial_key
from solekey.model.assertions import Given
from solekey.model.codeword import Entry, pattern_of
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.finding import likeliest_first
from solekey.vocabulary.index import Letters


class Fitting(NamedTuple):
    entry: Entry
    # The entry's slots, each once. `letters` has a row for each of these, and a column for each word.
    slots: tuple[int, ...]
    letters: Letters
    scores: Letters

    def only(self, wanted: NDArray[np.bool_]) -> "Fitting":
        return self._replace(letters=self.letters.compress(wanted, axis=1), scores=self.scores.compress(wanted))

    def narrowed(self, known: Mapping[int, int]) -> "Fitting":
        """With slots that have these letters, which no other slot can then have."""
        columns = EntryTable(self.slots, self.letters).agreeing(known)
        return self._replace(letters=self.letters.take(columns, axis=1), scores=self.scores.take(columns))

    def words(self, alphabet: str) -> list[str]:
        rows = [self.slots.index(slot) for slot in self.entry.slots]
        return likeliest_first(self.letters[rows], self.scores, alphabet)


def words_for(problem: WordProblem, entry: Entry) -> Fitting:
    """All with the entry's repeated letters, but for those that the user has rejected."""
    pattern = pattern_of(entry.slots)
    fitting = Fitting(entry, tuple(dict.fromkeys(entry.slots)), *problem.lexicon.scored(pattern))
    for word in problem.puzzle.words:
        is_here = entry in problem.puzzle.entries_for(word) and len(word.text) == len(pattern)
        if not word.confirmed and is_here and pattern_of(word.text) == pattern:
            codes = [[problem.alphabet.find(letter)] for letter in dict.fromkeys(word.text)]
            fitting = fitting.only((fitting.letters != np.array(codes)).any(axis=0))
    return fitting


def coded(problem: WordProblem, letters: Mapping[str, str]) -> dict[int, int]:
    """Numbers and their letters, as slots and places in the alphabet."""
    return {problem.puzzle.symbols.index(number): problem.alphabet.index(letter) for number, letter in letters.items()}


def words_at(problem: WordProblem, entry: Entry, claims: Sequence[Given]) -> tuple[str, list[str]]:
    """The entry as far as it is known, and the words that fit it. A claim that cannot join the givens is left out."""
    letters, _ = partial_key(problem, claims)
    pattern = entry.word("".join(letters.get(number, "?") for number in problem.puzzle.symbols))
    return pattern, words_for(problem, entry).narrowed(coded(problem, letters)).words(problem.alphabet)
