"""Numbers and starters as a setter prints them."""

import random
from math import exp
from pathlib import Path
from random import gauss, uniform
from typing import NamedTuple

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.cells.tiles import CELL
from training.cells.paper import EDGE, MIDDLE, NOWHERE, Box, stamp
from training.chance import sometimes
from training.glyphs import HEIGHT, Typefaces, glyph, number_glyph

# Capitals whose accents no alphabet keeps.
_ACCENTED = {"E": "ÉÈÊË", "A": "ÀÁÂ", "U": "ÜÚÙ", "I": "ÍÌÎ", "O": "ÓÒÔ"}


class Setting(NamedTuple):
    """How a page prints its numbers. Lengths are in pixels."""

    font: Path
    height: float
    # How much a cell that is not square has been widened.
    stretch: float
    # From 0 for the left or top of the cell to 1 for its right or foot.
    across: float
    down: float
    inset: float
    strength: float
    is_padded: bool

    @property
    def is_central(self) -> bool:
        return self.down == 0.5


def any_setting(faces: Typefaces, is_central: bool) -> Setting:
    places = [(0, 0), (0.5, 0), (1, 0), (0, 1), (0.5, 1), (1, 1), (uniform(0, 1), uniform(0, 1))]
    across, down = (0.5, 0.5) if is_central else random.choices(places, [52, 9, 11, 5, 2, 5, 5])[0]
    height = uniform(16, 48) if is_central else random.triangular(11, 32, 18)
    stretch = exp(gauss(0, 0.25 if sometimes(0.15) else 0.06))
    if is_central and sometimes(0.2):
        # A key's numbers may have low boxes of their own, which the reader stretches to a square.
        height, stretch = uniform(30, 60), uniform(0.4, 0.8)
    strength = uniform(0.22, 0.6) if sometimes(0.12) else uniform(0.6, 0.97)
    inset = uniform(1.5, 10) + uniform(0, 8) * sometimes(0.1)
    return Setting(faces.choose("8"), height, stretch, across, down, inset, strength, is_padded=sometimes(0.07))


def print_number(page: Array, number: int, setting: Setting, offset: tuple[int, int] = (0, 0)) -> Box:
    ink, _ = number_glyph(setting.font, f"{number:02}" if setting.is_padded else str(number))
    height, width = np.array(ink.shape) * setting.height / HEIGHT
    width = min(width * setting.stretch, CELL - 10)
    left = offset[0] + EDGE + setting.inset + (CELL - 2 * setting.inset - width) * setting.across
    top = offset[1] + EDGE + setting.inset + (CELL - 2 * setting.inset - height) * setting.down
    box = left, top, left + width, top + height
    stamp(page, ink, box, setting.strength)
    return box


def print_letter(page: Array, character: str, faces: Typefaces, setting: Setting, number: Box) -> Box:
    if character in _ACCENTED and sometimes(0.03):
        character = random.choice(_ACCENTED[character])
    ink, base = glyph(setting.font if character.isascii() and sometimes(0.4) else faces.choose(character), character)
    if sometimes(0.3):
        # Most newspapers set their starters in bold.
        ink, base = cv2.dilate(np.pad(ink, 2), np.ones([random.randint(3, 5)] * 2, np.uint8)), base + 3
    # A setter keeps the letter and the number apart, or nearly.
    for _ in range(8):
        height = uniform(20, 54)
        x = MIDDLE if sometimes(0.4) else MIDDLE + random.choice([-1, 1, 1]) * uniform(0, 20)
        y = MIDDLE + uniform(-3, (CELL - height) / 2 - 4) * (-1 if setting.down == 1 else 1)
        if number == NOWHERE and sometimes(0.7):
            y = MIDDLE + gauss(0, 2)
        rows, width = np.array(ink.shape) * height / HEIGHT * (1, setting.stretch)
        top = y + height / 2 - base * height / HEIGHT
        box = x - width / 2, top, x + width / 2, top + rows
        overlap = np.minimum(box[2:], number[2:]) - np.maximum(box[:2], number[:2])
        if overlap.min() < 3:
            break
    stamp(page, ink, box, setting.strength if sometimes(0.5) else uniform(0.35, 0.97))
    if height < 34 and sometimes(0.08):
        radius = round(height * uniform(0.8, 1.15))
        cv2.circle(page, (round(x), round(y)), radius, uniform(0.05, 0.5), random.randint(1, 3))
    return box
