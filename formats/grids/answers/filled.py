"""Puzzles with their answers written in: grids of letters."""

from dataclasses import dataclass, field
from pathlib import Path

from solekey.formats.decoding import decode
from solekey.formats.files import read_bytes
from solekey.formats.grids.answers.letter_rows import letter_rows
from solekey.formats.grids.structured.ipuz import load_json, title_of
from solekey.formats.grids.structured.ipuz_cells import bars_of, cells_of, is_block, solution_of
from solekey.formats.grids.transcript import Transcript, check_size
from solekey.formats.markup import regular_markup
from solekey.formats.phrases import cell_name, counted, quoted
from solekey.formats.settings import Statement, statement_in
from solekey.formats.text import Line, check_length, is_letter, lower_case, regular
from solekey.model.codeword import Bar
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Cell, Finding

_BLOCK_MARKS = frozenset("#._-*█■ ")
_UNKNOWN = "?"
# The magic string of an Across Lite file, which some sites put after a preamble of their own.
_ACROSS_LITE = b"ACROSS&DOWN"
_LONGEST_PREAMBLE = 4096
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

    def add_title(self, title: str) -> None:
        if title:
            self.statements.append(Statement("title", " ".join(title.split())))


def read_filled(
    source: str | Path, ragged: bool = False, charset: str | None = None, partial: bool = False
) -> FilledGrid:
    """From text, ipuz or Across Lite. `ragged` allows rows of any length, and `partial` cells with no letter yet."""
    if isinstance(source, Path):
        data = read_bytes(source)
        if _ACROSS_LITE in data[:_LONGEST_PREAMBLE]:
            return _from_across_lite(data)
        source = decode(data, charset)
    text = regular_markup(source)
    if text.lstrip().startswith(("{", "ipuz(")):
        return _from_ipuz(text, partial)
    return _from_text(regular(text), ragged, partial)


def _letter(cell: str, place: Cell, partial: bool = False, line: int | None = None) -> str:
    """Nothing for a block, or for a letter that is not known yet."""
    if set(cell) <= _BLOCK_MARKS:
        return ""
    if set(cell) <= _BLOCK_MARKS | {_UNKNOWN}:
        if partial:
            return ""
        raise PuzzleError(
            f"{cell_name(place)}: {quoted(cell)} is not filled in; write a letter, or # for a block", line
        )
    letter = lower_case(cell)
    if len(letter) != 1 or not is_letter(letter):
        raise PuzzleError(f"{cell_name(place)}: {quoted(letter)} is not one letter or a block", line)
    return letter


def _from_text(text: str, ragged: bool, partial: bool) -> FilledGrid:
    check_length(len(text))
    grid = FilledGrid()
    lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if statement := statement_in(line, number):
            grid.statements.append(statement)
        elif line.strip(" \t,;") and not line.startswith(("sep=", "```")):
            lines.append(Line(number, line))
    has_title = any(statement.name == "title" for statement in grid.statements)
    rows, width, title, grid.findings = letter_rows(lines, has_title)
    grid.add_title(title)
    check_size(len(rows), width)
    for i, (number, cells) in enumerate(rows, 1):
        if len(cells) != width and not ragged:
            raise PuzzleError(f"row {i} has {counted(len(cells), 'cell')}, and the others have {width}", number)
        grid.rows.append([_letter(cell, (i, j), partial, number) for j, cell in enumerate(cells, 1)])
    return grid


def _from_ipuz(text: str, partial: bool) -> FilledGrid:
    document = load_json(text)
    barred = Transcript()
    blocks = set()
    cells = cells_of(document, "puzzle") if "puzzle" in document else ()
    for place, cell in cells:
        barred.add_bars(place, bars_of(document, cell))
        label = cell.get("cell", 0) if isinstance(cell, dict) else cell
        if is_block(document, label):
            blocks.add(place)
    grid = FilledGrid(bars=barred.bars)
    grid.add_title(title_of(document))
    for place, letter in solution_of(document):
        if letter is None and not partial and place not in blocks:
            raise PuzzleError(f"{cell_name(place)}: the solution has no letter here, or more than one")
        _, column = place
        if column == 1:
            grid.rows.append([])
        grid.rows[-1].append(_letter(letter or "", place, partial))
    return grid


def _from_across_lite(data: bytes) -> FilledGrid:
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
    grid = FilledGrid()
    grid.add_title(puzzle.title)
    # A diagramless puzzle writes its blocks as colons.
    solution = puzzle.solution.replace(":", ".")
    for i in range(puzzle.height):
        row = solution[i * puzzle.width : (i + 1) * puzzle.width]
        grid.rows.append([_letter(cell, (i + 1, j)) for j, cell in enumerate(row, 1)])
    return grid
