"""A letter, digit, sign, blank or pictogram of a sum."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.network import MARKS, Sight

BLANK = "?"
SIGNS = ("+", "-", "×", "÷", "/", ":", "=", ")", "(", "|")
# The share of its width that a mark has in common with a surer one, if it is only a part of that one.
_SAME_INK = 0.65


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
    left, marks = np.array(sorted(indices, key=lambda index: -sight.is_mark[index])), []
    while len(left):
        x, y, size = sight.places[left[0]].tolist()
        names = dict(zip(MARKS, sight.names[left[0]].tolist()))
        marks.append(mark := Mark(x, y, sight.boxes[left[0]], float(sight.is_mark[left[0]]), names))
        across, down = np.abs(sight.places[left, :2] - (x, y)).T
        starts, _, ends, _ = sight.boxes[left].T
        shared = (np.minimum(ends, mark.box[2]) - np.maximum(starts, mark.box[0])) / (ends - starts).clip(1)
        left = left[((across > 0.2 * size) & (shared < _SAME_INK)) | (down > 0.6 * size)]
    return marks
