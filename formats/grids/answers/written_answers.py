"""A grid that someone has filled in, whole or in part, laid over its codeword."""

from pathlib import Path

from solekey.formats.grids.answers.filled import read_filled
from solekey.formats.phrases import counted
from solekey.model.assertions import Given
from solekey.model.codeword import BLOCK, Codeword
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding


def written_letters(
    puzzle: Codeword, source: str | Path, charset: str | None = None
) -> tuple[list[Given], list[Finding]]:
    """What a filled grid says of each number. A cell with no letter says nothing."""
    filled = read_filled(source, puzzle.is_list, charset, partial=True)
    if len(filled.rows) != len(puzzle.grid):
        cause = f"the answer has {counted(len(filled.rows), 'row')}, and the puzzle has {len(puzzle.grid)}"
        missing = _missing_row(puzzle, filled.rows)
        raise PuzzleError(f"{cause}; row {missing} seems to be missing" if missing else cause)
    givens = []
    for i, (letters, numbers) in enumerate(zip(filled.rows, puzzle.grid), 1):
        if puzzle.is_list:
            # Short entries are padded with blocks.
            numbers = tuple(number for number in numbers if number)
        written = [(number, letter) for number, letter in zip(numbers, letters) if letter]
        has_letter_on_block = any(not number for number, _ in written)
        if len(letters) != len(numbers) or has_letter_on_block:
            raise PuzzleError(f"row {i} of the answer does not have the shape of the puzzle's")
        givens += [Given(str(number), letter) for number, letter in written]
    return list(dict.fromkeys(givens)), filled.findings


def _missing_row(puzzle: Codeword, rows: list[list[str]]) -> int | None:
    """The one row of the puzzle without which no letter stands on a block, and no number has two."""
    if len(rows) != len(puzzle.grid) - 1:
        return None
    found = []
    for missing in range(len(puzzle.grid)):
        others = puzzle.grid[:missing] + puzzle.grid[missing + 1 :]
        written = {pair for numbers, letters in zip(others, rows) for pair in zip(numbers, letters) if pair[1]}
        numbers = {number for number, _ in written}
        if BLOCK not in numbers and len(numbers) == len(written):
            found.append(missing + 1)
    return found[0] if len(found) == 1 else None
