"""The search that all three sieves share: extend every partial key at once, a stage at a time.

It is breadth first within a chunk, which keeps NumPy busy, and depth first across chunks, which bounds memory and
brings the first solutions early.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.model.deadline import Deadline
from solekey.model.outcome import Engine
from solekey.solvers.backend import Block

# Arrays whose last axis runs over partial keys.
Frontier: TypeAlias = tuple[NDArray[Any], ...]
# Gives the surviving children of a frontier, in as many pieces as it needs to.
Stage: TypeAlias = Callable[[Frontier], Iterator[Frontier]]

_CHUNK = 1 << 13
_SAMPLE = 256

# Once glibc has freed a block this large it reuses smaller ones, instead of mapping fresh pages for each array.
np.empty(1 << 24, np.uint8)


class Estimate(NamedTuple):
    nodes: float
    solutions: float


def size(frontier: Frontier) -> int:
    return int(frontier[0].shape[-1])


def pick(frontier: Frontier, chosen: NDArray[np.intp]) -> Frontier:
    return tuple([array.take(chosen, axis=-1) for array in frontier])


def _children(stage: Stage, frontier: Frontier) -> Iterator[Frontier]:
    if size(frontier) <= _CHUNK:
        return stage(frontier)
    chunks = (tuple([a[..., i : i + _CHUNK] for a in frontier]) for i in range(0, size(frontier), _CHUNK))
    return (child for chunk in chunks for child in stage(chunk))


def walk(start: Frontier, stages: Sequence[Stage], deadline: Deadline) -> Iterator[Frontier]:
    """What survives every stage."""
    stack = [iter([start])]
    while stack:
        deadline.check()
        frontier = next(stack[-1], None)
        if frontier is None:
            stack.pop()
        elif not size(frontier):
            continue
        elif len(stack) > len(stages):
            yield frontier
        else:
            stack.append(_children(stages[len(stack) - 1], frontier))


@dataclass
class Sieve:
    """A walk as a back end."""

    start: Frontier
    stages: Sequence[Stage]
    finish: Callable[[Frontier], Block]
    deadline: Deadline
    engine: Engine = "sieve"
    exact: bool = True

    @classmethod
    def empty(cls, deadline: Deadline) -> "Sieve":
        return cls((np.empty((0, 0), np.uint8),), [], lambda frontier: frontier[0], deadline)

    def blocks(self) -> Iterator[Block]:
        return map(self.finish, walk(self.start, self.stages, self.deadline))

    def core(self) -> None:
        return None

    def estimate(self) -> Estimate:
        """Knuth's estimate of a search tree's size, from a sample of each level scaled up."""
        random = np.random.default_rng(0)
        frontier, scale, nodes = self.start, 1.0, 0.0
        for stage in self.stages:
            self.deadline.check()
            frontier = tuple(np.concatenate(arrays, axis=-1) for arrays in zip(*stage(frontier)))
            if not frontier or not size(frontier):
                return Estimate(nodes, 0)
            nodes += scale * size(frontier)
            if size(frontier) > _SAMPLE:
                scale *= size(frontier) / _SAMPLE
                frontier = pick(frontier, random.choice(size(frontier), _SAMPLE, replace=False))
        return Estimate(nodes, scale * size(frontier))
