"""A grid's cells straightened and side by side, and the whole picture, for its user to compare with what was read."""

from math import ceil

import cv2

from solekey.pictures.arrays import Array, Image
from solekey.pictures.cells.tiles import CELL, MARGIN, straightened

# Pixels along a cell and JPEG's quality, at which small print stays legible in about 60 kB for 13 × 13.
_SIDE, _QUALITY = 56, 60
# Pixels along the longer side of a whole picture, at which a key's letters stay legible.
_LONGEST = 1500


def mosaic(image: Image, centres: Array, steps: Array) -> bytes:
    """A JPEG of pixels alone. The arrays are by row and column, as in `Tiles`."""
    rows, columns = centres.shape[:2]
    tiles = straightened(image, centres.reshape(-1, 2), steps.reshape(-1, 2, 2))[:, MARGIN:-MARGIN, MARGIN:-MARGIN]
    whole = tiles.reshape(rows, columns, CELL, CELL).swapaxes(1, 2).reshape(rows * CELL, columns * CELL)
    small = cv2.resize(whole, (columns * _SIDE, rows * _SIDE), interpolation=cv2.INTER_AREA)
    return _jpeg(small)


def overview(image: Image) -> bytes:
    # Shrinking by a whole number is several times quicker.
    scale = 1 / ceil(max(image.shape) / _LONGEST)
    return _jpeg(cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))


def _jpeg(small: cv2.typing.MatLike) -> bytes:
    # A dull photo is stretched from black to white.
    stretched = cv2.normalize(small, small, 0, 255, cv2.NORM_MINMAX)
    return cv2.imencode(".jpg", stretched, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()
