"""A codeword that holds its setter's answer, whose words count as known."""

from collections.abc import Iterable
from dataclasses import replace

from solekey.formats.grids.transcript import answer_key
from solekey.model.findings.common import Finding
from solekey.model.findings.words import UnlistedWords, UnusedLetters
from solekey.solvers.ranking.likelihood import Scorer
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.languages import language_of


def _in_its_language(problems: Iterable[WordProblem]) -> WordProblem:
    """The first in which the answer reads as words, or else the first of all."""
    tried = []
    for problem in problems:
        if Scorer(problem).is_credible(answer_key(problem.puzzle)):
            return problem
        tried.append(problem)
    return tried[0]


def with_answer_allowed(problems: Iterable[WordProblem]) -> tuple[WordProblem, list[Finding]]:
    """Takes the puzzle in each language that it may be in. Also returns what a setter should know."""
    problem = _in_its_language(problems)
    key = answer_key(problem.puzzle)
    findings: list[Finding] = []
    unknown = Scorer(problem).unknown_words(key)
    if unknown:
        findings.append(UnlistedWords(unknown))
    # No setter is expected to use a letter that many write without its accent.
    optional = {letter for code in problem.puzzle.lang for letter, _ in language_of(code).variants}
    unused = "".join(letter for letter in problem.alphabet if letter not in key and letter not in optional)
    if unused:
        findings.append(UnusedLetters(unused))
    return replace(problem, lexicon=problem.lexicon.allowing(unknown, letters=key)), findings
