"""What someone asks to have made, and what they get."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from solekey.formats.settings import Settings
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

    # For a codeword. A pattern is a file or its text, and starters are how many, or which letters.
    size: int | None = None
    pattern: str | Path | None = None
    starters: int | str | None = None

    # For a cryptarithm.
    phrase: str = ""
    skeleton: bool = False


class MadePuzzle(NamedTuple):
    puzzle: Puzzle
    # The text of a puzzle file, answer included. Such files, with empty lines between, read back as the same puzzles.
    file: str
    grade: int
    words: list[str]
    findings: tuple[Finding, ...] = ()
