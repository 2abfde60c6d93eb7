"""The marks and the rules of a sum, in rows from the top."""

from bisect import bisect
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import cv2
import numpy as np

from solekey.pictures.sums.finding import Sum
from solekey.pictures.sums.marks import SIGNS, Mark
from solekey.pictures.sums.network import BOX, STEP

# In heights of a capital: how far a mark may be from the line of its neighbour. Boxes often stand higher than digits.
_ASIDE, _ASIDE_AMONG_BOXES = 0.5, 0.8
# In the same: longer than one dash, which is a minus, and shorter than two.
_SHORTEST_RULE = 1.2
# The chance from which a stretch is part of a rule. A short one of dashes gets 0.3, and bare paper up to 0.1.
IS_RULE = 0.18
# A gap that is a column further from the start of a rule must be this much of a column wider to hold the bracket.
_NEARNESS = 0.2


class Row(NamedTuple):
    # From the left.
    marks: list[Mark]
    # The left and right end of the rule under it, if it has one.
    rule: tuple[float, float] | None = None

    @property
    def has_equals(self) -> bool:
        """Between two terms. Much of Europe ends the last row over a sum's rule with one."""
        are_signs = [mark.text == "=" for mark in self.marks]
        return any(are_signs[1:-1]) and sum(are_signs) < len(are_signs) / 2


def rows_of(marks: Sequence[Mark], seen: Sum) -> list[Row]:
    size, level = seen.size, seen.slant.level

    def level_of(line: Sequence[Mark]) -> float:
        return fmean(level(mark.x, mark.y) for mark in line)

    aside = _ASIDE_AMONG_BOXES if any(mark.likeliest == BOX for mark in marks) else _ASIDE
    lines: list[list[Mark]] = []
    # Each mark goes on from its neighbours, so that a line may bend.
    for mark in sorted(marks, key=lambda mark: mark.x):
        misses = [abs(level_of([mark]) - level_of(line[-3:])) for line in lines]
        if misses and min(misses) < aside * size:
            lines[misses.index(min(misses))].append(mark)
        else:
            lines.append([mark])
    lines.sort(key=level_of)
    rules: dict[int, tuple[float, float]] = {}
    is_rule = cv2.blur(seen.view.sight.rules, (3, 1)) > IS_RULE
    _, _, boxes, middles = cv2.connectedComponentsWithStats(is_rule.view(np.uint8))
    for (left, _, width, *_), (x, y) in zip(STEP * boxes[1:], STEP * (middles[1:] + 0.5)):
        is_within = min(mark.x for mark in marks) < left + width and left < max(mark.x for mark in marks)
        above = bisect(lines, level(x, y), key=level_of) - 1
        if is_within and width > _SHORTEST_RULE * size and 0 <= above < len(lines) - 1:
            # It may have been found in pieces.
            start, end = rules.get(above, (np.inf, -np.inf))
            rules[above] = min(start, left), max(end, left + width)
    # Working has two rows from rule to rule. A line after only one is the edge of a row of boxes.
    for place in range(3, len(lines)):
        if place - 1 in rules:
            rules.pop(place, None)
    rows = [Row(line, rules.get(place)) for place, line in enumerate(lines)]
    is_division = 0 in rules and len(lines) > 3
    return _as_division(rows, rules[0][0], size) if is_division else rows


def _as_division(rows: list[Row], start: float, size: float) -> list[Row]:
    """`start` is that of the rule under the quotient. A minus alone under a number is a short rule."""
    quotient, dividend, *working = rows
    kept = [quotient, dividend._replace(marks=_with_bracket(dividend.marks, start, size))]
    is_grid = any(mark.likeliest == "=" for row in working for mark in row.marks)
    for row in working:
        if all(mark.likeliest == "-" and mark.x > start for mark in row.marks) and not is_grid:
            kept[-1] = kept[-1]._replace(rule=(kept[-1].marks[0].box[0], kept[-1].marks[-1].box[2]))
        else:
            kept.append(row)
    return kept


def _with_bracket(line: list[Mark], start: float, size: float) -> list[Mark]:
    """A division's bracket is thin and easily missed, but it hangs in a gap near the `start` of the rule over it."""
    numbers = [mark for mark in line if mark.likeliest not in ")|" or abs(mark.x - start) > 2.5 * size]
    if len(numbers) < 2 or not numbers[0].x < start < numbers[-1].x or any(mark.likeliest in SIGNS for mark in numbers):
        return line
    start = next((mark.x for mark in line if mark not in numbers), start)
    middles = np.array([mark.x for mark in numbers])
    gaps = (middles[:-1] + middles[1:]) / 2
    place = int(np.argmax(np.diff(middles) - _NEARNESS * np.abs(gaps - start)))
    x, last = float(gaps[place]), numbers[place]
    bracket = Mark(x, last.y, np.array([x, last.box[1], x, last.box[3]]), text=")")
    return [*numbers[: place + 1], bracket, *numbers[place + 1 :]]
