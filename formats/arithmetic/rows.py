"""What the rows of a drawing look like, asked before it is known which lines belong to one."""

import re

from solekey.formats.arithmetic.drawings import BRACKET, is_rule
from solekey.formats.arithmetic.spelling import SHAPES

# A letter (with any combining mark), a shape, a digit or a blank.
SYMBOL = rf"[\w{SHAPES}?*.#\u0300-\u036f\u0900-\u0dff]"
SHAPE = re.compile(f"[{SHAPES}]")
# `SEND` or `S E N D`
NUMBER = rf"(?:{SYMBOL}+|{SYMBOL}(?:\s+{SYMBOL})+)"
_SIGN_BEFORE = r"(?:[-+−–—×·=]|[xX*](?!\S))\s*"
_SIGN_AFTER = r"\s*[-+−–—×·=]|\s+[xX*]"
# `+ MORE`, `M O R E +`
ROW = re.compile(rf"\s*(?:{_SIGN_BEFORE})?(?P<number>{NUMBER})(?:{_SIGN_AFTER})?")
# `× SO`, `x SO` or `SO *`
TIMES_ROW = re.compile(r"×|^ *[xX*] +\S\S|\S\S +[xX*]$")
# `+ MORE` or `x SO`, which no division has.
PLUS_OR_TIMES = re.compile(r"[+×]|^\s*[xX]\s")
# `TALENT)THIRTEEN`, `7 ) 1B5 ( 1A`, `√BUUR`
DIVISION_ROW = re.compile(rf"\s*(?:{NUMBER}\s*{BRACKET}|√)\s*{NUMBER}(?:\s*\(\s*{NUMBER})?")
# `10.`, `(3)`, `[3]`, `a)`, `Row 3` or `Puzzle 1:`
_SPACED_LABEL = r"\d+[.)]|\(\w{1,3}\)|\[\w{1,3}\]|[A-Za-z][.)]|\w[\w .]{0,40}:|(?i:line|row|step) \d+(?= )"
# One of those or a `③`, before a row or on a line of its own.
LABEL = re.compile(rf"\s*(?:(?:{_SPACED_LABEL})(?=\s|$)|[①-⒛])")


def row_end(text: str) -> int | None:
    """The column in which a row's number ends, or None if the text is no row."""
    row = ROW.fullmatch(text.expandtabs())
    return row.end("number") if row else None


def is_drawn(text: str) -> bool:
    return bool(is_rule(text) or ROW.fullmatch(text) or DIVISION_ROW.fullmatch(text))


def is_unsigned_row(text: str) -> bool:
    """`  SEND`, but not `+ MORE`."""
    row = ROW.fullmatch(text)
    return row is not None and row["number"] == text.strip()


def is_bare_row(text: str) -> bool:
    """One with no sign, not even an x, and that could be no rule."""
    return is_unsigned_row(text) and not TIMES_ROW.search(text) and not is_rule(text)


def unlabelled(text: str) -> str:
    """The text with spaces for its label, so that the columns stay as they are."""
    label = LABEL.match(text)
    return " " * label.end() + text[label.end() :] if label else text
