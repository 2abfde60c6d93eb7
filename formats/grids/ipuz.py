"""Codewords in JSON: ipuz, and plain nested lists."""

import html
from collections.abc import Iterator
from typing import Any

import orjson

from solekey.formats.grids.transcript import Mark, Transcript, cell_number, check_size
from solekey.formats.json_text import json_text
from solekey.formats.markup import without_html
from solekey.formats.settings import Statement, statements_of, typed_statements
from solekey.formats.text import regular
from solekey.model.codeword import Codeword
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Cell, Finding
from solekey.model.findings.reading import SavedLetters, UnknownField
from solekey.model.letters import capitals
from solekey.model.puzzle import given_values

CODED = "http://crosswordnexus.com/ipuz/coded#1"
# ipuz lets a program keep fields of its own under a name with a colon.
_OPTIONS = "solekey:options"
_GRID_FIELDS = ("puzzle", "grid", "entries")
_SETTINGS = ("lang", "allow", "confirm", "reject", "min_length", "strict")
_GIVEN_FIELDS = ("given", "givens", "starters")


def load_json(text: str) -> dict[str, Any]:
    if text.lstrip().startswith("ipuz("):
        text = text.replace("ipuz(", "", 1).rstrip("); \n")
    try:
        document = _loaded(text)
    except orjson.JSONDecodeError as error:
        raise PuzzleError(f"not valid JSON: {error.msg} at column {error.colno}", error.lineno) from None
    return document if isinstance(document, dict) else {"grid": document}


def _loaded(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        # A word processor curls the quotes round strings too.
        return orjson.loads(regular(text))


def title_of(document: dict[str, Any]) -> str:
    title = str(document.get("title") or "")
    return without_html(title) if "kind" in document else title


def cells_of(document: dict[str, Any], name: str, is_list: bool = False) -> Iterator[tuple[Cell, Any]]:
    rows = document.get(name)
    if not isinstance(rows, list) or not rows or not all(isinstance(row, list) for row in rows):
        raise PuzzleError(f'"{name}" must be a list of rows, each a list of cells')
    check_size(1 if is_list else len(rows), max(map(len, rows)))
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]) and not is_list:
            raise PuzzleError(f'row {i} of "{name}" has {len(row)} cells, and row 1 has {len(rows[0])}')
        yield from (((i, j), cell) for j, cell in enumerate(row, 1))


def bars_of(document: dict[str, Any], cell: Any) -> str:
    style = cell.get("style") if isinstance(cell, dict) else None
    if isinstance(style, str) and isinstance(document.get("styles"), dict):
        style = document["styles"].get(style)
    return str(style.get("barred", "")).upper() if isinstance(style, dict) else ""


def is_block(document: dict[str, Any], value: Any) -> bool:
    """Or a cell left out of the grid, which is the same to a solver."""
    if value is None or str(value) == str(document.get("block", "#")):
        return True
    return value in ("", "#") and value != document.get("empty")


def _is_empty(document: dict[str, Any], value: Any) -> bool:
    return str(value) in ("0", str(document.get("empty", 0)))


def _letters(document: dict[str, Any], cell: Any) -> set[str]:
    """All that a cell of `solution` or `saved` allows. It may be a list of values, or hold one for each direction."""
    if isinstance(cell, dict):
        cell = [value for name, value in cell.items() if name not in ("style", "cell")]
    values = cell if isinstance(cell, list) else [cell]
    flat = [item for value in values for item in (value if isinstance(value, list) else [value])]
    return {str(value) for value in flat if not is_block(document, value) and not _is_empty(document, value)}


def solution_of(document: dict[str, Any]) -> Iterator[tuple[Cell, str | None]]:
    """Each cell's letter: "" for a block, and None where the file has no letter or several."""
    for place, cell in cells_of(document, "solution"):
        letters = _letters(document, cell)
        if len(letters) == 1:
            yield place, letters.pop()
        elif not letters and is_block(document, cell.get("value") if isinstance(cell, dict) else cell):
            yield place, ""
        else:
            yield place, None


def read_document(document: dict[str, Any]) -> tuple[Transcript, tuple[Statement, ...]]:
    """The puzzle, and the options that it sets."""
    name = next((name for name in _GRID_FIELDS if name in document), "grid")
    is_ipuz = "kind" in document and name == "puzzle"
    if is_ipuz and CODED.partition("#")[0] not in str(document["kind"]):
        raise PuzzleError(f'this ipuz file is not a codeword: its "kind" lacks {CODED}')
    transcript = Transcript(is_list=name == "entries", title=title_of(document))
    numbers: dict[Cell, int] = {}
    for place, cell in cells_of(document, name, transcript.is_list):
        transcript.add_bars(place, bars_of(document, cell))
        numbers[place], letter = _number_and_letter(document, cell, place, is_ipuz)
        if place[1] == 1:
            transcript.rows.append([])
        transcript.rows[-1].append(numbers[place])
        if letter:
            transcript.givens.append(Mark(numbers[place], letter, None, place))
    if "kind" in document and document.get("solution"):
        solved = [(place, letter) for place, letter in solution_of(document) if letter and numbers.get(place)]
        transcript.answer = [Mark(numbers[place], letter, None, place) for place, letter in solved]
    if "kind" in document and _has_unused_letters(document, numbers, transcript.givens):
        transcript.findings.append(SavedLetters("saved"))
    return transcript, _options(document, name, transcript.findings)


def _number_and_letter(document: dict[str, Any], cell: Any, place: Cell, is_ipuz: bool) -> tuple[int, str]:
    """0 for a block, and "" where no letter is given."""
    value = None
    if isinstance(cell, dict):
        cell, value = cell.get("cell"), cell.get("value")
    elif isinstance(cell, list) and len(cell) == 2:
        cell, value = cell
    where = "row {}, column {}".format(*place)
    letter = "".join(sorted(_letters(document, value))) if value else ""
    if is_block(document, cell):
        number = 0
    elif is_ipuz and _is_empty(document, cell):
        raise PuzzleError(f"{where} has no number")
    else:
        number = cell_number(cell, where)
    if letter and not number:
        raise PuzzleError(f"{where} has a letter but no number")
    return number, letter


def _has_unused_letters(document: dict[str, Any], numbers: dict[Cell, int], givens: list[Mark]) -> bool:
    """Whether `saved` says more than the givens do."""
    given = {mark.number: mark.letter.lower() for mark in givens}
    rows = document.get("saved")
    for i, row in enumerate(rows if isinstance(rows, list) else [], 1):
        for j, cell in enumerate(row if isinstance(row, list) else [row], 1):
            letters = {letter.strip().lower() for letter in _letters(document, cell)}
            if letters - {"", given.get(numbers.get((i, j), 0))}:
                return True
    return False


def _options(document: dict[str, Any], grid_field: str, findings: list[Finding]) -> tuple[Statement, ...]:
    stored = document.get(_OPTIONS) or {}
    if not isinstance(stored, dict):
        raise PuzzleError(f'"{_OPTIONS}" must be an object, such as {{"lang": "it"}}')
    fields = list(stored.items())
    if "kind" not in document:
        fields += [field for field in document.items() if field[0] not in (grid_field, "title", "block", _OPTIONS)]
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
            findings.append(UnknownField(field))
    return tuple(statements)


def write_ipuz(puzzle: Codeword, options: dict[str, Any], key: str | None) -> str:
    if puzzle.is_list:
        raise PuzzleError("a list of entries has no grid to write as ipuz; export it to csv")
    givens, rows = given_values(puzzle), puzzle.grid

    def cell(row: int, column: int, number: int) -> object:
        fields: dict[str, object] = {}
        if str(number) in givens:
            fields["value"] = capitals(givens[str(number)])
        if bars := "".join(side for way, side in ("aR", "dB") if (row, column, way) in puzzle.bars):
            fields["style"] = {"barred": bars}
        return {"cell": number or "#", **fields} if fields else number or "#"

    document: dict[str, object] = {
        "version": "http://ipuz.org/v2",
        "kind": ["http://ipuz.org/crossword#1", CODED],
        **({"title": html.escape(puzzle.title, quote=False)} if puzzle.title else {}),
        "dimensions": {"width": len(rows[0]), "height": len(rows)},
        "puzzle": [[cell(i, j, number) for j, number in enumerate(row, 1)] for i, row in enumerate(rows, 1)],
        "clues": {},
    }
    if key:
        document["solution"] = [list(capitals(row)) for row in puzzle.filled(key).split("\n")]
    if options:
        document[_OPTIONS] = options
    return json_text(document) + "\n"
