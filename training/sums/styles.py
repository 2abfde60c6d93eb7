"""How the letters, signs, blanks and pictograms of one page look."""

import random
from functools import cache
from pathlib import Path
from random import choice, randint, uniform
from typing import NamedTuple

import numpy as np
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from solekey.pictures.arrays import Array
from solekey.pictures.sums.network import BOX, FOREIGN, MARKS, PICTOGRAM
from training.chance import sometimes
from training.glyphs import HEIGHT, Typefaces, font_of, glyph
from training.sums.figures import Colour, Figure, Ink, Item, Mark, Shape, moved
from training.sums.puzzles import BLANK, PICTOGRAMS

_SIGNS = {"-": "-–−−", "×": "××××××××xxxx**X", "÷": "÷÷÷:"}
_SHAPES = "■□▲△▼▽◆◇○●◐◑◒◓◧◨◩◪◫▣▤▥▦▧▨◈◉◎◔◕◢◣◤◥★☆♠♣♥♦♤♧♡♢☀☂☎☺☻♪♫⚑✂✈✉✎✚✦✿❀❖☾⊕⊗⊞⊠"
_SQUARES, _INSETS = "■□◧◨◩◪◫▣▤▥▦▧▨⊞⊠⊡⬒⬓", "●●○○◆◇■□▲△★✚⧓⧗▚×+"
_DINGBATS = [*range(0x25A0, 0x2630), *range(0x2638, 0x2716), *range(0x2719, 0x2753)]


class Piece(NamedTuple):
    """It starts at 0, and the middle of its capitals is at 0."""

    figure: Figure
    width: float


class Stock:
    """The typefaces and pictograms in the folder that fonts.sh has filled."""

    def __init__(self, folder: Path) -> None:
        # Mathematics is often set in italics.
        self._typefaces = [
            Typefaces(folder / "print", italics=4),
            *(Typefaces(folder / name) for name in ("display", "hand")),
        ]
        pictograms = folder / "pictograms"
        self._emoji = next(pictograms.rglob("NotoColorEmoji.ttf"))
        self.plain_font, free = (next(pictograms.rglob(name)) for name in ("DejaVuSans.ttf", "FreeSerif.ttf"))
        icons = [next(pictograms.rglob(name)) for name in ("fontawesome-webfont.ttf", "MaterialIcons-Regular.ttf")]
        emoji = [self._emoji] * 5 + sorted(pictograms.glob("noto-emoji/**/*.woff"))
        self._sets = [(font, [chr(code) for code in _codes(font) if 0x1F300 <= code < 0x1F6FF]) for font in emoji]
        self._sets += [(font, [chr(code) for code in _codes(font) if code > 0xE000]) for font in icons]
        for font in (self.plain_font, free):
            self._sets += [(font, [each for each in _SHAPES if ord(each) in _codes(font)])] * 2
            self._sets += [(font, [chr(code) for code in _DINGBATS if code in _codes(font)])]

    def font(self) -> Path:
        return random.choices(self._typefaces, [66, 27, 7])[0].choose("H")

    def pictograms(self, count: int) -> list[Array]:
        if sometimes(0.3):
            # Italian magazines print squares with patterns, which must not pass for tiles with a mark on each.
            marks = random.sample([each for each in _SQUARES + _INSETS if ord(each) in _codes(self.plain_font)], count)
            shapes, line = [_pictogram(self.plain_font, mark, is_coloured=False) for mark in marks], randint(2, 6)
            return [shape if mark in _SQUARES else _framed(shape, line) for mark, shape in zip(marks, shapes)]
        font, characters = choice(self._sets)
        return [_pictogram(font, character, font == self._emoji) for character in random.sample(characters, count)]


@cache
def _codes(font: Path) -> set[int]:
    return set(TTFont(font, lazy=True).getBestCmap())


@cache
def _pictogram(font: Path, character: str, is_coloured: bool) -> Array:
    # The only size that the font of emoji has.
    face, image = ImageFont.truetype(font, 109), Image.new("RGBA" if is_coloured else "L", (200, 200))
    ImageDraw.Draw(image).text((100, 100), character, "white", face, "mm", embedded_color=is_coloured)
    image = image.reduce(2)
    return np.asarray(image.crop(image.getbbox() or (0, 0, 9, 9)))


def _framed(pixels: Array, line: int) -> Array:
    side = randint(14, 48)
    image = Image.new("L", (56, 56))
    image.paste(Image.fromarray(pixels).resize((side, side)), (28 - side // 2, 28 - side // 2))
    ImageDraw.Draw(image).rectangle((0, 0, 55, 55), outline="white", width=line)
    return np.asarray(image)


@cache
def _metrics(font: Path, character: str) -> tuple[float, float]:
    """Where its ink starts, and where the next character does."""
    mask, (left, _) = font_of(font).getmask2(character, anchor="ls")
    return (left + (mask.getbbox() or (0,))[0]) / HEIGHT, font_of(font).getlength(character) / HEIGHT


def contrasting(paper: Colour) -> Colour:
    """Mostly near black or white, and otherwise any colour that shows."""
    if sometimes(0.55):
        grey = randint(0, 60) if np.mean(paper) > 125 else randint(200, 255)
        return grey, grey, grey
    while True:
        ink = randint(0, 255), randint(0, 255), randint(0, 255)
        if abs(np.mean(ink) - np.mean(paper)) > 65:
            return ink


def between(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(first + share * (second - first)) for first, second in zip(one, other))
    return red, green, blue


class Face:
    """A typeface in a colour."""

    def __init__(self, stock: Stock, colour: Colour) -> None:
        self.font, self.colour, self._fallback = stock.font(), colour, stock.plain_font
        self._stretch = uniform(0.75, 1.2) if sometimes(0.3) else 1

    def piece(self, character: str) -> Piece:
        font = self.font if ord(character) in _codes(self.font) else self._fallback
        left, width = (self._stretch * each for each in _metrics(font, character))
        if character == " ":
            return Piece([], width)
        pixels, base = glyph(font, character)
        top, right = 0.5 - base / HEIGHT, left + self._stretch * pixels.shape[1] / HEIGHT
        return Piece([Item(left, top, right, top + len(pixels) / HEIGHT, Ink(pixels, self.colour))], width)


class Style:
    """Of a sum. Each of its pieces carries the mark that the network should find."""

    def __init__(self, stock: Stock, paper: Colour, symbols: str) -> None:
        self.paper, self.colour = paper, contrasting(paper)
        self.face = Face(stock, self.colour)
        self._signs = (
            Face(stock, contrasting(paper) if sometimes(0.4) else self.colour) if sometimes(0.3) else self.face
        )
        self._forms = {sign: choice(forms) for sign, forms in _SIGNS.items()}
        self._sign_size, self._sign_drop = (uniform(0.7, 1.5), uniform(-0.2, 0.2)) if sometimes(0.2) else (1, 0)
        self._has_many_colours = sometimes(0.04)
        self.size = 1.0
        self._pieces: dict[str, Piece] = {}
        if symbols == "blanks":
            self._forms["×"] = choice("×××x")
            self._pieces[BLANK] = self._blank(stock)
        if symbols == "pictograms":
            self.size = choice([1, 1, uniform(1, 1.7)])
            side, gap = self.size * uniform(1, 1.65), uniform(0.02, 0.4)
            for key, pixels in zip(PICTOGRAMS, stock.pictograms(len(PICTOGRAMS))):
                self._pieces[key] = self._named(self._picture(pixels, side, gap), PICTOGRAM)
        self.widest = max([self.face.piece("N").width * 0.9, *(each.width for each in self._pieces.values())])
        self.tallest = max([1, *(item.bottom - item.top for each in self._pieces.values() for item in each.figure)])

    def piece(self, character: str) -> Piece:
        if character not in self._pieces:
            form = self._forms.get(character, character)
            face = self._signs if character in "+-×÷=" else self.face
            if self._has_many_colours:
                face.colour = contrasting(self.paper)
            name = form if form in "*:" else character if character in MARKS else FOREIGN
            piece = face.piece(form)
            if character in "+-×÷=":
                piece = Piece(moved(piece.figure, 0, self._sign_drop, self._sign_size), self._sign_size * piece.width)
            self._pieces[character] = self._named(piece, name) if piece.figure else piece
        return self._pieces[character]

    def _named(self, piece: Piece, name: str) -> Piece:
        ink = piece.figure[-1]
        height = ink.bottom - ink.top
        return Piece([*piece.figure, ink._replace(what=Mark(name, -ink.top / height, self.size / height))], piece.width)

    def _picture(self, pixels: Array, side: float, gap: float) -> Piece:
        height, width = np.array(pixels.shape[:2]) * side * uniform(0.85, 1) / max(pixels.shape[:2])
        colour = contrasting(self.paper) if self._has_many_colours else self.colour
        whole = side + gap if sometimes(0.7) else width + gap
        return Piece(
            [Item((whole - width) / 2, -height / 2, (whole + width) / 2, height / 2, Ink(pixels, colour))], whole
        )

    def _blank(self, stock: Stock) -> Piece:
        if sometimes(0.5):
            form = choice("************∗∗∗???__•○●■★□□□□□☐☐▢")
            piece = self.face.piece(form)
            if form == "*" and sometimes(0.3):
                # Set in another size, and in the middle of the line.
                ink, scale = piece.figure[0], uniform(0.65, 1.5)
                piece = Piece(moved([ink], 0, -scale * (ink.top + ink.bottom) / 2, scale), scale * piece.width)
            return self._named(piece, "*" if form in "*∗" else "?" if form == "?" else BOX)
        # A worksheet's boxes are large enough to write in, and all but touch.
        height = choice([uniform(0.6, 1.75), uniform(1.4, 2.3)])
        width, gap = height * choice([1, 1, uniform(0.55, 1)]), uniform(0.1, 0.4) * sometimes(0.6)
        top = -height / 2 - uniform(0, 0.5) * sometimes(0.15)
        outline = between(self.paper, contrasting(self.paper), uniform(0.4, 1)) if sometimes(0.35) else self.colour
        fill = between(self.paper, contrasting(self.paper), uniform(0.05, 0.4)) if sometimes(0.2) else None
        shape = Shape(fill, outline, uniform(0.03, 0.12), uniform(0, 0.3) * sometimes(0.3))
        return self._named(Piece([Item(gap / 2, top, gap / 2 + width, top + height, shape)], width + gap), BOX)
