"""The characters of a puzzle, typed or drawn: the ways to write a sign, and blanks.

Every run loads this module and those that parse a draft. So they leave the patterns that a plain sum does not need as
strings, which `re` compiles at their first use.
"""

import re
from itertools import count

from solekey.formats.text import is_letter
from solekey.model.cryptarithm import FIRST_BLANK
from solekey.model.errors import PuzzleError
from solekey.model.expressions import CONDITIONS

# Each other way to write a sign. In a template the letters are in lower case, so `X` is free to mean times.
SPELLINGS = {
    **dict.fromkeys("X×·⋅∙∗✕", "*"),
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("÷:", "/"),
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
}
TO_ASCII = str.maketrans(SPELLINGS)
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# `prime(`
CALL_PATTERN = rf"(?i:{'|'.join(CONDITIONS)})\("
# The `=` of `A = B`, or `prime(`
RELATION_PATTERN = rf"[=<>≠≤≥]|{CALL_PATTERN}"


def number_blanks(text: str, marks: str, blanks_before: int = 0) -> str:
    """The text with a character of its own for each blank."""
    codes = count(ord(FIRST_BLANK) + blanks_before)
    return re.sub(f"[{re.escape(marks)}]", lambda _: chr(next(codes)), text)


def refuse_strangers(text: str, allowed: frozenset[str]) -> None:
    """Raises an error for the first character that is neither a letter nor allowed."""
    strangers = [character for character in set(text) - allowed if not is_letter(character)]
    if strangers:
        first = min(strangers, key=text.index)
        raise PuzzleError(f"{first!r} is not a letter, a digit or a sign")
