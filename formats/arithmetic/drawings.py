"""Puzzles as they are printed: the lines of a column sum or of a long multiplication, division or root, to rows."""

import re
from collections.abc import Sequence
from typing import Literal, TypeAlias

from solekey.formats.arithmetic.decimal_rows import has_decimal_points
from solekey.formats.arithmetic.equations import Reading
from solekey.formats.arithmetic.spelling import RELATION_PATTERN, TO_ASCII, number_blanks, refuse_strangers
from solekey.formats.arithmetic.times_signs import drawn_times_signs
from solekey.formats.arithmetic.workings import Row, Working
from solekey.formats.text import Line, lower
from solekey.model.cryptarithm import is_blank
from solekey.model.errors import PuzzleError

Kind: TypeAlias = Literal["sum", "multiplication", "division", "square root"]

BLANK_MARKS = "?*.#_"
# `-----`, `=====`, `┌────`
RULE = re.compile(r"\s*[+┌]?[-_=─━═—–−‾¯]+\s*")
# What parts a divisor from its dividend. With no divisor before it, the last is a root's.
BRACKET = "[)⟌|│√]"
MARKS = frozenset("0123456789 " + BLANK_MARKS + "+-−–—×·=()⟌|│√")
# These stand for a * that is a sign and a . that is a decimal point, while the others become blanks.
STAR, _POINT = "\0", "\1"


def is_rule(text: str) -> bool:
    return bool(RULE.fullmatch(text.replace(" ", "")))


def is_equation(text: str) -> bool:
    """Whether a line is typed, like `S > 3`, and no rule or row such as `= MONEY` or `MORE =`."""
    return bool(re.search(RELATION_PATTERN, text.strip(" \t="))) and not is_rule(text)


def with_blanks(text: str, first: int) -> str:
    return number_blanks(text, BLANK_MARKS, first).replace(STAR, "*").replace(_POINT, ".")


class Sheet:
    """The rows of one drawing, which stand under one another."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.template: list[str] = []
        self.rows: list[Row] = []
        self.divisor: Row | None = None
        # Or the root.
        self.quotient: Row | None = None
        self._has_bracket = False
        self._blanks = 0

        lines = [Line(line.number, line.text.expandtabs()) for line in lines]
        rules = _rule_lines(lines)
        times_signs = drawn_times_signs(lines, rules)
        self.has_decimals = has_decimal_points([line.text for line in lines if line not in rules])
        for line in lines:
            try:
                if line in rules:
                    self._add_rule(line)
                else:
                    self._add_row(line, times_signs.get(line))
            except PuzzleError as error:
                raise error.at(None, line.number) from None
        has_partial_products = len(rules) > 1 and len(lines) > 2 and lines[2] in rules
        self.kind = self._kind(has_partial_products)

    def _kind(self, has_partial_products: bool) -> Kind:
        rows = self.rows
        if self._has_bracket:
            if not self.quotient:
                missing = "quotient" if self.divisor else "root"
                raise PuzzleError(f"the {missing} is missing above this line", rows[0].line)
            return "division" if self.divisor else "square root"
        if len(rows) < 3 or not any(row.ruled for row in rows[1:-1]):
            raise PuzzleError("a drawn puzzle needs two or more rows, a rule, and the result under it")
        if any(row.sign == "*" for row in rows) or (has_partial_products and not _is_running_sum(rows)):
            return "multiplication"
        return "sum"

    def read(self, base: int, padding: Sequence[int] = ()) -> Reading:
        """`padding` tells how many digits at the end of each partial product only fill its columns."""
        working = Working(base)
        written = self.rows
        if self.quotient:
            written = working.division(self.divisor, self.quotient, self.rows)
        elif self.kind == "multiplication":
            working.multiplication(self.rows, padding)
        else:
            working.sums(self.rows)
        numbers = [row.written for row in written if isinstance(working.number(row), str)]
        return Reading("\n".join(self.template), numbers, working.clues)

    def _add_rule(self, line: Line) -> None:
        self.template.append(line.text)
        if self.rows:
            self.rows[-1] = self.rows[-1]._replace(ruled=True)

    def _add_row(self, line: Line, times_sign: int | None) -> None:
        refuse_strangers(line.text, MARKS)
        text = lower(line.text)
        if times_sign is not None:
            mark = "X" if text[times_sign] == "x" else STAR
            text = text[:times_sign] + mark + text[times_sign + 1 :]
        text = with_blanks(text.replace(".", _POINT) if self.has_decimals else text, self._blanks)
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
        if self._has_bracket or len(self.rows) > rows_allowed:
            raise PuzzleError("a long division or a root has one bracket, its result above it, and no side working")
        self._has_bracket = True
        if not text.lstrip().startswith("√"):
            self.divisor = _row(number, text, 0, bracket)
        if end < 0:
            end = len(text)
            self.quotient = self.rows[0] if self.rows else None
        else:
            self.quotient = _row(number, text, end + 1, len(text))
        self.rows = [_row(number, text, bracket + 1, end)]


def _is_running_sum(rows: list[Row]) -> bool:
    """Whether several rules mark totals along the way, and enclose no partial products."""
    return bool(rows[1].sign) or not any(row.ruled for row in rows[2:-1])


def _rule_lines(lines: Sequence[Line]) -> set[Line]:
    """The lines that are rules. A line of underscores may be a row of blanks instead."""
    rules = {line for line in lines if is_rule(line.text)}
    dashed = {line for line in rules if "_" not in line.text}
    # The line between a quotient and its dividend.
    has_bracket_third = len(lines) > 2 and re.search(BRACKET, lines[2].text)
    overline = {lines[1]} & rules if has_bracket_third else set()
    if dashed:
        return dashed | overline
    has_underscore_in_row = any("_" in line.text for line in lines if line not in rules)
    if not has_underscore_in_row:
        return rules
    if any(re.search(BRACKET, line.text) for line in lines):
        # If the only `__` of a division's working is its last line, that is the remainder.
        is_remainder = rules - overline == {lines[-1]}
        return overline if is_remainder else rules
    return _widest_underscores(lines, rules)


def _widest_underscores(lines: Sequence[Line], underscored: set[Line]) -> set[Line]:
    """Where both blanks and rules are underscores, a rule is at least as wide as the total, and has two rows above."""
    widths = {line: len(line.text.strip()) for line in lines[2:-1] if line in underscored}
    total_width = len(lines[-1].text.strip())
    too_wide_for_rows = {line for line, width in widths.items() if width > total_width}
    as_wide_as_total = {line for line, width in widths.items() if width == total_width}
    return too_wide_for_rows or as_wide_as_total or set(widths)


def _row(line: int, text: str, start: int, stop: int) -> Row:
    """The row that stands in `text[start:stop]`."""
    part = text[start:stop].translate(TO_ASCII)
    signs = [character for character in part if character in "+-*"]
    digit_places = [place for place, character in enumerate(part, start) if character not in "+-*= "]
    number = text[digit_places[0] : digit_places[-1] + 1] if digit_places else ""
    if len(signs) > 1 or not _is_one_number(number):
        raise PuzzleError("a row of a drawn puzzle is one number, with at most a sign beside it")
    whole, _, decimals = "".join(number.split()).partition(".")
    return Row(line, "".join(signs), whole + decimals, text[: digit_places[0]], number, len(decimals))


def _is_one_number(text: str) -> bool:
    """`SEND` or `S E N D`, but not `SE ND` or `S+D`."""
    pieces = text.split()
    if not pieces or any(character in "-+*=()⟌|│√" for character in text.translate(TO_ASCII)):
        return False
    return len(pieces) == 1 or all(len(piece) < 2 for piece in re.split("[ .]+", text))
