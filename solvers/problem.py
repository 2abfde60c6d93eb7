"""What the driver asks of a puzzle of either kind."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Protocol, Self

from solekey.model.assertions import Assertion, Key
from solekey.model.deadline import Deadline
from solekey.model.puzzle import Puzzle
from solekey.solvers.backend import Backend, Block, Solver
from solekey.solvers.sieves.frontier import Estimate

if TYPE_CHECKING:
    from solekey.encoders.cnf import Formula

# However large the search, a sieve is kept if it meets a solution within this many partial keys. That is 5 to 15 ms of
# sieving, where a solver took 1 to 5 ms for each solution of four easy puzzles.
BUDGET_PER_SOLUTION = 1e5


class Problem(Protocol):
    """A puzzle with all that solving it needs."""

    @property
    def puzzle(self) -> Puzzle: ...

    @property
    def allowed(self) -> str:
        """The values of the alphabet that the puzzle's rules leave to its symbols."""

    @property
    def alphabet(self) -> str:
        """The values that a symbol may have."""

    @property
    def can_travel(self) -> bool:
        """Whether it is small enough to send to a worker."""

    def keeping(self, assertions: Collection[Assertion]) -> Self:
        """The same problem with these assertions in place of its own."""

    def solved_by(self, keys: Sequence[Key]) -> bool:
        """The exact check: whether every key is a solution."""

    def backend(self, deadline: Deadline) -> Backend:
        """A sieve where that is allowed and affordable, and otherwise the solver."""

    def solver(self, deadline: Deadline) -> Solver: ...

    def formula(self, deadline: Deadline) -> "Formula":
        """The CNF for others to read."""


def is_affordable(estimate: Estimate, budget: float) -> bool:
    """Whether a sieve is the better bet. `budget` is the partial keys that it may meet in all."""
    return estimate.nodes <= max(budget, BUDGET_PER_SOLUTION * estimate.solutions)


def spelt(block: Block, alphabet: str) -> list[Key]:
    """A block's keys as strings."""
    # Latin-1 turns byte n into character n, which `translate` replaces with `alphabet[n]`.
    text = block.tobytes().decode("latin-1").translate(alphabet)
    width = block.shape[1]
    return [text[start : start + width] for start in range(0, len(text), width)]
