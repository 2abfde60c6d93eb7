"""Cells such as `1O` and `l5`, which are either a number with its given letter or a mistyped 10 and 15."""

from collections.abc import Sequence

from solekey.formats.grids.cells import content_of
from solekey.formats.grids.lines import Row
from solekey.formats.phrases import quoted
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsGiven
from solekey.model.letters import capitals

# The last two are Cyrillic.
_AS_DIGITS = str.maketrans("OoIlОо", "001100")
# A number past both the grid's highest and the length of the alphabet is not what was meant.
_LETTERS = 26


def check_lookalikes(rows: Sequence[Row], has_listed_givens: bool) -> list[Finding]:
    """A note on each such cell, or an error if the rest of the file shows it to be a slip."""
    lettered = [(row, cell) for row in rows for cell in row.typed if _letter(cell)]
    if not lettered:
        return []
    numbers = {number for row in rows for number in row.cells}
    # Givens written like 1n, with no sign between number and letter.
    joined = sum(cell.isalnum() for _, cell in lettered)
    givens_look_otherwise = has_listed_givens or len(lettered) > joined
    findings: list[Finding] = []
    for row, cell in lettered:
        digits, content = cell.translate(_AS_DIGITS), content_of(cell)
        if not content or not digits.isdecimal() or int(digits) > max(_LETTERS, *numbers):
            continue
        meant = int(digits)
        is_suspect = givens_look_otherwise or cell[0].isalpha() or _is_the_only_gap(meant, numbers)
        if joined == 1 and is_suspect:
            given = f"{content.number}={capitals(content.letter)}"
            cause = f"is {quoted(cell)} the number {meant}, or the given {given}? Write {meant} or {given}"
            raise PuzzleError(cause, row.line.number)
        findings.append(ReadAsGiven(cell, content.letter, meant, line=row.line.number, symbols=(str(content.number),)))
    return findings


def _is_the_only_gap(number: int, numbers: set[int]) -> bool:
    missing = set(range(1, max(numbers))) - numbers
    return missing == {number}


def _letter(cell: str) -> str:
    content = content_of(cell)
    return content.letter if content else ""
