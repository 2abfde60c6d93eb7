"""Whether a break between rows starts another codeword, or is a gap in one."""

import re
from dataclasses import dataclass, field

from solekey.formats.grids.cells import BLOCK
from solekey.formats.grids.lines import Row
from solekey.model import limits
from solekey.model.errors import PuzzleError

# Stands for any title that the option sets.
TITLE_OPTION = "title:"
# What differs between the titles of a series: "No. 12" and "No. 13", or "Monday" and "Tuesday".
_SERIAL = re.compile(r"\d+|\w+day\b")


@dataclass
class Run:
    """Rows that belong together, and what stands between them and the rows above."""

    title: str
    size: list[int]
    follows_givens: bool
    # By an empty line or a rule.
    is_set_off: bool
    rows: list[Row] = field(default_factory=list)

    @property
    def first(self) -> int:
        return self.rows[0].line.number

    @property
    def last(self) -> int:
        return self.rows[-1].line.number


class _Shape:
    def __init__(self, run: Run) -> None:
        # More rows than a grid can have would tell nothing new, and cost time at every gap of a long list.
        sample = run.rows[-limits.GRID_SIDE - 1 :]
        rows = [row.written for row in sample]
        self.height, self.width = len(run.rows), max(map(len, rows))
        self.has_blocks = any(row.has_block for row in sample)
        self.is_ragged = not self.has_blocks and any(len(row) != self.width for row in rows)
        self.is_even = len({len(row.cells) for row in sample}) == 1
        # Narrower than this, a run is more likely a slice of a grid.
        self.is_tall = self.height > 2 and self.height * 2 > self.width

        self.numbers = {cell for row in rows for cell in row if cell > BLOCK}
        self.has_every_number = _has_every_number(self.numbers)
        pattern = [cell > BLOCK for row in rows for cell in row]
        is_symmetric = self.has_blocks and self.is_tall and pattern == pattern[::-1]
        self.looks_whole = self.has_every_number or is_symmetric or self.height == self.width > 2


def _has_every_number(numbers: set[int]) -> bool:
    """A whole codeword uses every number up to its highest, and a part of one seldom does."""
    return len(numbers) == max(numbers, default=-1)


def starts_another(above: Run, below: Run) -> bool:
    """Raises an error if the rows could as well be one codeword as two."""
    verdict = _are_two(above, below)
    if verdict is None:
        raise PuzzleError(
            "does a second codeword start here? If so, start each with a `title:` line or give it a file of its own; "
            "if not, delete what stands between the rows",
            below.first,
        )
    return verdict


def _are_two(above: Run, below: Run) -> bool | None:
    """None if it cannot be told."""
    if above.title == below.title == TITLE_OPTION:
        return True
    upper, lower = _Shape(above), _Shape(below)
    if upper.height < 2 or lower.height < 2:
        return None if above.title and below.title else False
    if below.size and sorted((below.size[0], below.size[-1])) == sorted((lower.height, lower.width)):
        return True
    are_lists = upper.is_ragged or lower.is_ragged or (upper.width != lower.width and not upper.has_blocks)
    if are_lists and not (upper.has_blocks or lower.has_blocks):
        return _are_two_lists(above, below, upper, lower)
    return _are_two_grids(above, below, upper, lower)


def _are_titled_apart(above: Run, below: Run, upper: _Shape, lower: _Shape) -> bool:
    """More than a stray line of text inside a codeword that has a title."""
    if not above.title or not below.title:
        return False
    if _SERIAL.sub("", above.title) == _SERIAL.sub("", below.title):
        return True
    are_whole = upper.has_every_number and lower.has_every_number
    complete_each_other = not are_whole and _has_every_number(upper.numbers | lower.numbers)
    return below.is_set_off and not complete_each_other


def _are_two_lists(above: Run, below: Run, upper: _Shape, lower: _Shape) -> bool | None:
    """An empty line alone often parts the across entries from the down ones."""
    are_whole = upper.has_every_number and lower.has_every_number
    has_own_givens = below.follows_givens and below.is_set_off
    are_squares = all(shape.is_even and shape.height == shape.width > 2 for shape in (upper, lower))
    if _are_titled_apart(above, below, upper, lower) or (are_whole and (below.title or are_squares or has_own_givens)):
        return True
    if below.title or are_whole or has_own_givens:
        return None
    return False


def _are_two_grids(above: Run, below: Run, upper: _Shape, lower: _Shape) -> bool | None:
    height = upper.height + lower.height
    is_titled = _are_titled_apart(above, below, upper, lower)
    are_whole = upper.looks_whole and lower.looks_whole
    if upper.width != lower.width:
        # If they stay together, the row of the wrong width gets an error.
        cells_differ = len(above.rows[-1].cells) != len(below.rows[0].cells)
        if is_titled or are_whole or (cells_differ and upper.is_even and lower.is_even and lower.is_tall):
            return True
    if height == max(upper.width, lower.width):
        # Together they are square, as most grids are.
        if upper.has_every_number and lower.has_every_number:
            return True if is_titled else None
        return None if is_titled else False
    are_tall = upper.is_tall and lower.is_tall
    if (are_whole or is_titled) and (are_tall or upper.height == lower.height):
        return True
    if are_whole or (above.title and below.title):
        return None
    # Few grids are half as high again as they are wide.
    is_suspect = bool(below.title) or upper.height == lower.height or height * 2 > upper.width * 3
    return None if are_tall and is_suspect else False
