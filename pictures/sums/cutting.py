"""Cuts marks out of the picture, clear of their neighbours."""

from collections.abc import Sequence

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.finding import Sum
from solekey.pictures.sums.ink import strength
from solekey.pictures.sums.marks import Mark

# Marks are cut from a view this many times larger than the network's, with so many of its pixels to spare.
ZOOM, _SPARE = 2, 5
# As a share of a mark's strongest ink.
_EDGE = 0.25


def ink_of_marks(marks: Sequence[Mark], seen: Sum) -> list[Array]:
    """For each, how far its pixels are from the paper in each colour, cut close."""
    colours = seen.view.colours(ZOOM)
    inks = []
    for mark in marks:
        left, top, right, bottom = np.rint(ZOOM * mark.box + _SPARE * np.array([-1, -1, 1, 1])).astype(int).clip(0)
        window = colours[top : max(bottom, top + 1), left : max(right, left + 1)].astype(np.float32)
        rim = np.concatenate([window[0], window[-1], window[:, 0], window[:, -1]])
        ink = np.median(rim, axis=0) - window
        inks.append(_cut_close(ink))
    return inks


def _cut_close(ink: Array) -> Array:
    """Without what reaches into its margin from the marks beside it."""
    strong = strength(ink)
    _, pieces, _, middles = cv2.connectedComponentsWithStats((strong > _EDGE * strong.max()).view(np.uint8))
    is_own = ((middles > _SPARE) & (middles < np.array(strong.shape[::-1]) - 1 - _SPARE)).all(axis=1)
    is_own[0] = False
    own = is_own[pieces].view(np.uint8)
    left, top, width, height = cv2.boundingRect(own)
    wiped = ink * cv2.dilate(own, np.ones((3, 3), np.uint8))[..., np.newaxis]
    return wiped[top : top + height, left : left + width] if width else ink
