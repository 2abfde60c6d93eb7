"""What the two kinds of puzzle have in common."""

from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Protocol, Self

from solekey.model.assertions import Assertion, Given, Key
from solekey.model.findings.common import Cell, Finding


class Puzzle(Protocol):
    """Symbols that each hide a value, and assertions about them."""

    kind: ClassVar[str]
    # Whether what counts as a solution depends on a dictionary.
    uses_dictionary: ClassVar[bool]

    @property
    def symbols(self) -> Sequence[str]: ...

    @property
    def givens(self) -> tuple[Given, ...]: ...

    @property
    def assertions(self) -> tuple[Assertion, ...]: ...

    @property
    def special_rules(self) -> dict[str, Any]:
        """Each rule and word assumption that is not the default, by its option's name."""

    @property
    def title(self) -> str: ...

    @property
    def lang(self) -> tuple[str, ...]: ...

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What reading it turned up."""

    @property
    def as_read(self) -> dict[str, Any] | None:
        """For a puzzle from a picture: its `grid` or its `text`, and what in that is `doubtful` or `mended`."""

    def keeping(self, kept: Collection[Assertion]) -> Self:
        """The same puzzle with these assertions in place of its own."""

    def must_differ(self, symbol: str) -> bool:
        """Whether no other such symbol may have its value."""

    def name_of(self, symbol: str) -> str:
        """As users write it."""

    def value_of(self, character: str) -> int | str:
        """One character of a key, as users write it."""

    def cells_of(self, symbol: str) -> tuple[Cell, ...]:
        """Where it stands, in reading order."""

    def pairs(self, key: Key) -> dict[str, Any]:
        """Letters to digits, or numbers to letters."""

    def filled(self, key: Key) -> str:
        """The puzzle filled in, in its own layout."""

    def filled_line(self, key: Key) -> str:
        """The same on one line."""

    def filled_words(self, key: Key) -> list[str]:
        """A codeword's entries, or a cryptarithm's numbers."""


def given_values(puzzle: Puzzle) -> dict[str, str]:
    return {given.symbol: given.value for given in puzzle.givens}


def named_givens(puzzle: Puzzle) -> dict[str, Any]:
    """The givens as users write them."""
    return {puzzle.name_of(given.symbol): puzzle.value_of(given.value) for given in puzzle.givens}


def as_givens(puzzle: Puzzle, key: Key) -> tuple[Given, ...]:
    return tuple(map(Given, puzzle.symbols, key))
