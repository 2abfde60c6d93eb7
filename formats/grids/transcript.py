"""What any codeword file holds, checked for a typist's slips and joined with its options."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solekey.formats.grids.numerals import NUMBER
from solekey.formats.grids.stated_words import stated_words
from solekey.formats.phrases import cell_name, listed_briefly, quoted
from solekey.formats.settings import Settings, Statement, pairs_of
from solekey.formats.text import is_letter, lower_case
from solekey.model import limits
from solekey.model.assertions import Given, Key
from solekey.model.codeword import Bar, Codeword, Reading, laid_out
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Cell, Finding
from solekey.model.letters import capitals

# Enough missing numbers to show what is wrong with an answer.
_MISSING_SHOWN = 5


class Mark(NamedTuple):
    """A letter written against a number, and where."""

    number: int
    letter: str
    line: int | None = None
    cell: Cell | None = None


@dataclass
class Transcript:
    """A codeword as its file has it, not yet checked."""

    rows: list[list[int]] = field(default_factory=list)
    # The line of each row, in a text.
    lines: list[int] = field(default_factory=list)
    is_list: bool = False
    bars: set[Bar] = field(default_factory=set)
    givens: list[Mark] = field(default_factory=list)
    answer: list[Mark] = field(default_factory=list)
    title: str = ""
    findings: list[Finding] = field(default_factory=list)
    reading: Reading | None = None

    def add_bars(self, cell: Cell, sides: Iterable[str]) -> None:
        """Sides are T, R, B and L. A bar is kept with the cell before it, across ("a") or down ("d")."""
        row, column = cell
        bars = {
            "T": (row - 1, column, "d"),
            "R": (row, column, "a"),
            "B": (row, column, "d"),
            "L": (row, column - 1, "a"),
        }
        self.bars.update(bars[side] for side in sides if side in bars)


def check_size(rows: int, columns: int, line: int | None = None) -> None:
    if max(rows, columns) > limits.GRID_SIDE:
        side = limits.GRID_SIDE
        raise PuzzleError(f"{rows:,} rows of {columns:,} cells are past the limit of {side} x {side}", line)


def marks_of(statements: Iterable[Statement]) -> Iterator[Mark]:
    for statement in statements:
        for left, right in pairs_of(statement):
            number, letter = (left, right) if left.isdecimal() else (right, left)
            if not re.fullmatch(NUMBER, number):
                pair = quoted(f"{left}={right}")
                raise PuzzleError(f"{pair} is not a number and its letter, such as 5=u", statement.line)
            yield Mark(int(number), letter, statement.line)


def unchecked_givens(marks: Iterable[Mark]) -> tuple[Given, ...]:
    """For an answer, whose faults are findings and not bad input."""
    return tuple(dict.fromkeys(Given(str(mark.number), lower_case(mark.letter.strip())) for mark in marks))


def letter_givens(puzzle: Codeword, marks: Iterable[Mark]) -> tuple[Given, ...]:
    by_number: dict[int, Mark] = {}
    by_letter: dict[str, Mark] = {}

    def described(mark: Mark) -> str:
        cell = mark.cell or puzzle.cells_of(str(mark.number))[0]
        return f"{mark.number}={capitals(mark.letter)} ({cell_name(cell, puzzle.is_list)})"

    for mark in marks:
        mark = mark._replace(letter=lower_case(mark.letter.strip()))
        if len(mark.letter) != 1 or not is_letter(mark.letter):
            raise PuzzleError(f"{mark.number} is given {quoted(mark.letter)}, which is not one letter", mark.line)
        if str(mark.number) not in puzzle.symbols:
            raise PuzzleError(f"{mark.number}={capitals(mark.letter)}, but {mark.number} is not in the grid", mark.line)
        other = by_number.setdefault(mark.number, mark)
        if other.letter != mark.letter:
            raise PuzzleError(
                f"one number has two letters: {described(other)} and {described(mark)}", mark.line or other.line
            )
        other = by_letter.setdefault(mark.letter, mark)
        if other.number != mark.number:
            raise PuzzleError(
                f"two numbers have one letter: {described(other)} and {described(mark)}", mark.line or other.line
            )
    return tuple(Given(str(mark.number), mark.letter) for mark in by_number.values())


def codeword_of(transcript: Transcript, settings: Settings) -> Codeword:
    if not any(map(any, transcript.rows)):
        raise PuzzleError("the grid has no numbers")
    puzzle = laid_out(transcript.rows, transcript.is_list, transcript.bars)
    if not puzzle.entries:
        raise PuzzleError("the grid has no entry of two or more cells", next(iter(transcript.lines), None))
    if len(puzzle.symbols) > limits.ALPHABET:
        raise PuzzleError(f"{len(puzzle.symbols):,} different numbers are past the limit of {limits.ALPHABET} letters")
    givens = letter_givens(puzzle, [*transcript.givens, *marks_of(settings.given)])
    answer = unchecked_givens(marks_of(settings.answer) if settings.answer else transcript.answer)
    confirmed = tuple(stated_words(puzzle, settings.confirm, confirmed=True))
    rejected = tuple(stated_words(puzzle, settings.reject, confirmed=False))
    allowed = tuple(word.text for word in stated_words(puzzle, settings.allow, confirmed=True))
    return replace(
        puzzle,
        givens=givens,
        answer=answer,
        words=confirmed + rejected,
        allowed=allowed,
        min_length=settings.min_length,
        title=settings.title or transcript.title,
        findings=tuple(transcript.findings),
        lines=tuple(transcript.lines),
        reading=transcript.reading,
    )


def answer_key(puzzle: Codeword) -> Key:
    """The setter's answer, which must be whole."""
    letters = {given.symbol: given.value for given in puzzle.answer}
    missing = [number for number in puzzle.symbols if len(letters.get(number, "")) != 1]
    if missing:
        raise PuzzleError(f"the answer does not give one letter for {listed_briefly(missing, _MISSING_SHOWN)}")
    return "".join(letters[number] for number in puzzle.symbols)
