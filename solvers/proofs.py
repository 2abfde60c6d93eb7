"""A verdict on a solver's word alone, and the formula and proof that let others check that word."""

from time import perf_counter

from solekey import solvers
from solekey.encoders.cnf import Formula
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.findings.checks import SieveEstablished
from solekey.model.outcome import Outcome
from solekey.solvers.driver import Search
from solekey.solvers.problem import Problem


def prove(problem: Problem, deadline: Deadline) -> Outcome:
    """The sieve may supply a solution, or two. That there is no other, or none at all, is for a solver to show."""
    first = Search(problem, deadline)
    sieved = first.first(2)
    if first.verdict not in ("unique", "none") or first.engine != "sieve":
        return first.outcome(sieved)
    second = Search(problem, deadline, found=len(sieved), other_than=sieved)
    outcome = second.outcome(sieved + second.first(2))
    if second.stopped and second.found == len(sieved):
        return outcome.noting(SieveEstablished(bool(sieved)))
    return outcome


def refute_others(problem: Problem, key: Key | None, deadline: Deadline) -> tuple[Formula, str]:
    """The puzzle's CNF, and a proof in DRAT that it has no model, or none but the key."""
    started = perf_counter()
    formula = problem.formula(deadline)
    clauses = formula.asserted()
    if key is not None:
        clauses.append(formula.other_than(key))
    steps = solvers.refutation(clauses, deadline)
    assert steps is not None, "the CNF has a model, though the solver found no such solution"
    if deadline.stats:
        deadline.stats.spent("certificate", started)
    return formula, "\n".join(steps) + "\n"
