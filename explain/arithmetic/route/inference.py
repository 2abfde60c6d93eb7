"""What every technique of deduction gives."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from solekey.model.deductions import Domains, Equation, Reason, Ways

# The most ways of filling something in that a step lists. A reader checks no more.
MOST_WAYS = 8


class Inference(NamedTuple):
    reason: Reason
    # What is left of each domain that it narrows. An empty domain, or no domain at all, is a contradiction.
    reduced: Domains

    @property
    def fails(self) -> bool:
        return not self.reduced or not all(self.reduced.values())

    @property
    def ways_listed(self) -> int:
        """How many fillings a reader must check."""
        return len(self.reason.ways + self.reason.spoilt) if isinstance(self.reason, Ways) else 0


# All that one technique makes of one part of the puzzle. No two of its inferences narrow the same domain.
Technique: TypeAlias = Callable[[Domains], list[Inference]]


def fixing(reason: Reason, values: dict[str, int], domains: Domains) -> Inference:
    """That unknowns have these values, which fails if one of them cannot."""
    for name, value in values.items():
        if value not in domains[name]:
            return Inference(reason, {name: ()})
    return Inference(reason, {name: (value,) for name, value in values.items()})


def from_ways(equation: Equation | None, ways: Sequence[dict[str, int]], domains: Domains) -> list[Inference]:
    """Keeps only the values that occur in one of the ways."""
    reduced = {}
    for name in ways[0] if ways else ():
        values = tuple(sorted({way[name] for way in ways}))
        if values != domains[name]:
            reduced[name] = values
    if ways and not reduced:
        return []
    return [Inference(Ways(equation, tuple(ways)), reduced)]
