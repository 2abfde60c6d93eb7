"""Why a cryptarithm has no solution, and whether looser rules about zeros would give it more."""

from contextlib import suppress
from dataclasses import replace

from solekey.encoders.arithmetic.lowering.passes import lower_puzzle
from solekey.explain.conflicts import conflict
from solekey.model.assertions import Clue, Given
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.expressions import Comparison, Expression
from solekey.model.findings.arithmetic import Lopsided, NoAssignment, TooManyLetters, ZeroWouldAdd, ZeroWouldSolve
from solekey.model.findings.common import Finding
from solekey.model.puzzle import given_values
from solekey.solvers.backend import Backend
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.driver import Search, any_solution, minimal_conflict

# Seconds that may be added to a verdict: for its reason, which is worth a wait, and for a footnote, which is not.
_REASON_SECONDS, _FOOTNOTE_SECONDS = 3.0, 0.25


def with_leading_zeros(problem: DigitProblem) -> DigitProblem:
    return replace(problem, puzzle=replace(problem.puzzle, leading_zeros=True))


def _with_lone_zero(problem: DigitProblem) -> DigitProblem:
    return replace(problem, puzzle=replace(problem.puzzle, lone_zero=True))


def _has_other_length(terms: Expression, total: str, puzzle: Cryptarithm, deadline: Deadline) -> bool:
    """Not so in ONE + NIL = ONE, whose sides differ only since ONE is on both."""
    alone = lower_puzzle(puzzle.keeping([Clue(Comparison(terms, "=", 0), "")]), deadline)
    least, most = alone.bounds([each.form for each in alone.constraints if each.test == "zero"][-1])
    return bool(least >= puzzle.base ** len(total) or most < puzzle.base ** (len(total) - 1))


def _lopsided(puzzle: Cryptarithm, deadline: Deadline) -> Lopsided | None:
    system = lower_puzzle(puzzle, deadline)
    # Of the constraints that a clue is lowered to, the last is its own equation.
    equations = {each.clue: each.form for each in system.constraints if each.test == "zero"}
    for place, form in equations.items():
        clue = puzzle.rules[place]
        low, high = system.bounds(form)
        if isinstance(clue.relation, Comparison) and clue.relation.sign == "=" and not low <= 0 <= high:
            left, right = clue.relation.left, clue.relation.right
            # Multiplying out a division can swap the sides' sizes, and a decimal is not the word that it is written as.
            is_total = isinstance(right, str) and not isinstance(left, str) and set("/.").isdisjoint(clue.label)
            if isinstance(right, str) and is_total and _has_other_length(left, right, puzzle, deadline):
                return Lopsided(clue, right, left_is_larger=low > 0)
            return Lopsided(clue, None, left_is_larger=low > 0)
    return None


def why_none(problem: DigitProblem, deadline: Deadline, loosened: Backend | None = None) -> list[Finding]:
    """`loosened` is a back end for the problem `with_leading_zeros`, if one is at hand."""
    puzzle = problem.puzzle
    if puzzle.lacks_digits:
        return [TooManyLetters()]
    deadline = deadline.within(_REASON_SECONDS)
    reasons: list[Finding] = []
    with suppress(UndecidedError, PuzzleError):
        if lopsided := _lopsided(puzzle, deadline):
            reasons.append(lopsided)
        if not reasons and len(puzzle.assertions) > 1:
            assertions = minimal_conflict(problem, deadline)
            if assertions:
                reasons.append(conflict(puzzle, assertions))
        if puzzle.nonzero and Search(with_leading_zeros(problem), deadline, loosened).first(1):
            lone = _with_lone_zero(problem)
            is_enough = lone.puzzle.nonzero != puzzle.nonzero and any_solution(lone, deadline) is not None
            reasons.append(ZeroWouldSolve(one_letter_is_enough=is_enough))
    return reasons or [NoAssignment()]


def zero_footnotes(problem: DigitProblem, deadline: Deadline) -> list[Finding]:
    deadline = deadline.within(_FOOTNOTE_SECONDS)
    with suppress(UndecidedError, PuzzleError):
        if _solved_with_a_zero(problem, _with_lone_zero(problem), deadline):
            return [ZeroWouldAdd(one_letter_is_enough=True)]
        if _solved_with_a_zero(problem, with_leading_zeros(problem), deadline):
            return [ZeroWouldAdd(one_letter_is_enough=False)]
    return []


def _solved_with_a_zero(problem: DigitProblem, looser: DigitProblem, deadline: Deadline) -> bool:
    """Whether the looser problem has a solution in which a symbol that it frees is 0."""
    freed = problem.puzzle.nonzero - looser.puzzle.nonzero - given_values(problem.puzzle).keys()
    for symbol in sorted(freed):
        zeroed = replace(looser.puzzle, givens=(*looser.puzzle.givens, Given(symbol, "0")))
        if any_solution(replace(looser, puzzle=zeroed), deadline):
            return True
    return False
