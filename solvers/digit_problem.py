"""A cryptarithm as a problem."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from solekey.model import check
from solekey.model.assertions import Assertion, Key
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.solvers.backend import Backend, Solver
from solekey.solvers.digit_backends import SIEVES, SOLVERS, Routing, first_built

if TYPE_CHECKING:
    from solekey.encoders.arithmetic.smt.puzzle import Script
    from solekey.encoders.cnf import Formula


@dataclass(frozen=True, slots=True)
class DigitProblem:
    puzzle: Cryptarithm
    # Whether a sieve may be used.
    sieve: bool = True
    # None leaves the choice of a solver to the puzzle.
    solver_name: str | None = None
    # What the solver gets. None leaves that to the puzzle too.
    encoding: str | None = None

    @property
    def alphabet(self) -> str:
        return DIGITS[: self.puzzle.base]

    @property
    def allowed(self) -> str:
        return "".join(DIGITS[digit] for digit in self.puzzle.allowed_digits)

    @property
    def can_travel(self) -> bool:
        return True

    def keeping(self, assertions: Collection[Assertion]) -> Self:
        return replace(self, puzzle=self.puzzle.keeping(assertions))

    def solved_by(self, keys: Sequence[Key]) -> bool:
        return check.solve_cryptarithm(self.puzzle, keys)

    def backend(self, deadline: Deadline) -> Backend:
        sieve = self.cheapest_sieve(deadline) if self.sieve else None
        return sieve or self.solver(deadline)

    def cheapest_sieve(self, deadline: Deadline) -> Backend | None:
        """None if even that one would meet too many partial keys."""
        return first_built(SIEVES, Routing(self.puzzle, deadline))

    def solver(self, deadline: Deadline) -> Solver:
        solver = first_built(SOLVERS, Routing(self.puzzle, deadline, self.solver_name, self.encoding))
        assert solver, "the last two rows take every puzzle between them"
        return solver

    def script(self, deadline: Deadline) -> "Script":
        return Routing(self.puzzle, deadline).script()

    def formula(self, deadline: Deadline, encoding: str | None = None) -> "Formula":
        """Certificates name no encoding, so that `audit` can make their formula again from the puzzle alone."""
        return Routing(self.puzzle, deadline, encoding=encoding).formula()
