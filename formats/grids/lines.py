"""What one line of a codeword in text could be, judged alone: a row, givens, or prose."""

import re
from itertools import takewhile
from typing import NamedTuple

from solekey.formats.grids.cells import BLOCK, EMPTY, LETTER, cells_in, content_of
from solekey.formats.grids.numerals import NUMBER
from solekey.formats.grids.transcript import Mark
from solekey.formats.text import Line, unwrapped

# Two letters together, which no cell has but for the blocks xx, None and null.
WORD = re.compile(r"(?<![^\W\d_])(?!(?:[xX]+|None|null)\b)[^\W\d_]{2}")
_ANY_LETTER = re.compile(LETTER)
# The `#` or `//` of a remark. One that a separator follows is a block.
_REMARK_SIGN = re.compile(r"(?:#+|//+)(?![#/]| *[;,|])")
# What joins a number to its letter: the middle of 15=L, 15 -> L or 15 is L.
_LINK = r"""['"]?(?:\s*(?:->|[=:,;→-])\s*|\s+(?:is\s+)?)['"]?"""
# 15=L, 15L or L=15
GIVEN_PAIR = re.compile(rf"(?<!\w)(?:{NUMBER}(?:{_LINK})?{LETTER}|{LETTER}{_LINK}{NUMBER})(?!\w)")
# "Clues:" or "Given "
_GIVENS_LABEL = re.compile(r"^(?:[^\W\d_][^\d:=]{2,30}:|(?i:givens?|starters?)\b)")
# A table's borders, a list's brackets, and Excel's line that names the separator.
_BORDER = re.compile(r"[-+|=: ]+")
_FURNITURE = re.compile(r"[\[\]],?|sep=.?")
_DIGITS = re.compile(r"\d+")
# 9x7 or 9 x 7
_SIZE = re.compile(r"([0-9]{1,3}) ?[x×X] ?([0-9]{1,3})[,;\s]*")


class Row(NamedTuple):
    line: Line
    # Each cell as it was typed, and its number, BLOCK or EMPTY.
    typed: list[str]
    cells: list[int]
    remark: str = ""
    # The other reading of a line such as `15,x` or `1=a;2=b`.
    givens: list[Mark] | None = None

    @property
    def written(self) -> list[int]:
        """The cells but for empty ones at the end."""
        end = len(self.cells)
        while end and self.cells[end - 1] == EMPTY:
            end -= 1
        return self.cells[:end]

    @property
    def has_block(self) -> bool:
        return min(self.written, default=1) <= BLOCK

    @property
    def may_be_comment(self) -> bool:
        """Such as `# 4 9 9 2`, but not `# 4 # 2`."""
        return self.line.text.lstrip().startswith(("# ", "## ", "//")) and "#" not in self.typed[1:]


class Givens(NamedTuple):
    line: Line
    givens: list[Mark]
    remark: str = ""


class Prose(NamedTuple):
    """A title, a comment, or a row with a slip in it."""

    line: Line

    @property
    def text(self) -> str:
        return " ".join(unwrapped(self.line.text).strip(" \t,;").split())

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("#", "//"))


def classified(line: Line) -> Row | Givens | Prose | None:
    """None for a line that says nothing."""
    text = line.text.strip()
    if not text.strip("#") or _is_furniture(text):
        return None
    if whole := _row_or_givens(line, line.text):
        return whole
    before, remark = _split_remark(unwrapped(line.text))
    if before.strip("#/ \t,;") and (part := _row_or_givens(line, before)):
        return part._replace(remark=remark)
    return Prose(line)


def _is_furniture(text: str) -> bool:
    if _BORDER.fullmatch(text):
        return "---" in text or "===" in text
    return bool(_FURNITURE.fullmatch(text))


def _split_remark(text: str) -> tuple[str, str]:
    """A remark starts at the last `#` before the first word. Any earlier `#` is a block."""
    label = _GIVENS_LABEL.match(text)
    word = WORD.search(text, label.end() if label else 0)
    signs = list(_REMARK_SIGN.finditer(text, 0, word.start())) if word else []
    if not signs:
        return "", ""
    start = signs[-1].start()
    return text[:start].rstrip(' "'), text[start:].strip()


def _row_or_givens(line: Line, text: str) -> Row | Givens | None:
    typed = cells_in(text)
    numbers = [content.number for content in map(content_of, typed) if content]
    givens = _givens(text, line.number)
    if len(numbers) == len(typed):
        return Row(line, typed, numbers, givens=givens)
    return Givens(line, givens) if givens else None


def _givens(text: str, line: int) -> list[Mark] | None:
    """The givens in a text that has nothing else."""
    if not _ANY_LETTER.search(text):
        return None
    text = _GIVENS_LABEL.sub("", unwrapped(text))
    if GIVEN_PAIR.sub("", text).strip(" \t,;|.'\"(){}[]"):
        return None
    return [Mark(int(pair[1] or pair[4]), pair[2] or pair[3], line) for pair in GIVEN_PAIR.finditer(text)] or None


def size_in(item: Row | Prose) -> list[int]:
    """The one or two numbers of a line that could state a grid's size."""
    if isinstance(item, Row) and len(item.cells) - item.cells.count(EMPTY) > 3:
        # Even `9 x 7` is only three cells.
        return []
    if size := _SIZE.fullmatch(item.line.text.strip()):
        return [int(size[1]), int(size[2])]
    if isinstance(item, Prose) or item.givens:
        return []
    numbers = [cell for cell in item.cells if cell != EMPTY]
    is_size = len(numbers) <= 2 and BLOCK not in numbers and item.written[-len(numbers) :] == numbers
    return numbers if is_size else []


def is_mistyped_row(text: str, width: int) -> bool:
    """Whether a line that is no row has too many cells to be set aside. `width` is the grid's, or 0 if unknown."""
    pieces = [piece for piece in cells_in(text) if piece]
    contents = [content_of(piece) for piece in pieces]
    cells = [content for content in contents if content]
    leading = list(takewhile(bool, contents))
    mostly_cells = len(cells) * 2 > len(pieces)
    if width > 1 and (len(leading) >= width or (mostly_cells and len(cells) >= width - 1)):
        return True
    if text.lstrip(' \t"').startswith(("#", "//")):
        return False
    numbers = sum(cell.number > BLOCK for cell in cells)
    if not WORD.search(text):
        # A date has three groups of digits at most, and `1.15.2.6` is a row.
        return (numbers > 0 and len(pieces) > 1) or len(_DIGITS.findall(text)) > 3
    # A title may start "2 - ", but not with two numbers or three cells.
    starts_as_row = len(leading) > 2 or sum(cell.number > BLOCK for cell in cells[: len(leading)]) > 1
    return starts_as_row or numbers * 2 > len(pieces) or (numbers > 3 and len(cells) >= width)
