"""A user's pattern: rows of blocks, empty cells, and any letters that are already chosen."""

from pathlib import Path
from typing import NamedTuple

from solekey.formats.decoding import decode
from solekey.formats.files import read_bytes
from solekey.formats.grids.answers.letter_rows import letter_rows
from solekey.formats.grids.transcript import check_size
from solekey.formats.phrases import cell_name, counted, quoted
from solekey.formats.settings import statement_in
from solekey.formats.text import Line, check_length, is_letter, lower_case, regular
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.setting.codewords.layout import BLOCK, EMPTY, Layout
from solekey.vocabulary.languages import Language, spell

_BLOCK_MARKS = frozenset("#*█■")
_EMPTY_MARKS = frozenset([*".?_-□", ""])


class OwnPattern(NamedTuple):
    layout: Layout
    source: str
    # The line of the file that each row is on.
    lines: list[int]
    title: str
    findings: list[Finding]

    def error(self, cell: int, cause: str) -> PuzzleError:
        row, column = divmod(cell, self.layout.width)
        return PuzzleError(f"{cell_name((row + 1, column + 1))}: {cause}", self.lines[row], self.source)


def read_pattern(pattern: str | Path, language: Language, charset: str | None) -> OwnPattern:
    source = str(pattern) if isinstance(pattern, Path) else "the pattern"
    try:
        text = decode(read_bytes(pattern), charset) if isinstance(pattern, Path) else pattern
        own = _parsed(regular(text), source, language)
    except PuzzleError as error:
        raise error.at(source) from None
    in_entries = set[int]().union(*own.layout.runs())
    if not in_entries:
        raise PuzzleError("it has no entry of two or more cells", source=source)
    for cell, mark in enumerate(own.layout.cells):
        if mark != BLOCK and cell not in in_entries:
            raise own.error(cell, "this cell is in no entry; make it a block")
    return own


def _parsed(text: str, source: str, language: Language) -> OwnPattern:
    check_length(len(text))
    lines = []
    title = ""
    for number, line in enumerate(text.split("\n"), 1):
        statement = statement_in(line, number)
        if statement and (statement.name != "title" or title):
            raise PuzzleError("a pattern has only its rows and one title; give options with the command", number)
        if statement:
            title = statement.value
        elif line.strip():
            lines.append(Line(number, line))
    found = letter_rows(lines, has_title=bool(title))
    check_size(len(found.rows), found.width)
    cells = []
    for row, (number, marks) in enumerate(found.rows, 1):
        if len(marks) != found.width:
            raise PuzzleError(f"row {row} has {counted(len(marks), 'cell')}, and the others have {found.width}", number)
        for column, mark in enumerate(marks, 1):
            try:
                cells.append(_cell(mark, language))
            except PuzzleError as error:
                raise PuzzleError(f"{cell_name((row, column))}: {error.cause}", number) from None
    numbers = [number for number, _ in found.rows]
    return OwnPattern(Layout("".join(cells), found.width), source, numbers, title or found.title, found.findings)


def _cell(mark: str, language: Language) -> str:
    if mark in _BLOCK_MARKS:
        return BLOCK
    if mark in _EMPTY_MARKS:
        return EMPTY
    if len(mark) > 1 or not is_letter(mark):
        raise PuzzleError(f"{quoted(mark)} is not a letter, # for a block, or . for an empty cell")
    letter = spell(lower_case(mark), [language])
    if len(letter) > 1 or letter not in language.alphabet:
        raise PuzzleError(f"{quoted(mark)} is not one letter of a grid in {language.name}")
    return letter
