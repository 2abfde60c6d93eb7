"""The four-sided regions of a picture, any of which may be a cell.

Looking for cells, and not for the grid's border, copes with a border that is curled, broken or out of the picture.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from solekey.pictures.arrays import Array, Image

# Pixels along the longer side while boxes are sought. A small picture is enlarged, but by no more than this factor.
_WORKING_SIZE, _MOST_ENLARGED = 2000, 3
# Paper is what is lighter than these shares of the mean over this many pixels around it. The first share finds faint
# lines, and the second passes over show-through and noise.
_SHARES, _WINDOW = (0.93, 0.8), 41
# A faint line is darker than this share of the paper beside it. No stroke of print is as wide as the kernel.
_FAINT_SHARE, _STROKE = 0.96, np.ones((15, 15), np.uint8)
# In a screenshot a cell of any colour is flat: no two neighbouring pixels differ by this much.
_FLAT_WITHIN = 6
# Pixels along the side of the smallest cell that could hold a legible number.
_SMALLEST_SIDE = 12
# How much of the quadrilateral round it a region's convex hull must fill. A circle fills 0.79.
_SQUARENESS = 0.86
# Perspective can make a square this much longer than it is wide.
_LONGEST = 2.2
# Rows of the table of distances that are held at once.
_CHUNK = 512


class Boxes(NamedTuple):
    """Each array has a row for each box, in the picture's own pixels."""

    # x and y.
    centres: Array
    # Two vectors: from the left side to the right, and from the top to the bottom.
    frames: Array
    # The side of a square with its area.
    sizes: Array


def find_boxes(image: Image, with_faint_lines: bool = False) -> Boxes:
    scale = min(_WORKING_SIZE / max(image.shape), _MOST_ENLARGED)
    size = [max(round(side * scale), 1) for side in image.shape[::-1]]
    # Linear scaling is several times quicker, and loses no line unless it shrinks by much more than half.
    working = cv2.resize(image, size, interpolation=cv2.INTER_LINEAR if scale > 0.45 else cv2.INTER_AREA)
    found = [corners for mask in _paper_masks(working, with_faint_lines) for corners in _quadrilaterals(mask)]
    if not found:
        return Boxes(np.empty((0, 2)), np.empty((0, 2, 2)), np.empty(0))
    corners = (np.array(found, float) + 0.5) / scale - 0.5
    across = (corners[:, 1] + corners[:, 2] - corners[:, 0] - corners[:, 3]) / 2
    down = (corners[:, 2] + corners[:, 3] - corners[:, 0] - corners[:, 1]) / 2
    frames = _turned_alike(across, down)
    return _without_repeats(Boxes(corners.mean(axis=1), frames, np.sqrt(np.abs(np.linalg.det(frames)))))


def _paper_masks(image: Image, with_faint_lines: bool) -> Iterator[Image]:
    """Ways of telling the inside of a cell from its lines, the surest first."""
    smooth = cv2.GaussianBlur(image, (3, 3), 0)
    is_dark = np.median(image[::16, ::16]) < 100
    if is_dark and _has_light_print(smooth):
        # A light number lifts the mean round it above its own cell, so it is wiped out first.
        yield _lighter_than_around(cv2.morphologyEx(smooth, cv2.MORPH_OPEN, _STROKE), _SHARES[0])
    for share in _SHARES:
        yield _lighter_than_around(smooth, share)
    if with_faint_lines:
        # Blocks drag the mean down. This compares a line only with the paper just beside it.
        smoother = cv2.GaussianBlur(image, (0, 0), 1.3)
        beside = cv2.morphologyEx(smoother, cv2.MORPH_CLOSE, _STROKE)
        is_paper = cv2.compare(smoother, cv2.convertScaleAbs(beside, alpha=_FAINT_SHARE), cv2.CMP_GT)
        yield cv2.erode(is_paper & _lighter_than_around(smooth, _SHARES[1]), np.ones((3, 3), np.uint8))
    steps = cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    yield cv2.threshold(steps, _FLAT_WITHIN - 1, 255, cv2.THRESH_BINARY_INV)[1]
    if is_dark:
        # Light lines on a dark page.
        mean = cv2.blur(smooth, (_WINDOW, _WINDOW))
        yield cv2.compare(smooth, cv2.convertScaleAbs(mean, alpha=1 / _SHARES[0], beta=3), cv2.CMP_LT)


def _lighter_than_around(image: Image, share: float) -> Image:
    return cv2.compare(image, cv2.convertScaleAbs(cv2.blur(image, (_WINDOW, _WINDOW)), alpha=share), cv2.CMP_GT)


def _has_light_print(image: Image) -> bool:
    small = image[::3, ::3]
    strokes = cv2.subtract(small, cv2.medianBlur(small, 15), dtype=cv2.CV_32F)
    # Cubed, so that print counts for more than noise and the sign stays.
    return bool((strokes * strokes * strokes).sum() > 0)


def _quadrilaterals(mask: Image) -> Iterator[Array]:
    """The corners, clockwise, of each region that is nearly one."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
    width, height, area = stats[:, 2], stats[:, 3], stats[:, 4]
    shorter, longer = np.minimum(width, height), np.maximum(width, height)
    sized = (shorter >= _SMALLEST_SIDE) & (longer < _LONGEST * shorter) & (longer < max(mask.shape) / 3)
    for label in np.flatnonzero(sized & (area > 0.35 * width * height)):
        x, y, w, h, _ = stats[label]
        region = (labels[y : y + h, x : x + w] == label).view(np.uint8)
        outline = cv2.findContours(region, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0][0]
        # The hull makes good the dent where a number touches a line.
        hull = cv2.convexHull(outline)
        if len(hull) < 4:
            continue
        # Extending the hull's sides makes good a corner that is rounded, or that a number fills.
        corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
        hull_area = cv2.contourArea(hull)
        if len(corners) == 4 and hull_area >= _SQUARENESS * cv2.contourArea(corners) and area[label] > 0.55 * hull_area:
            is_clockwise = cv2.contourArea(corners, oriented=True) > 0
            yield (corners if is_clockwise else corners[::-1]) + np.array([x, y])


def _turned_alike(across: Array, down: Array) -> Array:
    """Frames turned by quarter turns, so that all point the way of the page."""
    angles = np.arctan2(across[:, 1], across[:, 0])
    page_angle = np.angle(np.exp(4j * angles).sum()) / 4
    turns = np.round((page_angle - angles) / (np.pi / 2)).astype(int) % 4
    sides = np.stack([across, down, -across, -down])
    boxes = np.arange(len(turns))
    return np.stack([sides[turns, boxes], sides[(turns + 1) % 4, boxes]], axis=1)


def nearest(points: Array, among: Array, count: int) -> Array:
    """For each point, the indexes of the nearest among some others, nearest first."""
    count = min(count, len(among))
    found = []
    for start in range(0, len(points), _CHUNK):
        chunk = points[start : start + _CHUNK]
        distances = (chunk[:, :1] - among[:, 0]) ** 2 + (chunk[:, 1:] - among[:, 1]) ** 2
        closest = np.argpartition(distances, count - 1, axis=1)[:, :count]
        order = np.take_along_axis(distances, closest, axis=1).argsort(axis=1, kind="stable")
        found.append(np.take_along_axis(closest, order, axis=1))
    return np.concatenate(found)


def _without_repeats(boxes: Boxes) -> Boxes:
    """Of a box that several masks found, only the first is kept."""
    centres, sizes = boxes.centres, boxes.sizes
    others = nearest(centres, centres, 6)
    is_near = np.linalg.norm(centres[others] - centres[:, None], axis=2) < 0.25 * sizes[:, None]
    is_alike = np.abs(np.log(sizes[others] / sizes[:, None])) < 0.3
    is_earlier = others < np.arange(len(centres))[:, None]
    kept = ~(is_near & is_alike & is_earlier).any(axis=1)
    return Boxes(centres[kept], boxes.frames[kept], sizes[kept])
