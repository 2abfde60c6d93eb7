"""What is wanted of a cryptarithm's solution: values, and digits as letters or the reverse."""

from collections.abc import Sequence
from typing import NamedTuple

from solekey.explain.arithmetic import questions
from solekey.formats.arithmetic.answers import digits_to_decode, form_to_fill, form_to_spell, question_about
from solekey.model.deadline import Deadline
from solekey.solvers.digit_problem import DigitProblem


class Asked(NamedTuple):
    """The arguments of `solve` with these names."""

    ask: Sequence[str]
    decode: Sequence[str]
    fill: Sequence[str]
    spell: Sequence[str]

    def answers(self, problem: DigitProblem, deadline: Deadline) -> dict[str, list[str]]:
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
