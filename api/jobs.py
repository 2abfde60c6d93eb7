"""What every public function starts from: a puzzle as its caller named it, parsed under the caller's options."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from solekey.formats.draft import Draft
from solekey.formats.reading import drafts_at, drafts_in, parse
from solekey.formats.settings import Settings, Statement, statements_of
from solekey.model.codeword import Codeword
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.results import Puzzle
from solekey.solvers.problems import DigitProblem, Problem, WordProblem

if TYPE_CHECKING:
    from solekey.solvers.cracking import Attempt

# A `str` is the puzzle's own text, and is never taken for the name of a file.
Source: TypeAlias = str | os.PathLike[str] | Draft

DEFAULT_TIMEOUT = 60.0


def read(source: Source, *, charset: str | None = None) -> list[Draft]:
    """The puzzles in a text, a file or a folder. Bad input raises nothing until its draft is used."""
    if isinstance(source, Draft):
        return [source]
    return drafts_in(source) if isinstance(source, str) else drafts_at(Path(source), charset)


class Job(NamedTuple):
    draft: Draft
    puzzle: Puzzle
    settings: Settings

    def deadline(self, default: float | None = DEFAULT_TIMEOUT) -> Deadline:
        return Deadline(self.settings.timeout or default)

    def word_problems(self) -> Iterator[WordProblem]:
        """One for each language to try."""
        from solekey.vocabulary.binding import bindings

        assert isinstance(self.puzzle, Codeword)
        return (WordProblem(*binding, self.settings.sieve) for binding in bindings(self.puzzle, self.settings))

    def attempt(self, deadline: Deadline, limit: int = 2) -> "Attempt":
        from solekey.solvers.cracking import choose

        return choose(self.word_problems(), deadline, limit)

    def problem(self, deadline: Deadline) -> Problem:
        """A codeword that states no language is solved once, to find it."""
        if not isinstance(self.puzzle, Codeword):
            return DigitProblem(self.puzzle, self.settings.sieve)
        return (
            next(self.word_problems()) if self.settings.lang or self.settings.words else self.attempt(deadline).problem
        )


def job_of(draft: Draft, overrides: tuple[Statement, ...]) -> Job:
    return Job(draft, *parse(draft, overrides))


def located(error: PuzzleError, draft: Draft) -> PuzzleError:
    return error.at(draft.source or None, draft.line)


@contextmanager
def opened(source: Source, options: Mapping[str, Any]) -> Iterator[Job]:
    """The one puzzle in a source. Errors inside the block learn its file and line."""
    draft, *others = read(source, charset=options.get("charset"))
    try:
        if others:
            raise PuzzleError(f"there are {len(others) + 1:,} puzzles here, and this takes one", others[0].line)
        if isinstance(source, str) and re.fullmatch(r"[\w/\\. :~-]+\.[a-z]{3,4}", source):
            raise PuzzleError(f"{source!r} is read as a puzzle; to read a file, pass a pathlib.Path")
        yield job_of(draft, statements_of(options))
    except PuzzleError as error:
        raise located(error, draft) from None
