"""When a search must stop: at a time limit, or when its caller cancels it. Long loops poll this."""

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
    """Seconds, less those of any pause. A deadline shares one with the deadlines within it."""

    skipped = 0.0

    def now(self) -> float:
        return monotonic() - self.skipped


class Deadline:
    def __init__(self, seconds: float | None = None, cancel: Flag | None = None, stats: Stats | None = None) -> None:
        # A deadline goes wherever a search goes, so it also carries the tally, if one is kept.
        self.stats = stats
        self.seconds = inf if seconds is None else seconds
        self._cancel = cancel
        self._clock = _Clock()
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
        side = Deadline(self.seconds, self._cancel)
        side._clock, side._end = self._clock, self._end
        side.hasten(seconds)
        return side

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For work that is no part of a search, such as building an index on first use. Its time is not counted."""
        stopped_at = self._clock.now()
        try:
            yield
        finally:
            self._clock.skipped = monotonic() - stopped_at

    def hasten(self, seconds: float) -> None:
        self._end = min(self._end, self._clock.now() + seconds)

    def __reduce__(self) -> tuple[object, ...]:
        """It travels to a worker as the time that is left, since another machine has another clock."""
        return _ending_in, (self.left(), self.seconds)


def _ending_in(left: float, seconds: float) -> Deadline:
    deadline = Deadline(seconds)
    deadline.hasten(left)
    return deadline
