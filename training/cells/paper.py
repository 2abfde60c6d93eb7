"""The paper that a cell is drawn on, from 0 for black to 1 for white, with all but its number and letter."""

import random
from random import gauss, uniform
from string import ascii_letters, ascii_lowercase, digits

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.cells.tiles import CELL
from training.chance import sometimes
from training.glyphs import HEIGHT, Typefaces, glyph

# A cell is drawn with this much of each neighbour, since a tile may be cut a little off.
EDGE = 16
SIDE = CELL + 2 * EDGE
MIDDLE = SIDE // 2

# Left, top, right and bottom.
Box = tuple[float, float, float, float]
NOWHERE: Box = (0, 0, 0, 0)


def stamp(page: Array, ink: Array, box: Box, strength: float) -> None:
    """Darkens the page with ink from 0 to 255, stretched to the box."""
    left, top, right, bottom = box
    width, height = max(round(right - left), 1), max(round(bottom - top), 1)
    small = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA).astype(np.float32)
    page *= 1 - cv2.warpAffine(small * (strength / 255), np.array([[1, 0, left], [0, 1, top]]), (SIDE, SIDE))


def ruled_page(inset: float) -> Array:
    """A cell, its neighbours' edges, and the lines between. Those leave room for a number `inset` from the side."""
    tones = np.where(np.random.random((3, 3)) < 0.25, uniform(0.05, 0.7), 1).astype(np.float32)
    tones[1, 1] = uniform(0.5, 1) if sometimes(0.15) else 1
    page = tones.repeat([EDGE, CELL, EDGE], axis=0).repeat([EDGE, CELL, EDGE], axis=1)
    usual_width = random.randint(1, 5)
    tone = uniform(0.03, 0.3) if sometimes(0.7) else uniform(0.3, 0.95)
    # Some cells are separate tiles, or have a frame.
    gap = random.randint(2, 7)
    gap = gap if sometimes(0.13) and gap + usual_width / 2 < inset else 0
    along = slice(EDGE + gap, -EDGE - gap) if gap else slice(None)
    for turns in range(4):
        is_bar = not gap and inset > 4 and sometimes(0.05)
        width = random.randint(6, 11) if is_bar else usual_width
        if sometimes(0.96):
            for top in (EDGE - gap - width // 2, EDGE + gap - width // 2):
                np.rot90(page, turns)[top : top + width, along] = tone
    return page


def draw_block(page: Array, faces: Typefaces) -> None:
    """Or whatever else has neither number nor letter: an empty box, or the text round a puzzle."""
    inside = page[EDGE:-EDGE, EDGE:-EDGE]
    match random.choice(["empty", "solid", "speckled", "speckled", "creased", "hatched", "crossed", "symbol", "text"]):
        case "solid":
            inside *= uniform(0.05, 0.75)
        case "speckled":
            grain = np.random.normal(1, uniform(0.03, 0.4), [random.randint(8, CELL)] * 2).astype(np.float32)
            inside *= uniform(0.05, 0.75) * cv2.resize(grain, (CELL, CELL)).clip(0, 2)
        case "creased":
            # The reader takes the gleam of a fold in a black block for ink in a negative.
            gleam = np.zeros((CELL, CELL), np.float32)
            cv2.polylines(gleam, [np.random.randint(-10, CELL + 10, (3, 2), np.int32)], False, 1, random.randint(2, 12))
            inside *= 1 - uniform(0.3, 0.9) * cv2.GaussianBlur(gleam, (0, 0), uniform(2, 5))
        case "hatched":
            rows, columns = np.indices((CELL, CELL))
            rising, falling = rows + columns, rows - columns
            period, share = random.randint(6, 24), uniform(0.1, 0.5)
            ways = random.choice([[rising], [falling], [rising, falling], [rows, columns]])
            stripes = [way % period < share * period for way in ways]
            # Where stripes cross, there are dots.
            inside[np.any(stripes, axis=0) if sometimes(0.5) else np.all(stripes, axis=0)] *= uniform(0.05, 0.6)
        case "crossed":
            diagonals = np.array([[(0, 0), (CELL, CELL)], [(0, CELL), (CELL, 0)]])[: random.choice([1, 2, 2])]
            cv2.polylines(inside, diagonals, False, uniform(0.05, 0.5), random.randint(1, 4))
        case "symbol":
            symbol, half = random.choice("*#·+=?"), uniform(6, 30)
            ink, _ = glyph(faces.choose(symbol), symbol)
            stamp(page, ink, (MIDDLE - half, MIDDLE - half, MIDDLE + half, MIDDLE + half), 0.9)
        case "text":
            _draw_text(page, faces, ascii_lowercase, uniform(8, 22), uniform(0.5, 0.95))


def draw_cursor(page: Array) -> None:
    """An app's is thinner and taller than its I."""
    left, top, width = MIDDLE + gauss(0, 5), MIDDLE + uniform(-22, -6), uniform(1.2, 3.2)
    box = left, top, left + width, min(top + uniform(38, 58), SIDE - EDGE - 3)
    stamp(page, np.full((1, 1), 255, np.uint8), box, uniform(0.4, 1))


def draw_stray_ink(page: Array, faces: Typefaces, strength: float) -> None:
    """`strength` is that of the page's print."""
    if sometimes(0.04):
        # The ring of a prize word.
        cv2.circle(page, (MIDDLE, MIDDLE), random.randint(33, 40), uniform(0.1, 0.6), random.randint(1, 2))
    if sometimes(0.02):
        # The line of a table whose rows are of another height.
        top = random.randint(EDGE, SIDE - EDGE)
        page[top : top + random.randint(1, 3)] *= uniform(0.1, 0.6)
    if sometimes(0.1):
        # A speck, or a slip of the pen.
        start = np.random.randint(EDGE, SIDE - EDGE, 2)
        end = start + np.random.normal(0, random.choice([1, 1, 6]), 2).astype(int)
        cv2.line(page, start.tolist(), end.tolist(), uniform(0.1, 0.6), random.randint(1, 3))
    if sometimes(0.24):
        # The other side shows through.
        back = np.ones_like(page)
        _draw_text(back, faces, ascii_letters + digits, uniform(12, 85), uniform(0.05, 0.45) * strength)
        page *= cv2.GaussianBlur(back[:, ::-1], (0, 0), uniform(0.8, 2.5))


def _draw_text(page: Array, faces: Typefaces, characters: str, height: float, strength: float) -> None:
    # One of only a few lines, so that each is drawn once.
    line = "".join(random.Random(random.randrange(12)).choices(characters + "    ", k=16))
    ink, _ = glyph(faces.choose("a"), line)
    rows, width = np.array(ink.shape) * height / HEIGHT
    for top in np.arange(uniform(-10, 40), SIDE, height * uniform(1.7, 4)):
        left = uniform(min(SIDE - width, 0), 0)
        stamp(page, ink, (left, top, left + width, top + rows), strength)
