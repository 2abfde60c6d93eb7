"""A time limit that long loops poll."""

from copy import copy
from math import inf
from time import monotonic

from solekey.model.errors import UndecidedError


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = inf if seconds is None else seconds
        self._end = monotonic() + self.seconds

    def left(self) -> float:
        return self._end - monotonic()

    def check(self) -> None:
        if monotonic() >= self._end:
            raise UndecidedError(f"Time ran out after {self.seconds:g} s; --timeout allows more.")

    def within(self, seconds: float) -> "Deadline":
        """A limit for a side job, which must not outlast this one."""
        sooner = copy(self)
        sooner.hasten(seconds)
        return sooner

    def hasten(self, seconds: float) -> None:
        self._end = min(self._end, monotonic() + seconds)
