"""One puzzle of a file, not yet parsed.

Splitting a file is cheap and parsing is not, so a batch hands drafts to its workers, and a bad one costs only itself.
"""

from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from solekey.formats.settings import Statements
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.puzzle import Puzzle
from solekey.model.sighting import Sighting

if TYPE_CHECKING:
    from solekey.formats.grids.text.lines import GridLine


class Equations(NamedTuple):
    """A cryptarithm. What is typed beside a drawing are its conditions."""

    typed: str
    drawing: tuple[Line, ...] = ()
    # If it was read from a picture, a JPEG of that part.
    photo: bytes | None = None


class GridText(NamedTuple):
    lines: tuple["GridLine", ...]
    # A text cannot hold them, so a certificate states them apart.
    bars: tuple[tuple[int, int, str], ...] = ()


class StructuredText(NamedTuple):
    syntax: Literal["json", "xml"]
    text: str


class NumberRows(NamedTuple):
    rows: list[list[int | str | None]]


class Parsed(NamedTuple):
    puzzle: Puzzle


class Failure(NamedTuple):
    """It is raised when its draft is used."""

    cause: str
    finding: Finding | None = None


Content: TypeAlias = Equations | GridText | StructuredText | NumberRows | Sighting | Parsed | Failure


class Draft(NamedTuple):
    """One puzzle of a file, ready to be given to `solve`, `count` and the rest."""

    content: Content
    # The file, or nothing for a puzzle typed in place.
    source: str = ""
    line: int | None = None
    statements: Statements = ()
    findings: tuple[Finding, ...] = ()
    # Its sheet of a spreadsheet, or its place in a picture, if there are several.
    part: str = ""

    @property
    def origin(self) -> str:
        """The file, and the part of it that line numbers count in."""
        if not self.part:
            return self.source
        unnamed = "picture" if self.photo else "spreadsheet"
        return f"{self.source or unnamed}, {self.part}"

    @property
    def name(self) -> str:
        if self.origin:
            return f"{self.origin}:{self.line}" if self.line else self.origin
        return self.typed or "puzzle"

    @property
    def typed(self) -> str:
        """Its text, if it is a cryptarithm with no drawing."""
        return self.content.typed if isinstance(self.content, Equations) and not self.content.drawing else ""

    @property
    def photo(self) -> bytes | None:
        return self.content.photo if isinstance(self.content, Equations | Sighting) else None

    @property
    def has_failed(self) -> bool:
        return isinstance(self.content, Failure)

    @property
    def kind(self) -> str:
        if isinstance(self.content, Parsed):
            return self.content.puzzle.kind
        return "cryptarithm" if isinstance(self.content, Equations) else "codeword"


def failed_draft(source: str, error: PuzzleError) -> Draft:
    return Draft(Failure(error.cause, error.finding), source, error.line)
