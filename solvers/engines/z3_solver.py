"""Z3 as a back end for cryptarithms."""

from collections.abc import Iterator, Sequence

import z3

from solekey.encoders.arithmetic.polynomials import System
from solekey.encoders.arithmetic.smt import encode, pair
from solekey.encoders.arithmetic.smt_hints import hints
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


class Z3Solver:
    engine: Engine = "z3"

    def __init__(self, puzzle: Cryptarithm, system: System, deadline: Deadline) -> None:
        script = encode(puzzle, system, deadline)
        self.exact, self._names = script.exact, script.names
        # A context of its own, since one that threads share crashes.
        self._context = z3.Context()
        self._solver = z3.SolverFor("QF_FD", ctx=self._context)
        self._solver.set("gc.initial", 2000)
        # Z3 would take over Ctrl-C, and give it back in a state where blocking waits ignore it.
        self._solver.set("ctrl_c", False)
        self._thread = EngineThread(deadline, self._context.interrupt)
        self._flags: dict[str, z3.BoolRef] = {}
        self._assumed: dict[str, Assertion] = {}
        lines = [*script.lines, *hints(puzzle, system, script)]
        # Each clue has a guard, for a core to name. Asserted bare, one that conflictes with a bound makes Z3 give up.
        for i, (clue, claims) in enumerate(zip(puzzle.rules, script.clues)):
            lines.append(f"(declare-const clue{i} Bool) (assert (=> clue{i} {joined('and', claims, 'true')}))")
            self._assumed[f"clue{i}"] = clue
        # A lone clue is part of any conflict, and Z3 is quicker for knowing that it holds.
        self._lone = [self._assumed.popitem()[1]] if len(puzzle.rules) == 1 else []
        lines += ["(assert clue0)"] * len(self._lone)
        for given in puzzle.givens:
            self._assumed[pair(script.names[puzzle.symbols.index(given.symbol)], DIGITS.index(given.value))] = given
        self._solver.from_string("\n".join(lines))
        self._digits = [z3.Int(name, self._context) for name in script.names]
        weights = {symbol: abs(c) for _, form, _ in system.constraints for symbol, c in form.items()}
        self._order = sorted(range(len(script.names)), key=lambda slot: -weights.get(puzzle.symbols[slot], 0))

    def _flag(self, name: str, holds: bool = True) -> z3.BoolRef:
        key = name if holds else f"not {name}"
        if key not in self._flags:
            self._flags[key] = z3.Bool(name, self._context) if holds else z3.Not(self._flag(name))
        return self._flags[key]

    def _solve(self, choices: Sequence[Choice]) -> list[int] | None:
        flags = [*map(self._flag, self._assumed), *(self._flag(pair(self._names[s], v), has) for s, v, has in choices)]
        # The wrapper's own `check` spends longer on its arguments than Z3 does on an easy search.
        context, terms = self._context.ref(), (z3.Ast * len(flags))(*[flag.ast for flag in flags])
        answer = self._thread.run(
            lambda: z3.Z3_solver_check_assumptions(context, self._solver.solver, len(flags), terms)
        )
        if answer == z3.Z3_L_FALSE:
            return None
        if answer == z3.Z3_L_TRUE:
            model, key = self._solver.model(), [0] * len(self._digits)
            fixed = {slot: value for slot, value, has in choices if has}
            for slot, digit in enumerate(self._digits):
                key[slot] = fixed[slot] if slot in fixed else model.eval(digit, model_completion=True).as_long()
            return key
        raise UndecidedError(SolverGaveUp(self._solver.reason_unknown()))

    def exclude(self, key: Key) -> None:
        flags = [self._flag(pair(name, DIGITS.index(digit)), False) for name, digit in zip(self._names, key)]
        self._solver.add(z3.Or(*flags))

    def blocks(self) -> Iterator[Block]:
        return split(self._solve, self._order)

    def core(self) -> list[Assertion]:
        return self._lone + [self._assumed[flag.decl().name()] for flag in self._solver.unsat_core()]
