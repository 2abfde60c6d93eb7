"""The named marks of a sum as they would be typed, in columns."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from solekey.model.seen_text import Doubt, SeenLine
from solekey.pictures.sums.finding import Sum, bounds, corners_of
from solekey.pictures.sums.marks import BLANK, SIGNS, Mark
from solekey.pictures.sums.rows import Row

_WORD = re.compile(r"[^\W\d]{2}|[?*]{2}|\d[?*]|[?*]\d")


def set_out(rows: Sequence[Row], seen: Sum, has_pictograms: bool) -> list[SeenLine]:
    size, upright = seen.size, seen.slant.upright
    steps = [
        second.x - first.x for row in rows for first, second in pairwise(row.marks) if not _has_sign(first, second)
    ]
    pitch = max(float(np.percentile(steps or [size], 45)), 1)

    # Columns are counted back from the right, so that the units stand in a whole one.
    ends = [next((mark for mark in row.marks[::-1] if not _has_sign(mark)), row.marks[-1]) for row in rows]
    units = max(ends, key=lambda mark: upright(mark.x, mark.y))
    spare = 8

    def columns_after(mark: Mark) -> int:
        """Letters of different widths are lined up either by their centres or by their right sides."""
        shift = (upright(units.x, units.y) - upright(mark.x, mark.y)) / pitch
        shifts = shift, shift + (units.width - mark.width) / 2 / pitch
        # In a photo the columns lean, so under two thirds of a column is none.
        return spare + (0 if abs(shift) < 0.66 else round(min(shifts, key=lambda each: abs(each - round(each)))))

    # A grid's only rule is over its last row. Any other is the edge of a frame round a number.
    ruled = rows[-2:] if sum(row.has_equals for row in rows) > 1 else rows
    lines = []
    for row in rows:
        text, doubts = "", []
        for word in reversed(_words(row, size, pitch)):
            written = "".join(mark.text for mark in word)
            text = written + " " * max(columns_after(word[-1]) - len(text), 1) + text
            doubts += [Doubt(written, mark.text, mark.doubt) for mark in word if mark.doubt is not None]
        left, top, right, bottom = bounds(seen.view.to_page(np.vstack([corners_of(mark.box) for mark in row.marks])))
        box = round(left), round(top), round(right), round(bottom)
        lines.append(SeenLine(text, box, tuple(doubts), has_pictograms, is_row=True))
        # A grid needs a row of equals signs or a rule, and not both.
        if row.rule and row in ruled and any(mark.text != "=" for mark in row.marks):
            start, end = (upright(x, row.marks[0].y + size) for x in row.rule)
            after = spare + round((upright(units.x, units.y) - end) / pitch + 0.5)
            lines.append(SeenLine("-" * max(round((end - start) / pitch), 3) + " " * after, box, is_row=True))
    width = max(len(line.text) for line in lines)
    lines = [line._replace(text=line.text.rjust(width).rstrip()) for line in lines]
    has_words = not has_pictograms and any(_WORD.search(line.text) for line in lines)
    return _as_system(lines) if not has_words and all(row.has_equals for row in rows) else lines


def _as_system(lines: list[SeenLine]) -> list[SeenLine]:
    """Equations in the same pictograms or single letters are one puzzle, and one that ends in `= ?` is its question."""
    expression, _, total = lines[-1].text.partition("=")
    asked = [SeenLine(f"What is {expression.strip()}?", lines[-1].box)] if total.strip() == BLANK and lines[:-1] else []
    *firsts, last = lines[: len(lines) - len(asked)]
    return [*(line._replace(text=f"{line.text};") for line in firsts), last, *asked]


def _has_sign(*marks: Mark) -> bool:
    return any(mark.text in SIGNS for mark in marks)


def _words(row: Row, size: float, pitch: float) -> list[list[Mark]]:
    """A term is one number however it is spaced, unless a whole column stands empty in it."""
    words = [[row.marks[0]]]
    for first, second in pairwise(row.marks):
        is_apart = second.box[0] - first.box[2] > 0.3 * size and second.x - first.x > 1.7 * pitch
        has_star = "*" in (first.text, second.text)
        if (is_apart and (has_star or not row.has_equals)) or _has_sign(first, second):
            words.append([])
        words[-1].append(second)
    return words
