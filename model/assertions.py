"""What a puzzle or its user asserts. Each can be assumed, dropped, or blamed for a clash."""

from typing import NamedTuple, TypeAlias

from solekey.model.expressions import Relation

# One character per symbol, in the order of the puzzle's `symbols`: its digit, or its letter.
Key: TypeAlias = str


class Given(NamedTuple):
    symbol: str
    value: str


class Clue(NamedTuple):
    """One equation, inequality or condition of a cryptarithm."""

    relation: Relation
    label: str
    # It only keeps a leading zero out, and so lapses where those are allowed.
    zero_rule: bool = False


class Word(NamedTuple):
    """A confirmed or rejected word, in one of a codeword's entries or in any."""

    text: str
    wanted: bool
    entry: int | None = None


Assertion: TypeAlias = Given | Clue | Word
