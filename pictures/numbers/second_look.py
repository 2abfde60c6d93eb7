"""A second look at each place whose number is not clear, now that the page has shown how it prints its numbers.

The first look took a number to be some blobs of ink, which fails where a pen or a line joins one or glare breaks it.
This one finds where the page's prints fit best, and recognises whatever ink lies there.
"""

from collections.abc import Iterable, Mapping

import cv2
import numpy as np

from solekey.model.sighting import HIGHEST_USUAL, SeenCell
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.marks import CLEAR_OF_LINES, InkMark, Rectangle, ink_extent, within
from solekey.pictures.cells.tiles import Tiles
from solekey.pictures.numbers.grouping import unclear
from solekey.pictures.numbers.prints import Match, Prints
from solekey.pictures.numbers.recogniser import patch_of, recogniser

# The chance that a mark must have for its number, to serve as a print of it or to need no second look.
_SURE = 0.97
# What the recogniser must make of ink that no print fits fairly, for it to be a number.
_IS_NUMBER, _FAIR_GAIN = 0.3, 0.3
# With neither this gain nor this chance, a print may lie only on the top of a letter.
_GOOD_GAIN, _LIKELY = 0.55, 0.6
# Near a fit to 800 unclear cells of rendered pages: how much the recogniser and the prints count, for a mark that
# stands alone and for one that other ink touches. The recogniser takes a 7 with a stroke at its foot for a 2.
_TRUST = {False: (0.5, 6), True: (0.55, 22)}
# The least chance that the recogniser leaves a number.
_MISREAD = 2e-4
# How far behind the best gain a number is put that has no print, and any number, since its print may be a poor one.
_NO_PRINT, _FURTHEST_BEHIND = 0.1, 0.6
# This share of the print's darkness is taken for the grain of the paper.
_GRAIN = 0.1


def second_look(
    cells: Mapping[Position, SeenCell],
    marks: Mapping[Position, InkMark],
    inked: Iterable[Position],
    tiles: Tiles,
    band: Rectangle,
) -> tuple[dict[Position, SeenCell], dict[Position, Array]]:
    """What is now made of the `inked` places that were not clear, and the best print on each that has a number."""
    plain = [
        (cell.number, marks[place])
        for place, cell in cells.items()
        if cell.chance > _SURE and cell.number and cell.number <= HIGHEST_USUAL and _is_plain(marks[place], band)
    ]
    unsure = [place for place in inked if not cells.get(place, SeenCell()).is_clear]
    if not plain or not unsure:
        return {}, {}
    prints = Prints(plain)
    read, best_prints = {}, {}
    for place in unsure:
        # A stroke of a pen can make a line with a digit, which is then missing from the ink.
        ink = cv2.add(tiles.ink[place], within(tiles.lines[place], CLEAR_OF_LINES))
        match = prints.match(ink)
        if again := _read_again(cells.get(place, SeenCell()), marks.get(place), ink, match, band):
            read[place] = again
        if np.nanmax(match.gains) > _GOOD_GAIN or (again or cells.get(place, SeenCell())).chance > _LIKELY:
            best_prints[place] = match.ink
    return read, best_prints


def _is_plain(mark: InkMark, band: Rectangle) -> bool:
    is_in_band = mark.box.overlap(band).height > 0.7 * band.height
    return mark.height == band.height and is_in_band and not mark.is_touched


def _read_again(first: SeenCell, mark: InkMark | None, ink: Array, match: Match, band: Rectangle) -> SeenCell | None:
    """None if the first look stands."""
    gains, box = match.gains, ink_extent(match.ink)
    best_gain = float(np.nanmax(gains))
    # Such as the grain of a block, of which a page may have dozens.
    if not first.numbers and best_gain < 0:
        return None
    if first.number == np.nanargmax(gains) and first.chance > _SURE:
        return None

    # As wide as the band, since the best print may be of only one of two digits.
    box = box._replace(left=min(box.left, band.left), right=max(box.right, band.right))
    cut = within(ink, Rectangle(box.left - 2, box.top - 2, box.right + 2, box.bottom + 2))
    clean = cut - np.minimum(cut, round(_GRAIN * match.ink.max()))
    chances = recogniser().numbers(patch_of(InkMark(clean, box, band.height)))
    if not first.numbers and chances.sum() < _IS_NUMBER and best_gain < _FAIR_GAIN:
        return SeenCell()

    at_first = np.zeros_like(chances)
    for number, chance in first.numbers:
        at_first[number] = chance
    in_recogniser, in_prints = _TRUST[mark is not None and mark.is_touched]
    behind = np.nan_to_num(best_gain - gains, nan=_NO_PRINT).clip(max=_FURTHEST_BEHIND)
    # Or the many numbers that no alphabet has would, between them, outweigh the one that fits.
    behind[HIGHEST_USUAL + 1 :] = _FURTHEST_BEHIND
    weights = ((chances + _MISREAD) * (at_first + _MISREAD)) ** in_recogniser * np.exp(-in_prints * behind)
    return unclear(weights / weights.sum())
