"""Work spread over processes or a Dask cluster, with its results in order."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from itertools import islice
from time import perf_counter
from typing import Generic, TypeVar

from solekey.model.errors import PuzzleError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

# Seconds of work done here before a pool is worth starting, and in each task sent to it.
_WARM_UP, _TASK = 0.1, 0.1
_LARGEST_TASK = 2048


def _timed(work: Callable[[Iterable[Item]], Iterable[Outcome]], items: list[Item]) -> tuple[list[Outcome], float]:
    start = perf_counter()
    return list(work(items)), perf_counter() - start


class _Workers(Generic[Item, Outcome]):
    def __init__(self, work: Callable[[Iterable[Item]], Iterable[Outcome]], jobs: int, scheduler: str | None) -> None:
        self._work, self.count = work, jobs
        self._closing = ExitStack()
        self.deaths: tuple[type[BaseException], ...] = (BrokenExecutor,)
        self._executor = self._cluster(scheduler) if scheduler else self._processes()

    def _processes(self) -> Executor:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import active_children

        others = set(active_children())
        pool = ProcessPoolExecutor(self.count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
        self._closing.callback(pool.shutdown, cancel_futures=True)

        @self._closing.callback
        def kill() -> None:
            # Shutting down waits for running tasks, and Ctrl-C must not.
            for child in set(active_children()) - others:
                child.kill()

        return pool

    def _cluster(self, address: str) -> Executor:
        try:
            from distributed import Client, KilledWorker
        except ImportError:
            raise PuzzleError("--scheduler needs Dask: install Solekey with its extra, [cluster]") from None
        try:
            client = self._closing.enter_context(Client(address, timeout=10, set_as_default=False))
        except (OSError, ValueError) as error:
            raise PuzzleError(f"no Dask scheduler answers at {address}: {error}") from None
        self.count, self.deaths = max(sum(client.nthreads().values()), 1), (KilledWorker,)
        executor: Executor = client.get_executor(pure=False)
        return executor

    def submit(self, items: list[Item]) -> "Future[tuple[list[Outcome], float]]":
        try:
            return self._executor.submit(_timed, self._work, items)
        except BrokenExecutor:
            self.close()
            self._executor = self._processes()
            return self.submit(items)

    def alone(self, items: list[Item], lost: Callable[[Item], Outcome]) -> list[Outcome]:
        """With nothing else running, so that an item which kills its worker can be found by halving."""
        try:
            return self.submit(items).result()[0]
        except self.deaths:
            half = len(items) // 2
            return self.alone(items[:half], lost) + self.alone(items[half:], lost) if half else [lost(items[0])]

    def close(self) -> None:
        self._closing.close()


def spread(
    work: Callable[[Iterable[Item]], Iterable[Outcome]],
    items: Iterable[Item],
    lost: Callable[[Item], Outcome],
    jobs: int = 1,
    scheduler: str | None = None,
) -> Iterator[Outcome]:
    """`work` gives one outcome for each item, and `lost` the outcome of one that kills every worker it is sent to."""
    if jobs < 1:
        raise PuzzleError(f"jobs must be 1 or more, not {jobs}")
    if jobs == 1 and not scheduler:
        yield from work(items)
        return
    items, size, spent = iter(items), 1, 0.0

    def resized(task: list[Item], seconds: float) -> int:
        return int(max(1, min(len(task) * _TASK / (seconds + 1e-6), 4 * len(task), _LARGEST_TASK)))

    while not scheduler and spent < _WARM_UP:
        if not (task := list(islice(items, size))):
            return
        outcomes, seconds = _timed(work, task)
        size, spent = resized(task, seconds), spent + seconds
        yield from outcomes
    workers = _Workers(work, jobs, scheduler)
    running: deque[tuple[list[Item], Future[tuple[list[Outcome], float]]]] = deque()
    try:
        while True:
            while len(running) < 6 * workers.count and (task := list(islice(items, size))):
                running.append((task, workers.submit(task)))
            if not running:
                return
            task, future = running.popleft()
            try:
                outcomes, seconds = future.result()
                size = resized(task, seconds)
            except workers.deaths:
                for _, other in running:
                    other.exception()
                outcomes = workers.alone(task, lost)
            yield from outcomes
    finally:
        workers.close()
