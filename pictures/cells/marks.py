"""The ink on each tile, parted into its number and its letter.

Printed numbers stand in the same band of every cell and are all one height, which handwriting and stray ink are not.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.tiles import CELL, MARGIN, TILE, Tiles

# Ink counts from this share of a typical number's darkness, and never from less than noise reaches.
_INK_SHARE, _NOISE = 0.4, 14
# In pixels of a tile: the least and greatest height of a digit, and the least of a letter.
_SHORTEST_DIGIT, _TALLEST_DIGIT, _SHORTEST_LETTER = 8, 54, 13
# How far a curl may move a number up or down in its tile.
_DRIFT = 5
# The share of the threshold for ink that a blurred hairline still reaches.
_HAIRLINE = 0.55


class Rectangle(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left

    def overlap(self, other: "Rectangle") -> "Rectangle":
        """Its width or height is 0 or less if they do not meet."""
        return Rectangle(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


CLEAR_OF_LINES = Rectangle(MARGIN + 9, MARGIN + 9, MARGIN + CELL - 9, MARGIN + CELL - 9)


class Blob(NamedTuple):
    """Connected ink: a digit, a letter, a stroke of a pen or a speck."""

    label: int
    box: Rectangle
    area: int
    # Whether fainter ink in its box belongs to it too.
    has_hairline: bool = False


class InkMark(NamedTuple):
    """A number or a letter."""

    # The tile's ink, with all else wiped off.
    ink: Array
    box: Rectangle
    # That of its print, which for a number is steadier than its box's.
    height: float
    # Whether other ink runs into it.
    is_touched: bool = False
    # The ink of the dots, ring or tilde that stand clear over a letter.
    accent: Array | None = None


class Blobs:
    def __init__(self, tiles: Tiles, darkness: float | None = None) -> None:
        """`darkness` is that of a typical number. Without it, the typical cell's darkest ink stands in."""
        self._ink = np.ascontiguousarray(tiles.ink)
        peaks = self._ink[:, :, MARGIN + 3 : -MARGIN - 3, MARGIN + 3 : -MARGIN - 3].max(axis=(2, 3))
        if darkness is None:
            darkness = 0.75 * float(np.percentile(peaks[tiles.found], 65))
        # Glare can fade one cell's number to half the darkness of the others.
        thresholds = np.maximum(_INK_SHARE * np.clip(peaks, darkness / 2, darkness), _NOISE)
        self._lines, self._thresholds = tiles.lines, thresholds
        mask = (self._ink > thresholds.astype(np.uint8)[:, :, None, None]).view(np.uint8)
        mask[:, :, 0] = 0
        _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.reshape(-1, TILE))
        self._labels = labels.reshape(mask.shape)
        self.at: dict[Position, list[Blob]] = defaultdict(list)
        for label in np.flatnonzero(stats[1:, cv2.CC_STAT_AREA] >= 6) + 1:
            left, y, width, height, area = stats[label].tolist()
            tile, top = divmod(y, TILE)
            # What is left of a line, or of a crossing of lines, has its middle on the cell's edge.
            if max(abs(left + width / 2 - TILE / 2), abs(top + height / 2 - TILE / 2)) < CELL / 2 - 3:
                box = Rectangle(left, top, left + width, top + height)
                self.at[divmod(tile, tiles.shape[1])].append(Blob(int(label), box, area))

    def bands(self, found: Array) -> Iterator[tuple[float, Rectangle]]:
        """Where numbers may stand in a cell, each with the share of the found cells that have a digit there."""
        digits = [
            (place, blob) for place, blobs in self.at.items() if found[place] for blob in blobs if _is_digit(blob)
        ]
        if not digits:
            return
        lefts, tops, rights, bottoms = np.array([blob.box for _, blob in digits]).T
        owners = np.array([row * found.shape[1] + column for (row, column), _ in digits])
        heights = bottoms - tops
        unexplained = np.ones(len(digits), bool)
        for _ in range(2):
            # A hundred blobs are enough to find the commonest top and height.
            tried = np.flatnonzero(unexplained)[:: max(unexplained.sum() // 100, 1)]
            alike = unexplained & (np.abs(tops - tops[tried, None]) <= _DRIFT - 2)
            alike &= np.abs(heights - heights[tried, None]) <= 1 + heights[tried, None] // 8
            if not len(tried):
                return
            chosen = alike[alike.sum(axis=1).argmax()]
            top, bottom = int(np.median(tops[chosen])), int(np.median(bottoms[chosen]))
            left, right = int(np.percentile(lefts[chosen], 3)), int(np.percentile(rights[chosen], 97))
            yield len(set(owners[chosen])) / found.sum(), Rectangle(left, top, right, bottom)
            unexplained &= (np.abs(tops - top) > _DRIFT) | (np.abs(bottoms - bottom) > _DRIFT)

    def taller_than(self, height: float) -> list[Position]:
        """The places that have such a blob."""
        return [place for place, blobs in self.at.items() if any(blob.box.height > height for blob in blobs)]

    def outermost_number(self, place: Position, towards: Position) -> InkMark | None:
        """The digits of a tile that lie furthest in a direction, which is a step down and across."""
        digits = [blob for blob in self.at.get(place, []) if _is_digit(blob)]
        if not digits:
            return None
        down, across = towards
        furthest = max(digits, key=lambda blob: down * blob.box.top + across * blob.box.left)
        return self._mark(place, _with_other_digit([furthest], [blob for blob in digits if blob != furthest]))

    def _mark(self, place: Position, blobs: list[Blob], height: float | None = None) -> InkMark:
        lefts, tops, rights, bottoms = zip(*(blob.box for blob in blobs))
        box = Rectangle(min(lefts), min(tops), max(rights), max(bottoms))
        kept = np.zeros((TILE, TILE), bool)
        window = slice(box.top, box.bottom), slice(box.left, box.right)
        for blob in blobs:
            kept[window] |= self._labels[place][window] == blob.label
            kept[blob.box.top : blob.box.bottom, blob.box.left : blob.box.right] |= blob.has_hairline
        # Widened, to keep the soft edges of the strokes and the thin parts that fell under the threshold.
        ink = self._ink[place] * cv2.dilate(kept.view(np.uint8), np.ones((5, 5), np.uint8))
        return InkMark(ink, box, height or box.height)

    def numbers_and_letters(
        self, places: Iterable[Position], band: Rectangle
    ) -> tuple[dict[Position, InkMark], dict[Position, InkMark]]:
        found = {place: self._marks(place, band) for place in places}
        numbers = {place: number for place, (number, _) in found.items() if number}
        return numbers, {place: letter for place, (_, letter) in found.items() if letter}

    def _marks(self, place: Position, band: Rectangle) -> tuple[InkMark | None, InkMark | None]:
        """A tile's number and its letter, each if it has one."""
        number, letter = self._number_and_letter(place, band)
        if number and self._is_piece_of_line(place, number.box):
            number = None
        if letter is None:
            return number, None
        accents = [blob for blob in self.at[place] if _is_accent(blob, letter.box)]
        if number and not number.is_touched:
            accents = [blob for blob in accents if blob.box.overlap(number.box) != blob.box]
        return number, letter._replace(accent=self._mark(place, accents).ink) if accents else letter

    def _is_piece_of_line(self, place: Position, box: Rectangle) -> bool:
        """Where a crease bends the side of a cell, part of it is left as ink, and would read as a 1."""
        is_near_side = min(box.left, TILE - box.right) < MARGIN + 9
        if not is_near_side or box.width > 0.25 * box.height:
            return False
        window = slice(MARGIN, MARGIN + CELL), slice(max(box.left - 3, 0), box.right + 3)
        darkest = cv2.add(self._ink[place], self._lines[place])[window].max(axis=1)
        return bool(np.mean(darkest > self._thresholds[place]) > 0.8)

    def _number_and_letter(self, place: Position, band: Rectangle) -> tuple[InkMark | None, InkMark | None]:
        slack = band.height // 3
        zone = Rectangle(band.left - slack, band.top - _DRIFT, band.right + slack, band.bottom + _DRIFT)
        in_band: list[Blob] = []
        others: list[Blob] = []
        for blob in self.at.get(place, []):
            fits = blob.box.overlap(zone) == blob.box and blob.box.height <= 1.25 * band.height + 1
            (in_band if fits else others).append(blob)
        digits = _one_number([self._with_hairline(place, blob, band) for blob in in_band], band)
        others = [blob for blob in others if not _is_sliver(blob)]
        digits = _with_other_digit(digits, others)
        others = [blob for blob in others if blob not in digits]
        letters = _one_letter(others)
        letter = self._mark(place, letters) if letters else None

        # An I has less ink than the digits over it, so the lowest blob is tried as the letter too.
        for under in (letters, _one_letter(sorted(others, key=lambda blob: blob.box.bottom)[-1:])):
            if not digits and under and (above := _digits_above(others, under[0].box)):
                return self._mark(place, above), self._mark(place, under)
        touched = self._touched_number(place, band, self._mark(place, digits) if digits else None)
        if (touched or not digits) and (astray := _number_astray(self.at.get(place, []), band)):
            astray = _with_other_digit(astray, [blob for blob in others if blob not in astray])
            number = self._mark(place, astray)
            if not (touched and self._touched_number(place, band, number)):
                rest = _one_letter([blob for blob in others if blob not in astray])
                return number, self._mark(place, rest) if rest else None
        return touched or (self._mark(place, digits, band.height) if digits else None), letter

    def _with_hairline(self, place: Position, blob: Blob, band: Rectangle) -> Blob:
        """In serif type only the bar of a 7 may be dark enough for ink. Its faint stem makes it a whole digit."""
        box = blob.box
        if box.height >= 0.7 * band.height or box.width < 0.35 * band.height or abs(box.top - band.top) > _DRIFT:
            return blob
        under = within(self._ink[place], box._replace(bottom=box.top + band.height + 1))
        _, labels = cv2.connectedComponents((under > _HAIRLINE * self._thresholds[place]).view(np.uint8))
        whole = labels == labels[self._labels[place] == blob.label].max()
        grown = Blob(blob.label, extent(whole), int(whole.sum()), has_hairline=True)
        return grown if grown.box.height >= 0.65 * band.height else blob

    def _touched_number(self, place: Position, band: Rectangle, number: InkMark | None) -> InkMark | None:
        """All the ink in the band, if more of it than the number runs from its top to its bottom."""
        # A stroke of a pen can make a line with a digit, which is then missing from the ink.
        lines = within(self._lines[place], CLEAR_OF_LINES)
        # But one that runs from the top of the cell to its foot is a bar.
        lines[:, np.mean(self._lines[place][MARGIN : MARGIN + CELL - 9] > self._thresholds[place], axis=0) > 0.95] = 0
        ink = cv2.add(self._ink[place], lines)
        is_inked = within(ink, band) > self._thresholds[place]
        left_over = is_inked & (number.ink == 0) if number else is_inked
        has_lost_ink = number and (within(lines, number.box) > self._thresholds[place]).any(axis=1).sum() > _DRIFT
        if left_over.any(axis=1).sum() <= 0.6 * band.height and not has_lost_ink:
            return None
        ink = within(ink, Rectangle(band.left - 1, band.top - 2, band.right + 1, band.bottom + 2))
        return InkMark(ink, extent(ink > self._thresholds[place]), band.height, is_touched=True)


def mark_of(ink: Array, threshold: float, shortest: int) -> InkMark:
    """All of the ink but its specks: what is darker than the threshold, in blobs of at least that height."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > threshold).view(np.uint8))
    is_stroke = stats[:, cv2.CC_STAT_HEIGHT] >= shortest
    is_stroke[0] = False
    kept = is_stroke[labels.astype(int)].view(np.uint8)
    box = extent(kept)
    return InkMark(ink * cv2.dilate(kept, np.ones((5, 5), np.uint8)), box, box.height)


def is_centred(mark: InkMark) -> bool:
    """Roughly, and across its cell."""
    return abs((mark.box.left + mark.box.right) / 2 - TILE / 2) <= 8


def extent(mask: Array) -> Rectangle:
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    return Rectangle(left, top, left + width, top + height)


def ink_extent(ink: Array) -> Rectangle:
    """Without the soft edges of its strokes."""
    return extent(ink > 0.4 * ink.max())


def _is_digit(blob: Blob) -> bool:
    """Two digits that have run together are under twice as wide as they are tall."""
    box = blob.box
    return _SHORTEST_DIGIT <= box.height <= _TALLEST_DIGIT and box.width < 1.8 * box.height and not _is_sliver(blob)


def _is_sliver(blob: Blob) -> bool:
    """What is left of a line."""
    box = blob.box
    is_at_side = box.right <= MARGIN + 4 or box.left >= MARGIN + CELL - 4
    return is_at_side or blob.area < 1.2 * box.height


def _is_accent(blob: Blob, letter: Rectangle) -> bool:
    box = blob.box
    is_over = box.left >= letter.left - 3 and box.right <= letter.right + 3
    return is_over and box.top >= letter.top - 0.5 * letter.height and box.bottom <= letter.top + 2


def _one_number(blobs: list[Blob], band: Rectangle) -> list[Blob]:
    """The digits among the blobs of a band, with any pieces that have broken off them. None if all are specks."""
    blobs = [blob for blob in blobs if not _is_sliver(blob) or blob.box.height < 0.5 * band.height]
    large = [blob for blob in blobs if blob.box.height >= 0.45 * band.height]
    if not large:
        return []
    left, right = min(blob.box.left for blob in large), max(blob.box.right for blob in large)
    top, bottom = min(blob.box.top for blob in large), max(blob.box.bottom for blob in large)
    reach = band.height - (bottom - top) + 1
    pieces = [blob for blob in blobs if blob.box.right > left and blob.box.left < right]
    pieces = [
        blob for blob in pieces if blob in large or (blob.box.top >= top - reach and blob.box.bottom <= bottom + reach)
    ]
    height = max(blob.box.bottom for blob in pieces) - min(blob.box.top for blob in pieces)
    return pieces if height >= 0.7 * band.height else []


def _with_other_digit(digits: list[Blob], blobs: list[Blob]) -> list[Blob]:
    """A number may be only half in its band."""
    if len(digits) != 1:
        return digits
    digit = digits[0].box
    for blob in blobs:
        overlap = blob.box.overlap(digit)
        is_level = overlap.height > 0.7 * max(digit.height, blob.box.height)
        # A 1 has much room beside it.
        if is_level and -overlap.width < 0.6 * digit.height and max(blob.box.width, digit.width) < 1.1 * digit.height:
            return [*digits, blob]
    return digits


def _one_letter(blobs: list[Blob]) -> list[Blob]:
    """The largest blob, with any that have broken off it. Or what stands in it, if it is a ring."""
    main = max(blobs, key=lambda blob: blob.area, default=None)
    if main is None or main.box.height < _SHORTEST_LETTER:
        return []
    inside = [blob for blob in blobs if blob != main and blob.box.overlap(main.box) == blob.box]
    is_ring = min(main.box.width, main.box.height) > CELL / 2 and main.area < 0.25 * main.box.width * main.box.height
    if is_ring and (ringed := _one_letter(inside)):
        return ringed
    reach = Rectangle(main.box.left - 8, main.box.top, main.box.right + 8, main.box.bottom)
    overlaps = [(blob, blob.box.overlap(reach)) for blob in blobs]
    return [blob for blob, overlap in overlaps if overlap.width > 0 and overlap.height > 0.7 * blob.box.height]


def _number_astray(blobs: list[Blob], band: Rectangle) -> list[Blob]:
    """Digits that a sharp curl has moved out of their band, or made smaller."""
    reach = 2 * _DRIFT + 2
    zone = Rectangle(band.left - reach, band.top - reach, band.right + reach, band.bottom + _DRIFT)
    digits = [blob for blob in blobs if _is_digit(blob) and blob.box.overlap(zone) == blob.box]
    digits = [blob for blob in digits if 0.55 * band.height <= blob.box.height <= 1.45 * band.height]
    is_level = digits and max(blob.box.top for blob in digits) - min(blob.box.top for blob in digits) <= 3
    return digits if is_level and len(digits) <= 2 else []


def _digits_above(blobs: list[Blob], letter: Rectangle) -> list[Blob]:
    """Where numbers fill their cells, a starter's is printed smaller, over its letter."""
    above = [blob for blob in blobs if _is_digit(blob) and blob.box.bottom <= letter.top + 2]
    heights = [blob.box.height for blob in above]
    if not 0 < len(above) <= 2 or max(heights) - min(heights) > 3:
        return []
    # Ink that is level with a lone digit may be its other digit, with a pen's stroke run into it.
    beside = [blob.box.overlap(above[0].box) for blob in blobs if blob not in above]
    is_crowded = any(overlap.height > 0.7 * heights[0] and -overlap.width < 0.6 * heights[0] for overlap in beside)
    return [] if is_crowded and len(above) == 1 else above


def within(ink: Array, window: Rectangle) -> Array:
    clipped = np.zeros_like(ink)
    part = slice(max(window.top, 0), window.bottom), slice(max(window.left, 0), window.right)
    clipped[part] = ink[part]
    return clipped
