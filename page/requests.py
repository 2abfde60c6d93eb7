"""All that the page may say in a request. None of it is ever taken for a path."""

from dataclasses import dataclass, field
from typing import Any

import solekey

# What a user may assume at a touch, and take back from a list: words, and looser rules about zeros.
WORD_OPTIONS = ("confirm", "reject", "allow")
_SWITCHES = ("leading_zeros", "lone_zero")


@dataclass(frozen=True)
class Request:
    puzzle: str = ""
    # Each has an `option` and its `value`.
    assumptions: list[dict[str, Any]] = field(default_factory=list)
    # Symbols with the values that the user has written in, and the pairs such as s=3 that they have crossed off.
    key: dict[str, str] = field(default_factory=dict)
    crossed: list[str] = field(default_factory=list)
    level: int = 3
    # The entry to find words for.
    entry: str = ""
    # The first solution to list, from 0.
    start: int = 0
    # New puzzles to make. Grade 0 is any, and `grades` is a range such as 1-5.
    sort: str = ""
    grade: int = 0
    grades: str = ""
    count: int = 1
    lang: str = ""
    # For printing: requests that each have a puzzle and its assumptions.
    puzzles: list[dict[str, Any]] = field(default_factory=list)
    paper: str = "a4"
    large_print: bool = False
    no_grades: bool = False
    solution: bool = False
    steps: bool = False
    # The puzzle as it was typed or corrected: a grid with its starters, or else a sum.
    rows: list[list[str]] = field(default_factory=list)
    starters: str = ""
    text: str = ""

    @property
    def assumed(self) -> dict[str, Any]:
        """The assumptions as options."""
        options: dict[str, Any] = {}
        for assumption in self.assumptions:
            option = assumption["option"]
            options[option] = [*options.get(option, []), assumption["value"]] if option in WORD_OPTIONS else True
        return options

    @property
    def draft(self) -> solekey.Draft:
        return solekey.read(self.puzzle)[0]


def read_request(record: object) -> Request:
    """Raises `ValueError` unless each field has the type of its default."""
    defaults = vars(Request())
    if not isinstance(record, dict):
        raise ValueError(record)
    for name, value in record.items():
        if name not in defaults or type(value) is not type(defaults[name]):
            raise ValueError(name)
    request = Request(**record)
    if not all(map(_is_assumption, request.assumptions)) or not all(isinstance(row, list) for row in request.rows):
        raise ValueError(record)
    for each in request.puzzles:
        read_request(each)
    return request


def _is_assumption(record: object) -> bool:
    if not isinstance(record, dict):
        return False
    option = record.get("option")
    return option in _SWITCHES or (option in WORD_OPTIONS and isinstance(record.get("value"), str))
