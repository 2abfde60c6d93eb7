"""A line split into cells. Separators, block marks and ways of writing a given combine freely."""

import csv
import re
from functools import lru_cache
from typing import NamedTuple

from solekey.formats.grids.numerals import NUMBER, whole_number

# What a cell has in place of a number. EMPTY is a block written as nothing, or a spreadsheet's padding.
BLOCK, EMPTY, LONE_LETTER, UNREADABLE = 0, -1, -2, -3
LETTER = r"([^\W\d_])"

_SEPARATORS = "\t;,|"
# Such as #, ██, xx, -1 or null
_BLOCK = re.compile(r"[-#_.*@+/█■▪▓▒░⬛◼–—−·]+|[xX]{1,3}|0+(\.0+)?|-1|None|null")
# (1,'n')
_TUPLE = re.compile(rf"""\(\s*{NUMBER}\s*[,;]\s*['"]*{LETTER}['"]*\s*\)""")
# 1=n, 1n, 1(n) or n=1
_GIVEN = re.compile(rf"{NUMBER} ?[=:/(\[-]? ?{LETTER}[)\]]?|{LETTER}[=:/(\[-]?{NUMBER}[)\]]?")


class TextCell(NamedTuple):
    text: str
    number: int
    letter: str = ""

    @property
    def is_block(self) -> bool:
        return self.number in (BLOCK, EMPTY)


# A file has a few dozen different cells, and a folder of them a few hundred.
@lru_cache(maxsize=1024)
def cell_of(text: str) -> TextCell:
    if not text:
        return TextCell(text, EMPTY)
    number = whole_number(text)
    if number is not None:
        return TextCell(text, number)
    if _BLOCK.fullmatch(text):
        return TextCell(text, BLOCK)
    if given := _GIVEN.fullmatch(text):
        return TextCell(text, int(given[1] or given[4]), given[2] or given[3])
    if len(text) == 1 and text.isalpha():
        return TextCell(text, LONE_LETTER, text)
    return TextCell(text, UNREADABLE)


def split(line: str) -> tuple[list[str], str]:
    """The text of each cell, and the separator."""
    if "(" in line:
        line = _TUPLE.sub(r"\1=\2", line)
    if line.lstrip().startswith("["):
        line = line.strip().lstrip("[").rstrip("], ")
    separator = _separator(line)
    if separator == " ":
        return [piece.strip("'\"") for piece in line.split()] or [""], separator
    pieces = [piece.strip(" '") for piece in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    if not any(pieces[1:]) and " " in pieces[0]:
        # A spreadsheet has put the whole row in its first column.
        return pieces[0].split(), " "
    return pieces, separator


def _separator(line: str) -> str:
    for separator in _SEPARATORS:
        # A tab among spaces is just more space.
        if separator in line and (separator != "\t" or line.count("\t") >= len(line.split()) - 1):
            return separator
    return " "
