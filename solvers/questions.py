"""Questions about a cryptarithm, which may have one answer even when it has many solutions."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from solekey.encoders.lowering import lower
from solekey.model.assertions import Key
from solekey.model.check import Values
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.expressions import Expression
from solekey.model.phrases import capitals, quoted
from solekey.solvers.driver import Search
from solekey.solvers.problems import DigitProblem

_MOST_ANSWERS = 50
UNDEFINED, MORE = "undefined", "..."


def _answers(
    problem: DigitProblem, answer: Callable[[Sequence[Key]], Iterable[object]], deadline: Deadline
) -> set[str]:
    found: set[str] = set()
    search = Search(problem, deadline)
    for keys in search.batches():
        found.update(map(str, set(answer(keys))))
        if len(found) > _MOST_ANSWERS:
            break
    if search.stopped and len(found) < 2:
        raise UndecidedError(search.stopped)
    return found if search.complete else found | {MORE}


def _listing(found: set[str], order: Callable[[str], Fraction | str]) -> list[str]:
    values = sorted(found - {UNDEFINED, MORE}, key=order)
    return values[:_MOST_ANSWERS] + [UNDEFINED] * (UNDEFINED in found) + [MORE] * (MORE in found)


def ask(problem: DigitProblem, expression: Expression, deadline: Deadline) -> list[str]:
    """Its values, in decimal. `...` at the end says that there may be more."""
    lower(problem.puzzle, also=[expression])

    def values(keys: Sequence[Key]) -> list[object]:
        try:
            return list(Values(problem.puzzle, keys).of(expression))
        except ArithmeticError:
            return [UNDEFINED] if len(keys) == 1 else [value for key in keys for value in values([key])]

    return _listing(_answers(problem, values, deadline), Fraction)


def decode(problem: DigitProblem, digits: str, deadline: Deadline) -> list[str]:
    """Digits spelt as letters, with `?` for one that no letter has."""
    puzzle: Cryptarithm = problem.puzzle
    known = DIGITS[: puzzle.base]
    if any(c.isalnum() and c not in known for c in digits.lower()):
        raise PuzzleError(f"{quoted(digits)} is not made of base-{puzzle.base} digits")
    unknown = dict.fromkeys(map(ord, known), "?")

    def spellings(keys: Sequence[Key]) -> Iterable[str]:
        return (digits.lower().translate(unknown | dict(zip(map(ord, key), capitals(puzzle.letters)))) for key in keys)

    return _listing(_answers(problem, spellings, deadline), str)
