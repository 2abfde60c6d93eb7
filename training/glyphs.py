"""The shapes of characters in the typefaces of a folder."""

import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from solekey.pictures.arrays import Array

# Pixels of height at which a capital is drawn, before it is shrunk into a cell.
HEIGHT = 56
# Parts of file names: faces for symbols, initials and calligraphy, and weights too faint for small print.
_UNSUITABLE = re.compile(r"thin|hair|extralight|math|symbol|d050|z003|chorus|_[ik]\b|-ex\b", re.IGNORECASE)
_SLANTED = re.compile(r"italic|oblique|it\b|ita\b|_[a-z]*[io]\b|cmun.*(i|o|sl)\b", re.IGNORECASE)


class Typefaces:
    """Each subfolder is a family, and is chosen as often as any other."""

    def __init__(self, folder: Path, italics: int = 1) -> None:
        """`italics` is how often one is chosen, to 20 times for an upright face."""
        self._families: dict[str, dict[Path, list[Path]]] = defaultdict(lambda: defaultdict(list))
        for family in sorted(folder.iterdir()):
            for path in sorted(family.rglob("*")):
                weight = italics if _SLANTED.search(path.stem) else 4 if "light" in path.stem.lower() else 20
                for character in _characters(path):
                    self._families[character][family] += [path] * weight

    def choose(self, character: str) -> Path:
        """A font that has it."""
        return random.choice(random.choice(list(self._families[character].values())))


def _characters(path: Path) -> set[str]:
    """Those of Latin, Greek and Cyrillic that it has. Empty if it is no font, or one for symbols."""
    if path.suffix not in (".ttf", ".otf", ".woff") or not path.is_file() or _UNSUITABLE.search(path.stem):
        return set()
    characters = {chr(code) for code in TTFont(path, lazy=True).getBestCmap() if code < 0x500}
    return characters if characters >= set("Ha8") else set()


@cache
def font_of(path: Path) -> ImageFont.FreeTypeFont:
    capital = -ImageFont.truetype(path, 100).getbbox("H", anchor="ls")[1]
    return ImageFont.truetype(path, round(100 * HEIGHT / capital), layout_engine=ImageFont.Layout.BASIC)


@cache
def glyph(path: Path, text: str) -> tuple[Array, int]:
    """Its ink from 0 to 255, cut close, and the row on which it stands."""
    left, top, right, bottom = map(int, font_of(path).getbbox(text, anchor="ls"))
    image = Image.new("L", (right - left + 4, bottom - top + 4))
    ImageDraw.Draw(image).text((2 - left, 2 - top), text, 255, font_of(path), anchor="ls")
    box = image.getbbox() or (0, 0, 1, 1)
    return np.asarray(image.crop(box)), 2 - top - box[1]


def number_glyph(path: Path, digits: str) -> tuple[Array, int]:
    """As `glyph`, with the digits set anywhere from touching to loose."""
    parts = [glyph(path, digit) for digit in digits]
    above = max(base for _, base in parts)
    below = max(len(ink) - base for ink, base in parts)
    gap = round(HEIGHT * (random.uniform(0, 0.2) + random.uniform(0, 0.2) * ("1" in digits)))
    whole = np.zeros((above + below, sum(ink.shape[1] + gap for ink, _ in parts) - gap), np.uint8)
    left = 0
    for ink, base in parts:
        whole[above - base : above - base + len(ink), left : left + ink.shape[1]] = ink
        left += ink.shape[1] + gap
    return whole, above
