"""A SAT solver as a back end for CNF.

Not all of python-sat's solvers can be interrupted, so each searches a short slice at a time.
"""

from collections.abc import Iterator, Sequence
from typing import Protocol

import pysolvers
from pysat.solvers import Cadical195, Solver

from solekey.encoders.cnf import Formula
from solekey.model.assertions import Assertion, Key
from solekey.model.deadline import Deadline
from solekey.model.outcome import Engine
from solekey.solvers.backend import Block
from solekey.solvers.engines.engine_thread import EngineThread
from solekey.solvers.engines.splitting import Decision, split

# The work between two looks at the deadline, in searching and in loading. Both are short enough that a
# time limit is kept closely, and long enough that stopping costs little.
_CONFLICTS_PER_SLICE = 500
_CLAUSES_PER_SLICE = 100_000
# On long sums this saved a quarter of the time in base 10 and up to half in base 15. With 10 or 300 it saved less.
_CONFLICTS_BEFORE_SPLITTING = 50
# The line of a DRAT proof that ends it.
_EMPTY_CLAUSE = "0"


class ClauseSolver(Protocol):
    def add(self, clause: list[int]) -> None: ...

    def solve(self, assumptions: list[int]) -> list[int] | None:
        """A literal for each variable in order, as far as the one-hot ones at least. None if there is no model."""

    def core(self) -> list[int]:
        """After `solve` gave None: the assumptions to blame."""


def load(solver: Solver, clauses: Sequence[list[int]], deadline: Deadline) -> None:
    for start in range(0, len(clauses), _CLAUSES_PER_SLICE):
        deadline.check()
        solver.append_formula(clauses[start : start + _CLAUSES_PER_SLICE])


class _SlicedSolver:
    def __init__(
        self,
        solver: Solver | Cadical195,
        clauses: Sequence[list[int]],
        deadline: Deadline,
        splits: Sequence[list[int]] = (),
    ) -> None:
        """Each of `splits` has literals of which exactly one is true."""
        self._solver = solver
        self._splits = splits
        self._thread = EngineThread(deadline)
        self._stats = deadline.stats
        self._conflicts = 0
        self._core: set[int] = set()
        load(solver, clauses, deadline)

    def add(self, clause: list[int]) -> None:
        self._solver.add_clause(clause)

    def solve(self, assumptions: list[int]) -> list[int] | None:
        splits = [literals for literals in self._splits if set(literals).isdisjoint(assumptions)]
        self._core = set()
        # Together these cover all that is left to search. Each has a literal from each of the first splits.
        cases: list[list[int]] = [[]]
        while cases:
            if self._thread.run(lambda: self._slice(assumptions, cases, splits)):
                model: list[int] = self._solver.get_model()
                return model
        self._core.intersection_update(assumptions)
        return None

    def _slice(self, assumptions: list[int], cases: list[list[int]], splits: list[list[int]]) -> bool:
        """Works on the cases until one has a model, which gives True, or until the slice's conflicts are spent."""
        left = _CONFLICTS_PER_SLICE
        while cases and left > 0:
            case = cases.pop()
            can_split = len(case) < len(splits)
            budget = _CONFLICTS_BEFORE_SPLITTING if can_split else _CONFLICTS_PER_SLICE
            self._solver.conf_budget(budget)
            answer = self._solver.solve_limited(assumptions + case)
            self._tally()
            if answer:
                return True
            if answer is False:
                self._core.update(self._solver.get_core() or ())
            elif can_split:
                cases += [[*case, literal] for literal in splits[len(case)]]
            else:
                cases.append(case)
            # A case that is refuted has mostly cost little.
            left -= budget if answer is None else 1
        return False

    def _tally(self) -> None:
        if self._stats:
            conflicts = self._solver.accum_stats()["conflicts"]
            self._stats.counts["conflicts"] += conflicts - self._conflicts
            self._conflicts = conflicts

    def core(self) -> list[int]:
        return list(self._core)


def _loaded(name: str, formula: Formula, deadline: Deadline, order: Sequence[int]) -> ClauseSolver:
    if name == "z3":
        from solekey.solvers.engines.z3_session import Z3ClauseSolver

        return Z3ClauseSolver(formula, deadline)
    splits = [formula.variables_of(slot) for slot in order]
    return _SlicedSolver(Solver(name=name), formula.clauses, deadline, splits)


class SatSolver:
    exact = True

    def __init__(
        self,
        name: str,
        formula: Formula,
        deadline: Deadline,
        order: Sequence[int],
        built_in: Sequence[Assertion],
        follows_order: bool = False,
    ) -> None:
        """It takes the formula's clauses away. `built_in` are assertions that they already rest on.

        With `follows_order`, a search that does not end soon is split on the values of the next slot.
        """
        self.name = name
        self.cubes: Sequence[Sequence[int]] = [[]]
        self.engine: Engine = "z3" if name == "z3" else "sat"
        self._built_in = built_in
        self._formula = formula
        self._order = order
        if deadline.stats:
            deadline.stats.formula_has(formula.variable_count, len(formula.clauses))
        self._solver = _loaded(name, formula, deadline, order if follows_order else ())
        formula.clauses = []

    def _solve(self, decisions: Sequence[Decision]) -> list[int] | None:
        assumptions = list(self._formula.assumptions.values())
        for slot, value, holds in decisions:
            variable = self._formula.variable(slot, value)
            assumptions.append(variable if holds else -variable)
        model = self._solver.solve(assumptions)
        return None if model is None else self._formula.values_in(model)

    def exclude(self, key: Key) -> None:
        self._solver.add(self._formula.other_than(key))

    def blocks(self) -> Iterator[Block]:
        return split(self._solve, self._order, self.cubes)

    def core(self) -> list[Assertion]:
        blamed = set(self._solver.core())
        assumed = [assertion for assertion, literal in self._formula.assumptions.items() if literal in blamed]
        return [*self._built_in, *assumed]


def refutation(clauses: Sequence[list[int]], deadline: Deadline) -> list[str] | None:
    """CaDiCaL's proof in DRAT that the clauses have no model, or None if they have one."""
    with Cadical195(with_proof=True) as solver:
        try:
            if _SlicedSolver(solver, clauses, deadline).solve([]) is not None:
                return None
        finally:
            # python-sat closes the proof's file and not its buffer. At exit, what is left in the buffer would be
            # written to whichever file has taken that descriptor.
            pysolvers.flushpr(solver.prfp)
        steps: list[str] = solver.get_proof()
    if _EMPTY_CLAUSE in steps:
        steps = steps[: steps.index(_EMPTY_CLAUSE)]
    return [*steps, _EMPTY_CLAUSE]
