"""The cells on one line of a grid: separators, block marks and ways of writing a given combine freely."""

import csv
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from solekey.formats.grids.numerals import NUMBER, whole_number
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError

# EMPTY is a block written as nothing, or a spreadsheet's padding.
BLOCK, EMPTY = 0, -1
LETTER = r"([^\W\d_])"

_SEPARATORS = "\t;,|"
# Such as #, ██, xx, 0.0, -1 or null
_BLOCK = re.compile(r"[-#_.*@+/█■▪▓▒░⬛◼–—−·]*|[xX]{1,3}|0+(\.0+)?|-1|None|null")
# (1,'n')
_TUPLE = re.compile(rf"""\(\s*{NUMBER}\s*[,;]\s*['"]*{LETTER}['"]*\s*\)""")
# 1=n, 1n, 1(n) or n=1
_GIVEN = re.compile(rf"{NUMBER} ?[=:/(\[-]? ?{LETTER}[)\]]?|{LETTER}[=:/(\[-]?{NUMBER}[)\]]?")
# What a spreadsheet shows for a broken formula, such as #REF!, #DIV/0!, #NAME? or #N/A, in any language.
_ERROR_VALUE = re.compile(r"#[¡¿]?[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я/0.]+[!?]|#N/?[ADV]")


class Content(NamedTuple):
    # Or BLOCK, or EMPTY.
    number: int
    letter: str = ""


# A file has a few dozen different cells, and a folder of them a few hundred.
@lru_cache(maxsize=1024)
def content_of(cell: str) -> Content | None:
    """None if the text is no cell of a codeword."""
    if not cell:
        return Content(EMPTY)
    number = whole_number(cell)
    if number is not None:
        return Content(number)
    if _BLOCK.fullmatch(cell):
        return Content(BLOCK)
    if given := _GIVEN.fullmatch(cell):
        return Content(int(given[1] or given[4]), given[2] or given[3])
    return None


def cells_in(line: str) -> list[str]:
    """The cells of a line, split at the first separator that it has."""
    if "(" in line:
        line = _TUPLE.sub(r"\1=\2", line)
    if line.lstrip().startswith("["):
        line = line.strip().lstrip("[").rstrip("], ")
    separator = separator_of(line)
    if separator == " ":
        return [piece.strip("'\"") for piece in line.split()] or [""]
    pieces = [piece.strip(" '") for piece in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    if not any(pieces[1:]) and " " in pieces[0]:
        # A spreadsheet has put the whole row in its first column.
        return pieces[0].split()
    return pieces


def refuse_error_cells(lines: Iterable[Line]) -> None:
    """Such a cell starts with `#`, so it would pass for a remark and leave a block."""
    for line in lines:
        if not _ERROR_VALUE.search(line.text) or line.text.lstrip().startswith(("# ", "//")):
            continue
        for column, cell in enumerate(cells_in(line.text), 1):
            if _ERROR_VALUE.fullmatch(cell):
                raise PuzzleError(f"cell {column} holds the spreadsheet error {cell!r}; mend its formula", line.number)


def separator_of(line: str) -> str:
    for separator in _SEPARATORS:
        # A tab among spaces is just more space.
        if separator in line and (separator != "\t" or line.count("\t") >= len(line.split()) - 1):
            return separator
    return " "
