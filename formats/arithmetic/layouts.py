"""Brings the other ways to draw a sum to the regular one: each sign beside its row, and a rule above each total.

The lines keep their numbers and their columns. Only those that end up in a drawing are used in this form.
"""

import re
from collections.abc import Iterator

from solekey.formats.arithmetic.decimal_rows import has_decimal_points
from solekey.formats.arithmetic.drawings import BRACKET, is_equation, is_rule
from solekey.formats.arithmetic.missing_rules import with_rules
from solekey.formats.arithmetic.other_divisions import with_brackets
from solekey.formats.arithmetic.rows import ROW, SHAPE, SYMBOL, is_drawn, row_end, unlabelled
from solekey.formats.arithmetic.shapes import FEWEST_NUMBERS
from solekey.formats.arithmetic.spelling import SHAPES
from solekey.formats.arithmetic.stray_signs import with_signs_beside_rows
from solekey.formats.text import Line
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsBlank, ReadAsLabel, ReadAsPadding

# `(1)`, `[a]`, `①`, `... first row` or `← total`, after a row.
_LABEL_AFTER = re.compile(r"(?<=\S) +(?:\(\w[\w ]*\)|\[\w[\w ]*\]|[①-⒛]|(?:…+|\.{3,} |←|<-+) *[^\s.].*)$| *…+ *\S+$")
# Dots that push a sign or a rule along, which no blank could.
_DOTS_BEFORE_SIGN = re.compile(r"\.[. ]*(?:[-+×]+[ .]*[^\s.]|[-=]{2})")
_LEADING_DOTS = re.compile(r"^[. ]*(?:[-+×]|x(?=[. ]))?[. ]*")
# Where `××` shows that crosses are blanks, only one that stands apart before a row is a sign.
_CROSS_AS_DIGIT = re.compile(r"×(?! )|(?<=\S)×")
# The `+)` of Japanese schools.
_HOOKED_SIGN = re.compile(r"^( *[-+−×])\)")
_UNDERLINE = "\u0332"
# `□□ 2`, where a space makes a digit as wide as a shape.
_PADDED_AMONG_SHAPES = re.compile(rf"(?<=[{SHAPES}\w?]) (?=[!-~])|(?<=[\w?]) (?=[{SHAPES}])")
_DECIMAL_COMMA = re.compile(rf"(?<={SYMBOL}),(?={SYMBOL})")
# Wider lines are read only in the regular form, since some of the patterns here take quadratic time. A judgement.
_WIDEST = 400


def regular_layout(lines: list[Line]) -> tuple[list[Line], list[Finding]]:
    """The lines, and findings that each have the number of their line."""
    findings: list[Finding] = []
    if any(len(line.text) > _WIDEST for line in lines):
        return lines, findings
    lines = _with_crosses_as_blanks(lines, findings)
    lines = _without_leading_dots(lines, findings)
    lines = [_unlabelled_after(line, findings) for line in lines]
    lines = list(_underlines_as_rules(lines))
    lines = [Line(number, _closed_up(_HOOKED_SIGN.sub(r"\1 ", text))) for number, text in lines]
    lines = _with_decimal_points(lines)
    lines = with_brackets(lines)
    lines = with_signs_beside_rows(lines)
    lines = _without_full_stop(lines)
    if not any(is_rule(line.text) or re.search(BRACKET, unlabelled(line.text)) for line in lines):
        lines = with_rules(lines, findings)
    return lines, findings


def _with_crosses_as_blanks(lines: list[Line], findings: list[Finding]) -> list[Line]:
    crossed = [line for line in lines if "××" in line.text]
    if not crossed:
        return lines
    findings.append(ReadAsBlank("×", line=crossed[0].number))
    return [Line(number, _CROSS_AS_DIGIT.sub("?", text)) for number, text in lines]


def _without_leading_dots(lines: list[Line], findings: list[Finding]) -> list[Line]:
    dotted = [line for line in lines if _DOTS_BEFORE_SIGN.match(line.text) and not is_equation(line.text)]
    if not dotted:
        return lines
    findings.append(ReadAsPadding(".", line=dotted[0].number))
    return [Line(number, _LEADING_DOTS.sub(lambda dots: dots[0].replace(".", " "), text)) for number, text in lines]


def _unlabelled_after(line: Line, findings: list[Finding]) -> Line:
    label = _LABEL_AFTER.search(line.text)
    if not label:
        return line
    row = unlabelled(line.text[: label.start()])
    # The `(1A)` of `7)1B5 (1A)`
    is_quotient = ")" in row and "(" not in row and "(" in label[0]
    if is_quotient or not (is_drawn(row) or is_equation(row)):
        return line
    findings.append(ReadAsLabel(label[0].strip(), line=line.number))
    return Line(line.number, line.text[: label.start()])


def _underlines_as_rules(lines: list[Line]) -> Iterator[Line]:
    for number, text in lines:
        plain = text.replace(_UNDERLINE, "")
        yield Line(number, plain.rstrip())
        if plain != text:
            yield Line(number, "-" * max(len(plain), 2))


def _closed_up(text: str) -> str:
    """A row of shapes, without the spaces that widen its other digits."""
    if not SHAPE.search(text) or is_drawn(text) or re.search(r"[^\W\d]{2}", text):
        return text
    closed = _PADDED_AMONG_SHAPES.sub("", text)
    return closed if is_drawn(closed) else text


def _with_decimal_points(lines: list[Line]) -> list[Line]:
    """A point for each decimal comma."""
    pointed = [Line(number, text if is_equation(text) else _DECIMAL_COMMA.sub(".", text)) for number, text in lines]
    if pointed == lines or not any(is_rule(text) or "+" in text for _, text in lines):
        return lines
    rows = [text for _, text in pointed if ROW.fullmatch(text) and not is_rule(text)]
    # A title may pass for a row.
    return pointed if has_decimal_points(rows) or has_decimal_points(rows[1:]) else lines


def _without_full_stop(lines: list[Line]) -> list[Line]:
    """The only dot of a drawing is no blank if it sticks out after the total."""
    if len(lines) < FEWEST_NUMBERS or sum(line.text.count(".") for line in lines) != 1:
        return lines
    number, total = lines[-1]
    rows = [text for _, text in lines[:-1] if ROW.fullmatch(text) and not is_rule(text)][-2:]
    sticks_out = total.endswith(".") and any(row.startswith(" ") and row_end(row) == len(total) - 1 for row in rows)
    is_in_line = any(row_end(row) == len(total) for row in rows)
    return [*lines[:-1], Line(number, total[:-1])] if sticks_out and not is_in_line else lines
