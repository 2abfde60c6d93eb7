"""The numbers of a table, read together.

One page prints each number alike every time. So marks that look the same are recognised once, from their mean, which
is quicker and averages noise away; and each mark is then compared with the page's own picture of every number.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from solekey.model.sighting import SeenCell
from solekey.pictures.arrays import Array
from solekey.pictures.likeness import TIGHTEST, groups_of_alike, unit_vectors
from solekey.pictures.marks import Mark, Rectangle
from solekey.pictures.recogniser import HIGHEST_NUMBER, patch_of, recogniser

# What the recogniser must make of a mark for it to be a number at all, and for that number to be clear.
_IS_NUMBER, _IS_CLEAR = 0.3, 0.9
# What that and its likeness to the page's other marks must make of it. Misread marks reached 0.97.
_IS_CERTAIN = 0.975
# A mark is clear only if every other number's picture is this many times further off than its own.
_CLEAR_BY = 2
# Nine marks in ten are within this many times the usual distance from their own number's picture.
_POOR_PRINT = 3
# By judgement: how fast a number's chance falls with its distance, and the least that the recogniser leaves it.
_SHARPNESS, _MISREAD = 4, 0.002
# An alternative below this chance is not worth listing.
_LEAST_CHANCE = 1e-5
# Correlations with a plain print: of a spoilt mark that is a number at all, and of one that is likely that number. A
# match that is better by the scale is e times as likely. It is tried this many pixels either way.
_FAIR_MATCH, _GOOD_MATCH, _MATCH_SCALE, _SLIDE = 0.55, 0.88, 0.04, 5


def _distances_to_numbers(vectors: Array, numbers: Array, trusted: Array) -> Array:
    """By mark and number: the distance to the mean of that number's other marks, or infinity if it has none."""
    distances = np.full((len(vectors), HIGHEST_NUMBER + 1), np.inf)
    for number in np.unique(numbers[trusted]):
        members = trusted & (numbers == number)
        means = vectors[members].sum(axis=0) - vectors * members[:, None]
        lengths = np.linalg.norm(means, axis=1)
        has_others = members.sum() > members
        distances[has_others, number] = 1 - (vectors * means).sum(axis=1)[has_others] / lengths[has_others]
    return distances


class NumberReader:
    """It remembers what it has recognised, since a key strip is mostly in the same print as its grid."""

    def __init__(self) -> None:
        self._known: list[tuple[Array, Array]] = []

    def _recognise(self, patch: Array, vector: Array, within: float) -> Array:
        for known, chances in self._known:
            if known @ vector > 1 - within / 2:
                return chances
        chances = recogniser().numbers(patch)
        self._known.append((vector, chances))
        return chances

    def read(self, marks: Sequence[Mark], band: Rectangle) -> list[SeenCell]:
        """A mark that is no number gets no numbers."""
        if not marks:
            return []
        patches = np.array([patch_of(mark) for mark in marks])
        vectors = unit_vectors(patches)
        is_touched = np.array([mark.is_touched for mark in marks])
        groups, within = groups_of_alike(vectors, np.flatnonzero(~is_touched))
        chances = np.zeros((len(marks), HIGHEST_NUMBER + 1))
        for members in groups:
            mean = patches[members].mean(axis=0)
            chances[members] = self._recognise(mean, unit_vectors(mean[None])[0], within)

        numbers = chances.argmax(axis=1)
        is_trusted = chances.max(axis=1) > _IS_CLEAR
        distances = _distances_to_numbers(vectors, numbers, is_trusted)
        own = distances[np.arange(len(marks)), numbers][is_trusted]
        # How far a mark usually is from its own number: the page's noise.
        usual = max(float(np.median(own[np.isfinite(own)])) if np.isfinite(own).any() else 0, TIGHTEST / 2)
        cells = [_weighed(*each, usual) for each in zip(chances, distances)]

        # The plainest print of each number, for the marks that other ink has spoilt.
        plainest: dict[int, Mark] = {}
        for index in np.argsort(distances[np.arange(len(marks)), numbers]):
            if cells[index].is_clear and marks[index].height == band.height:
                plainest.setdefault(int(numbers[index]), marks[index])
        alone = {members[0] for members in groups if len(members) == 1}
        for index, mark in enumerate(marks):
            if not cells[index].is_clear and mark.height == band.height and plainest:
                recognised = chances[index] if index in alone else recogniser().numbers(patches[index])
                cells[index] = _under_ink(mark, recognised, plainest, band)
        return cells


def _under_ink(mark: Mark, chances: Array, plainest: dict[int, Mark], band: Rectangle) -> SeenCell:
    """Slides each of the page's numbers over the mark. Other ink spoils every match, and the right one least."""
    window = slice(max(band.top - 2, 0), band.bottom + 2), slice(max(band.left - 2, 0), band.right + 2)
    target = np.pad(cv2.GaussianBlur(mark.ink, (0, 0), 1)[window], _SLIDE)
    matches = np.full(len(chances), np.nan)
    for number, plain in plainest.items():
        template = cv2.GaussianBlur(plain.ink, (0, 0), 1)[window]
        matches[number] = cv2.matchTemplate(target, template, cv2.TM_CCOEFF_NORMED).max()
    best_match = float(np.nanmax(matches))
    if chances.sum() < _IS_NUMBER and best_match < _FAIR_MATCH:
        return SeenCell()
    # A number with no print to slide is likely so far as none of the others matches well.
    assumed = np.where(np.isnan(matches), min(best_match, _GOOD_MATCH), matches)
    weights = (chances + _MISREAD * np.where(np.isnan(matches), 0.2, 2)) * np.exp((assumed - best_match) / _MATCH_SCALE)
    return _unclear(weights / weights.sum())


def _unclear(weights: Array) -> SeenCell:
    order = [number for number in np.argsort(-weights).tolist() if weights[number] > _LEAST_CHANCE]
    return SeenCell(tuple((number, float(weights[number])) for number in order))


def _weighed(chances: Array, distances: Array, usual: float) -> SeenCell:
    """What the recogniser says of a mark, weighed by which of the page's numbers it looks like."""
    nearest = float(distances.min())
    poor_print = _POOR_PRINT * usual
    if chances.sum() < _IS_NUMBER and nearest > poor_print:
        return SeenCell()
    # A number that the page has nowhere else has no picture. It is likely so far as the mark is like no other.
    has_picture = np.isfinite(distances)
    assumed = np.where(has_picture, distances, max(poor_print, min(nearest, 1) / 2))
    likeness = ((assumed.min() + usual) / (assumed + usual)) ** _SHARPNESS
    weights = (chances + _MISREAD * np.where(has_picture, 1, 0.1)) * likeness
    weights /= weights.sum()

    best = int(chances.argmax())
    others = np.delete(distances, best).min()
    stands_apart = others > _CLEAR_BY * min(distances[best], poor_print)
    if stands_apart and chances[best] > _IS_CLEAR and weights[best] > _IS_CERTAIN:
        return SeenCell(((best, float(weights[best])),), is_clear=True)
    return _unclear(weights)
