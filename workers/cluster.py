"""A Dask cluster as a pool."""

import operator
import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError
from time import monotonic
from typing import Any

import cloudpickle
from distributed import Client, KilledWorker

from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.workers.pools import POLL, WorkerDiedError

# Seconds that a cluster may be out of reach or without workers. Dask restarts a dead worker in one or two.
_CLUSTER_PATIENCE = 10.0


class Cluster:
    def __init__(self, address: str) -> None:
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
        if self._client.status != "running":
            raise self._lost()
        # The scheduler unpickles what it is sent. As bytes, the task needs Solekey only on the workers.
        unpacked = self._client.submit(pickle.loads, cloudpickle.dumps(task), pure=False)
        return self._client.submit(operator.call, unpacked, pure=False)

    def result(self, future: Any, deadline: Deadline) -> Any:
        staffed_at = monotonic()
        while True:
            try:
                return future.result(POLL)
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
