"""The base of all findings, and those about a search of either kind."""

from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, TypeAlias

from solekey.model.assertions import Assertion

# A row and a column, from 1.
Cell: TypeAlias = tuple[int, int]
# The part of a result that holds a finding's sentence. A detail restates another field, such as the open letters.
Section: TypeAlias = Literal["reason", "detail", "typos", "faults", "notes"]


@dataclass(frozen=True, kw_only=True)
class Finding:
    type: ClassVar[str]
    section: ClassVar[Section]

    cells: tuple[Cell, ...] = ()
    # As users write them.
    symbols: tuple[str, ...] = ()
    # In the file that was read.
    line: int | None = None
    # The API fills these in: the sentence, and the change that it suggests, if any.
    text: str = field(default="", compare=False)
    change: dict[str, Any] | None = field(default=None, compare=False)

    def __init_subclass__(cls, type: str, section: Section) -> None:
        cls.type = type
        cls.section = section


class BadInput(Finding, type="error", section="reason"):
    """A `PuzzleError`, in a batch that went on."""


@dataclass(frozen=True)
class TimedOut(Finding, type="timed-out", section="reason"):
    seconds: float


class Cancelled(Finding, type="cancelled", section="reason"):
    pass


class WorkLost(Finding, type="work-lost", section="reason"):
    """Part of a search killed every worker that it was sent to."""


@dataclass(frozen=True)
class FoundSoFar(Finding, type="found-so-far", section="reason"):
    count: int


@dataclass(frozen=True)
class Conflict(Finding, type="conflict", section="reason"):
    """A minimal unsatisfiable subset: there is a solution without any one of these, and none with all."""

    assertions: tuple[Assertion, ...]
