"""Finds where a page's sums are, and then looks at each again, level and at the size that the network knows best."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.marks import IS_THERE, SURELY_THERE, Mark, marks_among
from solekey.pictures.sums.network import BEST, LARGEST, STEP, Sight, look_at
from solekey.pictures.sums.slant import Slant, slant_of

# Pixels in the first look at a page, and at most in any look. The network takes about 0.3 s for a million.
_FIRST_LOOK, _LARGEST_LOOK = 500_000, 4_000_000
# Pixels of height under which the capitals of a sum may be missed.
_TOO_SMALL = 7
# Each further look at a page is this many times smaller, to find larger print.
_SMALLER = 3
# In heights of a capital: the margin of a closer look, and how far from a sum's area one of its marks may lie.
_MARGIN, _REACH = 3.5, 0.5
# In the same, from the middle of one mark to that of the next: the most in a number, and the least between sums.
_WIDEST_COLUMN, _GUTTER = 2.3, 3.5
# The chance from which a place is within a sum. Too much does less harm than too little.
_IS_SUM = 0.35
_FEWEST_MARKS, _MOST_LOOKS = 4, 4
# A sum with less than this share of another's contrast is on the back of the page.
_SHOWS_THROUGH = 0.2


@dataclass
class View:
    """A part of a page, turned and scaled."""

    page: Array
    # Takes a point of the page to the view.
    matrix: Array
    size: tuple[int, int]

    @cached_property
    def sight(self) -> Sight:
        return look_at(self.colours())

    @property
    def scale(self) -> float:
        return float(np.hypot(*self.matrix[0, :2]))

    def colours(self, zoom: float = 1) -> Array:
        page, matrix = self.page, self.matrix * zoom
        if (scale := self.scale * zoom) < 0.7:
            # Warping alone would skip pixels, and with them thin lines.
            left, top, right, bottom = np.rint(bounds(self.to_page(corners_of((0, 0, *self.size))))).astype(int).clip(0)
            page = cv2.resize(
                page[top : bottom + 1, left : right + 1], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
            )
            shift = 0.5 / scale - 0.5
            matrix = matrix @ np.array([[1 / scale, 0, left + shift], [0, 1 / scale, top + shift], [0, 0, 1]])
        size = round(self.size[0] * zoom), round(self.size[1] * zoom)
        return cv2.warpAffine(page, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)

    def from_page(self, points: Array) -> Array:
        return np.asarray(points @ self.matrix[:, :2].T + self.matrix[:, 2])

    def to_page(self, points: Array) -> Array:
        return np.asarray((points - self.matrix[:, 2]) @ np.linalg.inv(self.matrix[:, :2]).T)


@dataclass(eq=False)
class Sum:
    view: View
    # Which of the marks in that view are its own.
    indices: Array

    @cached_property
    def marks(self) -> list[Mark]:
        return marks_among(self.view.sight, self.indices.tolist())

    @cached_property
    def size(self) -> float:
        """The height of its capitals."""
        return float(np.median(self.view.sight.places[self.indices, 2]))

    @cached_property
    def slant(self) -> Slant:
        return slant_of(np.array([(mark.x, mark.y) for mark in self.marks]), self.size)

    @cached_property
    def points(self) -> Array:
        """The middles of its marks, on the page."""
        return self.view.to_page(self.view.sight.places[self.indices, :2])

    @cached_property
    def contrast(self) -> float:
        """The range of colour among its marks, of 255."""
        corners = self.view.to_page(self.view.sight.boxes[self.indices].reshape(-1, 2))
        left, top, right, bottom = bounds(corners.clip(0, np.array(self.view.page.shape[1::-1]) - 1)).astype(int)
        return float(np.ptp(self.view.page[top : bottom + 1, left : right + 1], axis=(0, 1)).max())

    def covers(self, points: Array, reach: float = 0.6) -> Array:
        """Whether each of those points of the page is among its marks, or within so many heights of them."""
        hull = cv2.convexHull(self.points.astype(np.float32))
        limit = -reach * self.size / self.view.scale
        return np.array(
            [cv2.pointPolygonTest(hull, point, measureDist=True) >= limit for point in points.tolist()], bool
        )

    def continues(self, points: Array) -> Array:
        """Whether each of those points of the page is an empty place in a row, within the bounds of the other marks.

        The top row is left as it is, since a label may stand beside it.
        """
        own = np.array([(mark.x, mark.y) for mark in self.marks]) / self.size
        places = self.view.from_page(points) / self.size
        area = bounds(own) + np.array([-0.5, 0.5, 0.5, 0.5])
        is_within = ((area[:2] < places) & (places < area[2:])).all(axis=1)
        is_empty = is_within & (np.linalg.norm(places[:, np.newaxis] - own, axis=2).min(axis=1) > 0.9)
        is_joined, latest = np.zeros(len(places), bool), own
        while len(latest):
            is_next = (np.abs(places[:, np.newaxis] - latest) < (_WIDEST_COLUMN, 0.3)).all(axis=2).any(axis=1)
            latest = places[is_next & is_empty & ~is_joined]
            is_joined |= is_next & is_empty
        return is_joined


def bounds(points: Array) -> Array:
    return np.concatenate([points.min(axis=0), points.max(axis=0)])


def corners_of(box: tuple[float, ...] | Array) -> Array:
    left, top, right, bottom = box
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def first_look(page: Array, is_thorough: bool) -> tuple[View, list[Sum]]:
    """The most detailed view of the whole page, and what may be sums. If thorough, it looks again for small print."""
    scale = min((_FIRST_LOOK / (page.size / 3)) ** 0.5, 1)
    finest = _whole(page, scale)
    sums = list(_sums_in(finest))
    smaller = scale / _SMALLER
    while min(page.shape[:2]) * smaller > _TOO_SMALL * 2:
        sums += [each for each in _sums_in(_whole(page, smaller)) if each.size > LARGEST / _SMALLER / 1.3]
        smaller /= _SMALLER
    if is_thorough and scale < 0.9 and min((each.size for each in sums), default=0) < _TOO_SMALL:
        finest = _whole(page, min(1.9 * scale, 1))
        sums = [*_sums_in(finest), *sums]
    strongest = max((each.contrast for each in sums), default=0)
    return finest, [each for each in sums if each.contrast >= _SHOWS_THROUGH * strongest]


def _whole(page: Array, scale: float) -> View:
    return View(
        page, scale * np.eye(2, 3), (max(round(page.shape[1] * scale), 1), max(round(page.shape[0] * scale), 1))
    )


def _sums_in(view: View) -> Iterator[Sum]:
    """Each area that the network takes for a sum, with the marks that are nearest to it."""
    sight = view.sight
    is_outside = (sight.sums < _IS_SUM).view(np.uint8)
    distances, areas = cv2.distanceTransformWithLabels(is_outside, cv2.DIST_L2, 3)
    rows, columns = _map_places(sight)
    owners = np.where(STEP * distances[rows, columns] < _REACH * sight.places[:, 2], areas[rows, columns], 0)
    for owner in np.unique(owners[owners > 0]):
        if (sight.is_mark[owners == owner] > 0.3).sum() >= _FEWEST_MARKS:
            yield from _side_by_side(Sum(view, np.flatnonzero(owners == owner)))


def _side_by_side(seen: Sum) -> list[Sum]:
    """Areas may join over bare paper. A wide gutter that no rule crosses, with rules on each side, parts two sums."""
    # A grid of equations may have a rule for each column.
    if any(mark.likeliest == "=" for mark in seen.marks):
        return [seen]
    xs = np.sort([max(mark.x, 0) for mark in seen.marks])
    gaps = np.diff(xs)
    if gaps.max(initial=0) < _GUTTER * seen.size:
        return [seen]
    middle = xs[gaps.argmax()] + gaps.max() / 2

    sight = seen.view.sight
    rows = [int(max(mark.y, 0) / STEP) for mark in seen.marks]
    has_rule = sight.rules[min(rows) : max(rows) + 1].max(axis=0, initial=0) > 0.5
    left, gutter, right = (int(x / STEP) for x in (xs[0], middle, xs[-1]))
    is_parted = has_rule[left:gutter].any() and has_rule[gutter:right].any() and not has_rule[gutter]
    if not is_parted:
        return [seen]

    is_left = sight.places[seen.indices, 0] < middle
    first, second = Sum(seen.view, seen.indices[is_left]), Sum(seen.view, seen.indices[~is_left])
    return _side_by_side(first) + _side_by_side(second)


def _map_places(sight: Sight) -> tuple[Array, Array]:
    """The row and the column of each mark."""
    columns, rows = (sight.places[:, :2] / STEP).astype(int).clip(0, np.array(sight.sums.shape[::-1]) - 1).T
    return rows, columns


def closer_looks(rough: list[Sum]) -> list[Sum]:
    found: list[Sum] = []
    waiting = [(each, 1) for each in sorted(rough, key=lambda each: -each.view.sight.is_mark[each.indices].sum())]
    while waiting:
        seen, looks = waiting.pop(0)
        if any(each.covers(seen.points).mean() > 0.5 for each in found):
            continue
        for closer in _sums_in(_closer_view(seen)):
            if seen.covers(closer.points).mean() > 0.5 or closer.covers(seen.points).mean() > 0.3:
                if looks < _MOST_LOOKS and not _is_well_seen(closer):
                    waiting.insert(0, (closer, looks + 1))
                elif not any(each.covers(closer.points).mean() > 0.5 for each in found):
                    found.append(_with_whole_rows(closer, seen))
    return found


def _with_whole_rows(seen: Sum, before: Sum) -> Sum:
    """A faint mark that goes on from a row counts, with a doubt, if it was sure `before` or the map has a hole."""
    sight = seen.view.sight
    sure = seen.view.from_page(before.points[before.view.sight.is_mark[before.indices] > SURELY_THERE])
    was_sure = (np.linalg.norm(sight.places[:, np.newaxis, :2] - sure, axis=2) < 0.3 * seen.size).any(axis=1)
    candidates = np.flatnonzero(was_sure | (sight.sums[_map_places(sight)] < _IS_SUM))
    lost = candidates[seen.continues(seen.view.to_page(sight.places[candidates, :2]))]
    sight.is_mark[lost] = sight.is_mark[lost].clip(min=(IS_THERE + SURELY_THERE) / 2)
    return Sum(seen.view, np.union1d(seen.indices, lost)) if len(lost) else seen


def _closer_view(seen: Sum) -> View:
    size, slope = seen.size, seen.slant.slope
    tilt = np.degrees(np.arctan(slope) - np.arctan2(seen.view.matrix[1, 0], seen.view.matrix[0, 0]))
    level = View(seen.view.page, cv2.getRotationMatrix2D((0, 0), tilt, seen.view.scale * BEST / size), (0, 0))
    left, top, right, bottom = bounds(level.from_page(seen.points)) + _MARGIN * BEST * np.array([-1.3, -1, 1.3, 1])
    shrink = min((_LARGEST_LOOK / ((right - left) * (bottom - top))) ** 0.5, 1)
    level.matrix[:, 2] = -left, -top
    return View(level.page, level.matrix * shrink, (round((right - left) * shrink), round((bottom - top) * shrink)))


def _is_well_seen(seen: Sum) -> bool:
    """It is level, of the right size, and clear of the edges, beyond which it might go on."""
    size, slope = seen.size, seen.slant.slope
    left, top, right, bottom = bounds(seen.view.sight.places[seen.indices, :2])
    room = min(left, top, seen.view.size[0] - right, seen.view.size[1] - bottom)
    return bool(room > (_MARGIN - 1) * size and 0.8 < size / BEST < 1.25 and abs(slope) < 0.05)
