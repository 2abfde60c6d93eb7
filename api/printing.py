"""Sheets of puzzles to print, as a PDF."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Self, Unpack, get_args

from solekey.formats.draft import Draft
from solekey.formats.options import Options
from solekey.formats.phrases import listed, missing_app, quoted
from solekey.helping import grade
from solekey.kinds import as_codeword
from solekey.kinds.job import Job
from solekey.model.assertions import Given, Key
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.words import UnlistedWords
from solekey.model.letters import capitals
from solekey.model.outcome import Outcome, Solution
from solekey.present.sheets import wording
from solekey.present.sheets.printed import Paper, Printed
from solekey.results import raise_if_undecided, result_of, unsolved
from solekey.sources import Source, opened, read_all


class Sheets(bytes):
    """The content of a PDF file. `notes` tells what to know before handing it out."""

    notes: Sequence[str]

    def __new__(cls, content: bytes, notes: Sequence[str] = ()) -> Self:
        sheets = super().__new__(cls, content)
        sheets.notes = notes
        return sheets


def sheets(
    puzzles: Source | Iterable[Source],
    *,
    solution: bool = False,
    steps: bool = False,
    paper: Paper = "a4",
    title: str | None = None,
    **options: Unpack[Options],
) -> Sheets:
    """Every puzzle of texts, files and folders, numbered and graded. A bad one raises `PuzzleError`.

    `solution` adds pages of answers, and `steps` adds them with the way to each.
    """
    if paper not in get_args(Paper):
        raise PuzzleError(f"the paper must be {listed(get_args(Paper), 'or')}, not {quoted(str(paper))}")
    try:
        from solekey.present.sheets.document import pdf_of
    except ImportError as error:
        raise missing_app("sheets need", error) from None
    drafts = list(read_all(puzzles, options))
    if not drafts:
        raise PuzzleError("there is no puzzle to print")
    printed, notes = [], []
    for number, draft in enumerate(drafts, 1):
        try:
            puzzle, its_notes = _printed(number, draft, solution or steps, steps, options)
        except PuzzleError as error:
            raise error.at(f"puzzle {number}" if len(drafts) > 1 else None) from None
        except UndecidedError as error:
            raise UndecidedError(replace(error.finding, text=wording.about_puzzle(number, draft, str(error)))) from None
        printed.append(puzzle)
        notes += [wording.about_puzzle(number, draft, note) for note in its_notes]
    content, layout_notes = pdf_of(printed, paper, title or "")
    return Sheets(content, notes + layout_notes)


def _printed(number: int, draft: Draft, solution: bool, steps: bool, options: Options) -> tuple[Printed, list[str]]:
    """One puzzle as it is printed, and what to know before handing it out."""
    graded = grade(draft, **options)
    with opened(draft, options) as job:
        deadline = job.settings.deadline()
        codeword = as_codeword(job)
        advice = codeword.allow_answers_words(deadline) if codeword else []
        stated = job.stated_answer()
        solved = job.solve(deadline) if solution or stated else graded
        problem = job.problem(deadline)
        puzzle = problem.puzzle
        findings = [*puzzle.findings, *(finding for finding in advice if isinstance(finding, UnlistedWords))]
        blank = unsolved(job, puzzle, findings)
        notes = blank.notes
        if solved.verdict != "unique":
            notes.append(wording.DOUBTS[solved.verdict])
        elif graded.reason:
            notes.append(wording.NOT_GRADED.format(graded.reason))
        notes += wording.assumed(blank.assumptions)
        givens = {puzzle.name_of(given.symbol): capitals(given.value) for given in puzzle.givens}
        in_words = graded.report().grade() if graded.grade and solved.verdict == "unique" else ""
        printed = Printed(number, blank.view(), capitals(problem.allowed), givens, in_words)
        if not solution:
            return printed, notes

        answer = Outcome(solved.verdict, puzzle, solutions=[Solution(puzzle, _key(job, solved, stated, deadline))])
        caveat = wording.CAVEATS.get(solved.verdict, "")
        if steps:
            try:
                answer = replace(answer, steps=list(job.steps(answer, job.settings.deadline())))
            except UndecidedError:
                notes.append(wording.NO_STEPS)
        told = result_of(job, answer, "export")
        return printed._replace(answer=told.view(), caveat=caveat, steps=told.report().outlines()), notes


def _key(job: Job, solved: Outcome, stated: Sequence[Given], deadline: Deadline) -> Key:
    """The setter's, or else the solver's. Never a best fit."""
    outcome = job.check(stated, deadline) if stated else solved
    told = result_of(job, outcome, "export")
    raise_if_undecided(told)
    if stated and not told.passed:
        raise PuzzleError(" ".join(["the answer in the file is wrong.", *told.faults[:1]]))
    if told.verdict not in ("unique", "multiple"):
        raise PuzzleError(f"there is no answer to print: the verdict is {told.verdict}. {told.reason}".strip())
    return told.solutions[0].spelling
