"""How the rows and columns of a sum slope, as they do in a photo."""

from typing import NamedTuple

import numpy as np

from solekey.pictures.arrays import Array

# Slopes up to 17 degrees, and how much a slope may change from one side of a sum to the other.
_SLOPES, _SPREADS = np.linspace(-0.3, 0.3, 61), np.linspace(-0.12, 0.12, 9)
# In heights of a capital: how far apart two marks may be to show a line, and how far out of it.
_APART, _ASIDE = 9, 0.13
_MOST_PAIRS = 1500


class Slant(NamedTuple):
    middle: tuple[float, float]
    # Of the rows and of the columns through its middle, each with its change for every pixel further down or across.
    slope: float
    slope_change: float
    lean: float
    lean_change: float

    def level(self, x: float, y: float) -> float:
        """The same for all points of a row."""
        return y - (self.slope + self.slope_change * (y - self.middle[1])) * (x - self.middle[0])

    def upright(self, x: float, y: float) -> float:
        """The same for all points of a column."""
        return x - (self.lean + self.lean_change * (x - self.middle[0])) * (y - self.middle[1])


def slant_of(points: Array, size: float) -> Slant:
    """That at which the middles of its marks line up best."""
    x, y = points.mean(axis=0).tolist()
    points = (points - (x, y)) / size
    (slope, slope_change), (lean, lean_change) = _best_lines(points), _best_lines(points[:, ::-1])
    return Slant((x, y), slope, slope_change / size, lean, lean_change / size)


def _best_lines(points: Array) -> tuple[float, float]:
    along, aside = (points[np.newaxis] - points[:, np.newaxis]).transpose(2, 0, 1)
    firsts, seconds = np.nonzero((along > 0) & (along < _APART) & (np.abs(aside) < 0.4 * along + 2 * _ASIDE))
    pairs = tuple(each[:: len(firsts) // _MOST_PAIRS + 1] for each in (firsts, seconds))
    width = max(float(np.ptp(points[:, 1])), 3)
    slopes = _SLOPES[:, None, None] + _SPREADS[:, None] * points[pairs[0], 1] / width
    scores = np.exp(-(((aside[pairs] - slopes * along[pairs]) / _ASIDE) ** 2) / 2).sum(axis=2)
    # Where several are as good, as with few marks, the least is taken.
    scores = (scores + 1) * (1 - np.abs(_SLOPES)[:, None] - np.abs(_SPREADS))
    slope, spread = np.unravel_index(scores.argmax(), scores.shape)
    return float(_SLOPES[slope]), float(_SPREADS[spread]) / width
