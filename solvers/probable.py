"""A best fit as a result: what it guesses, what it doubts, and how to turn it into a proof."""

from collections.abc import Iterator
from dataclasses import replace

from solekey.model.assertions import Given, Word
from solekey.model.deadline import Deadline
from solekey.model.phrases import capitals, listed
from solekey.model.results import Result, Solution
from solekey.solvers.best_fit import Fit
from solekey.solvers.driver import Search
from solekey.solvers.likelihood import FEWEST_ENTRIES, Judge
from solekey.solvers.near_misses import typos
from solekey.solvers.problems import WordProblem


def probable(stated: WordProblem, fit: Fit, result: Result, deadline: Deadline) -> Result:
    """The fit's unknown words go to the driver as provisional confirmations."""
    problem = stated.keeping([a for a in stated.puzzle.assertions if a not in fit.doubted])
    puzzle, key = problem.puzzle, fit.key
    unknown = Judge(problem).unknown_words(key)
    allowing = problem.vouching(unknown)
    words = [entry.word(key) for entry in puzzle.entries]
    guesses = tuple(Word(word, True, words.index(word)) for word in unknown)
    confirming = replace(allowing, puzzle=puzzle._replace(words=puzzle.words + guesses))
    if not confirming.solved_by([key]):
        raise AssertionError(f"the best fit {key} fails the exact check")
    provisional = Search(confirming, deadline)
    provisional.first(2)
    result.verdict, result.count, result.engine = "probable", None, provisional.engine or result.engine
    result.solutions = [Solution(puzzle, key, unknown)]
    result.open_letters = {puzzle.symbols[slot]: letters for slot, letters in fit.alternatives().items()}
    result.typos = [*typos(problem, key), *_given_typos(stated, fit)]
    result.notes += _cautions(stated, fit)
    if unknown:
        allowed = Search(allowing, deadline)
        allowed.first(2)
        options = [f"--allow {word}" for word in unknown]
        if (allowed.verdict, provisional.verdict) == ("multiple", "unique"):
            options = [f"--confirm {word}@{puzzle.entries[words.index(word)].place}" for word in unknown]
        subject = "this word is" if len(unknown) == 1 else "these words are"
        aim = "prove it the only solution" if provisional.verdict == "unique" else "make it one of the solutions"
        first = "mend the given and " * bool(fit.doubted)
        result.notes.append(f"If {subject} right, {first}{aim} with: {' '.join(options)}")
    return result


def _cautions(problem: WordProblem, fit: Fit) -> Iterator[str]:
    puzzle = problem.puzzle
    for given in puzzle.givens:
        if given in fit.doubted:
            better = Given(given.symbol, fit.key[puzzle.symbols.index(given.symbol)])
            yield f"The given {puzzle.describe(given)} is in doubt: this grid has {puzzle.describe(better)}."
    if len(puzzle.entries) < FEWEST_ENTRIES:
        yield f"With under {FEWEST_ENTRIES} entries a good fit is weak evidence: random numbers often have one."


def _given_typos(problem: WordProblem, fit: Fit) -> Iterator[str]:
    """A given whose change would mend unknown words, though not so many that it is in doubt."""
    if not fit.dissent:
        return
    puzzle, judge, other = problem.puzzle, Judge(problem), fit.dissent
    letters, unknown = dict(zip(puzzle.symbols, other)), judge.unknown_words(fit.key)
    wrong = [given for given in puzzle.givens if letters[given.symbol] != given.value]
    mended = [e.word(other) for e in puzzle.checked if e.word(fit.key) in unknown and e.word(other) in problem.lexicon]
    if len(wrong) == 1 and mended and len(judge.unknown_words(other)) < len(unknown):
        old, new = map(puzzle.describe, (wrong[0], Given(wrong[0].symbol, letters[wrong[0].symbol])))
        yield f"the given {new} instead of {old} would make {listed(map(capitals, mended))}"
