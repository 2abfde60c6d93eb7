"""What the driver asks of a sieve or a solver."""

from collections.abc import Iterator, Sequence
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.model.assertions import Assertion, Key
from solekey.model.outcome import Engine

# Keys in bulk: a row for each, holding each symbol's value as its place in the alphabet.
Block: TypeAlias = NDArray[np.uint8]


class Backend(Protocol):
    @property
    def engine(self) -> Engine: ...

    @property
    def exact(self) -> bool:
        """False if some of its keys may be no solutions, for the exact check to reject."""

    def blocks(self) -> Iterator[Block]:
        """Every solution once. Raises `UndecidedError` at the deadline."""

    def core(self) -> Sequence[Assertion] | None:
        """After `blocks` gave nothing: assertions that are enough to cause that, if the back end can tell."""


class Solver(Backend, Protocol):
    def exclude(self, key: Key) -> None:
        """Makes a key no solution, so that finding none is a proof that it was the only one."""
