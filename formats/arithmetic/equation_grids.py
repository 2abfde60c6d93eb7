"""Grids of equations, which hold both across and down."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solekey.formats.arithmetic.drawings import MARKS, STAR, is_equation, is_rule, with_blanks
from solekey.formats.arithmetic.equations import Reading, read_equations
from solekey.formats.arithmetic.spelling import TO_ASCII, refuse_strangers
from solekey.formats.arithmetic.times_signs import mark_times
from solekey.formats.text import Line, lower, screen_width
from solekey.model.cryptarithm import is_blank
from solekey.model.errors import PuzzleError

_GRID_MARKS = (MARKS - set("()⟌|│")) | set("/÷:")


def is_sign_row(text: str) -> bool:
    """`-     +     x`"""
    return bool(re.fullmatch(r"\s*[-+*/=xX×·÷−–:‖](\s+[-+*/=xX×·÷−–:‖])+\s*", text))


def is_grid(lines: Sequence[Line]) -> bool:
    return any(is_sign_row(line.text) and is_equation(above.text) for above, line in pairwise(lines))


def grid_end(lines: Sequence[Line], start: int) -> int:
    """The place after the last line of the grid that starts here. Each further row has a row of signs above it."""
    end = start + 1
    while end < len(lines) and _is_between_rows(lines[end].text):
        end += 2
    # A row of signs further on shows that the line before it is a slip in the grid, for which the reader has an error.
    if end + 1 < len(lines) and "=" not in lines[end].text and is_sign_row(lines[end + 1].text):
        return min(end + 3, len(lines))
    return min(end, len(lines))


def _is_between_rows(text: str) -> bool:
    return is_sign_row(text) or is_rule(text)


def read_equation_grid(lines: Sequence[Line], base: int) -> Reading:
    """Rows of equations, with the signs of the columns' equations between them."""
    lines = [Line(line.number, line.text.expandtabs()) for line in lines]
    template: list[str] = []
    across: list[str] = []
    terms: list[list[str]] = []
    signs: list[list[str]] = []
    blanks = 0
    sign_rows = (line.text for above, line in pairwise(lines) if is_grid([above, line]))
    width = len(next(sign_rows).split())
    for number, text in lines:
        if _is_between_rows(text):
            template.append(text.replace("x", "X").replace("‖", "="))
            # A rule stands for a row of equals signs.
            cells = template[-1].translate(TO_ASCII).split() if is_sign_row(text) else ["="] * width
            signs.append(cells)
        else:
            try:
                refuse_strangers(text, _GRID_MARKS)
            except PuzzleError as error:
                raise error.at(None, number) from None
            template.append(with_blanks(_mark_grid_times(text, width), blanks))
            blanks += sum(map(is_blank, template[-1]))
            across.append(template[-1])
            cells = re.split("[-+*/=]+", across[-1].translate(TO_ASCII))
            terms.append(cells)
        if len(cells) != width:
            raise PuzzleError(f"this row has {len(cells)} columns, and the grid has {width}", number)
        if len(terms) - len(signs) not in (0, 1):
            raise PuzzleError("rows of numbers and rows of signs must take turns", number)
    if len(terms) == len(signs):
        raise PuzzleError("the grid ends with a row of signs", lines[-1].number)
    down = [_equation_down(column, terms, signs) for column in range(width)]
    reading = read_equations(";".join(across + down), base)
    if any(screen_width(line) > len(line) for line in template):
        template = _one_character_to_a_column(across, terms, signs)
    return reading._replace(template="\n".join(template))


def _equation_down(column: int, terms: list[list[str]], signs: list[list[str]]) -> str:
    steps = [f"{row[column]} {signs_below[column]}" for row, signs_below in zip(terms, signs)]
    return " ".join(steps) + terms[-1][column]


def _one_character_to_a_column(across: list[str], terms: list[list[str]], signs: list[list[str]]) -> list[str]:
    """The grid drawn afresh, since it was lined up for characters that are twice as wide."""
    words = [["".join(term.split()) for term in row] for row in terms]
    widths = [max(map(len, column)) for column in zip(*words)]
    lines = []
    for equation, row, signs_below in zip(across, words, [*signs, []]):
        between = re.findall("[-+*/=]+", equation.translate(TO_ASCII))
        lines.append(" ".join(f"{word:>{width}} {sign}" for word, width, sign in zip(row, widths, [*between, ""])))
        lines.append("   ".join(sign.rjust(width) for sign, width in zip(signs_below, widths)))
    return [line.replace("*", "×").rstrip() for line in lines[:-1]]


def _mark_grid_times(text: str, width: int) -> str:
    """A row of a grid, lowered, with each `*` marked that must be a sign for it to have `width` numbers."""
    lowered = mark_times(text, lower(text))
    if len(re.split("[-+/=:X×·÷−–]+", lowered)) < width:
        return re.sub(r"(?<= )\*(?= )" if " * " in lowered else r"\*", STAR, lowered)
    return lowered
