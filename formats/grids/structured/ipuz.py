"""Codewords in JSON: ipuz, and plain nested lists."""

import html
import re
from typing import Any

import orjson

from solekey.formats.grids.numerals import cell_number
from solekey.formats.grids.structured.ipuz_cells import (
    Document,
    bars_of,
    cells_of,
    is_block,
    is_empty,
    letters_in,
    solution_of,
)
from solekey.formats.grids.transcript import Mark, Transcript
from solekey.formats.json_text import json_text
from solekey.formats.phrases import cell_name
from solekey.formats.settings import Statement, statements_of, typed_statements
from solekey.formats.text import regular
from solekey.model.codeword import Codeword
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Cell, Finding
from solekey.model.findings.reading import Note
from solekey.model.letters import capitals
from solekey.model.puzzle import given_values

CODED = "http://crosswordnexus.com/ipuz/coded#1"
# ipuz lets a program keep fields of its own under a name with a colon.
_OPTIONS = "solekey:options"
_GRID_FIELDS = ("puzzle", "grid", "entries")
_SETTINGS = ("lang", "allow", "confirm", "reject", "min_length", "strict", "so_far")
_GIVEN_FIELDS = ("given", "givens", "starters")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>")
# Only the tags that format text, so that the title "A<B or C>D" stays whole.
_TAG = re.compile(r"(?i)</?(?:a|b|i|s|u|p|em|strong|big|small|su[bp]|span|div|font|h\d)(?:\s+[\w-]+=[^<>]*)?>")


def load_json(text: str) -> Document:
    # Early ipuz files wrap the JSON in a call.
    if text.lstrip().startswith("ipuz("):
        text = text.replace("ipuz(", "", 1).rstrip("); \n")
    try:
        document = _loaded(text)
    except orjson.JSONDecodeError as error:
        raise PuzzleError(f"not valid JSON: {error.msg} at column {error.colno}", error.lineno) from None
    return document if isinstance(document, dict) else {}


def _loaded(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        # A word processor curls the quotes round strings too.
        return orjson.loads(regular(text))


def title_of(document: Document) -> str:
    title = str(document.get("title") or "")
    # Only ipuz has a "kind", and only there is a title HTML.
    if "kind" not in document:
        return title
    return " ".join(html.unescape(_TAG.sub("", _LINE_BREAK.sub(" ", title))).split())


def read_document(document: Document) -> tuple[Transcript, tuple[Statement, ...]]:
    """The puzzle, and the options that it sets."""
    name = next((name for name in _GRID_FIELDS if name in document), None)
    if not name:
        raise PuzzleError('there is no puzzle in it: this is JSON with no "grid" or "entries"')
    is_ipuz = "kind" in document and name == "puzzle"
    if is_ipuz and CODED.partition("#")[0] not in str(document["kind"]):
        raise PuzzleError(f'this ipuz file is not a codeword: its "kind" lacks {CODED}')
    transcript = Transcript(is_list=name == "entries", title=title_of(document))
    numbers: dict[Cell, int] = {}
    for place, cell in cells_of(document, name, transcript.is_list):
        number, letter = _number_and_letter(document, cell, place, is_ipuz)
        numbers[place] = number
        _, column = place
        if column == 1:
            transcript.rows.append([])
        transcript.rows[-1].append(number)
        transcript.add_bars(place, bars_of(document, cell))
        if letter:
            transcript.givens.append(Mark(number, letter, cell=place))
    if "kind" in document:
        solution = solution_of(document) if document.get("solution") else ()
        for place, answer in solution:
            if answer and numbers.get(place):
                transcript.answer.append(Mark(numbers[place], answer, cell=place))
        if _has_unused_letters(document, numbers, transcript.givens):
            transcript.findings.append(Note("saved-letters", "saved"))
    return transcript, _options(document, name, transcript.findings)


def _number_and_letter(document: Document, cell: Any, place: Cell, is_ipuz: bool) -> tuple[int, str]:
    """0 for a block, and "" where no letter is given."""
    value = None
    if isinstance(cell, dict):
        cell, value = cell.get("cell"), cell.get("value")
    elif isinstance(cell, list) and len(cell) == 2:
        cell, value = cell
    where = cell_name(place)
    letter = "".join(sorted(letters_in(document, value))) if value else ""
    if is_block(document, cell):
        number = 0
    elif is_ipuz and is_empty(document, cell):
        raise PuzzleError(f"{where} has no number")
    else:
        number = cell_number(cell, where)
    if letter and not number:
        raise PuzzleError(f"{where} has a letter but no number")
    return number, letter


def _has_unused_letters(document: Document, numbers: dict[Cell, int], givens: list[Mark]) -> bool:
    """Whether `saved` says more than the givens do."""
    given = {mark.number: mark.letter.lower() for mark in givens}
    rows = document.get("saved")
    if not isinstance(rows, list):
        return False
    for i, row in enumerate(rows, 1):
        cells = row if isinstance(row, list) else [row]
        for j, cell in enumerate(cells, 1):
            saved = {letter.strip().lower() for letter in letters_in(document, cell)}
            given_here = given.get(numbers.get((i, j), 0))
            if saved - {"", given_here}:
                return True
    return False


def _options(document: Document, grid_field: str, findings: list[Finding]) -> tuple[Statement, ...]:
    stored = document.get(_OPTIONS) or {}
    if not isinstance(stored, dict):
        raise PuzzleError(f'"{_OPTIONS}" must be an object, such as {{"lang": "it"}}')
    fields = list(stored.items())
    if "kind" not in document:
        # Plain JSON has its options beside the grid.
        already_read = (grid_field, "title", "block", _OPTIONS)
        fields += [(field, value) for field, value in document.items() if field not in already_read]
    statements: list[Statement] = []
    for field, value in fields:
        name = field.lower().replace("-", "_")
        if name in _SETTINGS:
            statements += statements_of({name: value})
        elif name in _GIVEN_FIELDS:
            statements += statements_of({"given": value or None})
        elif name == "answer":
            statements += typed_statements("answer", value or [])
        else:
            findings.append(Note("unknown-field", field))
    return tuple(statements)


def write_ipuz(puzzle: Codeword, options: dict[str, Any], key: str | None) -> str:
    if puzzle.is_list:
        raise PuzzleError("a list of entries has no grid to write as ipuz; export it to csv")
    givens = given_values(puzzle)
    document: Document = {"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/crossword#1", CODED]}
    if puzzle.title:
        document["title"] = html.escape(puzzle.title, quote=False)
    document["dimensions"] = {"width": len(puzzle.grid[0]), "height": len(puzzle.grid)}
    document["puzzle"] = [
        [_written_cell(puzzle, i, j, givens.get(str(number))) for j, number in enumerate(row, 1)]
        for i, row in enumerate(puzzle.grid, 1)
    ]
    document["clues"] = {}
    if key:
        document["solution"] = [list(capitals(row)) for row in puzzle.filled(key).split("\n")]
    if options:
        document[_OPTIONS] = options
    return json_text(document) + "\n"


def _written_cell(puzzle: Codeword, row: int, column: int, letter: str | None) -> object:
    label = puzzle.number_at((row, column)) or "#"
    barred = "".join(side for side, direction in (("R", "a"), ("B", "d")) if (row, column, direction) in puzzle.bars)
    if not letter and not barred:
        return label
    cell: dict[str, object] = {"cell": label}
    if letter:
        cell["value"] = capitals(letter)
    if barred:
        cell["style"] = {"barred": barred}
    return cell
