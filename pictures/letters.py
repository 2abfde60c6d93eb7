"""Starters: letters that are printed in their cells, and not written there by hand."""

from collections.abc import Mapping

import cv2
import numpy as np

from solekey.pictures.arrays import Array, Place
from solekey.pictures.likeness import TIGHTEST, groups_of_alike, unit_vectors
from solekey.pictures.marks import Mark
from solekey.pictures.recogniser import patch_of, recogniser
from solekey.pictures.tiles import CELL, MARGIN

# A printed letter's strokes are 0.1 to 0.2 of its height. A pen's are thinner or fainter, and by at least this factor.
_LIGHTEST_PRINT, _HEAVIER_BY = 0.075, 1.2
# What the recogniser must make of a mark for it to be a letter.
_IS_LETTER = 0.5
# Capitals of Latin, Cyrillic and Greek that look the same, in lower case.
_SAME_SHAPES = ("aаα", "bвβ", "cс", "eеε", "hнη", "kкκ", "mмμ", "oоο", "pрρ", "tтτ", "xхχ", "yуυ", "iι", "nν", "zζ")


def _weight(mark: Mark, black: float) -> float:
    """The width of its strokes over its height, as if their ink were gathered into strokes of full black."""
    outlines, _ = cv2.findContours((mark.ink > mark.ink.max() / 2).view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    # A stroke's outline goes up one side and down the other.
    length = sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2
    return float(mark.ink.sum()) / black / max(length, 1) / mark.box.height


def _is_set_like(mark: Mark, model: Mark, weight_share: float) -> bool:
    """Whether it is the same size and in the same place. The lighter it is, the more exactly it must be."""
    if weight_share < 0.55:
        return False
    room = 6 if weight_share >= 0.88 else 3 if weight_share >= 0.72 else 2
    box, other = mark.box, model.box
    # A Q or a J may hang lower.
    tail = 0.3 * other.height if weight_share >= 0.72 else 0
    is_level = abs(box.top - other.top) <= room and abs(box.bottom - other.bottom) <= max(tail, room)
    return is_level and abs(box.left + box.right - other.left - other.right) / 2 <= 2 * room


def _read(patch: Array) -> str:
    """The letter, and then those of other scripts that look the same. Empty if it is no letter."""
    chances = recogniser().letters(patch)
    best = max(chances, key=chances.__getitem__)
    alike = next((shapes for shapes in _SAME_SHAPES if best in shapes), best)
    return alike if sum(chances.get(letter, 0) for letter in alike) > _IS_LETTER else ""


def printed_letters(marks: Mapping[Place, Mark], black: float) -> dict[Place, str]:
    """`black` is the darkness of the table's lines and numbers.

    A page's starters are its heaviest letters, and are all of one size and in one place. Handwriting is neither.
    """
    marks = {place: mark for place, mark in marks.items() if _is_shaped_like_a_letter(mark)}
    black = max([black, *(float(mark.ink.max()) for mark in marks.values())])
    weights = {place: _weight(mark, black) for place, mark in marks.items()}
    heavy = sorted((place for place in marks if weights[place] >= _LIGHTEST_PRINT), key=lambda place: -weights[place])

    def set_like(model: Place) -> list[Place]:
        return [place for place in marks if _is_set_like(marks[place], marks[model], weights[place] / weights[model])]

    # The heaviest may be a blot, so the heaviest few are tried.
    for model in heavy[:4]:
        printed = set_like(model)
        others = [weights[place] for place in marks if place not in printed]
        is_heavier = len(others) < 3 or np.mean([weights[place] for place in printed]) >= _HEAVIER_BY * np.median(
            others
        )
        if (is_heavier or len(printed) > len(others)) and _read(patch_of(marks[model])):
            return _read_all({place: marks[place] for place in printed})
    return {}


def _is_shaped_like_a_letter(mark: Mark) -> bool:
    box = mark.box
    is_inside = min(box.left, box.top) >= MARGIN - 2 and max(box.right, box.bottom) <= MARGIN + CELL + 4
    return is_inside and box.width < 1.8 * box.height


def _read_all(marks: dict[Place, Mark]) -> dict[Place, str]:
    places = list(marks)
    patches = np.array([patch_of(mark) for mark in marks.values()])
    groups, _ = groups_of_alike(unit_vectors(patches), np.arange(len(places)), loosest=TIGHTEST)
    found: dict[Place, str] = {}
    for members in groups:
        if letters := _read(patches[members].mean(axis=0)):
            found |= {places[member]: letters for member in members}
    return found
