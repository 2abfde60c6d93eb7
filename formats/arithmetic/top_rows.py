"""Tells whether one word on top of a drawing is its first row or a title.

A word that lines up with the rows is used as a row, or refused. The one exception is a heading such as `Puzzle`,
at the margin and in another case than the rows, when no reading could use it.
"""

import re
from enum import Enum, auto

from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.drawings import is_rule
from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.rows import DIVISION_ROW, SHAPE, is_unsigned_row, row_end
from solekey.formats.arithmetic.shapes import USUAL_BASE, letters_of
from solekey.formats.draft import Draft
from solekey.formats.phrases import quoted
from solekey.formats.text import Line
from solekey.model.findings.reading import ReadAsArithmetic

_MINUS = re.compile("[-−–—]")
_PLUS_OR_MINUS = re.compile("[-+−–—]")
# `× SO`, `x SO` or `xSO`
_TIMES = re.compile(r"[×·]|^\s*[xX*]\s+\S\S|^\s*x\s*[A-Z]")
# Two terms and a rule, or a quotient, an overline and a division's bracket.
_HEAD_LINES = 3


class Top(Enum):
    ROW = auto()
    # It is used, with a finding.
    DOUBTFUL_ROW = auto()
    TITLE = auto()
    UNCLEAR = auto()


def without_title(drawing: Draft) -> Draft:
    """The drawing, without its first line if that is a title."""
    top, *below = drawing.lines
    if not is_unsigned_row(top.text) or len(below) < _HEAD_LINES:
        return drawing
    match _top_of_drawing(top.text, [line.text for line in below]):
        case Top.ROW:
            return drawing
        case Top.DOUBTFUL_ROW:
            return asides.noted(drawing, ReadAsArithmetic(top.text.strip(), line=top.number))
        case Top.TITLE:
            return drawing._replace(line=below[0].number, lines=tuple(below))
        case Top.UNCLEAR:
            return row_or_title_error(top, "line it up with the rows below, or take it out if they have no use for it")


def row_or_title_error(top: Line, if_row: str) -> Draft:
    word = quoted(top.text.replace(" ", ""))
    return Draft("", top.number, "error", f"{word} may be a row or a title: put `title:` before a title; else {if_row}")


def _top_of_drawing(top: str, below: list[str]) -> Top:
    for place, text in enumerate(below[:_HEAD_LINES]):
        if DIVISION_ROW.fullmatch(text):
            has_quotient = "(" in text or (place > 0 and not is_rule(below[0]))
            return _top_of_full_drawing(top, below[: place + 1]) if has_quotient else Top.ROW

    rules = [place for place, text in enumerate(below) if is_rule(text)]
    # Beside other rules, a line of underscores is a row of blanks.
    rules = [place for place in rules if below[place].strip(" _")] or rules
    terms = below[: rules[0]] if rules else []
    if len(terms) > 1 and _is_decoration(top, terms, below):
        return Top.TITLE
    if len(terms) < 2 or not top.replace(" ", "").isalnum():
        return Top.ROW
    is_long_multiplication = len(terms) == 2 and len(rules) > 1 and not _PLUS_OR_MINUS.search(terms[1])
    if is_long_multiplication:
        return _top_of_full_drawing(top, terms)
    return top_of_column(top, terms, below)


def _top_of_full_drawing(top: str, head: list[str]) -> Top:
    """Above a long multiplication or division that has all its rows, and so no use for another."""
    edges = {row_end(text) or len(text) for text in head if not is_rule(text)}
    if len(top) in edges and not _is_heading(top, " ".join(head)):
        return Top.UNCLEAR
    return Top.TITLE


def top_of_column(top: str, terms: list[str], below: list[str]) -> Top:
    """Above two or more terms, to which it could be one more. `below` is all the lines, down to the total."""
    if _is_decoration(top, terms, below):
        return Top.TITLE
    rest = " ".join(below)
    is_subtraction = any(map(_MINUS.search, terms))
    is_usable = not has_too_many_letters(top, rest) and (is_subtraction or not is_longer(top, below[-1]))
    is_heading = _is_heading(top, rest)
    is_in_other_case = case_of(top) not in (case_of(rest), "none")
    is_indented = top.startswith(" ")

    edges = {row_end(text) for text in terms}
    # Terms that are flush left have no edge to miss. Those of a product are ragged only because of its sign.
    is_ragged = len(edges) > 1 and not _TIMES.search(terms[-1])
    is_in_line = row_end(top) in edges
    if is_in_line or is_ragged:
        could_be_title = is_heading or (is_in_other_case and not is_indented and not is_in_line)
        if could_be_title and not is_usable:
            return Top.TITLE
        if is_in_other_case or not (is_usable or is_indented):
            return Top.DOUBTFUL_ROW
        return Top.ROW
    if is_heading or not is_usable:
        return Top.TITLE
    is_flush_left = all(text[0].isalnum() for text in (top, *terms, below[-1])) and row_end(below[-1]) not in edges
    return Top.DOUBTFUL_ROW if is_flush_left else Top.UNCLEAR


def _is_decoration(top: str, terms: list[str], below: list[str]) -> bool:
    """`★★★` or `Easy★`, above rows that have unknowns of another kind."""
    rest = " ".join(below)
    if not terms or not SHAPE.search(top) or SHAPE.search(rest) or not (letters_of(rest) or "?" in rest):
        return False
    return row_end(top) not in map(row_end, terms) or _is_heading(top, rest)


def _is_heading(top: str, rest: str) -> bool:
    """`Puzzle` at the margin, above rows that are not written so."""
    return not top.startswith(" ") and case_of(top) == "mixed" and case_of(rest) != "mixed"


def is_longer(row: str, total: str) -> bool:
    return len(re.sub(r"[\s=]", "", row)) > len(re.sub(r"[\s=]", "", total))


def has_too_many_letters(row: str, rest: str) -> bool:
    """Whether it is this row that leaves the puzzle with more letters than digits."""
    return len(letters_of(rest)) <= USUAL_BASE < len(letters_of(f"{row} {rest}"))
