"""Findings about how a picture was read."""

from typing import Literal, TypeAlias

from solekey.model.findings.common import Finding

# Why a picture, or one grid in it, is not read.
Flaw: TypeAlias = Literal["too-small", "blurred", "cut-off", "answer", "list", "no-grid"]


class DoubtfulCells(Finding, type="doubtful-cells", section="notes"):
    """Neither the picture nor the words settle them."""


class MendedCell(Finding, type="mended-cell", section="notes"):
    """The words overruled what an unclear cell looked like."""

    # None if nothing could be made out.
    seen: int | None
    number: int


class UnsureStarter(Finding, type="unsure-starter", section="notes"):
    """A letter that neither its shape nor the words make certain, or that may be handwriting."""

    # What it is taken for. None if it cannot be made out, and is left out.
    letter: str | None


class UnusedStarter(Finding, type="unused-starter", section="notes"):
    """A letter that was seen, and cannot be a given: it clashes with another, or its number is not in the grid."""

    letter: str


class OverruledStarter(Finding, type="overruled-starter", section="notes"):
    """A letter that was seen, and gives way to one that the user states."""

    letter: str


class UnreadLetters(Finding, type="unread-letters", section="notes"):
    """What the solver wrote for these numbers cannot be made out."""


class TwoLetters(Finding, type="two-letters", section="notes"):
    """The solver has given one number different letters. The cells are those that lack the first."""

    letters: tuple[str, ...]


class ManyStarters(Finding, type="many-starters", section="notes"):
    """More than a setter gives, so some may have been typed by the solver."""

    count: int


class NoStarters(Finding, type="no-starters", section="notes"):
    """There are letters, and all are taken for the solver's own."""


class UnreadKey(Finding, type="unread-key", section="notes"):
    """Boxes by the grid hold letters, and their numbers were not made out."""


class UnreadGrid(Finding, type="unread-grid", section="notes"):
    """Another grid in the same file."""

    flaw: Flaw
    page: int | None


class UnsureReading(Finding, type="unsure-reading", section="reason"):
    """What was proved is the reading, which may not be the puzzle."""


class MayBeMisread(Finding, type="may-be-misread", section="notes"):
    """A cryptarithm from a picture has no solution or several, as most that are misread have."""


class DoubtfulMark(Finding, type="doubtful-mark", section="notes"):
    """A letter, digit or sign of a cryptarithm that is not read for certain."""

    words: tuple[str, ...]
    read: str
    # What else it may be. Empty if nothing is likely.
    other: str


class LetteredPictograms(Finding, type="lettered-pictograms", section="notes"):
    """Each kind of pictogram was given a letter."""


class DoubtfulRow(Finding, type="doubtful-row", section="notes"):
    """It stands next to a cryptarithm like one more row, and makes no sense as one."""

    read: str


class UnreadSum(Finding, type="unread-sum", section="notes"):
    """Something else in the file is set out like a cryptarithm, and makes no sense as it was read."""

    read: str


class UnusedText(Finding, type="unused-text", section="notes"):
    """Prose round a cryptarithm, which may state rules."""
