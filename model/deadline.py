"""When a search must stop: at a time limit, or when its caller cancels it. Long loops poll this."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Protocol

from solekey.model.errors import UndecidedError
from solekey.model.findings.common import Cancelled, TimedOut
from solekey.model.stats import Stats


class Flag(Protocol):
    """Such as a `threading.Event`."""

    def is_set(self) -> bool: ...


class _Clock:
    """Seconds, less those that were `uncounted`."""

    skipped = 0.0

    def now(self) -> float:
        return monotonic() - self.skipped


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.clock = _Clock()


_this_thread = _PerThread()


@contextmanager
def uncounted() -> Iterator[None]:
    """For work that is no part of a search. This thread's deadlines are put off by as long as it takes."""
    clock = _this_thread.clock
    stopped_at = clock.now()
    try:
        yield
    finally:
        clock.skipped = monotonic() - stopped_at


class Deadline:
    def __init__(self, seconds: float | None = None, cancel: Flag | None = None, stats: Stats | None = None) -> None:
        # A deadline goes wherever a search goes, so it also carries the tally, if one is kept.
        self.stats = stats
        self.seconds = inf if seconds is None else seconds
        self._cancel = cancel
        self._clock = _this_thread.clock
        self._end = self._clock.now() + self.seconds

    def left(self) -> float:
        return self._end - self._clock.now()

    def check(self) -> None:
        if self._cancel is not None and self._cancel.is_set():
            raise UndecidedError(Cancelled())
        if self._clock.now() >= self._end:
            raise UndecidedError(TimedOut(self.seconds))

    def within(self, seconds: float) -> "Deadline":
        """A limit for a side job, which must not outlast this one."""
        return _ending_in(min(self.left(), seconds), self.seconds, self._cancel)

    def hasten(self, seconds: float) -> None:
        self._end = min(self._end, self._clock.now() + seconds)

    def __reduce__(self) -> tuple[object, ...]:
        """It travels to a worker as the time that is left, since another machine has another clock."""
        return _ending_in, (self.left(), self.seconds, None)


def _ending_in(left: float, seconds: float, cancel: Flag | None) -> Deadline:
    deadline = Deadline(seconds, cancel)
    deadline.hasten(left)
    return deadline
