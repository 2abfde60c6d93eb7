"""A puzzle, or its encoding, in another format."""

import os
from pathlib import Path
from typing import Literal, Unpack

from solekey.formats.files import write_file
from solekey.formats.settings import Options
from solekey.jobs import Job, Source, opened
from solekey.model.assertions import Key
from solekey.model.codeword import Codeword
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.results import Puzzle
from solekey.proving import answer_key
from solekey.solvers.problems import DigitProblem
from solekey.solvers.proofs import dimacs_text
from solekey.solving import settle
from solekey.vocabulary.binding import stated_languages

Format = Literal["smt2", "dimacs", "csv", "ipuz", "svg"]


def export(
    puzzle: Source, to: Format, *, solution: bool = False, notes: list[str] | None = None, **options: Unpack[Options]
) -> str:
    """`solution` adds the setter's answer, or else the solver's, to csv, ipuz and svg.

    `notes` is a list to which is added all that was read and that the text does not show.
    """
    notes = [] if notes is None else notes
    with opened(puzzle, options) as job:
        if to in ("smt2", "dimacs"):
            return _encoding(job, to, notes)
        notes += job.puzzle.notes
        if job.settings.words or job.settings.add_words:
            notes.append("The file cannot name word lists, so give them again when it is solved.")
        model = job.puzzle
        if isinstance(model, Codeword):
            model = model._replace(lang=tuple(language.code for language in stated_languages(job.settings)))
        return written(model, to, _solution(job) if solution else None, job.settings.strict)


def _encoding(job: Job, to: Format, notes: list[str]) -> str:
    from solekey.encoders.smt_text import codeword_smt, cryptarithm_smt

    deadline = job.deadline()
    problem = job.problem(deadline)
    notes += problem.puzzle.notes
    if problem.puzzle.title:
        notes.append(f"Title: {problem.puzzle.title}")
    if isinstance(problem.puzzle, Codeword) and problem.puzzle.lang not in ((), ("en",)):
        notes.append(f"Language: {'+'.join(problem.puzzle.lang)}")
    if to == "smt2" and isinstance(problem, DigitProblem):
        return cryptarithm_smt(problem.puzzle, problem.script(deadline))
    formula = problem.formula(deadline)
    return codeword_smt(formula) if to == "smt2" else dimacs_text(problem, formula, formula.asserted())


def _solution(job: Job) -> Key:
    if isinstance(job.puzzle, Codeword) and job.puzzle.answer:
        return answer_key(job.puzzle)
    _, result = settle(job, job.deadline())
    if result.verdict == "undecided":
        raise UndecidedError(result.reason)
    if result.verdict != "unique":
        raise PuzzleError(
            f"there is no one solution to write: the verdict is {result.verdict}. {result.reason}".strip()
        )
    return result.solutions[0].spelling


def written(puzzle: Puzzle, to: Format, key: Key | None, strict: bool) -> str:
    from solekey.formats.ipuz import write_ipuz
    from solekey.formats.svg import draw_codeword, draw_cryptarithm
    from solekey.formats.writing import options_of, write_csv

    if to not in ("csv", "ipuz", "svg"):
        raise PuzzleError(f"there is no format {to!r}")
    if not isinstance(puzzle, Codeword):
        if to != "svg":
            raise PuzzleError(f"only a codeword can be written as {to}")
        return draw_cryptarithm(puzzle, key)
    if to == "ipuz":
        return write_ipuz(puzzle, options_of(puzzle, strict), key)
    return write_csv(puzzle, key, strict) if to == "csv" else draw_codeword(puzzle, key)


def save(path: str | os.PathLike[str], text: str) -> None:
    """Writes a file in UTF-8, whole or not at all."""
    write_file(Path(path), text)
