"""Findings about an order for cryptarithms that could not be met."""

from typing import NamedTuple

from solekey.model.findings.common import Finding, TimedOut


class Sought(NamedTuple):
    """What was asked for, and how far the search got."""

    sort: str
    grade: int | None
    phrase_letters: str
    # Whether the words are a theme or a list, and not the dictionary's.
    has_own_words: bool
    # The puzzles before this one.
    made: int
    # Those of the puzzles that were passed over.
    other_grades: tuple[int, ...]


class NoneLeft(Finding, type="no-puzzle-left", section="reason"):
    """The search was complete."""

    sought: Sought


class NoneInTime(Finding, type="no-puzzle-in-time", section="reason"):
    sought: Sought
    timed_out: TimedOut
