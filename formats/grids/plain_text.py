"""One codeword in text. Every line becomes a row, givens, the size, the title or a note, or else is an error."""

import re
from collections.abc import Sequence
from itertools import dropwhile

from solekey.formats.grids.cells import BLOCK, EMPTY, cells_in, content_of, separator_of
from solekey.formats.grids.extras import check_unnumbered, without_extras
from solekey.formats.grids.lines import GIVEN_PAIR, WORD, Givens, Prose, Row, classified, is_mistyped_row, size_in
from solekey.formats.grids.lookalikes import check_lookalikes
from solekey.formats.grids.set_aside import OPTION_NAME, could_matter
from solekey.formats.grids.shapes import as_entries, as_grid, is_list, usual_width, without_margins, without_size
from solekey.formats.grids.transcript import Mark, Transcript
from solekey.formats.phrases import quoted
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError
from solekey.model.findings.reading import ReadAsBlock, SetAside

# The numbers of a program that counts A to Z from 0.
_ALPHABET_FROM_ZERO = set(range(26))
# lang = it
_OPTION_WITHOUT_COLON = re.compile(OPTION_NAME.pattern + r"\s*=")


def read_grid(lines: Sequence[Line], form: str, title: str = "") -> Transcript:
    """`form` is "grid", "entries", or empty to tell from the rows. `title` is one that an option has set."""
    transcript = Transcript(title=title)
    items = [item for item in map(classified, lines) if item]
    # The rows that have no other reading.
    sure = [item for item in items if isinstance(item, Row) and item.written and not item.givens]
    sure = [row for row in sure if not row.may_be_comment] or sure
    width = 0 if form == "entries" else _grid_width(sure)
    items = [_settled(item, sure, width) if isinstance(item, Row) else item for item in items]

    rows = without_margins([item for item in items if isinstance(item, Row)])
    _account_for_text(items, rows, width, transcript)
    if not rows:
        raise PuzzleError("there are no rows of numbers")
    if form != "entries":
        rows = without_size(rows)
    transcript.is_list = form == "entries" or (not form and is_list(rows, transcript.findings))
    rows = as_entries(rows) if transcript.is_list else as_grid(rows)
    if not form and transcript.is_list:
        check_unnumbered(rows)
    elif not form:
        rows = without_extras(rows, transcript.findings)

    transcript.givens = [mark for item in items if isinstance(item, Givens) for mark in item.givens]
    transcript.findings += check_lookalikes(rows, bool(transcript.givens))
    _copy_rows(rows, transcript)
    _check_blocks(rows, transcript)
    return transcript


def _grid_width(rows: list[Row]) -> int:
    """0 if the rows look like a list of entries."""
    if not rows:
        return 0
    width = usual_width(rows)
    is_ragged = any(len(row.written) != width for row in rows)
    return 0 if is_ragged and not any(row.has_block for row in rows) else width


def _settled(row: Row, sure: list[Row], width: int) -> Row | Givens | Prose:
    """The reading of a line that could be a row or something else, now that the `sure` rows are known."""
    text = row.line.text
    fits_only_with_remark = bool(row.remark) and len(row.cells) != width and len(cells_in(text)) == width
    if fits_only_with_remark and is_mistyped_row(text, width):
        # In `10 # # lO # 6` the `#` starts no remark.
        return Prose(row.line)
    if row.may_be_comment and _is_comment(row, sure, width):
        return Prose(row.line)
    if len(row.cells) == 3 and width > 3 and len(size_in(Prose(row.line))) == 2:
        # The x of `9 x 7` is no block.
        return Prose(row.line)
    if row.givens and not _is_row(row, sure):
        return Givens(row.line, row.givens, row.remark)
    return row


def _is_comment(row: Row, sure: list[Row], width: int) -> bool:
    """`# 4 9 9 2` is a row if it fits the grid, and a mistyped row if it nearly does."""
    if len(row.cells) == width or sure[0].may_be_comment:
        return False
    return not width or abs(len(row.cells) - width) > 1 or not _could_be_row(row.line.text, sure)


def _could_be_row(comment: str, rows: list[Row]) -> bool:
    """Not if the grid has another separator, or another mark for blocks."""
    if separator_of(comment) != separator_of(rows[-1].line.text):
        return False
    return any("#" in row.typed for row in rows) or not any(row.has_block for row in rows)


def _is_row(doubtful: Row, sure: list[Row]) -> bool:
    """A line that could list givens is a row if it is as wide as the grid, and touches it or lies inside it."""
    if not sure:
        return len(doubtful.cells) > 1
    # Mostly empty cells, as a spreadsheet saves a short line.
    is_padded = doubtful.cells.count(EMPTY) * 2 > len(doubtful.cells) + 1 and doubtful.cells[-1] == EMPTY
    if is_padded or len(doubtful.cells) != usual_width(sure):
        return False
    if BLOCK in doubtful.cells:
        # Among entries of many lengths, `15 x` is a given and not an entry with a block.
        below_size = list(dropwhile(size_in, sure)) or sure
        if any(len(row.cells) != len(doubtful.cells) for row in below_size):
            return False
        if len(doubtful.cells) > 2 and below_size[0].line.number < doubtful.line.number < sure[-1].line.number:
            return True
    return any(abs(row.line.number - doubtful.line.number) == 1 for row in sure)


def _account_for_text(items: list[Row | Givens | Prose], rows: list[Row], width: int, transcript: Transcript) -> None:
    """Makes the title and the notes of all that is not cells or givens."""
    first_row = next((row.line.number for row in rows if max(row.cells) > BLOCK and not size_in(row)), None)
    if first_row is None and rows:
        first_row = rows[0].line.number
    height = sum(bool(row.written) for row in rows)
    size = sorted((width, height))
    for item in items:
        number = item.line.number
        if not isinstance(item, Prose):
            if could_matter(item.remark):
                transcript.findings.append(SetAside(item.remark, line=number))
            continue
        is_above = first_row is None or number < first_row
        if is_above and sorted(size_in(item)) == size:
            continue
        _check_prose(item, rows, width, is_above)
        if item.is_comment and not could_matter(item.text):
            continue
        if is_above and not (transcript.title or item.is_comment or OPTION_NAME.match(item.text)):
            transcript.title = item.text
        else:
            transcript.findings.append(SetAside(item.text, line=number))


def _check_prose(prose: Prose, rows: list[Row], width: int, is_above: bool) -> None:
    """Refuses a line that was meant as a row, as givens or as an option."""
    number, text = prose.line
    if prose.is_comment:
        if rows and _could_be_row(text, rows) and is_mistyped_row(text, width):
            _refuse_bad_cell(prose.line)
        return
    if (is_mistyped_row(text, width) and not size_in(prose)) or not (is_above or WORD.search(text)):
        _refuse_bad_cell(prose.line)
    if "=" in text and GIVEN_PAIR.search(text):
        raise PuzzleError(f"{quoted(prose.text)} is not a list of givens such as 15=L, 1=A", number)
    if _OPTION_WITHOUT_COLON.match(prose.text):
        raise PuzzleError(f"{quoted(prose.text)} is not an option; write one with a colon, as in lang: it", number)


def _refuse_bad_cell(line: Line) -> None:
    for column, cell in enumerate(cells_in(line.text), 1):
        if not content_of(cell):
            hint = "; write a given letter with its number, as in 5=u" if cell.isalpha() and len(cell) == 1 else ""
            raise PuzzleError(f"cell {column}, {quoted(cell)}, is not a number or a block{hint}", line.number)


def _copy_rows(rows: list[Row], transcript: Transcript) -> None:
    for i, row in enumerate(rows, 1):
        transcript.rows.append([BLOCK if cell == EMPTY else cell for cell in row.cells])
        transcript.lines.append(row.line.number)
        for j, content in enumerate(map(content_of, row.typed), 1):
            if content and content.letter:
                transcript.givens.append(Mark(content.number, content.letter, row.line.number, (i, j)))
    transcript.givens.sort(key=lambda mark: mark.line or 0)


def _check_blocks(rows: list[Row], transcript: Transcript) -> None:
    """Where blocks are written in two ways, one of them may be no block."""
    empty = [(i, j) for i, row in enumerate(rows, 1) for j, cell in enumerate(row.cells, 1) if cell == EMPTY]
    if 0 < len(empty) < sum(row.cells.count(BLOCK) for row in rows):
        transcript.findings.append(ReadAsBlock(cells=tuple(empty)))
    with_zero = [row for row in rows if "0" in row.typed]
    if not with_zero or {cell for row in transcript.rows for cell in row} != _ALPHABET_FROM_ZERO:
        return
    other_marks = [
        typed for row in rows for typed, cell in zip(row.typed, row.cells) if cell <= BLOCK and not typed.isdecimal()
    ]
    if other_marks:
        cause = "is 0 a block here, or a letter? Write 26 for a letter, or use one mark for all blocks"
        raise PuzzleError(cause, with_zero[0].line.number)
