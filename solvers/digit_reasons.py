"""Why a cryptarithm has no solution, and whether looser rules about zeros would give it more."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from solekey.encoders.lowering import lower
from solekey.model.assertions import Given
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.expressions import Comparison
from solekey.model.phrases import listed
from solekey.solvers.backend import Backend
from solekey.solvers.driver import Search, any_solution, minimal_clash
from solekey.solvers.problems import DigitProblem

# Seconds that an explanation, and a footnote, may add to a verdict.
_PATIENCE, _FOOTNOTE_PATIENCE = 3.0, 0.25


def with_zeros(problem: DigitProblem) -> DigitProblem:
    return replace(problem, puzzle=problem.puzzle._replace(leading_zeros=True))


def _with_lone_zero(problem: DigitProblem) -> DigitProblem:
    return replace(problem, puzzle=problem.puzzle._replace(lone_zero=True))


def _lopsided(puzzle: Cryptarithm) -> Iterator[str]:
    system = lower(puzzle)
    for clue, (_, form, _) in {c.clue: c for c in system.constraints if c.test == "zero"}.items():
        relation, (low, high) = puzzle.rules[clue].relation, system.bounds(form)
        if isinstance(relation, Comparison) and relation.sign == "=" and not low <= 0 <= high:
            if (
                isinstance(relation.right, str)
                and not isinstance(relation.left, str)
                and "/" not in puzzle.rules[clue].label
            ):
                yield f"The total {puzzle.shown(relation.right)} is too {'short' if low > 0 else 'long'} for its terms."
            else:
                yield f"One side of {puzzle.describe(puzzle.rules[clue])} is always larger than the other."


def why_none(problem: DigitProblem, deadline: Deadline, loosened: Backend | None = None) -> str:
    """`loosened` is a back end for the problem `with_zeros`, if one is at hand."""
    puzzle, deadline = problem.puzzle, deadline.within(_PATIENCE)
    if len(puzzle.letters) > puzzle.base:
        return (
            f"There are {len(puzzle.letters)} different letters, and base {puzzle.base} has only {puzzle.base} digits."
        )
    reasons = [*_lopsided(puzzle)][:1]
    with suppress(UndecidedError, PuzzleError):
        if not reasons and len(puzzle.assertions) > 1 and (clash := minimal_clash(problem, deadline)):
            named = listed(map(puzzle.describe, clash))
            reasons.append(f"These cannot all hold: {named}." if len(clash) > 1 else f"{named} cannot hold.")
        if puzzle.nonzero and Search(with_zeros(problem), deadline, loosened).first(1):
            lone = _with_lone_zero(problem)
            enough = lone.puzzle.nonzero != puzzle.nonzero and any_solution(lone, deadline)
            reasons.append(f"{'--lone-zero' if enough else '--leading-zeros'} would admit a solution.")
    return " ".join(reasons) or "No choice of different digits for the letters makes it true."


def zero_footnotes(problem: DigitProblem, deadline: Deadline) -> list[str]:
    puzzle, deadline = problem.puzzle, deadline.within(_FOOTNOTE_PATIENCE)
    with suppress(UndecidedError, PuzzleError):
        for option, looser in (("--lone-zero", _with_lone_zero(problem)), ("--leading-zeros", with_zeros(problem))):
            for symbol in sorted(puzzle.nonzero - looser.puzzle.nonzero - dict(puzzle.givens).keys()):
                zeroed = looser.puzzle._replace(givens=(*puzzle.givens, Given(symbol, "0")))
                if any_solution(replace(looser, puzzle=zeroed), deadline):
                    return [f"{option} would admit more solutions."]
    return []
