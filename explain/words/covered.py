"""Which numbers lie under letters that were typed over them.

Someone who types a starter where it is printed leaves its number in all the other cells. Then the letter's stand-in is
really that number, and only the words can tell which it is.
"""

from contextlib import suppress
from dataclasses import replace
from math import inf

from solekey.formats.settings import Settings
from solekey.model.assertions import Given
from solekey.model.codeword import Codeword, laid_out
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.findings.words import TypedOver
from solekey.solvers.ranking.language import Attempt, best_attempt
from solekey.solvers.ranking.likelihood import Scorer
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.binding import bindings


def uncovered(puzzle: Codeword, typed_over: TypedOver, settings: Settings) -> Codeword:
    """As it was read, unless it has no solution so and reads better with numbers that it already has."""
    deadline = settings.deadline()
    as_read = _attempt(puzzle, settings, deadline)
    if as_read and as_read.keys:
        return puzzle
    stand_ins = {given.value: given.symbol for given in puzzle.givens if given.symbol in typed_over.symbols}
    entries = [[puzzle.symbols[slot] for slot in entry.slots] for entry in puzzle.entries]
    others = [list(map(int, entry)) for entry in entries if set(entry).isdisjoint(typed_over.symbols)]
    rest = (
        _attempt(replace(laid_out(others, is_list=True), allowed=puzzle.allowed), settings, deadline)
        if others
        else None
    )
    if not rest or not rest.best:
        return puzzle
    stated = {given.symbol for given in puzzle.givens}
    key = rest.problem.puzzle.pairs(rest.best)
    renamed = {stand_ins[letter]: n for n, letter in key.items() if letter in stand_ins and n not in stated}
    merged = _renumbered(puzzle, typed_over, renamed)
    return merged if renamed and _score(_attempt(merged, settings, deadline)) > _score(as_read) else puzzle


def _attempt(puzzle: Codeword, settings: Settings, deadline: Deadline) -> Attempt | None:
    """None if there are more numbers than letters, as stand-ins can make."""
    with suppress(PuzzleError):
        return best_attempt((WordProblem(*bound) for bound in bindings(puzzle, settings)), deadline)
    return None


def _score(attempt: Attempt | None) -> float:
    return Scorer(attempt.problem).score(attempt.best) if attempt and attempt.best else -inf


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
