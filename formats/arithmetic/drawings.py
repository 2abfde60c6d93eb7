"""Puzzles as they are printed: the lines of a column sum, a long multiplication or a long division, to rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solekey.formats.arithmetic.equations import TO_ASCII, number_blanks, refuse_strangers
from solekey.formats.arithmetic.shapes import RELATION
from solekey.formats.arithmetic.workings import Row, Working
from solekey.formats.text import Line, lower
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import FIRST_BLANK
from solekey.model.errors import PuzzleError

BLANK_MARKS = "?*.#_"
# `-----`, `=====`, `┌────`
RULE = re.compile(r"\s*[+┌]?[-_=─━═—–−‾¯]+\s*")
# What parts a divisor from its dividend.
BRACKET = re.compile("[)⟌|│]")
MARKS = frozenset("0123456789 " + BLANK_MARKS + "+-−–—×·=()⟌|│")
# Stands for a * that is a sign, while the others become blanks.
STAR = "\0"
# `x  SO` and `SO  x`
_TIMES_FIRST = re.compile(r"^ *(?P<mark>[xX*])(?P<gap> *)\S")
_TIMES_LAST = re.compile(r"\S(?P<gap> +)(?P<mark>[xX*]) *$")
# Two digits side by side, as in `SO`.
_UNSPACED = re.compile(r"[\w?*.#]{2}")


class Reading(NamedTuple):
    template: str
    numbers: list[str]
    clues: list[Clue]


def is_rule(text: str) -> bool:
    return bool(RULE.fullmatch(text.replace(" ", "")))


def is_equation(text: str) -> bool:
    """Whether a line is typed, like `S > 3`, and no rule or row such as `= MONEY` or `MORE =`."""
    return bool(RELATION.search(text.strip(" \t="))) and not is_rule(text)


def with_blanks(text: str, first: int) -> str:
    return number_blanks(text, BLANK_MARKS, first).replace(STAR, "*")


def read_sheet(lines: Sequence[Line], base: int) -> Reading:
    lines = [Line(line.number, line.text.expandtabs()) for line in lines]
    rules = _rule_lines(lines)
    has_two_factors = len(lines) > 2 and lines[2].number in rules
    has_partial_products = has_two_factors and len(rules) > 1
    times_sign = _times_sign(lines, rules) if has_two_factors else None

    sheet = _Sheet()
    for line in lines:
        try:
            if line.number in rules:
                sheet.add_rule(line)
            else:
                sheet.add_row(line, times_sign if has_two_factors and line is lines[1] else None)
        except PuzzleError as error:
            raise error.at(None, line.number) from None

    working = Working(base)
    written = rows = sheet.rows
    if sheet.divisor:
        written = working.division(sheet.divisor, sheet.quotient, rows)
    elif len(rows) < 3 or not any(row.ruled for row in rows[1:-1]):
        raise PuzzleError("a drawn puzzle needs two or more rows, a rule, and the result under it")
    elif any(row.sign == "*" for row in rows) or (has_partial_products and not _is_running_sum(rows)):
        working.multiplication(rows)
    else:
        working.sums(rows)
    numbers = [row.word for row in written if isinstance(working.number(row), str)]
    return Reading("\n".join(sheet.template), numbers, working.clues)


def _is_running_sum(rows: list[Row]) -> bool:
    return bool(rows[1].sign) or not any(row.ruled for row in rows[2:-1])


class _Sheet:
    """Gathers rows of digits under one another."""

    def __init__(self) -> None:
        self.template: list[str] = []
        self.rows: list[Row] = []
        self.divisor: Row | None = None
        self.quotient: Row | None = None
        self._blanks = 0

    def add_rule(self, line: Line) -> None:
        self.template.append(line.text)
        if self.rows:
            self.rows[-1] = self.rows[-1]._replace(ruled=True)

    def add_row(self, line: Line, times_sign: int | None) -> None:
        refuse_strangers(line.text, MARKS)
        text = lower(line.text)
        if times_sign is not None:
            mark = "X" if text[times_sign] == "x" else STAR
            text = text[:times_sign] + mark + text[times_sign + 1 :]
        text = with_blanks(text, self._blanks)
        self._blanks += sum(c >= FIRST_BLANK for c in text)
        self.template.append(text)
        if bracket := BRACKET.search(text):
            self._add_division(line.number, text, bracket.start())
        else:
            self.rows.append(_row(line.number, text, 0, len(text)))

    def _add_division(self, number: int, text: str, bracket: int) -> None:
        """`7)1B5` has its quotient above it, and `7)1B5(1A` beside it."""
        end = text.find("(", bracket)
        rows_allowed = 1 if end < 0 else 0
        if self.divisor or len(self.rows) > rows_allowed:
            raise PuzzleError("a long division has one bracket, with only the quotient above it")
        self.divisor = _row(number, text, 0, bracket)
        if end < 0:
            end = len(text)
            self.quotient = self.rows[0] if self.rows else None
        else:
            self.quotient = _row(number, text, end + 1, len(text))
        self.rows = [_row(number, text, bracket + 1, end)]


def _times_sign(lines: Sequence[Line], rules: set[int]) -> int | None:
    """Where an x or a * at either end of the second row is a sign, and not a letter or a blank."""
    text = lines[1].text
    if any(sign in text for sign in "×·+-−"):
        return None
    is_spaced = not any(_UNSPACED.search(line.text) for line in lines if line.number not in rules)
    gap_between_digits = 1 if is_spaced else 0
    # Other rows may be in any case, so only its own row and the one above can make an x stand out.
    is_among_capitals = not any(c.islower() for c in text.replace("x", "")) and (
        any(c.isupper() for c in text) or not lines[0].text.replace("x", "").islower()
    )
    for match in filter(None, (_TIMES_FIRST.search(text), _TIMES_LAST.search(text))):
        mark, gap = match["mark"], len(match["gap"])
        stands_out = (mark == "x" and is_among_capitals) or gap > gap_between_digits
        is_above_partial_products = len(rules) > 1 and mark != "*" and gap > 0
        if stands_out or is_above_partial_products:
            return match.start("mark")
    return None


def _rule_lines(lines: Sequence[Line]) -> set[int]:
    """The numbers of the lines that are rules. A line of underscores may be a row of blanks instead."""
    rules = {line.number for line in lines if is_rule(line.text)}
    underscored = [line for line in lines if line.number in rules and "_" in line.text]
    dashed = rules - {line.number for line in underscored}
    overline = {lines[1].number} & rules if len(lines) > 2 and BRACKET.search(lines[2].text) else set()
    if dashed:
        return dashed | overline
    if not underscored or not any("_" in line.text for line in lines if line.number not in rules):
        return rules

    # Underscores are blanks here, and any rules are drawn with them too.
    if any(BRACKET.search(line.text) for line in lines):
        under_products = rules - overline
        return overline if under_products == {lines[-1].number} else rules
    widths = {line.number: len(line.text.strip()) for line in lines[2:-1] if line.number in rules}
    total_width = len(lines[-1].text.strip())
    too_wide_for_rows = {number for number, width in widths.items() if width > total_width}
    as_wide_as_total = {number for number, width in widths.items() if width == total_width}
    return too_wide_for_rows or as_wide_as_total or set(widths)


def _row(line: int, text: str, start: int, stop: int) -> Row:
    part = text[start:stop].translate(TO_ASCII)
    signs = [c for c in part if c in "+-*"]
    places = [start + i for i, c in enumerate(part) if c not in "+-*= "]
    body = text[places[0] : places[-1] + 1] if places else ""
    pieces = body.split()
    is_one_number = len(pieces) == 1 or (bool(pieces) and all(len(piece) == 1 for piece in pieces))
    has_sign_inside = any(c in "-+*=()⟌|│" for c in body.translate(TO_ASCII))
    if not is_one_number or has_sign_inside or len(signs) > 1:
        raise PuzzleError("a row of a drawn puzzle is one number, with at most a sign beside it")
    ends = [_width(text[: place + 1]) for place in places[-2:]]
    return Row(line, "".join(signs), "".join(pieces), ends[-1], ends[-1] - ends[0])


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)
