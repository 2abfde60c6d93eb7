"""Rows of cells to a rectangle or a list of entries."""

from collections import Counter
from dataclasses import replace

from solekey.formats.grids.text.cells import BLOCK, EMPTY
from solekey.formats.grids.text.lines import GridLine
from solekey.formats.grids.text.rulers import counts_up, doubt_about, has_both_rulers
from solekey.formats.grids.transcript import check_size
from solekey.formats.phrases import counted, quoted
from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import Note, SetAside


def usual_width(rows: list[GridLine]) -> int:
    return Counter(len(row.cells) for row in rows).most_common(1)[0][0]


def without_margins(rows: list[GridLine]) -> list[GridLine]:
    """Drops the empty columns that a spreadsheet leaves beside a table."""
    left = min(next(j for j, cell in enumerate(row.cells) if cell.number != EMPTY) for row in rows)
    right = max(len(row.written) for row in rows)
    if not left and right == max(len(row.cells) for row in rows):
        return rows
    return [replace(row, cells=row.cells[left:right]) for row in rows]


def is_list(rows: list[GridLine], findings: list[Finding]) -> bool:
    if any(row.has_block for row in rows):
        return False
    lengths = [len(row.written) for row in rows]
    (usual, often), *others = Counter(lengths).most_common()
    if not others:
        if len(rows) not in (1, usual) and len(rows) <= limits.GRID_SIDE:
            findings.append(Note("read-as-grid"))
        return len(rows) > limits.GRID_SIDE
    if len({len(row.cells) for row in rows}) == 1:
        # Padded by a spreadsheet. A grid whose blocks are all on the right has a row of one cell, or tapers.
        return min(lengths) > 1 and lengths not in (sorted(lengths), sorted(lengths, reverse=True))
    odd_length, _ = others[0]
    if len(rows) > 2 and often == len(rows) - 1 and abs(odd_length - usual) == 1:
        raise PuzzleError(
            f"this row has {counted(odd_length, 'cell')} and the others have {usual}. If it is a grid, mend the "
            "row; if each line is an entry, add the line `form: entries`",
            rows[lengths.index(odd_length)].number,
        )
    return True


def as_entries(rows: list[GridLine], is_stated: bool) -> list[GridLine]:
    for row in rows:
        check_size(1, len(row.written), row.number)
        if len(row.written) < 2 or row.has_block:
            raise PuzzleError("an entry is two or more numbers, with no block", row.number)
    if not is_stated and counts_up([row.cells[0].number for row in rows]):
        raise PuzzleError(
            "does the first number of each line only count the entries? If so, delete those numbers; "
            "if they are letters, add the line `form: entries`",
            rows[0].number,
        )
    return [replace(row, cells=row.written) for row in rows]


def check_rectangle(rows: list[GridLine], gaps: list[GridLine]) -> None:
    gaps = [gap for gap in gaps if rows[0].number < gap.number < rows[-1].number]
    is_double_spaced = len(gaps) == len(rows) - 1
    if gaps and not is_double_spaced and not any(cell.number == BLOCK for row in rows for cell in row.cells):
        raise PuzzleError("is this empty row a row of blocks? If so write # in it; if not, delete it", gaps[0].number)
    width = usual_width(rows)
    check_size(len(rows), width, rows[0].number)
    for i, row in enumerate(rows, 1):
        length = len(row.cells)
        if length != width:
            cause = f"row {i} has {counted(length, 'cell')}, and the others have {width}: "
            cause += f"it stops after column {length}" if length < width else f"it goes on after column {width}"
            if row.remark:
                cause += f", and {quoted(row.remark)} is read as a remark"
            raise PuzzleError(cause, row.number)


def without_rulers(rows: list[GridLine], findings: list[Finding]) -> list[GridLine]:
    """Takes off what is surely a ruler, and raises an error for what is in doubt."""
    numbers = [row.numbers for row in rows]
    if has_both_rulers(numbers):
        header, *rows = rows
        findings.append(SetAside(header.prose, line=header.number))
        labels = f"{rows[0].cells[0].text} ... {rows[-1].cells[0].text}"
        findings.append(Note("read-as-label", labels, line=rows[0].number))
        return without_rulers([replace(row, cells=row.cells[1:]) for row in rows], findings)
    if doubt := doubt_about(numbers):
        question, index = doubt
        raise PuzzleError(f"{question}; if it is all one grid, add the line `form: grid`", rows[index].number)
    return rows
