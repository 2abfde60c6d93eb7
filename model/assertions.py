"""What a puzzle or its user asserts. Each can be assumed, dropped, or blamed for a conflict."""

from dataclasses import dataclass
from typing import TypeAlias

from solekey.model.expressions import Relation

# One character per symbol, in the order of the puzzle's `symbols`: its digit, or its letter.
Key: TypeAlias = str


@dataclass(frozen=True, slots=True)
class Given:
    symbol: str
    value: str


@dataclass(frozen=True, slots=True)
class Clue:
    """One equation, inequality or condition of a cryptarithm."""

    relation: Relation
    # How its puzzle writes it, as a piece of template.
    label: str
    # It only keeps a leading zero out, and so lapses where those are allowed.
    zero_rule: bool = False


@dataclass(frozen=True, slots=True)
class Word:
    """A confirmed or a rejected word."""

    text: str
    confirmed: bool
    # Its place among the codeword's entries. None means any of them.
    entry: int | None = None


Assertion: TypeAlias = Given | Clue | Word
