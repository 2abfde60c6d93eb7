"""What can go wrong."""

from solekey.model.findings.common import Finding


class PuzzleError(ValueError):
    """Bad input: the cause, with the file and line where they are known.

    Code that does no wording gives a `finding` as the cause, or as advice after it. The API puts that into words.
    """

    def __init__(
        self, cause: str = "", line: int | None = None, source: str | None = None, finding: Finding | None = None
    ) -> None:
        super().__init__(cause, line, source, finding)
        self.cause = cause
        self.line = line
        self.source = source
        self.finding = finding

    def at(self, source: str | None, line: int | None = None) -> "PuzzleError":
        """This error with the gaps in its place filled."""
        if self.source:
            return self
        return PuzzleError(self.cause, self.line or line, source, self.finding)

    def __str__(self) -> str:
        if self.source and self.line:
            return f"{self.source}:{self.line}: {self.cause}"
        if self.source:
            return f"{self.source}: {self.cause}"
        return f"line {self.line}: {self.cause}" if self.line else self.cause


class UndecidedError(Exception):
    """The search stopped before it was complete, for the reason in `finding`."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding

    def __str__(self) -> str:
        return self.finding.text or self.finding.type
