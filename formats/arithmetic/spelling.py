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
# Shapes, dingbats and emoji, which stand for digits. These are ranges, for a pattern's class of characters.
SHAPES = "※⌚⌛⏩-⏳■-✔✗-❵⬒-⬯⭐-⭕〇\U0001f000-\U0001f0ff\U0001f170-\U0001faff"
# What may stand for one digit of a typed number.
DIGIT = rf"[\w{SHAPES}?]"
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
# The degree of each root, as a template writes it.
ROOTS = {"√": 2, "∛": 3, "∜": 4, "SQRT": 2, "CBRT": 3}
CALLS = (*CONDITIONS, "sqrt", "cbrt", "digitsum")
# `prime(` or `sqrt(`
CALL_PATTERN = rf"(?i:{'|'.join(CALLS)})\("
# `and` or `or` between two operands, or `not` before one. Beside a sign they are words: `THIS + AND + THAT`.
LOGIC_PATTERN = (
    r"(?i:(?:(?<=[\w?)!']\s)|(?<=\s\s)|(?<=[)!]))(?:and|or)(?=\s+[\w?'.√∛∜]|\s*\(|\s+-\S)"
    r"|(?<![\w?.])not(?!\s+(?:and|or)\b)(?=\s+[\w?'.√∛∜]|\s*\())"
)
# The `=` of `A = B`, or `prime(`
RELATION_PATTERN = rf"[=<>≠≤≥]|(?i:{'|'.join(CONDITIONS)})\("


def without_names(text: str) -> str:
    """With a space for each `prime(`, and for each `and` that joins relations. Their letters are no symbols."""
    if " " in text and re.search(RELATION_PATTERN, text):
        text = re.sub(LOGIC_PATTERN, " ", text)
    return re.sub(CALL_PATTERN, " ", text) if "(" in text else text


def is_letter_or_shape(character: str) -> bool:
    if character.isascii():
        return character.isalpha()
    return is_letter(character) or bool(re.match(f"[{SHAPES}]", character))


def number_blanks(text: str, marks: str, blanks_before: int = 0) -> str:
    """The text with a character of its own for each blank."""
    codes = count(ord(FIRST_BLANK) + blanks_before)
    return re.sub(f"[{re.escape(marks)}]", lambda _: chr(next(codes)), text)


def refuse_strangers(text: str, allowed: frozenset[str]) -> None:
    """Raises an error for the first character that is neither a letter nor allowed."""
    others = "".join(set(text) - allowed)
    if others.isalpha():
        return
    strangers = [character for character in others if not is_letter_or_shape(character)]
    if strangers:
        first = min(strangers, key=text.index)
        raise PuzzleError(f"{first!r} is not a letter, a digit or a sign")
