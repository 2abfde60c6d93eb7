"""Letters that were typed in place of their numbers, as in `A L 2 6 10`.

A lone letter is a cell only among rows of numbers. So such rows are found first, and each letter is given a number that
no grid has. Once the grid is read, each gets a number of its own.
"""

import re
from itertools import count, groupby
from string import ascii_lowercase

from solekey.formats.grids.cells import BLOCK, cells_in, content_of
from solekey.formats.grids.lines import Givens, classified
from solekey.formats.grids.transcript import Mark, Transcript
from solekey.formats.text import Line, is_letter, lower
from solekey.model.findings.words import TypedOver
from solekey.model.letters import capitals

# The number that no grid has.
_UNNUMBERED = 999_999
_LONE_LETTER = re.compile(r"(?<![^\s,;|\"])[^\W\d_](?![^\s,;|\"])")
_TWO_DIGITS = re.compile(r"(?<!\d)[1-9]\d(?!\d)")
# The fewest rows, cells in a row, and numbers above 9. With less, it could be the spaced digits of a sum.
_FEWEST = 3
# No grid has more, even with its rulers and a spreadsheet's margin.
_LONGEST_ROW = 1000
# One of these alone is more often a slip for 0 or 1.
_LIKE_A_DIGIT = set("OolI")


def with_letters_numbered(text: str) -> str:
    if not _TWO_DIGITS.search(text) or not _LONE_LETTER.search(text):
        return text
    lines: list[str] = []
    for may_be_rows, group in groupby(text.split("\n"), _may_be_row):
        block = list(group)
        lines += _numbered(block) if may_be_rows else block
    return "\n".join(lines)


def _is_lone_letter(cell: str) -> bool:
    return len(cell) == 1 and is_letter(cell)


def _may_be_row(line: str) -> bool:
    if not 2 * _FEWEST - 1 <= len(line) <= _LONGEST_ROW:
        return False
    cells = cells_in(line)
    return len(cells) >= _FEWEST and all(content_of(cell) or _is_lone_letter(cell) for cell in cells)


def _is_beside_rows(line: str) -> bool:
    """Givens such as `15 L 1 A`, or a spaced title."""
    return isinstance(classified(Line(0, line)), Givens) or all(map(_is_lone_letter, cells_in(line)))


def _places_of_rows(lines: list[str], rows: list[list[str]]) -> list[int]:
    """Which of these lines, whose cells are `rows`, belong to the grid."""
    widths = [len(row) for row in rows]
    usual = max(widths, key=widths.count)
    # A row such as `A B C D` holds a spreadsheet's column letters.
    places = [place for place, row in enumerate(rows) if lower("".join(row)) not in ascii_lowercase]
    for edge in (0, -1):
        if places and widths[places[edge]] != usual and _is_beside_rows(lines[places[edge]]):
            del places[edge]
    return places


def _numbered(lines: list[str]) -> list[str]:
    rows = [cells_in(line) for line in lines]
    if len(rows) < _FEWEST or len(_TWO_DIGITS.findall(" ".join(lines))) < _FEWEST:
        return lines
    places = _places_of_rows(lines, rows)
    cells = [cell for place in places for cell in rows[place]]
    letters = [cell for cell in cells if _is_lone_letter(cell) and not content_of(cell)]
    lettered = [rows[place] for place in places if not set(letters).isdisjoint(rows[place])]
    has_mixed_row = any(not all(map(_is_lone_letter, row)) for row in lettered)
    if not has_mixed_row or (len(letters) == 1 and letters[0] in _LIKE_A_DIGIT):
        return lines
    # An x is a block, unless blocks have another mark, or this is a list of entries.
    contents = [content_of(cell) for cell in cells if cell and not _is_lone_letter(cell)]
    has_other_blocks = any(content and content.number == BLOCK for content in contents)
    is_list = len({len(row) for row in rows}) > 2
    if has_other_blocks or is_list:
        letters += ["x", "X"]
    numbered = list(lines)
    for place in places:
        if not set(letters).isdisjoint(rows[place]):
            numbered[place] = ";".join(f"{_UNNUMBERED}={cell}" if cell in letters else cell for cell in rows[place])
    return numbered


def number_letters(transcript: Transcript, stated: list[Mark]) -> None:
    """A letter takes the number that a given states for it, or else the lowest that is free."""
    covered = [mark for mark in transcript.givens if mark.number == _UNNUMBERED and mark.cell]
    if not covered:
        return
    transcript.givens = [mark for mark in transcript.givens if mark not in covered]
    known = {lower(mark.letter): mark.number for mark in [*transcript.givens, *stated]}
    taken = {number for row in transcript.rows for number in row}.union(known.values())
    free = (number for number in count(1) if number not in taken)
    stand_ins: dict[str, int] = {}
    for mark in covered:
        letter = lower(mark.letter)
        if letter not in known:
            known[letter] = stand_ins[letter] = next(free)
            transcript.givens.append(mark._replace(number=known[letter]))
        row, column = mark.cell or (0, 0)
        transcript.rows[row - 1][column - 1] = known[letter]
    if stand_ins:
        numbers = tuple(map(str, stand_ins.values()))
        transcript.findings.append(TypedOver(capitals("".join(stand_ins)), symbols=numbers))
