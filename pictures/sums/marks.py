"""A letter, digit, sign, blank or pictogram of a sum."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.network import MARKS, Sight

BLANK = "?"
SIGNS = ("+", "-", "×", "÷", "/", ":", "=", ")", "(", "|")
# The share of its width that a sure mark has in common with another, if it is only a part of that one.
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
        first = left[0]
        # Each place may see only a part of a wide letter.
        agrees = (sight.names[left].argmax(axis=1) == sight.names[first].argmax()) & (sight.is_mark[left] > 0.5)
        parts = [first, *left[agrees & _report(sight, left, sight.boxes[first])]]
        box = np.concatenate([sight.boxes[parts, :2].min(axis=0), sight.boxes[parts, 2:].max(axis=0)])
        x, y, _ = sight.places[parts[1:] or parts].mean(axis=0).tolist()
        marks.append(Mark(x, y, box, float(sight.is_mark[first]), dict(zip(MARKS, sight.names[first].tolist()))))
        left = left[~_report(sight, left, box)]
    return marks


def _report(sight: Sight, places: Array, box: Array) -> Array:
    """Whether each of those places reports the mark of the first, which has that box."""
    x, y, size = sight.places[places[0]]
    across, down = np.abs(sight.places[places, :2] - (x, y)).T
    starts, _, ends, _ = sight.boxes[places].T
    shared = (np.minimum(ends, box[2]) - np.maximum(starts, box[0])) / (ends - starts).clip(1)
    return np.asarray(((across <= 0.2 * size) | (shared > _SAME_INK * sight.is_mark[places])) & (down <= 0.6 * size))
