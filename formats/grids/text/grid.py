"""One codeword's lines to its transcript. Each becomes a row, givens, the size, the title or a note, or is an error."""

import re
from collections.abc import Sequence
from itertools import takewhile

from solekey.formats.grids.text import shapes
from solekey.formats.grids.text.cells import BLOCK, EMPTY, UNREADABLE, split
from solekey.formats.grids.text.columns import with_spaces_as_blocks
from solekey.formats.grids.text.letters import copy_cells, with_x_settled
from solekey.formats.grids.text.lines import GIVEN_PAIR, WORD, GridLine
from solekey.formats.grids.transcript import Transcript, marks_of
from solekey.formats.phrases import quoted
from solekey.formats.settings import Settings
from solekey.model.errors import PuzzleError
from solekey.model.findings.reading import ReadAsBlock, SetAside

_OPTION_NAME = r"(?i)\b(?:lang|language|min.length|strict|allow|confirm|reject|form|given|answer|title)\b"
# What a spreadsheet shows for a broken formula, such as #REF!, #DIV/0!, #NAME? or #N/A, in any language.
_ERROR_VALUE = re.compile(r"#[¡¿]?[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я/0.]+[!?]|#N/?[ADV]")
# The numbers of a program that counts A to Z from 0.
_ALPHABET_FROM_ZERO = set(range(26))


def read_grid(lines: Sequence[GridLine], settings: Settings) -> Transcript:
    form, transcript = settings.form, Transcript(title=settings.title)
    if not any(line.kind == "row" for line in lines):
        raise PuzzleError("there are no rows of numbers")
    size = [] if form == "entries" else _stated_size(lines)
    lines = [line for line in lines if line not in size]
    rows = [line for line in lines if line.kind == "row"]
    for line in lines:
        _check(line, is_above=line.number < rows[0].number)
        _take_text(line, transcript, is_above=line.number < rows[0].number)

    rows = with_x_settled(shapes.without_margins(rows))
    spaced = None if form == "entries" else with_spaces_as_blocks(rows)
    rows = spaced or rows
    transcript.is_list = form == "entries" or (not form and shapes.is_list(rows, transcript.findings))
    if transcript.is_list:
        rows = shapes.as_entries(rows, is_stated=bool(form))
    else:
        shapes.check_rectangle(rows, [line for line in lines if line.kind == "gap"])
        rows = rows if form else shapes.without_rulers(rows, transcript.findings)
    copy_cells(rows, transcript, list(marks_of(settings.given)))
    _check_blocks(rows, transcript, are_spaces=bool(spaced))
    return transcript


def could_matter(comment: str) -> bool:
    """Whether a comment is worth a note."""
    return bool(re.search(r"\d", comment) or re.search(_OPTION_NAME, comment))


def _stated_size(lines: Sequence[GridLine]) -> list[GridLine]:
    """The line or two on top that give the grid's size, if they do give it."""
    numeric = [line for line in lines if line.kind in ("row", "size")]
    top = list(takewhile(lambda line: line.size, numeric[:2]))
    while top:
        size = [number for line in top for number in line.size]
        rows = [line for line in numeric[len(top) :] if line.kind == "row"]
        # One number is the side of a square. Every row of a narrow grid looks like a size.
        if rows and len(size) <= 2 and (width := shapes.usual_width(shapes.without_margins(rows))) > 2:
            if sorted((size[0], size[-1])) == sorted((width, len(rows))):
                return top
            # Above a list of entries, `13 x 13` is a title.
            if top[0].kind == "size" and (len(size) == 1 or any(row.has_block for row in rows)):
                cause = f"this is not the size of the grid, which has {len(rows)} rows of {width}"
                raise PuzzleError(f"{cause}; if it is a title, write `title:` before it", top[0].number)
        top.pop()
    return []


def _check(line: GridLine, is_above: bool) -> None:
    """Refuses a row with a slip, and text that was meant as a row, as givens or as an option."""
    # Such a value starts with `#`, so it would pass for a remark and leave a block.
    if _ERROR_VALUE.search(line.text) and not line.text.lstrip().startswith(("# ", "//")):
        for column, piece in enumerate(split(line.text)[0], 1):
            if _ERROR_VALUE.fullmatch(piece):
                raise PuzzleError(f"cell {column} holds the spreadsheet error {piece!r}; mend its formula", line.number)
    if line.kind == "size" and (not is_above or len(line.size) == 1):
        raise PuzzleError(f"{quoted(line.prose)} is too short for a row, and is not the size on top", line.number)
    if line.kind == "row" or (line.kind == "text" and not is_above and not WORD.search(line.text)):
        for column, cell in enumerate(line.cells, 1):
            if cell.number == UNREADABLE or (line.kind == "text" and cell.text):
                raise PuzzleError(f"cell {column}, {quoted(cell.text)}, is not a number or a block", line.number)
    if line.kind == "text" and "=" in line.text and GIVEN_PAIR.search(line.text):
        raise PuzzleError(f"{quoted(line.prose)} is not a list of givens such as 15=L, 1=A", line.number)
    if line.kind == "text" and re.match(_OPTION_NAME + r"\s*=", line.prose):
        raise PuzzleError(f"{quoted(line.prose)} is not an option; write one with a colon, as in lang: it", line.number)


def _take_text(line: GridLine, transcript: Transcript, is_above: bool) -> None:
    """Makes givens, the title or a note of what is not cells."""
    if line.kind == "givens":
        transcript.givens += line.givens
    if line.kind not in ("text", "size"):
        comment = line.prose if line.kind == "comment" else line.remark
        if comment and could_matter(comment):
            transcript.findings.append(SetAside(comment, line=line.number))
    elif is_above and not transcript.title and not re.match(_OPTION_NAME, line.prose):
        transcript.title = line.prose
    else:
        transcript.findings.append(SetAside(line.prose, line=line.number))


def _check_blocks(rows: list[GridLine], transcript: Transcript, are_spaces: bool) -> None:
    """Where blocks are written in two ways, one of them may be no block."""
    empty = [(i, j) for i, row in enumerate(rows, 1) for j, cell in enumerate(row.cells, 1) if cell.number == EMPTY]
    marks = [cell.text for row in rows for cell in row.cells if cell.number == BLOCK]
    if are_spaces or 0 < len(empty) < len(marks):
        transcript.findings.append(ReadAsBlock(cells=tuple(empty)))
    has_two_marks = "0" in marks and (empty or not all(map(str.isdecimal, marks)))
    if has_two_marks and {number for row in transcript.rows for number in row} == _ALPHABET_FROM_ZERO:
        line = next(row.number for row in rows if any(cell.text == "0" for cell in row.cells))
        raise PuzzleError("is 0 a block here, or a letter? Write 26 for a letter, or use one mark for all blocks", line)
