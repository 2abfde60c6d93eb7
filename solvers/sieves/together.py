"""Many sums through the linear sieve together, so that NumPy's cost per call is shared."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from solekey.encoders.arithmetic.lowering.passes import lower_puzzle
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.outcome import Engine
from solekey.solvers.backend import Block
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.sieves.linear import LinearEquation, equation_of, sums_of, with_givens

# In larger bases one puzzle is work enough, and could hold the others up.
_LARGEST_BASE = 10
# Too short to notice on top of a puzzle's own time limit.
_LOWERING_SECONDS = 0.1


class Sieved(NamedTuple):
    """A back end whose work is done. It has all the solutions, or as many as its search will ask for."""

    block: Block
    engine: Engine = "sieve"
    exact: bool = True

    def blocks(self) -> Iterator[Block]:
        yield self.block

    def core(self) -> None:
        return None


def _equation_to_share(problem: DigitProblem, deadline: Deadline) -> LinearEquation | None:
    if not problem.sieve or problem.puzzle.base > _LARGEST_BASE:
        return None
    try:
        return equation_of(problem.puzzle, lower_puzzle(problem.puzzle, deadline))
    except (PuzzleError, UndecidedError):
        # It is raised again, and reported, when the problem looks for a back end of its own.
        return None


def sieve_together(problems: Sequence[DigitProblem], most: int, deadline: Deadline) -> list[Sieved | None]:
    """Up to `most` solutions of each problem, or None for one that must find a back end of its own."""
    # Equations of one shape can share a sieve. Each is filed under its problem's position.
    groups: dict[tuple[int, int, int], dict[int, LinearEquation]] = defaultdict(dict)
    # Only products and the like can run out of time here, and they share no sieve.
    briefly = deadline.within(_LOWERING_SECONDS)
    for position, problem in enumerate(problems):
        equation = _equation_to_share(problem, briefly)
        if equation:
            shape = (problem.puzzle.base, len(equation.coefficients), equation.used.bit_count())
            groups[shape][position] = equation

    sieved: list[Sieved | None] = [None] * len(problems)
    # If time runs out, the groups that are left stay None.
    with suppress(UndecidedError):
        for (base, _, _), group in groups.items():
            equation_of_key, keys = sums_of(list(group.values()), base).first_keys(most, deadline)
            # Where each equation's keys start, and where the last one's end.
            starts = equation_of_key.searchsorted(np.arange(len(group) + 1)).tolist()
            for (position, equation), start, end in zip(group.items(), starts, starts[1:]):
                sieved[position] = Sieved(with_givens(keys[start:end], equation))
    return sieved
