"""The order in which a person would read the sums and the lines of a page."""

import re
from collections.abc import Sequence

import numpy as np

from solekey.model.seen_text import SeenLine
from solekey.pictures.arrays import Array
from solekey.pictures.sums.finding import bounds

Box = tuple[int, int, int, int]
# In heights of a line: the widest gap between a sum and the rest of its sentence.
_WIDEST_SPACE = 1.3
PROSE = "[a-z]{2} [a-z]{2}"
# It is in no sentence, and does not go on from the line above.
_BARE_EQUATION = re.compile(rf"(?!.*{PROSE})[^-+×÷=].*=.")
_EMPTY = SeenLine("")


def in_order(blocks: Sequence[list[SeenLine]], slope: float) -> list[SeenLine]:
    """Each block is the rows of a sum, or one line."""
    lines = []
    for run in _in_lines([box_of(block) for block in blocks], [len(block) == 1 for block in blocks], slope):
        rows = blocks[run[0]] if len(blocks[run[0]]) > 1 else [_joined([blocks[index][0] for index in run])]
        # Or else a heading or a button might pass for one of its rows.
        is_apart = len(rows) > 1 or (rows[0].is_row and _BARE_EQUATION.match(rows[0].text))
        lines += [_EMPTY, *rows, _EMPTY] if is_apart else rows
    # A page's number, far under an equation, would pass for its working.
    if len(lines) > 1 and lines[-1].text.isdecimal():
        _, top, _, bottom = lines[-1].box
        return lines[:-1] if top - lines[-2].box[3] > 3 * (bottom - top) else lines
    return lines


def box_of(lines: Sequence[SeenLine]) -> Box:
    left, top, right, bottom = bounds(np.reshape([line.box for line in lines], (-1, 2))).tolist()
    return left, top, right, bottom


def _joined(parts: Sequence[SeenLine]) -> SeenLine:
    return SeenLine(
        " ".join(" ".join(part.text for part in parts).split()),
        box_of(parts),
        tuple(doubt for part in parts for doubt in part.doubts),
        any(part.has_pictograms for part in parts),
        any(part.is_row for part in parts),
    )


def _in_lines(boxes: Sequence[Box], are_lines: Sequence[bool], slope: float) -> list[list[int]]:
    """The places of those boxes in order. Lines that go on from one another are together."""
    level = np.array(boxes, float).reshape(-1, 4)
    # A box is as much too high as its line falls.
    level[:, 1::2] -= slope * level[:, [0, 2] if slope > 0 else [2, 0]]
    runs: list[list[int]] = []
    for index in np.argsort(level[:, 0]).tolist():
        before = [
            run for run in runs if are_lines[index] and are_lines[run[-1]] and _goes_on(level[run[-1]], level[index])
        ]
        if before:
            before[0].append(index)
        else:
            runs.append([index])
    whole = np.array([[*level[run, :2].min(axis=0), *level[run, 2:].max(axis=0)] for run in runs])
    return [runs[index] for index in _reading_order(whole, list(range(len(runs))))]


def _goes_on(first: Array, second: Array) -> bool:
    height = max(first[3] - first[1], second[3] - second[1])
    shift = abs(first[1] + first[3] - second[1] - second[3]) / 2
    return bool(shift < 0.4 * height and -height < second[0] - first[2] < _WIDEST_SPACE * height)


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
