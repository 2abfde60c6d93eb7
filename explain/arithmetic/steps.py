"""A cryptarithm's worked solution, its next hint and its grade, which all come from one person's route through it."""

from bisect import bisect
from collections.abc import Iterator
from dataclasses import replace
from math import inf

from solekey.explain.arithmetic.route.planning import OTHER_MANNERS, Planner, refutation_route
from solekey.explain.arithmetic.route.rules import TWO_COLUMNS, Rulebook
from solekey.explain.arithmetic.route.trimming import Kept
from solekey.explain.arithmetic.route.writing_up import Writer
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.deductions import Searched, is_carry
from solekey.model.steps import Grade, Step
from solekey.solvers.digit_problem import DigitProblem

# The effort of one deduction at each level of `route/rules.py`, and of starting a case.
_EFFORT_BY_LEVEL = (0.5, 0.5, 1, 1.5, 2, 3, 4)
_CASE_EFFORT = 3
# A search stands in for more than 40 cases, which take about this effort where they are written out, and more for
# each digit that it must supply.
_SEARCH_EFFORT, _SEARCHED_DIGIT_EFFORT = 400, 50
# The efforts at which grades 2 to 5 start. Grade 1 is for a beginner, and ends at about a dozen easy steps. The
# rest spread 320 published sums and products, traditional ones and Cryptator's, over the grades.
_BOUNDARIES = (15, 60, 170, 550)
# Nobody reads a longer table. A grade follows the route further, to tell the hardest puzzles apart.
_MOST_CASES_TOLD = 100
# The usual words of a step and of each way that it lists; of a row, each digit in it, and a carry that it tries.
_STEP_WORDS, _WAY_WORDS, _ROW_WORDS, _DIGIT_WORDS, _CARRY_WORDS = 22, 4, 16, 2, 12
# A row gives no reason for a deduction that settles nothing, so the reader must find one. That counts against it.
_UNTOLD_WORDS = 14


def digit_steps(problem: DigitProblem, key: Key, unique: bool, deadline: Deadline) -> Iterator[Step]:
    """Each step is true of every solution, so it ends early if the solutions differ in all that is left."""
    planner = Planner(problem, key, unique, deadline)
    route = planner.whole_route(_MOST_CASES_TOLD)
    # A beginner's route is kept free of cases, and one that needs a search would only be slow to find again.
    if unique and _grade(route).grade > 1 and not _searches(route):
        others = [planner.whole_route(_MOST_CASES_TOLD, manner) for manner in OTHER_MANNERS]
        route = min([route, *(other for other in others if not _searches(other))], key=_length)
    yield from Writer(planner.book).steps(route)


def refuting_steps(problem: DigitProblem, deadline: Deadline) -> Iterator[Step]:
    """For a puzzle with no solution. The last is a contradiction. There are none if no short argument is found."""
    book = Rulebook(problem.puzzle, deadline)
    yield from Writer(book).steps(refutation_route(book, deadline))


def digit_hint(problem: DigitProblem, key: Key, unique: bool, deadline: Deadline) -> Step | None:
    """One step that finds the next digit, with all that leads up to it. None if nothing more is forced."""
    planner = Planner(problem, key, unique, deadline)
    route = planner.to_next_digit()
    return replace(Writer(planner.book).step(route), is_hint=True) if route else None


def digit_grade(problem: DigitProblem, key: Key, deadline: Deadline, most_work: float = inf) -> Grade:
    """For a puzzle whose only solution is `key`. Raises `GivenUpError` if its route takes over `most_work`."""
    return _grade(Planner(problem, key, True, deadline, most_work).whole_route())


def _searches(route: list[Kept]) -> bool:
    return any(isinstance(kept.inference.reason, Searched) for kept in route)


def _length(route: list[Kept], is_row: bool = False) -> int:
    """About how many words it takes to read."""
    words = 0
    for kept in route:
        if not is_row:
            words += _STEP_WORDS + _WAY_WORDS * kept.inference.ways_listed
        elif all(len(values) > 1 for values in kept.inference.reduced.values()):
            words += _UNTOLD_WORDS
        else:
            words += _DIGIT_WORDS
        for supposed, inner in kept.cases:
            words += _ROW_WORDS + _CARRY_WORDS * any(map(is_carry, supposed)) + _length(inner, is_row=True)
    return words


def _grade(route: list[Kept]) -> Grade:
    effort = _effort(route)
    # A beginner is not asked to try cases, nor to think of two columns at once.
    least = 2 if any(kept.deduction.rule.level >= TWO_COLUMNS for kept in route) else 1
    return Grade(max(1 + bisect(_BOUNDARIES, effort), least), effort)


def _effort(route: list[Kept]) -> float:
    effort = 0.0
    for kept in route:
        if isinstance(kept.inference.reason, Searched):
            effort += _SEARCH_EFFORT + _SEARCHED_DIGIT_EFFORT * len(kept.inference.reduced)
        elif kept.cases:
            effort += sum(_CASE_EFFORT + _effort(inner) for _, inner in kept.cases)
        else:
            effort += _EFFORT_BY_LEVEL[kept.deduction.rule.level]
    return effort
