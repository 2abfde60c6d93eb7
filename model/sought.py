"""An order for cryptarithms, as a finding tells of it."""

from typing import NamedTuple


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
