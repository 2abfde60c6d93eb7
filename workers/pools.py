"""What a pool of workers is, and one of processes on this machine."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor, wait
from multiprocessing import parent_process
from typing import Any, Protocol

from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError

# Seconds between looks at the deadline, and at whether a cluster is still there.
POLL = 0.1
# A larger process pool is an error there.
_MOST_ON_WINDOWS = 61


class WorkerDiedError(Exception):
    """A task was lost with the worker that had it."""


class Pool(Protocol):
    # How many tasks run at once.
    size: int

    def submit(self, task: Callable[[], Any]) -> Any:
        """Starts a task, and returns what `result` knows it by."""

    def result(self, future: Any, deadline: Deadline) -> Any: ...

    def close(self) -> None:
        """Abandons the tasks that are running."""


def _start_worker() -> None:
    # Ctrl-C is the parent's to handle. A forked worker must not run the parent's handler for SIGTERM either.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)


class Processes:
    def __init__(self, size: int) -> None:
        self.size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._start()

    def _start(self) -> None:
        self._executor = ProcessPoolExecutor(self.size, initializer=_start_worker)
        # An empty task tells workers that cannot start from workers that a puzzle kills.
        if self._executor.submit(int).exception():
            self.close()
            raise PuzzleError(
                "worker processes could not start. They import the main script, so a script that uses several jobs "
                'must keep its work under `if __name__ == "__main__":`'
            )

    def submit(self, task: Callable[[], Any]) -> Future[Any]:
        try:
            return self._executor.submit(task)
        except BrokenExecutor:
            self.close()
            self._start()
            return self.submit(task)

    def result(self, future: Future[Any], deadline: Deadline) -> Any:
        while not future.done():
            deadline.check()
            wait([future], POLL)
        try:
            return future.result()
        except (BrokenExecutor, CancelledError):
            raise WorkerDiedError from None

    def close(self) -> None:
        # Shutting down waits for running tasks, and Ctrl-C must not.
        # Only this private attribute tells its workers from the program's other children. It is None once shut down.
        for worker in list((self._executor._processes or {}).values()):
            worker.kill()
        self._executor.shutdown(cancel_futures=True)
