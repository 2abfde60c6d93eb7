"""Z3 as a back end for cryptarithms.

The script is read once, by Z3's solver for finite domains. Clues, givens and the decisions of a search are all
assumptions, so that one solver serves every question, and an unsatisfiable core names what is to blame.
"""

from collections.abc import Iterator, Sequence

import z3

from solekey.encoders.arithmetic.lowering.polynomials import System
from solekey.encoders.arithmetic.smt.hints import hints
from solekey.encoders.arithmetic.smt.puzzle import Script, encode_in_smt
from solekey.encoders.arithmetic.smt.writer import pair
from solekey.encoders.smtlib import joined
from solekey.model.assertions import Assertion, Key
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.outcome import Engine
from solekey.solvers.backend import Block
from solekey.solvers.engines.splitting import Decision, heaviest_first, split
from solekey.solvers.engines.z3_session import Z3Session

# Z3 reads this many characters in about 0.1 s.
_PIECE_LENGTH = 1_000_000


def _in_pieces(lines: list[str]) -> Iterator[str]:
    """Each line is whole commands, so a script may be cut after any."""
    piece: list[str] = []
    length = 0
    for line in lines:
        if length >= _PIECE_LENGTH:
            yield "\n".join(piece)
            piece, length = [], 0
        piece.append(line)
        length += len(line)
    yield "\n".join(piece)


class Z3Solver:
    engine: Engine = "z3"
    name = "z3"

    def __init__(self, puzzle: Cryptarithm, system: System, deadline: Deadline) -> None:
        script = encode_in_smt(puzzle, system, deadline)
        self.exact = script.exact
        self.cubes: Sequence[Sequence[int]] = [[]]
        self._names = script.names
        self._order = heaviest_first(puzzle, system)

        # What each assumed Boolean stands for, and what is asserted outright and so is part of every core.
        self._assumptions: dict[str, Assertion] = {}
        self._built_in: list[Assertion] = []
        lines = [*script.lines, *script.booleans, *hints(puzzle, system, script), *self._guard_clues(puzzle, script)]
        for given in puzzle.givens:
            name = script.names[puzzle.symbols.index(given.symbol)]
            self._assumptions[pair(name, DIGITS.index(given.value))] = given
        self._session = Z3Session(_in_pieces(lines), deadline)
        self._digits = [z3.Int(name, self._session.context) for name in script.names]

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

    def _solve(self, decisions: Sequence[Decision]) -> list[int] | None:
        session = self._session
        literals = [session.literal(name) for name in self._assumptions]
        literals += [session.literal(pair(self._names[slot], digit), holds) for slot, digit, holds in decisions]
        return self._digits_in_model(decisions) if session.has_model(literals) else None

    def _digits_in_model(self, decisions: Sequence[Decision]) -> list[int]:
        """Asking Z3 is slow, so it is asked only for the digits that were not chosen."""
        model = self._session.solver.model()
        chosen = {slot: digit for slot, digit, holds in decisions if holds}
        digits = []
        for slot, variable in enumerate(self._digits):
            if slot in chosen:
                digits.append(chosen[slot])
            else:
                # The wrapper's `as_long` does the same, after a slow check of the sort.
                digits.append(int(model.eval(variable, model_completion=True).as_string()))
        return digits

    def exclude(self, key: Key) -> None:
        booleans = [pair(name, DIGITS.index(digit)) for name, digit in zip(self._names, key)]
        differences = [self._session.literal(boolean, False) for boolean in booleans]
        self._session.solver.add(z3.Or(*differences))

    def blocks(self) -> Iterator[Block]:
        # Changing threads costs a good part of an easy search, so it is done once a solution, not once a search.
        return self._session.thread.iterate(split(self._solve, self._order, self.cubes))

    def core(self) -> list[Assertion]:
        blamed = [self._assumptions[literal.decl().name()] for literal in self._session.solver.unsat_core()]
        return self._built_in + blamed
