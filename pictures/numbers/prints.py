"""The page's own print of each number, laid over a cell to see how much of its ink each would account for.

This needs no parting of a number from the pen, the line or the speck that touches it. Such things only add ink, so ink
that a print lacks counts against it much less than ink that the cell lacks.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from solekey.model.sighting import HIGHEST_USUAL
from solekey.pictures.arrays import Array
from solekey.pictures.cells.marks import InkMark, Rectangle, ink_extent
from solekey.pictures.cells.tiles import TILE
from solekey.pictures.numbers.recogniser import HIGHEST_NUMBER

# Pixels of a tile by which a crease or a curl may move a number.
_SLIDE = 10
# Fitted on rendered pages: what stray ink costs beside missing ink, and what the furthest slide costs of a gain.
_STRAY_INK, _SHIFT_COST = 0.4, 0.15
# In pixels. It forgives a print that lies half a pixel off.
_BLUR = 0.7
# Every slide, as pixels down and across, and what each costs.
_SHIFTS = np.indices((2 * _SLIDE + 1,) * 2).reshape(2, -1).T - _SLIDE
_SHIFT_COSTS = _SHIFT_COST * (_SHIFTS**2).sum(axis=1, keepdims=True) / _SLIDE**2


class Match(NamedTuple):
    # By number: the share of a digit's ink that it accounts for, less what it lacks. NaN if there is no print of it.
    gains: Array
    # The best print, where it lies.
    ink: Array


def _shifted(ink: Array, across: float, down: float = 0) -> Array:
    return cv2.warpAffine(ink, np.array([[1, 0, across], [0, 1, down]], float), (TILE, TILE))


def _centre(ink: Array) -> Array:
    moments = cv2.moments(ink)
    return np.asarray(np.array([moments["m10"], moments["m01"]]) / max(moments["m00"], 1e-6))


def _mean_print(marks: Sequence[InkMark]) -> Array:
    """Of copies of one number, where it usually stands."""
    centres = np.array([_centre(mark.ink) for mark in marks])
    shifts = np.median(centres, axis=0) - centres
    return np.asarray(np.mean([_shifted(mark.ink, *shift) for mark, shift in zip(marks, shifts)], axis=0), np.float32)


def _halves(ink: Array) -> tuple[Array, Array]:
    """Two digits, parted where the least ink lies between them."""
    box = ink_extent(ink)
    start, stop = box.left + round(0.25 * box.width), box.left + round(0.7 * box.width) + 1
    columns = np.arange(start, stop)
    # Of several gaps that are as empty, the one nearest the middle.
    off_middle = np.abs(columns - (box.left + box.right) / 2) / box.width
    cut = columns[(ink[:, columns].sum(axis=0) / ink.max() + 8 * off_middle).argmin()]
    is_left = np.arange(TILE) < cut
    return ink * is_left, ink * ~is_left


def _middle(ink: Array) -> float:
    box = ink_extent(ink)
    return (box.left + box.right) / 2


def _lined_up(prints: dict[int, Array]) -> dict[int, Array]:
    """Each where numbers of its length usually stand. A number's only clear copy may have been in a misplaced tile."""
    top = np.median([ink_extent(ink).top for ink in prints.values()])
    lined_up = {}
    for is_long in (False, True):
        middles = {number: _middle(ink) for number, ink in prints.items() if (number >= 10) == is_long}
        for number, middle in middles.items():
            across = np.median(list(middles.values())) - middle
            lined_up[number] = _shifted(prints[number], round(across), round(top - ink_extent(prints[number]).top))
    return {number: lined_up[number] for number in prints}


def _with_missing_numbers(prints: dict[int, Array]) -> dict[int, Array]:
    """A number that is nowhere clear is set from the digits of others, as its printer would have set it."""
    short = [ink_extent(ink).width for number, ink in prints.items() if number < 10]
    long = [ink_extent(ink).width for number, ink in prints.items() if number >= 10]
    if not short or not long:
        return prints
    is_padded = np.median(short) > 0.8 * np.median(long)

    def digits(number: int) -> list[tuple[str, str]]:
        """Each with its position."""
        text = f"{number:02}" if is_padded else str(number)
        return list(zip(text, ("tens", "units") if len(text) == 2 else ("alone",)))

    glyphs: dict[str, Array] = {}
    middles = defaultdict(list)
    for number, ink in prints.items():
        parts = _halves(ink) if len(digits(number)) == 2 else (ink,)
        for (digit, position), part in zip(digits(number), parts):
            middles[position].append(_middle(part))
            glyphs.setdefault(digit, part)

    def set_digit(digit: str, position: str) -> Array:
        return _shifted(glyphs[digit], np.median(middles[position]) - _middle(glyphs[digit]))

    composed = {
        number: np.max([set_digit(*each) for each in digits(number)], axis=0)
        for number in range(1, HIGHEST_USUAL + 1)
        if number not in prints and all(digit in glyphs for digit, _ in digits(number))
    }
    return prints | composed


class Prints:
    def __init__(self, clear: Sequence[tuple[int, InkMark]]) -> None:
        copies = defaultdict(list)
        for number, mark in clear:
            copies[number].append(mark)
        commonest = sorted(copies, key=lambda number: -len(copies[number]))
        prints = _with_missing_numbers(_lined_up({number: _mean_print(copies[number][:8]) for number in commonest}))
        self._numbers, self._prints = list(prints), list(prints.values())
        lefts, tops, rights, bottoms = np.array([ink_extent(ink) for ink in self._prints]).T
        self._window = Rectangle(
            max(lefts.min() - 2, 0), max(tops.min() - 2, 0), min(rights.max() + 2, TILE), min(bottoms.max() + 2, TILE)
        )
        left, top, right, bottom = self._window
        soft = np.array([cv2.GaussianBlur(ink, (0, 0), _BLUR)[top:bottom, left:right] for ink in prints.values()])
        self._black = float(np.median(soft.max(axis=(1, 2))))
        # By pixel and print, from 0 for paper to 1 for ink.
        inks = np.minimum(soft / self._black, 1).reshape(len(prints), -1).T
        # A pixel costs weight * (seen - ink)² under a print, and _STRAY_INK * seen² under none. A print's gain is the
        # difference, which has a term in seen, one in seen² and a constant.
        weights = _STRAY_INK + (1 - _STRAY_INK) * inks
        self._per_seen = 2 * weights * inks
        self._per_seen_squared = weights - _STRAY_INK
        self._constant = (weights * inks**2).sum(axis=0)

    def match(self, ink: Array) -> Match:
        seen = self._under_window(ink)
        # By shift and print.
        gains = seen @ self._per_seen - seen**2 @ self._per_seen_squared - self._constant
        # Most numbers have two digits, so this makes a gain a share of one digit's ink.
        gains /= np.median(self._constant) / 2
        gains -= _SHIFT_COSTS
        by_number = np.full(HIGHEST_NUMBER + 1, np.nan)
        by_number[self._numbers] = gains.max(axis=0)
        shift, best = np.unravel_index(gains.argmax(), gains.shape)
        down, across = _SHIFTS[shift].tolist()
        return Match(by_number, _shifted(self._prints[best], across, down))

    def _under_window(self, ink: Array) -> Array:
        """By shift and pixel: the cell's ink where the prints would lie, on their scale."""
        left, top, right, bottom = self._window
        soft = np.minimum(cv2.GaussianBlur(ink.astype(np.float32), (0, 0), _BLUR) / self._black, 1)
        area = np.pad(soft, _SLIDE)[top : bottom + 2 * _SLIDE, left : right + 2 * _SLIDE]
        return sliding_window_view(area, (bottom - top, right - left)).reshape(len(_SHIFTS), -1)
