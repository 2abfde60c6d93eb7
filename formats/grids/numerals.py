"""The number in a cell, however a program or a spreadsheet has written it."""

import re

from solekey.formats.phrases import quoted
from solekey.model.errors import PuzzleError

# Far past any alphabet, and short enough to convert at once.
MOST_DIGITS = 6
NUMBER = rf"([0-9]{{1,{MOST_DIGITS}}})"
# 12, 12.0 or 1.2E+01
_NUMERAL = re.compile(NUMBER + r"(\.[0-9]{1,20})?(E\+0[0-5])?")


def whole_number(text: str) -> int | None:
    if not _NUMERAL.fullmatch(text):
        return None
    value = float(text)
    return int(value) if value.is_integer() and value < 10**MOST_DIGITS else None


def cell_number(value: object, where: str) -> int:
    number = whole_number(str(value).strip())
    if number is None:
        raise PuzzleError(f"{where}: {quoted(str(value))} is not a number or a block")
    return number
