"""The solution that gives an expression its greatest or least value, found without listing them all.

Each round asks for a solution that reaches some value. The step doubles while there is one, and then halves.
"""

from fractions import Fraction
from typing import NamedTuple

from solekey.encoders.arithmetic.lowering.passes import lower_puzzle
from solekey.explain.arithmetic.questions import IRRATIONAL, values_of
from solekey.model.assertions import Clue, Key
from solekey.model.check import IrrationalError
from solekey.model.deadline import Deadline
from solekey.model.expressions import Comparison, Expression, Sum, times
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.driver import Search

# The solutions that one round looks at. A sieve finds many almost as quickly as one, and a solver does not.
_SAMPLE_OF_SIEVE, _SAMPLE_OF_SOLVER = 20_000, 8


class Extreme(NamedTuple):
    value: int | Fraction
    key: Key


def extreme(problem: DigitProblem, expression: Expression, is_largest: bool, deadline: Deadline) -> Extreme | None:
    """None if no solution gives the expression a value. Raises `UndecidedError` if the search stops."""
    # This refuses an expression that is too large to work out.
    lower_puzzle(problem.puzzle, deadline, also=[expression])
    if is_largest:
        return _largest(problem, expression, deadline)
    found = _largest(problem, Sum((), (expression,)), deadline)
    return found._replace(value=-found.value) if found else None


def _largest(problem: DigitProblem, expression: Expression, deadline: Deadline) -> Extreme | None:
    best, is_proved = _sample(problem, expression, deadline)
    if not best and not is_proved:
        # A comparison fails where a side has no value.
        best, is_proved = _sample(_with(problem, Comparison(expression, "=", expression)), expression, deadline)
    step = 1
    # No solution goes beyond this.
    ceiling: int | Fraction | None = None
    while best and not is_proved:
        if ceiling is not None:
            step = (ceiling - best.value) // 2
        target = best.value + step
        better, is_complete = _sample(_with(problem, _above(expression, target)), expression, deadline)
        if better:
            best, is_proved = better, is_complete
            step *= 2
        else:
            ceiling, is_proved = target, step == 0
    return best


def _above(expression: Expression, value: int | Fraction) -> Comparison:
    # Constants are not negative.
    scaled, size = times(expression, value.denominator), abs(value.numerator)
    return Comparison(scaled, ">", size) if value >= 0 else Comparison(Sum((scaled, size)), ">", 0)


def _with(problem: DigitProblem, comparison: Comparison) -> DigitProblem:
    return problem.keeping([*problem.puzzle.assertions, Clue(comparison, "")])


def _sample(problem: DigitProblem, expression: Expression, deadline: Deadline) -> tuple[Extreme | None, bool]:
    """The best of the first solutions, and whether those were all."""
    search = Search(problem, deadline, problem.backend(deadline))
    keys = search.first_or_raise(_SAMPLE_OF_SIEVE if search.engine == "sieve" else _SAMPLE_OF_SOLVER)
    values = values_of(problem, expression, keys) if keys else []
    if IRRATIONAL in values:
        raise IrrationalError
    valued = [Extreme(value, key) for value, key in zip(values, keys) if isinstance(value, int | Fraction)]
    return max(valued, default=None), search.complete
