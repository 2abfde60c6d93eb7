"""A table's cells from a PDF's own text, which needs no recognising."""

from collections import defaultdict

import numpy as np

from solekey.model.sighting import SeenCell
from solekey.pictures.arrays import Array, Image, Position
from solekey.pictures.cells.boxes import nearest
from solekey.pictures.cells.lattices import in_cells
from solekey.pictures.cells.letters import letters_in
from solekey.pictures.cells.tables import SeenTable, looks_in
from solekey.pictures.cells.tiles import CELL, MARGIN, TILE, Tiles, within
from solekey.pictures.pages import Character, Page

# Grey levels between a character and its ground, for it to be seen. Some files hide the answer in invisible text.
_VISIBLE_FROM = 20
# The share of the cells with ink that must have text. Less is a scan that some program has read in part.
_COVERED = 0.95
# Out of 255, and the rows of a tile that must have such ink for it to be a number or a letter.
_INK, _FEWEST_ROWS = 40, 9


def is_visible(character: Character, image: Image) -> bool:
    # A pixel more all round, since a letter such as I fills its box.
    top, left = max(character.top - 1, 0), max(character.left - 1, 0)
    pixels = image[top : character.bottom + 2, left : character.right + 2]
    return pixels.size > 0 and int(pixels.max() - pixels.min()) >= _VISIBLE_FROM


def _by_place(tiles: Tiles, page: Page) -> dict[Position, list[Character]]:
    boxes = np.array([character[1:5] for character in page.characters], float)
    points = (boxes[:, :2] + boxes[:, 2:]) / 2
    centres, steps = tiles.centres.reshape(-1, 2), tiles.steps.reshape(-1, 2, 2)
    places = nearest(points, centres, 1)[:, 0]
    is_inside = np.abs(in_cells(points - centres[places], steps[places])).max(axis=1) < 0.5
    found = defaultdict(list)
    for index in np.flatnonzero(is_inside & tiles.is_cell.ravel()[places]):
        if page.characters[index].text.isalnum() and is_visible(page.characters[index], page.image):
            found[divmod(int(places[index]), tiles.shape[1])].append(page.characters[index])
    return found


def cell_of(characters: list[Character]) -> SeenCell | None:
    # Some programs print a character twice over to make it bold.
    texts = [character.text for character in dict.fromkeys(characters)]
    digits = "".join(filter(str.isdecimal, texts))
    letters = "".join(filter(str.isalpha, texts)).lower()
    if len(digits) > 3 or len(letters) > 1 or not (digits or letters):
        return None
    return SeenCell(((int(digits), 1.0),) if digits else (), is_clear=bool(digits), letters=letters)


def _without_digits(tiles: Tiles, place: Position, characters: list[Character]) -> Array:
    """The ink of a tile."""
    corners = np.array([each[1:5] for each in characters if each.text.isdecimal()]).reshape(-1, 2)
    if not len(corners):
        return np.asarray(tiles.ink[place])
    points = in_cells(corners - tiles.centres[place], tiles.steps[place]) * CELL + TILE / 2
    box = np.concatenate([points.min(axis=0), points.max(axis=0)])
    return np.asarray(tiles.ink[place] - within(tiles.ink[place], box, margin=4))


def table_from_text(tiles: Tiles, page: Page) -> SeenTable | None:
    """None unless the text accounts for the ink."""
    if not page.characters:
        return None
    turns = round(float(np.median([character.turns for character in page.characters])))
    tiles = tiles.turned(turns)
    texts = _by_place(tiles, page)
    cells = {place: cell for place, characters in texts.items() if (cell := cell_of(characters))}
    if not cells:
        return None
    # What was typed into a form's fields, or drawn on the page, is in its pixels and not in its text.
    has_more = np.zeros(tiles.shape, bool)
    inside = slice(MARGIN + 7, -MARGIN - 7)
    for row, column in np.argwhere(tiles.is_cell).tolist():
        ink = _without_digits(tiles, (row, column), texts[row, column])[inside, inside]
        has_more[row, column] = (ink > _INK).any(axis=1).sum() >= _FEWEST_ROWS
    looks = looks_in(tiles, has_more)
    drawn = [place for place, look in looks.items() if place not in cells and look.has_number]
    if len(cells) < _COVERED * (len(cells) + len(drawn)):
        return None
    return SeenTable(tiles, turns, cells, np.inf, letters_in(looks, tiles), is_text=True)
