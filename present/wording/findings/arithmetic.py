"""Sentences about cryptarithms."""

from typing import Any

from solekey.formats.digit_sets import written_set
from solekey.formats.options import Advice
from solekey.formats.phrases import counted, listed
from solekey.model.assertions import Assertion, Clue
from solekey.model.cryptarithm import Cryptarithm, shown
from solekey.model.findings import arithmetic
from solekey.model.findings.common import Finding
from solekey.model.steps import Step
from solekey.present.wording.findings.common import Wording

_UNSUPPORTED = {
    "clauses-of-integers": "the encoding 'integers' has no clauses: it is only for the solver z3, and for smt2",
    "tables": "this encoding cannot express this puzzle; use 'bits' or 'integers'",
    "value-size": "a value that must be worked out in full could pass the limit of {:,} digits",
    "nesting": "operations are nested deeper than the limit of {} levels",
    "fractional-exponent": "an exponent must be a whole number or a fixed fraction; raise the other side to a power",
    "root-degree": "an exponent's denominator is past the limit of {}",
    "irrational": "a root here may matter even where it is irrational, as √2 does in √2 × √8 = 4 and in √2 < 3; "
    "write it with one root in an equation, or with powers",
    "prime-size": "prime() is written out as a formula only up to the limit of {:,}",
    "formula-size": "The formula for Z3 would pass the limit of {} MB.",
    "clause-count": "The CNF would pass the limit of {:,} clauses.",
}


def smt_legend(puzzle: Cryptarithm) -> str:
    legend = f"Base {puzzle.base}. Each symbol is an integer. In a times table, the Boolean s=9 says that s is 9."
    names = [f"{shown(letter)} is u{ord(letter):04x}" for letter in puzzle.letters if not letter.isascii()]
    return f"{legend} {', '.join(names)}." if names else legend


class ArithmeticWording(Wording):
    def __init__(self, advice: Advice, puzzle: Cryptarithm) -> None:
        super().__init__(advice, puzzle)
        self._cryptarithm = puzzle

    def describe(self, assertion: Assertion) -> str:
        return shown(assertion.label) if isinstance(assertion, Clue) else super().describe(assertion)

    def change(self, finding: Finding) -> dict[str, Any] | None:
        if isinstance(finding, arithmetic.ZeroWouldSolve | arithmetic.ZeroWouldAdd):
            return {"lone_zero" if finding.one_letter_is_enough else "leading_zeros": True}
        return None

    def sentence(self, finding: Finding) -> str:
        puzzle = self._cryptarithm
        match finding:
            case arithmetic.Unsupported():
                return _UNSUPPORTED[finding.what].format(finding.limit)
            case arithmetic.SolverGaveUp(cause=""):
                return "Z3 could not turn the encoding into CNF."
            case arithmetic.SolverGaveUp():
                return f"Z3 gave up: {finding.cause}."
            case arithmetic.TooManyLetters() if puzzle.digits:
                digits = counted(len(puzzle.digits), "digit")
                return f"There are {len(puzzle.letters)} different letters, and the rules allow only {digits}."
            case arithmetic.TooManyLetters():
                base = puzzle.base
                return f"There are {len(puzzle.letters)} different letters, and base {base} has only {base} digits."
            case arithmetic.Lopsided(total=str(total)):
                return f"The total {shown(total)} is too {'short' if finding.left_is_larger else 'long'} for its terms."
            case arithmetic.Lopsided():
                return f"One side of {self.describe(finding.clue)} is always larger than the other."
            case arithmetic.NoAssignment():
                digits = "digits" if puzzle.shared_digits else "different digits"
                among = f" from {written_set(puzzle.digits)}" if puzzle.digits else ""
                return f"No choice of {digits}{among} for the letters makes it true."
            case arithmetic.ZeroWouldSolve():
                return f"{self.options(self.change(finding) or {})} would admit a solution."
            case arithmetic.ZeroWouldAdd():
                return f"{self.options(self.change(finding) or {})} would admit more solutions."
            case arithmetic.LeadingZero():
                return f"{shown(finding.number)} has a leading zero."
            case arithmetic.WrongColumn():
                # What it comes to would give a digit away.
                of_clue = f" of {self.describe(finding.clue)}" if len(puzzle.rules) > 1 else ""
                return f"Column {finding.column} from the right{of_clue} does not add up."
            case arithmetic.FalseClue():
                return f"{self.describe(finding.clue)} does not hold{_because(finding.values)}."
        return super().sentence(finding)

    def worded_step(self, step: Step) -> Step:
        # Imported here, since most results have no steps.
        from solekey.present.wording.steps.digit_steps import StepWording

        return StepWording(self._cryptarithm).worded(step)


def _because(values: tuple[str, ...] | None) -> str:
    if values is None:
        return ": it divides by zero, or takes a factorial, a digit sum or an exact root that does not exist"
    if len(values) == 1:
        return f": the number is {values[0]}"
    return f": its sides are {listed(values)}" if values else ""
