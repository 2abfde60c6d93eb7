"""A lattice turned the right way up, with what each of its places holds."""

from math import log
from typing import NamedTuple

import numpy as np

from solekey.model.sighting import HIGHEST_USUAL, SeenCell
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.letters import Letter, lettered, letters_in
from solekey.pictures.cells.network import Look, look_at
from solekey.pictures.cells.tiles import CELL, Tiles
from solekey.pictures.grids.regions import Region, counts_up, lines_of

# The chance from which a place has a number at all, and that from which no word may overrule its likeliest.
_IS_NUMBER, _IS_CLEAR = 0.3, 0.999
# A stroke can make one digit look just like another, so the chances of a number with a letter within these pixels of it
# are taken to this power, and every number is left this chance.
_NEAR, _CROSSED, _ANY_NUMBER = 2, 0.7, 1e-4
# No curl moves a number this many pixels up or down in its tile.
_ASTRAY = 13
# The chance that is left to every number, if one is astray or a short tile may have cut off its first digit.
_MISCUT = 0.005
# An alternative below this chance is not worth listing.
_LEAST_CHANCE = 1e-5
# The share of the inked boxes that must have a number, or as many as this, since an answer may be joined to a puzzle.
_NUMBERED_SHARE, _MANY_NUMBERED = 0.25, 60
# Boxes that vote on which way is up.
_VOTERS = 16


class SeenTable(NamedTuple):
    tiles: Tiles
    # Quarter turns anticlockwise, from the picture to the table.
    turns: int
    # Every place with a number or a printed letter.
    cells: Region
    # In the picture's pixels.
    digit_height: float
    # Every letter, be it print or not.
    letters: dict[Position, Letter]
    # Whether its cells are a PDF's own text.
    is_text: bool = False


def looks_in(tiles: Tiles, is_wanted: Array) -> dict[Position, Look]:
    """Of those places that have any ink."""
    is_wanted = is_wanted & tiles.is_inked
    places = [(row, column) for row, column in np.argwhere(is_wanted).tolist()]
    return dict(zip(places, look_at(tiles.ink[is_wanted])))


def read_table(tiles: Tiles, turns: int | None) -> SeenTable | None:
    """`turns` is the way up, if a grid of the page has shown it. None if it has too few numbers to tell anything."""
    turns = _way_up(tiles) if turns is None else turns
    tiles = tiles.turned(turns)
    # Outside the boxes there is only text, unless a line shows a cell that was missed.
    looks = looks_in(tiles, tiles.found | (tiles.sides >= 3) | tiles.is_black)
    is_black = tiles.is_black
    # The gleam of a crease in a block may pass for a 1 or an I, but not beyond doubt.
    looks = {place: look for place, look in looks.items() if not is_black[place] or look.is_plain}
    numbered = {place: look for place, look in looks.items() if look.numbers.sum() > _IS_NUMBER}
    if not numbered or len(numbered) < min(_NUMBERED_SHARE * (tiles.found & tiles.is_inked).sum(), _MANY_NUMBERED):
        return None
    alone = [look for look in numbered.values() if not look.has_letter]
    _, top, _, bottom = np.median([look.number_box for look in alone or numbered.values()], axis=0)
    is_short = tiles.is_short
    cells = {
        place: _numbered(_as_far_as_trusted(look, (top + bottom) / 2, is_short[place]))
        for place, look in numbered.items()
    }

    is_cell = tiles.is_cell | is_black
    letters = letters_in({place: look for place, look in looks.items() if is_cell[place]}, tiles)
    for place, letter in letters.items():
        if letter.print_score > 0:
            cells[place] = lettered(cells.get(place, SeenCell()), letter, is_print=True)
    cells = _without_stray_lines(cells, tiles)
    return SeenTable(tiles, turns, cells, float(bottom - top) * tiles.pitch / CELL, letters) if cells else None


def _way_up(tiles: Tiles) -> int:
    """That in which a few boxes look upright, and read as numbers that a codeword could have."""
    inked = tiles.ink[tiles.found & tiles.is_inked]
    voters = inked[:: len(inked) // _VOTERS + 1]

    def votes(turns: int) -> float:
        looks = look_at(np.rot90(voters, turns, (1, 2)))
        # No one box may rule a way out.
        return sum(log(0.01 + look.turns[0] * look.numbers[1 : HIGHEST_USUAL + 1].max()) for look in looks)

    return max(range(4), key=votes)


def _as_far_as_trusted(look: Look, level: float, is_short: bool) -> Array:
    """The chance of each number. `level` is the row of a tile on which the table's numbers are centred."""
    chances = look.numbers
    any_number = np.arange(len(chances)) <= HIGHEST_USUAL
    gaps = np.maximum(look.number_box[:2], look.letter_box[:2]) - np.minimum(look.number_box[2:], look.letter_box[2:])
    if look.has_letter and gaps.max() < _NEAR:
        chances = chances**_CROSSED + _ANY_NUMBER * any_number
    # A number may make room for a starter.
    is_astray = abs(look.number_box[[1, 3]].mean() - level) > _ASTRAY and not look.has_letter
    if is_astray or (is_short and chances.argmax() < 10):
        chances = chances + _MISCUT * chances.sum() * any_number
    # None of this makes it less likely that there is some number.
    return np.asarray(chances * look.numbers.sum() / chances.sum())


def _numbered(chances: Array) -> SeenCell:
    likeliest = [number for number in np.argsort(-chances).tolist() if chances[number] > _LEAST_CHANCE]
    # Only a PDF's text is certain.
    numbers = tuple((number, min(float(chances[number]), 1 - _LEAST_CHANCE)) for number in likeliest)
    return SeenCell(numbers, is_clear=numbers[0][1] > _IS_CLEAR)


def _without_stray_lines(cells: Region, tiles: Tiles) -> Region:
    for axis in (0, 1):
        lines = lines_of(cells, axis)
        longest = max(map(len, lines.values()), default=0)
        for index, line in lines.items():
            # Between two others, a line with no box is a row of long blocks.
            is_between = index - 1 in lines and index + 1 in lines
            if not is_between and _is_stray(line, tiles, longest):
                cells = {place: cell for place, cell in cells.items() if place not in line}
    return cells


def _is_stray(line: Region, tiles: Tiles, longest: int) -> bool:
    """A row or column with no box in it is mostly a heading, an alphabet, or the edge of a table nearby."""
    if any(tiles.found[place] for place in line):
        return False
    ruled = [cell for place, cell in line.items() if tiles.sides[place] == 4]
    numbers = [cell.number for cell in ruled if cell.is_sure and cell.number != 0]
    has_too_few = len(numbers) < max(2, len(line) / 2, longest / 4)
    # A rule down the page reads as one number in every place, and so may the edge of a key.
    is_rule = len(set(numbers)) == 1
    return has_too_few or is_rule or counts_up(line)
