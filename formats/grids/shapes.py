"""Rows of cells to a rectangle or a list of entries."""

from collections import Counter
from collections.abc import Sequence

from solekey.formats.grids.cells import BLOCK, EMPTY
from solekey.formats.grids.lines import Row, size_in
from solekey.formats.grids.transcript import check_size
from solekey.formats.phrases import counted, quoted
from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsGrid


def usual_width(rows: Sequence[Row]) -> int:
    widths = [len(row.cells) for row in rows]
    return Counter(widths).most_common(1)[0][0]


def without_margins(rows: list[Row]) -> list[Row]:
    """Drops the empty rows and columns that a spreadsheet leaves round a table."""
    used = [i for i, row in enumerate(rows) if row.written]
    if not used:
        return []
    left = min(next(j for j, cell in enumerate(rows[i].cells) if cell != EMPTY) for i in used)
    right = max(len(row.written) for row in rows)
    return [
        Row(row.line, row.typed[left:right], row.cells[left:right] or [EMPTY], row.remark, row.givens)
        for row in rows[used[0] : used[-1] + 1]
    ]


def without_size(rows: list[Row]) -> list[Row]:
    """Drops a first line or two that give the grid's size, if they do give it."""
    if not size_in(rows[0]):
        return rows
    # The size may take two lines, one number on each.
    for taken in (2, 1):
        size = [number for row in rows[:taken] for number in row.written]
        rest = [row for row in rows[taken:] if row.written]
        if not rest or len(size) > 2 or not all(map(size_in, rows[:taken])):
            continue
        width, height = usual_width(rest), len(rest)
        if width <= 2:
            # Every row of so narrow a grid looks like a size.
            continue
        # One number is the side of a square.
        if sorted((size[0], size[-1])) == sorted((width, height)):
            return without_margins(rows[taken:])
        if len(size) == taken and len(rows[0].cells) == 1:
            cause = f"this is not the size of the grid, which has {height} rows of {width}"
            raise PuzzleError(cause, rows[0].line.number)
    return rows


def is_list(rows: list[Row], findings: list[Finding]) -> bool:
    rows = [row for row in rows if row.written]
    if any(row.has_block for row in rows):
        return False
    lengths = [len(row.written) for row in rows]
    (usual, often), *others = Counter(lengths).most_common()
    if not others:
        if len(rows) not in (1, usual) and len(rows) <= limits.GRID_SIDE:
            findings.append(ReadAsGrid())
        return len(rows) > limits.GRID_SIDE
    if len({len(row.cells) for row in rows}) == 1:
        # Padded by a spreadsheet. A grid whose blocks are all on the right has a row of one cell, or tapers.
        return min(lengths) > 1 and lengths not in (sorted(lengths), sorted(lengths, reverse=True))
    odd_length, _ = others[0]
    is_one_row_odd = len(rows) > 2 and often == len(rows) - 1
    if is_one_row_odd and abs(odd_length - usual) == 1:
        odd = rows[lengths.index(odd_length)]
        raise PuzzleError(
            f"this row has {counted(len(odd.cells), 'cell')} and the others have {usual}. If it is a grid, mend the "
            "row; if each line is an entry, add the line `form: entries`",
            odd.line.number,
        )
    return True


def as_entries(rows: list[Row]) -> list[Row]:
    entries = [row._replace(cells=row.written) for row in rows if row.written]
    for row in entries:
        check_size(1, len(row.cells), row.line.number)
        if len(row.cells) < 2 or row.has_block:
            raise PuzzleError("an entry is two or more numbers, with no block", row.line.number)
    return entries


def as_grid(rows: list[Row]) -> list[Row]:
    gaps = [row for row in rows if not row.written]
    rows = [row for row in rows if row.written]
    is_double_spaced = len(gaps) == len(rows) - 1
    if gaps and not is_double_spaced and not any(BLOCK in row.cells for row in rows):
        cause = "is this empty row a row of blocks? If so write # in it; if not, delete it"
        raise PuzzleError(cause, gaps[0].line.number)
    width = usual_width(rows)
    check_size(len(rows), width, rows[0].line.number)
    for i, row in enumerate(rows, 1):
        length = len(row.cells)
        if length != width:
            cause = f"row {i} has {counted(length, 'cell')}, and the others have {width}: "
            cause += f"it stops after column {length}" if length < width else f"it goes on after column {width}"
            if row.remark:
                cause += f", and {quoted(row.remark)} is read as a remark"
            raise PuzzleError(cause, row.line.number)
    return rows
