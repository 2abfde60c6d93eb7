"""A line of prose, which the recogniser reads whole."""

import re

import cv2
import numpy as np

from solekey.model.seen_text import Doubt, SeenLine
from solekey.pictures.arrays import Array
from solekey.pictures.sums.ink import strength
from solekey.pictures.sums.lines import Line
from solekey.pictures.sums.marks import joined, own_ink
from solekey.pictures.sums.recogniser import PATCH_HEIGHT, recogniser

# The recogniser's chance for a character, under which it is in doubt.
_SURE = 0.9
_PRINT_HEIGHT = 36
# In a sans-serif face, an l among capitals is an I.
_L_AMONG_CAPITALS = re.compile(r"\b(?=\w*[A-Z]\w*[A-Z])[A-Zl]+\b")


def read_prose(line: Line, ink: Array) -> SeenLine:
    if line.is_typed:
        text = "".join(" " * mark.starts_word + mark.text for mark in line.marks)
        return SeenLine(text.strip(), line.box.corners)
    strip = strength(own_ink(joined(line.marks), ink))
    width = max(round(strip.shape[1] * _PRINT_HEIGHT / strip.shape[0]), 1)
    strip = cv2.resize(strip, (width, _PRINT_HEIGHT), interpolation=cv2.INTER_AREA)
    margin = (PATCH_HEIGHT - _PRINT_HEIGHT) // 2
    characters = recogniser().line(np.pad(strip / max(strip.max(), 1), ((margin, margin), (0, 0))))
    text = _L_AMONG_CAPITALS.sub(lambda word: word[0].upper(), "".join(each for each, _ in characters))
    doubts = [
        Doubt(word[0], text[place], "")
        for word in re.finditer(r"\w+", text)
        for place in range(*word.span())
        if characters[place][1] < _SURE
    ]
    return SeenLine(text.strip(), line.box.corners, tuple(doubts))
