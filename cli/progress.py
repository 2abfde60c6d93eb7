"""A line on the terminal that shows a slow job to be alive."""

import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Self, TypeVar

Item = TypeVar("Item")

# Seconds before it appears, and between two drawings.
_PATIENCE, _INTERVAL = 1.0, 0.25


class Progress:
    """It is drawn by a thread of its own, since a search may have nothing to tell for a long time."""

    def __init__(self, unit: str = "", total: int | None = None) -> None:
        # How many units are done.
        self.count = 0
        self.unit = unit
        self._total = total
        self._bar: Any = None
        self._drawing = threading.Lock()
        self._finished = threading.Event()
        self._thread: threading.Thread | None = None

    def update(self, count: int, total: int) -> None:
        self.count, self._total = count, total

    def turn_page(self, number: int, pages: int) -> None:
        """The pages of each file add to those of the files before it."""
        self.update(self.count + 1, self.count + 1 - number + pages)

    def counted(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            yield item
            self.count += 1

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._finished.clear()
            self._thread = threading.Thread(target=self._draw, daemon=True)
            self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._finished.set()
        if self._thread:
            self._thread.join()

    def _draw(self) -> None:
        if self._finished.wait(_PATIENCE):
            return
        # Imported here, since most jobs are over by now.
        from tqdm import tqdm

        look = None if self.unit else "Working, {elapsed}"
        with self._drawing:
            self._bar = tqdm(initial=self.count, total=self._total, unit=f" {self.unit}", bar_format=look, leave=False)
        while not self._finished.wait(_INTERVAL):
            with self._drawing:
                self._bar.n, self._bar.total = self.count, self._total
                self._bar.refresh()
        self._bar.close()
        self._bar = None

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """While something else is written to the terminal."""
        with self._drawing:
            if self._bar is not None:
                self._bar.clear()
            yield


def awaited(items: Iterable[Item]) -> Iterator[Item]:
    """With progress shown while the next one is slow to come."""
    with Progress() as progress:
        for item in items:
            with progress.hidden():
                yield item
