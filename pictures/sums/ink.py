"""Tells ink from paper, whatever the colour of either."""

import cv2
import numpy as np

from solekey.pictures.arrays import Array

# Levels of colour, of 255. Fainter ink is not brought up to full strength, since it may be only noise.
_FAINT = 45
# Nor is what has less than this share of the picture's strongest contrast, since it may only show through the paper.
_SHOWS_THROUGH = 0.5


def strength(difference: Array) -> Array:
    """The greatest in the three colours, so that red or yellow on white is as strong as black."""
    red, green, blue = cv2.split(cv2.convertScaleAbs(difference))
    return cv2.max(cv2.max(red, green), blue)


def ink_of(colours: Array) -> Array:
    """From 0 for the usual colour nearby to 1 for the most unlike it. So shadows, dark screens and panels fall away."""
    size = colours.shape[1::-1]
    small = cv2.resize(colours, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    ink = strength(cv2.absdiff(colours, cv2.resize(cv2.medianBlur(small, 19), size)))
    peaks = cv2.resize(cv2.dilate(ink, np.ones((8, 8), np.uint8)), None, fx=0.125, fy=0.125)
    faint = max(_FAINT, round(_SHOWS_THROUGH * peaks.max()))
    strongest = cv2.blur(cv2.dilate(peaks, np.ones((11, 11), np.uint8)), (7, 7)).clip(faint)
    return np.asarray(np.minimum(ink / cv2.resize(strongest.astype(np.float32), size), 1))
