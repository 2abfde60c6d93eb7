"""What any codeword file holds, checked for a typist's slips and joined with its options."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solekey.formats.phrases import cell_name, listed, quoted
from solekey.formats.settings import Settings, Statement, items_of, pairs_of
from solekey.formats.text import is_letter, lower
from solekey.formats.wordlists import bare
from solekey.model import limits
from solekey.model.assertions import Given, Key, Word
from solekey.model.codeword import Bar, Codeword, laid_out, pattern_of
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Cell, Finding
from solekey.model.letters import capitals

_NUMERAL = re.compile(r"[0-9]{1,6}(\.[0-9]{1,20})?(E\+0[0-5])?")


class Mark(NamedTuple):
    """A letter written against a number, and where."""

    number: int
    letter: str
    line: int | None = None
    cell: Cell | None = None


@dataclass
class Transcript:
    rows: list[list[int]] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    is_list: bool = False
    bars: set[Bar] = field(default_factory=set)
    givens: list[Mark] = field(default_factory=list)
    answer: list[Mark] = field(default_factory=list)
    title: str = ""
    findings: list[Finding] = field(default_factory=list)

    def add_bars(self, cell: Cell, sides: Iterable[str]) -> None:
        """Sides are T, R, B and L."""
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


def whole_number(text: str) -> int | None:
    """Also as a spreadsheet may write it, such as 12.0 or 1.2E+01."""
    if _NUMERAL.fullmatch(text) and (value := float(text)).is_integer() and value < 10**6:
        return int(value)
    return None


def cell_number(value: object, where: str) -> int:
    if (number := whole_number(str(value).strip())) is None:
        raise PuzzleError(f"{where}: {quoted(str(value))} is not a number or a block")
    return number


def marks_of(statements: Iterable[Statement]) -> Iterator[Mark]:
    for statement in statements:
        for pair in pairs_of(statement):
            number, letter = pair if pair[0].isdecimal() else pair[::-1]
            if not re.fullmatch("[0-9]{1,6}", number):
                raise PuzzleError(
                    f"{quoted('='.join(pair))} is not a number and its letter, such as 5=u", statement.line
                )
            yield Mark(int(number), letter, statement.line)


def unchecked_givens(marks: Iterable[Mark]) -> tuple[Given, ...]:
    """For an answer, whose faults are findings and not bad input."""
    return tuple(dict.fromkeys(Given(str(mark.number), lower(mark.letter.strip())) for mark in marks))


def letter_givens(puzzle: Codeword, marks: Iterable[Mark]) -> tuple[Given, ...]:
    by_number: dict[int, Mark] = {}
    by_letter: dict[str, Mark] = {}

    def told(mark: Mark) -> str:
        cell = mark.cell or puzzle.cells_of(str(mark.number))[0]
        return f"{mark.number}={capitals(mark.letter)} ({cell_name(cell, puzzle.is_list)})"

    for mark in marks:
        mark = mark._replace(letter=lower(mark.letter.strip()))
        if len(mark.letter) != 1 or not is_letter(mark.letter):
            raise PuzzleError(f"{mark.number} is given {quoted(mark.letter)}, which is not one letter", mark.line)
        if str(mark.number) not in puzzle.symbols:
            raise PuzzleError(f"{mark.number}={capitals(mark.letter)}, but {mark.number} is not in the grid", mark.line)
        if (other := by_number.setdefault(mark.number, mark)).letter != mark.letter:
            raise PuzzleError(f"one number has two letters: {told(other)} and {told(mark)}", mark.line or other.line)
        if (other := by_letter.setdefault(mark.letter, mark)).number != mark.number:
            raise PuzzleError(f"two numbers have one letter: {told(other)} and {told(mark)}", mark.line or other.line)
    return tuple(Given(str(mark.number), mark.letter) for mark in by_number.values())


def _words(puzzle: Codeword, statements: Sequence[Statement], wanted: bool) -> Iterator[Word]:
    if not statements:
        return
    patterns = {pattern_of(entry.slots) for entry in puzzle.entries}
    places = {entry.place: i for i, entry in enumerate(puzzle.entries)}

    def fits(item: Statement) -> bool:
        return pattern_of(bare(item.value.partition("@")[0])[: limits.GRID_SIDE + 1]) in patterns

    for statement in statements:
        # "olio di ricino" is one entry, and "cat dog" two.
        items = items_of([statement])
        for _, value, line in [statement] if fits(statement) and not all(map(fits, items)) else items:
            text, at, place = value.partition("@")
            word, place = bare(text), place.strip().lower()
            if not word or not all(map(is_letter, word)) or len(word) > limits.GRID_SIDE:
                raise PuzzleError(f"{quoted(text)} is not a word", line)
            if at and place not in places:
                raise PuzzleError(f"no entry starts at {quoted(place)}; a place is like r3c2a or r1c5d", line)
            yield Word(word, wanted, places[place] if at else None)


def codeword_of(transcript: Transcript, settings: Settings) -> Codeword:
    if not any(map(any, transcript.rows)):
        raise PuzzleError("the grid has no numbers")
    puzzle = laid_out(transcript.rows, transcript.is_list, transcript.bars)
    if not puzzle.entries:
        raise PuzzleError("the grid has no entry of two or more cells", next(iter(transcript.lines), None))
    if len(puzzle.symbols) > limits.ALPHABET:
        raise PuzzleError(f"{len(puzzle.symbols):,} different numbers are past the limit of {limits.ALPHABET} letters")
    return replace(
        puzzle,
        givens=letter_givens(puzzle, [*transcript.givens, *marks_of(settings.repeated["given"])]),
        answer=unchecked_givens(
            marks_of(settings.repeated["answer"]) if settings.repeated["answer"] else transcript.answer
        ),
        words=(
            *_words(puzzle, settings.repeated["confirm"], True),
            *_words(puzzle, settings.repeated["reject"], False),
        ),
        allowed=tuple(word.text for word in _words(puzzle, settings.repeated["allow"], True)),
        min_length=settings.single["min_length"],
        title=settings.single["title"] or transcript.title,
        findings=tuple(transcript.findings),
        lines=tuple(transcript.lines),
    )


def answer_key(puzzle: Codeword) -> Key:
    """The setter's answer, which must be whole."""
    letters = {given.symbol: given.value for given in puzzle.answer}
    missing = [number for number in puzzle.symbols if len(letters.get(number, "")) != 1]
    if missing:
        raise PuzzleError(f"the answer does not give one letter for {listed(missing[:5])}")
    return "".join(letters[number] for number in puzzle.symbols)
