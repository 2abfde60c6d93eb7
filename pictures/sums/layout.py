"""Marks to lines of print, and lines to blocks in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.marks import BLANK, Mark, box_round, boxes_of, joined

# In sizes of a mark: how far it reaches for its neighbour in a line, and how far a line does for the next of a sum.
_ALONG, _DOWN = 1.2, 2.0
# And how far a sign may stand from its term.
_FAR = 7
# A space is this much wider than the usual gap, in heights of the line.
_SPACE = 0.22
# Pixels, under which nothing is a letter.
_SMALLEST = 7


@dataclass(eq=False)
class Line:
    """Marks that stand side by side, from the left."""

    marks: list[Mark]

    @cached_property
    def box(self) -> Mark:
        return box_round(self.marks)

    @cached_property
    def is_rule(self) -> bool:
        return all(mark.text in ("-", "=", "_") for mark in self.marks) and (
            len(self.marks) > 2 or self.box.width > 9 * self.box.height
        )

    @cached_property
    def height(self) -> float:
        """That of its capitals. A rule has none."""
        return 0 if self.is_rule else float(np.percentile([_size(mark) for mark in self.marks], 75))

    @cached_property
    def y(self) -> float:
        return median(mark.y for mark in self.marks)

    @property
    def has_equals(self) -> bool:
        return not self.is_rule and any(mark.text == "=" for mark in self.marks[1:])

    @cached_property
    def pitch(self) -> float:
        """The usual distance between the centres of neighbours."""
        steps = [second.x - first.x for first, second in pairwise(self.marks)]
        return max(float(np.percentile(steps, 40)) if steps else self.box.width, 1)

    @cached_property
    def words(self) -> list[list[Mark]]:
        pairs = list(pairwise(self.marks))
        gaps = np.array([second.left - first.right for first, second in pairs])
        steps = np.array([second.x - first.x for first, second in pairs]) / self.pitch
        if self.is_typed:
            are_spaces = np.array([second.starts_word for _, second in pairs])
        elif len(pairs) > 2 and np.percentile(np.abs(steps - steps.round()), 75) < 0.1:
            # In a typewriter's face there is a wide gap beside each I, and no longer a step.
            are_spaces = (steps > 1.5) & (gaps > _SPACE * self.height)
        else:
            are_spaces = gaps > np.percentile(gaps if pairs else [0], 40) + _SPACE * self.height
        starts = [0, *(np.flatnonzero(are_spaces) + 1).tolist(), len(self.marks)]
        return [self.marks[start:end] for start, end in pairwise(starts)]

    @property
    def is_typed(self) -> bool:
        """Whether a PDF has its characters."""
        return sum(mark.pixels is None and mark.text != BLANK for mark in self.marks) > len(self.marks) / 2

    @cached_property
    def is_prose(self) -> bool:
        """Several words follow one another with no sign between."""
        are_long = [len(word) > 1 or word[0].width > 1.5 * self.height for word in self.words]
        runs = sum(first and second for first, second in pairwise(are_long))
        is_close_set = self.pitch < 1.2 * self.height or any(
            len(word) == 1 and is_long for word, is_long in zip(self.words, are_long)
        )
        return not self.is_rule and is_close_set and runs > max(1, 0.2 * len(are_long))


def _size(mark: Mark) -> float:
    """Letters that touch are no larger for it."""
    return mark.width if mark.text in ("-", "=") else mark.height


def lines_of(marks: Sequence[Mark], shape: Sequence[int]) -> list[Line]:
    """Each mark paints a band along its middle, and those whose bands run together are a line."""
    bands = np.zeros(shape[:2], np.uint8)
    bodies = [mark for mark in marks if mark.size >= _SMALLEST]
    for mark in bodies:
        size = min(_size(mark), 9 * mark.height) if mark.width < 12 * mark.height else 0
        reach, half = round(_ALONG * size), round(0.24 * size)
        bands[
            max(round(mark.y) - half, 0) : round(mark.y) + half + 1, max(mark.left - reach, 0) : mark.right + reach
        ] = 1
    labels = cv2.connectedComponents(bands)[1]
    members: dict[int, list[Mark]] = {}
    for mark in bodies:
        members.setdefault(int(labels[round(mark.y), int(mark.x)]), []).append(mark)
    lines = [Line(each) for each in members.values()] + [Line([mark]) for mark in marks if mark.size < _SMALLEST]
    return [Line(_stacked(line.marks)) for line in _with_dots(lines) if line.box.size >= _SMALLEST]


def _with_dots(lines: Sequence[Line]) -> Iterator[Line]:
    """Full stops, commas and accents lie off the middle of their line, and so have made lines of their own."""
    lines = sorted(lines, key=lambda line: -line.height)
    boxes, heights = boxes_of([line.box for line in lines]), np.array([line.height for line in lines])
    reach = boxes + heights[:, None] * (-0.8, -0.3, 0.8, 0.2)
    is_kept = np.ones(len(lines), bool)
    for index, line in enumerate(lines):
        is_within = (reach[:, :2] <= (line.box.x, line.y)).all(axis=1) & ((line.box.x, line.y) <= reach[:, 2:]).all(
            axis=1
        )
        owners = np.flatnonzero(is_within & is_kept & (heights > 2 * line.height))
        if len(owners) and not line.is_rule:
            is_kept[index] = False
            owner = min((lines[each] for each in owners), key=lambda each: abs(each.y - line.y))
            # What is smaller than any full stop is dirt.
            owner.marks += [mark for mark in line.marks if mark.size > 0.09 * owner.height or mark.pixels is None]
    return (line for line, kept in zip(lines, is_kept) if kept)


def _stacked(marks: Sequence[Mark]) -> list[Mark]:
    """From the left, with pieces that stand over one another joined, as in i, Ä, ? and some pictograms."""
    whole: list[Mark] = []
    for mark in sorted(marks, key=lambda mark: mark.x):
        last = whole[-1] if whole else None
        if last and last.pixels is not None and mark.pixels is not None:
            shared = min(last.right, mark.right) - max(last.left, mark.left)
            is_stop = mark.size < 0.3 * last.height and mark.y > last.y and mark.x > last.x + 0.25 * last.width
            if shared > 0.6 * min(last.width, mark.width) and not is_stop:
                whole[-1] = joined([last, mark])
                continue
        whole.append(mark)
    return whole


def is_sum(block: Sequence[Line]) -> bool:
    """Whether it is shaped like one: an equation, or a pile of short rows."""
    rows = [line for line in block if not line.is_rule]
    return not block[0].is_prose and (len(rows) > 2 or any(line.has_equals for line in rows))


def blocks_of(lines: Sequence[Line]) -> list[list[Line]]:
    """A block is the rows of what may be a sum, from the top, or else one line."""
    blocks = [[line] for line in lines if line.is_prose]
    for cluster in _clusters(_with_far_terms([line for line in lines if not line.is_prose])):
        rows = _rows(cluster)
        sums = [block for block in _sums_among(rows) if is_sum(block)] if is_sum(rows) else []
        rest = [row for row in rows if not row.is_rule and not any(row in block for block in sums)]
        # Under a ruled sum there may be boxes for its answer, which would read as nonsense.
        blocks += sums + [[row] for row in rest if not sums or not any(each.is_rule for each in rows)]
    boxes = boxes_of([box_round(line.box for line in block) for block in blocks])
    return [blocks[index] for index in _reading_order(boxes, list(range(len(blocks))))]


def _with_far_terms(lines: Sequence[Line]) -> list[Line]:
    """The terms of an equation may stand far from their signs, as they do in a grid."""
    left = [line for line in lines if not line.is_rule]
    whole = [line for line in lines if line.is_rule]
    for seed in [line for line in left if any(mark.text == "=" for mark in line.marks)]:
        if seed not in left:
            continue
        left.remove(seed)
        for side in (1, -1):
            while other := _next_term(seed, left, side):
                left.remove(other)
                seed = Line(sorted(seed.marks + other.marks, key=lambda mark: mark.x))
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


def _sums_among(rows: Sequence[Line]) -> Iterator[list[Line]]:
    """The equations, or each rule, with the rows above and below that are in the same style."""
    equations = [place for place, row in enumerate(rows) if row.has_equals]
    rules = [place for place in range(1, len(rows) - 1) if rows[place].is_rule and not rows[place + 1].is_rule]
    cores = [(equations[0], equations[-1])] if equations else [(place - 1, place + 1) for place in rules]
    start = 0
    for first, last in cores or [(0, len(rows) - 1)]:
        if first < start:
            continue
        styles = [rows[first], rows[last]]
        while first > start and _goes_on(rows[first - 1], rows[first : last + 1], styles):
            first -= 1
        while last + 1 < len(rows) and _goes_on(rows[last + 1], rows[first : last + 1], styles):
            last += 1
        start = last + 1
        yield list(rows[first:start])


def _goes_on(row: Line, block: Sequence[Line], styles: Sequence[Line]) -> bool:
    """A row of small letters differs in height, and one of wide letters in pitch, but only a heading in both."""
    if row.is_rule:
        return row.box.width < 1.5 * box_round(line.box for line in block).width
    is_as_high = any(0.85 < row.height / max(each.height, 1) < 1.18 for each in styles)
    is_as_spaced = len(row.marks) < 3 or any(0.8 < row.pitch / each.pitch < 1.25 for each in styles)
    return is_as_high or is_as_spaced


def _clusters(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each starts from its tallest line, and takes in what stands just above or below the box round it."""
    boxes, heights = boxes_of([line.box for line in lines]), np.array([line.height for line in lines])
    widths = boxes[:, 2] - boxes[:, 0]
    is_left = heights > 0
    is_rule = ~is_left
    while is_left.any():
        members = [int(np.where(is_left, heights, 0).argmax())]
        height, size = heights[members[0]], 0
        is_free = is_left | is_rule
        while len(members) > size:
            size = len(members)
            is_free[members] = is_left[members] = False
            box = np.array(box_round(lines[index].box for index in members).corners)
            across, down = np.maximum(boxes[:, :2] - box[2:], box[:2] - boxes[:, 2:]).T
            # A rule that runs right across the page belongs to no sum.
            is_alike = np.where(is_rule, widths < box[2] - box[0] + 20 * height, heights > height / 3.5)
            members += np.flatnonzero(is_free & is_alike & (across < height) & (down < _DOWN * height)).tolist()
        yield [lines[index] for index in members]


def _rows(cluster: Sequence[Line]) -> list[Line]:
    """Lines that are level with one another are one row."""
    height = np.percentile([line.height for line in cluster], 90)
    rows: list[list[Line]] = []
    for line in sorted(cluster, key=lambda line: line.y):
        if not rows or line.y - rows[-1][-1].y > 0.4 * height:
            rows.append([])
        rows[-1].append(line)
    return [Line(sorted((mark for line in row for mark in line.marks), key=lambda mark: mark.x)) for row in rows]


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
            cuts.append((gaps.max(), ranked[:place], ranked[place:]))
        _, first, second = max(cuts, key=lambda cut: cut[0])
        parts += [second, first]
    return order
