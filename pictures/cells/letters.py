"""The letter in a cell: a printed starter, or one that a solver has written."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from solekey.model.sighting import UNREAD, LetterChances, SeenCell
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.network import LETTERS, Look
from solekey.pictures.cells.tiles import CLEAR_OF_LINES, Tiles, within

# The chance from which a printed letter is made out.
_IS_READ = 0.5
# What shows through real newsprint reaches half the darkness of its numbers, and so may a light pencil. So the
# faintest letter is a share of the darkness of the plain ones, if there are enough of them to show a pen.
_FAINTEST, _PLAIN, _SAMPLES = 0.5, 0.9, 5
# The chance from which another letter is a printed one's lookalike, for the words to rule out.
_IS_LOOKALIKE = 0.01
# The class of an I, and its chance from which a cell has a bar in it. A thin one gets 0.1 to 0.4.
_I, _IS_BAR = LETTERS.index("iι"), 0.05


class Letter(NamedTuple):
    chances: LetterChances
    # The logarithm of the odds that it is print, by its own looks.
    print_score: float
    # Left, top, right and bottom in its tile.
    box: Array
    # The tile's ink, with all else wiped off.
    ink: Array

    @property
    def height(self) -> float:
        return float(self.box[3] - self.box[1])

    @property
    def darkness(self) -> float:
        return float(self.ink.max())

    @property
    def stroke_width(self) -> float:
        is_stroke = (self.ink > self.darkness / 2).view(np.uint8)
        outlines, _ = cv2.findContours(is_stroke, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        # A stroke's outline goes up one side and down the other.
        length = sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2
        return float(self.ink[self.ink > self.darkness / 5].sum() / max(self.darkness, 1) / max(length, 1))


def letters_in(looks: Mapping[Position, Look], tiles: Tiles) -> dict[Position, Letter]:
    """Less those that only show through from the other side of the page."""
    looks = dict(looks) | dict(_repeated_bars(looks))
    letters = {place: _letter(look, tiles.ink[place]) for place, look in looks.items() if look.has_letter}
    plain = [letter.darkness for letter in letters.values() if letter.chances[0][1] > _PLAIN]
    usual = min(tiles.usual_darkness, np.median(plain) if len(plain) >= _SAMPLES else np.inf)
    return {place: letter for place, letter in letters.items() if letter.darkness > _FAINTEST * usual}


def _repeated_bars(looks: Mapping[Position, Look]) -> Iterator[tuple[Position, Look]]:
    """A thin bar may be an app's cursor. In two cells of one number it is an I."""
    bars = {place: look for place, look in looks.items() if look.has_number and look.letters[_I] > _IS_BAR}
    counts = Counter(look.numbers.argmax() for look in bars.values())
    for place, look in bars.items():
        if not look.has_letter and counts[look.numbers.argmax()] > 1:
            chances = look.letters.copy()
            chances[_I], chances[0] = chances[_I] + chances[0], 0
            yield place, look._replace(letters=chances)


def _letter(look: Look, ink: Array) -> Letter:
    by_shape = [(shapes, chance) for shapes, chance in zip(LETTERS, look.letters.tolist()) if shapes]
    chances = tuple(sorted(by_shape, key=lambda each: -each[1]))
    if look.has_number:
        ink = ink - within(ink, look.number_box, margin=2)
    ink = within(within(ink, look.letter_box, margin=4), CLEAR_OF_LINES)
    # The network's box is a pixel or two off, and print is told by how exactly it stands.
    left, top, width, height = cv2.boundingRect((ink > ink.max() / 2).view(np.uint8))
    return Letter(chances, float(look.print_score), np.array([left, top, left + width, top + height]), ink)


def lettered(cell: SeenCell, letter: Letter, is_print: bool) -> SeenCell:
    """The cell's number with this letter, as a starter or as the solver's own."""
    if not is_print:
        return SeenCell(cell.numbers, cell.is_clear, written=letter.chances)
    likeliest, chance = letter.chances[0]
    lookalikes = "".join(shapes for shapes, its in letter.chances if its > _IS_LOOKALIKE and shapes != UNREAD)
    return SeenCell(cell.numbers, cell.is_clear, likeliest if chance > _IS_READ else UNREAD, lookalikes)
