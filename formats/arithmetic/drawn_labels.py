"""Takes list numbers and labels off the rows of a drawing, and refuses those that could be rows themselves."""

import re
from collections import Counter
from itertools import pairwise

from solekey.formats.arithmetic.drawings import is_rule
from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.rows import DIVISION_ROW, LABEL, PLUS_OR_TIMES, ROW, row_end
from solekey.formats.phrases import quoted
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsLabel

# The `1.` of `1.SEND`
_TIGHT_LABEL = re.compile(r"\s*\d+\.(?=[^\W\d]{3})")
# `12.`, which is also a row whose last digit is a blank.
_LIST_NUMBER = re.compile(r"\d+\.")
# `Dudeney` or `12.`
_HEADING = re.compile(r"[A-Z][a-z]+|\d+\.")
# A title, the quotient and an overline.
_MOST_LINES_ABOVE_DIVISOR = 3


def without_labels(drawing: list[Line]) -> tuple[list[Line], list[Finding]]:
    """The lines with spaces for their numbers and labels, and a note for each."""
    top = drawing[0]
    dots = sum(line.text.count(".") for line in drawing)
    is_top_in_line = any(len(line.text) == len(top.text) for line in drawing[1:3])
    if _LIST_NUMBER.fullmatch(top.text) and is_top_in_line and dots == 1:
        cause = f"{quoted(top.text)} may be a row or a list number: write its blank as '?', or take the line out"
        raise PuzzleError(cause, top.number)

    lines: list[Line] = []
    findings: list[Finding] = []
    for place, (number, text) in enumerate(drawing):
        # The only dot of a drawing, in its first line, is more likely a list number's than a blank.
        has_only_dot = place == 0 and dots == 1
        label = LABEL.match(text)
        if not label and has_only_dot:
            label = _TIGHT_LABEL.match(text)
        # A row such as `12.` looks like a list number.
        ends_in_blank = text.endswith(".") and ROW.fullmatch(text) and (is_top_in_line or not has_only_dot)
        if label and not ends_in_blank and not _is_divisor(drawing, place):
            findings.append(ReadAsLabel(label[0].strip(), line=number))
            text = " " * label.end() + text[label.end() :]
        if text.strip():
            lines.append(Line(number, text))
    _refuse_stray_heading(lines)
    return lines, findings


def _is_divisor(drawing: list[Line], place: int) -> bool:
    """Whether a line such as `7) 1B5` is a divisor and its dividend, and no numbered row."""
    text = drawing[place].text
    next_two = [line.text for line in drawing[place + 1 : place + 3]]
    if place > _MOST_LINES_ABOVE_DIVISOR or not next_two or not DIVISION_ROW.fullmatch(text):
        return False
    has_quotient = place > 0 or "(" in text
    has_sign = any(PLUS_OR_TIMES.search(line.text) for line in drawing)
    is_last_term = is_rule(next_two[0])
    is_in_numbered_list = any(map(DIVISION_ROW.fullmatch, next_two))
    return has_quotient and not (has_sign or is_last_term or is_in_numbered_list)


def _refuse_stray_heading(lines: list[Line]) -> None:
    """A line below the first may pass for a row, though it is written like a heading and is out of line."""
    edges = Counter(row_end(line.text) for line in lines)
    others_are_capitalised = sum(case_of(line.text) == "mixed" for line in lines) > 1
    others_have_dots = sum("." in line.text for line in lines) > 1
    first_rule = next((line.number for line in lines if is_rule(line.text)), 0)
    for above, (number, text) in pairwise(lines):
        if not _HEADING.fullmatch(text):
            continue
        is_like_others = others_have_dots if text.endswith(".") else others_are_capitalised
        # A partial product ends one column short of the one above.
        is_partial_product = number > first_rule and row_end(above.text) == len(text) + 1
        is_in_line = edges[len(text)] > 1 or is_partial_product
        if not is_like_others and not is_in_line:
            cause = f"{quoted(text)} stands inside a drawing: line it up if it is a row, or else move it out"
            raise PuzzleError(cause, number)
