"""Z3 as a back end for cryptarithms.

The script is read once, by Z3's solver for finite domains. Clues, givens and the choices of a search are all
assumptions, so that one solver serves every question, and an unsatisfiable core names what is to blame.
"""

from collections.abc import Iterator, Sequence

import z3

from solekey.encoders.arithmetic.polynomials import System
from solekey.encoders.arithmetic.smt import Script, encode
from solekey.encoders.arithmetic.smt_hints import hints
from solekey.encoders.arithmetic.smt_writer import pair
from solekey.encoders.smtlib import joined
from solekey.model.assertions import Assertion, Key
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.arithmetic import SolverGaveUp
from solekey.model.outcome import Engine
from solekey.solvers.backend import Block
from solekey.solvers.engines.engine_thread import EngineThread
from solekey.solvers.engines.splitting import Choice, split

# Z3 first drops learnt clauses after this many conflicts. A judgement: a tenth of its default, for small formulas.
_CONFLICTS_BEFORE_CLEANING = 2000


class Z3Solver:
    engine: Engine = "z3"

    def __init__(self, puzzle: Cryptarithm, system: System, deadline: Deadline) -> None:
        script = encode(puzzle, system, deadline)
        self.exact = script.exact
        self._names = script.names
        self._deadline = deadline
        self._order = _heaviest_first(puzzle, system)

        # A context of its own, since one that threads share crashes.
        self._context = z3.Context()
        self._solver = z3.SolverFor("QF_FD", ctx=self._context)
        self._solver.set("gc.initial", _CONFLICTS_BEFORE_CLEANING)
        # Z3 would take over Ctrl-C, and give it back in a state where blocking waits ignore it.
        self._solver.set("ctrl_c", False)
        self._thread = EngineThread(deadline, self._context.interrupt)
        self._literals: dict[tuple[str, bool], z3.BoolRef] = {}

        # What each assumed Boolean stands for, and what is asserted outright and so is part of every core.
        self._assumptions: dict[str, Assertion] = {}
        self._built_in: list[Assertion] = []
        lines = [*script.lines, *hints(puzzle, system, script), *self._guard_clues(puzzle, script)]
        for given in puzzle.givens:
            name = script.names[puzzle.symbols.index(given.symbol)]
            self._assumptions[pair(name, DIGITS.index(given.value))] = given
        self._solver.from_string("\n".join(lines))
        self._digits = [z3.Int(name, self._context) for name in script.names]

    def _guard_clues(self, puzzle: Cryptarithm, script: Script) -> list[str]:
        """Lines that make each clue follow from a Boolean, its guard, which a core can name.

        Even a lone clue has one. Asserted bare, a claim that conflicts with a bound makes Z3 give up.
        """
        lines = []
        for place, (clue, claims) in enumerate(zip(puzzle.rules, script.clues)):
            guard = f"clue{place}"
            lines.append(f"(declare-const {guard} Bool) (assert (=> {guard} {joined('and', claims, 'true')}))")
            if len(puzzle.rules) == 1:
                # A lone clue is part of any conflict, and Z3 is quicker for knowing that it holds.
                lines.append(f"(assert {guard})")
                self._built_in.append(clue)
            else:
                self._assumptions[guard] = clue
        return lines

    def _literal(self, name: str, holds: bool = True) -> z3.BoolRef:
        if (name, holds) not in self._literals:
            if holds:
                self._literals[name, holds] = z3.Bool(name, self._context)
            else:
                self._literals[name, holds] = z3.Not(self._literal(name))
        return self._literals[name, holds]

    def _solve(self, choices: Sequence[Choice]) -> list[int] | None:
        self._deadline.check()
        literals = [self._literal(name) for name in self._assumptions]
        literals += [self._literal(pair(self._names[slot], digit), holds) for slot, digit, holds in choices]
        # The wrapper's own `check` spends longer on its arguments than Z3 does on an easy search.
        array = (z3.Ast * len(literals))(*[literal.ast for literal in literals])
        answer = z3.Z3_solver_check_assumptions(self._context.ref(), self._solver.solver, len(literals), array)
        if answer == z3.Z3_L_TRUE:
            return self._digits_in_model(choices)
        if answer == z3.Z3_L_FALSE:
            return None
        # If the deadline stopped Z3, then that is the reason to give.
        self._deadline.check()
        raise UndecidedError(SolverGaveUp(self._solver.reason_unknown()))

    def _digits_in_model(self, choices: Sequence[Choice]) -> list[int]:
        """Asking Z3 is slow, so it is asked only for the digits that were not chosen."""
        model = self._solver.model()
        chosen = {slot: digit for slot, digit, holds in choices if holds}
        digits = []
        for slot, variable in enumerate(self._digits):
            if slot in chosen:
                digits.append(chosen[slot])
            else:
                # The wrapper's `as_long` does the same, after a slow check of the sort.
                digits.append(int(model.eval(variable, model_completion=True).as_string()))
        return digits

    def exclude(self, key: Key) -> None:
        differences = [self._literal(pair(name, DIGITS.index(digit)), False) for name, digit in zip(self._names, key)]
        self._solver.add(z3.Or(*differences))

    def blocks(self) -> Iterator[Block]:
        # Changing threads costs a good part of an easy search, so it is done once a solution, not once a search.
        return self._thread.iterate(split(self._solve, self._order))

    def core(self) -> list[Assertion]:
        blamed = [self._assumptions[literal.decl().name()] for literal in self._solver.unsat_core()]
        return self._built_in + blamed


def _heaviest_first(puzzle: Cryptarithm, system: System) -> list[int]:
    """The slots, by each symbol's weight in the last constraint that has it. A heavy symbol settles the most."""
    weights = {}
    for constraint in system.constraints:
        for symbol, coefficient in constraint.form.items():
            weights[symbol] = abs(coefficient)
    return sorted(range(len(puzzle.symbols)), key=lambda slot: -weights.get(puzzle.symbols[slot], 0))
