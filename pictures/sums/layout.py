"""Marks to lines of print, and lines to blocks in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.marks import Mark, box_round, boxes_of, joined

# In sizes of a mark: how far it reaches for its neighbour in a line, and how far a line does for the next of a sum.
_ALONG, _DOWN = 1.2, 2.0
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
    def is_prose(self) -> bool:
        """Several words follow one another with no sign between."""
        words = words_of(self.marks, self.height, *spacing([self]))
        are_long = [len(word) > 1 or word[0].width > 1.5 * self.height for word in words]
        return not self.is_rule and sum(first and second for first, second in pairwise(are_long)) > 1


def _size(mark: Mark) -> float:
    """Letters that touch are no larger for it."""
    return mark.width if mark.text in ("-", "=") else mark.height


def spacing(lines: Sequence[Line]) -> tuple[float, float]:
    """The usual gap between the marks of a word, and the usual distance between their centres."""
    pairs = [pair for line in lines if not line.is_rule for pair in pairwise(line.marks)]
    if not pairs:
        return 0, max(line.height for line in lines) or 1
    gap = np.percentile([second.left - first.right for first, second in pairs], 40)
    return float(gap), max(float(np.percentile([second.x - first.x for first, second in pairs], 40)), 1)


def words_of(marks: Sequence[Mark], height: float, gap: float, pitch: float) -> list[list[Mark]]:
    words = [[marks[0]]]
    for first, second in pairwise(marks):
        # In a typewriter's face there is a wide gap beside each I, and no wider a step.
        if second.left - first.right > gap + _SPACE * height and second.x - first.x > 1.15 * pitch:
            words.append([])
        words[-1].append(second)
    return words


def lines_of(marks: Sequence[Mark], shape: Sequence[int]) -> list[Line]:
    """Each mark paints a band along its middle, and those whose bands run together are a line."""
    bands = np.zeros(shape[:2], np.uint8)
    bodies = [mark for mark in marks if mark.size >= _SMALLEST]
    for mark in bodies:
        size = min(_size(mark), 9 * mark.height) if mark.width < 12 * mark.height else 0
        reach, half = round(_ALONG * size), round(0.17 * size)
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
    for cluster in _clusters([line for line in lines if not line.is_prose]):
        rows = _rows(cluster)
        blocks += [rows] if is_sum(rows) else [[row] for row in rows if not row.is_rule]
    boxes = boxes_of([box_round(line.box for line in block) for block in blocks])
    return [blocks[index] for index in _reading_order(boxes, list(range(len(blocks))))]


def _clusters(lines: Sequence[Line]) -> Iterator[list[Line]]:
    boxes, heights = boxes_of([line.box for line in lines]), np.array([line.height for line in lines])
    widths = boxes[:, 2] - boxes[:, 0]
    left = set(range(len(lines)))
    while left:
        cluster = [left.pop()]
        for index in cluster:
            across, down = np.maximum(boxes[:, :2] - boxes[index, 2:], boxes[index, :2] - boxes[:, 2:]).T
            larger, smaller = np.maximum(heights, heights[index]), np.minimum(heights, heights[index])
            is_near = (across < 0.5 * larger) & (down < _DOWN * larger)
            # A rule that runs right across the page belongs to no sum.
            is_alike = np.where(
                smaller > 0,
                larger < 3 * smaller,
                np.maximum(widths, widths[index]) < 25 * larger + np.minimum(widths, widths[index]),
            )
            found = left.intersection(np.flatnonzero(is_near & is_alike).tolist())
            left -= found
            cluster += found
        yield [lines[index] for index in cluster]


def _rows(cluster: Sequence[Line]) -> list[Line]:
    """Lines that are level with one another are one row."""
    height = max(line.height for line in cluster)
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
