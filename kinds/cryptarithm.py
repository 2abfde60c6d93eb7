"""Cryptarithms as jobs."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from solekey.explain.arithmetic.faults import sum_faults
from solekey.explain.arithmetic.reasons import why_none, with_leading_zeros, zero_footnotes
from solekey.explain.claims import check_claims
from solekey.formats.arithmetic.answers import (
    digit_claims,
    digit_givens,
    written_digits,
)
from solekey.formats.arithmetic.puzzles import Choices, other_readings, read_cryptarithm
from solekey.formats.arithmetic.writing import write_text
from solekey.formats.draft import Draft
from solekey.formats.options import OPTIONS, Advice
from solekey.formats.reading import only_draft_in
from solekey.formats.settings import Settings, Statement, statements_of
from solekey.kinds.job import Format, Job
from solekey.model.assertions import Given, Key
from solekey.model.cryptarithm import Cryptarithm, shown
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.pictures import MayBeMisread
from solekey.model.findings.reading import ChosenBySolving
from solekey.model.outcome import Outcome, Solution
from solekey.model.puzzle import as_givens, named_givens
from solekey.model.steps import Grade, Step
from solekey.present.view import View
from solekey.present.views.arithmetic import arithmetic_view
from solekey.present.wording.findings.arithmetic import ArithmeticWording, smt_legend
from solekey.solvers.backend import Backend
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.driver import Search, any_solution
from solekey.solvers.sieves.together import sieve_together

if TYPE_CHECKING:
    from solekey.encoders.cnf import Formula


def _is_solvable(puzzle: Cryptarithm, settings: Settings, deadline: Deadline) -> bool:
    # A wrong given must not change how the puzzle is read.
    return any_solution(DigitProblem(replace(puzzle, givens=()), settings.sieve), deadline) is not None


def _with_doubts_settled(
    puzzle: Cryptarithm, draft: Draft, overrides: tuple[Statement, ...], settings: Settings
) -> Cryptarithm:
    """If what a picture seems to show has no solution, a doubtful mark is taken the other way. It stays in doubt."""
    others, deadline = list(other_readings(draft)), settings.deadline()
    if not others or _is_solvable(puzzle, settings, deadline):
        return puzzle
    for other in others:
        with suppress(PuzzleError):
            changed = _chosen(*read_cryptarithm(other, overrides))
            if _is_solvable(changed, settings, deadline):
                return replace(changed, findings=(*changed.findings, ChosenBySolving(len(others) + 1)))
    return puzzle


def _chosen(choices: Choices, settings: Settings) -> Cryptarithm:
    """The first reading that has a solution, or else the last."""
    if len(choices) > 1 or len(choices[0]) > 1:
        deadline = settings.deadline()
        for group in choices:
            solvable = list(
                islice((name for name, puzzle in group.items() if _is_solvable(puzzle, settings, deadline)), 2)
            )
            if len(solvable) > 1:
                both = ", or ".join(solvable)
                raise PuzzleError(f"the working may be {both}: draw each row in its columns, with 0 for any padding")
            if solvable:
                puzzle = group[solvable[0]]
                return replace(puzzle, findings=(*puzzle.findings, ChosenBySolving(sum(map(len, choices)))))
    return next(iter(choices[-1].values()))


class CryptarithmJob(Job):
    def __init__(self, draft: Draft, overrides: tuple[Statement, ...]) -> None:
        self.draft = draft
        choices, self.settings = read_cryptarithm(draft, overrides)
        puzzle = _chosen(choices, self.settings)
        if draft.photo:
            puzzle = replace(_with_doubts_settled(puzzle, draft, overrides, self.settings), is_from_picture=True)
        self._problem = DigitProblem(puzzle, self.settings.may_sieve, self.settings.solver, self.settings.encoding)
        # Searches that `prepare` has already done: of the problem, and of the same with leading zeros.
        self._sieved: Backend | None = None
        self._sieved_with_zeros: Backend | None = None

    @property
    def puzzle(self) -> Cryptarithm:
        return self._problem.puzzle

    def claims(self, pairs: Sequence[Statement], deadline: Deadline) -> list[Given]:
        return digit_claims(self.puzzle, pairs)

    def written_claims(self, filled: str | Path, deadline: Deadline) -> tuple[list[Given], list[Finding]]:
        return written_digits(self.puzzle, filled, self.settings.charset), []

    @classmethod
    def prepare(cls, jobs: Sequence[Self], limit: int) -> None:
        """Sieves them together, which makes `solve` quicker."""
        deadline = jobs[0].settings.deadline()
        unsolved = []
        for job, sieved in zip(jobs, sieve_together([job._problem for job in jobs], max(limit, 2), deadline)):
            job._sieved = sieved
            if sieved and not len(sieved.block):
                unsolved.append(job)
        loosened = [with_leading_zeros(job._problem) for job in unsolved]
        for job, sieved in zip(unsolved, sieve_together(loosened, 1, deadline)):
            job._sieved_with_zeros = sieved

    def problem(self, deadline: Deadline) -> DigitProblem:
        return self._problem

    def solve(self, deadline: Deadline, limit: int = 2) -> Outcome:
        search = Search(self._problem, deadline, self._sieved)
        keys = search.first(max(limit, 2))
        return self.explained(search.outcome(keys[:limit]), deadline)

    def stated_answer(self) -> tuple[Given, ...]:
        return digit_givens(self.puzzle, self.settings.answer)

    def explained(self, outcome: Outcome, deadline: Deadline, guess: bool = False) -> Outcome:
        if outcome.verdict == "none":
            outcome = outcome.noting(*why_none(self._problem, deadline, self._sieved_with_zeros))
        is_suspect = self.puzzle.is_from_picture and outcome.verdict in ("none", "multiple")
        return outcome.noting(MayBeMisread()) if is_suspect else outcome

    def steps(self, outcome: Outcome, deadline: Deadline) -> Iterator[Step]:
        from solekey.explain.arithmetic.steps import digit_steps, refuting_steps

        if outcome.verdict == "none":
            return refuting_steps(self._problem, deadline)
        return digit_steps(self._problem, outcome.solutions[0].spelling, outcome.verdict == "unique", deadline)

    def hint(self, key: Key, is_unique: bool, progress: Sequence[Given], deadline: Deadline) -> Step | None:
        problem = self._problem.keeping(dict.fromkeys([*self.puzzle.assertions, *progress]))
        from solekey.explain.arithmetic.steps import digit_hint

        return digit_hint(problem, key, is_unique, deadline)

    def grade(self, outcome: Outcome, deadline: Deadline) -> Grade | None:
        if outcome.verdict != "unique":
            return None
        from solekey.explain.arithmetic.steps import digit_grade

        return digit_grade(self._problem, outcome.solutions[0].spelling, deadline)

    def zero_footnotes(self, deadline: Deadline) -> list[Finding]:
        return zero_footnotes(self._problem, deadline)

    def faults(self, claims: Sequence[Given], deadline: Deadline) -> list[Finding]:
        return sum_faults(self._problem, claims)

    def check(self, claims: Sequence[Given], deadline: Deadline) -> Outcome:
        return check_claims(self._problem, claims, self.faults(claims, deadline), deadline)

    @staticmethod
    def wording(advice: Advice, puzzle: Cryptarithm) -> ArithmeticWording:
        return ArithmeticWording(advice, puzzle)

    @staticmethod
    def view(puzzle: Cryptarithm, outcome: Outcome) -> View:
        return arithmetic_view(puzzle, outcome)

    def formula(self, deadline: Deadline) -> "Formula":
        return self._problem.formula(deadline, self.settings.encoding)

    def smt(self, deadline: Deadline) -> str:
        from solekey.encoders.arithmetic.smt.text import cryptarithm_smt

        if self.settings.encoding not in (None, "integers"):
            raise PuzzleError(f"the encoding {self.settings.encoding!r} is of clauses: it is for dimacs, and not smt2")
        return cryptarithm_smt(self.puzzle, self._problem.script(deadline), smt_legend(self.puzzle))

    def file(self, to: Format | None, key: Key | None, left_out: Collection[str] = ()) -> tuple[str, list[Finding]]:
        if to not in (None, "text"):
            raise PuzzleError(f"only a codeword can be written as {to}")
        settings = self.settings
        stated = {"so_far": settings.so_far, "crossed_off": settings.crossed_off, "answer": settings.answer}
        pairs = {name: digit_givens(self.puzzle, each) for name, each in stated.items() if name not in left_out}
        if key:
            pairs["answer"] = as_givens(self.puzzle, key)
        # Only its sheet has a language.
        lang = "".join(f"lang: {each.value}\n" for each in settings.lang[-1:])
        return lang + write_text(self.puzzle, pairs), []

    def statement(self, deadline: Deadline) -> dict[str, Any]:
        from solekey.encoders.identity import made_by

        puzzle = self._portable()
        return {
            "puzzle": shown(puzzle.template),
            "rules": puzzle.options,
            "made_by": made_by(),
            "kind": puzzle.kind,
            "givens": named_givens(puzzle),
        }

    def certified_solutions(self, keys: Sequence[Key], deadline: Deadline) -> list[dict[str, Any]]:
        puzzle = self._portable()
        first_blank = len(puzzle.letters)
        return [
            {**Solution(puzzle, key).to_dict(), "blanks": list(map(puzzle.value_of, key[first_blank:]))} for key in keys
        ]

    def _portable(self) -> Cryptarithm:
        """As it will be read back, so that the puzzle and its solutions have the same signs."""
        return replace(self.puzzle, template=self.puzzle.portable_template)

    @classmethod
    def of_statement(cls, statement: dict[str, Any], overrides: tuple[Statement, ...]) -> Self:
        rules = {name: value for name, value in statement["rules"].items() if OPTIONS[name].in_files}
        stated = statements_of({**rules, "given": statement["givens"]})
        return cls(only_draft_in(statement["puzzle"], "cryptarithm"), (*stated, *overrides))
