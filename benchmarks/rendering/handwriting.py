"""Capitals as a pen draws them."""

from itertools import pairwise

import numpy as np

from .drawing import Stroke

# Strokes are parted by spaces. Each pair of digits is a point, x then y, in a box from 0 to 8. A ~ rounds the stroke.
SHAPES = {
    "a": "084088 2565", "b": "1018 ~10707324 ~24858818", "c": "~7140020648 ~487886", "d": "1018 ~1061846718",
    "e": "70101878 1464", "f": "701018 1464", "g": "~71300206388785 458588", "h": "1018 7078 1474", "i": "4048",
    "j": "~6066582816 3080", "k": "1018 701478", "l": "101878", "m": "0810457088", "n": "18107870",
    "o": "~4011041748778471 ~714030", "p": "1018 ~1070826414", "q": "~401104174877847130 5588",
    "r": "1018 ~1070726414 2478", "s": "~7130021344757728 ~2807", "t": "0080 4048", "u": "~101628687670",
    "v": "004880", "w": "0028436880", "x": "1078 7018", "y": "1044 7038", "z": "10701878",
}  # fmt: skip


def handwritten(letter, x, y, height, colour, width, rng):
    """The strokes of a letter centred near (x, y)."""
    height *= rng.uniform(0.85, 1.15)
    size = np.array([height * rng.uniform(0.65, 0.95), height])
    slant = rng.gauss(0.1, 0.12)
    x, y = x + rng.uniform(-0.07, 0.07), y + rng.uniform(-0.06, 0.05)
    strokes = []
    for shape in SHAPES[letter].split():
        digits = [int(digit) + rng.gauss(0, 0.3) for digit in shape.lstrip("~")]
        points = np.reshape(digits, (-1, 2)) / 8 - 0.5
        points = _rounded(_rounded(points)) if shape.startswith("~") else _bowed(points, rng)
        points[:, 0] -= slant * points[:, 1]
        strokes.append(Stroke(x, y, (points * size).tolist(), colour, width * rng.uniform(0.8, 1.2)))
    return strokes


def _rounded(points):
    """Chaikin's corner cutting."""
    cut = [a + (b - a) * share for a, b in pairwise(points) for share in (0.25, 0.75)]
    return np.array([points[0], *cut, points[-1]])


def _bowed(points, rng):
    bowed = [points[0]]
    for a, b in pairwise(points):
        bowed += [(a + b) / 2 + (rng.gauss(0, 0.025), rng.gauss(0, 0.025)), b]
    return np.array(bowed)
