"""The letters in a grid's cells: givens such as `1n`, slips such as `1O`, and letters typed over their numbers."""

from collections import Counter
from dataclasses import replace
from itertools import count

from solekey.formats.grids.text.cells import LONE_LETTER, TextCell
from solekey.formats.grids.text.lines import GridLine
from solekey.formats.grids.text.wholeness import is_symmetric
from solekey.formats.grids.transcript import Mark, Transcript
from solekey.formats.phrases import quoted
from solekey.formats.text import lower_case
from solekey.model.errors import PuzzleError
from solekey.model.findings.reading import ReadAsGiven
from solekey.model.findings.words import TypedOver
from solekey.model.letters import capitals

# The last two are Cyrillic.
_AS_DIGITS = str.maketrans("OoIlОо", "001100")
# A number past both the grid's highest and the length of the alphabet is not what was meant.
_ALPHABET = 26
# The fewest rows, and numbers above 9, among which a lone letter is a cell. With less, it could be a spaced sum.
_FEWEST = 3


def may_be_typed_over(rows: list[GridLine]) -> bool:
    return len(rows) >= _FEWEST and sum(cell.number > 9 for row in rows for cell in row.cells) >= _FEWEST


def with_x_settled(rows: list[GridLine]) -> list[GridLine]:
    """An x is a block, unless blocks mostly have another mark, or the rows are entries of many lengths."""
    marks = Counter(cell.text.lower() for row in rows for cell in row.written if cell.is_block)
    is_list = set(marks) == {"x"} and marks["x"] * 2 < len(rows) and len({len(row.cells) for row in rows}) > 2
    if not marks["x"] or not may_be_typed_over(rows) or not (is_list or marks["x"] < max(marks.values())):
        return rows

    def as_letter(cell: TextCell) -> TextCell:
        return TextCell(cell.text, LONE_LETTER, cell.text) if cell.text in ("x", "X") else cell

    lettered = [replace(row, cells=list(map(as_letter, row.cells))) for row in rows]
    # Where only blocks in those cells make the pattern symmetric, they are blocks.
    are_blocks = is_symmetric([row.numbers for row in rows]) and not is_symmetric([row.numbers for row in lettered])
    return rows if are_blocks else lettered


def copy_cells(rows: list[GridLine], transcript: Transcript, stated: list[Mark]) -> None:
    """A lone letter takes the number that a given has for it, or else the lowest that is free."""
    lettered = [
        (Mark(cell.number, cell.letter, row.number, (i, j)), cell)
        for i, row in enumerate(rows, 1)
        for j, cell in enumerate(row.cells, 1)
        if cell.letter
    ]
    transcript.rows = [[max(cell.number, 0) for cell in row.cells] for row in rows]
    transcript.lines = [row.number for row in rows]
    numbered = [(mark, cell) for mark, cell in lettered if cell.number != LONE_LETTER]
    lone = [mark for mark, cell in lettered if cell.number == LONE_LETTER]
    _check_slips(numbered, transcript, has_other_givens=bool(transcript.givens or lone))
    transcript.givens += [mark for mark, _ in numbered]
    transcript.givens.sort(key=lambda mark: mark.line or 0)

    known = {lower_case(mark.letter): mark.number for mark in [*transcript.givens, *stated]}
    taken = {number for row in transcript.rows for number in row}.union(known.values())
    free = (number for number in count(1) if number not in taken)
    stand_ins: dict[str, int] = {}
    for mark in lone:
        row, column = mark.cell or (0, 0)
        is_slip = len(lone) == 1 and mark.letter.translate(_AS_DIGITS).isdecimal()
        if is_slip or not may_be_typed_over(rows):
            cause = f"cell {column}, {quoted(mark.letter)}, is not a number or a block"
            raise PuzzleError(f"{cause}; write a given letter with its number, as in 5=u", mark.line)
        letter = lower_case(mark.letter)
        if letter not in known:
            known[letter] = stand_ins[letter] = next(free)
            transcript.givens.append(mark._replace(number=known[letter]))
        transcript.rows[row - 1][column - 1] = known[letter]
    if stand_ins:
        numbers = tuple(map(str, stand_ins.values()))
        transcript.findings.append(TypedOver(capitals("".join(stand_ins)), symbols=numbers))


def _check_slips(givens: list[tuple[Mark, TextCell]], transcript: Transcript, has_other_givens: bool) -> None:
    """A note on each cell such as `1O` or `l5`, or an error if the rest of the file shows it to be a slip."""
    numbers = {number for row in transcript.rows for number in row}
    # Givens written like 1n, with no sign between number and letter.
    joined = sum(cell.text.isalnum() for _, cell in givens)
    others_look_different = has_other_givens or len(givens) > joined
    for mark, cell in givens:
        digits = cell.text.translate(_AS_DIGITS)
        if not digits.isdecimal() or int(digits) > max(_ALPHABET, *numbers):
            continue
        meant = int(digits)
        is_the_only_gap = set(range(1, max(numbers))) - numbers == {meant}
        if joined == 1 and (others_look_different or cell.text[0].isalpha() or is_the_only_gap):
            given = f"{cell.number}={capitals(cell.letter)}"
            cause = f"is {quoted(cell.text)} the number {meant}, or the given {given}? Write {meant} or {given}"
            raise PuzzleError(cause, mark.line)
        note = ReadAsGiven(cell.text, cell.letter, meant, line=mark.line, symbols=(str(cell.number),))
        transcript.findings.append(note)
