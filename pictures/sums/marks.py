"""A letter, digit, sign, blank or pictogram of a sum."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.network import MARKS, Sight

BLANK = "?"
SIGNS = ("+", "-", "×", "÷", "/", ":", "=", ")", "(", "|")
# The chance from which something is taken for a mark, and from which that is beyond doubt.
IS_THERE, SURELY_THERE = 0.35, 0.6
# The share of its width that a mark has in common with a surer one, if it is only a part of that one.
_SAME_INK = 0.65
# A stem of a wide letter may be reported as an I, if with less chance.
_WIDE, _NARROW = "HMNUWmw", "IJijl1"


@dataclass(eq=False)
class Mark:
    """Lengths are in pixels of the view in which it was found."""

    # Its middle across, and that of its line down.
    x: float
    y: float
    # Left, top, right and bottom of its ink.
    box: Array
    # The chance that there is a mark here, and that of each name for it.
    chance: float = 1
    names: dict[str, float] = field(default_factory=dict)
    # What it is, once that is known, and what else it may be.
    text: str = ""
    doubt: str | None = None

    @property
    def width(self) -> float:
        return float(self.box[2] - self.box[0])

    @property
    def likeliest(self) -> str:
        return self.text or max(self.names, key=self.names.__getitem__)


def marks_among(sight: Sight, indices: Sequence[int]) -> list[Mark]:
    """Neighbouring places may report one mark, and then the surest speaks for it."""
    left = np.array(sorted(indices, key=lambda index: -sight.is_mark[index]))
    marks: list[Mark] = []
    while len(left):
        x, y, size = sight.places[left[0]].tolist()
        mark = Mark(
            x, y, sight.boxes[left[0]], float(sight.is_mark[left[0]]), dict(zip(MARKS, sight.names[left[0]].tolist()))
        )
        if not marks or mark.chance > IS_THERE or _is_squeezed(mark, marks, size):
            marks.append(mark)
        across, down = np.abs(sight.places[left, :2] - (x, y)).T
        starts, _, ends, _ = sight.boxes[left].T
        shared = (np.minimum(ends, mark.box[2]) - np.maximum(starts, mark.box[0])) / (ends - starts).clip(1)
        same = _SAME_INK * (sight.is_mark[left] if mark.likeliest in _WIDE else 1)
        left = left[((across > 0.2 * size) & (shared < same)) | (down > 0.6 * size)]
    return marks


def _is_squeezed(mark: Mark, others: Sequence[Mark], size: float) -> bool:
    """A narrow letter that touches another is easily missed, though its name is plain."""
    gaps = [
        max(mark.box[0] - other.box[2], other.box[0] - mark.box[2])
        for other in others
        if abs(other.y - mark.y) < 0.3 * size
    ]
    is_plain = mark.likeliest in _NARROW and mark.names[mark.likeliest] > 0.9
    return is_plain and -0.1 * size < min(gaps, default=size) < 0.2 * size
