"""Codewords in JSON: ipuz, and plain nested lists."""

from collections.abc import Iterator
from typing import Any

import orjson

from solekey.formats.codewords import Mark, Transcript, cell_number, check_size
from solekey.formats.settings import Statement, statements_of
from solekey.model.codeword import Cell, Codeword
from solekey.model.errors import PuzzleError
from solekey.model.phrases import capitals

CODED = "http://crosswordnexus.com/ipuz/coded#1"
# ipuz lets a program keep fields of its own under a name with a colon.
_OPTIONS = "solekey:options"


def load_json(text: str) -> dict[str, Any]:
    if text.lstrip().startswith("ipuz("):
        text = text.replace("ipuz(", "", 1).rstrip("); \n")
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise PuzzleError(f"not valid JSON: {error.msg} at column {error.colno}", error.lineno) from None
    return document if isinstance(document, dict) else {"grid": document}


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


def solution_of(document: dict[str, Any]) -> Iterator[tuple[Cell, str]]:
    for place, cell in cells_of(document, "solution"):
        letter = cell.get("value") if isinstance(cell, dict) else cell
        yield place, letter if isinstance(letter, str) and letter not in (document.get("block", "#"), "0") else ""


def read_json(text: str) -> tuple[Transcript, tuple[Statement, ...]]:
    """The puzzle, and the options that it sets."""
    document = load_json(text)
    name = next((name for name in ("puzzle", "grid", "entries") if name in document), "grid")
    if "kind" in document and name == "puzzle" and CODED.partition("#")[0] not in str(document["kind"]):
        raise PuzzleError(f'this ipuz file is not a codeword: its "kind" lacks {CODED}')
    transcript = Transcript(is_list=name == "entries", title=str(document.get("title") or ""))
    for place, cell in cells_of(document, name, transcript.is_list):
        transcript.add_bars(place, bars_of(document, cell))
        letter = None
        if isinstance(cell, dict):
            letter = cell.get("value")
            cell = cell.get("cell")
        elif isinstance(cell, list) and len(cell) == 2:
            cell, letter = cell
        where = "row {}, column {}".format(*place)
        number = 0 if cell in (None, "", "#", document.get("block", "#")) else cell_number(cell, where)
        if not number and name == "puzzle" and "kind" in document and str(cell) == "0" != str(document.get("block")):
            raise PuzzleError(f"{where} has no number")
        if place[1] == 1:
            transcript.rows.append([])
        transcript.rows[-1].append(number)
        if letter and number:
            transcript.givens.append(Mark(number, str(letter), None, place))
    if "kind" in document and document.get("solution"):
        numbers = {(i, j): n for i, row in enumerate(transcript.rows, 1) for j, n in enumerate(row, 1)}
        marked = [(place, letter) for place, letter in solution_of(document) if letter and numbers.get(place)]
        transcript.answer = [Mark(numbers[place], letter, None, place) for place, letter in marked]
    return transcript, _options(document)


def _options(document: dict[str, Any]) -> tuple[Statement, ...]:
    stored = document.get(_OPTIONS)
    source = stored if isinstance(stored, dict) else {} if "kind" in document else document
    options = {name: source.get(name) for name in ("lang", "allow", "confirm", "reject", "min_length")}
    givens = [source[name] for name in ("given", "givens", "starters") if source.get(name)]
    answer = [s.value for s in statements_of({"given": source.get("answer")})]
    return (
        *statements_of(options),
        *(statement for given in givens for statement in statements_of({"given": given})),
        *([Statement("answer", " ".join(answer))] if answer else []),
    )


def write_ipuz(puzzle: Codeword, options: dict[str, Any], key: str | None) -> str:
    if puzzle.is_list:
        raise PuzzleError("a list of entries has no grid to write as ipuz; export it to csv")
    givens, rows = dict(puzzle.givens), puzzle.grid.tolist()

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
        **({"title": puzzle.title} if puzzle.title else {}),
        "dimensions": {"width": len(rows[0]), "height": len(rows)},
        "puzzle": [[cell(i, j, number) for j, number in enumerate(row, 1)] for i, row in enumerate(rows, 1)],
        "clues": {},
    }
    if key:
        document["solution"] = [list(capitals(row)) for row in puzzle.filled(key).split("\n")]
    if options:
        document[_OPTIONS] = options
    return orjson.dumps(document).decode() + "\n"
