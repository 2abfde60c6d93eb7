"""Codewords as text that reads back the same."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from solekey.formats.grids.text.rulers import doubt_about, has_both_rulers
from solekey.formats.phrases import one_line
from solekey.model import limits
from solekey.model.assertions import Given, Key
from solekey.model.codeword import BLOCK, Codeword
from solekey.model.errors import PuzzleError


def options_of(puzzle: Codeword, strict: bool = False, so_far: Sequence[Given] = ()) -> dict[str, Any]:
    """Those that a file needs besides the grid, its title and its givens."""
    options = {
        "lang": list(puzzle.lang),
        "min_length": puzzle.min_length,
        "strict": strict,
        "allow": list(puzzle.allowed),
        "confirm": puzzle.written_words(confirmed=True),
        "reject": puzzle.written_words(confirmed=False),
        "so_far": " ".join(f"{claim.symbol}={claim.value}" for claim in so_far),
    }
    return {name: value for name, value in options.items() if value}


def _form(puzzle: Codeword) -> str:
    """What the rows must be said to be. Empty if they show it themselves."""
    if puzzle.is_list:
        return "entries"
    grid = puzzle.grid
    has_blocks = any(BLOCK in row for row in grid)
    is_narrow = min(len(grid), len(grid[0])) < 3
    seems_to_have_extras = has_both_rulers(grid) or doubt_about(grid)
    seems_to_be_data = max(map(max, grid)) > limits.ALPHABET
    return "grid" if is_narrow or not has_blocks or seems_to_have_extras or seems_to_be_data else ""


def _option_lines(puzzle: Codeword, key: Key | None, stated: dict[str, Any]) -> list[str]:
    options = {"title": one_line(puzzle.title), **stated, "form": _form(puzzle)}
    options["given"] = " ".join(f"{given.symbol}={given.value}" for given in puzzle.givens)
    options["answer"] = " ".join(f"{number}={letter}" for number, letter in zip(puzzle.symbols, key or ""))
    lines = []
    for name, value in options.items():
        for item in value if isinstance(value, list) else [value]:
            if item:
                lines.append(f"{name.replace('_', '-')}: {'yes' if item is True else item}")
    return lines


def write_csv(puzzle: Codeword, key: Key | None, options: dict[str, Any] | None = None) -> str:
    if puzzle.bars:
        raise PuzzleError("a grid with bars has no form as CSV; export it to ipuz")
    text = io.StringIO()
    plain = csv.writer(text, delimiter=";", lineterminator="\n")
    # Quotes keep a title one cell, and so no formula, whichever separator a spreadsheet assumes.
    quoting = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for line in _option_lines(puzzle, key, options_of(puzzle) if options is None else options):
        writer = quoting if re.search('[,;"]', line) else plain
        writer.writerow([line])
    for row in puzzle.grid:
        cells = [str(number or "#") for number in row if number or not puzzle.is_list]
        if len(cells) == 1:
            # A lone # would be a comment.
            cells.append("")
        plain.writerow(cells)
    return text.getvalue()
