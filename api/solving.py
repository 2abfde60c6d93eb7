"""Solve, enumerate and count."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from solekey.formats.options import Options
from solekey.kinds import as_cryptarithm
from solekey.kinds.job import Job
from solekey.model import limits
from solekey.model.assertions import Key
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.outcome import Outcome, Solution
from solekey.results import Result, errors_of, result_of
from solekey.solvers.driver import Search
from solekey.sources import Source, opened, undecided_if_unread


@undecided_if_unread
def solve(
    puzzle: Source,
    *,
    limit: int = 2,
    steps: bool = False,
    all_cases: bool = False,
    ask: str | Iterable[str] = (),
    decode: str | Iterable[str] = (),
    fill: str | Iterable[str] = (),
    spell: str | Iterable[str] = (),
    largest: str | None = None,
    smallest: str | None = None,
    footnotes: bool = False,
    **options: Unpack[Options],
) -> Result:
    """The verdict, with up to `limit` solutions: for a codeword the likeliest first, or else its best fit.

    `steps` adds a route that a person could follow, and `all_cases` the same with each case in full.
    `ask` takes expressions in a cryptarithm's letters, `fill` a text
    with them in square brackets, `decode` digits to write as letters, and `spell` the reverse; see `Result.answers`.
    With `largest` or `smallest`, the first solution gives that expression such a value.
    `footnotes` says if looser rules about zeros would admit more solutions.
    """
    with opened(puzzle, options) as job:
        if limit < 1:
            raise PuzzleError(f"the limit must be 1 or more, not {limit}")
        deadline = job.settings.deadline()
        outcome = job.solve(deadline, limit)
        if in_file := job.settings.decode:
            decode = [in_file, *_each(decode)]
        ask = [*(each.value for each in job.settings.ask), *_each(ask)]
        if ask or decode or fill or spell or largest is not None or smallest is not None:
            from solekey.asking import Asked

            if not (cryptarithm := as_cryptarithm(job)):
                raise PuzzleError("only a cryptarithm can be asked a value, or decode digits")
            asked = Asked(ask, _each(decode), _each(fill), _each(spell), largest, smallest)
            outcome = asked.answered(outcome, cryptarithm.problem(deadline), deadline)
        if steps or all_cases:
            outcome = _with_steps(job, outcome, all_cases, deadline)
        if footnotes and outcome.solutions and (cryptarithm := as_cryptarithm(job)):
            outcome = outcome.noting(*cryptarithm.zero_footnotes(deadline))
        return result_of(job, outcome, "solve", deadline.stats)


def _each(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _with_steps(job: Job, outcome: Outcome, all_cases: bool, deadline: Deadline) -> Outcome:
    if outcome.verdict == "undecided" or not (outcome.solutions or as_cryptarithm(job)):
        return outcome
    try:
        return replace(outcome, steps=[replace(step, all_cases=all_cases) for step in job.steps(outcome, deadline)])
    except UndecidedError as error:
        return outcome.stopped_by(error.finding)


class Solutions(Iterator[Solution]):
    """Every solution once, in any order, found as they are asked for. Running out of time raises `UndecidedError`."""

    def __init__(self, job: Job) -> None:
        self._job = job
        deadline = job.settings.deadline(None)
        self._search = Search(job.problem(deadline), deadline)
        self._batches = self._search.batches()
        # Found and not yet handed out. `next` and `batches` both take from here.
        self._waiting: deque[Key] = deque()
        self.puzzle = self._search.problem.puzzle

    def _refill(self) -> bool:
        """False if there are no more."""
        if not self._waiting:
            with errors_of(self._job):
                self._waiting.extend(next(filter(None, self._batches), ()))
        return bool(self._waiting)

    def batches(self, limit: int | None = None) -> Iterator[list[Solution]]:
        """The next `limit` solutions, or all the rest, a list at a time. It ends quietly if time runs out."""
        left = sys.maxsize if limit is None else limit
        while left > 0 and self._refill():
            size = min(left, len(self._waiting))
            left -= size
            yield [Solution(self.puzzle, self._waiting.popleft()) for _ in range(size)]

    def __next__(self) -> Solution:
        if self._refill():
            return Solution(self.puzzle, self._waiting.popleft())
        if self._search.stopped:
            with errors_of(self._job):
                raise UndecidedError(self._search.stopped)
        raise StopIteration

    def result(self) -> Result:
        """The verdict so far, without the solutions. A codeword that has none gets its best fit, unless `strict`."""
        job = self._job
        guess = not job.settings.strict
        outcome = job.explained(self._search.outcome(), job.settings.deadline(), guess)
        return result_of(job, outcome, "solve", self._search.deadline.stats)


def solutions(puzzle: Source, **options: Unpack[Options]) -> Solutions:
    """A lazy iterator over every solution."""
    with opened(puzzle, options) as job:
        return Solutions(job)


@undecided_if_unread
def count(
    puzzle: Source,
    *,
    progress: Callable[[int], object] | None = None,
    certificate: str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Result:
    """The exact number of solutions, in `Result.count`. `progress` is told the number so far.

    `certificate` is a folder in which to list them, with a proof that there is no other.
    """
    with opened(puzzle, options) as job:
        deadline = job.settings.deadline(None)
        search = Search(job.problem(deadline), deadline)
        if certificate is None:
            search.count(progress)
            outcome = job.explained(search.outcome(), deadline)
        else:
            outcome = _counted_and_certified(job, search, Path(certificate), progress)
        return result_of(job, outcome, "count", deadline.stats)


def _counted_and_certified(job: Job, search: Search, folder: Path, progress: Callable[[int], object] | None) -> Outcome:
    from solekey.certifying import certified
    from solekey.formats.certificates import older_certificate

    # A folder that cannot take it is refused before the search.
    older_certificate(folder)
    keys: list[Key] = []
    for batch in search.batches(limits.CERTIFIED_SOLUTIONS + 1):
        keys += batch
        if progress:
            progress(len(keys))
    if len(keys) > limits.CERTIFIED_SOLUTIONS:
        raise PuzzleError(f"it has more solutions than a certificate's limit of {limits.CERTIFIED_SOLUTIONS:,}")
    outcome = job.explained(search.outcome(), search.deadline)
    return certified(job, outcome, sorted(keys) if search.complete else None, folder, search.deadline)
