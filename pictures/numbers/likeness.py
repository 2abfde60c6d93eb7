"""Which patches look the same."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.cells.marks import InkMark
from solekey.pictures.numbers.recogniser import patch_of

# Distances are 1 minus the correlation of two patches. Marks are one group within a few times the usual distance
# from a mark to its twin, but between these two: a 16 and an 18 in small print can be 0.015 apart.
_NOISE_SPREAD, TIGHTEST, _LOOSEST = 4, 0.008, 0.022
# A mark is put out of its group if it is this many times as far from their mean as most are, and at least this far.
_OUTLYING, _LEAST_OUTLYING = 3, 0.005


def unit_vectors(patches: Array) -> Array:
    """Blurred and halved, so that a shift of a pixel matters little."""
    small = np.array([cv2.GaussianBlur(patch, (0, 0), 1.3)[::2, ::2].ravel() for patch in patches])
    small -= small.mean(axis=1, keepdims=True)
    return np.asarray(small / np.maximum(np.linalg.norm(small, axis=1, keepdims=True), 1e-6))


def vectors_of(marks: Iterable[InkMark]) -> Array:
    return unit_vectors(np.array([patch_of(mark) for mark in marks]))


def twins(marks: Sequence[InkMark]) -> list[Array]:
    """The indexes of each group of marks with the very same shape."""
    if not marks:
        return []
    groups, _ = groups_of_alike(vectors_of(marks), np.arange(len(marks)), loosest=TIGHTEST)
    return groups


def _groups(vectors: Array, members: Array, within: float) -> list[Array]:
    """Each round the mark with the most others like it, and those others."""
    alike = vectors[members] @ vectors[members].T > 1 - within
    np.fill_diagonal(alike, True)
    left = np.ones(len(members), bool)
    counts = alike.sum(axis=1)
    groups = []
    while left.any():
        chosen = np.flatnonzero(alike[np.where(left, counts, 0).argmax()] & left)
        groups.append(members[chosen])
        left[chosen] = False
        counts -= alike[:, chosen].sum(axis=1)
    return groups


def groups_of_alike(vectors: Array, members: Array, loosest: float = _LOOSEST) -> tuple[list[Array], float]:
    """Groups no looser than the page's noise makes them, and how loose that is."""
    if len(members) < 2:
        return [members[:1]] if len(members) else [], TIGHTEST
    likeness = vectors[members] @ vectors[members].T
    np.fill_diagonal(likeness, -1)
    noise = 1 - float(np.median(likeness.max(axis=1)))
    within = float(np.clip(_NOISE_SPREAD * noise, TIGHTEST, loosest))
    groups = _groups(vectors, members, within)
    return [part for group in groups for part in _with_outliers_apart(vectors, group)], within


def _with_outliers_apart(vectors: Array, group: Array) -> list[Array]:
    """One 18 among a dozen 16s is lost in their mean."""
    mean = vectors[group].sum(axis=0)
    distances = 1 - vectors[group] @ mean / max(np.linalg.norm(mean), 1e-6)
    is_outlier = distances > max(_OUTLYING * np.median(distances), _LEAST_OUTLYING)
    return [group[~is_outlier], *group[is_outlier, None]]
