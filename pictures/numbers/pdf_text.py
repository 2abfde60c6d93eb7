"""A table's cells from a PDF's own text, which needs no recognising."""

from collections import defaultdict

import numpy as np

from solekey.model.sighting import SeenCell
from solekey.pictures.arrays import Image, Position
from solekey.pictures.cells.boxes import nearest
from solekey.pictures.cells.lattices import in_cells
from solekey.pictures.cells.marks import Blob, Blobs, Rectangle, within
from solekey.pictures.cells.tiles import CELL, TILE, Tiles
from solekey.pictures.numbers.tables import SeenTable
from solekey.pictures.pages import Character, Page
from solekey.pictures.starters.written import ink_beside

# Grey levels between a character and its ground, for it to be seen. Some files hide the answer in invisible text.
_VISIBLE_FROM = 20
# The share of the cells with ink that must have text. Less is a scan that some program has read in part.
_COVERED = 0.95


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


def _in_tile(tiles: Tiles, place: Position, characters: list[Character]) -> Rectangle:
    """Their box, with room for the soft edges of their strokes."""
    corners = np.array([character[1:5] for character in characters]).reshape(-1, 2)
    points = in_cells(corners - tiles.centres[place], tiles.steps[place]) * CELL + TILE / 2
    return Rectangle(*(points.min(axis=0) - 3).astype(int).tolist(), *(points.max(axis=0) + 4).astype(int).tolist())


def _reaches_out(blobs: list[Blob], box: Rectangle) -> bool:
    return any(blob.box.overlap(box) != blob.box for blob in blobs)


def table_from_text(tiles: Tiles, page: Page) -> SeenTable | None:
    """None unless the text accounts for the ink."""
    if not page.characters:
        return None
    turns = round(float(np.median([character.turns for character in page.characters])))
    tiles = tiles.turned(turns)
    texts = _by_place(tiles, page)
    cells = {place: cell for place, characters in texts.items() if (cell := cell_of(characters))}
    blobs = Blobs(tiles)
    inked = [place for place in blobs.taller_than(8) if tiles.found[place]]
    if not cells or sum(place in cells for place in inked) < _COVERED * len(inked):
        return None
    # What was typed into a form's fields, or drawn on the page, is in its pixels and not in its text.
    letters = {}
    for place in cells:
        digits = [character for character in texts[place] if character.text.isdecimal()]
        if digits and _reaches_out(blobs.at[place], box := _in_tile(tiles, place, digits)):
            number = within(tiles.ink[place], box)
            if mark := ink_beside(tiles, place, number, float(number.max())):
                letters[place] = mark
    return SeenTable(
        tiles, turns, cells, frozenset(cells), np.inf, letters, float(tiles.ink[tiles.found].max()), is_text=True
    )
