"""What a puzzle or its user asserts. Each can be assumed, dropped, or blamed for a conflict."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from solekey.model.expressions import Relation

# One character per symbol, in the order of the puzzle's `symbols`: its digit, or its letter.
Key: TypeAlias = str


@dataclass(frozen=True, slots=True)
class Given:
    symbol: str
    value: str


class Line(NamedTuple):
    """One number of a sum that is set out in columns."""

    word: str
    # How many columns short of the right edge it ends.
    shift: int = 0
    sign: str = "+"


class Stage(NamedTuple):
    """The part of a drawn working that a clue stands for."""

    # Such as "the first subtraction", and the same as a piece of template, such as "marc - mhcj".
    name: str = ""
    written: str = ""
    # As an addition or a product, with its total last.
    lines: tuple[Line, ...] = ()
    # How many of the clue's columns only bring digits down. They lie to the right of its lines.
    brought_down: int = 0
    # The name and the word of every number in the drawing.
    numbers: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Clue:
    """One equation, inequality or condition of a cryptarithm."""

    relation: Relation
    # How its puzzle writes it, as a piece of template.
    label: str
    # It only keeps a leading zero out, and so lapses where those are allowed.
    zero_rule: bool = False
    stage: Stage = field(default=Stage(), compare=False)


@dataclass(frozen=True, slots=True)
class Word:
    """A confirmed or a rejected word."""

    text: str
    confirmed: bool
    # Its place among the codeword's entries. None means any of them.
    entry: int | None = None


Assertion: TypeAlias = Given | Clue | Word
