"""Codewords as jobs."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from solekey.explain.words.covered import uncovered
from solekey.explain.words.faults import check_words, word_faults
from solekey.explain.words.verdicts import outcome_of, slips_in, without_spoilers
from solekey.formats.draft import Draft, GridText
from solekey.formats.grids.puzzles import read_codeword
from solekey.formats.grids.stated_words import entry_at
from solekey.formats.grids.transcript import answer_key, codeword_of, marks_of, unchecked_givens
from solekey.formats.grids.writing import options_of, write_csv
from solekey.formats.options import Advice
from solekey.formats.reading import only_draft_in
from solekey.formats.settings import Statement, settle, statements_of
from solekey.kinds.job import Format, Job
from solekey.model.assertions import Given, Key
from solekey.model.codeword import Codeword
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.words import ListsNotSaved, TypedOver
from solekey.model.outcome import Outcome, Solution
from solekey.model.puzzle import named_givens
from solekey.model.sighting import Sighting
from solekey.model.steps import Grade, Step
from solekey.present.view import View
from solekey.present.views.words import codeword_view
from solekey.present.wording.findings.words import SMT_LEGEND, CodewordWording
from solekey.setting.answers import with_answer_allowed
from solekey.solvers.driver import Search
from solekey.solvers.ranking.language import Attempt, after_none, attempt_in, best_attempt
from solekey.solvers.word_problem import WordProblem
from solekey.vocabulary.binding import bindings, stated_languages
from solekey.vocabulary.languages import language_of, spell


class CodewordJob(Job):
    def __init__(self, draft: Draft, overrides: tuple[Statement, ...]) -> None:
        self.draft = draft
        if isinstance(draft.content, Sighting):
            # A picture cannot be read without the words, so it is not done by `formats` alone.
            self.settings = settle((), overrides)
            from solekey.explain.words.readings import settled_reading

            transcript = settled_reading(draft.content, self.settings)
            transcript.findings += draft.findings
            self._stated = codeword_of(transcript, self.settings)
        else:
            self._stated, self.settings = read_codeword(draft, overrides)
            for finding in self._stated.findings:
                if isinstance(finding, TypedOver):
                    self._stated = uncovered(self._stated, finding, self.settings)
        if self.settings.encoding:
            raise PuzzleError("only a cryptarithm has a choice of encodings, and this is a codeword")
        # Both letters of each number that has two in the picture, which a `so_far` cannot hold.
        self.clashing: tuple[Given, ...] = ()
        if (reading := self._stated.reading) and not self.settings.so_far:
            so_far = statements_of({"so_far": {claim.symbol: claim.value for claim in reading.so_far}})
            self.settings, self.clashing = replace(self.settings, so_far=so_far), reading.clashing
        self._answer = self._stated.answer
        self._problem: WordProblem | None = None
        # The search of that problem, once there has been one.
        self._attempt: Attempt | None = None

    @property
    def puzzle(self) -> Codeword:
        return self._stated

    def claims(self, pairs: Sequence[Statement], deadline: Deadline) -> list[Given]:
        return self._respelt(unchecked_givens(marks_of(pairs)), deadline)

    def written_claims(self, filled: str | Path, deadline: Deadline) -> tuple[list[Given], list[Finding]]:
        from solekey.formats.grids.answers.written_answers import written_letters

        claims, findings = written_letters(self._stated, filled, self.settings.charset)
        return self._respelt(claims, deadline), findings

    def _respelt(self, claims: Sequence[Given], deadline: Deadline) -> list[Given]:
        languages = [language_of(code) for code in self.problem(deadline).puzzle.lang]
        return [Given(claim.symbol, spell(claim.value, languages)) for claim in claims]

    def _problems(self, deadline: Deadline) -> Iterator[WordProblem]:
        """One for each language to try."""
        for puzzle, lexicon in bindings(self._stated, self.settings, deadline):
            yield WordProblem(puzzle, lexicon, self.settings.may_sieve, self.settings.solver)

    def problem(self, deadline: Deadline) -> WordProblem:
        if self._problem is None:
            if self.settings.lang or self.settings.words:
                self._problem = next(self._problems(deadline))
            else:
                # It takes solving the puzzle to find its language.
                self._problem = self._attempted(deadline).problem
        return self._problem

    def _attempted(self, deadline: Deadline, limit: int = 2) -> Attempt:
        if self._attempt is None or limit > 2:
            if self._problem:
                self._attempt = attempt_in(self._problem, deadline, limit)
            else:
                self._attempt = best_attempt(self._problems(deadline), deadline, limit)
            self._problem = self._attempt.problem
        return self._attempt

    def solve(self, deadline: Deadline, limit: int = 2) -> Outcome:
        attempt = self._attempted(deadline, max(limit, 2))
        return outcome_of(attempt, not self.settings.strict, deadline, limit)

    def stated_answer(self) -> tuple[Given, ...]:
        return self._answer

    def allow_answers_words(self, deadline: Deadline) -> list[Finding]:
        """From here on they count as known, and `stated_answer` is in its language's spelling."""
        if not self._stated.answer:
            return []
        self._problem, findings = with_answer_allowed(self._problems(deadline))
        self._attempt = None
        self._answer = self._problem.puzzle.answer
        return findings

    def explained(self, outcome: Outcome, deadline: Deadline, guess: bool = False) -> Outcome:
        if outcome.verdict != "none":
            return outcome
        problem = self.problem(deadline)
        attempt = self._attempt or after_none(problem, Search(problem, deadline, complete=True))
        explained = outcome_of(attempt, guess, deadline)
        if explained.verdict == "undecided":
            return outcome
        return explained if explained.engine else replace(explained, engine=outcome.engine, solver=outcome.solver)

    def steps(self, outcome: Outcome, deadline: Deadline) -> Iterator[Step]:
        from solekey.explain.words.steps import word_steps

        return word_steps(self.problem(deadline), outcome.solutions[0].spelling, {}, deadline)

    def hint(self, key: Key, is_unique: bool, progress: Sequence[Given], deadline: Deadline) -> Step | None:
        letters = {claim.symbol: claim.value for claim in progress}
        from solekey.explain.words.steps import word_steps

        return next(word_steps(self.problem(deadline), key, letters, deadline), None)

    def hint_for_entry(self, place: str, key: Key, progress: Sequence[Given], deadline: Deadline) -> Step:
        from solekey.explain.words.steps import step_for_entry

        problem = self.problem(deadline)
        entry = problem.puzzle.entries[entry_at(problem.puzzle, place)]
        step = step_for_entry(problem, key, {claim.symbol: claim.value for claim in progress}, entry)
        if not step:
            raise PuzzleError(f"every letter of {entry.place} is known already")
        return step

    def grade(self, outcome: Outcome, deadline: Deadline) -> Grade:
        from solekey.explain.words.steps import word_grade

        return word_grade(self.problem(deadline), outcome.solutions[0].spelling, deadline)

    def faults(self, claims: Sequence[Given], deadline: Deadline) -> list[Finding]:
        return word_faults(self.problem(deadline), claims)

    def check(self, claims: Sequence[Given], deadline: Deadline) -> Outcome:
        attempt = self._attempted(deadline)
        if attempt.search.stopped and not attempt.keys:
            return attempt.search.outcome()
        checked = check_words(attempt, claims, not self.settings.strict, deadline)
        return checked.noting(*without_spoilers(slips_in(attempt, deadline)))

    def confirmed_words(self, deadline: Deadline) -> list[str]:
        return [word.text for word in self.problem(deadline).puzzle.words if word.confirmed]

    @staticmethod
    def wording(advice: Advice, puzzle: Codeword) -> CodewordWording:
        return CodewordWording(advice, puzzle)

    @staticmethod
    def view(puzzle: Codeword, outcome: Outcome) -> View:
        return codeword_view(puzzle, outcome)

    def smt(self, deadline: Deadline) -> str:
        from solekey.encoders.words.smt_text import codeword_smt

        return codeword_smt(self.problem(deadline).formula(deadline), SMT_LEGEND)

    def file(self, to: Format | None, key: Key | None, left_out: Collection[str] = ()) -> tuple[str, list[Finding]]:
        codes = tuple(language.code for language in stated_languages(self.settings))
        puzzle = replace(self._stated, lang=codes)
        progress = unchecked_givens(marks_of(self.settings.so_far))
        stated = options_of(puzzle, self.settings.strict, progress)
        options = {name: value for name, value in stated.items() if name not in left_out}
        if to == "ipuz" or (to in (None, "text") and puzzle.bars):
            from solekey.formats.grids.structured.ipuz import write_ipuz

            text = write_ipuz(puzzle, options, key)
        else:
            text = write_csv(puzzle, key, options)
        return text, [ListsNotSaved()] if self.settings.has_word_lists else []

    def stated_key(self) -> Key | None:
        """The setter's answer, which must be whole."""
        return answer_key(self._stated) if self._stated.answer else None

    def statement(self, deadline: Deadline) -> dict[str, Any]:
        problem = self.problem(deadline)
        puzzle = problem.puzzle
        from solekey.encoders.identity import made_by

        return {
            "puzzle": write_csv(replace(puzzle, bars=frozenset(), title=""), None),
            "bars": sorted(puzzle.bars),
            "rules": {"lang": puzzle.lang, "min_length": puzzle.min_length, "alphabet": problem.alphabet},
            "kind": puzzle.kind,
            "givens": named_givens(puzzle),
            "made_by": made_by(),
            "dictionary": problem.lexicon.identity(),
            "allowed": sorted(problem.lexicon.allowed),
            "confirmed": self.confirmed_words(deadline),
            "rejected": [word.text for word in puzzle.words if not word.confirmed],
        }

    def certified_solutions(self, keys: Sequence[Key], deadline: Deadline) -> list[dict[str, Any]]:
        return [Solution(self.problem(deadline).puzzle, key).to_dict() for key in keys]

    @classmethod
    def of_statement(cls, statement: dict[str, Any], overrides: tuple[Statement, ...]) -> Self:
        bars = tuple((row, column, direction) for row, column, direction in statement["bars"])
        draft = only_draft_in(statement["puzzle"], "codeword")
        if isinstance(draft.content, GridText):
            draft = draft._replace(content=draft.content._replace(bars=bars))
        return cls(draft, (*statements_of({"allow": statement["allowed"]}), *overrides))
