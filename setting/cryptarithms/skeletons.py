"""Long multiplications and divisions in blanks, with few digits shown."""

import re
from random import Random
from typing import NamedTuple

from solekey.model.deadline import Deadline
from solekey.setting.cryptarithms.drawing import is_long, worked_out
from solekey.setting.cryptarithms.outlines import DigitPlace, WorkingOutline
from solekey.setting.cryptarithms.proposals import Aim, Proposal
from solekey.setting.orders import Sort

# The digits that are shown before any solution is listed, which keeps the list short.
_SHOWN_AT_FIRST = 2


class _Shape(NamedTuple):
    # The digits of the multiplicand and multiplier, or of the divisor and quotient.
    sizes: tuple[tuple[int, int], ...]
    # The share of the digits that is shown, even if fewer would do.
    shown: float = 0
    # Whether it shows only the digits that tell a person least.
    is_guarded: bool = False


# By grade.
_SHAPES = {
    1: (_Shape(((2, 2), (3, 2)), shown=0.4), _Shape(((2, 2), (3, 2), (3, 3)), shown=0.33)),
    2: (_Shape(((3, 2), (2, 3), (3, 3), (4, 2))),),
    3: (_Shape(((3, 3), (4, 2))), _Shape(((3, 2), (2, 3)), is_guarded=True)),
    4: (_Shape(((3, 2), (3, 3), (4, 2)), is_guarded=True),),
    5: (_Shape(((3, 3), (3, 4), (4, 3)), is_guarded=True),),
}
_AIMS = {
    "multiplication": {
        1: Aim(0, 1, 2_000),
        2: Aim(0, 1e10, 8_000),
        3: Aim(1e9, 1e16, 25_000),
        4: Aim(1e13, 3e16, 55_000),
        5: Aim(1e21),
    },
    "division": {
        1: Aim(0, 1, 2_000),
        2: Aim(0, 1e12, 8_000),
        3: Aim(1e9, 1e18, 25_000),
        4: Aim(1e14, 1e24, 70_000),
        5: Aim(1e24),
    },
}


class Skeletons:
    usual_grades = (1, 2, 3)

    def __init__(self, sort: Sort, random: Random) -> None:
        self._sort = sort
        self._random = random

    def _enough_to_show(self, outline: WorkingOutline, places: list[DigitPlace]) -> list[DigitPlace] | None:
        """Some of the places, whose digits leave one solution, and of which none can be spared. None if none do."""
        partials = [place for place in places if place.row.name == "partial"]
        if len(partials) < _SHOWN_AT_FIRST:
            return None
        shown = self._random.sample(partials, _SHOWN_AT_FIRST)
        tops, bys = outline.workings(shown)
        while len(tops) > 1:
            # The digit that the fewest of the other solutions share.
            place = min(places, key=lambda place: outline.agree(place, tops, bys).sum())
            agree = outline.agree(place, tops, bys)
            if agree.all():
                return None
            shown.append(place)
            tops, bys = tops[agree], bys[agree]
        for place in shown[:-1]:
            others = [other for other in shown if other != place]
            if len(outline.workings(others)[0]) == 1:
                shown = others
        return shown

    def aim(self, grade: int) -> Aim:
        return _AIMS[self._sort][grade]

    def propose(self, grade: int, deadline: Deadline) -> Proposal | None:
        shape = self._random.choice(_SHAPES[grade])
        sizes = self._random.choice(shape.sizes)
        if self._sort == "multiplication":
            sizes = max(sizes), min(sizes)
        top, by = (self._random.randrange(10 ** (size - 1), 10**size) for size in sizes)
        # By custom a skeleton division leaves no remainder.
        task = (top, by) if self._sort == "multiplication" else (top * by, top)
        if not is_long(self._sort, *task):
            return None
        outline = WorkingOutline(self._sort, top, by)
        shown = self._enough_to_show(outline, _least_telling(outline) if shape.is_guarded else outline.places)
        if shown is None:
            return None
        hidden = [place for place in outline.places if place not in shown]
        shown += self._random.sample(hidden, max(round(shape.shown * len(outline.places)) - len(shown), 0))
        return Proposal(_showing(worked_out(self._sort, *task), [place in shown for place in outline.places]))


def _least_telling(outline: WorkingOutline) -> list[DigitPlace]:
    """The inner digits of the products and remainders. A first or last digit, or a factor's, is a way in."""
    worked = [place for place in outline.places if place.row.name not in ("top", "by")]
    return [place for place in worked if 0 < place.column < outline.lengths[place.row] - 1]


def _showing(drawing: str, are_shown: list[bool]) -> str:
    """With a blank for each digit that is not shown, in reading order."""
    marks = list(drawing)
    for digit, is_shown in zip(re.finditer("[0-9]", drawing), are_shown, strict=True):
        if not is_shown:
            marks[digit.start()] = "?"
    return "".join(marks)
