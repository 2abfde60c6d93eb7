"""Which numbers lie under letters that were typed over them.

Someone who types a starter where it is printed leaves its number in all the other cells. Then the letter's stand-in is
really that number, and only the words can tell which it is.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf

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

# With more ways than this of numbering its first few letters, a grid is not worth going on with. A judgement.
_MOST_WAYS = 20


def uncovered(puzzle: Codeword, typed_over: TypedOver, settings: Settings) -> Codeword:
    """With the numbers that give it a solution, or else the best fit. It is an error if several ways give one."""
    trial = _Trial(settings)
    lone = [number for number in typed_over.symbols if len(puzzle.cells_of(number)) == 1]
    free = [number for number in puzzle.symbols if number not in given_values(puzzle)]
    ways: list[dict[str, str]] = [{}]
    for place, stand_in in enumerate(lone):
        longer = [way | {stand_in: n} for way in ways for n in (stand_in, *free) if n not in way.values()]
        tried = [(way, _without(_renumbered(puzzle, typed_over, way), lone[place + 1 :])) for way in longer]
        ways = [way for way, part in tried if trial.has_solution(part)]
        if not ways:
            ways = [max(tried, key=lambda pair: trial.score(pair[1]))[0]]
        if len(ways) > _MOST_WAYS:
            break
    # Grids are numbered without gaps, so a number that is missing lies under a letter.
    printed = {int(number) for number in puzzle.symbols if number not in typed_over.symbols}
    missing = max(printed, default=0) - len(printed)
    if len(ways) <= _MOST_WAYS:
        ways = [
            way for way in ways if len(typed_over.symbols) - sum(n in free for n in way.values()) >= missing
        ] or ways
    if len(ways) > 1:
        stand_in = next(number for number in ways[0] if ways[0][number] != ways[1][number])
        numbers = tuple(way[stand_in] for way in ways[:2] if way[stand_in] != stand_in)
        letter = given_values(puzzle)[stand_in]
        raise PuzzleError(finding=UnclearNumber(letter, cells=puzzle.cells_of(stand_in), symbols=numbers))
    return _renumbered(puzzle, typed_over, ways[0]) if set(ways[0].values()) != set(lone) else puzzle


class _Trial:
    """A puzzle with more numbers than letters, as stand-ins can make, fails it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._deadline = settings.deadline()

    def _problems(self, puzzle: Codeword) -> Iterator[WordProblem]:
        return (WordProblem(*bound) for bound in bindings(puzzle, self._settings))

    def has_solution(self, puzzle: Codeword) -> bool:
        with suppress(PuzzleError):
            return any_solution(next(self._problems(puzzle)), self._deadline) is not None
        return False

    def score(self, puzzle: Codeword) -> float:
        with suppress(PuzzleError):
            attempt = best_attempt(self._problems(puzzle), self._deadline)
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


def _renumbered(puzzle: Codeword, typed_over: TypedOver, renamed: dict[str, str]) -> Codeword:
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
