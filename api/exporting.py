"""A puzzle, or its encoding, in another format."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Literal, Self, Unpack, overload

import solekey
from solekey.formats.files import write_file
from solekey.formats.options import Options
from solekey.formats.phrases import listed, quoted
from solekey.kinds import as_codeword
from solekey.kinds.job import Format, Job
from solekey.model.assertions import Key
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.outcome import Outcome, Solution
from solekey.present.svg import draw
from solekey.present.wording.formulas import dimacs_text
from solekey.results import raise_if_undecided, result_of, unsolved
from solekey.sources import Source, opened

_FOR_SHEETS = ("steps", "answers", "paper", "large_print", "no_grades", "title")


class Exported(str):
    """The text of a file. `notes` tells what was read and is not in it."""

    notes: Sequence[str]

    def __new__(cls, text: str, notes: Sequence[str] = ()) -> Self:
        exported = super().__new__(cls, text)
        exported.notes = notes
        return exported


@overload
def export(
    puzzle: "Source | solekey.Made | Iterable[Source | solekey.Made]",
    to: Literal["pdf"],
    *,
    solution: bool = ...,
    steps: bool = ...,
    answers: bool | str | os.PathLike[str] | None = ...,
    paper: str = ...,
    large_print: bool = ...,
    no_grades: bool = ...,
    title: str | None = ...,
    **options: Unpack[Options],
) -> "solekey.Sheets": ...
@overload
def export(
    puzzle: Source, to: Format | None = ..., *, solution: bool = ..., **options: Unpack[Options]
) -> Exported: ...
def export(puzzle: Any, to: Any = None, *, solution: bool = False, **options: Any) -> "Exported | solekey.Sheets":
    """Without `to`, a puzzle file in the format that suits it. For pdf, the same as `sheets`.

    `solution` adds the setter's answer, or else the solver's, to csv, ipuz and svg.
    """
    if to == "pdf":
        return solekey.sheets(puzzle, solution=solution, **options)
    if for_sheets := [name for name in _FOR_SHEETS if name in options]:
        raise PuzzleError(f"only a PDF takes {listed(map(quoted, for_sheets))}")
    with opened(puzzle, options) as job:
        if to in ("smt2", "dimacs"):
            deadline = job.settings.deadline()
            problem = job.problem(deadline)
            text = job.smt(deadline) if to == "smt2" else dimacs_text(problem.puzzle, job.formula(deadline))
            return Exported(text, unsolved(job, problem.puzzle, problem.puzzle.findings).report().asides())
        text, findings = written(job, to, _solution(job) if solution else None, left_out=["answer"])
        return Exported(text, unsolved(job, job.puzzle, [*job.puzzle.findings, *findings]).notes)


def _solution(job: Job) -> Key:
    if (codeword := as_codeword(job)) and (key := codeword.stated_key()):
        return key
    result = result_of(job, job.solve(job.settings.deadline()), "solve")
    raise_if_undecided(result)
    if result.verdict != "unique":
        cause = f"there is no one solution to write: the verdict is {result.verdict}. {result.reason}"
        raise PuzzleError(cause.strip())
    return result.solutions[0].spelling


def written(job: Job, to: Format | None, key: Key | None, left_out: Sequence[str] = ()) -> tuple[str, list[Finding]]:
    """The puzzle as a file or a drawing, and what that cannot hold."""
    if to not in (None, "text", "csv", "ipuz", "svg"):
        raise PuzzleError(f"there is no format {to!r}")
    if to != "svg":
        return job.file(to, key, left_out)
    shown = Outcome("unique", job.puzzle, solutions=[Solution(job.puzzle, key)] if key else [])
    return draw(job.view(job.puzzle, shown)), job.file(None, None)[1]


def save(path: str | os.PathLike[str], text: str | bytes) -> None:
    """Writes a file, text in UTF-8, whole or not at all."""
    write_file(Path(path), text)
