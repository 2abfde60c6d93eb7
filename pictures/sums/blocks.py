"""Lines to blocks in reading order. A block is the rows of what may be a sum, or else one line of text."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.lines import Line, side_by_side
from solekey.pictures.sums.marks import BLANK, Mark, box_round, boxes_of

# In heights of a line: the widest gap between the rows of a sum, and between a sign and its term.
_DOWN, _FAR = 2.2, 7


class Block(NamedTuple):
    rows: list[Line]
    is_sum: bool


def blocks_of(lines: Sequence[Line]) -> list[Block]:
    """A sum grows from an equation or a rule, up and down, for as long as the rows are in one style."""
    free = _with_far_terms(lines)
    equations = [line for line in free if line.has_equals and not line.is_prose]
    rules = sorted((line for line in free if line.is_rule), key=lambda rule: -rule.box.width)
    sums = _take_sums(equations + rules, free)
    if not sums:
        # A sum needs no rule, if it is all that the page has.
        tallest = sorted((line for line in free if not line.is_prose), key=lambda line: -line.height)[:3]
        sums = _take_sums(tallest, free)
    blocks = [Block(rows, True) for rows in sums]
    # Marks that stand singly, such as the boxes for an answer, would read as nonsense.
    blocks += [Block([line], False) for line in free if not line.is_rule and not (sums and _is_spread(line))]
    boxes = boxes_of([box_round(row.box for row in block.rows) for block in blocks])
    return [blocks[index] for index in _reading_order(boxes, list(range(len(blocks))))]


def _take_sums(seeds: Sequence[Line], free: list[Line]) -> list[list[Line]]:
    sums = []
    for seed in seeds:
        if seed in free and (rows := _take_sum(seed, free)):
            sums.append(rows)
    return sums


def _take_sum(seed: Line, free: list[Line]) -> list[Line]:
    """Its rows, whose lines are taken out of `free`. It needs an equals sign or three rows."""
    core = _round_rule(seed, free) if seed.is_rule else [[seed]]
    rows, taken = list(map(side_by_side, core)), {line for lines in core for line in lines}
    styles = [row for row in rows if not row.is_rule]
    height = max((row.box.height for row in styles), default=0)
    if not height or any(_gap(upper.box, lower.box) > _DOWN * height for upper, lower in pairwise(rows)):
        return []
    # Rows are furthest apart where a rule runs between them.
    reach = 1.3 * (rows[-1].y - rows[0].y) if seed.is_rule else (1 + _DOWN) * height
    for way in (-1, 1):
        while lines := _next_row(box := box_round(row.box for row in rows), free, taken, way, height):
            row = side_by_side(lines)
            if abs(row.y - rows[0 if way < 0 else -1].y) > reach or not _goes_on(row, box, styles):
                break
            if seed.has_equals and _heads_boxes(row, free, taken, height):
                break
            rows = [row, *rows] if way < 0 else [*rows, row]
            taken |= set(lines)
    # Such as the edge of a panel.
    while rows[-1].is_rule:
        rows.pop()
    if seed.is_rule and any(row.is_rule for row in rows):
        rows = _down_to_total(rows)
    if not seed.has_equals and sum(not row.is_rule for row in rows) < 3:
        return []
    free[:] = [line for line in free if line not in taken]
    return rows


def _round_rule(rule: Line, free: Sequence[Line]) -> list[list[Line]]:
    """The lines above it, itself, and the lines below. Nothing if it underlines prose."""
    # It may be shorter than its rows.
    near = box_round([rule.box, *(line.box for way in (-1, 1) for line in _next_row(rule.box, free, {rule}, way))])
    span = Mark(near.left, rule.box.top, near.right, rule.box.bottom)
    above, below = (_next_row(span, free, {rule}, way) for way in (-1, 1))
    if not above or not below or any(line.is_prose for line in above + below):
        return []
    return [above, [rule], below]


def _down_to_total(rows: list[Line]) -> list[Line]:
    """A sum ends one row under its last rule. If the next is just like that, it is a division that lacks a rule."""
    end = max(place for place, row in enumerate(rows) if row.is_rule) + 2
    if end >= len(rows):
        return rows
    total, after = rows[end - 1], rows[end]
    is_as_spaced = min(len(total.marks), len(after.marks)) < 2 or 0.88 < after.pitch / total.pitch < 1.14
    is_as_high = 0.85 < after.box.height / total.box.height < 1.18
    return rows if is_as_spaced and is_as_high else rows[:end]


def _gap(one: Mark, other: Mark) -> int:
    return max(one.top - other.bottom, other.top - one.bottom)


def _next_row(box: Mark, free: Sequence[Line], taken: set[Line], way: int, margin: float = 0) -> list[Line]:
    """The nearest line above or below a box, with those that are level with it."""
    edge = box.bottom if way > 0 else box.top
    beyond = [line for line in free if line not in taken and way * (line.y - edge) > 0]
    within = [line for line in beyond if line.box.right > box.left - margin and line.box.left < box.right + margin]
    if not within:
        return []
    nearest = min(within, key=lambda line: way * line.y)

    def is_level(line: Line) -> bool:
        # Asterisks raise the middle of their row above its sign.
        is_beside = _gap(line.box, nearest.box) < -0.4 * min(line.box.height, nearest.box.height)
        return is_beside or abs(line.y - nearest.y) <= 0.45 * max(line.height, nearest.height, 0.7 * margin)

    return list(filter(is_level, within))


def _heads_boxes(row: Line, free: Sequence[Line], taken: set[Line], height: float) -> bool:
    """As the letters do over the boxes for an answer."""
    below = _next_row(row.box, free, taken, 1)
    are_boxes = all(mark.text == BLANK for line in below for mark in line.marks)
    return bool(below) and are_boxes and _is_spread(row) and _gap(row.box, below[0].box) < height


def _is_spread(row: Line) -> bool:
    return all(
        second.x - first.x > 1.5 * row.height or first.text == second.text == BLANK
        for first, second in pairwise(row.marks)
    )


def _goes_on(row: Line, box: Mark, styles: Sequence[Line]) -> bool:
    """A row of small letters differs in height, and one of wide letters in pitch, but only a heading in both."""
    if row.is_rule:
        return row.box.width < 1.5 * box.width
    if row.height > 2 * max(each.box.height for each in styles):
        return False
    if row.is_prose or row.has_equals:
        return not row.is_prose
    # The signs of a grid of equations.
    if styles[0].has_equals and _is_spread(row):
        return True
    # Of other equations, only a division has working, and that is below it.
    is_division = any(mark.text in (":", "÷", "/") for mark in styles[0].marks)
    if styles[0].has_equals and not (is_division and row.y > box.bottom):
        return False
    are_words = [len(word) > 2 and not any(mark.text in (")", "|") for mark in word) for word in row.words]
    is_as_high = any(0.85 < row.height / each.height < 1.18 for each in styles)
    is_as_spaced = len(row.marks) < 3 or any(0.8 < row.pitch / each.pitch < 1.25 for each in styles)
    is_in_line = abs(row.box.right - box.right) < 0.3 * row.height
    return (is_as_high or is_as_spaced or is_in_line) and not any(
        first and second for first, second in pairwise(are_words)
    )


def _with_far_terms(lines: Sequence[Line]) -> list[Line]:
    """The terms of an equation may stand far from their signs, as they do in a grid."""
    left = [line for line in lines if not line.is_rule and not line.is_prose]
    whole = [line for line in lines if line.is_rule or line.is_prose]
    for seed in [line for line in left if any(mark.text == "=" for mark in line.marks)]:
        if seed not in left:
            continue
        left.remove(seed)
        for side in (1, -1):
            while other := _next_term(seed, left, side):
                left.remove(other)
                seed = side_by_side([seed, other])
        whole.append(seed)
    return whole + left


def _next_term(line: Line, others: Sequence[Line], side: int) -> Line | None:
    """The nearest on that side, if one of the two has a sign where they face each other."""
    end, facing = (line.marks[-1], 0) if side > 0 else (line.marks[0], -1)
    for other in sorted(others, key=lambda other: side * other.box.x):
        mark, height = other.marks[facing], max(line.height, other.height)
        if 0 < side * (mark.x - end.x) < _FAR * height and abs(mark.y - end.y) < 0.5 * height:
            has_sign = len(other.marks) == 1 or any(
                each.height < 0.85 * height or each.width < 0.3 * height for each in (end, mark)
            )
            return other if has_sign or len(line.marks) == 1 else None
    return None


def _reading_order(boxes: Array, members: list[int]) -> list[int]:
    """The XY cut: part them at their widest empty strip, across or down, and so on with each part."""
    order, parts = [], [members]
    while parts:
        part = parts.pop()
        if len(part) < 2:
            order += part
            continue
        cuts = []
        for axis in (1, 0):
            ranked = sorted(part, key=lambda index: boxes[index, axis])
            gaps = boxes[ranked[1:], axis] - np.maximum.accumulate(boxes[ranked[:-1], axis + 2])
            place = int(gaps.argmax()) + 1
            # Puzzles that stand in rows and columns are mostly numbered along the rows.
            cuts.append((gaps.max() * (1.6 if axis else 1), ranked[:place], ranked[place:]))
        _, first, second = max(cuts, key=lambda cut: cut[0])
        parts += [second, first]
    return order
