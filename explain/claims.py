"""Whether someone's key, whole or partial, is a solution or part of one. This is the same for both kinds."""

from collections.abc import Sequence
from dataclasses import replace

from solekey.explain.nearest import nearest_solution, wrong_claims
from solekey.model.assertions import Given, Key
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings import checks
from solekey.model.findings.common import Finding
from solekey.model.outcome import Outcome
from solekey.model.puzzle import given_values
from solekey.solvers.driver import Search
from solekey.solvers.problem import Problem


def partial_key(problem: Problem, claims: Sequence[Given]) -> tuple[dict[str, str], list[Finding]]:
    """The givens with the claims that can join them, and the faults of those that cannot or that share a value."""
    puzzle = problem.puzzle
    key = given_values(puzzle)
    owners = {value: symbol for symbol, value in key.items() if puzzle.must_differ(symbol)}
    found: list[Finding] = []
    for claim in claims:
        symbol, value = claim.symbol, claim.value
        if symbol not in puzzle.symbols:
            found.append(checks.NotASymbol(symbols=(symbol,)))
            continue
        name = puzzle.name_of(symbol)
        if len(value) != 1 or value not in problem.allowed:
            found.append(checks.ImpossibleValue(value, symbols=(name,)))
            continue
        earlier = key.setdefault(symbol, value)
        if earlier != value:
            found.append(checks.Contradiction(claim, Given(symbol, earlier), symbols=(name,)))
        elif puzzle.must_differ(symbol):
            owner = owners.setdefault(value, symbol)
            if owner != symbol:
                found.append(checks.SharedValue(puzzle.value_of(value), symbols=(owner, name)))
    return key, found


def check_claims(
    problem: Problem, claims: Sequence[Given], faults: list[Finding], deadline: Deadline, likeliest: Sequence[Key] = ()
) -> Outcome:
    """The verdict, and any solutions, are those of the puzzle with the claims as givens.

    `likeliest` are solutions to judge by, where others are no nearer to the claims.
    """
    puzzle = problem.puzzle
    outcome = Outcome("none", puzzle, count=0)
    if not faults:
        claimed = problem.keeping(dict.fromkeys([*puzzle.assertions, *claims]))
        search = Search(claimed, deadline)
        outcome = replace(search.outcome(search.first(2)), puzzle=puzzle)
        if search.found:
            missing = len(puzzle.symbols) - len(claimed.puzzle.givens)
            return replace(outcome, passed=True, findings=[*puzzle.findings, checks.Completable(missing)])
        if search.stopped:
            return outcome
    try:
        blame = _blame(problem, claims, deadline, likeliest)
    except UndecidedError as error:
        blame = [error.finding]
    return replace(outcome, passed=False, findings=[*puzzle.findings, *blame, *faults])


def _blame(problem: Problem, claims: Sequence[Given], deadline: Deadline, likeliest: Sequence[Key]) -> list[Finding]:
    puzzle = problem.puzzle
    nearest = nearest_solution(problem, claims, deadline, likeliest)
    if nearest is None:
        return [checks.Unsolvable()]
    wrong = wrong_claims(puzzle, claims, nearest.key)
    if not wrong:
        return []
    symbols = dict.fromkeys(claim.symbol for claim in wrong)
    cells = tuple(cell for symbol in symbols for cell in puzzle.cells_of(symbol))
    found = checks.WrongValue(tuple(wrong), cells=cells, symbols=tuple(map(puzzle.name_of, symbols)))
    return [found] if nearest.is_only_solution else [found, checks.JudgedByNearest(nearest.is_certain)]
