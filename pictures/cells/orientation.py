"""Which way up a table is, and where in a cell its numbers stand."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from solekey.model.sighting import HIGHEST_USUAL
from solekey.pictures.arrays import Position
from solekey.pictures.cells.marks import Blobs, InkMark, Rectangle
from solekey.pictures.cells.tiles import TILE, Tiles
from solekey.pictures.numbers.recogniser import patch_of, recogniser

# The share of the found boxes that must have a digit in one band. Blocks are found too, and starters may lack numbers.
_NUMBERED_SHARE = 0.25
# Or as many as this, since a spreadsheet's empty cells are boxes too.
_MANY_NUMBERED = 60
# Boxes that are enough to judge a layout by.
_ENOUGH = 70
# Marks that are read to try one way up, and how well they must read for the other ways not to be tried.
_SAMPLES, _CONVINCING = 4, 0.95
# Letters and scraps read worse than this.
_LEGIBLE = 0.5
# What a sample counts for, if it has only one digit.
_ONE_DIGIT = 0.7
# The recogniser reads many numbers upside down. This counts against turning a picture so that they stand at the foot.
_UPSIDE_DOWN = 0.2
# But it seldom reads every sample this well upside down.
_FLAWLESS = 0.99


@dataclass
class Orientation:
    """One guess at which way up a table is, and where in a cell its numbers stand."""

    turns: int
    tiles: Tiles
    blobs: Blobs
    band: Rectangle
    # Of the boxes, those with a digit in the band.
    share: float

    @property
    def is_central(self) -> bool:
        """Whether its numbers stand in the middle of their cells."""
        return self.band.top + self.band.bottom > 0.9 * TILE and not self.is_low

    @property
    def is_low(self) -> bool:
        """Whether they stand at the foot, as few setters have them, and as most seem to on a page that is turned."""
        return self.band.top + self.band.bottom >= 1.15 * TILE

    @cached_property
    def some_numbers(self) -> dict[Position, InkMark]:
        """Those of a few dozen boxes, from all over it."""
        places = [place for place in self.blobs.at if self.tiles.found[place]]
        numbers, _ = self.blobs.numbers_and_letters(places[:: len(places) // _ENOUGH + 1], self.band)
        return numbers


def _layouts(tiles: Tiles, turns: int) -> Iterator[Orientation]:
    turned = tiles.turned(turns)
    blobs = Blobs(turned)
    for share, band in blobs.bands(turned.found):
        if share >= _NUMBERED_SHARE or share * turned.found.sum() >= _MANY_NUMBERED:
            yield Orientation(turns, turned, blobs, band, share)


def _legibility(layout: Orientation) -> float:
    """How well a few of its widest marks read as numbers that a codeword could have."""
    marks = [mark for mark in layout.some_numbers.values() if not mark.is_touched]
    marks.sort(key=lambda mark: -mark.box.width)
    samples = marks[len(marks) // 20 : len(marks) // 2 + 1 : max(len(marks) // (2 * _SAMPLES), 1)][:_SAMPLES]
    # Half of a number that lies on its side often reads well as one digit. The widest marks should have two.
    chances = [recogniser().numbers(patch_of(mark), _ONE_DIGIT)[1:HIGHEST_USUAL].max() for mark in samples]
    return float(np.mean(chances)) if chances else 0.0


def has_legible_numbers(tiles: Tiles, turns: int) -> bool:
    return any(_legibility(layout) > _LEGIBLE for layout in _layouts(tiles, turns))


def best_layout(tiles: Tiles, turns: int | None) -> Orientation | None:
    """`turns` is the way up, if another table of the page has shown it. None if it has no numbers."""
    layouts = [layout for each in (range(4) if turns is None else [turns]) for layout in _layouts(tiles, each)]
    if len(layouts) <= 1:
        return layouts[0] if layouts else None
    # Digits on their sides are of many heights, so a band holds fewer of them.
    fullest = max(layout.share for layout in layouts)
    layouts.sort(key=lambda layout: (layout.share < 0.85 * fullest, layout.is_low))
    best, best_score = None, 0.0
    for layout in layouts:
        legibility = _legibility(layout)
        if layout.is_low and layout.turns != 0:
            legibility -= _UPSIDE_DOWN / 2 if legibility > _FLAWLESS else _UPSIDE_DOWN
        if legibility >= _CONVINCING and (best is None or layout.share >= 0.85 * fullest):
            return layout
        score = legibility + 0.3 * layout.share / fullest
        if score > best_score + 0.03:
            best, best_score = layout, score
    return best
