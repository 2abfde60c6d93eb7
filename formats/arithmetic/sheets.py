"""Finds the drawings in a block of lines, and parts them from the prose around them.

A drawing is a grid of equations or a sheet: a sum in columns, a long multiplication or a long division.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from solekey import formats
from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.drawings import BRACKET, is_equation, is_rule
from solekey.formats.arithmetic.drawn_labels import without_labels
from solekey.formats.arithmetic.drawn_remarks import without_remarks
from solekey.formats.arithmetic.equation_grids import grid_end, is_grid
from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.rows import DIVISION_ROW, ROW, SHAPE, SYMBOL, is_drawn, row_end, unlabelled
from solekey.formats.arithmetic.top_rows import has_too_many_letters, is_longer, without_title
from solekey.formats.draft import Draft, failed_draft
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding

# A line with a rule, a bracket or a grid's signs, before its remark is off.
_DRAWN_LINE = re.compile(r"[-_=─━═—–−‾¯+┌*/xX×·÷:\s,;]+(?:#|$|(?<=//))|[^(=]*[)⟌|│]")
# The smallest drawing is a quotient, a bracket and one row of working.
_FEWEST_LINES = 3


def drawings_in(block: list[Line]) -> Iterator[Draft | Line]:
    """The drawings of a block, and in their places the other lines, which are typed."""
    if len(block) < _FEWEST_LINES or not _may_hold_drawing(block):
        yield from block
        return
    lines, remarks = without_remarks(block)
    lines, notes = formats.regular_layout(lines)
    unread = iter(block)
    for drawing in _drawings(lines):
        draft = _draft(drawing)
        # The draft may have left out a title.
        first = (draft.lines or drawing)[0].number
        findings: list[Finding] = []
        for line in unread:
            if line.number < first:
                yield line
            elif line.number in remarks:
                findings += asides.remark_findings(remarks[line.number])
            if line.number == drawing[-1].number:
                break
        findings += [note for note in notes if drawing[0].number <= (note.line or 0) <= drawing[-1].number]
        yield asides.noted(draft, *findings)
    yield from unread


def _may_hold_drawing(block: list[Line]) -> bool:
    """A quick test, which spares a batch of equations the rest."""
    if any("=" not in above.text and "=" not in below.text for above, below in pairwise(block)):
        return True
    return any(_DRAWN_LINE.match(line.text) for line in block)


def _draft(drawing: list[Line]) -> Draft:
    try:
        lines, findings = without_labels(drawing)
    except PuzzleError as error:
        return failed_draft("", error)
    if lines[0].number != drawing[0].number:
        # A label on a line of its own is left to be the title.
        findings = findings[1:]
    draft = Draft("", lines[0].number, "drawn", lines=tuple(lines), findings=tuple(findings))
    # A label shows where the puzzle starts, so the row after it is no title.
    has_label_on_top = lines[0] != drawing[0]
    return draft if has_label_on_top or is_grid(lines) else without_title(draft)


def _drawings(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines of each grid of equations, and of each sheet between them."""
    start = at = 0
    while at < len(lines):
        if is_grid(lines[at : at + 2]):
            yield from _sheets(lines[start:at])
            end = grid_end(lines, at)
            yield lines[at:end]
            start = at = end
        else:
            at += 1
    yield from _sheets(lines[start:])


def _sheets(lines: list[Line]) -> Iterator[list[Line]]:
    for are_equations, run in groupby(lines, lambda line: is_equation(line.text)):
        if are_equations:
            continue
        sheet = _without_prose(list(run))
        if _is_sheet([line.text for line in sheet]):
            yield sheet


def _is_sheet(texts: list[str]) -> bool:
    """Whether there are two rows or more, with a rule above a total or with a division's bracket."""
    rules = [place for place, text in enumerate(texts) if is_rule(text)]
    rows = sum(is_drawn(unlabelled(text)) for text in texts) - len(rules)
    if rows < 2 or len(texts) < _FEWEST_LINES:
        return False
    has_total = any(2 <= place < len(texts) - 1 for place in rules)
    if has_total or any(DIVISION_ROW.fullmatch(unlabelled(text)) for text in texts):
        return True
    # `7) 1B5` may be a numbered line, so it takes some working to make it a division.
    has_working = bool(rules) or len(texts) > _FEWEST_LINES
    return has_working and any(map(DIVISION_ROW.fullmatch, texts))


def _without_prose(lines: list[Line]) -> list[Line]:
    """Leaves out the lines above and below a sheet that are no rows, nor rows with a slip in them."""
    rows = _Rows(lines)
    start, end = 0, len(lines)
    while start < end:
        if _is_underlined_heading([line.text for line in lines[start : start + 3]]):
            start += 2
        elif rows.is_prose(lines[start].text) or _is_dashed_rule(lines[start].text):
            start += 1
        else:
            break
    # What stands right under a rule is a row, however it looks.
    while end - start > 1 and not is_rule(lines[end - 2].text):
        last = lines[end - 1].text
        if not (rows.is_prose(last) or _is_broken_condition(last) or _ends_in_decoration(lines[start:end])):
            break
        end -= 1
    return lines[start:end]


def _ends_in_decoration(lines: list[Line]) -> bool:
    """`★★★` under the total of a drawing that has no shapes. A division may end in a row with no rule above it."""
    *above, last = (line.text for line in lines)
    is_working = last.startswith(" ") and any(re.search(BRACKET, text) for text in above)
    return bool(SHAPE.search(last)) and not any(map(SHAPE.search, above)) and not is_working


def _is_dashed_rule(text: str) -> bool:
    """A line of underscores could be a row of blanks."""
    return is_rule(text) and "_" not in text


def _is_underlined_heading(texts: list[str]) -> bool:
    """`Moons` above `=====`, but not a quotient above the overline of its division."""
    if len(texts) < 3:
        return False
    heading, underline, below = texts
    is_indented_row = heading.startswith(" ") and is_drawn(heading)
    return _is_dashed_rule(underline) and not is_indented_row and not re.search(BRACKET, heading + below)


def _is_broken_condition(text: str) -> bool:
    """The `A +` above `1 = B`."""
    return text.endswith(("+", "-", "−", "×", "/")) and not is_rule(text)


class _Rows:
    """How the rows of a sheet are written, against which the other lines are judged."""

    def __init__(self, lines: list[Line]) -> None:
        rows = [line.text for line in lines if ROW.fullmatch(line.text)]
        self._edges = set(map(row_end, rows))
        self._cases = set(map(case_of, rows))
        # Each character once, which is all that counting the letters needs.
        self._characters = "".join(set("".join(rows)))
        self._longest = max(rows, key=lambda row: sum(map(str.isalnum, row)), default="").strip(" +-")

    def is_prose(self, text: str) -> bool:
        if is_drawn(text) or is_drawn(unlabelled(text)):
            return False
        ends = [word.end() for word in re.finditer(rf"{SYMBOL}+", text)]
        return not any(self._could_be_row(text[:end]) for end in ends if end in self._edges)

    def _could_be_row(self, start: str) -> bool:
        """The `ASIA` of `ASIA moons` could. The `Sunday` of `Sunday puzzle` lines up with `  Send` by chance."""
        if case_of(start) not in self._cases:
            return False
        starts_sentence = start[0].isupper() and case_of(start) == "mixed"
        if not starts_sentence:
            return True
        is_one_word = " " not in start
        return is_one_word and not is_longer(start, self._longest) and not has_too_many_letters(start, self._characters)
