"""What someone asks to have made, and what they get."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from solekey.formats.phrases import quoted
from solekey.formats.settings import Settings
from solekey.model.codeword import Codeword
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.puzzle import Puzzle

Sort: TypeAlias = Literal["codeword", "sum", "multiplication", "division"]


@dataclass(frozen=True)
class Order:
    """The same order always gives the same puzzles."""

    sort: Sort
    seed: int
    # The language, the word lists, the rules, and the time for each puzzle.
    settings: Settings
    grade: int | None = None
    # The user's own words, in lower case and not yet spelt by a language's rules.
    theme: tuple[str, ...] = ()
    avoid: frozenset[str] = frozenset()

    # For a codeword. A pattern is a file or its text, and starters are how many, or which letters.
    # The size is in rows and columns.
    size: tuple[int, int] | None = None
    pattern: str | Path | None = None
    starters: int | str | None = None
    # A finished one, in its language and with its answer, to make again without the avoided words.
    revise: Codeword | None = None

    # For a cryptarithm.
    phrase: str = ""
    skeleton: bool = False
    # For a sum, the most different letters.
    letters: int | None = None


class MadePuzzle(NamedTuple):
    puzzle: Puzzle
    # The text of a puzzle file, answer included. Such files, with empty lines between, read back as the same puzzles.
    file: str
    grade: int
    words: list[str]
    findings: tuple[Finding, ...] = ()


def shared_grades(grade: int | str | None, count: int) -> list[int | None]:
    """One for each puzzle. A range, such as `1-5`, rises and is shared evenly."""
    if grade is None:
        return [None] * count
    match = re.fullmatch("([1-5])(?:[-–]([1-5]))?", str(grade))
    if not match:
        raise PuzzleError(f"the grade must be from 1 to 5, or a range such as 2-4, not {quoted(str(grade))}")
    first, last = int(match[1]), int(match[2] or match[1])
    if last < first:
        raise PuzzleError(f"a range of grades rises, so write {last}-{first}")
    # The middle of each puzzle's share, so that a short batch does not lean to the easy end.
    return [first + (2 * place + 1) * (last - first + 1) // (2 * count) for place in range(count)]


def rows_and_columns(size: int | str) -> tuple[int, int]:
    match = re.fullmatch("([0-9]{1,9})(?: ?[xX×] ?([0-9]{1,9}))?", str(size))
    if not match:
        raise PuzzleError(f"the size must be a number, or rows by columns as in 11x13, not {quoted(str(size))}")
    return int(match[1]), int(match[2] or match[1])
