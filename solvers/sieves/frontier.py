"""The search that all the sieves share: extend every partial key at once, a stage at a time.

It is breadth first within a chunk, which keeps NumPy busy, and depth first across chunks, which bounds memory and
brings the first solutions early.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from solekey.model.deadline import Deadline
from solekey.model.outcome import Engine
from solekey.solvers.backend import Block

# Partial keys, as a named tuple of arrays whose last axis runs over the keys. Each sieve has a type of its own.
Frontier = TypeVar("Frontier", bound=tuple[NDArray[Any], ...])
# Gives the surviving children of a frontier, in as many pieces as it needs to.
Stage: TypeAlias = Callable[[Frontier], Iterator[Frontier]]

# The most partial keys that a stage is given at once. Counting the solutions of 40 products took 0.75 s with 2**10,
# 0.39 s with this and 0.30 s with 2**16. Larger chunks take more memory, and bring the first solution later.
_CHUNK = 1 << 13
# The partial keys that an estimate follows at each level. It only has to tell orders of magnitude apart.
_SAMPLE = 256


class Estimate(NamedTuple):
    """The size of a search tree. Its nodes are the partial keys that survive a stage."""

    nodes: float
    solutions: float


def size(frontier: Frontier) -> int:
    """How many partial keys it has, which any of its arrays can tell."""
    return int(frontier[0].shape[-1])


def _with_arrays(frontier: Frontier, arrays: Iterable[NDArray[Any]]) -> Frontier:
    """Another frontier of the same type."""
    frontier_type: Callable[..., Frontier] = type(frontier)
    return frontier_type(*arrays)


def pick(frontier: Frontier, chosen: NDArray[np.intp]) -> Frontier:
    """The partial keys at these positions."""
    return _with_arrays(frontier, [array.take(chosen, axis=-1) for array in frontier])


def _chunks(frontier: Frontier, chunk: int) -> Iterator[Frontier]:
    for start in range(0, size(frontier), chunk):
        yield _with_arrays(frontier, [array[..., start : start + chunk] for array in frontier])


def _joined(pieces: Sequence[Frontier]) -> Frontier:
    if len(pieces) == 1:
        return pieces[0]
    return _with_arrays(pieces[0], [np.concatenate(arrays, axis=-1) for arrays in zip(*pieces)])


def _children(stage: Stage[Frontier], frontier: Frontier, chunk: int) -> Iterator[Frontier]:
    if size(frontier) <= chunk:
        return stage(frontier)
    return (child for piece in _chunks(frontier, chunk) for child in stage(piece))


def walk(start: Frontier, stages: Sequence[Stage[Frontier]], deadline: Deadline, chunks: int = 1) -> Iterator[Frontier]:
    """What survives every stage. Each is given up to this many chunks at once."""
    stack = [iter([start])]
    while stack:
        deadline.check()
        frontier = next(stack[-1], None)
        if deadline.stats and frontier is not None:
            deadline.stats.counts["partial_keys"] += size(frontier)
        if frontier is None:
            stack.pop()
        elif not size(frontier):
            continue
        elif len(stack) > len(stages):
            yield frontier
        else:
            stack.append(_children(stages[len(stack) - 1], frontier, chunks * _CHUNK))


@dataclass
class Sieve:
    """A walk as a back end."""

    # The frontier that holds only the empty key.
    start: tuple[NDArray[Any], ...]
    stages: Sequence[Stage[Any]]
    # Reads whole keys out of a frontier that has passed every stage.
    finish: Callable[[Any], Block]
    deadline: Deadline
    engine: Engine = "sieve"
    exact: bool = True

    @classmethod
    def empty(cls, deadline: Deadline) -> "Sieve":
        """For a puzzle that is known to have no solution."""
        no_keys = np.empty((0, 0), np.uint8)
        return cls((no_keys,), [], lambda frontier: no_keys, deadline)

    def blocks(self) -> Iterator[Block]:
        return map(self.finish, walk(self.start, self.stages, self.deadline))

    def core(self) -> None:
        return None

    def estimate(self, sample_size: int = _SAMPLE) -> Estimate:
        """From a sample of each level, scaled up. After Knuth, "Estimating the efficiency of backtrack programs".

        The first levels are small enough to follow in full. The walk then starts after them, so no work is done twice.
        """
        sample = self.start
        # How many partial keys of the whole tree each one in the sample stands for.
        scale = 1.0
        nodes = 0.0
        for level, stage in enumerate(list(self.stages)):
            self.deadline.check()
            if size(sample) > sample_size:
                scale *= size(sample) / sample_size
                sample = pick(sample, np.random.default_rng(level).choice(size(sample), sample_size, replace=False))
            pieces = list(stage(sample))
            if not any(map(size, pieces)):
                return Estimate(nodes, 0)
            sample = _joined(pieces)
            nodes += scale * size(sample)
            if scale == 1:
                self.start, self.stages = sample, self.stages[1:]
        return Estimate(nodes, scale * size(sample))
