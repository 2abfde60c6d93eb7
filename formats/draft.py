"""One puzzle's own text, not yet parsed.

Splitting a file is cheap and parsing is not, so a batch hands drafts to its workers, and a bad one costs only itself.
"""

from typing import Any, Literal, NamedTuple, TypeAlias

from solekey.formats.settings import Statement
from solekey.formats.text import Line
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding

Form: TypeAlias = Literal["typed", "drawn", "grid", "json", "xml", "rows", "picture", "parsed", "error"]

_CRYPTARITHM_FORMS = ("typed", "drawn")


class Draft(NamedTuple):
    """One puzzle of a file, ready to be given to `solve`, `count` and the rest."""

    # The file, or nothing for a puzzle typed in place.
    source: str
    line: int | None
    form: Form
    # For a drawing, its conditions. For an error, its cause. For one of several puzzles in a picture, its place there.
    text: str = ""
    lines: tuple[Line, ...] = ()
    statements: tuple[Statement, ...] = ()
    findings: tuple[Finding, ...] = ()
    # What is no text: the `rows`, a `picture`'s sighting, the `parsed` puzzle, the bars of a `grid`, or the
    # finding that goes with an `error`.
    content: Any = None
    # In a spreadsheet that has several.
    sheet: str = ""

    @property
    def origin(self) -> str:
        """The file, and the part of it that line numbers count in."""
        if self.sheet:
            return f"{self.source or 'spreadsheet'}, {self.sheet}"
        if self.form == "picture" and self.text:
            return f"{self.source or 'picture'}, {self.text}"
        return self.source

    @property
    def name(self) -> str:
        if self.origin:
            return f"{self.origin}:{self.line}" if self.line else self.origin
        return self.text if self.form == "typed" else "puzzle"

    @property
    def length(self) -> int:
        """In characters."""
        return len(self.text) + sum(len(line.text) for line in self.lines)

    @property
    def photo(self) -> bytes | None:
        """A picture's grid, straightened, as a JPEG."""
        return self.content.photo if self.form == "picture" else None

    @property
    def kind(self) -> str:
        if self.form == "parsed":
            return str(self.content.kind)
        return "cryptarithm" if self.form in _CRYPTARITHM_FORMS else "codeword"


def failed_draft(source: str, error: PuzzleError) -> Draft:
    """It raises the error when it is used."""
    return Draft(source, error.line, "error", error.cause, content=error.finding)
