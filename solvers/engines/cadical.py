"""CaDiCaL as a back end for CNF.

It cannot be interrupted, so it searches a short slice at a time.
"""

from collections.abc import Iterator, Sequence

import pysolvers
from pysat.solvers import Cadical195

from solekey.encoders.cnf import Formula
from solekey.model.assertions import Assertion, Key
from solekey.model.deadline import Deadline
from solekey.model.outcome import Engine
from solekey.solvers.backend import Block
from solekey.solvers.engines.engine_thread import EngineThread
from solekey.solvers.engines.splitting import Choice, split

# The work between two looks at the deadline, in searching and in loading. Both are judgements: short enough that a
# time limit is kept closely, and long enough that stopping costs little.
_CONFLICTS_PER_SLICE = 500
_CLAUSES_PER_SLICE = 100_000
# The line of a DRAT proof that ends it.
_EMPTY_CLAUSE = "0"


class _SlicedSolver:
    def __init__(self, solver: Cadical195, clauses: Sequence[list[int]], deadline: Deadline) -> None:
        self.solver = solver
        self._thread = EngineThread(deadline)
        for start in range(0, len(clauses), _CLAUSES_PER_SLICE):
            deadline.check()
            self.solver.append_formula(clauses[start : start + _CLAUSES_PER_SLICE])

    def _slice(self, assumptions: list[int]) -> bool | None:
        """None if the slice ran out before an answer."""
        self.solver.conf_budget(_CONFLICTS_PER_SLICE)
        answer: bool | None = self.solver.solve_limited(assumptions)
        return answer

    def solve(self, assumptions: list[int]) -> bool:
        while True:
            answer = self._thread.run(lambda: self._slice(assumptions))
            if answer is not None:
                return answer


class SatSolver:
    engine: Engine = "sat"
    exact = True

    def __init__(
        self, formula: Formula, deadline: Deadline, order: Sequence[int], built_in: Sequence[Assertion]
    ) -> None:
        """It takes the formula's clauses away. `built_in` are assertions that they already rest on."""
        self._built_in = built_in
        self._formula = formula
        self._order = order
        self._sliced = _SlicedSolver(Cadical195(), formula.clauses, deadline)
        formula.clauses = []

    def _solve(self, choices: Sequence[Choice]) -> list[int] | None:
        assumptions = list(self._formula.assumptions.values())
        for slot, value, holds in choices:
            variable = self._formula.variable(slot, value)
            assumptions.append(variable if holds else -variable)
        if not self._sliced.solve(assumptions):
            return None
        return self._formula.values_in(self._sliced.solver.get_model())

    def exclude(self, key: Key) -> None:
        self._sliced.solver.add_clause(self._formula.other_than(key))

    def blocks(self) -> Iterator[Block]:
        return split(self._solve, self._order)

    def core(self) -> list[Assertion]:
        blamed = set(self._sliced.solver.get_core() or ())
        return [
            assertion
            for assertion, literal in self._formula.assumptions.items()
            if literal in blamed or assertion in self._built_in
        ]


def refutation(clauses: Sequence[list[int]], deadline: Deadline) -> list[str] | None:
    """A DRAT proof that the clauses have no model, or None if they have one."""
    with Cadical195(with_proof=True) as solver:
        try:
            if _SlicedSolver(solver, clauses, deadline).solve([]):
                return None
        finally:
            # python-sat closes the proof's file and not its buffer. At exit, what is left in the buffer would be
            # written to whichever file has taken that descriptor.
            pysolvers.flushpr(solver.prfp)
        steps: list[str] = solver.get_proof()
    if _EMPTY_CLAUSE in steps:
        steps = steps[: steps.index(_EMPTY_CLAUSE)]
    return [*steps, _EMPTY_CLAUSE]
