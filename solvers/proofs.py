"""A verdict on a solver's word alone, and the formula and proof that let others check that word."""

from collections.abc import Sequence
from time import perf_counter

from solekey.encoders.cnf import Formula
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.checks import SieveEstablished
from solekey.model.outcome import Outcome
from solekey.solvers.backend import Backend
from solekey.solvers.driver import Search
from solekey.solvers.engines.sat_solver import refutation
from solekey.solvers.problem import Problem
from solekey.solvers.sharing import SharedSolver


def prove(problem: Problem, deadline: Deadline, jobs: int = 1, scheduler: str | None = None) -> Outcome:
    """The sieve may supply a solution, or two. That there is no other, or none at all, is for a solver to show."""
    is_shared = problem.can_travel and (jobs > 1 or scheduler is not None)
    first = Search(problem, deadline)
    sieved: list[Key] = []
    if not is_shared or _has_sieve(first):
        sieved = first.first(2)
        if first.verdict not in ("unique", "none") or first.engine != "sieve":
            return first.outcome(sieved)

    def solver() -> Backend:
        made = SharedSolver(problem, deadline, jobs, scheduler) if is_shared else problem.solver(deadline)
        for key in sieved:
            made.exclude(key)
        return made

    second = Search(problem, deadline, found=len(sieved), make_backend=solver)
    outcome = second.outcome(sieved + second.first(2))
    if first.complete and second.stopped and second.found == len(sieved):
        return outcome.noting(SieveEstablished(bool(sieved)))
    return outcome


def _has_sieve(search: Search) -> bool:
    """Gives the search its back end, and tells whether that is a sieve."""
    try:
        search.backend = search.problem.backend(search.deadline)
    except UndecidedError:
        # The solver will stop for the same reason, and report it.
        return False
    return search.engine == "sieve"


def refute_others(problem: Problem, keys: Sequence[Key], deadline: Deadline) -> tuple[Formula, str]:
    """The puzzle's CNF, and a proof in DRAT that it has no model, or none but the keys."""
    started = perf_counter()
    formula = problem.formula(deadline)
    steps = refutation([*formula.asserted(), *map(formula.other_than, keys)], deadline)
    assert steps is not None, "the CNF has a model, though the solver found no such solution"
    if deadline.stats:
        deadline.stats.spent("certificate", started)
    return formula, "\n".join(steps) + "\n"
