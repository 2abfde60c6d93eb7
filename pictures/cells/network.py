"""A small network that reads a whole cell: its number, its letter, whether a hand wrote that, and which way is up.

It is trained by `training/cells/` on cells in which pens cross the numbers, so the two need not be parted first.
"""

from functools import cache
from importlib.resources import files
from string import ascii_lowercase
from typing import NamedTuple

import cv2
import numpy as np
from onnxruntime import InferenceSession

from solekey.model.sighting import UNREAD
from solekey.pictures.arrays import Array
from solekey.pictures.networks import load

# It sees a tile less a border, shrunk to this side. The smallest printed numbers are then 8 pixels high.
BORDER, SIDE = 4, 64
# Its classes, each with the capitals of Latin, Cyrillic and Greek that have that shape, in lower case.
_SHARED = ("aаα", "bвβ", "cс", "eеε", "hнη", "iι", "kкκ", "mмμ", "nν", "oоο", "pрρ", "tтτ", "xхχ", "yуυ", "zζ")
LATIN = [next((shapes for shapes in _SHARED if letter in shapes), letter) for letter in ascii_lowercase]
OTHERS = [*"åäöñçšž", *"бджзийлцчшщъыьэюя", "гγ", "пπ", "фφ", *"δθλξσψω"]
# No letter comes first, and then one that is scribbled out.
LETTERS = ["", UNREAD, *LATIN, *OTHERS]
# Tiles at a time. More take more memory, and no less time.
_BATCH = 16


class Look(NamedTuple):
    """What the network makes of a tile."""

    # The chance of each number from 0 to 99. What they lack of 1 is the chance of none.
    numbers: Array
    # The chance of each of `LETTERS`.
    letters: Array
    # The logarithm of the odds that the letter is printed, and not written by hand.
    print_score: Array
    # The chance that the tile needs 0, 1, 2 or 3 quarter turns anticlockwise.
    turns: Array
    # Left, top, right and bottom, in a tile's pixels.
    number_box: Array
    letter_box: Array

    @property
    def has_number(self) -> bool:
        return bool(self.numbers.sum() > 0.5)

    @property
    def has_letter(self) -> bool:
        return bool(self.letters[0] < 0.5)

    @property
    def is_plain(self) -> bool:
        """Whether it has a number or a letter that is beyond doubt."""
        return bool(max(self.numbers.max(), self.letters[1:].max()) > 0.99)


def shrunk(tile: Array) -> Array:
    return cv2.resize(tile[BORDER:-BORDER, BORDER:-BORDER], (SIDE, SIDE), interpolation=cv2.INTER_AREA)


def look_at(tiles: Array) -> list[Look]:
    """They show the darkness of ink and lines."""
    looks = []
    for start in range(0, len(tiles), _BATCH):
        small = np.array([shrunk(tile) for tile in tiles[start : start + _BATCH]])
        looks += [Look(*each) for each in zip(*_network().run(None, {"tiles": small}))]
    return looks


@cache
def _network() -> InferenceSession:
    return load(files(__package__) / "network.onnx")
