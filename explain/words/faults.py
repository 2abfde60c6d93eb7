"""What is wrong with a partial key of a codeword, where the dictionary may be what is wrong."""

from collections.abc import Sequence
from dataclasses import replace

from solekey.explain.claims import check_claims, partial_key
from solekey.model.assertions import Given
from solekey.model.deadline import Deadline
from solekey.model.findings.checks import JudgedByBestFit
from solekey.model.findings.common import Finding
from solekey.model.findings.words import BrokenWord, UnknownWord
from solekey.model.outcome import Outcome
from solekey.model.puzzle import as_givens
from solekey.solvers.ranking.language import Attempt
from solekey.solvers.ranking.likelihood import Scorer
from solekey.solvers.ranking.rivals import rivals
from solekey.solvers.word_problem import WordProblem


def word_faults(problem: WordProblem, claims: Sequence[Given]) -> list[Finding]:
    puzzle = problem.puzzle
    letters, faults = partial_key(problem, claims)
    key = "".join(letters.get(symbol, "?") for symbol in puzzle.symbols)
    for entry in puzzle.checked:
        word = entry.word(key)
        if "?" not in word and word not in problem.lexicon:
            faults.append(UnknownWord(word, entry, cells=entry.cells))
    for stated in puzzle.words:
        may_yet_appear = stated.confirmed and "?" in key
        if not puzzle.holds(stated, key) and not may_yet_appear:
            faults.append(BrokenWord(stated))
    return faults


def check_in_dictionary(problem: WordProblem, claims: Sequence[Given], deadline: Deadline) -> Outcome:
    return check_claims(problem, claims, word_faults(problem, claims), deadline)


def check_against_likely_keys(attempt: Attempt, claims: Sequence[Given], deadline: Deadline) -> Outcome | None:
    """For claims that the dictionary refuses. None if no likely key can overrule it."""
    problem = attempt.problem
    puzzle = problem.puzzle
    if attempt.fit:
        likely = attempt.fit.likely_keys()
    elif attempt.search.verdict == "unique":
        likely = [rival.spelling for rival in rivals(problem, attempt.keys[0])]
    else:
        return None
    agreeing = [key for key in likely if set(claims) <= set(as_givens(puzzle, key))]
    if not agreeing and not attempt.fit:
        return None
    key = (agreeing or likely)[0]
    # The best fit may do without a given that it doubts.
    kept = [given for given in puzzle.givens if puzzle.holds(given, key)]
    fitted = problem.keeping([*kept, *puzzle.words]).allowing(Scorer(problem).unknown_words(key))
    outcome = replace(check_in_dictionary(fitted, claims, deadline), puzzle=puzzle)
    if outcome.passed is None:
        return outcome
    return replace(outcome, verdict="probable" if outcome.passed else "none", count=None).noting(JudgedByBestFit())
