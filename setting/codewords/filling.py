"""Words for a pattern: a short backtracking search, with arc consistency at the crossings.

What is hardest to place goes in first: a theme's words, and then the rarest letter that the grid lacks. The search is
not complete. It gives up early, since starting again is quicker than mending a bad start.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.model.deadline import Deadline
from solekey.setting.codewords.layout import EMPTY, Layout, Run
from solekey.setting.codewords.stock import Stock

# By entry, the set of words that still fit it.
FittingWords: TypeAlias = list[int]

# The figures were set by trial, for the most good fills in a second.
# The words tried in one entry before going back, and in the whole search for each entry.
_BRANCHES, _TRIES_PER_ENTRY = 3, 5
# An entry with so few words left is filled before any other.
_URGENT = 4
# Up to this much is added to a word's merit at random, so that fills differ.
_CHANCE = 130
# The merit of a letter that the grid lacks: any, and one that it must have.
_NEW_LETTER, _NEEDED_LETTER = 10, 45


class Aims(NamedTuple):
    letters: str
    theme: Collection[str]
    # Words that must not be chosen.
    withheld: set[str]


def _crossings(runs: list[Run]) -> list[list[tuple[int, int, int]]]:
    """By entry: a position in it, the entry that crosses there, and the position in that."""
    crossings: list[list[tuple[int, int, int]]] = [[] for _ in runs]
    through: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for entry, run in enumerate(runs):
        for position, cell in enumerate(run):
            for other, other_position in through[cell]:
                crossings[entry].append((position, other, other_position))
                crossings[other].append((other_position, entry, position))
            through[cell].append((entry, position))
    return crossings


class Filler:
    def __init__(self, layout: Layout, stock: Stock, aims: Aims, rng: Random, deadline: Deadline) -> None:
        self.layout = layout
        self.runs = layout.runs()
        self._stock = stock
        self._rng = rng
        self._noise = np.random.default_rng(rng.getrandbits(64))
        self._deadline = deadline
        self._tables = [stock.table(len(run)) for run in self.runs]
        self._needed = sorted(map(stock.alphabet.index, aims.letters), key=stock.uses.__getitem__)
        self._letter_merits = np.full(len(stock.alphabet), _NEW_LETTER)
        self._letter_merits[self._needed] = _NEEDED_LETTER

        self._crossings = _crossings(self.runs)

        tables = {len(run): table for run, table in zip(self.runs, self._tables)}
        themed = {length: table.bits(aims.theme) for length, table in tables.items()}
        withheld = {length: table.bits(aims.withheld) for length, table in tables.items()}
        self._themed = [themed[len(run)] for run in self.runs]
        texts = [layout.text(run) for run in self.runs]
        # The entries that the pattern spells out whole.
        self._written = {entry: text for entry, text in enumerate(texts) if EMPTY not in text}
        self._start: FittingWords = []
        for table, text in zip(self._tables, texts):
            fitting = table.matching(text)
            unused = fitting & ~withheld[len(text)]
            # A pattern's letters may leave no word but a withheld one.
            self._start.append(unused or fitting)
        # How often each entry has run out of words. Such entries are filled sooner, as in the dom/wdeg heuristic.
        self._failures = [1] * len(self.runs)
        self._tries_left = 0
        # An entry that no word fits, if that is plain from the start.
        self.impossible = self._start.index(0) if 0 in self._start else self._narrow(self._start, range(len(texts)))

    def fill(self, theme_words: int, patience: int = 1) -> list[str] | None:
        """A word for each entry, after placing up to so many of the theme's. None if this try finds none."""
        self._tries_left = patience * _TRIES_PER_ENTRY * len(self.runs)
        words = dict(self._written)
        if self.impossible is None and self._extend(self._start, words, theme_words):
            return [words[entry] for entry in range(len(self.runs))]
        return None

    def _narrow(self, domains: FittingWords, changed: Collection[int]) -> int | None:
        """Drops each word that no crossing word agrees with. Returns an entry that has none left, if there is one."""
        waiting = set(changed)
        while waiting:
            entry = min(waiting, key=lambda each: (domains[each].bit_count(), each))
            waiting.remove(entry)
            domain = domains[entry]
            for position, other, other_position in self._crossings[entry]:
                agreeing = 0
                theirs = self._tables[other].having_at[other_position]
                for mine, their in zip(self._tables[entry].having_at[position], theirs):
                    if domain & mine:
                        agreeing |= their
                narrowed = domains[other] & agreeing
                if not narrowed:
                    self._failures[entry] += 1
                    self._failures[other] += 1
                    return other
                if narrowed != domains[other]:
                    domains[other] = narrowed
                    waiting.add(other)
        return None

    def _extend(self, domains: FittingWords, words: dict[int, str], theme_words: int) -> bool:
        """Adds to `words` until every entry has one, or else leaves it as it was."""
        if len(words) == len(self.runs):
            return True
        self._deadline.check()
        stems = self._stock.stems
        taken = {stems.get(word, word) for word in words.values()}
        for entry, place in self._moves(domains, words, theme_words):
            word = self._tables[entry].words[place]
            if self._tries_left <= 0:
                break
            self._tries_left -= 1
            if stems.get(word, word) in taken:
                continue
            narrowed = list(domains)
            narrowed[entry] = 1 << place
            if self._narrow(narrowed, [entry]) is None:
                words[entry] = word
                is_themed = self._themed[entry] & narrowed[entry]
                if self._extend(narrowed, words, theme_words - 1 if is_themed else theme_words):
                    return True
                del words[entry]
        return False

    def _moves(self, domains: FittingWords, words: dict[int, str], theme_words: int) -> Iterator[tuple[int, int]]:
        """Entries and the words to try in them, best first."""
        unfilled = [entry for entry in range(len(domains)) if entry not in words]
        present = set("".join(words.values()))
        lacks = np.array([letter not in present for letter in self._stock.alphabet])
        tightest = min(unfilled, key=lambda entry: domains[entry].bit_count() / self._failures[entry])
        if theme_words > 0:
            yield from self._theme_moves(domains, unfilled, set(words.values()))
        letter_merits = self._letter_merits * lacks
        if domains[tightest].bit_count() > _URGENT:
            for letter in (letter for letter in self._needed if lacks[letter]):
                fitting = {entry: domains[entry] & self._tables[entry].having[letter] for entry in unfilled}
                if any(fitting.values()):
                    [entry] = self._rng.choices(unfilled, [bits.bit_count() for bits in fitting.values()])
                    yield from self._best(entry, fitting[entry], letter_merits)
                    return
        yield from self._best(tightest, domains[tightest], letter_merits)

    def _theme_moves(self, domains: FittingWords, unfilled: list[int], placed: set[str]) -> list[tuple[int, int]]:
        moves = [
            (entry, place)
            for entry in unfilled
            if (fitting := domains[entry] & self._themed[entry])
            for place in self._tables[entry].places(fitting).tolist()
            if self._tables[entry].words[place] not in placed
        ]
        return self._rng.sample(moves, min(len(moves), _BRANCHES))

    def _best(self, entry: int, fitting: int, letter_merits: NDArray[np.int64]) -> list[tuple[int, int]]:
        table = self._tables[entry]
        places = table.places(fitting)
        merits = table.merits[places] + table.letters[places] @ letter_merits
        merits += self._noise.integers(_CHANCE, size=len(places))
        return [(entry, place) for place in places[np.argsort(-merits, kind="stable")[:_BRANCHES]].tolist()]
