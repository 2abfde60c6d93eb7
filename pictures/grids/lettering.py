"""The letters of a grid and its keys, sorted into the setter's starters and the solver's own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from math import inf, log, nan
from typing import NamedTuple

import numpy as np

from solekey.model.sighting import UNREAD, SeenCell
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.letters import Letter, lettered
from solekey.pictures.cells.tables import SeenTable
from solekey.pictures.grids.regions import Region
from solekey.pictures.grids.typed import Printed, typed_letters
from solekey.pictures.pages import Page

# A score is the logarithm of the odds of print. Most printed letters pass this one by their looks alone.
_LIKE_PRINT = 4
# Beside handwriting, the scores from which a number has a starter, and from which that is sure. Of 250 pictures, these
# lose two starters and let one written letter pass as sure. A starter that is lost still counts as progress.
_STARTER, _SURE_STARTER = 1.5, 7
# The most that a grid or a key can count against the other, since a solver copies starters from one to the other.
# One that has no print at all counts for little, since many publishers give their starters in only one of the two.
_COPIED, _ALL_COPIED = -3, -1
# Fewer written letters than this may be specks, or print of an unusual kind.
_FEWEST_WRITTEN = 3
# The starters that any puzzle is supposed to have.
_USUAL_STARTERS = 4
# How far a table's starters differ, on a flat page and on a bent one: in pixels for their middles, tops and feet, and
# as logarithms for the darkness and the width of their strokes. These and the odds were chosen on 231 pictures.
_FLAT, _BENT = (1.5, 1.1, 1.1, 0.05, 0.2), (4.5, 3.3, 3.3, 0.06, 0.16)
# How many times likelier print is than handwriting to be set like a starter in each of those ways, and in neither.
_IF_FLAT, _IF_BENT, _IF_APART = 80, 8, 0.004
# Under this share of the height of the solver's others, a letter is a candidate that is jotted down, and no answer.
_CANDIDATE = 0.5
# Capitals that may reach above the others, and below them.
_TALL, _HANGING = "åäöñšžй", "qjçдцщ"


class Part(NamedTuple):
    """A grid or a key."""

    cells: Region
    table: SeenTable

    @property
    def letters(self) -> dict[Position, Letter]:
        """Those that may be by hand. In a PDF's text, the starters are known."""
        places = [place for place, cell in self.cells.items() if not (self.table.is_text and cell.letters)]
        return {place: self.table.letters[place] for place in places if place in self.table.letters}


def sort_letters(parts: Sequence[Part], page: Page) -> None:
    """Afterwards a cell's `letters` are a starter's, and any other letter in it is `written`."""
    _sort_by_hand(parts)
    printed = [
        Printed((cell.number, cell.letters), table.letters[place], table.tiles, place)
        for cells, table in parts
        for place, cell in cells.items()
        if cell.letters and cell.numbers and place in table.letters
    ]
    typed = typed_letters(printed, page)
    for cells, table in parts:
        for place, cell in cells.items():
            if (cell.number, cell.letters) in typed:
                chances = ((cell.letters, 1.0),) if table.is_text else table.letters[place].chances
                cells[place] = SeenCell(cell.numbers, cell.is_clear, written=chances)


def _sort_by_hand(parts: Sequence[Part]) -> None:
    by_looks = np.array([letter.print_score for part in parts for letter in part.letters.values()])
    printed, written = np.sum(by_looks > _LIKE_PRINT), np.sum(by_looks < 0)
    # The more handwriting there is, the likelier that some of it looks like print by chance.
    odds = log((printed + _USUAL_STARTERS) / (written + 1)) / 2
    scores = [dict(zip(part.letters, _print_scores(list(part.letters.values()), odds).tolist())) for part in parts]
    by_number = _number_scores(parts, scores)
    for part, own in zip(parts, scores):
        letters = part.letters
        usual_height = np.median([letter.height for place, letter in letters.items() if own[place] < 0] or [0])
        for place, letter in letters.items():
            together = by_number.get(part.cells[place].number, own[place]) if written >= _FEWEST_WRITTEN else inf
            is_print = own[place] > 0 and together > _STARTER and not part.table.is_text
            if not is_print and letter.height < _CANDIDATE * usual_height:
                letter = letter._replace(chances=((UNREAD, 1),))
            may_be_written = is_print and together < _SURE_STARTER
            part.cells[place] = replace(lettered(part.cells[place], letter, is_print), may_be_written=may_be_written)


def _number_scores(parts: Sequence[Part], scores: Sequence[dict[Position, float]]) -> dict[int | None, float]:
    """Whether any of a number's letters is print. One of many copies may be neat, so their odds are averaged."""
    totals: dict[int | None, float] = defaultdict(float)
    for part, own in zip(parts, scores):
        least = _COPIED if max(own.values(), default=0) > _LIKE_PRINT else _ALL_COPIED
        for number in {part.cells[place].number for place in own} - {None}:
            copies = [score for place, score in own.items() if part.cells[place].number == number]
            totals[number] += max(log(np.mean(np.exp(copies))), least)
    return totals


def _print_scores(letters: Sequence[Letter], odds: float) -> Array:
    """A table's starters are all set alike, so each letter is compared with those that look most like print."""
    scores = np.array([letter.print_score for letter in letters]) + odds
    settings = np.array([_setting(letter) for letter in letters]).reshape(-1, len(_FLAT))

    def alike(spreads: tuple[float, ...]) -> Array:
        return np.asarray(np.exp(-np.nansum(((settings[:, None] - settings) / spreads) ** 2, axis=2) / 2))

    likeness = _IF_FLAT * alike(_FLAT) + _IF_BENT * alike(_BENT)
    # By letter and other letter: the odds that the other is print. The 1s are for no other being so.
    models = (1 - np.eye(len(letters))) * np.exp(scores.clip(max=12))
    gains = ((models * likeness).sum(axis=1) + 1) / (models.sum(axis=1) + 1)
    return np.asarray(scores + np.log(gains + _IF_APART))


def _setting(letter: Letter) -> tuple[float, ...]:
    left, top, right, bottom = letter.box
    shape = letter.chances[0][0][0]
    place = (left + right) / 2, nan if shape in _TALL else top, nan if shape in _HANGING else bottom
    return *place, log(letter.darkness + 1), log(letter.stroke_width + 0.1)
