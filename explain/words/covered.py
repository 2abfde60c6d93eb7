"""Which numbers lie under letters that were typed over them.

Someone who types a starter where it is printed leaves its number in all the other cells. Then the letter's stand-in is
really that number, and only the words can tell which it is.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import TypeAlias

from solekey.formats.settings import Settings
from solekey.model.assertions import Given
from solekey.model.codeword import Codeword, laid_out
from solekey.model.errors import PuzzleError
from solekey.model.findings.checks import UnclearNumber
from solekey.model.findings.words import TypedOver
from solekey.model.puzzle import given_values
from solekey.solvers.driver import any_solution
from solekey.solvers.ranking.language import best_attempt
from solekey.solvers.ranking.likelihood import Scorer
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.binding import bindings

# With more ways than this of numbering its first few letters, a grid is not worth going on with.
_MOST_WAYS = 20


# The number that each stand-in really is. That may be itself, if the letter's number is printed nowhere.
Renumbering: TypeAlias = dict[str, str]


def uncovered(puzzle: Codeword, typed_over: TypedOver, settings: Settings) -> Codeword:
    """With the numbers that give it a solution, or else the best fit. It is an error if several ways give one."""
    ways = _ways(puzzle, typed_over, _Trial(settings))
    if len(ways) <= _MOST_WAYS:
        ways = [way for way in ways if _leaves_no_gap(puzzle, typed_over, way)] or ways
    if len(ways) > 1:
        raise PuzzleError(finding=_unclear_number(puzzle, ways[0], ways[1]))
    if all(stand_in == number for stand_in, number in ways[0].items()):
        return puzzle
    return _renumbered(puzzle, typed_over, ways[0])


def _ways(puzzle: Codeword, typed_over: TypedOver, trial: "_Trial") -> list[Renumbering]:
    """Takes the stand-ins one at a time, and judges each way by the entries that have none of the later ones."""
    # A letter that stands in several cells was typed over all of its number's.
    stand_ins = [number for number in typed_over.symbols if len(puzzle.cells_of(number)) == 1]
    free = [number for number in puzzle.symbols if number not in given_values(puzzle)]
    ways: list[Renumbering] = [{}]
    for place, stand_in in enumerate(stand_ins):
        later = stand_ins[place + 1 :]
        longer = []
        for way in ways:
            # It keeps a number of its own, or lies over one that no earlier letter has taken.
            numbers = [number for number in (stand_in, *free) if number not in way.values()]
            longer += [way | {stand_in: number} for number in numbers]
        tried = [(way, _without(_renumbered(puzzle, typed_over, way), later)) for way in longer]
        ways = [way for way, part in tried if trial.has_solution(part)]
        if not ways:
            likeliest, _ = max(tried, key=lambda pair: trial.score(pair[1]))
            ways = [likeliest]
        if len(ways) > _MOST_WAYS:
            break
    return ways


def _leaves_no_gap(puzzle: Codeword, typed_over: TypedOver, way: Renumbering) -> bool:
    """Grids are numbered without gaps, so each number that is missing needs a letter to lie under."""
    printed = {int(number) for number in puzzle.symbols if number not in typed_over.symbols}
    missing = max(printed, default=0) - len(printed)
    over_printed_numbers = sum(stand_in != number for stand_in, number in way.items())
    return len(typed_over.symbols) - over_printed_numbers >= missing


def _unclear_number(puzzle: Codeword, one: Renumbering, other: Renumbering) -> UnclearNumber:
    stand_in = next(number for number in one if one[number] != other[number])
    numbers = tuple(way[stand_in] for way in (one, other) if way[stand_in] != stand_in)
    return UnclearNumber(given_values(puzzle)[stand_in], cells=puzzle.cells_of(stand_in), symbols=numbers)


class _Trial:
    """Tries puzzles under one time limit. One with more numbers than letters, as stand-ins can make, just fails."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._deadline = settings.deadline()

    def _problems(self, puzzle: Codeword) -> Iterator[WordProblem]:
        return (WordProblem(*bound) for bound in bindings(puzzle, self._settings, self._deadline))

    def has_solution(self, puzzle: Codeword) -> bool:
        with suppress(PuzzleError):
            return any_solution(next(self._problems(puzzle)), self._deadline) is not None
        return False

    def score(self, puzzle: Codeword) -> float:
        with suppress(PuzzleError):
            attempt = best_attempt(self._problems(puzzle), self._deadline, thorough=False)
            if attempt.best and not puzzle.broken_by(attempt.best):
                return Scorer(attempt.problem).score(attempt.best)
        return -inf


def _without(puzzle: Codeword, numbers: list[str]) -> Codeword:
    """Its entries that have none of these numbers, as a list."""
    entries = [[puzzle.symbols[slot] for slot in entry.slots] for entry in puzzle.entries]
    kept = [list(map(int, entry)) for entry in entries if set(entry).isdisjoint(numbers)]
    if not kept:
        return puzzle
    listed = laid_out(kept, is_list=True)
    givens = tuple(given for given in puzzle.givens if given.symbol in listed.symbols)
    return replace(listed, givens=givens, allowed=puzzle.allowed, min_length=puzzle.min_length)


def _renumbered(puzzle: Codeword, typed_over: TypedOver, renamed: Renumbering) -> Codeword:
    rows = [[int(renamed.get(str(number), number)) for number in row] for row in puzzle.grid]
    layout = laid_out(rows, puzzle.is_list, puzzle.bars)
    numbers = tuple(renamed.get(number, number) for number in typed_over.symbols)
    told = replace(typed_over, symbols=numbers, by_words=True)
    return replace(
        puzzle,
        grid=layout.grid,
        entries=layout.entries,
        symbols=layout.symbols,
        givens=tuple(Given(renamed.get(given.symbol, given.symbol), given.value) for given in puzzle.givens),
        findings=tuple(told if finding is typed_over else finding for finding in puzzle.findings),
    )
