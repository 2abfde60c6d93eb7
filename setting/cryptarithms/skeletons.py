"""Long multiplications and divisions in blanks, with few digits shown."""

import re
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from solekey.model.assertions import Given
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.setting.cryptarithms.drawing import is_long, worked_out
from solekey.setting.cryptarithms.proposals import Proposal, read_back
from solekey.setting.orders import Sort
from solekey.solvers.backend import Block
from solekey.solvers.digit_problem import DigitProblem

# The digits that are shown before any solution is listed, which keeps the list short.
_SHOWN_AT_FIRST = 2


class _Shape(NamedTuple):
    # The digits of the multiplicand and multiplier, or of the divisor and quotient.
    sizes: tuple[tuple[int, int], ...]
    # The share of the digits that is shown, even if fewer would do.
    shown: float = 0


_SHAPES = (
    _Shape(((2, 2), (3, 2)), shown=0.4),
    _Shape(((2, 2), (3, 2), (3, 3)), shown=0.33),
    _Shape(((2, 2), (3, 2))),
    _Shape(((3, 2), (2, 3), (3, 3))),
    _Shape(((3, 3), (4, 2))),
    _Shape(((3, 3), (4, 3))),
)


class Skeletons:
    levels = len(_SHAPES)

    def __init__(self, sort: Sort, random: Random) -> None:
        self._sort = sort
        self._random = random

    def _drawing(self, shape: _Shape) -> str | None:
        sizes = self._random.choice(shape.sizes)
        if self._sort == "multiplication":
            sizes = max(sizes), min(sizes)
        first, second = (self._random.randrange(10 ** (size - 1), 10**size) for size in sizes)
        if self._sort == "division":
            # By custom a skeleton leaves no remainder.
            first, second = first * second, first
        return worked_out(self._sort, first, second) if is_long(self._sort, first, second) else None

    def _enough_to_show(self, blanks: Cryptarithm, digits: str, deadline: Deadline) -> list[int] | None:
        """The places of digits that leave one solution, and of which none can be spared."""
        key = np.array(list(map(int, digits)))
        shown = self._random.sample(range(len(digits)), _SHOWN_AT_FIRST)
        solutions = _solutions(blanks, digits, shown, deadline)
        if solutions is None:
            return None
        while len(solutions) > 1:
            # The digit that the fewest of the other solutions share.
            place = int((solutions == key).sum(axis=0).argmin())
            shown.append(place)
            solutions = solutions[solutions[:, place] == key[place]]
        for place in shown[:-1]:
            others = [other for other in shown if other != place]
            solutions = _solutions(blanks, digits, others, deadline)
            if solutions is not None and len(solutions) == 1:
                shown = others
        return shown

    def propose(self, level: int, deadline: Deadline) -> Proposal | None:
        shape = _SHAPES[level]
        drawing = self._drawing(shape)
        if drawing is None:
            return None
        digits = re.sub("[^0-9]", "", drawing)
        shown = self._enough_to_show(read_back(_showing(drawing, [])), digits, deadline)
        if shown is None:
            return None
        hidden = [place for place in range(len(digits)) if place not in shown]
        shown += self._random.sample(hidden, max(round(shape.shown * len(digits)) - len(shown), 0))
        return Proposal(_showing(drawing, shown))


def _showing(drawing: str, places: list[int]) -> str:
    """With a blank for each digit but those at the places, which count digits in reading order."""
    marks = list(drawing)
    for place, digit in enumerate(re.finditer("[0-9]", drawing)):
        if place not in places:
            marks[digit.start()] = "?"
    return "".join(marks)


def _solutions(blanks: Cryptarithm, digits: str, shown: list[int], deadline: Deadline) -> Block | None:
    """All that have the digits shown. None if that is too much work for a sieve."""
    givens = tuple(Given(blanks.blanks[place], digits[place]) for place in shown)
    sieve = DigitProblem(replace(blanks, givens=givens)).cheapest_sieve(deadline)
    return np.concatenate(list(sieve.blocks())) if sieve else None
