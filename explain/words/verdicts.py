"""An attempt at a codeword as an outcome: its rivals, its best fit with what that doubts, or why there is no key."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from solekey.encoders.words.tables import codeword_assumptions
from solekey.explain.conflicts import conflict, given_symbols
from solekey.explain.words.missing_rows import missing_row
from solekey.explain.words.typos import cell_typos, given_typos
from solekey.model.assertions import Assertion, Given, Key, Word
from solekey.model.codeword import Codeword, pattern_of
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings import words
from solekey.model.findings.common import Cell, Finding
from solekey.model.outcome import Outcome, Solution
from solekey.solvers.driver import Search, minimal_conflict
from solekey.solvers.ranking.beam import likely_keys
from solekey.solvers.ranking.best_fit import Fit
from solekey.solvers.ranking.language import Attempt
from solekey.solvers.ranking.likelihood import FEWEST_ENTRIES, Scorer
from solekey.solvers.ranking.rivals import rivals
from solekey.solvers.word_problem import WordProblem

# Seconds that naming a conflict may add to a verdict.
_REASON_SECONDS = 5.0


def outcome_of(attempt: Attempt, guess: bool, deadline: Deadline, limit: int = 2) -> Outcome:
    """Without `guess` there are no rivals and no best fit."""
    problem, fit = attempt.problem, attempt.fit
    outcome = attempt.search.outcome(attempt.keys[:limit])
    if outcome.verdict == "unique" and guess:
        return _with_rivals(outcome, problem, attempt.keys[0])
    if outcome.verdict != "none":
        return outcome
    if attempt.impossible is not None:
        return outcome.noting(_why_impossible(problem, attempt.impossible))
    # A starter may be a misprint, but a word that the user confirmed or rejected is never overruled.
    if guess and fit and all(isinstance(assertion, Given) for assertion in fit.doubted):
        return _probable(outcome, problem, fit, deadline)
    slips = slips_in(attempt, deadline)
    return outcome.noting(_why_no_key(attempt, slips, deadline), *slips)


def slips_in(attempt: Attempt, deadline: Deadline) -> list[Finding]:
    """What may have been mistyped, in a puzzle that the dictionary cannot solve."""
    problem = attempt.problem
    if attempt.fit:
        return _slips(problem, attempt.fit.key)
    if attempt.search.verdict == "none" and attempt.impossible is None and not problem.puzzle.is_list:
        # A missing row can spoil too many words for any fit to be credible.
        with suppress(UndecidedError):
            for key in likely_keys(problem, {}, deadline)[:1]:
                if row := missing_row(problem, key):
                    return [row]
    return []


def _slips(problem: WordProblem, key: Key) -> list[Finding]:
    row = missing_row(problem, key)
    return [row] if row else list(cell_typos(problem, key))


def _worth_allowing(unknown: tuple[str, ...], slips: list[Finding]) -> tuple[str, ...]:
    if any(isinstance(slip, words.MissingRow) for slip in slips):
        return ()
    garbled = {word for slip in slips if isinstance(slip, words.Typo) for word in slip.garbled}
    return tuple(word for word in unknown if word not in garbled)


def _cells_with(puzzle: Codeword, key: Key, texts: tuple[str, ...]) -> tuple[Cell, ...]:
    return tuple(sorted({cell for entry in puzzle.entries if entry.word(key) in texts for cell in entry.cells}))


def _with_rivals(outcome: Outcome, problem: WordProblem, key: Key) -> Outcome:
    puzzle = problem.puzzle
    found = rivals(problem, key)
    for rival in found:
        changes = tuple((old, new) for old, new in zip(puzzle.filled_words(key), rival.words) if old != new)
        numbers = tuple(number for number, old, new in zip(puzzle.symbols, key, rival.spelling) if old != new)
        cells = tuple(cell for number in numbers for cell in puzzle.cells_of(number))
        outcome = outcome.noting(words.Rival(rival.unknown_words[0], changes, cells=cells, symbols=numbers))
    return replace(outcome, rivals=found)


def _why_impossible(problem: WordProblem, assertions: list[Assertion]) -> Finding:
    if not assertions:
        return words.TooManyNumbers(len(problem.alphabet))
    for assumption in codeword_assumptions(problem.puzzle, problem.alphabet):
        word = assumption.assertion
        if isinstance(word, Word) and word.confirmed and not assumption.placements:
            return words.WordDoesNotFit(word)
    return conflict(problem.puzzle, assertions)


def _why_no_key(attempt: Attempt, slips: list[Finding], deadline: Deadline) -> Finding:
    problem, fit = attempt.problem, attempt.fit
    puzzle = problem.puzzle
    unknown = Scorer(problem).unknown_words(fit.key) if fit else ()
    if fit and not fit.doubted:
        return words.NeedsUnknownWords(_worth_allowing(unknown, slips), cells=_cells_with(puzzle, fit.key, unknown))
    if puzzle.assertions:
        with suppress(UndecidedError):
            assertions = minimal_conflict(problem.allowing(unknown), deadline.within(_REASON_SECONDS))
            if assertions:
                return words.DictionaryConflict(tuple(assertions), symbols=given_symbols(puzzle, assertions))
    for entry in puzzle.checked:
        if not problem.lexicon.words(pattern_of(entry.slots)).size:
            return words.NoCredibleKey(entry, attempt.fewest_unknown, cells=entry.cells)
    return words.NoCredibleKey(None, attempt.fewest_unknown)


def _probable(outcome: Outcome, stated: WordProblem, fit: Fit, deadline: Deadline) -> Outcome:
    """The fit's unknown words go to the driver as provisional confirmations."""
    problem = stated.keeping([assertion for assertion in stated.puzzle.assertions if assertion not in fit.doubted])
    puzzle, key = problem.puzzle, fit.key
    unknown = Scorer(problem).unknown_words(key)
    places = [puzzle.filled_words(key).index(word) for word in unknown]
    allowing = problem.allowing(unknown)
    guesses = [Word(word, confirmed=True, entry=place) for word, place in zip(unknown, places)]
    confirming = allowing.keeping([*puzzle.assertions, *guesses])
    assert confirming.solved_by([key]), f"the best fit {key} fails the exact check"
    confirmed = Search(confirming, deadline)
    confirmed.first(2)

    open_letters = {puzzle.symbols[slot]: letters for slot, letters in fit.alternatives().items()}
    findings: list[Finding] = []
    if unknown:
        findings.append(words.GuessedWords(unknown, cells=_cells_with(puzzle, key, unknown)))
    for number, letters in open_letters.items():
        findings.append(words.OpenLetter(letters, cells=puzzle.cells_of(number), symbols=(number,)))
    slips = _slips(problem, key)
    findings += [*slips, *given_typos(stated, fit), *_cautions(stated.puzzle, fit)]
    if advised := _worth_allowing(unknown, slips):
        allowed = Search(allowing, deadline)
        allowed.first(2)
        is_only = confirmed.verdict == "unique"
        needs_places = is_only and allowed.verdict == "multiple"
        entries = tuple(puzzle.entries[places[unknown.index(word)]] for word in advised) if needs_places else ()
        findings.append(words.HowToProve(advised, entries, is_only, bool(fit.doubted), has_typo=advised != unknown))
    return replace(
        outcome.noting(*findings),
        verdict="probable",
        count=None,
        engine=confirmed.engine or outcome.engine,
        solver=confirmed.solver if confirmed.engine else outcome.solver,
        solutions=[Solution(puzzle, key, unknown)],
        open_letters=open_letters,
    )


def _cautions(puzzle: Codeword, fit: Fit) -> Iterator[Finding]:
    for given in puzzle.givens:
        if given in fit.doubted:
            number = given.symbol
            better = Given(number, fit.key[puzzle.symbols.index(number)])
            yield words.DoubtedGiven(given, better, cells=puzzle.cells_of(number), symbols=(number,))
    if len(puzzle.entries) < FEWEST_ENTRIES:
        yield words.WeakEvidence(FEWEST_ENTRIES)


def without_spoilers(findings: list[Finding]) -> list[Finding]:
    """Those that tell nothing of the answer. A slip keeps its place, and loses what would be better."""
    telling = (words.GuessedWords, words.OpenLetter, words.Rival, words.Typo, words.HowToProve)
    kept: list[Finding] = []
    for finding in findings:
        if isinstance(finding, words.DoubtedGiven):
            kept.append(replace(finding, better=None))
        elif isinstance(finding, words.NeedsUnknownWords):
            kept.append(replace(finding, words=()))
        elif isinstance(finding, words.Typo) and finding.garbled:
            kept.append(words.LikelySlip(cells=finding.cells))
        elif isinstance(finding, words.GivenTypo):
            kept.append(words.LikelySlip(cells=finding.cells, symbols=finding.symbols))
        elif not isinstance(finding, telling):
            kept.append(finding)
    return kept
