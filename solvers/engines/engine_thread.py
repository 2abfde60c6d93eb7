"""Calls into Z3 and python-sat, made on a thread of their own.

Python hears Ctrl-C and sees a deadline only between its own instructions. Left to themselves both libraries install
signal handlers, and leave them broken. So the caller's thread only waits, and stops the library when it must.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from solekey.model.deadline import Deadline

T = TypeVar("T")

# Seconds between looks at the deadline: less than a person notices.
_POLL_SECONDS = 0.02


class EngineThread:
    def __init__(self, deadline: Deadline, interrupt: Callable[[], object] | None = None) -> None:
        """Without `interrupt`, each call must be short enough to wait for."""
        self._deadline = deadline
        self._interrupt = interrupt
        self._thread = ThreadPoolExecutor(1)

    def run(self, call: Callable[[], T]) -> T:
        """However this ends, the call is over by then."""
        self._deadline.check()
        future = self._thread.submit(call)
        try:
            while not wait([future], _POLL_SECONDS).done:
                self._deadline.check()
        finally:
            # More than once, since an interrupt that comes before the search has begun is lost.
            while not future.done():
                if self._interrupt:
                    self._interrupt()
                wait([future], _POLL_SECONDS)
        return future.result()

    def iterate(self, answers: Iterator[T]) -> Iterator[T]:
        """Each answer is worked out on the thread, and only when it is asked for. None of them may be None."""
        while True:
            answer = self.run(lambda: next(answers, None))
            if answer is None:
                return
            yield answer
