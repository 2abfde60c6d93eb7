"""Sorts pictograms into kinds, and gives each kind a letter."""

from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.cutting import ink_of_marks
from solekey.pictures.sums.finding import Sum
from solekey.pictures.sums.likeness import likeness_of
from solekey.pictures.sums.marks import BLANK, Mark

_DIGITS = 10
# Distances are 1 minus a correlation. Twins in a clean picture are nearer than this.
_NOISE = 0.004
# Kinds are sure if the leap after them is this many times any other, and no two are nearer than this.
_CLEAR_LEAP, _UNLIKE = 2, 0.035


class _Cut(NamedTuple):
    """One way to sort them."""

    kinds: Array
    leap: float
    # The same, but with two kinds as one if they are too near to be told apart.
    merged: Array


def letter_pictograms(drawn: Sequence[Mark], marks: Sequence[Mark], seen: Sum) -> bool:
    """`drawn` are those of the `marks` that are pictograms. Returns False if they are only blanks."""
    kinds, are_sure = kinds_of(1 - likeness_of(drawn, seen))
    colour = ink_of_marks(drawn[:1], seen)[0].sum(axis=(0, 1))
    if len(set(kinds)) == 1 and np.ptp(colour) < 0.5 * np.abs(colour).max() and len(drawn) > 3:
        # One kind of star or shape alone is a blank, as it is in text, and an emoji is not.
        for mark in drawn:
            mark.text = BLANK
        return False
    taken = {mark.text.upper() for mark in marks}
    letters = dict(zip(dict.fromkeys(kinds), (letter for letter in ascii_uppercase if letter not in taken)))
    for mark, kind, is_sure in zip(drawn, kinds, are_sure):
        mark.text, mark.doubt = letters.get(kind, BLANK), mark.doubt if is_sure else ""
    return True


def kinds_of(distances: Array) -> tuple[list[int], list[bool]]:
    """A number for each one's kind, and whether that is beyond doubt.

    This is average-linkage clustering, stopped where the next merger would be the greatest leap. A great leap while
    there are still more kinds than digits only casts doubt.
    """
    np.fill_diagonal(distances, np.inf)
    kinds, counts = np.arange(len(distances)), np.ones(len(distances))
    cuts, last = [], _NOISE
    for left in range(len(distances), 0, -1):
        first, second = np.unravel_index(distances.argmin(), distances.shape)
        distance = float(distances[first, second]) if left > 1 else 10 * _NOISE
        following = np.where(kinds == second, first, kinds)
        cuts.append(_Cut(kinds, distance / last, following if distance < _UNLIKE else kinds))
        merged = np.average(distances[[first, second]], axis=0, weights=counts[[first, second]])
        distances[first], distances[:, first] = merged, merged
        distances[second], distances[:, second] = np.inf, np.inf
        counts[first] += counts[second]
        kinds, last = following, max(distance, _NOISE)
    best = max(cuts[-_DIGITS:], key=lambda cut: cut.leap)
    rivals = [best.merged, *(cut.kinds for cut in cuts if _CLEAR_LEAP * cut.leap > best.leap)]
    are_sure = np.all([_twins(rival) == _twins(best.kinds) for rival in rivals], axis=(0, 1))
    return best.kinds.tolist(), are_sure.tolist()


def _twins(kinds: Array) -> Array:
    return np.asarray(kinds[:, np.newaxis] == kinds)
