"""Many puzzles, with their results in order. A bad one costs only its own result."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

import solekey
from solekey.formats.draft import Draft
from solekey.formats.settings import statements_of
from solekey.jobs import Job, Source, job_of, located, read
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.results import Result
from solekey.solvers.digit_reasons import with_zeros
from solekey.solvers.presieve import presieve
from solekey.solvers.problems import DigitProblem
from solekey.solving import settle, settle_digits

Outcome = TypeVar("Outcome")
Command = Literal["solve", "count", "prove"]

_SIFTED_TOGETHER, _MOST_SIFTED_KEYS = 256, 100
# What costs one puzzle its result, and no more.
_CONTAINED = (PuzzleError, AssertionError, MemoryError, RecursionError)
# Arguments of `solve` that ask for more than a verdict and its solutions.
_EXTRAS = ("steps", "ask", "decode", "footnotes")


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
    finish: Callable[[Result], Outcome],
    *,
    jobs: int = ...,
    scheduler: str | None = ...,
    **options: Any,
) -> Iterator[Outcome]: ...
def batch(
    puzzles: Source | Iterable[Source],
    command: Command = "solve",
    finish: Callable[[Result], Any] | None = None,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    **options: Any,
) -> Iterator[Any]:
    """Runs `solve`, `count` or `prove`, with its keyword arguments, on every puzzle of some texts, files and folders.

    Bad input becomes a result with the verdict `error`. `finish` is applied to each result where it was made, so that
    workers share the cost of formatting. Certificates go into numbered folders.
    """
    sources = [puzzles] if isinstance(puzzles, str | os.PathLike | Draft) else puzzles
    drafts = enumerate((draft for source in sources for draft in read(source, charset=options.get("charset"))), 1)
    work = partial(_work, command, options, finish)
    if jobs == 1 and not scheduler:
        return work(drafts)
    from solekey.executors import spread

    def lost(item: tuple[int, Draft]) -> Any:
        result = _failure(item[1], PuzzleError("the worker died on this puzzle; it may have run out of memory"))
        return finish(result) if finish else result

    return spread(work, drafts, lost, jobs, scheduler, Deadline())


def _failure(draft: Draft, error: Exception) -> Result:
    if not isinstance(error, PuzzleError):
        error = PuzzleError(f"an internal fault, which is worth reporting: {error!r}")
    return Result(draft.name, "error", reason=str(located(error, draft)))


def _work(
    command: Command,
    options: dict[str, Any],
    finish: Callable[[Result], Any] | None,
    items: Iterable[tuple[int, Draft]],
) -> Iterator[Any]:
    together = command == "solve" and not any(options.get(extra) for extra in _EXTRAS)
    items = iter(items)
    while chunk := list(islice(items, _SIFTED_TOGETHER)):
        if together and 1 <= options.get("limit", 2) <= _MOST_SIFTED_KEYS:
            results = _solved([draft for _, draft in chunk], options)
        else:
            results = (_one(command, number, draft, options) for number, draft in chunk)
        yield from map(finish, results) if finish else results


def _one(command: Command, number: int, draft: Draft, options: dict[str, Any]) -> Result:
    if options.get("certificate"):
        label = re.sub(r"\W+", "-", Path(draft.source).stem or draft.text)[:40]
        options = {**options, "certificate": Path(options["certificate"], f"{number}-{label}")}
    try:
        result: Result = getattr(solekey, command)(draft, **options)
    except _CONTAINED as error:
        return _failure(draft, error)
    return result


def _solved(drafts: list[Draft], options: dict[str, Any]) -> Iterator[Result]:
    """As `solve`, but the plain sums among the drafts go through the sieve together."""
    limit = options.get("limit", 2)
    overrides = statements_of({k: v for k, v in options.items() if k not in ("limit", *_EXTRAS)})
    jobs: list[Job | Result] = []
    for draft in drafts:
        try:
            jobs.append(job_of(draft, overrides))
        except PuzzleError as error:
            jobs.append(_failure(draft, error))
    problems = [
        DigitProblem(job.puzzle, job.settings.sieve)
        if isinstance(job, Job) and isinstance(job.puzzle, Cryptarithm)
        else None
        for job in jobs
    ]
    parsed = next((job for job in jobs if isinstance(job, Job)), None)
    deadline = parsed.deadline() if parsed else Deadline()
    sifted = presieve(problems, max(limit, 2), deadline)
    unsolved = [with_zeros(p) if p and s and not len(s.block) else None for p, s in zip(problems, sifted)]
    for job, problem, backend, loosened in zip(jobs, problems, sifted, presieve(unsolved, 1, deadline)):
        try:
            if isinstance(job, Result):
                yield job
            elif problem:
                yield settle_digits(problem, job.draft.name, job.deadline(), limit, backend, loosened)
            else:
                yield settle(job, job.deadline(), limit)[1]
        except _CONTAINED as error:
            assert isinstance(job, Job)
            yield _failure(job.draft, error)
