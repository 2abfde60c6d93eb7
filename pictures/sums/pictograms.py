"""Sorts marks into kinds by their shape and colour alone, and gives each kind of pictogram a letter."""

from collections.abc import Sequence
from string import ascii_uppercase

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.lines import Line
from solekey.pictures.sums.marks import BLANK, Mark, joined, own_ink

_SIDE = 32
# What a difference in proportions counts for: a mark twice as wide as another loses 0.1.
_ASPECT = 0.2
# Ten digits, and a few more so that a misreading shows as too many.
_MOST_KINDS = 12
# Distances are 1 minus a correlation. Twins in a clean picture are nearer than this.
_NOISE = 0.004
# Kinds are sure if the leap after them is this many times any other, and no two are nearer than this.
_CLEAR_LEAP, _UNLIKE = 2, 0.035


def letter_pictograms(block: Sequence[Line], ink: Array) -> None:
    """They are the marks that have no name. Among them an empty box is one kind more."""
    for line in block:
        if not line.is_rule:
            line.marks[:] = _whole(line)
    marks = [mark for line in block for mark in line.marks if mark.text in ("", BLANK)]
    drawn = [mark for mark in marks if mark.pixels is not None]
    kinds, is_sure = kinds_of([own_ink(mark, ink) for mark in drawn])
    kind_of = dict(zip(drawn, kinds))
    taken = {mark.text.upper() for line in block for mark in line.marks}
    free = (letter for letter in ascii_uppercase if letter not in taken)
    letters = dict(zip(dict.fromkeys(kind_of.get(mark) for mark in marks), free))
    for mark in marks:
        mark.text, mark.doubt = letters.get(kind_of.get(mark), BLANK), None if is_sure else ""


def _whole(line: Line) -> list[Mark]:
    """A pale pictogram falls into pieces, which together are no wider than one."""
    marks: list[Mark] = []
    for mark in line.marks:
        if (
            marks
            and mark.left - marks[-1].right < 0.05 * line.height
            and mark.right - marks[-1].left < 1.3 * line.box.height
        ):
            marks[-1] = joined([marks[-1], mark])
        else:
            marks.append(mark)
    return marks


def likeness_of(inks: Sequence[Array]) -> Array:
    """The correlation of each pair."""
    # Each is stretched to a square, since a photo from the side narrows what is far away.
    squares = [cv2.resize(ink.astype(np.float32), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) for ink in inks]
    patches = np.array([cv2.GaussianBlur(np.pad(each, ((3, 3), (3, 3), (0, 0))), (0, 0), 1.6) for each in squares])
    # This evens out thick and thin strokes.
    patches = np.sign(patches) * np.abs(patches) ** 0.6
    vectors = patches.reshape(len(inks), -1)
    vectors -= vectors.mean(axis=1, keepdims=True)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    # A thin outline is much changed by a shift of one pixel, so the best of several counts.
    likeness = vectors @ vectors.T
    for shift in ((0, 1), (1, 0), (1, 1), (1, -1)):
        moved = vectors @ np.roll(vectors.reshape(patches.shape), shift, (1, 2)).reshape(vectors.shape).T
        likeness = np.maximum.reduce([likeness, moved, moved.T])
    aspects = np.log([ink.shape[1] / ink.shape[0] for ink in inks])
    return np.asarray(likeness - _ASPECT * np.square(aspects[:, None] - aspects))


def kinds_of(inks: Sequence[Array]) -> tuple[list[int], bool]:
    """A number for each one's kind, and whether that is beyond doubt.

    This is average-linkage clustering, stopped where the next merger would be the greatest leap.
    """
    distances = 1 - likeness_of(inks)
    np.fill_diagonal(distances, np.inf)
    kinds, counts = np.arange(len(inks)), np.ones(len(inks))
    cuts, last = [], _NOISE
    for left in range(len(inks), 0, -1):
        first, second = np.unravel_index(distances.argmin(), distances.shape)
        distance = float(distances[first, second]) if left > 1 else 10 * _NOISE
        if left <= _MOST_KINDS:
            cuts.append((distance / last, distance, kinds.tolist()))
        merged = np.average(distances[[first, second]], axis=0, weights=counts[[first, second]])
        distances[first], distances[:, first] = merged, merged
        distances[second], distances[:, second] = np.inf, np.inf
        counts[first] += counts[second]
        kinds, last = np.where(kinds == second, first, kinds), max(distance, _NOISE)
    (leap, nearest, best), *others = sorted(cuts, reverse=True)
    return best, nearest > _UNLIKE and all(leap > _CLEAR_LEAP * other for other, *_ in others)
