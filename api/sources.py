"""What every public function starts from: a puzzle as its caller gave it, opened under the caller's options."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial, wraps
from pathlib import Path
from typing import IO, Any, ParamSpec, TypeAlias, cast

from solekey.formats.arithmetic.blocks.together import one_system
from solekey.formats.draft import Draft, NumberRows, Parsed, failed_draft
from solekey.formats.files import read_limited
from solekey.formats.reading import Watch, drafts_at, drafts_in, drafts_in_bytes
from solekey.formats.settings import statements_of
from solekey.kinds import job_for
from solekey.kinds.job import Job
from solekey.model.deadline import Deadline, Flag
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.common import Cancelled, Finding, TimedOut
from solekey.model.puzzle import Puzzle
from solekey.results import Result, errors_of, wording_errors

# A codeword's numbers, with 0, None or "#" for a block.
Rows: TypeAlias = Sequence[Sequence[int | str | None]]
# A `str` is the puzzle's own text, and is never taken for the name of a file. `bytes` are a file's content.
Source: TypeAlias = str | bytes | bytearray | IO[bytes] | os.PathLike[str] | Rows | Puzzle | Draft

Arguments = ParamSpec("Arguments")

_LIKE_A_FILE_NAME = re.compile(r"[\w/\\. :~()-]+\.[a-zA-Z]{3,4}")


class _UnreadError(UndecidedError):
    """The reading of a file was stopped, or the search that was to choose between the readings of a puzzle."""

    def __init__(self, finding: Finding, name: str = "") -> None:
        super().__init__(finding)
        self.name = name


def is_rows(source: object) -> bool:
    if hasattr(source, "tolist"):
        source = source.tolist()
    return isinstance(source, list | tuple) and bool(source) and type(source[0]) in (list, tuple) and _is_row(source[0])


def _is_row(row: Sequence[object]) -> bool:
    return not any(isinstance(cell, list | tuple) for cell in row)


def is_source(source: object) -> bool:
    """Whether it is one source, and not a collection of them."""
    if isinstance(source, str | bytes | bytearray | os.PathLike | Draft):
        return True
    return hasattr(source, "assertions") or is_rows(source) or _is_binary_file(source)


def _is_binary_file(source: object) -> bool:
    """A file that is open as text is a collection of lines."""
    return isinstance(source, io.IOBase) and not isinstance(source, io.TextIOBase)


def _deadline(timeout: float | None, cancel: Flag | None) -> Deadline:
    checked = {each.name: each.value for each in statements_of({"timeout": timeout, "cancel": cancel})}
    return Deadline(checked["timeout"], checked.get("cancel"))


def read(
    source: Source, *, charset: str | None = None, timeout: float | None = None, cancel: Flag | None = None
) -> list[Draft]:
    """The puzzles in a text, a file or a folder. Bad input raises nothing until its draft is used.

    `timeout` is for each picture or PDF. Pages that were not reached become one draft, whose verdict is `undecided`.
    """
    return list(iter_read(source, charset=charset, timeout=timeout, cancel=cancel))


def iter_read(
    source: Source,
    *,
    charset: str | None = None,
    timeout: float | None = None,
    cancel: Flag | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Iterator[Draft]:
    """As `read`, but the puzzles come as their pages are read.

    After each page of a picture or PDF, `progress` is called with its number and the file's number of pages.
    """
    watch = Watch(partial(_deadline, timeout, cancel), progress)
    if isinstance(source, Draft):
        return iter([source])
    if isinstance(source, str):
        return iter(drafts_in(source))
    if isinstance(source, bytes | bytearray):
        return drafts_in_bytes(bytes(source), "", charset, watch)
    if _is_binary_file(source):
        try:
            return drafts_in_bytes(read_limited(cast(IO[bytes], source)), "", charset, watch)
        except PuzzleError as error:
            return iter([failed_draft("", error)])
    if isinstance(source, os.PathLike):
        return drafts_at(Path(source), charset, watch)
    if is_rows(source):
        return iter([Draft(NumberRows([list(row) for row in cast(Rows, source)]))])
    if is_source(source):
        return iter([Draft(Parsed(cast(Puzzle, source)))])
    sorts = "text, bytes, a path, a file opened in binary mode, rows of numbers or a result's puzzle"
    raise TypeError(f"a puzzle is {sorts}, not {type(source).__name__}")


def read_all(puzzles: Source | Iterable[Source], options: Mapping[str, Any]) -> Iterator[Draft]:
    """The puzzles in one source or in several. Each source, and each page, is read only when it is reached."""
    sources = cast(Iterable[Source], [puzzles] if is_source(puzzles) else puzzles)
    how = {name: options.get(name) for name in ("charset", "timeout", "cancel")}
    drafts = (draft for source in sources for draft in iter_read(source, **how))
    return iter(together(drafts)) if options.get("together") else drafts


def together(puzzles: Source | Iterable[Source]) -> list[Draft]:
    """All their equations as one system. It is one draft, unless there is none."""
    drafts = list(read_all(puzzles, {}))
    return [one_system(drafts)] if drafts else []


def check_read(draft: Draft) -> None:
    """Raises if it stands for pages that were not reached."""
    for finding in draft.findings:
        if isinstance(finding, TimedOut | Cancelled):
            raise UndecidedError(finding)


@contextmanager
def opened(source: Source, options: Mapping[str, Any]) -> Iterator[Job]:
    """The one puzzle in a source."""
    draft, *others = read_all([source], options)
    try:
        with wording_errors(options.get("advice"), draft.origin, draft.line):
            for each in (draft, *others):
                check_read(each)
            if others:
                raise PuzzleError(f"there are {len(others) + 1:,} puzzles here, and this takes one", others[0].line)
            if isinstance(source, str) and _LIKE_A_FILE_NAME.fullmatch(source):
                raise PuzzleError(f"{source!r} is read as a puzzle; to read a file, pass a pathlib.Path")
            job = job_for(draft, statements_of(options))
    except UndecidedError as error:
        raise _UnreadError(error.finding, draft.name) from None
    with errors_of(job):
        yield job


def undecided_if_unread(command: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a function that returns a `Result`, which is to say `undecided` even if its puzzle was not read in time."""

    @wraps(command)
    def answered(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        try:
            return command(*arguments, **options)
        except _UnreadError as error:
            return Result.of_error(error.name, error)

    return answered
