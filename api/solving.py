"""Solve, enumerate, count and hint."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Unpack

from solekey.formats.cryptarithms import question_about
from solekey.formats.settings import Options
from solekey.jobs import Job, Source, located, opened
from solekey.model.assertions import Key
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.results import Result, Solution, Step
from solekey.solvers.backend import Backend
from solekey.solvers.digit_reasons import why_none, zero_footnotes
from solekey.solvers.driver import Search
from solekey.solvers.problems import DigitProblem, Problem


def solve(
    puzzle: Source,
    *,
    limit: int = 2,
    steps: bool = False,
    ask: str | Iterable[str] = (),
    decode: str | Iterable[str] = (),
    footnotes: bool = False,
    **options: Unpack[Options],
) -> Result:
    """The verdict, with up to `limit` solutions: for a codeword the likeliest first, or else its best fit.

    `steps` adds a route that a person could follow. `ask` takes expressions in a cryptarithm's letters, and `decode`
    digits to spell; see `Result.answers`. `footnotes` says if looser rules about zeros would admit more solutions.
    """
    with opened(puzzle, options) as job:
        deadline = job.deadline()
        problem, result = settle(job, deadline, limit)
        try:
            if steps:
                result.steps = list(_steps(problem, result, deadline))
            if ask or decode:
                _answer(problem, result, _each(ask), _each(decode), deadline)
        except UndecidedError as error:
            result.verdict, result.reason = "undecided", str(error)
        if footnotes and isinstance(problem, DigitProblem) and result.solutions:
            result.notes += zero_footnotes(problem, deadline)
        return result


def settle(job: Job, deadline: Deadline, limit: int = 2) -> tuple[Problem, Result]:
    if limit < 1:
        raise PuzzleError(f"the limit must be 1 or more, not {limit}")
    if isinstance(job.puzzle, Cryptarithm):
        problem = DigitProblem(job.puzzle, job.settings.sieve)
        return problem, settle_digits(problem, job.draft.name, deadline, limit)
    from solekey.solvers.cracking import result_of

    attempt = job.attempt(deadline, max(limit, 2))
    return attempt.problem, result_of(attempt, job.draft.name, job.settings.strict, deadline, limit)


def settle_digits(
    problem: DigitProblem,
    name: str,
    deadline: Deadline,
    limit: int,
    backend: Backend | None = None,
    loosened: Backend | None = None,
) -> Result:
    search = Search(problem, deadline, backend)
    result = search.result(name, search.first(max(limit, 2))[:limit])
    if result.verdict == "none":
        result.reason = why_none(problem, deadline, loosened)
    return result


def explained(result: Result, problem: Problem, deadline: Deadline, strict: bool = True) -> Result:
    """A result of `none` with its reason, or with `strict` off a codeword's best fit."""
    if result.verdict != "none":
        return result
    if isinstance(problem, DigitProblem):
        result.reason = why_none(problem, deadline)
        return result
    from solekey.solvers.cracking import after_none, result_of

    search = Search(problem, deadline, complete=True)
    told = result_of(after_none(search), result.name, strict, deadline)
    told.engine = told.engine or result.engine
    return result if told.verdict == "undecided" else told


def _each(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _answer(problem: Problem, result: Result, asked: list[str], coded: list[str], deadline: Deadline) -> None:
    from solekey.solvers import questions

    if not isinstance(problem, DigitProblem):
        raise PuzzleError("only a cryptarithm can be asked a value, or decode digits")
    for text in asked:
        result.answers[text] = questions.ask(problem, question_about(problem.puzzle, text), deadline)
    for text in coded:
        result.answers[text] = questions.decode(problem, text, deadline)


def _steps(problem: Problem, result: Result, deadline: Deadline) -> Iterator[Step]:
    if not result.solutions or result.verdict == "undecided":
        return iter(())
    if isinstance(problem, DigitProblem):
        from solekey.solvers.digit_steps import digit_steps

        return digit_steps(problem, result.solutions[0].spelling, result.verdict == "unique", deadline)
    from solekey.solvers.word_steps import word_steps

    return word_steps(problem, result.solutions[0].spelling)


def hint(puzzle: Source, **options: Unpack[Options]) -> Result:
    """One next step from the givens, in `Result.steps`, and no more of the answer."""
    with opened(puzzle, options) as job:
        deadline = job.deadline()
        # A strict verdict of `none` would name the best fit's words, and so give them away.
        problem, solved = settle(job._replace(settings=job.settings._replace(strict=False)), deadline)
        result = Result(
            solved.name, solved.verdict, solved.puzzle, solved.count, solved.engine, notes=[*problem.puzzle.notes]
        )
        try:
            result.steps = list(islice(_steps(problem, solved, deadline), 1))
        except UndecidedError as error:
            result.verdict, solved.reason = "undecided", str(error)
        result.reason = solved.reason
        for symbol, value in problem.puzzle.givens if solved.solutions else ():
            if solved.solutions[0].spelling[problem.puzzle.symbols.index(symbol)] != value:
                result.notes.append(f"The given for {symbol} looks wrong, and this hint does without it.")
        return result


class Solutions(Iterator[Solution]):
    """Every solution once, in any order, found as they are asked for. Running out of time raises `UndecidedError`."""

    def __init__(self, job: Job) -> None:
        self._job, deadline = job, job.deadline(None)
        self._search = Search(job.problem(deadline), deadline)
        self._batches = self._search.batches()
        # Found and not yet handed out. `next` and `batches` both take from here.
        self._waiting: deque[Key] = deque()
        self.puzzle = self._search.problem.puzzle

    def _refill(self) -> bool:
        """False if there are no more."""
        try:
            while not self._waiting and (keys := next(self._batches, None)) is not None:
                self._waiting.extend(keys)
        except PuzzleError as error:
            raise located(error, self._job.draft) from None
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
        raise UndecidedError(self._search.stopped) if self._search.stopped else StopIteration

    def result(self) -> Result:
        """The verdict so far, without the solutions. A codeword that has none gets its best fit, unless `strict`."""
        result = self._search.result(self._job.draft.name)
        return explained(result, self._search.problem, self._job.deadline(), self._job.settings.strict)


def solutions(puzzle: Source, **options: Unpack[Options]) -> Solutions:
    """A lazy iterator over every solution."""
    with opened(puzzle, options) as job:
        return Solutions(job)


def count(puzzle: Source, *, progress: Callable[[int], object] | None = None, **options: Unpack[Options]) -> Result:
    """The exact number of solutions, in `Result.count`. `progress` is told the number so far."""
    with opened(puzzle, options) as job:
        deadline = job.deadline(None)
        search = Search(job.problem(deadline), deadline)
        search.count(progress)
        return explained(search.result(job.draft.name), search.problem, deadline)
