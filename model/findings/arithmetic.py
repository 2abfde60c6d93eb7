"""Findings about cryptarithms."""

from typing import Literal

from solekey.model.assertions import Clue
from solekey.model.findings.common import Finding


class Unsupported(Finding, type="unsupported", section="reason"):
    """Arithmetic that is past a limit, or that cannot be encoded."""

    what: Literal[
        "value-size",
        "clauses-of-integers",
        "tables",
        "nesting",
        "fractional-exponent",
        "root-degree",
        "irrational",
        "prime-size",
        "formula-size",
        "clause-count",
    ]
    limit: int = 0


class SolverGaveUp(Finding, type="solver-gave-up", section="reason"):
    # In Z3's own terms. Empty if it could not turn the encoding into CNF.
    cause: str


class TooManyLetters(Finding, type="too-many-letters", section="reason"):
    pass


class Lopsided(Finding, type="lopsided", section="reason"):
    """One side of an equation is always the larger."""

    clue: Clue
    # The right side, if it is one word and the left is worked out.
    total: str | None
    left_is_larger: bool


class NoAssignment(Finding, type="no-assignment", section="reason"):
    """There is no solution, and no simpler cause was found."""


class ZeroWouldSolve(Finding, type="zero-would-solve", section="reason"):
    """There is no solution, but there is one in which a number starts with 0."""

    one_letter_is_enough: bool


class ZeroWouldAdd(Finding, type="zero-would-add", section="notes"):
    """There are more solutions, in which a number starts with 0."""

    one_letter_is_enough: bool


class LeadingZero(Finding, type="leading-zero", section="faults"):
    number: str


class WrongColumn(Finding, type="wrong-column", section="faults"):
    clue: Clue
    # From 1 on the right.
    column: int


class FalseClue(Finding, type="false-clue", section="faults"):
    clue: Clue
    # What its sides come to. None if one is undefined, and empty if one is too long to show.
    values: tuple[str, ...] | None
