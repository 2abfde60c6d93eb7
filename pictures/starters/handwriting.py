"""Which letters are printed, and which were written by hand.

Print has even, heavy strokes and the shape of some typeface, and a page's starters share one size and place.
Each of these adds to a letter's score, which is like the logarithm of its odds of being print. `print_scores` judges
one table before its numbers are read, and its terms were fitted on 1,200 rendered tables. `final_scores` judges a grid
and its key together.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.cells.marks import InkMark
from solekey.pictures.cells.tiles import TILE
from solekey.pictures.numbers.likeness import TIGHTEST, vectors_of
from solekey.pictures.starters.glyphs import likeness_to_type, likenesses_between

# Fewer marks than this that are no starters may be specks, or the remains of lines.
STRAY_MARKS = 3
# Among handwriting, a letter with less than this score may well be some of it.
SURE_SCORE = 3.5
# A weight and a likeness to type that are as usual for a pen as for print.
_EVEN_WEIGHT, _EVEN_LIKENESS = 0.1, 0.95
# What is lighter than this is a speck or the remains of a line, and says nothing of whether a pen has been here.
_LIGHTEST_PEN = 0.045
# The likeliest few letters are each tried as the one that the others must be set like.
_MODELS = 6
# Others that are set like it may make up for a model's own score, down to this.
_LEAST_SCORE = -1.8
# What a letter gains by being set just like a starter, as handwriting seldom is, and by hanging below one.
_LEVEL, _HANGING = 7, 4.5
# The likeness of two prints of one letter.
_EXACT_COPY = 0.985


def weight_of(mark: InkMark, black: float) -> float:
    """The width of its strokes over its height, as if their ink were gathered into strokes of full black."""
    # Not half of its darkest, which may be a blot where strokes cross.
    is_stroke = mark.ink > np.percentile(mark.ink[mark.ink >= mark.ink.max() / 5], 85) / 2
    outlines, _ = cv2.findContours(is_stroke.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    # A stroke's outline goes up one side and down the other.
    length = sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2
    return float(mark.ink.sum()) / black / max(length, 1) / mark.box.height


def is_one_stroke(mark: InkMark) -> bool:
    return mark.box.width < 0.35 * mark.box.height


def _own_scores(marks: Sequence[InkMark], weights: Array) -> Array:
    """By each letter's look, wherever it stands."""
    likenesses = np.array([likeness_to_type(mark.ink) for mark in marks])
    # No hand writes a letter twice exactly alike.
    vectors = vectors_of(marks)
    has_twin = (vectors @ vectors.T > 1 - TIGHTEST).sum(axis=1) > 1
    # But any hand can make an I.
    is_plain = np.array([is_one_stroke(mark) for mark in marks])
    likenesses[is_plain] = np.minimum(likenesses[is_plain], _EVEN_LIKENESS)
    unlikeness = (1.02 - likenesses) / (1.02 - _EVEN_LIKENESS)
    return np.asarray(6 * np.log(weights / _EVEN_WEIGHT) - 3.4 * np.log(unlikeness) + 4 * (has_twin & ~is_plain))


def _agreement(boxes: Array, weights: Array, model: int) -> Array:
    """What each letter gains by being set like the model: in place, in height and in weight."""
    lefts, tops, rights, bottoms = boxes.T
    middles, heights = (lefts + rights) / 2, bottoms - tops
    distances = np.hypot(middles - middles[model], tops - tops[model])
    taller = np.abs(heights - heights[model])
    # A Q or a J may hang lower.
    taller = np.where(taller < 0.3 * heights[model], np.minimum(taller, 3), taller)
    heavier = np.abs(np.log(weights / weights[model]))
    return np.asarray(4.5 - np.maximum(distances - 1, 0) - 0.8 * np.maximum(taller - 1, 0) - 3 * heavier)


def _against_pen(weights: Array, written: Array) -> Array:
    """What each letter gains or loses by the weights of the page's handwriting."""
    heavier = np.zeros(len(weights))
    if len(written) >= STRAY_MARKS:
        heavier = np.clip(np.log(weights / np.median(written)) - 0.4, -0.5, 0.5)
    # The more handwriting there is, the likelier that some of it looks like print by chance.
    return np.asarray(4 - 2 * np.log1p(len(written)) + 4 * heavier)


def print_scores(marks: Sequence[InkMark], black: float) -> Array:
    """Above 0 for the letters that are taken for print. `black` is the darkness of the table's lines and numbers."""
    black = max([black, *(float(mark.ink.max()) for mark in marks)])
    weights = np.array([weight_of(mark, black) for mark in marks])
    boxes = np.array([mark.box for mark in marks], float)
    own = _own_scores(marks, weights)
    # Most setters centre their starters. Four pixels off is as bad as any more.
    as_model = own + 0.6 - np.minimum(np.abs(boxes[:, 0] + boxes[:, 2] - TILE) / 2, 4) / 2

    best, chosen = np.zeros(len(marks)), None
    for model in np.argsort(-as_model)[:_MODELS]:
        scores = own + _agreement(boxes, weights, model)
        scores[model] = as_model[model]
        scores += _against_pen(weights, weights[(scores < 0) & (weights > _LIGHTEST_PEN)])
        if scores[model] > _LEAST_SCORE and scores.clip(0).sum() > best.sum():
            best = scores.clip(0)
            chosen = model
    # The model is as sure as any letter that is set like it.
    if chosen is not None:
        best[chosen] = best.max()
    return best


def final_scores(marks: Sequence[InkMark], numbers: Sequence[int | None], first: Array) -> Array:
    """Above 0 for print. `first` is 1 for a letter that its table took for print, 2 if surely, and else 0.

    The terms are near a logistic fit to 3,700 letters on 60 pages in handwriting fonts, of which it misjudged one.
    """
    is_plain = np.array([is_one_stroke(mark) for mark in marks])
    likenesses = np.array([likeness_to_type(mark.ink) for mark in marks])
    likenesses[is_plain] = np.minimum(likenesses[is_plain], _EVEN_LIKENESS)
    # A starter is printed again in the key or the grid, and no hand repeats a letter so exactly.
    is_copy = np.equal.outer(np.array(numbers), np.array(numbers)) & ~np.eye(len(marks), dtype=bool)
    likeness = likenesses_between([mark.ink for mark in marks])
    twins = (likeness * is_copy).max(axis=1) * ~is_plain
    scores = 3 * first + 3 * np.log(0.07 / (1.02 - likenesses)) + 4.8 * np.log(0.025 / (1.003 - twins)).clip(0)
    if np.sum(first == 0) < STRAY_MARKS:
        # There is no sign of a pen.
        return np.asarray(scores + 2)

    def against_pen(values: Sequence[float]) -> Array:
        return np.asarray(np.log(values / np.percentile(np.array(values)[first == 0], 70)))

    heavier = against_pen([weight_of(mark, float(mark.ink.max())) for mark in marks])
    darker = against_pen([float(np.percentile(mark.ink[mark.ink > mark.ink.max() / 2], 80)) for mark in marks])
    scores += 10 * heavier.clip(-0.3, 0.4) + 35 * darker.clip(0, 0.25) + 3 * (first == 2) - 7
    # Type that is thin, or like none of the usual typefaces, is still set like its copies and the other starters.
    is_level, hangs = _set_alike(marks, heavier, darker)
    # Where some letters are plainly print, one that is nearly so is no model: a neat hand has several such.
    is_starter = scores > max(_LEAST_SCORE, scores.max() - _LEVEL)
    is_model = np.where(is_copy, likeness > _EXACT_COPY, is_starter) & ~is_plain
    gains = (_LEVEL * is_level + _HANGING * (hangs & ~is_copy)) * is_model
    return np.asarray(scores + gains.max(axis=1) * ~is_plain)


def _set_alike(marks: Sequence[InkMark], weights: Array, darkness: Array) -> tuple[Array, Array]:
    """For each two that match in place and ink: whether they are as tall, and whether the first hangs, as a Q may."""

    def near(values: Array, most: float) -> Array:
        return np.asarray(np.abs(values[:, None] - values) <= most)

    lefts, tops, rights, bottoms = np.array([mark.box for mark in marks]).T
    matches = near(tops, 1) & near((lefts + rights) / 2, 3) & near(weights, 0.3) & near(darkness, 0.06)
    np.fill_diagonal(matches, False)
    return matches & near(bottoms, 1), matches & (bottoms[:, None] - bottoms > 0.2 * (bottoms - tops))
