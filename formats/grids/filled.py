"""Puzzles with their answers written in: grids of letters."""

from dataclasses import dataclass, field
from pathlib import Path

from solekey.formats.decoding import decode
from solekey.formats.files import read_bytes
from solekey.formats.grids.letter_rows import letter_rows
from solekey.formats.grids.transcript import Transcript, check_size
from solekey.formats.markup import regular_markup
from solekey.formats.phrases import counted, quoted
from solekey.formats.settings import Statement, statement_in
from solekey.formats.text import Line, check_length, is_letter, lower, regular
from solekey.model.assertions import Given
from solekey.model.codeword import Bar, Codeword
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding

_MARKS = frozenset("#._-*?█■ ")
# A value of the solution state in an Across Lite header.
_NO_SOLUTION = 2


@dataclass
class FilledGrid:
    # A letter, or nothing for a block.
    rows: list[list[str]] = field(default_factory=list)
    bars: set[Bar] = field(default_factory=set)
    statements: list[Statement] = field(default_factory=list)
    # On lines that were set aside.
    findings: list[Finding] = field(default_factory=list)

    def titled(self, title: object) -> "FilledGrid":
        self.statements += [Statement("title", " ".join(str(title).split()))] if title else []
        return self


def read_filled(
    source: str | Path, ragged: bool = False, charset: str | None = None, partial: bool = False
) -> FilledGrid:
    """From text, ipuz or Across Lite. `partial` allows cells of an ipuz solution to have no letter yet."""
    if isinstance(source, Path):
        data = read_bytes(source)
        if b"ACROSS&DOWN" in data[:4096]:
            return _across_lite(data)
        source = decode(data, charset)
    text = regular_markup(source)
    return _ipuz(text, partial) if text.lstrip().startswith(("{", "ipuz(")) else _text(regular(text), ragged)


def _letter(cell: str, row: int, column: int, line: int | None = None) -> str:
    if set(cell) <= _MARKS:
        return ""
    if len(cell := lower(cell)) != 1 or not is_letter(cell):
        raise PuzzleError(f"row {row}, column {column}: {quoted(cell)} is not one letter or a block", line)
    return cell


def _text(text: str, ragged: bool) -> FilledGrid:
    check_length(len(text))
    grid, lines = FilledGrid(), []
    for number, line in enumerate(text.split("\n"), 1):
        if statement := statement_in(line, number):
            grid.statements.append(statement)
        elif line.strip(" \t,;") and not line.startswith(("sep=", "```")):
            lines.append(Line(number, line))
    has_title = any(statement.name == "title" for statement in grid.statements)
    rows, width, title, grid.findings = letter_rows(lines, has_title)
    grid.titled(title)
    check_size(len(rows), width)
    for i, (number, cells) in enumerate(rows, 1):
        if len(cells) != width and not ragged:
            raise PuzzleError(f"row {i} has {counted(len(cells), 'cell')}, and the others have {width}", number)
        grid.rows.append([_letter(cell, i, j, number) for j, cell in enumerate(cells, 1)])
    return grid


def _ipuz(text: str, partial: bool) -> FilledGrid:
    from solekey.formats.grids.ipuz import bars_of, cells_of, is_block, load_json, solution_of, title_of

    document, barred = load_json(text), Transcript()
    blocks = set()
    for place, cell in cells_of(document, "puzzle") if "puzzle" in document else ():
        barred.add_bars(place, bars_of(document, cell))
        if is_block(document, cell.get("cell", 0) if isinstance(cell, dict) else cell):
            blocks.add(place)
    grid = FilledGrid(bars=barred.bars).titled(title_of(document))
    for (row, column), letter in solution_of(document):
        if letter is None and not partial and (row, column) not in blocks:
            raise PuzzleError(f"row {row}, column {column}: the solution has no letter here, or more than one")
        if column == 1:
            grid.rows.append([])
        grid.rows[-1].append(_letter(letter or "", row, column))
    return grid


def _across_lite(data: bytes) -> FilledGrid:
    import puz

    try:
        puzzle = puz.load(data)
        has_rebus = puzzle.has_rebus() and puzzle.rebus().get_rebus_squares()
    except Exception:  # puzpy reports damage as whatever error it first meets
        raise PuzzleError("a damaged Across Lite file") from None
    # Such a file says so, or fills every white cell with one stand-in.
    is_withheld = puzzle.solution_state == _NO_SOLUTION or len(set(puzzle.solution) - set(".:")) < 2
    if is_withheld or set(puzzle.solution) & set("-? "):
        raise PuzzleError("this Across Lite file has no solution in it, or only part of one")
    if puzzle.is_solution_locked() or has_rebus:
        raise PuzzleError("its solution is scrambled, or has several letters in a cell")
    check_size(puzzle.height, puzzle.width)
    rows = [puzzle.solution[i * puzzle.width :][: puzzle.width].replace(":", ".") for i in range(puzzle.height)]
    letters = [[_letter(cell, i, j) for j, cell in enumerate(row, 1)] for i, row in enumerate(rows, 1)]
    return FilledGrid(letters).titled(puzzle.title)


def written_letters(
    puzzle: Codeword, source: str | Path, charset: str | None = None
) -> tuple[list[Given], list[Finding]]:
    """What a filled grid says of each number. A cell with no letter says nothing."""
    filled = read_filled(source, puzzle.is_list, charset, partial=True)
    rows, numbers = filled.rows, puzzle.grid
    if len(rows) != len(numbers):
        raise PuzzleError(f"the answer has {counted(len(rows), 'row')}, and the puzzle has {len(numbers)}")
    givens = []
    for i, (letters, cells) in enumerate(zip(rows, numbers), 1):
        row = [number for number in cells if number or not puzzle.is_list]
        if len(letters) != len(row) or any(letter and not number for letter, number in zip(letters, row)):
            raise PuzzleError(f"row {i} of the answer does not have the shape of the puzzle's")
        givens += [Given(str(number), letter) for letter, number in zip(letters, row) if letter]
    return list(dict.fromkeys(givens)), filled.findings
