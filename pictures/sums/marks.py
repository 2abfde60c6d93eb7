"""A mark on the page: its box, its pixels, and what it is."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from solekey.pictures.arrays import Array

BLANK = "?"


@dataclass(eq=False)
class Mark:
    left: int
    top: int
    right: int
    bottom: int
    # Which pixels of that box are its own. None for a PDF's character.
    pixels: Array | None = None
    # What it is, once that is known, and what else it may be.
    text: str = ""
    doubt: str | None = None
    is_boxed: bool = False
    starts_word: bool = False

    @property
    def corners(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.right, self.bottom

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> int:
        return max(self.width, self.height)

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def fill(self) -> float:
        return 1 if self.pixels is None else np.count_nonzero(self.pixels) / self.pixels.size

    @cached_property
    def is_solid(self) -> bool:
        """Whether it is thicker somewhere than the stroke of even a bold letter."""
        if self.pixels is None:
            return False
        depths = cv2.distanceTransform(np.pad(self.pixels, 1).view(np.uint8), cv2.DIST_L2, 3)
        return bool(depths.max() > 0.2 * self.size + 2)

    @property
    def is_flat(self) -> bool:
        """A dash or a rule, which in a photo may slope a little."""
        if self.width > 1.9 * self.height and self.fill > (0.65 if self.height < 10 else 0.85):
            return True
        if self.width < 7 * self.height or self.pixels is None:
            return False
        # One stroke, and not the two sides of a long box.
        strokes = np.count_nonzero(self.pixels[1:] & ~self.pixels[:-1]) + np.count_nonzero(self.pixels[0])
        return bool(strokes < 1.2 * self.width and self.width > 20 * self.fill * self.height)


def boxes_of(marks: Sequence[Mark]) -> Array:
    return np.array([mark.corners for mark in marks]).reshape(-1, 4)


def box_round(marks: Iterable[Mark]) -> Mark:
    lefts, tops, rights, bottoms = zip(*(mark.corners for mark in marks))
    return Mark(min(lefts), min(tops), max(rights), max(bottoms))


def joined(marks: Sequence[Mark], text: str = "") -> Mark:
    left, top, right, bottom = box_round(marks).corners
    pixels = np.zeros((bottom - top, right - left), bool)
    for mark in marks:
        own = True if mark.pixels is None else mark.pixels
        pixels[mark.top - top : mark.bottom - top, mark.left - left : mark.right - left] |= own
    return Mark(left, top, right, bottom, pixels, text, is_boxed=any(mark.is_boxed for mark in marks))


def own_ink(mark: Mark, ink: Array) -> Array:
    """That of its box, with its neighbours' wiped off."""
    assert mark.pixels is not None
    near = cv2.dilate(mark.pixels.view(np.uint8), np.ones((3, 3), np.uint8))
    return np.asarray(ink[mark.top : mark.bottom, mark.left : mark.right] * near[:, :, None])
