"""A codeword from start to finish: its language, its solutions likeliest first, or else its best fit."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import NamedTuple

from solekey.model.assertions import Given, Key, Word
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.phrases import capitals, listed
from solekey.model.results import Result, Solution
from solekey.solvers.best_fit import Fit, best_fit, keys_keeping
from solekey.solvers.driver import Search
from solekey.solvers.likelihood import FEWEST_ENTRIES, Judge
from solekey.solvers.near_misses import rivals, typos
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
            return _probable(problem, fit, result, deadline)
        result.reason = clash or why_no_key(problem, fit, deadline)
    return result


def _probable(stated: WordProblem, fit: Fit, result: Result, deadline: Deadline) -> Result:
    problem = stated.keeping([a for a in stated.puzzle.assertions if a not in fit.doubted])
    puzzle, key = problem.puzzle, fit.key
    unknown = Judge(problem).unknown_words(key)
    allowing = problem.vouching(unknown)
    guesses = tuple(
        Word(entry.word(key), True, i) for i, entry in enumerate(puzzle.entries) if entry.word(key) in unknown
    )
    confirming = replace(allowing, puzzle=puzzle._replace(words=puzzle.words + guesses))
    if not confirming.solved_by([key]):
        raise AssertionError(f"the best fit {key} fails the exact check")
    provisional = Search(confirming, deadline)
    provisional.first(2)
    result.verdict, result.count, result.engine = "probable", None, provisional.engine or result.engine
    result.solutions = [Solution(puzzle, key, unknown)]
    result.open_letters = {puzzle.symbols[slot]: letters for slot, letters in fit.alternatives().items()}
    result.typos = [*typos(problem, key), *_given_typos(stated, fit)]
    for given in fit.doubted:
        assert isinstance(given, Given)
        better = capitals(key[puzzle.symbols.index(given.symbol)])
        result.notes.append(f"The given {puzzle.describe(given)} is in doubt: this grid has {given.symbol}={better}.")
    if len(puzzle.entries) < FEWEST_ENTRIES:
        result.notes.append(
            f"With under {FEWEST_ENTRIES} entries a good fit is weak evidence: random numbers often have one."
        )
    if unknown:
        proof = Search(allowing, deadline)
        proof.first(2)
        options = " ".join(f"--allow {word}" for word in unknown)
        if proof.verdict == "multiple" and provisional.verdict == "unique":
            options = " ".join(f"--confirm {text}@{puzzle.entries[entry or 0].place}" for text, _, entry in guesses)
        outcome = "prove it the only solution" if provisional.verdict == "unique" else "make it one of the solutions"
        result.notes.append(
            f"If {'this word is' if len(unknown) == 1 else 'these words are'} right, {outcome} with: {options}"
        )
    return result


def _given_typos(problem: WordProblem, fit: Fit) -> list[str]:
    """A given whose change would mend unknown words, though not so many that it is in doubt."""
    puzzle, other = problem.puzzle, fit.dissent
    wrong = [
        (n, c, other[puzzle.symbols.index(n)])
        for n, c in puzzle.givens
        if other and other[puzzle.symbols.index(n)] != c
    ]
    if (
        not other
        or len(wrong) != 1
        or len(Judge(problem).unknown_words(other)) >= len(Judge(problem).unknown_words(fit.key))
    ):
        return []
    mended = [
        e.word(other)
        for e in puzzle.checked
        if e.word(fit.key) not in problem.lexicon and e.word(other) in problem.lexicon
    ]
    number, old, new = map(capitals, wrong[0])
    return (
        [f"the given {number}={new} instead of {number}={old} would make {listed(map(capitals, mended))}"]
        if mended
        else []
    )
