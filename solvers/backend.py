"""What the driver asks of a sieve or a solver."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.model.assertions import Assertion, Key
from solekey.model.outcome import Engine

# Keys in bulk, as [key, slot]: the value of that slot's symbol, as its position in the alphabet.
Block: TypeAlias = NDArray[np.uint8]


class Backend(Protocol):
    """Anything that can list one problem's solutions."""

    @property
    def engine(self) -> Engine: ...

    @property
    def exact(self) -> bool:
        """False if some of its keys may be no solutions, for the exact check to reject."""

    def blocks(self) -> Iterator[Block]:
        """Every solution once. Raises `UndecidedError` at the deadline."""

    def core(self) -> Sequence[Assertion] | None:
        """After `blocks` gave nothing: an unsat core, or assertions enough to cause that, if the back end can tell."""


class Solver(Backend, Protocol):
    """Z3 or a SAT solver, which unlike a sieve can be given more constraints."""

    # `blocks` searches only these: each has values for the symbols that the solver splits on first.
    cubes: Sequence[Sequence[int]]

    @property
    def name(self) -> str:
        """As the option `solver` has it."""

    def exclude(self, key: Key) -> None:
        """Makes a key no solution, so that finding none is a proof that it was the only one."""
