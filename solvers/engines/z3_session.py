"""Z3's solver for finite domains, asked one question after another under assumptions."""

from collections.abc import Iterable, Sequence

import z3

from solekey.encoders.cnf import Formula, bare_dimacs
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.arithmetic import SolverGaveUp
from solekey.solvers.engines.engine_thread import EngineThread

# Z3 first drops learnt clauses after this many conflicts. A tenth of its default, for small formulas.
_CONFLICTS_BEFORE_CLEANING = 2000


class Z3Session:
    def __init__(self, texts: Iterable[str], deadline: Deadline) -> None:
        """`texts` are the pieces of one script in SMT-LIB, or a whole formula in DIMACS."""
        # A context of its own, since one that threads share crashes.
        self.context = z3.Context()
        self.solver = z3.SolverFor("QF_FD", ctx=self.context)
        self.solver.set("gc.initial", _CONFLICTS_BEFORE_CLEANING)
        # Z3 would take over Ctrl-C, and give it back in a state where blocking waits ignore it.
        self.solver.set("ctrl_c", False)
        # Z3 cannot be interrupted while it reads.
        for text in texts:
            deadline.check()
            self.solver.from_string(text)
        self.thread = EngineThread(deadline, self.context.interrupt)
        self._deadline = deadline
        self._literals: dict[tuple[str | int, bool], z3.BoolRef] = {}
        self._conflicts = 0

    def literal(self, name: str | int, holds: bool = True) -> z3.BoolRef:
        if (name, holds) not in self._literals:
            if holds:
                self._literals[name, holds] = z3.Bool(name, self.context)
            else:
                self._literals[name, holds] = z3.Not(self.literal(name))
        return self._literals[name, holds]

    def has_model(self, assumptions: Sequence[z3.BoolRef]) -> bool:
        """To be called on `thread`."""
        self._deadline.check()
        # The wrapper's own `check` spends longer on its arguments than Z3 does on an easy search.
        array = (z3.Ast * len(assumptions))(*[literal.ast for literal in assumptions])
        answer = z3.Z3_solver_check_assumptions(self.context.ref(), self.solver.solver, len(assumptions), array)
        self._tally()
        if answer == z3.Z3_L_UNDEF:
            # If the deadline stopped Z3, then that is the reason to give.
            self._deadline.check()
            raise UndecidedError(SolverGaveUp(self.solver.reason_unknown()))
        return bool(answer == z3.Z3_L_TRUE)

    def _tally(self) -> None:
        """Z3 counts the Booleans and clauses that it has made, those that it has learnt among them."""
        stats = self._deadline.stats
        if not stats:
            return
        statistics = self.solver.statistics()
        figures = dict(statistics[place] for place in range(len(statistics)))
        clauses = sum(count for name, count in figures.items() if name.startswith("sat mk clause"))
        stats.formula_has(figures.get("sat mk var", 0), clauses)
        conflicts = figures.get("sat conflicts", 0)
        stats.counts["conflicts"] += conflicts - self._conflicts
        self._conflicts = conflicts


class Z3ClauseSolver:
    """Z3 as a plain SAT solver. It names each variable of DIMACS by its number."""

    def __init__(self, formula: Formula, deadline: Deadline) -> None:
        self._session = Z3Session([bare_dimacs(formula.variable_count, formula.clauses)], deadline)
        self._pairs = formula.pairs
        self._assumptions: list[int] = []

    def _term(self, literal: int) -> z3.BoolRef:
        return self._session.literal(abs(literal), literal > 0)

    def add(self, clause: list[int]) -> None:
        self._session.solver.add(z3.Or(*map(self._term, clause)))

    def solve(self, assumptions: list[int]) -> list[int] | None:
        session = self._session
        self._assumptions = assumptions
        terms = list(map(self._term, assumptions))
        if not session.thread.run(lambda: session.has_model(terms)):
            return None
        model = session.solver.model()
        literals = []
        for variable in range(1, self._pairs + 1):
            value = model.eval(self._term(variable), model_completion=True)
            literals.append(variable if z3.is_true(value) else -variable)
        return literals

    def core(self) -> list[int]:
        blamed = {term.get_id() for term in self._session.solver.unsat_core()}
        return [literal for literal in self._assumptions if self._term(literal).get_id() in blamed]
