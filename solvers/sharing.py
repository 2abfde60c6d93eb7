"""One proof shared between workers, by cube and conquer.

A *cube* gives values to the first few symbols. Every key lies in exactly one, so searching all cubes is a whole search.
They are dealt round like cards, since the hard ones lie side by side.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, product
from math import inf
from typing import NamedTuple

import numpy as np

from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.checks import ProofLost
from solekey.model.findings.common import Finding
from solekey.model.stats import Stats
from solekey.solvers.backend import Block
from solekey.solvers.driver import Search
from solekey.solvers.problem import Problem
from solekey.workers.tasks import spread

# In sums of base 15 and 16, about 100 cubes of three symbols took any work, and of two symbols only 10 to 20.
_CUBE_SYMBOLS = 3
# Each share is encoded anew, and with few of them the last keeps the other workers waiting.
_SHARES_PER_JOB = 8
_SHARES_FOR_A_CLUSTER = 64


class _Answer(NamedTuple):
    keys: list[Key]
    stopped: Finding | None
    conflicts: int = 0


class SharedSolver:
    """A solver for a proof. It gives at most two solutions from each share, which is enough to end one."""

    exact = True

    def __init__(self, problem: Problem, deadline: Deadline, jobs: int, scheduler: str | None) -> None:
        solver = problem.solver(deadline)
        self.engine = solver.engine
        self.name = solver.name
        self._problem = problem
        self._deadline = deadline
        self._jobs = jobs
        self._scheduler = scheduler
        self._excluded: list[Key] = []

    def exclude(self, key: Key) -> None:
        self._excluded.append(key)

    def blocks(self) -> Iterator[Block]:
        problem, deadline = self._problem, self._deadline
        shares = _SHARES_FOR_A_CLUSTER if self._scheduler else _SHARES_PER_JOB * self._jobs
        work = partial(_search, problem, self._excluded, shares, deadline)
        for answer in spread(work, range(shares), _lost, self._jobs, self._scheduler, deadline):
            if deadline.stats:
                deadline.stats.counts["conflicts"] += answer.conflicts
            for key in answer.keys:
                yield np.array([[problem.alphabet.index(value) for value in key]], np.uint8)
            if answer.stopped:
                raise UndecidedError(answer.stopped)

    def core(self) -> None:
        return None


def _search(
    problem: Problem, excluded: Sequence[Key], shares: int, deadline: Deadline, numbers: Iterable[int]
) -> Iterator[_Answer]:
    # The search within a cube needs a symbol left to split on.
    symbols = min(_CUBE_SYMBOLS, len(problem.puzzle.symbols) - 1)
    for number in numbers:
        own = deadline.within(inf)
        own.stats = Stats()
        cubes = islice(product(range(len(problem.alphabet)), repeat=symbols), number, None, shares)
        try:
            solver = problem.solver(own)
        except UndecidedError as error:
            yield _Answer([], error.finding)
            continue
        for key in excluded:
            solver.exclude(key)
        solver.cubes = list(cubes)
        search = Search(problem, own, solver)
        keys = search.first(2)
        yield _Answer(keys, search.stopped, own.stats.counts["conflicts"])


def _lost(share: int) -> _Answer:
    return _Answer([], ProofLost())
