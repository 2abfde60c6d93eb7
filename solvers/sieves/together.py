"""Many sums through the linear sieve together, so that NumPy's cost per call is shared."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from solekey.encoders.arithmetic.lowering import lower
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.outcome import Engine
from solekey.solvers.backend import Block
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.sieves.linear import Equation, equation_of, sums_of, with_givens

# In larger bases one puzzle is work enough, and could hold the others up.
_LARGEST_BASE = 10


class Sieved(NamedTuple):
    """A back end whose work is done. It has all the solutions, or as many as its search will ask for."""

    block: Block
    engine: Engine = "sieve"
    exact: bool = True

    def blocks(self) -> Iterator[Block]:
        yield self.block

    def core(self) -> None:
        return None


def sieve_together(problems: Sequence[DigitProblem], most: int, deadline: Deadline) -> list[Sieved | None]:
    """None for each problem that must find a back end of its own."""
    sieved: list[Sieved | None] = [None] * len(problems)
    groups: dict[tuple[int, int, int], dict[int, Equation]] = defaultdict(dict)
    for i, problem in enumerate(problems):
        if problem.sieve and problem.puzzle.base <= _LARGEST_BASE:
            try:
                equation = equation_of(problem.puzzle, lower(problem.puzzle))
            except PuzzleError:
                continue
            if equation:
                groups[problem.puzzle.base, len(equation.coefficients), len(equation.given)][i] = equation
    with suppress(UndecidedError):
        for (base, *_), group in groups.items():
            owners, keys = sums_of(list(group.values()), base).first_keys(most, deadline)
            ends = owners.searchsorted(np.arange(len(group) + 1)).tolist()
            for (i, equation), start, end in zip(group.items(), ends, ends[1:]):
                sieved[i] = Sieved(with_givens(keys[start:end], equation))
    return sieved
