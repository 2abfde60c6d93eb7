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


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf":
        return ""
    if category == "Cs":
        return "\ufffd"
    if category == "Nd":
        return str(unicodedata.digit(character))
    if character == "\u3000":
        return "  "
    if category == "Zs":
        return " "
    if "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character)
    return "'" if character in "‘’ʼ" else '"' if character in "“”„" else character


_PLAIN = CharacterMap(_plain)
_SPREADSHEET_CELL = re.compile(r'[,;\t]*"((?:[^"]|"")*)"[,;\s]*')


def regular(text: str) -> str:
    """NFC, with one kind of line end, space, digit and quotation mark, and nothing invisible."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n").rstrip("\x1a")
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_PLAIN))


def check_length(characters: int) -> None:
    if characters > limits.PUZZLE_CHARACTERS:
        raise PuzzleError(f"longer than the limit of {limits.PUZZLE_CHARACTERS:,} characters in one puzzle")


def lower(text: str) -> str:
    """Lower case one letter at a time, so that a final Σ is σ like any other."""
    if text.isascii():
        return text.lower()
    if "İ" in text:
        # Only Turkic alphabets have this letter, and in them I is another.
        text = text.replace("I", "ı").replace("İ", "i")
    return text.replace("Σ", "σ").lower()


def is_letter(character: str) -> bool:
    return character.isalpha() or unicodedata.category(character)[0] == "M"


def unwrapped(line: str) -> str:
    """A line without the quotes and empty cells that a spreadsheet puts around it. Indentation is kept."""
    if '"' in line and (cell := _SPREADSHEET_CELL.fullmatch(line)):
        return cell[1].replace('""', '"').rstrip()
    line = line.rstrip()
    return line.rstrip(",; \t") if line.endswith((",,", ";;")) or len(line) < 2 else line
