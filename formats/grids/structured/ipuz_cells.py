"""The cells of a JSON grid, in all the ways that ipuz allows them to be written."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from solekey.formats.grids.transcript import check_size
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Cell

Document: TypeAlias = dict[str, Any]


def cells_of(document: Document, name: str, is_list: bool = False) -> Iterator[tuple[Cell, Any]]:
    rows = document.get(name)
    if not isinstance(rows, list) or not rows or not all(isinstance(row, list) for row in rows):
        raise PuzzleError(f'"{name}" must be a list of rows, each a list of cells')
    check_size(1 if is_list else len(rows), max(map(len, rows)))
    for i, row in enumerate(rows, 1):
        if len(row) != len(rows[0]) and not is_list:
            raise PuzzleError(f'row {i} of "{name}" has {len(row)} cells, and row 1 has {len(rows[0])}')
        for j, cell in enumerate(row, 1):
            yield (i, j), cell


def bars_of(document: Document, cell: Any) -> str:
    """The barred sides, such as "TR". A cell has a style of its own, or names one of the document's."""
    style = cell.get("style") if isinstance(cell, dict) else None
    if isinstance(style, str) and isinstance(document.get("styles"), dict):
        style = document["styles"].get(style)
    return str(style.get("barred", "")).upper() if isinstance(style, dict) else ""


def is_block(document: Document, value: Any) -> bool:
    """Or a cell left out of the grid, which is the same to a solver."""
    if value is None or str(value) == str(document.get("block", "#")):
        return True
    return value in ("", "#") and value != document.get("empty")


def is_empty(document: Document, value: Any) -> bool:
    """A white cell with nothing in it."""
    return str(value) in ("0", str(document.get("empty", 0)))


def letters_in(document: Document, cell: Any) -> set[str]:
    """All that a cell of `solution` or `saved` allows. It may be a list of values, or hold one for each direction."""
    if isinstance(cell, dict):
        cell = [value for name, value in cell.items() if name not in ("style", "cell")]
    values = [value for choice in _as_list(cell) for value in _as_list(choice)]
    return {str(value) for value in values if not is_block(document, value) and not is_empty(document, value)}


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def solution_of(document: Document) -> Iterator[tuple[Cell, str | None]]:
    """Each cell's letter: "" for a block, and None where the file has no letter or several."""
    for place, cell in cells_of(document, "solution"):
        letters = letters_in(document, cell)
        if len(letters) == 1:
            yield place, letters.pop()
        elif not letters and is_block(document, cell.get("value") if isinstance(cell, dict) else cell):
            yield place, ""
        else:
            yield place, None
