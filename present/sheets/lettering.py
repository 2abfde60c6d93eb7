"""The typeface, and text set in it. Users' text is escaped here, since reportlab reads a paragraph as markup."""

import unicodedata
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import Any

from font_source_sans_pro import font_directory
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from solekey.formats.phrases import one_line
from solekey.present.outlines import unbroken

REGULAR, BOLD = "Solekey-Regular", "Solekey-Bold"
# Of a capital or a digit, as a share of the font's size.
CAP_HEIGHT = 0.66
GREY = "#555555"

_FONTS = [
    TTFont(REGULAR, Path(font_directory, "SourceSansPro-Regular.ttf")),
    TTFont(BOLD, Path(font_directory, "SourceSansPro-Semibold.ttf")),
]
for _font in _FONTS:
    registerFont(_font)


def plain(text: str) -> str:
    """On one line, with each accent joined to its letter, and without characters that have no shape."""
    shaped = "".join(mark for mark in one_line(text) if unicodedata.category(mark) not in ("Cf", "Cs"))
    return unicodedata.normalize("NFC", shaped)


def lacking(texts: Iterable[str]) -> set[str]:
    characters = {character for text in set(texts) for character in plain(text)}
    return {character for character in characters for font in _FONTS if ord(character) not in font.face.charToGlyph}


def paragraph(text: str, size: float, font: str = REGULAR, aside: str = "", label: str = "", **style: Any) -> Paragraph:
    """`aside` follows the text in small grey type, and `label` hangs on its left."""
    markup = escape(unbroken(plain(text)))
    if aside:
        whole = escape(aside).replace(" ", "&nbsp;")
        markup += f'&nbsp;&nbsp; <font name="{REGULAR}" size="10" color="{GREY}">{whole}</font>'
    style |= {
        "fontName": font,
        "fontSize": size,
        "leading": 1.25 * size,
        "bulletFontName": font,
        "bulletFontSize": size,
    }
    return Paragraph(markup, ParagraphStyle("", **style), bulletText=label or None)


def size_to_fit(text: str, font: str, width: float, largest: float, smallest: float = 0) -> float:
    """The size at which the text takes one line, within bounds."""
    return max(min(largest, width / (stringWidth(text, font, 1) or 1)), smallest)
