"""The reading of a picture that its pixels and the dictionary together like best.

The numbers that were read well give a key. Under that key each unclear cell takes the number with the best product of
two chances: that it is what the picture shows, and that a setter would use the words that it makes.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import inf, log, prod
from typing import NamedTuple, TypeAlias

from solekey.model.codeword import ACROSS, DOWN, Entry
from solekey.model.deadline import Deadline
from solekey.model.findings.common import Cell
from solekey.solvers.ranking.beam import likely_keys
from solekey.solvers.ranking.likelihood import Scorer
from solekey.solvers.word_problem import WordProblem

# Numbers with their chances by the pixels alone, likeliest first.
Chances: TypeAlias = Sequence[tuple[int, float]]

# Ways of filling one entry that are tried together: every pair of letters.
_MOST_FILLINGS = 700


class _Option(NamedTuple):
    """One way to fill a cell."""

    number: int
    letter: str
    # The logarithm of its chance by the pixels.
    score: float


class CellChoice(NamedTuple):
    number: int
    # How many times likelier it is than the next best, as a natural logarithm.
    lead: float
    makes_words: bool


def key_from_sure_entries(
    problems: Iterable[WordProblem], unsure: set[Cell], deadline: Deadline
) -> tuple[WordProblem, dict[int, str]] | None:
    """The problem in the first language that fits, and each number's letter. None if no language does."""
    for problem in problems:
        entries = tuple(entry for entry in problem.puzzle.entries if unsure.isdisjoint(entry.cells))
        if not entries:
            return None
        partial = replace(problem, puzzle=replace(problem.puzzle, entries=entries))
        keys = likely_keys(partial, {}, deadline)
        if keys and Scorer(partial).is_credible(keys[0]):
            used = {slot for entry in entries for slot in entry.slots}
            return problem, {int(problem.puzzle.symbols[slot]): keys[0][slot] for slot in used}
    return None


class Chooser:
    """A grid of letters under one key, in which the cells that are open to choice are changed to fit the words."""

    def __init__(self, problem: WordProblem, key: dict[int, str], unclear: Mapping[Cell, Chances]) -> None:
        puzzle = problem.puzzle
        self._problem = problem
        self.alphabet = problem.alphabet
        self._word_score = Scorer(problem).word_score
        self._through: dict[Cell, list[Entry]] = defaultdict(list)
        for entry in puzzle.entries:
            for cell in entry.cells:
                self._through[cell].append(entry)
        self._key = key
        self._spare = [letter for letter in problem.alphabet if letter not in key.values()]

        # A cell is open to choice if it is unclear, or if the key lacks its number.
        self._options = {cell: self._options_for(chances) for cell, chances in unclear.items()}
        for cell in self._through.keys() - unclear.keys():
            if puzzle.number_at(cell) not in key:
                self._options[cell] = self._options_for([(puzzle.number_at(cell), 1.0)])
        self._letters = {cell: key.get(puzzle.number_at(cell), "?") for cell in self._through}
        self._letters |= {cell: options[0].letter for cell, options in self._options.items()}

    def _options_for(self, chances: Chances) -> list[_Option]:
        """A number that the key lacks may be any letter that it lacks."""
        options = []
        for number, chance in chances:
            letters = [self._key[number]] if number in self._key else self._spare or ["?"]
            options += [_Option(number, letter, log(chance / len(letters))) for letter in letters]
        return options

    def _words(self, cells: Iterable[Cell]) -> list[str]:
        entries = dict.fromkeys(entry for cell in cells for entry in self._through[cell])
        return ["".join([self._letters[cell] for cell in entry.cells]) for entry in entries]

    def _fill(self, cells: Sequence[Cell], filling: Sequence[_Option]) -> None:
        for cell, option in zip(cells, filling):
            self._letters[cell] = option.letter

    def _fill_best(self, cells: Sequence[Cell]) -> list[tuple[float, tuple[_Option, ...]]]:
        """Returns every filling of these cells with its score, best first."""
        scored = []
        for filling in product(*(self._options[cell] for cell in cells)):
            self._fill(cells, filling)
            by_pixels = sum(option.score for option in filling)
            by_words = sum(map(self._word_score, self._words(cells)))
            scored.append((by_pixels + by_words, filling))
        scored.sort(reverse=True)
        _, best = scored[0]
        self._fill(cells, best)
        return scored

    def choose(self, deadline: Deadline) -> dict[Cell, CellChoice]:
        # Two wrong cells in one word can only be put right together.
        for entry in self._problem.puzzle.entries:
            deadline.check()
            cells = [cell for cell in entry.cells if len(self._options.get(cell, ())) > 1]
            is_known = "".join(self._letters[cell] for cell in entry.cells) in self._problem.lexicon
            if len(cells) > 1 and not is_known and prod(len(self._options[cell]) for cell in cells) <= _MOST_FILLINGS:
                self._fill_best(cells)
        for cell in self._options:
            self._fill_best([cell])
        return {cell: self._choice(cell) for cell in self._options}

    def _choice(self, cell: Cell) -> CellChoice:
        ranked = [(score, option.number) for score, (option,) in self._fill_best([cell])]
        best_score, number = ranked[0]
        next_best = max((score for score, other in ranked if other != number), default=-inf)
        return CellChoice(number, best_score - next_best, self._makes_words(cell))

    def _makes_words(self, cell: Cell) -> bool:
        shortest = self._problem.puzzle.min_length
        return all(len(word) < shortest or word in self._problem.lexicon for word in self._words([cell]))

    def ends_words(self, block: Cell) -> bool:
        """Whether every entry that stops at a block is a word, and every cell beside the block is in an entry."""
        row, column = block
        sides = {(row, column - 1): ACROSS, (row, column + 1): ACROSS, (row - 1, column): DOWN, (row + 1, column): DOWN}
        puzzle = self._problem.puzzle
        for cell, direction in sides.items():
            if 0 < cell[0] <= len(puzzle.grid) and 0 < cell[1] <= len(puzzle.grid[0]) and puzzle.number_at(cell):
                entries = self._through.get(cell, [])
                words = [
                    "".join(map(self._letters.__getitem__, each.cells))
                    for each in entries
                    if each.direction == direction
                ]
                if not entries or any(word not in self._problem.lexicon for word in words):
                    return False
        return True

    def fits(self, number: int, letter: str) -> bool:
        """Whether the key makes as many words with this letter for the number. Another number with it swaps."""
        own = self._key.get(number)
        if own is None:
            return letter in self._spare
        words = self._words(self._through)
        swap = str.maketrans(own + letter, letter + own)
        lexicon, shortest = self._problem.lexicon, self._problem.puzzle.min_length
        checked = [word for word in words if len(word) >= shortest]
        return sum(word.translate(swap) in lexicon for word in checked) >= sum(word in lexicon for word in checked)

    def twin(self, number: int, letter: str) -> int | None:
        """Another number that the words need to be this letter, although this one is known to be."""
        holder = next((other for other, its in self._key.items() if its == letter), None)
        if holder not in (None, number):
            return None if self.fits(number, letter) else holder
        alone = self._words_made({number}, letter)
        gains = {other: self._words_made({number, other}, letter) - alone for other in self._key}
        best = max(gains, key=gains.__getitem__)
        # One word more may be chance.
        return best if gains[best] > 1 else None

    def _words_made(self, numbers: set[int], letter: str) -> int:
        puzzle = self._problem.puzzle
        letters = self._letters | {cell: letter for cell in self._letters if puzzle.number_at(cell) in numbers}
        words = ("".join(letters[cell] for cell in entry.cells) for entry in puzzle.entries)
        return sum(word in self._problem.lexicon for word in words)

    def would_mend(self, cell: Cell, number: int) -> bool:
        """Whether a cell is in an unknown word, and with this number would be in none. It is left as it is."""
        if cell not in self._through or self._makes_words(cell):
            return False
        original = self._letters[cell]
        mends = False
        for letter in self._key.get(number) or self._spare:
            self._letters[cell] = letter
            mends = mends or self._makes_words(cell)
        self._letters[cell] = original
        return mends
