"""What comes back from a search, before it is put into words."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self, TypeAlias

from solekey.model.assertions import Key
from solekey.model.findings.common import Finding
from solekey.model.puzzle import Puzzle
from solekey.model.steps import Step

Verdict: TypeAlias = Literal["unique", "multiple", "probable", "none", "undecided", "error"]
Engine: TypeAlias = Literal["sieve", "z3", "sat"]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Solution:
    """Two are equal if they fill in their puzzles alike."""

    puzzle: Puzzle
    spelling: Key
    # Entries that a best fit needs and the dictionary lacks.
    unknown_words: tuple[str, ...] = ()

    @property
    def key(self) -> dict[str, Any]:
        """Letters to digits, or numbers to letters."""
        return self.puzzle.pairs(self.spelling)

    @property
    def text(self) -> str:
        """The puzzle filled in, in its own layout."""
        return self.puzzle.filled(self.spelling)

    @property
    def words(self) -> list[str]:
        """A codeword's entries, or a cryptarithm's numbers."""
        return self.puzzle.filled_words(self.spelling)

    def to_dict(self) -> dict[str, Any]:
        puzzle, key = self.puzzle, self.spelling
        record: dict[str, Any] = {"key": puzzle.pairs(key), "text": puzzle.filled(key)}
        if puzzle.uses_dictionary:
            record["words"] = puzzle.filled_words(key)
            record["unknown_words"] = list(self.unknown_words)
        return record

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Solution) and (self.key, self.text) == (other.key, other.text)

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Solution({self.text!r})"


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    puzzle: Puzzle | None = field(default=None, repr=False)
    # None unless it is exact.
    count: int | None = None
    engine: Engine | None = None
    solutions: list[Solution] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    # Whether `prove` proved the puzzle, or `verify` accepted the key.
    passed: bool | None = None
    # What `verify` was given. Its verdict and count are of the puzzle with these values.
    key: dict[str, Any] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    # How hard a person would find it, from 1 to 5, and what that comes from.
    grade: int | None = None
    effort: float | None = None
    # Keys that are nearly as likely as the solution, and need a word that the dictionary lacks.
    rivals: list[Solution] = field(default_factory=list)
    # Numbers that a best fit is unsure of, with their likeliest letters.
    open_letters: dict[str, str] = field(default_factory=dict)
    # What was asked or decoded, with every value that the solutions give it.
    answers: dict[str, list[str]] = field(default_factory=dict)
    # Which solver the engine was, as the option `solver` names it.
    solver: str | None = None
    # What the search cost, if that was asked for.
    stats: dict[str, Any] | None = None

    @property
    def wrong_symbols(self) -> set[str]:
        """Those that are known to be wrong, or else all that the faults speak of."""
        faults = [finding for finding in self.findings if finding.section == "faults"]
        blamed = [fault for fault in faults if fault.type == "wrong-value"]
        return {symbol for fault in blamed or faults for symbol in fault.symbols}

    def noting(self, *findings: Finding) -> Self:
        return replace(self, findings=[*self.findings, *findings]) if findings else self

    def stopped_by(self, *findings: Finding) -> Self:
        """The outcome of a search that was not finished after all."""
        return replace(self.noting(*findings), verdict="undecided")
