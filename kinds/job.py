"""All that the API asks of a kind of puzzle."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol, Self, TypeAlias

from solekey.formats.draft import Draft
from solekey.formats.options import Advice
from solekey.formats.settings import Settings, Statement
from solekey.model.assertions import Given, Key
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Cell, Finding
from solekey.model.outcome import Outcome
from solekey.model.puzzle import Puzzle
from solekey.model.steps import Grade, Step
from solekey.present.view import View
from solekey.present.wording.findings.common import Wording
from solekey.solvers.problem import Problem

Format: TypeAlias = Literal["smt2", "dimacs", "csv", "ipuz", "svg", "text"]


class Asked(NamedTuple):
    """What is wanted of a cryptarithm's solution, as the arguments of `solve` with these names."""

    ask: Sequence[str] = ()
    decode: Sequence[str] = ()
    fill: Sequence[str] = ()
    spell: Sequence[str] = ()


class Place(NamedTuple):
    """An entry of a codeword: as `confirm` takes it, in words, and its cells."""

    place: str
    where: str
    cells: tuple[Cell, ...]


class Question(NamedTuple):
    """An entry that is worth asking its user about."""

    # Its place among the entries, and the same in words and as `confirm` takes it.
    entry: int
    where: str
    place: str
    # The likeliest word, and the same with `?` for each open letter.
    word: str
    pattern: str

    @property
    def is_open(self) -> bool:
        return "?" in self.pattern


class Job(Protocol):
    """One puzzle with its options, and what its kind can do with it."""

    draft: Draft
    settings: Settings

    # Reading.

    def __init__(self, draft: Draft, overrides: tuple[Statement, ...]) -> None:
        """Raises `UndecidedError` if it takes a search to choose between readings, and that is stopped."""

    @property
    def puzzle(self) -> Puzzle:
        """As it was stated. A problem's puzzle also has what its language decides."""

    def claims(self, pairs: Sequence[Statement], deadline: Deadline) -> list[Given]:
        """Someone's key, whole or partial. Its faults are findings, and not bad input."""

    def written_claims(self, filled: str | Path, deadline: Deadline) -> tuple[list[Given], list[Finding]]:
        """The same from a copy of the puzzle that they have filled in, and what reading that turned up."""

    # Solving.

    def problem(self, deadline: Deadline) -> Problem:
        """The puzzle bound to its words, if it has any. The same on every call."""

    def solve(self, deadline: Deadline, limit: int = 2) -> Outcome:
        """Up to `limit` solutions, or why there is none."""

    def stated_answer(self) -> tuple[Given, ...]:
        """The key in the file, if any."""

    def setters_answer(self, deadline: Deadline) -> tuple[tuple[Given, ...], list[Finding]]:
        """The key in the file, if any. From here on the problem counts its words as known."""

    # Explaining.

    def explained(self, outcome: Outcome, deadline: Deadline, guess: bool = False) -> Outcome:
        """A verdict of `none` with its reason, or with `guess` its best fit. Any other as it is."""

    def steps(self, outcome: Outcome, deadline: Deadline) -> Iterator[Step]:
        """A route to the outcome's first solution."""

    def hint(self, key: Key, is_unique: bool, progress: Sequence[Given], deadline: Deadline) -> Step | None:
        """The next step to this solution, which agrees with the progress. None if nothing more is forced."""

    def grade(self, outcome: Outcome, deadline: Deadline) -> Grade | None:
        """Of the route to the outcome's first solution, if one leads there."""

    def faults(self, claims: Sequence[Given], deadline: Deadline) -> list[Finding]:
        """What is plainly wrong with them."""

    def check(self, claims: Sequence[Given], deadline: Deadline) -> Outcome:
        """Whether they are a solution or part of one, with the solutions that they are part of."""

    # Showing and writing.

    @staticmethod
    def wording(advice: Advice, puzzle: Any) -> Wording: ...

    @staticmethod
    def view(puzzle: Any, outcome: Outcome) -> View: ...

    def smt(self, deadline: Deadline) -> str: ...

    def file(self, to: Format | None, key: Key | None, left_out: Collection[str] = ()) -> tuple[str, list[Finding]]:
        """A puzzle file that reads back the same, in any format if none is named, and what it cannot hold.

        `left_out` names options of progress or of words that it is not to state.
        """

    def statement(self, key: Key | None, deadline: Deadline) -> dict[str, Any]:
        """What a certificate for this key, or for there being none, is about."""

    @classmethod
    def of_statement(cls, statement: dict[str, Any], overrides: tuple[Statement, ...]) -> Self:
        """The job that a certificate's `statement` is about."""

    # What only a cryptarithm has. Any other kind keeps these defaults.

    @classmethod
    def prepare(cls, jobs: Sequence[Self], limit: int) -> None:
        """Does for many puzzles at once whatever part of `solve` is quicker that way."""
        return

    def footnotes(self, deadline: Deadline) -> list[Finding]:
        """What looser rules would change."""
        return []

    def answers(self, asked: Asked, deadline: Deadline) -> dict[str, list[str]]:
        raise PuzzleError("only a cryptarithm can be asked a value, or decode digits")

    def integer_names(self, deadline: Deadline) -> Sequence[str]:
        """What `smt` calls each symbol."""
        raise PuzzleError("a codeword is encoded as clauses, and not as integers; use cnf()")

    # What only a codeword has.

    def places(self) -> list[Place]:
        return []

    def with_rows(self, rows: Sequence[Sequence[int | str | None]]) -> Puzzle:
        """The puzzle with other numbers in its cells, and without what was said of the old ones."""
        raise PuzzleError("only a codeword has rows of numbers")

    def words_at(self, place: str, claims: Sequence[Given], deadline: Deadline) -> tuple[str, list[str]]:
        """An entry as far as it is known, and the words that fit it."""
        raise PuzzleError("only a codeword has entries to find words for")

    def questions(self, outcome: Outcome, skipped: Collection[int]) -> list[Question]:
        return []

    def confirmed_words(self, deadline: Deadline) -> list[str]:
        return []

    def without_spoilers(self, findings: list[Finding]) -> list[Finding]:
        return findings

    def stated_key(self) -> Key | None:
        """The setter's answer, if it is whole."""
        return None

    def dictionary(self, deadline: Deadline) -> dict[str, str] | None:
        """What a certificate says of the words that it rests on."""
        return None
