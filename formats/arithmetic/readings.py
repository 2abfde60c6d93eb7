"""Reads what may be read in more than one way: a drawing, a worked sum in one line, a puzzle with odd blanks.

Where the text does not tell, the reading that has a solution is taken, and a finding says which that is.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from solekey.formats.arithmetic import blanks
from solekey.formats.arithmetic.drawings import Sheet, is_equation
from solekey.formats.arithmetic.equation_grids import grid_end, is_grid, read_equation_grid
from solekey.formats.arithmetic.equations import Reading, read_equations
from solekey.formats.arithmetic.placing import Layout, layouts_of, ordered_layouts
from solekey.formats.arithmetic.puzzles import HasSolution, assemble, typed_cryptarithm
from solekey.formats.arithmetic.remainders import division_with_remainder
from solekey.formats.arithmetic.shapes import letters_of, parses
from solekey.formats.arithmetic.templates import template_of
from solekey.formats.arithmetic.worked_lines import worked_sheet
from solekey.formats.draft import Draft
from solekey.formats.settings import Settings
from solekey.formats.text import Line
from solekey.model.cryptarithm import Cryptarithm, is_blank, shown
from solekey.model.errors import PuzzleError
from solekey.model.findings import reading
from solekey.model.findings.common import Finding

_Read = Callable[[], Cryptarithm]


class _TwoReadingsError(PuzzleError):
    """Two layouts both have a solution. Unlike other errors, it is no reason to try another reading."""


def chosen_reading(draft: Draft, settings: Settings, has_solution: HasSolution) -> Cryptarithm:
    draft = blanks.with_shapes_read(draft)
    reader = _Reader(settings, has_solution)
    puzzle = reader.typed(draft.text, draft.line or 1) if draft.form == "typed" else reader.drawn(draft.lines)
    findings = draft.findings
    if any(isinstance(finding, reading.ReadAsWorked | reading.ReadAsRemainder) for finding in puzzle.findings):
        # Words such as `gives root` and `rest` are in another case, and are no numbers.
        findings = tuple(finding for finding in findings if not isinstance(finding, reading.WordInOtherCase))
    return replace(puzzle, findings=findings + puzzle.findings)


def _noted(puzzle: Cryptarithm, finding: Finding) -> Cryptarithm:
    return replace(puzzle, findings=(finding, *puzzle.findings))


class _Reader:
    def __init__(self, settings: Settings, has_solution: HasSolution) -> None:
        self._settings = settings
        self._base = settings.single["base"]
        self._has_solution = partial(has_solution, settings.single["sieve"], settings.deadline())

    def _works(self, puzzle: Cryptarithm) -> bool:
        """A wrong given must not change how the puzzle is read."""
        return self._has_solution(replace(puzzle, givens=()))

    def _either(self, usual: _Read, other: _Read) -> Cryptarithm:
        """The usual reading if it has a solution, or if the text cannot be read in the other way."""
        try:
            puzzle = usual()
        except _TwoReadingsError:
            raise
        except PuzzleError:
            return other()
        if self._works(puzzle):
            return puzzle
        try:
            return other()
        except _TwoReadingsError:
            raise
        except PuzzleError:
            return puzzle

    def typed(self, text: str, line: int) -> Cryptarithm:
        if worked := worked_sheet(text, line):
            return self._worked(text, *worked)
        if division := division_with_remainder(text, self._base):
            return assemble(division, self._settings, (reading.ReadAsRemainder(),), drawn=False)
        if "_" in text and parses(text.replace("_", "?")):
            return _noted(self.typed(text.replace("_", "?"), line), reading.ReadAsBlank("_"))
        plain = partial(typed_cryptarithm, text, self._settings)
        if mark := blanks.letter_like_blank("".join(filter(str.isalnum, text)), text, is_drawn=False):
            return self._either(
                plain, lambda: _noted(self.typed(text.replace(mark, "?"), line), reading.ReadAsBlank(mark))
            )
        if "*" in text and not (parses(text) and ("?" in text or letters_of(text))):
            blanked = blanks.with_stars_as_blanks(text)
            if parses(blanked) and "?" in blanked:
                return _noted(typed_cryptarithm(blanked, self._settings), reading.ReadAsBlank("*"))
        return plain()

    def _worked(self, text: str, sheet: Sheet, conditions: list[Line]) -> Cryptarithm:
        def plain() -> Cryptarithm:
            return _noted(typed_cryptarithm(text, self._settings), reading.ReadAsPlain(sheet.kind))

        def worked() -> Cryptarithm:
            # One line has no columns, so that its rows go by their order needs no note.
            layouts = [each if each.padding else each._replace(findings=()) for each in ordered_layouts(sheet)]
            if not layouts:
                raise PuzzleError(f"the lengths of these numbers do not fit a worked {sheet.kind}")
            return _noted(self._one_of(layouts, conditions), reading.ReadAsWorked(sheet.kind))

        return self._either(plain, worked)

    def drawn(self, lines: Sequence[Line]) -> Cryptarithm:
        """From the lines of a drawing, and of any conditions under it."""
        if is_grid(lines[:2]):
            end = grid_end(lines, 0)
            return self._assembled(read_equation_grid(lines[:end], self._base), lines[end:], ())
        end = next((place for place, line in enumerate(lines) if is_equation(line.text)), len(lines))
        rows, conditions = lines[:end], lines[end:]
        if unpadded := blanks.without_padding(rows):
            before, after = ("".join(line.text for line in each) for each in (rows, unpadded))
            mark = next(old for old, new in zip(before, after) if old != new)
            return self._either(
                lambda: _noted(self._sheet(unpadded, conditions), reading.ReadAsPadding(mark)),
                lambda: _noted(self._sheet(rows, conditions), reading.ReadAsBlank(mark)),
            )
        return self._sheet(rows, conditions)

    def _sheet(self, rows: Sequence[Line], conditions: Sequence[Line]) -> Cryptarithm:
        sheet = Sheet(rows)
        digits = "".join(row.word for row in (sheet.divisor, sheet.quotient, *sheet.rows) if row)
        mark = blanks.letter_like_blank(digits, "".join(row.text for row in rows), is_drawn=True)
        if not mark or any(mark.lower() in condition.text.lower() for condition in conditions):
            return self._placed(sheet, conditions)
        # The template tells a times sign from a letter.
        texts = [shown(text.replace("X", "×").replace(mark.lower(), "?")) for text in sheet.template]
        blanked = [Line(row.number, text) for row, text in zip(rows, texts)]
        return self._either(
            lambda: _noted(self._placed(sheet, conditions), reading.ReadAsLetters(symbols=(mark,))),
            lambda: _noted(self._placed(Sheet(blanked), conditions), reading.ReadAsBlank(mark)),
        )

    def _placed(self, sheet: Sheet, conditions: Sequence[Line]) -> Cryptarithm:
        puzzle = self._one_of(layouts_of(sheet), conditions)
        return _noted(puzzle, reading.ReadAsDecimals()) if sheet.has_decimals else puzzle

    def _one_of(self, layouts: list[Layout], conditions: Sequence[Line]) -> Cryptarithm:
        """The layout that has a solution, or the first if none has."""
        puzzles = [
            self._assembled(layout.sheet.read(self._base, layout.padding), conditions, layout.findings)
            for layout in layouts
        ]
        if len(puzzles) == 1:
            return puzzles[0]
        working = (place for place, puzzle in enumerate(puzzles) if self._works(puzzle))
        first, second = next(working, 0), next(working, None)
        if second is not None:
            both = f"{layouts[first].description}, or {layouts[second].description}"
            raise _TwoReadingsError(f"the working may be {both}: draw each row in its columns, with 0 for any padding")
        return puzzles[first]

    def _assembled(self, drawing: Reading, conditions: Sequence[Line], findings: tuple[Finding, ...]) -> Cryptarithm:
        templates, numbers, clues = [drawing.template], list(drawing.numbers), list(drawing.clues)
        blanks_before = sum(map(is_blank, drawing.template))
        for condition in conditions:
            try:
                stated = read_equations(template_of(condition.text, blanks_before), self._base)
            except PuzzleError as error:
                raise error.at(None, condition.number) from None
            blanks_before += condition.text.count("?")
            templates.append(stated.template)
            numbers += stated.numbers
            clues += stated.clues
        return assemble(Reading("\n".join(templates), numbers, clues), self._settings, findings, drawn=True)
