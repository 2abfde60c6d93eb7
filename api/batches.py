"""Many puzzles, with their results in order. A bad one costs only its own result."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar, overload

import solekey
from solekey.formats.draft import Draft
from solekey.formats.options import OPTIONS
from solekey.formats.settings import statements_of
from solekey.kinds import job_for
from solekey.kinds.cryptarithm import CryptarithmJob
from solekey.kinds.job import Job
from solekey.kinds.systems import with_systems_noted
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.puzzle import Puzzle
from solekey.results import Result, result_of, wording_errors, wording_for
from solekey.sources import Source, check_read, read_all

Finished = TypeVar("Finished")
Item = TypeVar("Item")
Command: TypeAlias = Literal["solve", "count", "prove", "grade"]
# A draft, and its place in the batch from 1.
Numbered: TypeAlias = tuple[int, Draft]

# Puzzles that are prepared together. More would no longer fit the processor's cache.
_CHUNK = 256
# Up to this many solutions each, all of a chunk's can be held at once.
_MOST_SOLUTIONS = 100
# A longer list is a collection of puzzles, and not a system typed an equation a line.
_MOST_EQUATIONS = 30
# What costs one puzzle its result, and no more.
_CONTAINED = (PuzzleError, UndecidedError, AssertionError, MemoryError, RecursionError)
# Arguments of `solve` that ask for more than a verdict and its solutions.
_EXTRAS = ("steps", "all_cases", "ask", "decode", "fill", "spell", "largest", "smallest", "footnotes", "stats")


@overload
def batch(
    puzzles: Source | Iterable[Source],
    command: Command = ...,
    *,
    jobs: int = ...,
    scheduler: str | None = ...,
    **options: Any,
) -> Iterator[Result]: ...
@overload
def batch(
    puzzles: Source | Iterable[Source],
    command: Command,
    finish: Callable[[Result], Finished],
    *,
    jobs: int = ...,
    scheduler: str | None = ...,
    **options: Any,
) -> Iterator[Finished]: ...
def batch(
    puzzles: Source | Iterable[Source],
    command: Command = "solve",
    finish: Callable[[Result], Any] | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Any,
) -> Iterator[Any]:
    """Runs `solve`, `count`, `prove` or `grade`, with its keywords, on each puzzle of texts, files and folders.

    Bad input becomes a result with the verdict `error`. `finish` is applied to each result where it was made, so that
    workers share the cost of formatting; but proofs are first compared, for repeated words. Certificates go into
    numbered folders.
    """
    unnumbered = read_all(puzzles, options)
    drafts = enumerate(unnumbered if command == "grade" else _with_systems(unnumbered, options), 1)
    until_cancelled = Deadline(cancel=options.get("cancel"))
    # Proofs are compared with each other, so they are finished here.
    finish, finish_proof = (None, finish) if command == "prove" else (finish, None)
    if jobs == 1 and not scheduler:
        results = _work(command, options, finish, drafts)
    else:
        # An event cannot go to another process. The workers are stopped from here instead.
        work = partial(_work, command, {**options, "cancel": None}, finish)
        from solekey.workers.tasks import spread

        results = spread(work, drafts, partial(_lost, finish), jobs, scheduler, until_cancelled)
    if command == "prove":
        results = _with_repeats(results, finish_proof, options)
    return _cancellable(until_cancelled, results, options) if options.get("cancel") is not None else results


def _with_repeats(
    results: Iterator[Result], finish: Callable[[Result], Any] | None, options: dict[str, Any]
) -> Iterator[Any]:
    """Each codeword notes the words that an earlier one has."""
    review = None
    for result in results:
        notes = []
        if result.puzzle and result.puzzle.uses_dictionary:
            # It loads the word data, which a batch of cryptarithms has no need of.
            from solekey.setting.review import BatchReview

            review = review or BatchReview()
            wording = wording_for(options.get("advice"), result.puzzle)
            notes = list(map(wording.worded, review.repeats(result, result.name)))
        noted = result.noting(*notes) if notes else result
        yield finish(noted) if finish else noted


def _until(items: Iterator[Item], most: int, is_last: Callable[[Item], bool]) -> list[Item]:
    """The next few. Puzzles from pictures are slow to come, so results do not wait for more of those."""
    taken = []
    for item in islice(items, most):
        taken.append(item)
        if is_last(item):
            break
    return taken


def _is_past_any_system(draft: Draft) -> bool:
    """In a picture, a system is the equations of its first page."""
    return bool(draft.photo) and not (draft.typed and draft.part.startswith("page 1,"))


def _with_systems(drafts: Iterator[Draft], options: dict[str, Any]) -> Iterator[Draft]:
    first = _until(drafts, _MOST_EQUATIONS + 1, _is_past_any_system)
    if len(first) <= _MOST_EQUATIONS and sum(bool(draft.typed) for draft in first) > 1:
        # A bad option is reported with each puzzle.
        with suppress(PuzzleError):
            overrides = statements_of({name: options[name] for name in options.keys() & OPTIONS})
            first = with_systems_noted(first, overrides)
    yield from first
    yield from drafts


def _cancellable(deadline: Deadline, results: Iterator[Any], options: dict[str, Any]) -> Iterator[Any]:
    with wording_errors(options.get("advice")):
        for result in results:
            deadline.check()
            yield result


def _lost(finish: Callable[[Result], Any] | None, item: Numbered) -> Any:
    result = _failure(PuzzleError("the worker died on this puzzle; it may have run out of memory"), {}, item[1])
    return finish(result) if finish else result


def _failure(error: Exception, options: dict[str, Any], draft: Draft, puzzle: Puzzle | None = None) -> Result:
    wording = wording_for(options.get("advice"), puzzle)
    if isinstance(error, UndecidedError):
        return Result.of_error(draft.name, UndecidedError(wording.worded(error.finding)))
    if not isinstance(error, PuzzleError):
        error = PuzzleError(f"an internal fault, which is worth reporting: {error!r}")
    return Result.of_error(draft.name, wording.worded_error(error.at(draft.origin or None, draft.line)))


def _work(
    command: Command, options: dict[str, Any], finish: Callable[[Result], Any] | None, items: Iterable[Numbered]
) -> Iterator[Any]:
    is_plain = command == "solve" and not any(options.get(extra) for extra in _EXTRAS)
    items = iter(items)
    while chunk := _until(items, _CHUNK, lambda item: bool(item[1].photo)):
        if is_plain and 1 <= options.get("limit", 2) <= _MOST_SOLUTIONS:
            results = _solve_together([draft for _, draft in chunk], options)
        else:
            results = (_one(command, number, draft, options) for number, draft in chunk)
        yield from map(finish, results) if finish else results


def _one(command: Command, number: int, draft: Draft, options: dict[str, Any]) -> Result:
    if options.get("certificate"):
        label = re.sub(r"\W+", "-", Path(draft.source).stem or draft.typed)[:40]
        options = {**options, "certificate": Path(options["certificate"], f"{number}-{label}")}
    try:
        result: Result = getattr(solekey, command)(draft, **options)
    except _CONTAINED as error:
        return _failure(error, options, draft)
    return result


def _solve_together(drafts: list[Draft], options: dict[str, Any]) -> Iterator[Result]:
    """As `solve`, but the cryptarithms share one pass of the sieve."""
    limit = options.get("limit", 2)
    try:
        overrides = statements_of({name: value for name, value in options.items() if name not in ("limit", *_EXTRAS)})
    except PuzzleError as error:
        yield from (_failure(error, {}, draft) for draft in drafts)
        return
    opened: list[Job | Result] = []
    for draft in drafts:
        try:
            check_read(draft)
            opened.append(job_for(draft, overrides))
        except _CONTAINED as error:
            opened.append(_failure(error, options, draft))
    if sums := [job for job in opened if isinstance(job, CryptarithmJob)]:
        CryptarithmJob.prepare(sums, limit)
    for each in opened:
        yield each if isinstance(each, Result) else _solved(each, limit, options)


def _solved(job: Job, limit: int, options: dict[str, Any]) -> Result:
    if job.settings.decode or job.settings.ask:
        # The file itself asks for more than a verdict.
        return _one("solve", 0, job.draft, options)
    try:
        return result_of(job, job.solve(job.settings.deadline(), limit), "solve")
    except _CONTAINED as error:
        return _failure(error, options, job.draft, job.puzzle)
