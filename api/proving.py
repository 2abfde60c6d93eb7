"""Prove that a solution is the only one, and verify someone's answer."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from solekey.encoders.lowering import lower
from solekey.formats.codewords import marks_of, unchecked_givens
from solekey.formats.cryptarithms import digit_givens
from solekey.formats.files import write_file
from solekey.formats.filled import written_digits, written_letters
from solekey.formats.settings import Options, Pairs, statements_of
from solekey.jobs import Job, Source, opened
from solekey.model.assertions import Given, Key
from solekey.model.codeword import Codeword
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.phrases import capitals, listed
from solekey.model.results import Result
from solekey.solvers import proofs
from solekey.solvers.cracking import after_none
from solekey.solvers.driver import Search
from solekey.solvers.faults import faults
from solekey.solvers.likelihood import Judge
from solekey.solvers.near_misses import rivals
from solekey.solvers.problems import DigitProblem, Problem, WordProblem
from solekey.solving import explained
from solekey.vocabulary.languages import language_of, spell
from solekey.vocabulary.lexicon import Lexicon


def answer_key(puzzle: Codeword) -> Key:
    letters = dict(puzzle.answer)
    if missing := [number for number in puzzle.symbols if len(letters.get(number, "")) != 1]:
        raise PuzzleError(f"the answer does not give one letter for {listed(missing[:5])}")
    return "".join(letters[number] for number in puzzle.symbols)


def as_set(job: Job) -> tuple[WordProblem, tuple[str, ...], list[str]]:
    """A codeword with its setter's words allowed, in the language that they are in; those words; and warnings."""
    first = None
    for problem in job.word_problems():
        first = first or problem
        if Judge(problem).is_credible(answer_key(problem.puzzle)):
            break
    else:
        assert first
        problem = first
    key = answer_key(problem.puzzle)
    lacking = Judge(problem).unknown_words(key)
    # No setter is expected to use a letter that many write without its accent.
    optional = {letter for code in problem.puzzle.lang for letter, _ in language_of(code).variants}
    unused = [letter for letter in problem.alphabet if letter not in key and letter not in optional]
    notes = [f"Not in the dictionary: {listed(map(capitals, lacking))}."] if lacking else []
    notes += [f"Letters never used: {' '.join(map(capitals, unused))}."] * bool(unused)
    lexicon = Lexicon(problem.lexicon.shelf, problem.lexicon.vouched.union(lacking), problem.alphabet + key)
    return replace(problem, lexicon=lexicon), lacking, notes


def _with_answer(job: Job, deadline: Deadline) -> tuple[Problem, tuple[Given, ...], list[str]]:
    if isinstance(job.puzzle, Codeword) and job.puzzle.answer:
        words, _, notes = as_set(job)
        return words, words.puzzle.answer, notes
    problem = job.problem(deadline)
    if isinstance(problem, DigitProblem) and job.settings.answer:
        return problem, digit_givens(problem.puzzle, [job.settings.answer]), []
    return problem, (), []


def prove(puzzle: Source, *, certificate: str | os.PathLike[str] | None = None, **options: Unpack[Options]) -> Result:
    """Has Z3 or CaDiCaL refute every other solution. `Result.passed` says whether it did.

    If the puzzle holds its setter's answer, that must be the one. `certificate` is a folder to keep the proof in.
    """
    with opened(puzzle, options) as job:
        deadline = job.deadline()
        problem, answer, notes = _with_answer(job, deadline)
        result = explained(proofs.prove(problem, job.draft.name, deadline), problem, deadline)
        result.notes += notes
        result.faults = faults(problem, answer) if answer else []
        result.passed = result.verdict == "unique"
        if result.passed:
            key = result.solutions[0].spelling
            if result.faults or not set(answer) <= set(zip(problem.puzzle.symbols, key)):
                result.passed, result.reason = False, "The one solution is not the answer in the file."
            elif certificate is not None:
                try:
                    _keep(proofs.certificate(problem, key, deadline), Path(certificate))
                    result.notes.append(f"The certificate is in {certificate}.")
                except UndecidedError as error:
                    result.verdict, result.passed, result.reason = (
                        "undecided",
                        False,
                        f"No certificate was made. {error}",
                    )
        return result


def _keep(files: dict[str, str], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise PuzzleError(f"cannot be made a folder: {error.strerror}", source=str(folder)) from None
    for name, text in files.items():
        write_file(folder / name, text)


def _claims(
    problem: Problem, key: Pairs | None, answer: str | os.PathLike[str] | None, charset: str | None
) -> list[Given]:
    stated = statements_of({"given": key})
    filled = answer if answer is None or isinstance(answer, str) else Path(answer)
    if isinstance(problem, DigitProblem):
        claims = list(digit_givens(problem.puzzle, stated))
    else:
        claims = list(unchecked_givens(marks_of(stated)))
    try:
        if filled is not None and isinstance(problem, DigitProblem):
            claims += written_digits(problem.puzzle, filled, charset)
        elif filled is not None and isinstance(problem, WordProblem):
            claims += written_letters(problem.puzzle, filled, charset)
    except PuzzleError as error:
        raise error.at(str(filled) if isinstance(filled, Path) else "the answer") from None
    if not claims:
        raise PuzzleError("there is nothing to verify: give a key or an answer")
    languages = [language_of(code) for code in problem.puzzle.lang] if isinstance(problem, WordProblem) else []
    return [Given(symbol, spell(value, languages)) for symbol, value in claims]


def verify(
    puzzle: Source,
    key: Pairs | None = None,
    *,
    answer: str | os.PathLike[str] | None = None,
    **options: Unpack[Options],
) -> Result:
    """Whether a key, or a filled-in sum or grid, is a solution or part of one: see `Result.passed` and `faults`.

    The verdict is that of the puzzle with the key as givens. No solution is shown.
    """
    with opened(puzzle, options) as job:
        deadline = job.deadline()
        problem = job.problem(deadline)
        claims = _claims(problem, key, answer, job.settings.charset)
        if isinstance(problem, DigitProblem):
            lower(problem.puzzle)  # refuses what is too large to work out
        result = _judged(problem, claims, job.draft.name, deadline)
        if result.passed is False and isinstance(problem, WordProblem) and not job.settings.strict:
            return _judged_by_likely_keys(problem, claims, result, deadline)
        return result


def _judged(problem: Problem, claims: list[Given], name: str, deadline: Deadline) -> Result:
    if found := faults(problem, claims):
        return Result(name, "none", problem.puzzle, 0, passed=False, faults=found, notes=[*problem.puzzle.notes])
    search = Search(problem.keeping(dict.fromkeys([*problem.puzzle.assertions, *claims])), deadline)
    search.first(2)
    result = search.result(name)
    result.puzzle = problem.puzzle
    if search.found:
        missing = len(problem.puzzle.symbols) - len(search.problem.puzzle.givens)
        result.passed = True
        result.reason = f"It can be completed, with {missing} to go." if missing else "It is a solution."
    elif result.verdict == "none":
        result.passed = False
        result.faults = ["Nothing is plainly wrong yet, but the key cannot be completed."]
        unaided = Search(problem, deadline)
        if not unaided.first(1) and not unaided.stopped:
            result.notes.append("No other key can either.")
    return result


def _judged_by_likely_keys(problem: WordProblem, claims: list[Given], refused: Result, deadline: Deadline) -> Result:
    """The dictionary refuses the claims, and may only lack a word."""
    search = Search(problem, deadline)
    keys = search.first(2)
    if keys:
        likely = [rival.spelling for rival in rivals(problem, keys[0])] if len(keys) == 1 else []
    else:
        fit = None if search.stopped else after_none(search).fit
        if search.stopped:
            return search.result(refused.name)
        likely = fit.likely_keys() if fit else []
    agreeing = [key for key in likely if set(claims) <= set(zip(problem.puzzle.symbols, key))]
    if not likely or (keys and not agreeing):
        return refused
    key = (agreeing or likely)[0]
    # The best fit may do without a given that it doubts.
    kept = [a for a in problem.puzzle.assertions if not isinstance(a, Given) or a in zip(problem.puzzle.symbols, key)]
    fitted = problem.keeping(kept).vouching(Judge(problem).unknown_words(key))
    result = _judged(fitted, claims, refused.name, deadline)
    result.puzzle = problem.puzzle
    if result.passed is not None:
        result.verdict, result.count = "probable" if result.passed else "none", None
        result.notes.append("The dictionary alone cannot tell, so this is judged against the best fit: not a proof.")
    return result
