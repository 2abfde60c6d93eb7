"""Which of a puzzle's printed letters are starters, and which a solver has typed in.

An app or a form sets the two apart by colour, by weight or by the tint of their cells. Starters are the few.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np

from solekey.model.sighting import MOST_STARTERS
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.letters import Letter
from solekey.pictures.cells.tiles import Tiles, straightened
from solekey.pictures.pages import Page

# The least gaps between two kinds of letter: of colour in CIELAB, and of the others as logarithms.
_COLOUR_GAP, _WEIGHT_GAP, _DARKNESS_GAP, _TINT_GAP = 18, 0.15, 0.12, 0.06
# Ink whose darkness varies by less than this is all of one colour, and the picture need not be decoded again.
_EVEN_INK = 1.08


# A number and the letter that it is shown with.
Pair: TypeAlias = tuple[int | None, str]


class Printed(NamedTuple):
    pair: Pair
    letter: Letter
    tiles: Tiles
    place: Position


def typed_letters(printed: Sequence[Printed], page: Page) -> set[Pair]:
    """Empty unless the letters are plainly of two kinds."""
    copies = defaultdict(list)
    for each in printed:
        copies[each.pair].append(each)
    if len(copies) < 2:
        return set()

    def measured(measure: Callable[[Printed], float]) -> Array:
        return np.array([np.median([measure(each) for each in group[:5]]) for group in copies.values()])

    darkness = measured(lambda each: each.letter.darkness + 1)
    weights = np.log(measured(lambda each: each.letter.stroke_width + 0.1))
    tints = -np.log(measured(lambda each: float(each.tiles.tone[each.place]) + 1))
    is_starter = None
    if max(each.letter.darkness for each in printed) > _EVEN_INK * darkness.min():
        colours = page.in_colour()
        # A starter may be printed once, and typed in its other cells.
        darkest = [max(group, key=lambda each: each.letter.darkness) for group in copies.values()]
        greyness = -np.array([_colourfulness(each, colours, page) for each in darkest])
        is_starter = _starters_by(greyness, _COLOUR_GAP, fewest=1)
        if is_starter is not None and (~is_starter).sum() <= MOST_STARTERS:
            is_starter = _likelier_side(is_starter, weights, tints)
    # Among a few letters any other difference may be chance, and one alone may be selected or oddly shaped.
    if is_starter is None and len(copies) > MOST_STARTERS:
        cues = (weights, _WEIGHT_GAP), (np.log(darkness), _DARKNESS_GAP)
        found = (_starters_by(values, least_gap, fewest=2) for values, least_gap in cues)
        is_starter = next((each for each in found if each is not None), None)
        if is_starter is None and (is_starter := _starters_by(tints, _TINT_GAP, fewest=2)) is not None:
            tinted = [group[-1] for group, is_one in zip(copies.values(), is_starter) if is_one]
            is_starter[is_starter] = _share_a_tint(tinted, page.in_colour(), page)
    return set() if is_starter is None else {pair for pair, is_one in zip(copies, is_starter) if not is_one}


def _likelier_side(is_grey: Array, weights: Array, tints: Array) -> Array:
    """Where both kinds are few. Starters tend to be the greyer, the bolder, the tinted, and two or three."""

    def vote(values: Array, least_gap: float) -> int:
        lead = np.median(values[is_grey]) - np.median(values[~is_grey])
        return int(np.sign(lead)) if abs(lead) > least_gap else 0

    by_count = int(is_grey.sum() in (2, 3)) - int((~is_grey).sum() in (2, 3))
    votes = 1 + vote(weights, _WEIGHT_GAP) + vote(tints, _TINT_GAP) + by_count
    # A tie makes all of them the solver's, since a wrong letter that is taken for a starter is never checked.
    return (is_grey & (votes > 0)) | (~is_grey & (votes < 0))


def _starters_by(values: Array, least_gap: float, fewest: int) -> Array | None:
    """Those above the widest gap, or those below it if the others are too many."""
    ordered = np.sort(values)
    gaps = np.diff(ordered)
    is_above = values > ordered[gaps.argmax()]
    if gaps.max() < least_gap or gaps.max() < values[is_above].std() + values[~is_above].std():
        return None
    return next((side for side in (is_above, ~is_above) if fewest <= side.sum() <= MOST_STARTERS), None)


def _share_a_tint(tinted: Sequence[Printed], colours: Array, page: Page) -> Array:
    """Starters do. An app gives another to the cells of the one number that is selected."""
    hues = np.array([_hue(each, each.letter.ink == 0, colours, page) for each in tinted])
    is_shared = (np.linalg.norm(hues[:, None] - hues, axis=2) < _COLOUR_GAP).sum(axis=1) > 1
    return np.asarray(is_shared | ~is_shared.any())


def _colourfulness(printed: Printed, colours: Array, page: Page) -> float:
    """How far its ink is from grey."""
    return float(np.linalg.norm(_hue(printed, printed.letter.ink > 0.8 * printed.letter.darkness, colours, page)))


def _hue(printed: Printed, pixels: Array, colours: Array, page: Page) -> Array:
    """How red and how yellow these pixels of its tile are, in CIELAB."""
    scale = colours.shape[1] / page.image.shape[1]
    centre, steps = printed.tiles.centres[printed.place][None], printed.tiles.steps[printed.place][None]
    # Only the pixels round the cell, since straightening may shrink all that it is given.
    reach = np.abs(steps).sum() * scale
    left, top = np.maximum(centre[0] * scale - reach, 0).astype(int)
    around = colours[top : top + round(2 * reach), left : left + round(2 * reach)]
    tile = np.dstack([straightened(each, centre * scale - (left, top), steps * scale)[0] for each in cv2.split(around)])
    colour = np.median(tile[pixels], axis=0)
    return np.asarray(cv2.cvtColor(np.array([[colour / 255]], np.float32), cv2.COLOR_RGB2Lab)[0, 0, 1:])
