"""Which marks are alike, by their shape and colour alone."""

from collections.abc import Sequence

import cv2
import numpy as np

from solekey.pictures.arrays import Array

_SIDE = 32
# Ten digits, and a few more so that a misreading shows as too many.
_MOST_KINDS = 12
# Distances are 1 minus a correlation. Twins in a clean picture are nearer than this.
_NOISE = 0.004
# Kinds are sure if they are this many times as far from one another as their own marks are.
_CLEAR_GAP = 2


def likeness_of(inks: Sequence[Array]) -> Array:
    """The correlation of each pair."""
    patches = np.zeros((len(inks), _SIDE + 4, _SIDE + 4, 3), np.float32)
    for patch, ink in zip(patches, inks):
        height, width = (max(round(side * _SIDE / max(ink.shape[:2])), 1) for side in ink.shape[:2])
        # Half of any stretch is taken out, since a photo from the side narrows what is far away.
        height, width = (height + _SIDE) // 4 * 2, (width + _SIDE) // 4 * 2
        top, left = (_SIDE + 4 - height) // 2, (_SIDE + 4 - width) // 2
        patch[top : top + height, left : left + width] = cv2.resize(
            ink.astype(np.float32), (width, height), interpolation=cv2.INTER_AREA
        )
        cv2.GaussianBlur(patch, (0, 0), 1.1, patch)
    vectors = patches.reshape(len(inks), -1)
    vectors -= vectors.mean(axis=1, keepdims=True)
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    return np.asarray(vectors @ vectors.T)


def kinds_of(inks: Sequence[Array]) -> tuple[list[int], bool]:
    """A number for each one's kind, and whether that is beyond doubt.

    This is average-linkage clustering, stopped where the next merger would be the greatest leap.
    """
    distances = 1 - likeness_of(inks)
    np.fill_diagonal(distances, np.inf)
    kinds, counts = np.arange(len(inks)), np.ones(len(inks))
    best, widest, last = kinds, 0.0, _NOISE
    for left in range(len(inks), 0, -1):
        first, second = np.unravel_index(distances.argmin(), distances.shape)
        distance = float(distances[first, second]) if left > 1 else 10 * _NOISE
        if left <= _MOST_KINDS and distance / last > widest:
            best, widest = kinds, distance / last
        merged = np.average(distances[[first, second]], axis=0, weights=counts[[first, second]])
        distances[first], distances[:, first] = merged, merged
        distances[second], distances[:, second] = np.inf, np.inf
        counts[first] += counts[second]
        kinds, last = np.where(kinds == second, first, kinds), max(distance, _NOISE)
    return best.tolist(), widest > _CLEAR_GAP
