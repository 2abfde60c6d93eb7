"""The letters that a solver has written in, each with its chances by its shape alone."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from math import exp, inf
from typing import NamedTuple
from unicodedata import normalize

import cv2
import numpy as np

from solekey.model.sighting import LetterChances
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.marks import CLEAR_OF_LINES, InkMark, extent, within
from solekey.pictures.cells.tiles import CELL, TILE, Tiles
from solekey.pictures.numbers.likeness import twins, unit_vectors
from solekey.pictures.numbers.recogniser import PATCH_HEIGHT, patch_of, recogniser
from solekey.pictures.starters.capitals import same_shapes
from solekey.pictures.starters.glyphs import slanted_likenesses
from solekey.pictures.starters.handwriting import is_one_stroke

# As shares of the darkness of the numbers. What shows through real newsprint reaches half, and so may a light pencil.
_FAINTEST, _DARK = 0.35, 0.65
# The share of a pen's darkness that its lightest letters have, and the marks that are enough to show a pen.
_FAINTER, _SAMPLES = 0.55, 5
# In pixels of a tile: the least and greatest height of a letter, and how far apart its strokes may lie.
_SHORTEST, _TALLEST, _GAP = 19, 74, 7
# Two letters of one number that correlate this well are the same, and only one need be recognised.
_ALIKE = 0.85
# From this chance, a letter that was recognised speaks for those that are like it.
_SURE = 0.9
# The recogniser was also taught text that is turned, so a lone N may come out as Z, U as C, H as I and X as T.
_ON_ITS_SIDE = "ciotz"
# The least chance that it leaves a letter, and how much shape counts. With these and a second look at those letters,
# 5 of 627 capitals in handwriting fonts were misread, against 21 by the recogniser alone.
_MISREAD, _BY_SHAPE = 0.001, 8
# A letter within these pixels of a line is less sure, since an I whose foot is lost in the line makes a plain T.
_NEAR_LINE, _MAYBE_CUT = 5, 0.85
# Letters that some hands make so alike that the recogniser is sure of the wrong one, as found in 3,800 capitals in
# handwriting fonts. Each leaves the other this share of its chance.
_ALIKE_BY_HAND = ("aq", "cl", "cu", "do", "fp", "it", "jt", "jv", "kr", "ty", "uv", "uy")
_SLIP = 0.01
# Letters that make fewer shapes than this share of their count were typed.
_FEW_SHAPES = 0.7


class Written(NamedTuple):
    number: int | None
    mark: InkMark


def ink_beside(tiles: Tiles, place: Position, number: Array | None, darkness: float) -> InkMark | None:
    """All the strokes in a cell but those of its `number`, if they could make a letter."""
    # A long, straight stroke was taken for a line.
    ink = cv2.add(tiles.ink[place], within(tiles.lines[place], CLEAR_OF_LINES))
    if number is not None:
        ink[cv2.dilate((number > 0.25 * number.max()).view(np.uint8), np.ones((3, 3), np.uint8)) > 0] = 0
    peak = float(within(ink, CLEAR_OF_LINES).max())
    if peak < _FAINTEST * darkness:
        return None
    _, labels, stats, centres = cv2.connectedComponentsWithStats((ink > 0.35 * peak).view(np.uint8))
    # What has its middle at the edge is left of a line, or belongs to the next cell.
    areas = stats[:, cv2.CC_STAT_AREA] * (np.abs(centres - TILE / 2).max(axis=1) < CELL / 2 - 7)
    areas[0] = 0
    if not areas.any():
        return None
    kept = labels == areas.argmax()
    # A pen is lifted between strokes, so a letter is its largest stroke with those that come near.
    for _ in range(2):
        near = np.unique(labels[cv2.dilate(kept.view(np.uint8), np.ones((2 * _GAP + 1,) * 2, np.uint8)) > 0])
        kept = np.isin(labels, near[areas[near] > 0.08 * areas.max()])
    box = extent(kept)
    if not _SHORTEST <= box.height <= _TALLEST:
        return None
    return InkMark(ink * cv2.dilate(kept.view(np.uint8), np.ones((5, 5), np.uint8)), box, box.height)


def read_written(letters: Sequence[Written], darkness: float) -> list[LetterChances]:
    """Nothing for a mark that is fainter than the solver's pen. `darkness` is that of a typical number."""
    is_by_hand = len(twins([letter.mark for letter in letters])) >= _FEW_SHAPES * len(letters)

    @cache
    def recognised(index: int) -> LetterChances:
        return _chances(letters[index].mark, is_by_hand)

    faintest = _faintest_of_pen([letter.mark for letter in letters], recognised, darkness)
    by_number = defaultdict(list)
    for index, letter in enumerate(letters):
        if letter.mark.ink.max() >= faintest:
            by_number[letter.number].append(index)
    read: dict[int, LetterChances] = {}
    for indexes in by_number.values():
        # The recogniser is slow, so of a number's letters it sees the most typical, and then any that are unlike that.
        patches = [cv2.GaussianBlur(patch_of(letters[index].mark), (0, 0), 2) for index in indexes]
        vectors = unit_vectors(np.array(patches))
        likeness = vectors @ vectors.T
        for copy in np.argsort(-likeness.sum(axis=1)).tolist():
            if indexes[copy] not in read:
                chances = recognised(indexes[copy])
                alike = np.flatnonzero(likeness[copy] > _ALIKE) if chances[0][1] > _SURE else [copy]
                read = {indexes[other]: chances for other in alike} | read
    return [read.get(index, ()) for index in range(len(letters))]


def _faintest_of_pen(marks: Sequence[InkMark], recognised: Callable[[int], LetterChances], darkness: float) -> float:
    """Infinite if nobody has written here. Creases, a cursor and the back of the page seldom make a plain letter."""
    peaks = {index: float(mark.ink.max()) for index, mark in enumerate(marks) if not is_one_stroke(mark)}
    if sum(peak > _DARK * darkness for peak in peaks.values()) >= _SAMPLES:
        return _FAINTER * min(darkness, max(peaks.values()))
    darkest = sorted(peaks, key=peaks.__getitem__, reverse=True)[:_SAMPLES]
    plain = [peaks[index] for index in darkest if recognised(index)[0][1] > _SURE]
    if len(plain) > _SAMPLES / 2 or max(plain, default=0) > _DARK * darkness:
        return _FAINTER * min(darkness, max(plain))
    return inf


def _chances(mark: InkMark, is_by_hand: bool) -> LetterChances:
    """By the recogniser, weighed by shape. They add up to little if the ink is no letter."""
    patch = patch_of(mark)
    found = recogniser().written(patch)
    best = max(found, key=found.__getitem__)
    if best in _ON_ITS_SIDE or found[best] < _SURE:
        found = recogniser().written(patch, after=_upright_e())
    plain: dict[str, float] = defaultdict(float)
    for letter, chance in found.items():
        plain[normalize("NFD", same_shapes(letter))[0]] += chance
    like = slanted_likenesses(mark.ink)
    weights = {letter: (plain[letter] + _MISREAD) * exp(_BY_SHAPE * like[letter]) for letter in like}
    if is_by_hand:
        for one, other in map(tuple, _ALIKE_BY_HAND):
            least = _SLIP * max(weights[one], weights[other])
            weights[one], weights[other] = max(weights[one], least), max(weights[other], least)
    scale = sum(plain[letter] for letter in like) / sum(weights.values())
    if max(abs(side - TILE / 2) for side in mark.box) > CELL / 2 - _NEAR_LINE:
        scale *= _MAYBE_CUT
    likeliest = sorted(weights, key=weights.__getitem__, reverse=True)
    return tuple((same_shapes(letter), scale * weights[letter]) for letter in likeliest)


def _upright_e() -> Array:
    """With a gap after it. Beside this, the recogniser knows which way is up."""
    ink = np.zeros((PATCH_HEIGHT, 23), np.float32)
    ink[8:41, :4] = ink[8:12, :18] = ink[22:26, :15] = ink[37:41, :18] = 1
    return ink
