"""Capitals by their shapes, for what the recogniser cannot tell: it knows no Cyrillic, and often misses an accent."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from string import ascii_lowercase

import cv2
import numpy as np
import reportlab
from font_source_sans_pro import font_directory
from PIL import ImageFont

from solekey.pictures.arrays import Array
from solekey.pictures.cells.marks import ink_extent

# The letters of the built-in languages.
ACCENTED = {"a": "åä", "c": "ç", "n": "ñ", "o": "ö", "s": "š", "z": "ž"}
CYRILLIC = "абвгдежзийклмнопрстуфхцчшщъыьэюя"
LETTERS = ascii_lowercase + "".join(ACCENTED.values()) + CYRILLIC
# A typeface that has them all, and those that are like most print: Helvetica, Times, bold Courier and Vera.
_OWN = tuple(Path(font_directory, f"SourceSansPro-{weight}.ttf") for weight in ("Regular", "Bold"))
_FILES = ("_a______.pfb", "_ab_____.pfb", "_er_____.pfb", "_eb_____.pfb", "cob_____.pfb", "Vera.ttf", "VeraBd.ttf")
_USUAL = tuple(Path(reportlab.__path__[0], "fonts", name) for name in _FILES)
# Pixels along a glyph's side, and the blur that hides most of what sets one typeface apart from another.
_SIDE, _BLUR = 24, 1.3
# Likeness that is lost where one glyph is e times as wide as the other, for its height.
_WIDTH_COST = 0.2
# Under this width for its height, a glyph is an I or a J.
_NARROW = 0.45
_SLANTS = (-0.15, 0, 0.15, 0.3)


def _outline(ink: Array) -> tuple[Array, float]:
    """The ink stretched to a square, as a unit vector; and the logarithm of its width over its height."""
    box = ink_extent(ink)
    width, height = box.width, box.height
    glyph = ink[box.top : box.bottom, box.left : box.right].astype(np.float32)
    # An I that was stretched all the way would be a blot.
    across = int(np.clip(round(_SIDE * width / height / _NARROW), 1, _SIDE))
    square = np.zeros((_SIDE + 4, _SIDE + 4), np.float32)
    start = 2 + (_SIDE - across) // 2
    square[2:-2, start : start + across] = cv2.resize(glyph, (across, _SIDE), interpolation=cv2.INTER_AREA)
    vector = cv2.GaussianBlur(square, (0, 0), _BLUR).ravel()
    vector -= vector.mean()
    return vector / np.linalg.norm(vector), float(np.log(width / height))


@cache
def _models(paths: tuple[Path, ...], letters: str) -> tuple[Array, Array]:
    """Every letter's outline in each font."""
    outlines = []
    for path in paths:
        font = ImageFont.truetype(path, 48, layout_engine=ImageFont.Layout.BASIC)
        for letter in letters.upper():
            mask = font.getmask(letter)
            outlines.append(_outline(np.frombuffer(bytes(mask), np.uint8).reshape(mask.size[::-1])))
    vectors, widths = zip(*outlines)
    return np.array(vectors), np.array(widths)


def likenesses(ink: Array) -> dict[str, float]:
    """How like each letter the ink is, up to 1. The likest comes first."""
    vectors, widths = _models(_OWN, LETTERS)
    vector, width = _outline(ink)
    scores = (vectors @ vector - _WIDTH_COST * np.abs(widths - width)).reshape(len(_OWN), -1).max(axis=0)
    return dict(sorted(zip(LETTERS, scores.tolist()), key=lambda each: -each[1]))


def slanted_likenesses(ink: Array) -> dict[str, float]:
    """How like each Latin capital the ink is, in any of the usual typefaces and at any slant that a hand has."""
    models = np.vstack([_models(paths, ascii_lowercase)[0] for paths in (_OWN, _USUAL)])
    thicker = cv2.dilate(ink, np.ones((2, 2), np.uint8))
    shears = (np.array([[1, slant, -slant * len(ink) / 2], [0, 1, 0]]) for slant in _SLANTS)
    vectors = np.array([_outline(cv2.warpAffine(thicker, shear, ink.shape))[0] for shear in shears])
    return dict(zip(ascii_lowercase, (vectors @ models.T).reshape(-1, len(ascii_lowercase)).max(axis=0).tolist()))


def likenesses_between(inks: Sequence[Array]) -> Array:
    """How like each is to each, up to 1, whatever their sizes."""
    vectors = np.array([_outline(ink)[0] for ink in inks])
    return np.asarray(vectors @ vectors.T)


def likeness_to_type(ink: Array) -> float:
    """How like the ink is to any capital of any of the usual typefaces, up to 1."""
    vector, _ = _outline(ink)
    return max(float((_models(*each)[0] @ vector).max()) for each in ((_OWN, LETTERS), (_USUAL, ascii_lowercase)))
