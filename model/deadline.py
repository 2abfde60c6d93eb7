"""A time limit that long loops poll."""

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
        return _resumed(self.seconds, min(self.left(), seconds))

    def hasten(self, seconds: float) -> None:
        self._end = min(self._end, monotonic() + seconds)

    def __reduce__(self) -> tuple[object, ...]:
        """It travels to a worker as the time that is left, since another machine has another clock."""
        return _resumed, (self.seconds, self.left())


def _resumed(seconds: float, left: float) -> Deadline:
    deadline = Deadline(seconds)
    deadline.hasten(left)
    return deadline
