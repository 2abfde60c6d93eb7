"""Sheets of puzzles to print, as a PDF."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self, Unpack, cast

from solekey.formats.draft import Draft
from solekey.formats.files import replacing, write_file, writing_to
from solekey.formats.options import Options
from solekey.formats.phrases import missing_app
from solekey.helping import grade
from solekey.kinds import as_codeword
from solekey.kinds.job import Job
from solekey.making import Made
from solekey.model.assertions import Given, Key
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.words import UnlistedWords
from solekey.model.letters import capitals
from solekey.model.outcome import Outcome, Solution
from solekey.present.sheets import wording
from solekey.present.sheets.instructions import grade_in, phrases_for, view_in
from solekey.present.sheets.paper import paper_named
from solekey.present.sheets.printed import Printed
from solekey.results import raise_if_undecided, result_of, unsolved
from solekey.sources import Source, is_source, opened, read_all
from solekey.vocabulary.binding import stated_languages


class Sheets(bytes):
    """The content of a PDF file. `notes` tells what to know before handing it out."""

    notes: Sequence[str]
    # A second PDF, if the answers were asked for apart.
    answers: bytes | None

    def __new__(cls, content: bytes, notes: Sequence[str] = (), answers: bytes | None = None) -> Self:
        sheets = super().__new__(cls, content)
        sheets.notes, sheets.answers = notes, answers
        return sheets

    def save(self, path: str | os.PathLike[str], answers: str | os.PathLike[str] | None = None) -> None:
        """Writes the sheets, and their `answers` to a second file. If either cannot be written, neither is."""
        if answers is None:
            write_file(Path(path), self)
            return
        if self.answers is None:
            raise PuzzleError("these sheets have no answers apart; make them with answers=True")
        check_answers_file(answers, [path])
        with writing_to(Path(answers)), replacing(Path(answers)) as stream:
            stream.write(self.answers)
            stream.flush()
            write_file(Path(path), self)


def check_answers_file(path: str | os.PathLike[str], others: Iterable[str | os.PathLike[str]] = ()) -> None:
    """Raises unless a PDF of answers can go there, and that is none of the other files."""
    exists = os.path.exists(path)
    if Path(path).suffix.lower() != ".pdf" or (exists and not os.path.isfile(path)):
        raise PuzzleError("the answers go to a PDF file; name one, such as answers.pdf", source=os.fspath(path))
    if not os.path.isdir(Path(path).parent):
        raise PuzzleError("cannot be written: there is no such folder", source=os.fspath(path))
    for other in others:
        # Some systems take names that differ only in case for one file.
        is_named_alike = os.path.realpath(path).casefold() == os.path.realpath(other).casefold()
        if is_named_alike or (exists and os.path.exists(other) and os.path.samefile(path, other)):
            raise PuzzleError("the answers need a file of their own; choose another", source=os.fspath(path))


def sheets(
    puzzles: Source | Made | Iterable[Source | Made],
    *,
    solution: bool = False,
    steps: bool = False,
    answers: bool | str | os.PathLike[str] | None = None,
    paper: str = "a4",
    large_print: bool = False,
    no_grades: bool = False,
    title: str | None = None,
    **options: Unpack[Options],
) -> Sheets:
    """Every puzzle of texts, files and folders, or from `make`, numbered and graded. A bad one raises `PuzzleError`.

    `solution` adds pages of answers, and `steps` adds them with the way to each. `answers=True` puts those pages in
    the result's `answers` instead, and a file's name also writes them there.
    """
    page = paper_named(paper, large_print)
    try:
        from solekey.present.sheets.document import pdfs_of
    except ImportError as error:
        raise missing_app("sheets need", error) from None
    drafts = list(read_all(_sources(puzzles), options))
    answers_file = Path(answers) if isinstance(answers, str | os.PathLike) else None
    if answers_file:
        check_answers_file(answers_file, {draft.source for draft in drafts})
    if not drafts:
        raise PuzzleError("there is no puzzle to print")
    printed, notes = [], []
    for number, draft in enumerate(drafts, 1):
        try:
            puzzle, its_notes = _printed(number, draft, solution or steps or bool(answers), steps, no_grades, options)
        except PuzzleError as error:
            raise error.at(f"puzzle {number}" if len(drafts) > 1 else None) from None
        except UndecidedError as error:
            raise UndecidedError(replace(error.finding, text=wording.about_puzzle(number, draft, str(error)))) from None
        printed.append(puzzle)
        notes += [wording.about_puzzle(number, draft, note) for note in its_notes]
    content, apart, layout_notes = pdfs_of(printed, page, title or "", bool(answers))
    if answers_file and apart:
        write_file(answers_file, apart)
    return Sheets(content, notes + layout_notes, apart)


def _sources(puzzles: Source | Made | Iterable[Source | Made]) -> Iterable[Source]:
    is_one = isinstance(puzzles, Made) or is_source(puzzles)
    several = cast(Iterable[Source | Made], [puzzles] if is_one else puzzles)
    return (each.file if isinstance(each, Made) else each for each in several)


def _printed(
    number: int, draft: Draft, solution: bool, steps: bool, no_grades: bool, options: Options
) -> tuple[Printed, list[str]]:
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
        elif graded.reason and not no_grades:
            notes.append(wording.NOT_GRADED.format(graded.reason))
        notes += wording.assumed(blank.assumptions)
        givens = {puzzle.name_of(given.symbol): capitals(given.value) for given in puzzle.givens}
        # A sum has no words to look up, so its language is the one that was stated last.
        languages = puzzle.lang if codeword else [each.code for each in reversed(stated_languages(job.settings))]
        phrases = phrases_for(languages)
        is_graded = solved.verdict == "unique" and not no_grades
        in_words = grade_in(phrases, graded.grade) if graded.grade and is_graded else ""
        view = view_in(phrases, blank.view(), puzzle)
        printed = Printed(number, phrases, view, capitals(problem.allowed), givens, in_words)
        if not solution:
            return printed, notes

        answer = Outcome(solved.verdict, puzzle, solutions=[Solution(puzzle, _key(job, solved, stated, deadline))])
        caveat = {"multiple": phrases.several, "undecided": phrases.maybe_others}.get(solved.verdict, "")
        if steps:
            try:
                answer = replace(answer, steps=list(job.steps(answer, job.settings.deadline())))
            except UndecidedError:
                notes.append(wording.NO_STEPS)
        told = result_of(job, answer, "export")
        view = view_in(phrases, told.view(), puzzle)
        return printed._replace(answer=view, caveat=caveat, steps=told.report().outlines()), notes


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
