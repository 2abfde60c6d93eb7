"""How alike the marks of a sum look, by shape and colour alone.

Each is laid over the picture where every other stands. So two that are the same match even if the network has put the
box of one of them badly, as round the dot in a square and not round the square.
"""

from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.finding import Sum
from solekey.pictures.sums.marks import Mark

# Pixels across a large mark, as it is compared. At 16 stripes run together.
_SIDE = 24
_SHIFTS = list(product((-1, 0, 1), repeat=2))


def likeness_of(marks: Sequence[Mark], seen: Sum) -> Array:
    """The correlation of each pair."""
    boxes = np.array([mark.box for mark in marks], float)
    scale = _SIDE / max(np.percentile((boxes[:, 2:] - boxes[:, :2]).max(axis=1), 75), seen.size / 2)
    colours = cv2.GaussianBlur(seen.view.colours(scale).astype(np.float32), (0, 0), 1)
    middles = scale * (boxes[:, :2] + boxes[:, 2:]) / 2 - 0.5
    # The rim is left out, since a neighbour may reach into it.
    sizes = (2 * np.rint(scale * (boxes[:, 2:] - boxes[:, :2]) / 2).astype(int) - 1).clip(5, 2 * _SIDE + 1)
    side = int(sizes.max()) + 2
    windows = np.array([cv2.getRectSubPix(colours, (side, side), middle) for middle in middles.tolist()])
    likeness = np.array([_matches(window, size, windows) for window, size in zip(windows, sizes)], float)
    # An F is found in an E, but not the other way round.
    return np.asarray(np.minimum(likeness, likeness.T))


def _matches(window: Array, size: Array, windows: Array) -> Array:
    """How well the middle of that window can be made to fit each of them.

    It may be a little moved, stretched, slanted and shaded, as in a photo. To first order each such change adds a
    multiple of one pattern, so the best fit is a projection: the tangent distance of Simard and others (1993).
    """
    width, height = size
    left, top = (len(window) - size) // 2

    def cut(pixels: Array, across: int = 0, down: int = 0) -> Array:
        return pixels[..., top + down : top + down + height, left + across : left + across + width, :]

    own, (dy, dx) = cut(window), map(cut, np.gradient(window, axis=(0, 1)))
    y, x = np.indices((height, width, 1), np.float32)[:2]
    patterns = _centred(np.array([own, dx, dy, dx * x, dx * y, dy * x, dy * y, own * x, own * y]))
    others = _centred(np.array([cut(windows, *shift) for shift in _SHIFTS]))
    fits = np.linalg.norm(others @ np.linalg.qr(patterns.T)[0], axis=-1) / (np.linalg.norm(others, axis=-1) + 1e-6)
    # A negative fits as well.
    return np.asarray((fits * np.sign(others @ patterns[0])).max(axis=0))


def _centred(patches: Array) -> Array:
    vectors = patches.reshape(*patches.shape[:-3], -1)
    return np.asarray(vectors - vectors.mean(axis=-1, keepdims=True))
