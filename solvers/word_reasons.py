"""Why a codeword has no solution, in its user's terms."""

from contextlib import suppress
from dataclasses import replace

from solekey.encoders.tables import demands_of
from solekey.model import limits
from solekey.model.codeword import pattern_of
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.phrases import capitals, listed
from solekey.solvers.best_fit import Fit
from solekey.solvers.driver import minimal_clash
from solekey.solvers.likelihood import Judge
from solekey.solvers.problems import WordProblem

_PATIENCE = 5.0


def self_contradiction(problem: WordProblem, deadline: Deadline) -> str:
    """A reason that holds whatever the words are, or nothing."""
    puzzle = problem.puzzle
    if len(puzzle.symbols) > len(problem.alphabet):
        return f"There are {len(puzzle.symbols)} numbers, and the words have only {len(problem.alphabet)} letters."
    if not puzzle.words and len(set(dict(puzzle.givens).values())) == len(puzzle.givens):
        return ""
    for assertion, placements, wanted in demands_of(puzzle, problem.alphabet):
        if wanted and not placements:
            return f"The {puzzle.describe(assertion)} does not fit: its length or its repeated letters are wrong."
    wordless = replace(problem, puzzle=puzzle._replace(min_length=limits.GRID_SIDE + 1), sieve=False)
    clash = minimal_clash(wordless, deadline)
    return f"These cannot all hold: {listed(map(puzzle.describe, clash))}." if clash else ""


def why_no_key(problem: WordProblem, fit: Fit | None, deadline: Deadline) -> str:
    puzzle = problem.puzzle
    unknown = Judge(problem).unknown_words(fit.key) if fit else ()
    if fit and not fit.doubted:
        options = " ".join(f"--allow {word}" for word in unknown)
        return f"The likeliest key needs what the dictionary lacks: {listed(map(capitals, unknown))}. Try {options}"
    with suppress(UndecidedError):
        if puzzle.assertions and (clash := minimal_clash(problem.vouching(unknown), deadline.within(_PATIENCE))):
            together = " together" * (len(clash) > 1)
            return f"The dictionary has no key with {listed(map(puzzle.describe, clash))}{together}."
    advice = "Check the numbers, name the language with --lang, or add words with --add-words."
    stuck = [entry for entry in puzzle.checked if not problem.lexicon.words(pattern_of(entry.slots)).size]
    detail = f" No word has the repeated letters of {stuck[0].where}." if stuck else ""
    return f"No key makes words of most of the entries.{detail} {advice}"
