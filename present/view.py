"""What a puzzle looks like, whatever draws it: panels of cells, each cell with a role."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

Role: TypeAlias = Literal[
    # Cells that hide nothing.
    "space",
    "block",
    "rule",
    "printed",
    # A symbol whose value is not shown.
    "hidden",
    # A symbol with its value. Where several of these apply, the last wins.
    "solved",
    "given",
    "differing",
    "guessed",
    "open",
    "wrong",
]

# In place of a symbol, for the small digits above a sum.
CARRY = "carry"


class Cell(NamedTuple):
    role: Role
    text: str = ""
    # The symbol that stands here, as users write it.
    symbol: str = ""
    bar_right: bool = False
    bar_below: bool = False


class Panel(NamedTuple):
    rows: list[list[Cell]]
    # Whether its cells are the numbered squares of a grid, and not characters of a sum.
    is_grid: bool
    # Whether its rows are separate entries, with nothing to be read downwards.
    is_list: bool = False


class View(NamedTuple):
    title: str
    # Side by side.
    panels: list[Panel]
    # Each symbol once, for each solution in the panels. A grid has one even when it is not solved.
    keys: list[list[Cell]]
    # Lines that compare the solutions.
    comparison: Sequence[str] = ()
    # What a printed puzzle must state besides its cells.
    rules: Sequence[str] = ()
    # The puzzle again with a number on each blank, for a hint that gives one as a key does.
    numbered: Sequence[str] = ()
    # What its solver has to do, in a sentence or two. Only sheets fill it in.
    task: str = ""
    # A line of digits to decode, and what the first solution makes of it.
    coded: str = ""
    message: str = ""
