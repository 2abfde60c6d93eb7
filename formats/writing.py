"""Codewords as text that reads back the same."""

import csv
import io
import re
from typing import Any

from solekey.model.codeword import Codeword
from solekey.model.errors import PuzzleError
from solekey.model.phrases import one_line


def options_of(puzzle: Codeword, strict: bool) -> dict[str, Any]:
    """Those that a file needs besides the grid, its title and its givens."""

    def words(wanted: bool) -> list[str]:
        chosen = [word for word in puzzle.words if word.wanted == wanted]
        return [text if entry is None else f"{text}@{puzzle.entries[entry].place}" for text, _, entry in chosen]

    options = {
        "lang": list(puzzle.lang),
        "min_length": puzzle.min_length,
        "strict": strict,
        "allow": list(puzzle.allowed),
        "confirm": words(True),
        "reject": words(False),
    }
    return {name: value for name, value in options.items() if value}


def write_csv(puzzle: Codeword, key: str | None, strict: bool = False) -> str:
    if puzzle.bars:
        raise PuzzleError("a grid with bars has no form as CSV; export it to ipuz")
    options = {"title": one_line(puzzle.title), **options_of(puzzle, strict)}
    if strict:
        options["strict"] = "yes"
    options["form"] = "entries" if puzzle.is_list else "grid" if puzzle.grid.all() or min(puzzle.grid.shape) < 3 else ""
    options["given"] = " ".join(map("=".join, puzzle.givens))
    options["answer"] = " ".join(map("=".join, zip(puzzle.symbols, key or "")))
    text = io.StringIO()
    plain = csv.writer(text, delimiter=";", lineterminator="\n")
    # Quotes keep a title one cell, and so no formula, whichever separator a spreadsheet assumes.
    quoting = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for name, values in options.items():
        for value in filter(None, values if isinstance(values, list) else [values]):
            line = f"{name.replace('_', '-')}: {value}"
            (quoting if re.search('[,;"]', line) else plain).writerow([line])
    for row in puzzle.grid.tolist():
        cells = [number or "#" for number in row if number or not puzzle.is_list]
        # A lone # would be a comment.
        plain.writerow(cells + [""] * (len(cells) == 1))
    return text.getvalue()
