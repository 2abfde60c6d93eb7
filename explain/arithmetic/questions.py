"""Questions about a cryptarithm, which may have one answer even when it has many solutions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial

from solekey.encoders.arithmetic.lowering.passes import lower_puzzle
from solekey.formats.arithmetic.answers import FillIn
from solekey.model.assertions import Key
from solekey.model.check import IrrationalError, Values
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.expressions import Expression
from solekey.model.letters import capitals
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.driver import Search

# As many as a person would read.
_MOST_ANSWERS = 50
UNDEFINED, IRRATIONAL, MORE = "undefined", "irrational", "..."


def _answers(
    problem: DigitProblem, answer: Callable[[Sequence[Key]], Iterable[object]], deadline: Deadline
) -> set[str]:
    found: set[str] = set()
    search = Search(problem, deadline)
    for keys in search.batches():
        found.update(map(str, set(answer(keys))))
        if len(found) > _MOST_ANSWERS:
            break
    # Two answers already show that the question is left open.
    if search.stopped and len(found) < 2:
        raise UndecidedError(search.stopped)
    return found if search.complete else found | {MORE}


def _listing(found: set[str], order: Callable[[str], Fraction | str]) -> list[str]:
    values = sorted(found - {UNDEFINED, IRRATIONAL, MORE}, key=order)
    return values[:_MOST_ANSWERS] + [mark for mark in (IRRATIONAL, UNDEFINED, MORE) if mark in found]


def ask(problem: DigitProblem, expression: Expression, deadline: Deadline) -> list[str]:
    """Its values, in decimal. `...` at the end says that there may be more."""
    # This refuses an expression that is too large to work out.
    lower_puzzle(problem.puzzle, deadline, also=[expression])

    return _listing(_answers(problem, partial(values_of, problem, expression), deadline), Fraction)


def values_of(problem: DigitProblem, expression: Expression, keys: Sequence[Key]) -> list[object]:
    try:
        return list(Values(problem.puzzle, keys).of(expression))
    except ArithmeticError as error:
        if len(keys) == 1:
            return [IRRATIONAL if isinstance(error, IrrationalError) else UNDEFINED]
        return [value for key in keys for value in values_of(problem, expression, [key])]


def fill(problem: DigitProblem, form: FillIn, deadline: Deadline) -> list[str]:
    """A bare word is written digit for digit, with any leading zeros. Any other gap gets its value, in decimal."""
    puzzle = problem.puzzle
    lower_puzzle(puzzle, deadline, also=form.gaps)

    def written(gap: Expression, keys: Sequence[Key]) -> Sequence[object]:
        if isinstance(gap, str):
            return [capitals(puzzle.filled(key, gap)) for key in keys]
        return values_of(problem, gap, keys)

    def texts(keys: Sequence[Key]) -> Iterator[str]:
        for values in zip(*(written(gap, keys) for gap in form.gaps)):
            yield "".join(f"{piece}{value}" for piece, value in zip(form.pieces, [*values, ""]))

    return _listing(_answers(problem, texts, deadline), str)


def decode(problem: DigitProblem, digits: str, deadline: Deadline) -> list[str]:
    return _listing(_answers(problem, lambda keys: [problem.puzzle.spelt(key, digits) for key in keys], deadline), str)
