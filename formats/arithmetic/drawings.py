"""Puzzles as they are printed: the lines of a column sum, a long multiplication or a long division, to rows."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from solekey.formats.arithmetic.spelling import RELATION_PATTERN, TO_ASCII, number_blanks, refuse_strangers
from solekey.formats.arithmetic.times_signs import drawn_times_signs
from solekey.formats.arithmetic.workings import Row, Working
from solekey.formats.text import Line, lower
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import is_blank
from solekey.model.errors import PuzzleError

BLANK_MARKS = "?*.#_"
# `-----`, `=====`, `┌────`
RULE = re.compile(r"\s*[+┌]?[-_=─━═—–−‾¯]+\s*")
# What parts a divisor from its dividend.
BRACKET = "[)⟌|│]"
MARKS = frozenset("0123456789 " + BLANK_MARKS + "+-−–—×·=()⟌|│")
# Stands for a * that is a sign, while the others become blanks.
STAR = "\0"


class Reading(NamedTuple):
    template: str
    numbers: list[str]
    clues: list[Clue]


def is_rule(text: str) -> bool:
    return bool(RULE.fullmatch(text.replace(" ", "")))


def is_equation(text: str) -> bool:
    """Whether a line is typed, like `S > 3`, and no rule or row such as `= MONEY` or `MORE =`."""
    return bool(re.search(RELATION_PATTERN, text.strip(" \t="))) and not is_rule(text)


def with_blanks(text: str, first: int) -> str:
    return number_blanks(text, BLANK_MARKS, first).replace(STAR, "*")


def read_sheet(lines: Sequence[Line], base: int) -> Reading:
    lines = [Line(line.number, line.text.expandtabs()) for line in lines]
    rules = _rule_lines(lines)
    has_partial_products = len(rules) > 1 and len(lines) > 2 and lines[2].number in rules
    times_signs = drawn_times_signs(lines, rules)

    sheet = _Sheet()
    for line in lines:
        try:
            if line.number in rules:
                sheet.add_rule(line)
            else:
                sheet.add_row(line, times_signs.get(line.number))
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
    """Whether several rules mark totals along the way, and enclose no partial products."""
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
        self._blanks += sum(map(is_blank, text))
        self.template.append(text)
        if bracket := re.search(BRACKET, text):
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


def _rule_lines(lines: Sequence[Line]) -> set[int]:
    """The numbers of the lines that are rules. A line of underscores may be a row of blanks instead."""
    rules = {line.number for line in lines if is_rule(line.text)}
    dashed = {line.number for line in lines if line.number in rules and "_" not in line.text}
    # The line between a quotient and its dividend.
    has_bracket_third = len(lines) > 2 and re.search(BRACKET, lines[2].text)
    overline = {lines[1].number} & rules if has_bracket_third else set()
    if dashed:
        return dashed | overline
    has_underscore_in_row = any("_" in line.text for line in lines if line.number not in rules)
    if not has_underscore_in_row:
        return rules
    if any(re.search(BRACKET, line.text) for line in lines):
        # If the only `__` of a division's working is its last line, that is the remainder.
        is_remainder = rules - overline == {lines[-1].number}
        return overline if is_remainder else rules
    return _widest_underscores(lines, rules)


def _widest_underscores(lines: Sequence[Line], underscored: set[int]) -> set[int]:
    """Where both blanks and rules are underscores, a rule is at least as wide as the total, and has two rows above."""
    widths = {line.number: len(line.text.strip()) for line in lines[2:-1] if line.number in underscored}
    total_width = len(lines[-1].text.strip())
    too_wide_for_rows = {number for number, width in widths.items() if width > total_width}
    as_wide_as_total = {number for number, width in widths.items() if width == total_width}
    return too_wide_for_rows or as_wide_as_total or set(widths)


def _row(line: int, text: str, start: int, stop: int) -> Row:
    """The row that stands in `text[start:stop]`."""
    part = text[start:stop].translate(TO_ASCII)
    signs = [character for character in part if character in "+-*"]
    digit_places = [place for place, character in enumerate(part, start) if character not in "+-*= "]
    number = text[digit_places[0] : digit_places[-1] + 1] if digit_places else ""
    if len(signs) > 1 or not _is_one_number(number):
        raise PuzzleError("a row of a drawn puzzle is one number, with at most a sign beside it")
    last_columns = [_width(text[: place + 1]) for place in digit_places[-2:]]
    pitch = last_columns[-1] - last_columns[0]
    return Row(line, "".join(signs), "".join(number.split()), last_columns[-1], pitch)


def _is_one_number(text: str) -> bool:
    """`SEND` or `S E N D`, but not `SE ND` or `S+D`."""
    pieces = text.split()
    if not pieces or any(character in "-+*=()⟌|│" for character in text.translate(TO_ASCII)):
        return False
    return len(pieces) == 1 or all(len(piece) == 1 for piece in pieces)


def _width(text: str) -> int:
    """In screen columns, of which a Chinese character takes two."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(text)
