"""The base of all findings, and those about a search of either kind."""

from dataclasses import dataclass
from threading import Lock
from typing import Any, ClassVar, Literal, Self, TypeAlias, dataclass_transform

from solekey.model.assertions import Assertion

# A row and a column, from 1.
Cell: TypeAlias = tuple[int, int]
# The part of a result that holds a finding's sentence. A detail restates another field, such as the open letters.
Section: TypeAlias = Literal["reason", "detail", "typos", "faults", "notes"]

# The subclasses of `Finding` that have been used.
_dataclasses: set[type] = set()
_making_dataclasses = Lock()


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Finding:
    """Each subclass is made a frozen dataclass. Two findings are equal if their types and their facts are."""

    type: ClassVar[str]
    section: ClassVar[Section]

    cells: tuple[Cell, ...] = ()
    # As users write them.
    symbols: tuple[str, ...] = ()
    # In the file that was read.
    line: int | None = None
    # The API fills these in: the sentence, and the change that it suggests, if any.
    text: str = ""
    change: dict[str, Any] | None = None

    def __init_subclass__(cls, type: str, section: Section) -> None:
        cls.type = type
        cls.section = section

    def __new__(cls, *arguments: Any, **keywords: Any) -> Self:
        # Every command loads dozens of subclasses and uses few, so each becomes a dataclass only when it is first used.
        if cls not in _dataclasses:
            cls._make_dataclass()
        return super().__new__(cls)

    @classmethod
    def _make_dataclass(cls) -> None:
        """Its bases first, since it takes their fields."""
        with _making_dataclasses:
            for each in reversed(cls.__mro__):
                if each is not Finding and issubclass(each, Finding) and each not in _dataclasses:
                    dataclass(each, frozen=True, eq=False, repr=False)
                    _dataclasses.add(each)

    def _facts(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name not in ("text", "change")}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Finding) and (self.type, self._facts()) == (other.type, other._facts())

    def __hash__(self) -> int:
        return hash((self.type, *self._facts().values()))

    def __repr__(self) -> str:
        facts = [f"{name}={value!r}" for name, value in self._facts().items() if value not in (None, ())]
        return f"{self.__class__.__name__}({', '.join(facts)})"


class BadInput(Finding, type="error", section="reason"):
    """A `PuzzleError`, in a batch that went on."""


class TimedOut(Finding, type="timed-out", section="reason"):
    seconds: float


class Cancelled(Finding, type="cancelled", section="reason"):
    pass


class WorkLost(Finding, type="work-lost", section="reason"):
    """Part of a search killed every worker that it was sent to."""


class FoundSoFar(Finding, type="found-so-far", section="reason"):
    count: int


class Conflict(Finding, type="conflict", section="reason"):
    """A minimal unsatisfiable subset: there is a solution without any one of these, and none with all."""

    assertions: tuple[Assertion, ...]
