"""A codeword from start to finish: its language, its solutions likeliest first, or else its best fit."""

from collections.abc import Iterable
from contextlib import suppress
from math import inf
from typing import NamedTuple

from solekey.model.assertions import Given, Key
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.results import Result
from solekey.solvers.best_fit import Fit, best_fit, keys_keeping
from solekey.solvers.driver import Search
from solekey.solvers.likelihood import FEWEST_ENTRIES, Judge
from solekey.solvers.near_misses import rivals
from solekey.solvers.probable import probable
from solekey.solvers.problems import WordProblem
from solekey.solvers.word_reasons import self_contradiction, why_no_key

# Up to this many solutions are all found and ranked. Among more, the beam picks out the likeliest.
_RANKED, _RANKING_SECONDS = 100, 0.2


class Attempt(NamedTuple):
    problem: WordProblem
    search: Search
    # The dictionary's own solutions, likeliest first.
    keys: list[Key]
    fit: Fit | None = None
    # Why there can be no key in any dictionary.
    clash: str = ""

    @property
    def best(self) -> Key | None:
        return self.keys[0] if self.keys else self.fit.key if self.fit else None


def _attempt(problem: WordProblem, limit: int, deadline: Deadline) -> Attempt:
    search = Search(problem, deadline.within(inf))
    keys: list[Key] = []
    for found in search.batches(max(limit, _RANKED)):
        keys += found
        if len(keys) >= limit:
            # The verdict is in, and more solutions only improve the ranking.
            search.deadline.hasten(_RANKING_SECONDS)
    if len(keys) >= limit:
        search.stopped = ""
    if len(keys) > 1:
        with suppress(UndecidedError):
            if not search.complete and problem.solved_by(likely := keys_keeping(problem, deadline, strict=True)):
                keys += likely
        keys = [key for _, key in Judge(problem).ranked(keys)]
    return after_none(search) if search.verdict == "none" else Attempt(problem, search, keys)


def after_none(search: Search) -> Attempt:
    problem, deadline = search.problem, search.deadline
    assert isinstance(problem, WordProblem)
    try:
        clash = self_contradiction(problem, deadline)
        return Attempt(problem, search, [], None if clash else best_fit(problem, deadline), clash)
    except UndecidedError as error:
        search.stopped, search.complete = str(error), False
        return Attempt(problem, search, [])


def choose(problems: Iterable[WordProblem], deadline: Deadline, limit: int = 2) -> Attempt:
    """The attempt in the first language that fits, or else in the first of all."""
    attempts = []
    for problem in problems:
        attempts.append(attempt := _attempt(problem, limit, deadline))
        if attempt.clash or attempt.search.stopped or (attempt.keys and len(attempts) == 1):
            break
        # A small puzzle may fit a language by chance, so there the languages compete.
        if attempt.best and len(problem.puzzle.entries) >= FEWEST_ENTRIES:
            break
    fitting = [(Judge(a.problem).score(a.best) if len(attempts) > 1 else 0, a) for a in attempts if a.best]
    if fitting:
        return max(fitting, key=lambda pair: pair[0])[1]
    return attempts[-1] if attempts[-1].search.stopped else attempts[0]


def result_of(attempt: Attempt, name: str, strict: bool, deadline: Deadline, limit: int = 2) -> Result:
    problem, search, keys, fit, clash = attempt
    result = search.result(name, keys[:limit])
    if result.verdict == "unique" and not strict:
        result.rivals = rivals(problem, keys[0])
    elif result.verdict == "none":
        if fit and not strict and all(isinstance(assertion, Given) for assertion in fit.doubted):
            return probable(problem, fit, result, deadline)
        result.reason = clash or why_no_key(problem, fit, deadline)
    return result
