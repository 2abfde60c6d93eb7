"""A codeword that holds its setter's answer, whose words count as known."""

from collections.abc import Iterable
from dataclasses import replace

from solekey.formats.grids.transcript import answer_key
from solekey.model.assertions import Key
from solekey.model.findings.common import Finding
from solekey.model.findings.new_codewords import ObscureWords, OffensiveWords
from solekey.model.findings.words import UnlistedWords, UnusedLetters
from solekey.solvers.ranking.likelihood import Scorer
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.languages import Language, language_of
from solekey.vocabulary.setters_list import offensive_words
from solekey.vocabulary.sources import zipf_of

# One word in twenty of published codewords is rarer than this.
_OBSCURE_ZIPF = 1.8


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
    puzzle = replace(problem.puzzle, allowed=(*problem.puzzle.allowed, *unknown))
    return replace(problem, puzzle=puzzle, lexicon=problem.lexicon.allowing(unknown, letters=key)), findings


def offensive_among(words: Iterable[str], languages: Iterable[Language]) -> list[Finding]:
    listed = set[str]().union(*map(offensive_words, languages))
    found = tuple(word for word in dict.fromkeys(words) if word in listed)
    return [OffensiveWords(found)] if found else []


def unwelcome_words(problem: WordProblem, key: Key) -> list[Finding]:
    """The answer's words that an editor might query. Those that the dictionary lacks are reported elsewhere."""
    puzzle = problem.puzzle
    languages = [language_of(code) for code in puzzle.lang]
    obscure = []
    for word in dict.fromkeys(entry.word(key) for entry in puzzle.checked):
        zipf = [zipf_of(word, language) for language in languages]
        known = [each for each in zipf if each is not None]
        if known and max(known) < _OBSCURE_ZIPF and word not in puzzle.allowed:
            obscure.append(word)
    findings: list[Finding] = [ObscureWords(tuple(obscure))] if obscure else []
    return findings + offensive_among(puzzle.filled_words(key), languages)
