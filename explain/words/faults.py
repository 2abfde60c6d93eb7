"""What is wrong with a partial key of a codeword, where the dictionary may be what is wrong."""

from collections.abc import Sequence
from dataclasses import replace

from solekey.explain.claims import check_claims, partial_key
from solekey.explain.nearest import nearest_of, wrong_claims
from solekey.model.assertions import Given, Key
from solekey.model.deadline import Deadline
from solekey.model.findings.checks import JudgedByBestFit
from solekey.model.findings.common import Finding
from solekey.model.findings.words import BrokenWord, LikelySlip, UnknownWord
from solekey.model.outcome import Outcome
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


def check_words(attempt: Attempt, claims: Sequence[Given], guess: bool, deadline: Deadline) -> Outcome:
    """With `guess`, a likely key may overrule the dictionary."""
    problem = attempt.problem
    puzzle = problem.puzzle
    likely = _likely_keys(attempt, claims) if guess else []
    key = nearest_of(puzzle, claims, [*attempt.keys, *likely]) if likely else None
    if key is None or key in attempt.keys:
        return check_claims(problem, claims, word_faults(problem, claims), deadline, attempt.keys)
    # The best fit may do without a given that it doubts.
    kept = [given for given in puzzle.givens if puzzle.holds(given, key)]
    fitted = problem.keeping([*kept, *puzzle.words]).allowing(Scorer(problem).unknown_words(key))
    outcome = replace(check_claims(fitted, claims, word_faults(fitted, claims), deadline, [key]), puzzle=puzzle)
    if outcome.passed is None:
        return outcome
    doubted = [given.symbol for given in puzzle.givens if given not in kept]
    slips = [LikelySlip(cells=puzzle.cells_of(number), symbols=(number,)) for number in doubted]
    judged = replace(outcome, verdict="probable" if outcome.passed else "none", count=None)
    return judged.noting(*slips, JudgedByBestFit())


def _likely_keys(attempt: Attempt, claims: Sequence[Given]) -> list[Key]:
    """Keys that need words which the dictionary lacks."""
    if attempt.fit:
        return attempt.fit.likely_keys()
    if attempt.search.verdict == "unique" and wrong_claims(attempt.problem.puzzle, claims, attempt.keys[0]):
        return [rival.spelling for rival in rivals(attempt.problem, attempt.keys[0])]
    return []
