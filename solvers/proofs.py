"""Uniqueness on a solver's word alone, and the formula and proof that let others check that word."""

from solekey import solvers
from solekey.encoders.cnf import Formula, dimacs
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.outcome import Outcome
from solekey.solvers.driver import Search
from solekey.solvers.problem import Problem


def prove(problem: Problem, deadline: Deadline) -> Outcome:
    """The sieve may supply a solution, or two. That there is no other is for Z3 or CaDiCaL to show."""
    first = Search(problem, deadline)
    keys = first.first(2)
    if first.verdict != "unique" or first.engine != "sieve":
        return first.outcome(keys)
    second = Search(problem, deadline, found=1)
    try:
        solver = problem.solver(deadline)
        solver.exclude(keys[0])
        second.backend = solver
        keys += second.first(2)
    except UndecidedError as error:
        second.stopped = error.finding
    return second.outcome(keys)


def dimacs_text(problem: Problem, formula: Formula, clauses: list[list[int]]) -> str:
    values = [str(problem.puzzle.value_of(character)) for character in problem.alphabet]
    return "\n".join(dimacs(formula, clauses, values)) + "\n"


def refute_others(problem: Problem, key: Key, deadline: Deadline) -> tuple[str, str]:
    """A CNF that says that the key is not the only solution, and its refutation in DRAT."""
    formula = problem.formula(deadline)
    clauses = [*formula.asserted(), formula.other_than(key)]
    steps = solvers.refutation(clauses, deadline)
    assert steps is not None, "the CNF has a second model, though the solver found no second solution"
    return dimacs_text(problem, formula, clauses), "\n".join(steps) + "\n"
