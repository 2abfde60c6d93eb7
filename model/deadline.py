"""When a search must stop: at a time limit, or when its caller cancels it. Long loops poll this."""

from math import inf
from time import monotonic
from typing import Protocol

from solekey.model.errors import UndecidedError
from solekey.model.findings.common import Cancelled, TimedOut


class Flag(Protocol):
    """Such as a `threading.Event`."""

    def is_set(self) -> bool: ...


class Deadline:
    def __init__(self, seconds: float | None = None, cancel: Flag | None = None) -> None:
        self.seconds = inf if seconds is None else seconds
        self._cancel = cancel
        self._end = monotonic() + self.seconds

    def left(self) -> float:
        return self._end - monotonic()

    def check(self) -> None:
        if self._cancel is not None and self._cancel.is_set():
            raise UndecidedError(Cancelled())
        if monotonic() >= self._end:
            raise UndecidedError(TimedOut(self.seconds))

    def within(self, seconds: float) -> "Deadline":
        """A limit for a side job, which must not outlast this one."""
        return _ending_in(min(self.left(), seconds), self.seconds, self._cancel)

    def hasten(self, seconds: float) -> None:
        self._end = min(self._end, monotonic() + seconds)

    def __reduce__(self) -> tuple[object, ...]:
        """It travels to a worker as the time that is left, since another machine has another clock."""
        return _ending_in, (self.left(), self.seconds, None)


def _ending_in(left: float, seconds: float, cancel: Flag | None) -> Deadline:
    deadline = Deadline(seconds, cancel)
    deadline.hasten(left)
    return deadline
