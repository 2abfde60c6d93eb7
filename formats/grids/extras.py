"""Numbers that fit a grid's shape but may be no part of it: rulers, or a second codeword. `form:` keeps them all."""

from solekey.formats.grids.lines import Prose, Row
from solekey.formats.grids.rulers import counts_up, doubtful_edge, has_both_rulers
from solekey.formats.grids.wholeness import start_of_second_grid
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsLabel, SetAside


def without_extras(rows: list[Row], findings: list[Finding]) -> list[Row]:
    """Takes off what is surely a ruler, and raises an error for what is in doubt."""
    if has_both_rulers([row.cells for row in rows]):
        header, *rows = rows
        findings.append(SetAside(Prose(header.line).text, line=header.line.number))
        findings.append(ReadAsLabel(f"{rows[0].typed[0]} ... {rows[-1].typed[0]}", line=rows[0].line.number))
        rows = [row._replace(typed=row.typed[1:], cells=row.cells[1:]) for row in rows]
    numbers = [row.cells for row in rows]
    if edge := doubtful_edge(numbers):
        counted = "rows" if edge == "first column" else "columns"
        row = rows[-1] if edge == "last row" else rows[0]
        raise PuzzleError(
            f"does the {edge} only number the {counted}? If so, delete it; "
            "if it is part of the codeword, add the line `form: grid`",
            row.line.number,
        )
    if start := start_of_second_grid(numbers):
        raise PuzzleError(
            "does a second codeword start here? If so, start each with a `title:` line; "
            "if it is all one grid, add the line `form: grid`",
            rows[start].line.number,
        )
    return rows


def check_unnumbered(entries: list[Row]) -> None:
    if counts_up([entry.cells[0] for entry in entries]):
        raise PuzzleError(
            "does the first number of each line only count the entries? If so, delete those numbers; "
            "if they are letters, add the line `form: entries`",
            entries[0].line.number,
        )
