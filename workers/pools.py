"""What a pool of workers is, and one of processes on this machine."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor, wait
from multiprocessing import Process, get_context, parent_process
from multiprocessing.context import BaseContext
from typing import Any, Protocol, cast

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


class _RecordingContext:
    """The usual multiprocessing context, with a list of its processes. An executor does not say which it has made."""

    def __init__(self) -> None:
        self.processes: list[Process] = []

    def Process(self, **arguments: Any) -> Process:
        self.processes.append(Process(**arguments))
        return self.processes[-1]

    def __getattr__(self, name: str) -> Any:
        return getattr(get_context(), name)


class Processes:
    def __init__(self, size: int) -> None:
        self.size = min(size, _MOST_ON_WINDOWS) if sys.platform == "win32" else size
        self._start()

    def _start(self) -> None:
        self._context = _RecordingContext()
        self._executor = ProcessPoolExecutor(self.size, cast(BaseContext, self._context), _start_worker)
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
        for worker in self._context.processes:
            # Ctrl-C can come before a worker has started.
            if worker.pid:
                worker.kill()
        self._executor.shutdown(cancel_futures=True)
