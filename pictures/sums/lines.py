"""Marks to lines of print."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from solekey.pictures.sums.marks import BLANK, Mark, box_round, boxes_of, joined

# How far a mark reaches for its neighbour in a line, in its own size.
_ALONG = 1.2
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
        dashes = [mark.height for mark in self.marks if mark.text in ("-", "=", "_")]
        # A few of its dashes may be too ragged to have been named.
        if len(dashes) < 0.6 * len(self.marks) or any(mark.height > 1.5 * max(dashes) for mark in self.marks):
            return False
        # The minus signs between the rows of a grid of equations stand further apart than a rule's dashes.
        is_close_set = sum(mark.width for mark in self.marks) > 0.36 * self.box.width
        return is_close_set and (len(self.marks) > 1 or self.box.width > 9 * self.box.height)

    @cached_property
    def height(self) -> float:
        """That of its capitals. A rule has none."""
        return 0 if self.is_rule else float(np.percentile([_size(mark) for mark in self.marks], 75))

    @cached_property
    def y(self) -> float:
        return median(mark.y for mark in self.marks)

    @property
    def has_equals(self) -> bool:
        """Between two terms. Much of Europe ends the last row over a sum's rule with one."""
        are_signs = [mark.text == "=" for mark in self.marks]
        return not self.is_rule and any(are_signs[1:-1]) and sum(are_signs) < len(are_signs) / 2

    @cached_property
    def pitch(self) -> float:
        """The usual distance between the centres of neighbours."""
        steps = [second.x - first.x for first, second in pairwise(self.marks)]
        return max(float(np.percentile(steps, 40, method="lower")) if steps else self.box.width, 1)

    @property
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


def side_by_side(lines: Iterable[Line]) -> Line:
    return Line(sorted((mark for line in lines for mark in line.marks), key=lambda mark: mark.x))


def _size(mark: Mark) -> float:
    """Letters that touch are no larger for it."""
    return mark.width if mark.text in ("-", "=") else mark.height


def lines_of(marks: Sequence[Mark], shape: Sequence[int]) -> list[Line]:
    """Each mark paints a band along its middle, and those whose bands run together are a line."""
    bands = np.zeros(shape[:2], np.uint8)
    bodies = [mark for mark in marks if mark.size >= _SMALLEST or mark.text == "-"]
    for mark in bodies:
        # A dash reaches for the next of its rule, and a whole rule for nothing.
        size = min(_size(mark), 9 * mark.height) if mark.width < 12 * mark.height else 0
        # Boxes for an answer are large, and would reach the puzzle in the next column.
        reach, half = round((0.4 if mark.text == BLANK else _ALONG) * size), round(0.24 * size)
        top, left = max(round(mark.y) - half, 0), max(mark.left - reach, 0)
        bands[top : round(mark.y) + half + 1, left : mark.right + reach] = 1
    labels = cv2.connectedComponents(bands)[1]
    members: dict[int, list[Mark]] = {}
    for mark in bodies:
        members.setdefault(int(labels[round(mark.y), int(mark.x)]), []).append(mark)
    specks = set(marks) - set(bodies)
    lines = [*map(Line, members.values()), *(Line([mark]) for mark in marks if mark in specks)]
    return [Line(_stacked(line.marks)) for line in _with_dots(lines) if line.box.size >= _SMALLEST]


def _with_dots(lines: Sequence[Line]) -> Iterator[Line]:
    """Full stops, commas and accents lie off the middle of their line, and so have made lines of their own."""
    lines = sorted(lines, key=lambda line: -line.height)
    boxes, heights = boxes_of([line.box for line in lines]), np.array([line.height for line in lines])
    reach = boxes + heights[:, None] * (-0.8, -0.55, 0.8, 0.2)
    has_letters = np.array([any(mark.text != BLANK for mark in line.marks) for line in lines])
    is_kept = np.ones(len(lines), bool)
    for index, line in enumerate(lines):
        is_within = (reach[:, :2] <= (line.box.x, line.y)).all(axis=1) & ((line.box.x, line.y) <= reach[:, 2:]).all(
            axis=1
        )
        owners = np.flatnonzero(is_within & is_kept & (heights > 2 * line.height) & has_letters)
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
