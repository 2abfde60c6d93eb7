"""Takes the remarks off the lines of a drawing. There `#` is a blank, so it starts one only where no row can use it."""

import re

from solekey.formats.arithmetic.asides import REMARK
from solekey.formats.arithmetic.drawings import is_rule
from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.rows import LABEL, ROW
from solekey.formats.arithmetic.shapes import SHORTEST_UNDERLINE
from solekey.formats.text import Line

_REMARK_START = re.compile(r"(?<!\S)(?:#|//)")
# `# A = 3`, `# A < B`
_COMMENTED_CONDITION = re.compile(r"\s*#(?: \w+ ?=|.*[<>])")
# `#first`
_TIGHT_REMARK = re.compile("#[a-z]{3}")
# Whatever parts the numbers of a row.
_BETWEEN_NUMBERS = re.compile(r"[-+−–—×·÷/:=<>()⟌|│]|(?<!\S)[xX*](?!\S)")
# A remark has few marks of its own, and trying every mark of a line would take quadratic time.
_MARKS_TRIED = 5


def without_remarks(block: list[Line]) -> tuple[list[Line], dict[int, Line]]:
    """The lines that hold more than a comment, and the remarks by line number."""
    matches = [ROW.fullmatch(REMARK.sub("", line.text).rstrip()) for line in block]
    numbers = [match["number"] for match in matches if match]
    is_spaced = all(len(number) == 1 or " " in number for number in numbers)
    is_lower = any(case_of(number) == "lower" for number in numbers)
    lines, remarks = [], {}
    for number, text in block:
        start = _remark_start(text, is_spaced, is_lower)
        if start < len(text):
            remarks[number] = Line(number, text[start:])
        if kept := text[:start].rstrip(",; \t"):
            lines.append(Line(number, kept.expandtabs()))
    return lines, remarks


def _remark_start(text: str, is_spaced: bool, is_lower: bool) -> int:
    """The end of the longest row that the line could hold."""
    marks = [mark.start() for mark in _REMARK_START.finditer(text)]
    if not marks:
        return len(text)
    before_marks = text[: marks[0]].strip()
    if is_rule(before_marks) and len(before_marks) >= SHORTEST_UNDERLINE:
        return marks[0]
    label = LABEL.match(text)
    start = label.end() if label else 0
    for end in (len(text), *reversed(marks[-_MARKS_TRIED:])):
        if _could_be_row(text[start:end], is_spaced, is_lower):
            return end
    return marks[0]


def _could_be_row(text: str, is_spaced: bool, is_lower: bool) -> bool:
    if "//" in text or _COMMENTED_CONDITION.match(text):
        return False
    if not is_lower and _TIGHT_REMARK.search(text):
        return False
    return all(_is_one_number(part.strip(), is_spaced) for part in _BETWEEN_NUMBERS.split(text))


def _is_one_number(text: str, is_spaced: bool) -> bool:
    """`A#B`, or among spaced rows `A # B` with even gaps."""
    gaps = set(re.findall(r"\s+", text))
    if not gaps:
        return True
    return is_spaced and len(gaps) == 1 and all(len(symbol) == 1 for symbol in text.split())
