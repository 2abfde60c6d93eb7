"""Grids of equations, which hold both across and down."""

from collections.abc import Sequence

from solekey.formats.arithmetic.readings.candidates import Candidate
from solekey.formats.arithmetic.readings.forms import NUMBER, Item, items_of
from solekey.formats.arithmetic.readings.marks import (
    AS_WRITTEN,
    AmbiguousMark,
    Lines,
    Meaning,
    Spot,
    becomes,
    blanks,
    sign_of,
)
from solekey.formats.arithmetic.tokens import CROSSES, Tokens, in_columns
from solekey.formats.text import screen_width
from solekey.model.errors import PuzzleError

_SIGNS = frozenset(("+", "-", "×", "*", "/", "÷", ":", "=", *CROSSES))


def is_sign_row(line: Tokens) -> bool:
    """`-     +     x`"""
    return len(line) > 1 and all(token.text in _SIGNS and (token.gap or not token.start) for token in line)


def is_rule(line: Tokens) -> bool:
    return all(token.text[0] in "-=~_" for token in line) and any(len(token.text) > 1 for token in line)


def is_grid(lines: Lines) -> bool:
    return len(lines) > 2 and is_sign_row(lines[1]) and any(token.text == "=" for token in lines[0][1:-1])


def _is_times(spot: Spot) -> bool:
    """In a row of numbers it is a sign only while that has fewer numbers than the grid has columns."""
    if spot.row % 2:
        return True
    before, token, after = spot.before, spot.token, spot.after
    if {before.text, after.text} & {"", "+", "-", "="} or bool(token.gap) != bool(after.gap):
        return False
    if token.text.isupper() and not token.gap and len(before.text) == len(after.text) == 1:
        return False
    signs = sum(each.text in ("+", "-", "×", "/", "÷", ":", "=") or each.kind == "name" for each in spot.line)
    return signs + 1 < len(spot.lines[1])


GRID_MARKS = [
    AmbiguousMark(lambda token: token.text in CROSSES, [Meaning(becomes("name", "X"), _is_times), AS_WRITTEN]),
    AmbiguousMark(lambda token: token.text == "*", [Meaning(becomes("name"), _is_times), AS_WRITTEN]),
    AmbiguousMark(sign_of(*"*.#_"), [Meaning(blanks, lambda spot: spot.row % 2 == 0), AS_WRITTEN]),
]


def grid_candidate(lines: Lines) -> Candidate:
    """Rows of equations take turns with the signs of the columns' equations."""
    width = len(lines[1])
    across = [items_of(line) for line in lines[::2]]
    # A rule stands for a row of equals signs.
    signs = [[token.text for token in line] if is_sign_row(line) else ["="] * width for line in lines[1::2]]
    terms = [[item.text for item in row if item.form == NUMBER] for row in across]
    for place, line in enumerate(lines):
        if place % 2 and not is_sign_row(line) and not is_rule(line):
            raise PuzzleError("rows of numbers and rows of signs must take turns", line[0].line)
        columns = len((signs if place % 2 else terms)[place // 2])
        if columns != width:
            raise PuzzleError(f"this row has {columns} columns, and the grid has {width}", line[0].line)
    if len(terms) == len(signs):
        raise PuzzleError("the grid ends with a row of signs", lines[-1][0].line)

    equations = [" ".join(item.text for item in row) for row in across]
    for column in range(width):
        steps = [f"{row[column]} {below[column]}" for row, below in zip(terms, signs)]
        equations.append(" ".join([*steps, terms[-1][column]]))
    template = "\n".join(map(in_columns, lines))
    if screen_width(template.replace("\n", "")) > len(template.replace("\n", "")):
        template = _afresh(across, terms, signs)
    return Candidate(template, ";".join(equations), is_drawn=True)


def _afresh(across: Sequence[Sequence[Item]], terms: list[list[str]], signs: list[list[str]]) -> str:
    """With one character to a column, since it was lined up for characters that are twice as wide."""
    widths = [max(map(len, column)) for column in zip(*terms)]
    lines = []
    for items, row, below in zip(across, terms, [*signs, []]):
        between = [item.text for item in items if item.form != NUMBER]
        lines.append(" ".join(f"{word:>{width}} {sign}" for word, width, sign in zip(row, widths, [*between, ""])))
        lines.append("   ".join(sign.rjust(width) for sign, width in zip(below, widths)))
    return "\n".join(line.rstrip() for line in lines[:-1])
