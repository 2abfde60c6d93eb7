"""The numbers of a table, read together.

One page prints each number alike every time. So marks that look the same are recognised once, from their mean, which
is quicker and averages noise away; and each mark is then compared with the page's own picture of every number.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from solekey.model.sighting import HIGHEST_USUAL, SeenCell
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.marks import InkMark
from solekey.pictures.numbers.likeness import TIGHTEST, groups_of_alike, twins, unit_vectors
from solekey.pictures.numbers.recogniser import HIGHEST_NUMBER, patch_of, recogniser

# What the recogniser must make of a mark for it to be a number at all, and for that number to be clear.
_IS_NUMBER, _IS_CLEAR = 0.3, 0.9
# What that and its likeness to the page's other marks must make of it. Misread marks reached 0.97.
_IS_CERTAIN = 0.975
# A mark is clear only if every other number's picture is this many times further off than its own.
_CLEAR_BY = 2
# Nine marks in ten are within this many times the usual distance from their own number's picture.
_POOR_PRINT = 3
# How fast a number's chance falls with its distance, and the least that the recogniser leaves it.
_SHARPNESS, _MISREAD = 4, 0.002
# The distance within which a rough reading takes a mark for one that was recognised before.
_ROUGHLY = 0.04
# An alternative below this chance is not worth listing.
_LEAST_CHANCE = 1e-5
# Most codewords use all of these numbers, or all but a few.
_USUAL_COUNT, _FEW_MISSING = 26, 3
# The chance that a mean of two numbers still leaves the one that it does not read as.
_HINT = 2e-4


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


def _may_hide_another(groups: Sequence[Array], chances: Array) -> list[Array]:
    """The groups that may be a number which the table lacks. With a slashed zero, 10s fall in with 18s."""
    found = set(chances.argmax(axis=1).tolist())
    missing = [number for number in range(1, _USUAL_COUNT + 1) if number not in found]
    if len(missing) > _FEW_MISSING:
        return []
    return [each for each in groups if len(each) > 1 and chances[each[0], missing].sum() > _HINT]


def has_repeats(marks: Sequence[InkMark]) -> bool:
    """Whether many are printed more than once, as in a codeword. It takes no recognising."""
    return len(twins(marks)) < 0.8 * len(marks)


class NumberReader:
    """It remembers what it has recognised, since a key strip is mostly in the same print as its grid."""

    def __init__(self) -> None:
        self._known: list[tuple[Array, Array]] = []

    def _recognise(self, patch: Array, vector: Array, within: float) -> Array:
        if self._known:
            known, chances = max(self._known, key=lambda each: each[0] @ vector)
            if known @ vector > 1 - within:
                return chances
        chances = recogniser().numbers(patch)
        self._known.append((vector, chances))
        return chances

    def read(self, placed: Mapping[Position, InkMark], is_rough: bool = False) -> dict[Position, SeenCell]:
        """A mark that is no number gets no numbers. A rough reading does for a key, whose order shows any slip."""
        marks = list(placed.values())
        if not marks:
            return {}
        patches = np.array([patch_of(mark) for mark in marks])
        vectors = unit_vectors(patches)
        is_touched = np.array([mark.is_touched for mark in marks])
        groups, within = groups_of_alike(vectors, np.flatnonzero(~is_touched))
        chances = np.zeros((len(marks), HIGHEST_NUMBER + 1))
        for members in groups:
            mean = patches[members].mean(axis=0)
            chances[members] = self._recognise(mean, unit_vectors(mean[None])[0], _ROUGHLY if is_rough else within / 2)
        if not is_rough:
            for members in _may_hide_another(groups, chances):
                chances[members] = [recogniser().numbers(patch) for patch in patches[members]]

        numbers = chances.argmax(axis=1)
        is_trusted = chances.max(axis=1) > _IS_CLEAR
        distances = _distances_to_numbers(vectors, numbers, is_trusted)
        own = distances[np.arange(len(marks)), numbers][is_trusted]
        # How far a mark usually is from its own number: the page's noise.
        usual = max(float(np.median(own[np.isfinite(own)])) if np.isfinite(own).any() else 0, TIGHTEST / 2)
        return {place: _weighed(*each, usual) for place, each in zip(placed, zip(chances, distances))}


def unclear(weights: Array) -> SeenCell:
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
    # One mark alone does not make a number that high: it is rather a digit and the remains of a line.
    is_possible = best <= HIGHEST_USUAL or has_picture[best]
    if stands_apart and is_possible and chances[best] > _IS_CLEAR and weights[best] > _IS_CERTAIN:
        return SeenCell(((best, float(weights[best])),), is_clear=True)
    return unclear(weights)
