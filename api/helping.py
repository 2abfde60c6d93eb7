"""Help that does not spoil: checks, hints and grades."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from solekey.formats.option_values import Pairs
from solekey.formats.options import Options
from solekey.formats.phrases import quoted
from solekey.formats.settings import statements_of
from solekey.formats.text import lower_case
from solekey.kinds import as_codeword
from solekey.kinds.job import Job
from solekey.model.assertions import Given
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.checks import Completable, JudgedByNearest, NotASymbol, NotGraded, WrongValue
from solekey.model.findings.common import Finding
from solekey.model.outcome import Outcome
from solekey.model.puzzle import as_givens
from solekey.model.sighting import Sighting
from solekey.model.steps import Step
from solekey.present.hints import at_level
from solekey.results import Result, result_of
from solekey.sources import Source, opened, undecided_if_unread

Answer = str | os.PathLike[str]


def progress_of(
    job: Job, key: Pairs | None, answer: Answer | None, deadline: Deadline
) -> tuple[list[Given], list[Finding]]:
    """What the user has written in, and what reading that turned up."""
    if key is None and answer is None:
        clashing = codeword.clashing if (codeword := as_codeword(job)) else ()
        return [*job.claims(job.settings.so_far, deadline), *clashing], []
    claims = job.claims(statements_of({"given": key}), deadline)
    if answer is None:
        return claims, []
    filled = answer if isinstance(answer, str) else Path(answer)
    try:
        written, findings = job.written_claims(filled, deadline)
    except PuzzleError as error:
        raise error.at("the answer" if isinstance(filled, str) else str(filled)) from None
    return claims + written, findings


@undecided_if_unread
def verify(
    puzzle: Source, key: Pairs | None = None, *, answer: Answer | None = None, **options: Unpack[Options]
) -> Result:
    """Whether a key, or a filled-in sum or grid, is a solution or part of one: see `Result.passed` and `faults`.

    The verdict is that of the puzzle with the key as givens. No solution is shown.
    """
    with opened(puzzle, options) as job:
        deadline = job.settings.deadline()
        claims, findings = progress_of(job, key, answer, deadline)
        if not claims:
            is_picture = isinstance(job.draft.content, Sighting)
            why = ", since none of your letters is read in the picture" if is_picture else ""
            raise PuzzleError(f"there is nothing to verify{why}: give a key or an answer")
        stated = job.puzzle
        named = {stated.name_of(claim.symbol): stated.value_of(claim.value) for claim in claims}
        checked = replace(job.check(claims, deadline), solutions=[], key=named)
        return result_of(job, checked.noting(*findings), "verify")


@undecided_if_unread
def hint(
    puzzle: Source,
    key: Pairs | None = None,
    *,
    answer: Answer | None = None,
    level: int = 3,
    about: str | int | None = None,
    entry: str | None = None,
    **options: Unpack[Options],
) -> Result:
    """One next step, in `Result.steps`, from the givens and from the user's `key` or `answer` so far.

    Level 1 says where to look, 2 gives one letter or digit, and 3 the whole step. `about` gives that symbol instead,
    and `entry`, such as `r3c2a`, asks about that entry of a codeword.
    While the user has something wrong, `Result.faults` says what, and there is no step.
    """
    with opened(puzzle, options) as job:
        if level not in (1, 2, 3):
            raise PuzzleError(f"the level must be 1, 2 or 3, not {quoted(str(level))}")
        if about is not None and level == 1:
            raise PuzzleError("a hint about one symbol gives its value, and level 1 gives none; ask for one of them")
        if entry is not None and not as_codeword(job):
            raise PuzzleError("only a codeword has entries to ask about")
        if entry is not None and about is not None:
            raise PuzzleError("ask about one symbol or about one entry, and not both")
        symbol = None if about is None else _symbol_named(job, str(about))
        deadline = job.settings.deadline()
        claims, findings = progress_of(job, key, answer, deadline)
        solved = job.solve(deadline)
        told = _unspoilt(job, solved).noting(*findings)
        if solved.solutions and solved.verdict != "undecided":
            try:
                told = _hinted(job, solved, told, claims, symbol, entry, deadline)
            except UndecidedError as error:
                told = told.stopped_by(error.finding)
        result = result_of(job, told, "hint")
        return replace(result, steps=[at_level(step, level) for step in result.steps])


def _symbol_named(job: Job, name: str) -> str:
    for symbol in job.puzzle.symbols:
        if job.puzzle.name_of(symbol) == lower_case(name.strip()):
            return symbol
    raise PuzzleError(f"{quoted(name)} is not a symbol of the puzzle")


def _unspoilt(job: Job, solved: Outcome) -> Outcome:
    findings = solved.findings
    if as_codeword(job):
        from solekey.explain.words.verdicts import without_spoilers

        findings = without_spoilers(findings)
    return Outcome(solved.verdict, solved.puzzle, solved.count, solved.engine, [], findings)


def _hinted(
    job: Job,
    solved: Outcome,
    told: Outcome,
    claims: list[Given],
    symbol: str | None,
    entry: str | None,
    deadline: Deadline,
) -> Outcome:
    solution, is_unique = solved.solutions[0], solved.verdict == "unique"
    if not set(claims) <= set(as_givens(job.puzzle, solution.spelling)):
        checked = job.check(claims, deadline)
        if checked.passed is None:
            return told.stopped_by(*(finding for finding in checked.findings if finding.section == "reason"))
        if not checked.passed:
            # The other faults, such as what a column comes to, would tell more.
            return told.noting(
                *(fault for fault in checked.findings if isinstance(fault, WrongValue | NotASymbol | JudgedByNearest))
            )
        solution, is_unique = checked.solutions[0], checked.verdict == "unique"
    step: Step | None
    if symbol:
        name, value = job.puzzle.name_of(symbol), solution.spelling[job.puzzle.symbols.index(symbol)]
        step = Step({name: job.puzzle.value_of(value)}, symbols=(name,))
    elif entry is not None and (codeword := as_codeword(job)):
        step = codeword.hint_for_entry(entry, solution.spelling, claims, deadline)
    elif {claim.symbol for claim in [*claims, *job.puzzle.givens]}.issuperset(job.puzzle.symbols):
        return told.noting(Completable(missing=0))
    else:
        step = job.hint(solution.spelling, is_unique, claims, deadline)
    return replace(told, steps=[step] if step else [])


@undecided_if_unread
def grade(puzzle: Source, **options: Unpack[Options]) -> Result:
    """How hard a person would find it: `Result.grade`, from 1 to 5, and the `effort` that it comes from."""
    with opened(puzzle, options) as job:
        deadline = job.settings.deadline()
        solved = job.solve(deadline)
        told = _unspoilt(job, solved)
        if solved.solutions and solved.verdict != "undecided":
            try:
                graded = job.grade(solved, deadline)
            except UndecidedError as error:
                told = told.stopped_by(error.finding)
            else:
                told = replace(told, **graded._asdict()) if graded else told.noting(NotGraded())
        return result_of(job, told, "grade")
