"""Text as people type it and spreadsheets save it, made regular."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from solekey.model import limits
from solekey.model.errors import PuzzleError


class Line(NamedTuple):
    number: int
    text: str


class CharacterMap(dict[int, str]):
    """A table for `str.translate` that works out each character once."""

    def __init__(self, rule: Callable[[str], str]) -> None:
        self._rule = rule

    def __missing__(self, code: int) -> str:
        self[code] = self._rule(chr(code))
        return self[code]


# Unicode's general categories.
_INVISIBLE, _SURROGATE, _DIGIT, _SPACE = "Cf", "Cs", "Nd", "Zs"
_IDEOGRAPHIC_SPACE = "\u3000"
_REPLACEMENT_CHARACTER = "\ufffd"
_DOS_END_OF_FILE = "\x1a"
# The variation selectors that ask for plain or coloured print, and the key that is drawn round a digit.
_EMOJI_STYLES = "\ufe0e\ufe0f\u20e3"
ZERO_WIDTH_JOINER = "\u200d"
# It makes one emoji of two, and so is the one invisible character that matters.
_JOINER_IN_EMOJI = "(?<=[☀-➿\U0001f000-\U0001faff\ufe0f])\u200d(?=[☀-➿⬛\U0001f000-\U0001faff])"
# The first is what comes of converting a Windows file to Windows line ends again.
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\f")
# A few whole lines. Taken so, a long file needs little memory, and its plain ASCII next to no time.
_STRETCH = r"(?s:.{1,500}).*"
# One quoted cell among empty ones: `;"A + B = C";;`
_SPREADSHEET_CELL = re.compile(r'[,;\t]*"((?:[^"]|"")*)"[,;\s]*')


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == _INVISIBLE or character in _EMOJI_STYLES:
        return ""
    if category == _SURROGATE:
        return _REPLACEMENT_CHARACTER
    if category == _DIGIT:
        return str(unicodedata.digit(character))
    if character == _IDEOGRAPHIC_SPACE:
        # It is two columns wide, which matters in a drawing.
        return "  "
    if category == _SPACE:
        return " "
    if "！" <= character <= "～":
        # The full-width forms of ASCII.
        return unicodedata.normalize("NFKC", character)
    if character in "‘’ʼ":
        return "'"
    if character in "“”„":
        return '"'
    return character


_PLAIN = CharacterMap(_plain)


def regular(text: str) -> str:
    """NFC, with one kind of line end, space, digit and quotation mark, and nothing invisible."""
    for line_end in _LINE_ENDS:
        text = text.replace(line_end, "\n")
    text = text.rstrip(_DOS_END_OF_FILE)
    if text.isascii():
        return text
    # Only the stretches that change are replaced, so a text that is regular already is not copied.
    pieces, end = [], 0
    for stretch in re.finditer(_STRETCH, text):
        changed = _regular_stretch(stretch[0])
        if changed != stretch[0]:
            pieces += [text[end : stretch.start()], changed]
            end = stretch.end()
    return "".join([*pieces, text[end:]])


def _regular_stretch(text: str) -> str:
    if text.isascii():
        return text
    pieces = re.split(_JOINER_IN_EMOJI, text) if ZERO_WIDTH_JOINER in text else [text]
    return unicodedata.normalize("NFC", ZERO_WIDTH_JOINER.join(piece.translate(_PLAIN) for piece in pieces))


def screen_width(text: str) -> int:
    """In columns, of which a Chinese character or an emoji takes two."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


def check_length(characters: int) -> None:
    if characters > limits.PUZZLE_CHARACTERS:
        raise PuzzleError(f"longer than the limit of {limits.PUZZLE_CHARACTERS:,} characters in one puzzle")


def lower_case(text: str) -> str:
    """Lower case one letter at a time, so that a final Σ is σ like any other."""
    if text.isascii():
        return text.lower()
    if "İ" in text:
        # Only Turkic alphabets have this letter, and in them I is another.
        text = text.replace("I", "ı").replace("İ", "i")
    return text.replace("Σ", "σ").lower()


def is_letter(character: str) -> bool:
    """Or a combining mark, such as the vowels of Indian scripts."""
    return character.isalpha() or unicodedata.category(character).startswith("M")


def unwrapped(line: str) -> str:
    """A line without the quotes and empty cells that a spreadsheet puts around it. Indentation is kept."""
    cell = _SPREADSHEET_CELL.fullmatch(line) if '"' in line else None
    if cell:
        return cell[1].replace('""', '"').rstrip()
    line = line.rstrip()
    # One separator after some text may be meant: it joins an equation to the next.
    if line.endswith((",,", ";;")) or line in (",", ";"):
        return line.rstrip(",; \t")
    return line
