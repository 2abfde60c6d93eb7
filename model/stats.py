"""What a search cost. Several searches for one result add to one tally."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from time import perf_counter
from typing import Any, Literal, TypeAlias, TypeVar, get_args

Item = TypeVar("Item")
Stage: TypeAlias = Literal["encode", "sieve", "solver", "check", "certificate"]
Quantity: TypeAlias = Literal["variables", "clauses", "conflicts", "partial_keys"]

_DECIMALS = 4


class Stats:
    def __init__(self) -> None:
        self._started = perf_counter()
        self._seconds: dict[Stage, float] = defaultdict(float)
        self.counts: Counter[Quantity] = Counter()

    def spent(self, stage: Stage, since: float) -> None:
        """`since` is a reading of `perf_counter`."""
        self._seconds[stage] += perf_counter() - since

    def timed(self, stage: Stage, items: Iterator[Item]) -> Iterator[Item]:
        """The items, none of which is None. Only the time that it takes to make them counts, and no time twice."""
        while True:
            started, counted = perf_counter(), sum(self._seconds.values())
            try:
                item = next(items, None)
            finally:
                in_other_stages = sum(self._seconds.values()) - counted
                self.spent(stage, started + in_other_stages)
            if item is None:
                return
            yield item

    def formula_has(self, variables: int, clauses: int) -> None:
        """The largest formula is the one that is reported."""
        if clauses >= self.counts["clauses"]:
            self.counts["variables"] = variables
            self.counts["clauses"] = clauses

    def to_dict(self) -> dict[str, Any]:
        seconds = [*self._seconds.items(), ("total", perf_counter() - self._started)]
        record: dict[str, Any] = {"seconds": {stage: round(value, _DECIMALS) for stage, value in seconds}}
        for quantity in get_args(Quantity):
            record[quantity] = self.counts[quantity]
        return record
