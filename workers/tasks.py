"""Work cut into tasks for a pool of workers, with its results in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from time import perf_counter
from typing import Any, Generic, TypeAlias, TypeVar

from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.workers.pools import Pool, Processes, WorkerDiedError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")
# Gives one outcome for each item.
Work: TypeAlias = Callable[[Iterable[Item]], Iterable[Outcome]]

# Seconds of work done here before a pool is started, which takes about as long.
_WARM_UP = 0.1
# Seconds of work in a task: a hundred times the cost of sending it.
_TASK_SECONDS = 0.1
# A task grows by at most this factor, up to this many items, in case the next items are slower.
_GROWTH, _LARGEST_TASK = 4, 2048
# Tasks sent ahead for each worker, so that one slow task does not leave the others idle.
_QUEUED = 6


def _timed(work: Work[Item, Outcome], items: list[Item]) -> tuple[list[Outcome], float]:
    start = perf_counter()
    outcomes = list(work(items))
    return outcomes, perf_counter() - start


class _Tasks(Generic[Item]):
    """Items in lists whose length follows how long the last one took."""

    def __init__(self, items: Iterable[Item]) -> None:
        self._items = iter(items)
        self._length = 1

    def take(self) -> list[Item]:
        return list(islice(self._items, self._length))

    def took(self, task: list[Item], seconds: float) -> None:
        fitting = int(len(task) * _TASK_SECONDS / (seconds + 1e-6))
        self._length = max(1, min(fitting, _GROWTH * len(task), _LARGEST_TASK))


def spread(
    work: Work[Item, Outcome],
    items: Iterable[Item],
    lost: Callable[[Item], Outcome],
    jobs: int,
    scheduler: str | None,
    deadline: Deadline,
) -> Iterator[Outcome]:
    """`lost` gives the outcome of an item that kills every worker it is sent to."""
    if jobs < 1:
        raise PuzzleError(f"jobs must be 1 or more, not {jobs}")
    if jobs == 1 and not scheduler:
        yield from work(items)
        return
    tasks = _Tasks(items)
    spent = 0.0
    while not scheduler and spent < _WARM_UP:
        task = tasks.take()
        if not task:
            return
        outcomes, seconds = _timed(work, task)
        tasks.took(task, seconds)
        spent += seconds
        yield from outcomes
    pool = _cluster(scheduler) if scheduler else Processes(jobs)
    with closing(pool):
        yield from _pooled(pool, work, tasks, lost, deadline)


def _cluster(address: str) -> Pool:
    try:
        from solekey.workers.cluster import Cluster

        return Cluster(address)
    except ImportError:
        raise PuzzleError("a scheduler needs Dask: install Solekey with its extra, [cluster]") from None


def _pooled(
    pool: Pool, work: Work[Item, Outcome], tasks: _Tasks[Item], lost: Callable[[Item], Outcome], deadline: Deadline
) -> Iterator[Outcome]:
    def alone(task: list[Item]) -> list[Outcome]:
        """Finds by halving the item that kills its worker."""
        with suppress(WorkerDiedError):
            outcomes: list[Outcome] = pool.result(pool.submit(partial(_timed, work, task)), deadline)[0]
            return outcomes
        if len(task) == 1:
            return [lost(task[0])]
        half = len(task) // 2
        return alone(task[:half]) + alone(task[half:])

    running: deque[tuple[list[Item], Any]] = deque()
    while True:
        while len(running) < _QUEUED * pool.size and (task := tasks.take()):
            running.append((task, pool.submit(partial(_timed, work, task))))
        if not running:
            return
        task, future = running.popleft()
        try:
            outcomes, seconds = pool.result(future, deadline)
            tasks.took(task, seconds)
        except WorkerDiedError:
            # Any running task may be to blame, so this one is tried again when they have all ended.
            for _, other in running:
                with suppress(WorkerDiedError):
                    pool.result(other, deadline)
            outcomes = alone(task)
        yield from outcomes
