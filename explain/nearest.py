"""The solution that agrees with the most of someone's claims. This is the same for both kinds."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from solekey.model.assertions import Given, Key
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.puzzle import Puzzle, as_givens
from solekey.solvers.driver import Search, any_solution
from solekey.solvers.problem import Problem

# Up to this many solutions are all compared. Among more a nearer one is searched for, for this many seconds. Both are
# about how long someone waits for a check.
_COMPARED, _SEARCH_SECONDS = 200, 3.0


class Nearest(NamedTuple):
    key: Key
    is_only_solution: bool
    # False if time ran out before every nearer one was ruled out.
    is_certain: bool


def wrong_claims(puzzle: Puzzle, claims: Sequence[Given], key: Key) -> list[Given]:
    right = set(as_givens(puzzle, key))
    return [claim for claim in dict.fromkeys(claims) if claim not in right and claim.symbol in puzzle.symbols]


def nearest_of(puzzle: Puzzle, claims: Sequence[Given], keys: Sequence[Key]) -> Key:
    """The first of those that are equally near."""
    return min(keys, key=lambda key: len(wrong_claims(puzzle, claims, key)))


def nearest_solution(
    problem: Problem, claims: Sequence[Given], deadline: Deadline, likeliest: Sequence[Key] = ()
) -> Nearest | None:
    """None if there is no solution. `likeliest` are solutions that win a tie."""
    search = Search(problem, deadline.within(deadline.left()))
    keys: list[Key] = []
    for found in search.batches(_COMPARED):
        keys += found
        if len(keys) > 1:
            search.deadline.hasten(_SEARCH_SECONDS)
    if search.stopped and len(keys) < 2:
        raise UndecidedError(search.stopped)
    if not keys:
        return None
    key = nearest_of(problem.puzzle, claims, [*likeliest, *keys])
    if search.complete:
        return Nearest(key, len(keys) == 1, is_certain=True)
    return _nearer(problem, claims, key, deadline.within(_SEARCH_SECONDS))


def _nearer(problem: Problem, claims: Sequence[Given], best: Key, deadline: Deadline) -> Nearest:
    """Branch and bound: each claim is kept or dropped, until as many are dropped as the best so far has wrong."""
    puzzle = problem.puzzle

    def branch(kept: list[Given], rest: list[Given], dropped: int) -> None:
        nonlocal best
        if not rest or dropped >= len(wrong_claims(puzzle, claims, best)):
            return
        claim, *others = rest
        key = any_solution(problem.keeping(dict.fromkeys([*puzzle.assertions, *kept, claim])), deadline)
        if key is not None:
            best = nearest_of(puzzle, claims, [best, key])
            branch([*kept, claim], others, dropped)
        branch(kept, others, dropped + 1)

    stated = [claim for claim in dict.fromkeys(claims) if claim.symbol in puzzle.symbols]
    possible = [claim for claim in stated if len(claim.value) == 1 and claim.value in problem.allowed]
    is_certain = False
    with suppress(UndecidedError):
        branch([], possible, len(stated) - len(possible))
        is_certain = True
    return Nearest(best, is_only_solution=False, is_certain=is_certain)
