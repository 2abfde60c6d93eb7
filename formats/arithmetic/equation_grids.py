"""Grids of equations, which hold both across and down."""

import re
from collections.abc import Sequence
from itertools import pairwise

from solekey.formats.arithmetic.drawings import MARKS, RULE, STAR, Reading, is_equation, with_blanks
from solekey.formats.arithmetic.equations import TO_ASCII, Parser, mark_times, refuse_strangers
from solekey.formats.text import Line, lower
from solekey.model.cryptarithm import FIRST_BLANK
from solekey.model.errors import PuzzleError

# `-     +     x`
SIGN_ROW = re.compile(r"\s*[-+*/=xX×·÷−–:](\s+[-+*/=xX×·÷−–:])+\s*")


def is_grid(lines: Sequence[Line]) -> bool:
    return any(SIGN_ROW.fullmatch(line.text) and is_equation(above.text) for above, line in pairwise(lines))


def grid_end(lines: Sequence[Line], start: int) -> int:
    """The place after the last line of the grid that starts here. Each further row has a row of signs above it."""
    end = start + 1
    while end < len(lines) and _is_between_rows(lines[end].text):
        end += 2
    # A row of signs further on shows that the line before it is a slip in the grid, for which the reader has an error.
    if end + 1 < len(lines) and "=" not in lines[end].text and SIGN_ROW.fullmatch(lines[end + 1].text):
        return min(end + 3, len(lines))
    return min(end, len(lines))


def _is_between_rows(text: str) -> bool:
    return bool(SIGN_ROW.fullmatch(text) or RULE.fullmatch(text))


def read_equation_grid(lines: Sequence[Line], base: int) -> Reading:
    """Rows of equations, with the signs of the columns' equations between them."""
    lines = [Line(line.number, line.text.expandtabs()) for line in lines]
    template: list[str] = []
    across: list[str] = []
    terms: list[list[str]] = []
    signs: list[list[str]] = []
    blanks = 0
    width = next(len(b.text.split()) for a, b in pairwise(lines) if "=" in a.text and SIGN_ROW.fullmatch(b.text))
    for number, text in lines:
        is_signs = SIGN_ROW.fullmatch(text)
        if is_signs or RULE.fullmatch(text):
            template.append(text.replace("x", "X"))
            cells = template[-1].replace(":", "/").translate(TO_ASCII).split() if is_signs else ["="] * width
            signs.append(cells)
        else:
            try:
                refuse_strangers(text, (MARKS - set("()⟌|│")) | set("/÷:"))
            except PuzzleError as error:
                raise error.at(None, number) from None
            template.append(with_blanks(_mark_grid_times(text, width), blanks))
            blanks += sum(c >= FIRST_BLANK for c in template[-1])
            across.append(template[-1].replace(":", "/"))
            cells = re.split("[-+*/=]+", across[-1].translate(TO_ASCII))
            terms.append(cells)
        if len(cells) != width:
            raise PuzzleError(f"this row has {len(cells)} columns, and the grid has {width}", number)
        if len(terms) - len(signs) not in (0, 1):
            raise PuzzleError("rows of numbers and rows of signs must take turns", number)
    if len(terms) == len(signs):
        raise PuzzleError("the grid ends with a row of signs", lines[-1].number)
    down = [" ".join(f"{row[i]} {sign[i]}" for row, sign in zip(terms, signs)) + terms[-1][i] for i in range(width)]
    parser = Parser(";".join(across + down), base)
    clues = parser.clues()
    return Reading("\n".join(template), parser.numbers, clues)


def _mark_grid_times(text: str, width: int) -> str:
    """A row of a grid, lowered, with each `*` marked that must be a sign for it to have `width` numbers."""
    lowered = mark_times(text, lower(text))
    if len(re.split("[-+/=:X×·÷−–]+", lowered)) < width:
        return re.sub(r"(?<= )\*(?= )" if " * " in lowered else r"\*", STAR, lowered)
    return lowered
