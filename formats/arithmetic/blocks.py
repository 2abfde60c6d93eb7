"""Finds the options of a file, and the drawings in the blocks of lines that options and empty lines mark off."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import TypeAlias

from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.drawings import is_rule
from solekey.formats.arithmetic.equation_grids import is_grid
from solekey.formats.arithmetic.labels import may_be_option, option_in
from solekey.formats.arithmetic.rows import row_end
from solekey.formats.arithmetic.sheets import drawings_in
from solekey.formats.draft import Draft
from solekey.formats.settings import Statement
from solekey.formats.text import Line
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsLabel

# An option, a note, a puzzle, or a line that is not yet known to be any of these.
Item: TypeAlias = Statement | Finding | Draft | Line

# The `Puzzle 1:` of `Puzzle 1: base 8`
_NUMBERED_LABEL = re.compile(r"(?!(?i:base))[A-Za-z]+ \d+:(?= )")


def options_and_drawings(lines: list[Line]) -> Iterator[Item]:
    line_spacing = 2 if _is_double_spaced_drawing(lines) else 1
    block: list[Line] = []
    for line in lines:
        option = _option_and_findings(line) if may_be_option(line.text) else []
        follows_gap = bool(block) and line.number > block[-1].number + line_spacing
        if option or (follows_gap and not _goes_on_below_gap(block, line)):
            yield from drawings_in(block)
            block = []
        if option:
            yield from option
        else:
            block.append(line)
    yield from drawings_in(block)


def _option_and_findings(line: Line) -> list[Item]:
    """What a line such as `Puzzle 1: base 8  # octal` holds. Nothing, if it is no option."""
    if label := _NUMBERED_LABEL.match(line.text):
        found = _option_and_findings(Line(line.number, line.text[label.end() :]))
        return [*found, ReadAsLabel(label[0], line=line.number)] if found else []
    remark = asides.REMARK.search(line.text)
    option = option_in(Line(line.number, line.text[: remark.start()]) if remark else line)
    if not option:
        return []
    if not remark:
        return [option]
    if option.name == "title":
        # As in `title: Puzzle #3`.
        return [option_in(line) or option]
    return [option, *asides.remark_findings(Line(line.number, remark[0]))]


def _is_double_spaced_drawing(lines: list[Line]) -> bool:
    """Whether an empty line follows every row, as when a drawing is pasted from a web page."""
    if any(above.number + 1 == below.number for above, below in pairwise(lines)):
        return False
    return any(is_rule(line.text) for line in lines) or is_grid(lines)


def _goes_on_below_gap(block: list[Line], below: Line) -> bool:
    """Whether an empty line falls among the terms of a column sum, as between `  SEND` and `+ MORE`."""
    last_lines = [line.text for line in block[-2:]]
    if not last_lines[-1].startswith((" ", "\t", "+")) or any(map(is_rule, last_lines)):
        return False
    edge = row_end(below.text)
    return edge is not None and all(row_end(text) == edge for text in last_lines)
