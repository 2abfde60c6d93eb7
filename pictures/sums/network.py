"""The network that finds the sums on a page, and their marks. `training/sums/` makes it."""

from functools import cache
from importlib.resources import files
from string import ascii_letters, digits
from typing import NamedTuple

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.networks import load
from solekey.pictures.sums.ink import ink_of

# A box or other blank, a pictogram, and a letter with an accent or of another script.
BOX, PICTOGRAM, FOREIGN = "□", "♣", "Ж"
MARKS = ascii_letters + digits + "+-×÷=*/:.()|?²³" + BOX + PICTOGRAM + FOREIGN
# Each place of a map is this many pixels wide, and a picture's sides are multiples of the next.
STEP, COARSEST = 4, 32
# Pixels of height of a capital: those that it has learnt, and that which it knows best.
SMALLEST, LARGEST, BEST = 5, 32, 18


class Sight(NamedTuple):
    """Three maps, and then a row for each mark of a sum. All but the last two are chances."""

    sums: Array
    rules: Array
    prose: Array
    is_mark: Array
    names: Array
    # Its middle across and that of its line down, and the height of the capitals.
    places: Array
    # Left, top, right and bottom of its ink.
    boxes: Array


def look_at(colours: Array) -> Sight:
    height, width = colours.shape[:2]
    whole = cv2.copyMakeBorder(colours, 0, -height % COARSEST, 0, -width % COARSEST, cv2.BORDER_REPLICATE)
    return Sight(*_session().run(None, {"ink": ink_of(whole)[np.newaxis, np.newaxis]}))


_session = cache(lambda: load(files("solekey.pictures.sums") / "network.onnx"))
