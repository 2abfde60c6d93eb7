"""A flat page as a phone sees it."""

import math

import cv2
import numpy as np
from PIL import Image

from .pose import Pose

PAPERS = [(240, 240, 236), (226, 220, 205), (228, 205, 170), (208, 204, 204), (222, 196, 178), (190, 196, 216)]
TABLES = [(125, 85, 50), (40, 38, 42), (190, 160, 115), (215, 215, 210), (65, 90, 80), (60, 65, 105)]
# Geometry and light vary slowly, so they are worked out at this many points along the long side and enlarged.
COARSE = 300


def photograph(
    image, rng, *, size=None, tilt=3.0, perspective=0.3, curl=0.3, crease=0.0, shadow=0.3, hard_shadow=0.0,
    show_through=0.3, blur=0.7, noise=3.0, fill=0.85, turns=0,
):  # fmt: skip
    """A photo that holds the whole of `image.info["needed"]`, which spans `fill` of the frame.

    `tilt` is in degrees, `blur` in pixels of the photo, `noise` in grey levels and `turns` in quarter turns
    anticlockwise. The other strengths run from 0 to 1. `size` is the width and height before the turns. The photo's
    `info["scale"]` is the fewest of its pixels that a pixel of the needed part became.
    """
    needed = image.info.get("needed", (0, 0, *image.size))
    size = size or frame_for(needed)
    pose = Pose(rng, needed, np.array(size), tilt, perspective, curl, crease, fill)
    numbers = np.random.default_rng(rng.getrandbits(32))

    columns, rows = (round(COARSE * side / max(size)) for side in size)
    xs, ys = (np.arange(columns) + 0.5) * size[0] / columns, (np.arange(rows) + 0.5) * size[1] / rows
    frame = np.stack(np.meshgrid(xs, ys), axis=-1)
    on_page = pose.to_page(frame)
    sources = cv2.resize(on_page.astype(np.float32), size)
    page = _printed(np.asarray(image.convert("RGB")), show_through, rng)
    pixels = _table(size, rng, numbers)
    cv2.remap(page, sources, None, cv2.INTER_LINEAR, pixels, cv2.BORDER_TRANSPARENT)

    light = pose.shading(on_page) * _shadows(frame / max(size), shadow, hard_shadow, rng, numbers)
    tinted = np.clip(light[..., None] * rng.choice(PAPERS), 0, 255).astype(np.uint8)
    pixels = cv2.multiply(pixels, cv2.resize(tinted, size), scale=1 / 255)
    if blur:
        pixels = cv2.GaussianBlur(pixels, (0, 0), blur)
    pixels = cv2.add(pixels, _grain(size, noise, numbers), dtype=cv2.CV_8U)
    photo = Image.fromarray(pixels).rotate(90 * turns, expand=True)
    photo.info["scale"] = pose.least_scale()
    return photo


def frame_for(needed, size=(1500, 2000)):
    """The size, upright or on its side, that suits the box."""
    left, top, right, bottom = needed
    return tuple(sorted(size, reverse=right - left > 1.1 * (bottom - top)))


def _printed(page, show_through, rng):
    """With ink that is not quite black, and a ghost of the other side."""
    back = cv2.blur(cv2.flip(page, 1), (5, 5))
    back = np.roll(back, (rng.randrange(20, 300), rng.randrange(20, 300)), axis=(0, 1))
    ghost, black = 0.13 * show_through, rng.uniform(10, 45)
    page = cv2.multiply(page, cv2.convertScaleAbs(back, alpha=ghost, beta=255 * (1 - ghost)), scale=1 / 255)
    return cv2.convertScaleAbs(page, alpha=1 - black / 255, beta=black)


def _table(size, rng, numbers):
    streaks = 1 + 0.08 * numbers.standard_normal((120, 6, 1))
    return cv2.resize(np.clip(streaks * rng.choice(TABLES), 0, 255).astype(np.uint8), size)


def _shadows(points, soft, hard, rng, numbers):
    """Uneven light, and the rounded shadow of a hand or a phone."""
    rows, columns, _ = points.shape
    patches = cv2.resize(numbers.random((3, 3)), (columns, rows), interpolation=cv2.INTER_CUBIC)
    mottle = cv2.resize(numbers.standard_normal((40, 40)), (columns, rows), interpolation=cv2.INTER_CUBIC)
    angle = rng.uniform(0, math.tau)
    offsets = points - points.mean(axis=(0, 1)) - 0.4 * np.array([math.cos(angle), math.sin(angle)])
    distance = (offsets**4).sum(axis=-1) ** 0.25 + 0.15 * patches - rng.uniform(0.33, 0.48)
    inside = 0.5 - 0.5 * np.tanh(distance / rng.uniform(0.004, 0.03))
    return (1 - 0.5 * soft * patches) * (1 - 0.55 * hard * inside) * (1 + 0.007 * mottle)


def _grain(size, noise, numbers):
    """One tile, repeated, since 12 million random numbers are slow."""
    side = 509
    tile = noise * (numbers.standard_normal((side, side, 1)) + 0.4 * numbers.standard_normal((side, side, 3)))
    width, height = size
    tiles = np.tile(tile.round().astype(np.int8), (height // side + 1, width // side + 1, 1))
    return tiles[:height, :width]
