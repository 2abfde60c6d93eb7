"""A codeword tried in each language that it may be in: its solutions likeliest first, or else its best fit."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from solekey.model import limits
from solekey.model.assertions import Assertion, Key
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.solvers.driver import Search, minimal_conflict
from solekey.solvers.ranking.best_fit import Fit, best_fit, keys_keeping
from solekey.solvers.ranking.likelihood import FEWEST_ENTRIES, Scorer
from solekey.solvers.ranking.second_look import second_look
from solekey.solvers.word_problem import WordProblem

# Up to this many solutions are all found and ranked, if that takes no more than a blink after the verdict is known.
# Among more, the beam picks out the likeliest.
_RANKED = 100
_RANKING_SECONDS = 0.2


class Attempt(NamedTuple):
    problem: WordProblem
    search: Search
    # The dictionary's own solutions, likeliest first.
    keys: list[Key]
    fit: Fit | None = None
    # Assertions that leave no key in any dictionary. Empty if there are too many numbers for the alphabet.
    impossible: list[Assertion] | None = None
    # With no solution, every key is proved to need at least this many unknown words.
    fewest_unknown: int = 1

    @property
    def best(self) -> Key | None:
        if self.keys:
            return self.keys[0]
        return self.fit.key if self.fit else None


def attempt_in(problem: WordProblem, deadline: Deadline, limit: int = 2) -> Attempt:
    return _with_second_look(_first_look(problem, deadline, limit))


def _first_look(problem: WordProblem, deadline: Deadline, limit: int) -> Attempt:
    # A deadline of its own, to be hastened.
    search = Search(problem, deadline.within(inf))
    search.deadline.stats = deadline.stats
    keys: list[Key] = []
    for found in search.batches(max(limit, _RANKED)):
        keys += found
        if len(keys) >= limit:
            # The verdict is in, and more solutions only improve the ranking.
            search.deadline.hasten(_RANKING_SECONDS)
    if len(keys) >= limit:
        search.stopped = None
    if search.verdict == "none":
        return _first_fit(problem, search)
    if len(keys) > 1 and not search.complete:
        with suppress(UndecidedError):
            likely = keys_keeping(problem, deadline, strict=True)
            if problem.solved_by(likely):
                keys += likely
    if len(keys) > 1:
        keys = [scored.key for scored in Scorer(problem).ranked(keys)]
    return Attempt(problem, search, keys)


def after_none(problem: WordProblem, search: Search) -> Attempt:
    """The best fit of a puzzle that the dictionary cannot solve, unless no dictionary could."""
    return _with_second_look(_first_fit(problem, search))


def _first_fit(problem: WordProblem, search: Search) -> Attempt:
    try:
        impossible = _impossible(problem, search.deadline)
        fit = best_fit(problem, search.deadline) if impossible is None else None
    except UndecidedError as error:
        return _undecided(problem, search, error)
    return Attempt(problem, search, [], fit, impossible)


def _with_second_look(attempt: Attempt) -> Attempt:
    if attempt.best or attempt.impossible is not None or attempt.search.stopped:
        return attempt
    try:
        fit, at_least = second_look(attempt.problem, attempt.search.deadline)
    except UndecidedError as error:
        return _undecided(attempt.problem, attempt.search, error)
    return attempt._replace(fit=fit, fewest_unknown=max(at_least, 1))


def _undecided(problem: WordProblem, search: Search, error: UndecidedError) -> Attempt:
    search.stopped = error.finding
    search.complete = False
    return Attempt(problem, search, [])


def _impossible(problem: WordProblem, deadline: Deadline) -> list[Assertion] | None:
    puzzle = problem.puzzle
    if len(puzzle.symbols) > len(problem.alphabet):
        return []
    given_letters = {given.value for given in puzzle.givens}
    if not puzzle.words and len(given_letters) == len(puzzle.givens):
        return None
    nothing_checked = replace(puzzle, min_length=limits.GRID_SIDE + 1)
    return minimal_conflict(replace(problem, puzzle=nothing_checked, sieve=False), deadline)


def best_attempt(problems: Iterable[WordProblem], deadline: Deadline, limit: int = 2, thorough: bool = True) -> Attempt:
    """The attempt in the first language that fits, or else in the first of all. `thorough` allows a second look."""
    attempts: list[Attempt] = []
    for problem in problems:
        attempt = _first_look(problem, deadline, limit)
        attempts.append(attempt)
        solved_at_once = attempt.keys and len(attempts) == 1
        if solved_at_once or attempt.impossible is not None or attempt.search.stopped:
            break
        # A small puzzle may fit a language by chance, so there the languages compete.
        if attempt.best and len(problem.puzzle.entries) >= FEWEST_ENTRIES:
            break
    fitting = [attempt for attempt in attempts if attempt.best]
    if len(fitting) > 1:
        return max(fitting, key=lambda attempt: Scorer(attempt.problem).score(attempt.best or ""))
    if fitting:
        return fitting[0]
    if attempts[-1].search.stopped:
        return attempts[-1]
    if thorough:
        # Only now, so that a puzzle in the second language never waits for a second look in the first.
        for i, attempt in enumerate(attempts):
            attempts[i] = _with_second_look(attempt)
            if attempts[i].fit or attempts[i].search.stopped:
                return attempts[i]
    return attempts[0]
