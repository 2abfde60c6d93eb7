"""Where tasks run: in processes on this machine, or on a Dask cluster."""

import operator
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor, wait
from multiprocessing import active_children, parent_process
from time import monotonic
from typing import Any, Protocol

from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError

# Seconds between looks at the deadline, and at whether a cluster is still there.
_POLL = 0.1
# Seconds that a cluster may be out of reach or without workers. Dask restarts a dead worker in one or two.
_CLUSTER_PATIENCE = 10.0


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
        self.size = size
        self._not_ours = set(active_children())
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
            wait([future], _POLL)
        try:
            return future.result()
        except (BrokenExecutor, CancelledError):
            raise WorkerDiedError from None

    def close(self) -> None:
        # Shutting down waits for running tasks, and Ctrl-C must not.
        for child in set(active_children()) - self._not_ours:
            child.kill()
        self._executor.shutdown(cancel_futures=True)


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise PuzzleError("a scheduler needs Dask: install Solekey with its extra, [cluster]") from None
        self._address = address
        try:
            self._client = Client(address, timeout=_CLUSTER_PATIENCE, set_as_default=False)
        except (OSError, ValueError) as error:
            raise PuzzleError(f"no Dask scheduler answers at {address}: {error}") from None
        self.size = max(self._threads(), 1)

    def _lost(self) -> PuzzleError:
        return PuzzleError(f"the Dask scheduler at {self._address} was lost, so the work is not complete")

    def _threads(self) -> int:
        if self._client.status != "running":
            raise self._lost()
        try:
            return sum(self._client.nthreads().values())
        except (OSError, CancelledError):
            raise self._lost() from None

    def submit(self, task: Callable[[], Any]) -> Any:
        import cloudpickle

        if self._client.status != "running":
            raise self._lost()
        # The scheduler unpickles what it is sent. As bytes, the task needs Solekey only on the workers.
        unpacked = self._client.submit(pickle.loads, cloudpickle.dumps(task), pure=False)
        return self._client.submit(operator.call, unpacked, pure=False)

    def result(self, future: Any, deadline: Deadline) -> Any:
        from distributed import KilledWorker

        staffed_at = monotonic()
        while True:
            try:
                return future.result(_POLL)
            except TimeoutError:
                deadline.check()
            except KilledWorker:
                raise WorkerDiedError from None
            except (OSError, CancelledError):
                raise self._lost() from None
            except (ImportError, AttributeError) as error:
                raise PuzzleError(f"the cluster's workers need this same Solekey installed: {error}") from None
            if self._threads():
                staffed_at = monotonic()
            elif monotonic() > staffed_at + _CLUSTER_PATIENCE:
                raise PuzzleError(f"the Dask cluster at {self._address} has no workers")

    def close(self) -> None:
        self._client.close()
