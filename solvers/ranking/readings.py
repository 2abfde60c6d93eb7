"""The reading of a picture that its pixels and the dictionary together like best.

The numbers that were read well give a key. Under that key each unclear cell takes the number with the best product of
two chances: that it is what the picture shows, and that a setter would use the words that it makes.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import log, prod
from typing import NamedTuple, TypeAlias

from solekey.model.codeword import Entry
from solekey.model.deadline import Deadline
from solekey.model.findings.common import Cell
from solekey.solvers.ranking.beam import likely_keys
from solekey.solvers.ranking.likelihood import Scorer
from solekey.solvers.word_problem import WordProblem

# Numbers with their chances by the pixels alone, likeliest first.
Chances: TypeAlias = Sequence[tuple[int, float]]

# An entry with a cell that is less sure than this would mislead the search for the key.
_SURE_ENOUGH = 0.5
# Ways of filling one entry that are tried together: every pair of letters.
_MOST_FILLINGS = 700


class Choice(NamedTuple):
    number: int
    # How many times likelier it is than the next best, as a natural logarithm.
    lead: float
    makes_words: bool


def key_from_sure_entries(
    problems: Iterable[WordProblem], unclear: Mapping[Cell, Chances], deadline: Deadline
) -> tuple[WordProblem, dict[int, str]] | None:
    """The problem in the first language that fits, and each number's letter. None if no language does."""
    unsure = {cell for cell, chances in unclear.items() if chances[0][1] < _SURE_ENOUGH}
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
    def __init__(self, problem: WordProblem, letters: dict[int, str], unclear: Mapping[Cell, Chances]) -> None:
        puzzle = problem.puzzle
        self._problem = problem
        self.alphabet = problem.alphabet
        self._word_score = Scorer(problem).word_score
        self._through: dict[Cell, list[Entry]] = defaultdict(list)
        for entry in puzzle.entries:
            for cell in entry.cells:
                self._through[cell].append(entry)
        spare = [letter for letter in problem.alphabet if letter not in letters.values()]
        self._key, self._spare = letters, spare

        def options(chances: Chances) -> list[tuple[int, str, float]]:
            """A number that the key lacks may be any letter that it lacks."""
            found = []
            for number, chance in chances:
                possible = [letters[number]] if number in letters else spare or ["?"]
                found += [(number, letter, log(chance / len(possible))) for letter in possible]
            return found

        # For each cell that is open to choice: a number, its letter, and the logarithm of its chance.
        self._options = {cell: options(chances) for cell, chances in unclear.items()}
        for cell in self._through.keys() - unclear.keys():
            if puzzle.number_at(cell) not in letters:
                self._options[cell] = options([(puzzle.number_at(cell), 1.0)])
        self._letters = {cell: letters.get(puzzle.number_at(cell), "?") for cell in self._through}
        self._chosen = {cell: options[0] for cell, options in self._options.items()}
        self._letters |= {cell: option[1] for cell, option in self._chosen.items()}

    def _words(self, cells: Iterable[Cell]) -> list[str]:
        entries = dict.fromkeys(entry for cell in cells for entry in self._through[cell])
        return ["".join([self._letters[cell] for cell in entry.cells]) for entry in entries]

    def _ranked(self, cells: Sequence[Cell]) -> list[tuple[float, tuple[tuple[int, str, float], ...]]]:
        """Every filling of these cells with its score, best first. The best is left in place."""
        scored = []
        for filling in product(*(self._options[cell] for cell in cells)):
            self._letters |= {cell: letter for cell, (_, letter, _) in zip(cells, filling)}
            pixels = sum(chance for _, _, chance in filling)
            scored.append((pixels + sum(map(self._word_score, self._words(cells))), filling))
        scored.sort(reverse=True)
        for cell, option in zip(cells, scored[0][1]):
            self._chosen[cell] = option
            self._letters[cell] = option[1]
        return scored

    def choose(self, deadline: Deadline) -> dict[Cell, Choice]:
        # Two wrong cells in one word can only be put right together.
        for entry in self._problem.puzzle.entries:
            deadline.check()
            cells = [cell for cell in entry.cells if len(self._options.get(cell, ())) > 1]
            is_known = "".join(self._letters[cell] for cell in entry.cells) in self._problem.lexicon
            if len(cells) > 1 and not is_known and prod(len(self._options[cell]) for cell in cells) <= _MOST_FILLINGS:
                self._ranked(cells)
        for cell in self._options:
            self._ranked([cell])
        return {cell: self._choice(cell) for cell in self._options}

    def _choice(self, cell: Cell) -> Choice:
        (best_score, ((number, _, _),)), *others = self._ranked([cell])
        next_best = max((score for score, ((other, _, _),) in others if other != number), default=-float("inf"))
        return Choice(number, best_score - next_best, self._makes_words(cell))

    def _makes_words(self, cell: Cell) -> bool:
        shortest = self._problem.puzzle.min_length
        return all(len(word) < shortest or word in self._problem.lexicon for word in self._words([cell]))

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
