"""The pattern of a word that someone is looking for, such as `112.2` or `5 e 22 ? 5`."""

import re
from collections.abc import Callable

from solekey.formats.phrases import quoted
from solekey.formats.text import is_letter, lower_case, regular
from solekey.model import limits
from solekey.model.errors import PuzzleError

_ANY_LETTER = (".", "?", "_")
_SEPARATOR = re.compile(r"[\s,;]+")


def read_pattern(text: str, spell: Callable[[str], str]) -> list[str | int | None]:
    """For each cell its letter, its number, or None for any letter. `spell` writes letters as crosswords do."""
    text = spell(lower_case(regular(text))).strip().replace("…", "...")
    # With separators, digits that stand together are one number.
    marks = re.findall(r"[0-9]{1,3}|[^\s,;]", text) if _SEPARATOR.search(text) else list(text)
    if not 2 <= len(marks) <= limits.GRID_SIDE:
        raise PuzzleError(f"a pattern has from 2 to {limits.GRID_SIDE} cells, as in c.t or 112.2")
    cells: list[str | int | None] = []
    for mark in marks:
        if mark in _ANY_LETTER:
            cells.append(None)
        elif mark.isdecimal():
            cells.append(int(mark))
        elif is_letter(mark):
            cells.append(mark)
        else:
            raise PuzzleError(f"{quoted(mark)} cannot stand in a pattern: write a letter, a digit, or . for any letter")
    return cells
