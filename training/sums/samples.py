"""A part of a page as a camera, a scanner or a screen gives it, with what the network should find there."""

from random import choice, gauss, randint, uniform
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image, ImageDraw

from solekey.pictures.arrays import Array
from solekey.pictures.sums.ink import ink_of
from solekey.pictures.sums.network import BEST, LARGEST, MARKS, SMALLEST, STEP, Sight
from training.chance import log_uniform, sometimes
from training.sums.camera import spoilt
from training.sums.figures import Colour, Figure, Ink, Mark, Shape, moved
from training.sums.pages import page
from training.sums.styles import Stock

MAPS = Sight._fields[:3]


class Sample(NamedTuple):
    ink: Array
    maps: Array
    # For each mark, as in a `Sight`, but that a name is a place in `MARKS`.
    names: Array
    places: Array
    boxes: Array


def sample(stock: Stock, size: tuple[int, int]) -> Sample:
    """`size` is the width and the height."""
    figure, paper = page(stock)
    # As a closer look has it, which is level, or as the first look has.
    is_close, is_photo = sometimes(0.55), sometimes(0.55)
    height = BEST * log_uniform(0.85, 1.18) if is_close else log_uniform(SMALLEST, LARGEST)
    # It is to find nothing in print that is far too large, or the wrong way up.
    is_too_large, turns = sometimes(0.015), choice([1, 2, 2, 3]) * sometimes(0.05)
    if is_too_large:
        height = LARGEST * uniform(1.5, 4)
    view = _view(size, gauss(0, 1.2 if is_close else 6) * is_photo + 90 * turns, is_photo)
    corners = np.array([[(0, 0), (size[0], 0), size, (0, size[1])]], float)
    corners = cv2.perspectiveTransform(corners, np.linalg.inv(view))[0]

    # Small print is drawn larger, so that it can stand between pixels.
    finer = 2 if height < 12 else 1.4 if height < 17 else uniform(1, 1.3)
    capitals = (item.what.size * (item.bottom - item.top) for item in figure if isinstance(item.what, Mark))
    scale = finer * height / next(capitals, 1)
    origin = finer * corners.min(axis=0) - 2
    figure = moved(figure, *(-scale * _middle(figure, finer * np.array(size) / scale) - origin), scale)
    view = view @ np.array([[1, 0, origin[0]], [0, 1, origin[1]], [0, 0, finer]])
    canvas = _drawn(figure, paper, finer * np.ptp(corners, axis=0) + 4, scale)
    if is_photo and sometimes(0.3):
        # Print on the other side shows through.
        behind = cv2.GaussianBlur(np.roll(canvas[:, ::-1], randint(9, 60), axis=0), (0, 0), uniform(0.3, 2))
        share = uniform(0.03, 0.13)
        canvas = cv2.addWeighted(canvas, 1 - share, behind, share, 0)
    if finer > 1.3:
        canvas = cv2.GaussianBlur(canvas, (3, 3), 0.35 * finer)
    colours = spoilt(cv2.warpPerspective(canvas, view, size, borderMode=cv2.BORDER_REPLICATE), height, is_photo)
    return Sample(ink_of(colours).astype(np.float16), *_truth([] if is_too_large or turns else figure, view, size))


def _middle(figure: Figure, window: Array) -> Array:
    """Of a window of that size, which has as much as it can of one sum or one line of prose."""
    sums, prose = ([item for item in figure if item.what == name] for name in ("sums", "prose"))
    left, top, right, bottom, _ = choice(prose if prose and sometimes(0.15) else sums or figure)
    excess = (right - left, bottom - top) - window
    # It may reach past a large sum, or else the edge of one would never be seen.
    spare = np.abs(excess) / 2 + 5 * (excess > -6)
    return np.array([left + right, top + bottom]) / 2 + spare * (uniform(-1, 1), uniform(-1, 1))


def _view(size: tuple[int, int], tilt: float, is_photo: bool) -> Array:
    """From the page, whose middle is at 0, to the picture."""
    view = np.vstack([cv2.getRotationMatrix2D((0, 0), tilt, 1), (0, 0, 1)])
    if is_photo:
        view = (
            np.array([[log_uniform(0.85, 1.18), gauss(0, 0.07), 0], [0, 1, 0], [gauss(0, 2e-4), gauss(0, 2e-4), 1]])
            @ view
        )
    return np.array([[1, 0, size[0] / 2], [0, 1, size[1] / 2], [0, 0, 1]]) @ view


def _drawn(figure: Figure, paper: Colour, size: Array, scale: float) -> Array:
    image = Image.new("RGB", (int(size[0]), int(size[1])), paper)
    draw = ImageDraw.Draw(image)
    for left, top, right, bottom, what in figure:
        if right < 0 or bottom < 0 or left > image.width or top > image.height:
            continue
        x, y, width, height = round(left), round(top), max(round(right - left), 1), max(round(bottom - top), 1)
        if isinstance(what, Ink):
            if width * height > image.width * image.height:
                # So large a thing is only a ground.
                x, y, width, height = 0, 0, *image.size
            pixels = Image.fromarray(cv2.resize(what.pixels, (width, height), interpolation=cv2.INTER_AREA))
            image.paste(what.colour if pixels.mode == "L" else pixels, (x, y), pixels)
        elif isinstance(what, Shape):
            box = x, y, max(round(right) - 1, x), max(round(bottom) - 1, y)
            radius = int(min(what.radius * scale, min(width, height) / 3))
            draw.rounded_rectangle(box, radius, what.fill, what.outline, max(round(what.weight * scale), 1))
    return np.asarray(image)


def _truth(figure: Figure, view: Array, size: tuple[int, int]) -> tuple[Array, ...]:
    # The maps are drawn twice as fine, so that their edges are soft.
    maps = np.zeros((len(MAPS), 2 * size[1] // STEP, 2 * size[0] // STEP), np.uint8)
    names, places, boxes = [], [], []
    for left, top, right, bottom, what in figure:
        if isinstance(what, Ink | Shape):
            continue
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        if isinstance(what, str):
            seen = cv2.perspectiveTransform(np.array([corners]), view)[0]
            outline = np.int32((seen * 2 / STEP - 0.5) * 16)
            cv2.fillPoly(maps[MAPS.index(what)], [outline], 255, shift=4)
            if what == "rules":
                cv2.polylines(maps[MAPS.index(what)], [outline], False, 255, 2, shift=4)
            continue
        x, y = (left + right) / 2, top + what.above * (bottom - top)
        seen = cv2.perspectiveTransform(np.array([[*corners, (x, y), (x, y + 1)]]), view)[0]
        middle, down = seen[4], seen[5] - seen[4]
        if 0 <= middle[0] < size[0] and 0 <= middle[1] < size[1]:
            names.append(MARKS.index(what.name))
            places.append([*middle, what.size * (bottom - top) * down[1]])
            boxes.append([*seen[:4].min(axis=0), *seen[:4].max(axis=0)])
    shrunk = [cv2.resize(each, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) for each in maps]
    return np.array(shrunk), np.array(names, int), np.float32(places).reshape(-1, 3), np.float32(boxes).reshape(-1, 4)
