"""What print, light, a lens and the cutting of tiles do to a cell."""

import random
from random import gauss, uniform

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.cells.tiles import TILE
from training.chance import sometimes


def photographed(page: Array, digit_height: float, ink: float) -> tuple[Array, Array]:
    """The tile's pixels, and the matrix that takes a point of the page there. `ink` is the strength of the number."""
    side = len(page)
    # Pale numbers are mostly those of a screen.
    is_photo = sometimes(0.8 if ink > 0.45 else 0.3)
    if sometimes(0.3):
        # Ink spreads, or takes badly.
        page = cv2.addWeighted(page, 0.5, random.choice([cv2.erode, cv2.dilate])(page, np.ones((2, 2))), 0.5, 0)
    if is_photo:
        page = _lit(page)
    # A digit is 7 pixels high in the poorest picture that a person could read.
    scale = min(random.triangular(7, 30, 13) / min(digit_height, 28), 1)
    small = cv2.resize(page, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if is_photo:
        blur = scale * min(digit_height, 22) * random.triangular(0.02, 0.085, 0.03)
        small = cv2.GaussianBlur(small, (0, 0), blur * uniform(0.7, 1.2), sigmaY=blur * uniform(0.7, 1.2))
        small += np.random.normal(0, random.triangular(0.003, 0.035, 0.005) * ink, small.shape).astype(np.float32)
        if sometimes(0.3):
            # A phone sharpens.
            small += uniform(0.3, 1.5) * (small - cv2.GaussianBlur(small, (0, 0), 1.5))
    if ink > 0.7 and not is_photo and sometimes(0.1):
        # A copier keeps only black and white.
        small = np.where(small > np.percentile(small, 70) * (1 - 0.35 * ink), 1, 0.05)
    pixels = np.uint8(255 * small.clip(0, 1))
    if sometimes(0.5):
        pixels = cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, random.randint(40, 95)])[1], 0)

    off = 3 if sometimes(0.15) else 1
    matrix = np.eye(2, 3) + np.random.normal(0, 0.015 * off, (2, 3))
    matrix[:, 2] = TILE / 2 - side / 2 * matrix[:, :2].sum(axis=1) + (gauss(0, 1.3 * off), gauss(0, 1.3 * off))
    from_small = matrix * (side / len(pixels), side / len(pixels), 1)
    return cv2.warpAffine(pixels, from_small, (TILE, TILE), borderMode=cv2.BORDER_REPLICATE), matrix


def _lit(page: Array) -> Array:
    """With glare on its ink, mottled paper, and perhaps a crease or the edge of a shadow."""
    side = len(page)
    glare = uniform(0, 0.45 if sometimes(0.2) else 0.15)
    mottle = np.random.normal(1, uniform(0, 0.035), [random.choice([3, 10, 40])] * 2).astype(np.float32)
    light = uniform(0.4, 0.97) * cv2.resize(mottle, (side, side))
    if sometimes(0.2):
        rows, columns = np.indices((side, side), np.float32) - side / 2
        angle = uniform(0, 2 * np.pi)
        beyond = np.tanh((rows * np.sin(angle) + columns * np.cos(angle) - gauss(0, 22)) / uniform(1, 12))
        shade = (1 + beyond) / 2 if sometimes(0.6) else (1 - beyond**2) / 2
        light *= 1 - uniform(0.1, 0.5) * shade.astype(np.float32)
    return np.asarray((glare + (1 - glare) * page) * light, np.float32)
