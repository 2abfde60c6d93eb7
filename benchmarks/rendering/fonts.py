"""Font files whose digits all stand on the line, as those of printed puzzles do."""

import re
from functools import cache, lru_cache
from pathlib import Path

import reportlab
from PIL import ImageFont

BUNDLED = Path(reportlab.__file__).parent / "fonts"
HELVETICA = str(BUNDLED / "_a______.pfb")
HELVETICA_BOLD = str(BUNDLED / "_ab_____.pfb")
# The faces that a PDF may name without embedding them.
PDF_NAMES = {
    HELVETICA: "Helvetica",
    HELVETICA_BOLD: "Helvetica-Bold",
    str(BUNDLED / "_er_____.pfb"): "Times-Roman",
    str(BUNDLED / "_eb_____.pfb"): "Times-Bold",
}
FOLDERS = ["/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "C:/Windows/Fonts"]
# Parts of file names: faces for symbols, scripts and other alphabets, and weights too faint for small print.
UNSUITABLE = re.compile(
    r"italic|oblique|it\b|ita\b|_[a-z]*[ik]\b|thin|hair|light|math|symbol|ding|emoji|d050|z003|dkg|breip|humor|hand|script"
    r"|freemono|nimbusmono|noto(?!(sans|serif)-)",
    re.IGNORECASE,
)


@lru_cache(maxsize=256)
def load(path, size):
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def capital_height(path):
    """As a share of the font's size."""
    return -load(path, 200).getbbox("H", anchor="ls")[1] / 200


def text_width(text, path, height):
    """For capitals of that height."""
    return load(path, 200).getlength(text) / 200 * height / capital_height(path)


def bundled_fonts():
    """Those that come with reportlab, and so are the same on every machine."""
    return (*PDF_NAMES, str(BUNDLED / "Vera.ttf"), str(BUNDLED / "VeraBd.ttf"))


@cache
def system_fonts():
    """The bundled fonts and the suitable ones of this machine."""
    paths = sorted(path for folder in FOLDERS for path in Path(folder).rglob("*.[ot]tf"))
    named = [str(path) for path in paths if not UNSUITABLE.search(path.stem)]
    return (*bundled_fonts(), *filter(_has_lining_digits, named))


def fits_in_pdf(path):
    return path in PDF_NAMES or path.endswith(".ttf")


def _has_lining_digits(path):
    try:
        font = load(path, 100)
    except OSError:  # A bitmap font has no such size.
        return False
    boxes = [font.getbbox(character, anchor="ls") for character in "0123456789H"]
    tops = [top for _, top, _, _ in boxes]
    is_level = max(tops) - min(tops) < 9 and all(abs(bottom) < 5 for *_, bottom in boxes)
    return is_level and bytes(font.getmask("1")) != bytes(font.getmask("8"))
