"""One way to read a puzzle, before any option is applied."""

from dataclasses import dataclass, replace
from typing import Self, TypeAlias

from solekey.formats.arithmetic.clues.equations import ParsedClues, read_equations
from solekey.formats.arithmetic.clues.workings import Drawing, read_drawing
from solekey.model import limits
from solekey.model.cryptarithm import is_blank
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding


@dataclass(frozen=True, slots=True)
class Candidate:
    # The puzzle as it is shown. See `Cryptarithm.template`.
    template: str
    # What it says, or what it says besides its drawing, as a template for the parser.
    equations: str = ""
    drawing: Drawing | None = None
    is_drawn: bool = False
    notes: tuple[Finding, ...] = ()
    # What sets it apart from the others of its group.
    description: str = ""

    def read(self, base: int) -> ParsedClues:
        parts = [read_drawing(self.drawing, base)] if self.drawing else []
        if self.equations:
            parts.append(read_equations(self.equations, base))
        numbers = [number for part in parts for number in part.numbers]
        return ParsedClues(self.template, numbers, [clue for part in parts for clue in part.clues])

    def checked(self) -> Self:
        """Raises an error unless it makes a puzzle in some base."""
        if not self.read(limits.BASE).numbers and not any(map(is_blank, self.template)):
            raise PuzzleError("there is no letter or blank to solve for")
        return self

    def with_conditions(self, template: str) -> Self:
        if not template:
            return self
        equations = f"{self.equations};{template}" if self.equations else template
        return replace(self, template=f"{self.template}\n{template}", equations=equations)


# Groups of candidates in order of preference. The first group with a solution is meant, and must have only one such.
Readings: TypeAlias = list[list[Candidate]]


def noted(readings: Readings, notes: tuple[Finding, ...]) -> Readings:
    """With these notes before each candidate's own."""
    return [[replace(candidate, notes=(*notes, *candidate.notes)) for candidate in group] for group in readings]
