"""What both kinds of puzzle can do. A feature of one kind asks for it, with `as_codeword` or `as_cryptarithm`."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, Self, TypeAlias

from solekey.formats.draft import Draft
from solekey.formats.options import Advice
from solekey.formats.settings import Settings, Statement
from solekey.model.assertions import Given, Key
from solekey.model.deadline import Deadline
from solekey.model.findings.common import Finding
from solekey.model.outcome import Outcome
from solekey.model.puzzle import Puzzle
from solekey.model.steps import Grade, Step
from solekey.present.view import View
from solekey.present.wording.findings.common import Wording
from solekey.solvers.problem import Problem

if TYPE_CHECKING:
    from solekey.encoders.cnf import Formula

Format: TypeAlias = Literal["smt2", "dimacs", "csv", "ipuz", "svg", "text"]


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

    # Explaining.

    def explained(self, outcome: Outcome, deadline: Deadline, guess: bool = False) -> Outcome:
        """A verdict of `none` with its reason, or with `guess` its best fit. Any other as it is."""

    def steps(self, outcome: Outcome, deadline: Deadline) -> Iterator[Step]:
        """A route to the outcome's first solution, or for a cryptarithm with none to a contradiction."""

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

    def formula(self, deadline: Deadline) -> "Formula":
        """The CNF, in the encoding that was asked for."""
        return self.problem(deadline).formula(deadline)

    def smt(self, deadline: Deadline) -> str: ...

    def file(self, to: Format | None, key: Key | None, left_out: Collection[str] = ()) -> tuple[str, list[Finding]]:
        """A puzzle file that reads back the same, in any format if none is named, and what it cannot hold.

        `left_out` names options of progress or of words that it is not to state.
        """

    def statement(self, deadline: Deadline) -> dict[str, Any]:
        """What a certificate is about."""

    def certified_solutions(self, keys: Sequence[Key], deadline: Deadline) -> list[dict[str, Any]]:
        """What it says of each solution."""

    @classmethod
    def of_statement(cls, statement: dict[str, Any], overrides: tuple[Statement, ...]) -> Self:
        """The job that a certificate's `statement` is about."""
