"""The lines of a whole text. One that could be a row or something else is settled by the rows near it."""

from itertools import dropwhile, pairwise

from solekey.formats.grids.text.cells import EMPTY, LONE_LETTER, TextCell
from solekey.formats.grids.text.lines import WIDE_GAP, GridLine, lines_in
from solekey.formats.text import check_length

# How many rows on each side of a line show what it stands among.
_NEIGHBOURS = 3


def classified_lines(text: str) -> list[GridLine]:
    lines: list[GridLine] = []
    run_length = 0
    for line in lines_in(text):
        # Refuse one endless grid now, and not after reading all of it.
        is_evenly_spaced = len(lines) > 1 and line.number - lines[-1].number == lines[-1].number - lines[-2].number
        run_length = run_length + len(line.text) if line.kind == "row" and is_evenly_spaced else 0
        check_length(run_length)
        lines.append(line)
    _number_paragraphs([line for line in lines if line.kind != "gap"])
    # The rows under another `title:` are no neighbours.
    titles = [place for place, line in enumerate(lines) if line.option and line.option.name == "title"]
    for start, end in pairwise([0, *titles[1:], len(lines)]):
        _settle(lines[start:end])
    return lines


def _settle(lines: list[GridLine]) -> None:
    rows = [line for line in lines if line.kind == "row"]
    passed = 0
    for line in lines:
        if line.kind == "row":
            passed += 1
        elif line.may_be_row:
            above, below = rows[max(passed - _NEIGHBOURS, 0) : passed], rows[passed : passed + _NEIGHBOURS]
            if _is_row(line, above, below):
                line.kind = "row"


def _number_paragraphs(lines: list[GridLine]) -> None:
    rows = [line for line in lines if line.kind == "row" or (line.may_be_row and not _is_short(line))]
    # In a file that is double-spaced, one empty line is no break.
    spacing = min((later.number - earlier.number for earlier, later in pairwise(rows)), default=1)
    for earlier, later in pairwise(lines):
        later.paragraph = earlier.paragraph + (later.number - earlier.number > spacing)


def _is_short(line: GridLine) -> bool:
    """A lone number or a single given, which is often typed closer than the rows are."""
    return len(line.written) <= (2 if line.kind == "givens" else 1)


def _is_row(line: GridLine, above: list[GridLine], below: list[GridLine]) -> bool:
    """A line that could be a row is one if it has the width and the separator of the rows beside it."""
    near = above + below
    if not near:
        return line.kind != "text" and len(line.cells) > 1
    marks = {cell.text for row in near for cell in _without_margins(row) if cell.is_block}
    is_among_entries = not marks and len({len(row.cells) for row in near}) > 1
    if line.kind == "comment":
        # It may be a row that is a cell short or long, unless the grid has another mark for blocks.
        return not is_among_entries and _fits(line, above, below, slack=1 if marks <= {"#"} else 0)
    fits = not is_among_entries and _fits(line, above, below)
    is_narrow = all(len(row.cells) <= 2 for row in near)
    if line.kind == "size":
        is_entry = not marks and len(line.size) == len(_without_margins(line)) == 2
        has_spaces_for_blocks = not marks and any(WIDE_GAP.search(row.text) for row in near)
        return is_entry or has_spaces_for_blocks or (fits and (is_narrow or "" in marks))
    beside = [row for row in above[-1:] + below[:1] if row.paragraph == line.paragraph]
    is_inside = [abs(row.number - line.number) for row in beside] == [1, 1]
    if line.kind == "givens" and len(line.written) <= max(len(line.cells) // 2, 2):
        # A short line, which a spreadsheet may have padded, is a row only in a narrow grid or among empty blocks.
        is_in_narrow_grid = is_narrow and bool(beside) and line.cells[-1].number != LONE_LETTER
        return fits and (is_in_narrow_grid or (is_inside and "" in marks))
    has_lone_letter = any(cell.number == LONE_LETTER for cell in line.cells)
    return (fits and bool(beside)) or (is_inside and is_among_entries and has_lone_letter)


def _without_margins(row: GridLine) -> list[TextCell]:
    return list(dropwhile(lambda cell: cell.number == EMPTY, row.written))


def _fits(line: GridLine, above: list[GridLine], below: list[GridLine], slack: int = 0) -> bool:
    """It takes two rows to show a grid's width, since one entry of a list may be as long by chance."""
    near = above[-2:] + below[:2]
    alike = [row for row in near if row.separator == line.separator and abs(len(row.cells) - len(line.cells)) <= slack]
    widths = [len(row.cells) for row in alike]
    return any(widths.count(width) >= min(len(near), 2) for width in widths)
