"""A filled grid made into a codeword that has one solution."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from solekey.formats.grids.answers.filled import FilledGrid
from solekey.formats.grids.transcript import answer_key
from solekey.formats.settings import Settings, items_of
from solekey.formats.wordlists import bare
from solekey.model.assertions import Given
from solekey.model.codeword import BLOCK, Bar, Codeword, laid_out
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import NameLanguage
from solekey.model.findings.words import GivenAway, UnlistedWords
from solekey.model.letters import capitals
from solekey.setting.answers import unwelcome_words, with_answer_allowed
from solekey.setting.starters import fewest_starters, given_away, named_letters, named_starters, padded, with_starters
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.binding import bindings, stated_languages
from solekey.vocabulary.languages import Language, languages_to_try, spell


def _spelling_languages(settings: Settings) -> Sequence[Language]:
    return stated_languages(settings) or (() if settings.words else languages_to_try())


def numbered(rows: list[list[str]], rng: random.Random, bars: Iterable[Bar] = ()) -> Codeword:
    """Rows of letters, with nothing for a block, as a codeword that holds its answer."""
    letters = sorted({letter for row in rows for letter in row if letter})
    rng.shuffle(letters)
    numbers = {letter: number for number, letter in enumerate(letters, 1)}
    puzzle = laid_out([[numbers.get(letter, BLOCK) for letter in row] for row in rows], bars=bars)
    return replace(puzzle, answer=tuple(map(Given, puzzle.symbols, letters)))


def _stated(filled: FilledGrid, settings: Settings, seed: int | None) -> Codeword:
    """The grid as a codeword, with its answer and its options."""
    # Accents are dropped first, so that É and E get one number where the language makes them one letter.
    rows = [[spell(letter, _spelling_languages(settings)) for letter in row] for row in filled.rows]
    # With no seed the grid is its own, so that a puzzle and its answer sheet can be made by separate runs.
    puzzle = numbered(rows, random.Random(repr(rows) if seed is None else seed), filled.bars)
    if not puzzle.entries:
        raise PuzzleError("the grid has no entry of two or more cells")
    return replace(
        puzzle,
        title=settings.title,
        min_length=settings.min_length,
        allowed=tuple(bare(item.value) for item in items_of(settings.allow)),
    )


def encoded(
    filled: FilledGrid, settings: Settings, seed: int | None, starters: int | str | None
) -> tuple[Codeword, list[Finding]]:
    """With the fewest starters that leave one solution, that many, or those. Also returns what to warn of."""
    if settings.given or settings.confirm or settings.reject:
        raise PuzzleError("a filled grid takes no givens, and no confirmed or rejected words")
    puzzle = _stated(filled, settings, seed)
    deadline = settings.deadline()
    problems = (WordProblem(*bound, settings.sieve) for bound in bindings(puzzle, settings, deadline))
    problem, findings = with_answer_allowed(problems)
    key = answer_key(problem.puzzle)
    strangers = set(key) - set(problem.lexicon.shared.alphabet)
    if strangers and not settings.words:
        raise PuzzleError(f"{capitals(min(strangers))} is not in the language's alphabet", finding=NameLanguage())

    if isinstance(starters, str):
        letters = named_letters(starters, _spelling_languages(settings))
        slots = named_starters(problem, key, letters, deadline)
    else:
        slots = fewest_starters(problem, key, deadline)
    if isinstance(starters, int):
        slots = padded(puzzle, key, slots, starters)
    findings += unwelcome_words(problem, key)
    if words := given_away(puzzle, key, slots):
        findings.append(GivenAway(tuple(words)))
    unknown = tuple(word for each in findings if isinstance(each, UnlistedWords) for word in each.words)
    made = replace(puzzle, lang=problem.puzzle.lang, allowed=puzzle.allowed + unknown, answer=problem.puzzle.answer)
    return with_starters(made, key, slots), [*filled.findings, *problem.puzzle.findings, *findings]
