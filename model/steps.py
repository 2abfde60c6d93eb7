"""One move on a person's route through a puzzle, and how hard the whole route is."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solekey.model.findings.common import Cell


@dataclass(frozen=True, slots=True)
class Step:
    """Part of the key, and what gives it away."""

    finds: dict[str, Any]
    # The reasoning as data. Each kind of puzzle has its own classes for it.
    reason: Any = field(default=None, repr=False, compare=False)
    # The API fills these in: the place, why to look there (which tells no value), and the reasoning.
    where: str = ""
    # Where the reasoning starts, if that is elsewhere.
    start: str = field(default="", repr=False)
    nudge: str = field(default="", repr=False)
    because: str = ""
    # The symbols to look at.
    symbols: tuple[str, ...] = field(default=(), repr=False)

    # For a codeword: the cells to look at, the entry as far as it is known (`in?on?ro`), how many words fit that, and
    # the right one.
    cells: tuple[Cell, ...] = field(default=(), repr=False)
    pattern: str = ""
    candidates: int = 0
    word: str = ""

    # For a cryptarithm: its columns, from 1 on the right.
    columns: tuple[int, ...] = ()
    # The numbers, from 1, of the earlier steps of the route that it rests on.
    uses: tuple[int, ...] = ()
    # Symbols or carries, each with the values that it cannot have.
    rules_out: dict[str, list[int]] = field(default_factory=dict)
    cases: tuple["Case", ...] = ()
    # A hint is kept short. Otherwise each case is a row of a table, unless all are wanted in full.
    is_hint: bool = field(default=False, repr=False)
    all_cases: bool = field(default=False, repr=False)


class Case(NamedTuple):
    """A value that is tried. Each step may also rest on those before it, and the last is a contradiction."""

    suppose: dict[str, int]
    steps: tuple[Step, ...]
    # The API fills these in: the value in words, the digits that follow, and what then goes wrong.
    supposing: str = ""
    forces: str = ""
    clash: str = ""


class Grade(NamedTuple):
    # From 1, the easiest, to 5.
    grade: int
    effort: float
