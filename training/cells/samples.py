"""Random cells of codewords as the reader cuts them from a picture, each with what it holds.

The shares and ranges here and in the files beside this were judged by eye, to be a little worse than real pictures.
"""

import random
from math import exp
from pathlib import Path
from random import gauss, uniform
from typing import NamedTuple

import cv2
import numpy as np

from solekey.model.sighting import UNREAD
from solekey.pictures.arrays import Array
from solekey.pictures.cells.network import LATIN, LETTERS, OTHERS, shrunk
from solekey.pictures.cells.tiles import CELL, darkness
from training.cells.camera import photographed
from training.cells.hands import Hands
from training.cells.paper import MIDDLE, NOWHERE, Box, draw_block, draw_cursor, draw_stray_ink, ruled_page, stamp
from training.cells.printing import Setting, any_setting, print_letter, print_number
from training.chance import sometimes
from training.glyphs import Typefaces

NO_NUMBER = -1


class Sample(NamedTuple):
    tile: Array
    number: int
    # Its index in LETTERS.
    letter: int
    is_print: bool
    number_box: Array
    letter_box: Array


class Cells:
    def __init__(self, fonts: Path) -> None:
        self._faces, self._playful = Typefaces(fonts / "print"), Typefaces(fonts / "hand")
        self._hands = Hands(self._playful, self._faces)

    def sample(self) -> Sample:
        kind = random.choices(["number", "written", "printed", "block"], [16, 49, 27, 8])[0]
        # A teacher may print a whole worksheet in a handwriting font.
        faces = self._playful if sometimes(0.05 if kind == "written" else 0.12) else self._faces
        setting = any_setting(faces, is_central=sometimes(0.35 if kind == "number" else 0.07))
        page = ruled_page(setting.inset)
        number, number_box = NO_NUMBER, NOWHERE
        if sometimes({"number": 1, "written": 0.94, "printed": 0.8, "block": 0}[kind]):
            if kind == "printed" and setting.is_central:
                # It makes room for the starter.
                setting = setting._replace(down=0, height=min(setting.height, uniform(14, 24)))
            number = _any_number()
            number_box = print_number(page, number, setting)

        letter, letter_box = "", NOWHERE
        if kind == "block":
            draw_block(page, self._faces)
        elif kind == "number" and sometimes(0.08):
            draw_cursor(page)
        elif kind == "written":
            letter = UNREAD if sometimes(0.06) else _any_letter(0.9)
            letter_box = self._fill_in(page, letter, setting, number_box)
        elif kind == "printed":
            letter = _any_letter(0.72)
            if letter == "з" and number == NO_NUMBER:
                # Alone, it is a 3.
                letter = "s"
            letter_box = print_letter(page, _character(letter), self._faces, setting, number_box)
        self._draw_neighbours(page, setting)
        draw_stray_ink(page, self._faces, setting.strength)

        pixels, matrix = photographed(page, setting.height, setting.strength)
        paper = max(np.percentile(pixels[::4, ::4], 90), 32)
        tile = shrunk(darkness(pixels[None], np.array([paper]))[0])
        corners = np.array([number_box, letter_box], float).reshape(1, 4, 2)
        return Sample(
            tile, number, LETTERS.index(letter), kind == "printed", *cv2.transform(corners, matrix).reshape(2, 4)
        )

    def _fill_in(self, page: Array, letter: str, setting: Setting, number: Box) -> Box:
        if sometimes(0.05):
            # What was rubbed out.
            self._write(page, _any_letter(1), uniform(0.03, 0.1))
        strength = uniform(0.35, 0.6) if sometimes(0.2) else uniform(0.6, 1)
        offset, height = np.zeros(2), random.triangular(24, 74, 42)
        if setting.is_central and sometimes(0.7):
            # There is room only in a corner.
            offset, height = np.array([random.choice([-23, 20, 20]), random.choice([-23, 18, 18])]), uniform(22, 32)
        elif number != NOWHERE and sometimes(0.45):
            # A careless hand runs over the number.
            offset = (np.add(number[:2], number[2:]) / 2 - MIDDLE) * uniform(0, 0.45)
        if letter == UNREAD and sometimes(0.75):
            return self._correct(page, strength)
        return self._write(page, letter, strength, tuple(offset), height)

    def _correct(self, page: Array, strength: float) -> Box:
        """A letter with another written over it, or struck out with another beside it. Neither is to be read."""
        if sometimes(0.35):
            first, second = random.sample(LATIN, 2)
            self._write(page, first, strength * uniform(0.6, 1))
            return self._write(page, second, strength)
        side = random.choice([-1, -1, 1])
        old = self._write(page, UNREAD, strength, (side * uniform(4, 18), 3), uniform(28, 50))
        new = self._write(page, _any_letter(1), strength, (-side * uniform(14, 24), uniform(-16, 8)), uniform(22, 42))
        return min(old[0], new[0]), min(old[1], new[1]), max(old[2], new[2]), max(old[3], new[3])

    def _write(
        self, page: Array, letter: str, strength: float, offset: tuple[float, ...] = (0, 0), height: float = 46
    ) -> Box:
        pen = random.triangular(1.5, 7.5, 2.8) / height
        if letter == UNREAD:
            ink = self._hands.write(_character(_any_letter(1)), pen, is_scribbled_out=True)
        else:
            ink = self._hands.write(_character(letter, small_share=0.13), pen)
        width = min(ink.shape[1] / len(ink) * height * exp(gauss(0, 0.16)), CELL - 4)
        x, y = MIDDLE + offset[0] + gauss(2, 5), MIDDLE + offset[1] + gauss(4, 4.5)
        box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
        # The pen presses unevenly, and a pencil takes only on the grain of the paper.
        pressure = np.random.uniform(uniform(0.55, 1), 1, [random.choice([3, 6, 30])] * 2).astype(np.float32)
        stamp(page, ink * cv2.resize(pressure, ink.shape[::-1]), box, strength)
        return box

    def _draw_neighbours(self, page: Array, setting: Setting) -> None:
        for offset in ((CELL, 0), (0, CELL), (-CELL, 0), (0, -CELL)):
            if sometimes(0.4):
                print_number(page, _any_number(), setting, offset)
            if sometimes(0.06):
                self._write(page, _any_letter(1), uniform(0.3, 0.95), offset)


def _any_number() -> int:
    return random.randint(*random.choices([(1, 26), (27, 40), (0, 99)], [85, 8, 7])[0])


def _any_letter(latin_share: float) -> str:
    return random.choice(LATIN if sometimes(latin_share) else OTHERS)


def _character(letter: str, small_share: float = 0.06) -> str:
    """Mostly the capital. A small l is rare, since nothing tells it from an I."""
    is_small = letter[0].isascii() and sometimes(small_share / 3 if letter == "l" else small_share)
    return letter[0] if is_small else letter[0].upper()
