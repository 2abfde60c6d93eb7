"""Capitals by their shapes, for what the recogniser cannot tell: it knows no Cyrillic, and often misses an accent."""

from functools import cache
from pathlib import Path
from string import ascii_lowercase

import cv2
import numpy as np
from font_source_sans_pro import font_directory
from PIL import ImageFont

from solekey.pictures.arrays import Array

# The letters of the built-in languages.
ACCENTED = {"a": "åä", "c": "ç", "n": "ñ", "o": "ö", "s": "š", "z": "ž"}
CYRILLIC = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
LETTERS = ascii_lowercase + "".join(ACCENTED.values()) + CYRILLIC
_WEIGHTS = ("Regular", "Bold")
# Pixels along a glyph's side, and the blur that hides most of what sets one typeface apart from another.
_SIDE, _BLUR = 24, 1.3
# Likeness that is lost where one glyph is e times as wide as the other, for its height.
_WIDTH_COST = 0.2


def _outline(ink: Array) -> tuple[Array, float]:
    """The ink stretched to a square, as a unit vector; and the logarithm of its width over its height."""
    left, top, width, height = cv2.boundingRect((ink > 0.4 * ink.max()).view(np.uint8))
    glyph = ink[top : top + height, left : left + width].astype(np.float32)
    square = np.pad(cv2.resize(glyph, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA), 2)
    vector = cv2.GaussianBlur(square, (0, 0), _BLUR).ravel()
    vector -= vector.mean()
    return vector / np.linalg.norm(vector), float(np.log(width / height))


@cache
def _models() -> tuple[Array, Array]:
    """Every letter's outline in each weight."""
    outlines = []
    for weight in _WEIGHTS:
        path = Path(font_directory, f"SourceSansPro-{weight}.ttf")
        font = ImageFont.truetype(path, 48, layout_engine=ImageFont.Layout.BASIC)
        for letter in LETTERS.upper():
            mask = font.getmask(letter)
            outlines.append(_outline(np.array(mask, np.uint8).reshape(mask.size[::-1])))
    vectors, widths = zip(*outlines)
    return np.array(vectors), np.array(widths)


def likenesses(ink: Array) -> dict[str, float]:
    """How like each letter the ink is, up to 1. The likest comes first."""
    vectors, widths = _models()
    vector, width = _outline(ink)
    scores = (vectors @ vector - _WIDTH_COST * np.abs(widths - width)).reshape(len(_WEIGHTS), -1).max(axis=0)
    return dict(sorted(zip(LETTERS, scores.tolist()), key=lambda each: -each[1]))
