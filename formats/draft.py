"""One puzzle's own text, not yet parsed.

Splitting a file is cheap and parsing is not, so a batch hands drafts to its workers, and a bad one costs only itself.
"""

from typing import Literal, NamedTuple

from solekey.formats.settings import Statement
from solekey.formats.text import Line


class Draft(NamedTuple):
    """One puzzle of a file, ready to be given to `solve`, `count` and the rest."""

    # The file, or nothing for a puzzle typed in place.
    source: str
    line: int | None
    form: Literal["typed", "drawn", "grid", "json", "xml", "error"]
    # For an error, its cause.
    text: str = ""
    lines: tuple[Line, ...] = ()
    statements: tuple[Statement, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        if self.source:
            return f"{self.source}:{self.line}" if self.line else self.source
        return self.text if self.form == "typed" else "puzzle"
