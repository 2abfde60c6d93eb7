"""What can go wrong."""


class PuzzleError(ValueError):
    """Bad input: the cause, with the file and line where they are known."""

    def __init__(self, cause: str, line: int | None = None, source: str | None = None) -> None:
        super().__init__(cause, line, source)
        self.cause, self.line, self.source = cause, line, source

    def at(self, source: str | None, line: int | None = None) -> "PuzzleError":
        """This error with the gaps in its place filled."""
        return self if self.source else PuzzleError(self.cause, self.line or line, source)

    def __str__(self) -> str:
        if self.source:
            return f"{self.source}:{self.line}: {self.cause}" if self.line else f"{self.source}: {self.cause}"
        return f"line {self.line}: {self.cause}" if self.line else self.cause


class UndecidedError(Exception):
    """The search stopped before it was complete."""
