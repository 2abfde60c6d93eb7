"""Each line of a text is split into cells and given a kind, once."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from string import ascii_lowercase
from typing import Literal, TypeAlias

from solekey.formats.grids.numerals import NUMBER
from solekey.formats.grids.text.cells import BLOCK, EMPTY, LETTER, LONE_LETTER, UNREADABLE, TextCell, cell_of, split
from solekey.formats.grids.transcript import Mark
from solekey.formats.settings import Statement, statement_in
from solekey.formats.text import check_length, unwrapped

# A "row" may have a slip in it. A "gap" is a spreadsheet's empty row.
Kind: TypeAlias = Literal["row", "gap", "option", "givens", "size", "comment", "text"]

# Two letters together, which no cell has but for the blocks xx, None and null.
WORD = re.compile(r"(?<![^\W\d_])(?!(?:[xX]+|None|null)\b)[^\W\d_]{2}")
# What joins a number to its letter: the middle of 15=L, 15 -> L or 15 is L.
_LINK = r"""['"]?(?:\s*(?:->|[=:,;→-])\s*|\s+(?:is\s+)?)['"]?"""
# 15=L, 15L or L=15
GIVEN_PAIR = re.compile(rf"(?<!\w)(?:{NUMBER}(?:{_LINK})?{LETTER}|{LETTER}{_LINK}{NUMBER})(?!\w)")
# "Clues:" or "Given "
_GIVENS_LABEL = re.compile(r"^(?:[^\W\d_][^\d:=]{2,30}:|(?i:givens?|starters?)\b)")
# The `#` or `//` of a remark. One that a separator follows is a block.
_REMARK_SIGN = re.compile(r"(?:#+|//+)(?![#/]| *[;,|])")
# A table's border, a list's bracket, a bare #, or Excel's line that names the separator.
_SAYS_NOTHING = re.compile(r"(?=.*(?:---|===))[-+|=: ]+[,;\t]*|[\[\]],?|#*|sep=.?")
# 9, 9 7, 9;7 or 9 x 7
_SIZE = re.compile(r"[\s,;]*([0-9]{1,3})(?:(?: ?[x×X] ?|\s+|[,;] ?)([0-9]{1,3}))?[\s,;]*")
# Room for a cell between two others.
WIDE_GAP = re.compile(r"\S {3,}\S")
_FILLED_LINE = re.compile(r"(?m)^ *[^ \n].*")


@dataclass
class GridLine:
    number: int
    text: str
    kind: Kind
    cells: list[TextCell] = field(default_factory=list)
    separator: str = ""
    remark: str = ""
    givens: list[Mark] = field(default_factory=list)
    option: Statement | None = None
    # Whether its neighbours could make it a row, as with `15,x`, `9 7` or `# 4 9 9 2`.
    may_be_row: bool = False
    # Lines with no empty line or border between them have the same.
    paragraph: int = 0

    @property
    def prose(self) -> str:
        return " ".join(unwrapped(self.text).strip(" \t,;").split())

    @property
    def size(self) -> list[int]:
        """The one or two numbers of a line that could state a grid's size."""
        size = _SIZE.fullmatch(self.text)
        return [int(number) for number in size.groups() if number] if size else []

    @property
    def written(self) -> list[TextCell]:
        """The cells but for empty ones at the end."""
        end = len(self.cells)
        while end and self.cells[end - 1].number == EMPTY:
            end -= 1
        return self.cells[:end]

    @property
    def numbers(self) -> list[int]:
        """With 0 for a block. A letter typed over its number is no block, so 1 stands in for it."""
        return [0 if cell.is_block else max(cell.number, 1) for cell in self.cells]

    @property
    def has_block(self) -> bool:
        return any(cell.is_block for cell in self.written)


def lines_in(text: str) -> Iterator[GridLine]:
    """The lines that say something, each judged alone."""
    number, end = 1, 0
    for match in _FILLED_LINE.finditer(text):
        number += text.count("\n", end, match.start())
        end = match.end()
        check_length(len(match[0]))
        if option := statement_in(match[0], number):
            yield GridLine(number, match[0], "option", option=option)
        elif not _SAYS_NOTHING.fullmatch(match[0].strip(" ")):
            yield _classified(number, match[0])


def _classified(number: int, text: str) -> GridLine:
    body, remark = _split_remark(text)
    pieces, separator = split(body)
    line = GridLine(number, text, "row", list(map(cell_of, pieces)), separator, remark)
    filled = [cell for cell in line.cells if cell.text]
    is_readable = all(cell.number != UNREADABLE for cell in filled)
    starts_as_comment = text.lstrip(' \t"').startswith(("#", "//"))
    if not filled:
        line.kind = "gap"
    elif line.size:
        line.kind, line.may_be_row = "size", is_readable
    elif givens := _givens(body, number):
        line.kind, line.may_be_row, line.givens = "givens", is_readable, givens
    elif all(cell.number == LONE_LETTER for cell in filled):
        # `A B C D` are a spreadsheet's column letters.
        line.kind, line.may_be_row = "text", "".join(pieces).lower() not in ascii_lowercase
    elif starts_as_comment and not is_readable:
        line.kind, line.may_be_row = "comment", _are_mostly_cells(pieces[1:])
    elif starts_as_comment and separator == " " and "#" not in pieces[1:]:
        line.kind, line.may_be_row = "comment", True
    elif not is_readable and not _is_mistyped_row(filled, body):
        line.kind, line.may_be_row = "text", _are_mostly_cells(pieces)
    return line


def _are_mostly_cells(pieces: list[str]) -> bool:
    cells = [cell_of(piece) for piece in pieces if piece]
    return sum(cell.number >= BLOCK for cell in cells) * 2 > len(cells)


def _split_remark(line: str) -> tuple[str, str]:
    """A remark starts at the last `#` before the first word. Any earlier `#` is a block."""
    text = unwrapped(line)
    label = _GIVENS_LABEL.match(text)
    word = WORD.search(text, label.end() if label else 0)
    signs = list(_REMARK_SIGN.finditer(text, 0, word.start())) if word else []
    if not signs:
        return line, ""
    body, remark = text[: signs[-1].start()].rstrip(' "'), text[signs[-1].start() :].strip()
    # In `10 # # lO # 6` the `#` starts no remark.
    is_rest_of_row = "#" in remark.split()[1:] and _are_mostly_cells(remark.split()[1:])
    return (body, remark) if body.strip("#/ \t,;") and not is_rest_of_row else (line, "")


def _givens(text: str, line: int) -> list[Mark]:
    """The givens in a text that has nothing else."""
    if not re.search(LETTER, text):
        return []
    text = _GIVENS_LABEL.sub("", unwrapped(text))
    if GIVEN_PAIR.sub("", text).strip(" \t,;|.'\"(){}[]"):
        return []
    return [Mark(int(pair[1] or pair[4]), pair[2] or pair[3], line) for pair in GIVEN_PAIR.finditer(text)]


def _is_mistyped_row(cells: list[TextCell], text: str) -> bool:
    """Whether a line that is not all cells has too many of them to be prose."""
    numbers = sum(cell.number > BLOCK for cell in cells)
    if not WORD.search(text):
        # A date has three groups of digits at most, and `1.15.2.6` is a row.
        return (numbers > 0 and len(cells) > 1) or len(re.findall(r"\d+", text)) > 3
    # A title may start "2 - ", but not with two numbers or three cells.
    leading = list(takewhile(lambda cell: cell.number >= BLOCK, cells))
    starts_as_row = len(leading) > 2 or sum(cell.number > BLOCK for cell in leading) > 1
    return starts_as_row or numbers * 2 > len(cells) or numbers > 4
