"""What is wanted of a cryptarithm's solution: values, and digits as letters or the reverse."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from solekey.explain.arithmetic import questions
from solekey.explain.arithmetic.extremes import extreme
from solekey.formats.arithmetic.answers import digits_to_decode, form_to_fill, form_to_spell, question_about
from solekey.formats.phrases import quoted
from solekey.model.check import IrrationalError
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError, UndecidedError
from solekey.model.findings.checks import AtExtreme
from solekey.model.outcome import Outcome, Solution
from solekey.solvers.digit_problem import DigitProblem


class Asked(NamedTuple):
    """The arguments of `solve` with these names."""

    ask: Sequence[str]
    decode: Sequence[str]
    fill: Sequence[str]
    spell: Sequence[str]
    largest: str | None
    smallest: str | None

    def answered(self, outcome: Outcome, problem: DigitProblem, deadline: Deadline) -> Outcome:
        if self.largest is not None and self.smallest is not None:
            raise PuzzleError("ask for the largest or for the smallest, and not for both")
        try:
            outcome = replace(outcome, answers=self._answers(problem, deadline))
            if self.largest is not None:
                return _with_extreme_first(outcome, problem, self.largest, True, deadline)
            if self.smallest is not None:
                return _with_extreme_first(outcome, problem, self.smallest, False, deadline)
        except UndecidedError as error:
            return outcome.stopped_by(error.finding)
        return outcome

    def _answers(self, problem: DigitProblem, deadline: Deadline) -> dict[str, list[str]]:
        puzzle, answers = problem.puzzle, {}
        for text in self.ask:
            answers[text] = questions.ask(problem, question_about(puzzle, text), deadline)
        for text in self.decode:
            answers[text] = questions.decode(problem, digits_to_decode(puzzle, text), deadline)
        for text in self.fill:
            answers[text] = questions.fill(problem, form_to_fill(puzzle, text), deadline)
        for text in self.spell:
            answers[text] = questions.fill(problem, form_to_spell(puzzle, text), deadline)
        return answers


def _with_extreme_first(
    outcome: Outcome, problem: DigitProblem, text: str, is_largest: bool, deadline: Deadline
) -> Outcome:
    expression = question_about(problem.puzzle, text)
    if not outcome.solutions:
        return outcome
    try:
        found = extreme(problem, expression, is_largest, deadline)
    except IrrationalError:
        raise PuzzleError(f"{quoted(text)} may be irrational, and so cannot be compared; take the root off") from None
    if not found:
        return replace(outcome, answers={**outcome.answers, text: [questions.UNDEFINED]})
    first = Solution(problem.puzzle, found.key)
    solutions = [first, *(other for other in outcome.solutions if other != first)][: len(outcome.solutions)]
    answers = {**outcome.answers, text: [str(found.value)]}
    return replace(outcome, solutions=solutions, answers=answers).noting(AtExtreme(text, is_largest))
