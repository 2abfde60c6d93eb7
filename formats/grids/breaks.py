"""Whether a break between rows starts another codeword, or is a gap in one."""

import re
from collections import Counter
from dataclasses import dataclass, field

from solekey.formats.grids.cells import BLOCK
from solekey.formats.grids.lines import Row
from solekey.formats.grids.wholeness import has_every_number, is_symmetric, is_tall, numbers_in
from solekey.model import limits
from solekey.model.errors import PuzzleError

# Stands for any title that the option sets.
TITLE_OPTION = "title:"
# What differs between the titles of a series: "No. 12" and "No. 13", or "Monday" and "Tuesday".
_SERIAL = re.compile(r"\d+|\w+day\b")
# How far the counts of each number must correlate for two lists to seem parts of one. Under unrelated keys the
# correlation of 26 counts is 0 with a standard deviation of 0.2, so this is two and a half of those.
_ONE_KEY_FROM = 0.5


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
    """What a run's rows show of whether they are a whole codeword."""

    def __init__(self, run: Run) -> None:
        # More rows than a grid can have would tell nothing new, and cost time at every gap of a long list.
        sample = run.rows[-limits.GRID_SIDE - 1 :]
        self.rows = [row.written for row in sample]
        self.height = len(run.rows)
        self.width = max(map(len, self.rows))
        self.has_blocks = any(row.has_block for row in sample)
        self.is_ragged = not self.has_blocks and any(len(row) != self.width for row in self.rows)
        # Counting the empty cells at the ends of rows.
        self.is_even = len({len(row.cells) for row in sample}) == 1
        self.is_tall = is_tall(self.height, self.width)
        self.is_square = self.height == self.width > 2

        self.numbers = numbers_in(self.rows)
        self.has_every_number = has_every_number(self.numbers)
        self.padded = [row + [BLOCK] * (self.width - len(row)) for row in self.rows]
        self.is_symmetric = self.has_blocks and self.is_tall and is_symmetric(self.padded)
        self.looks_whole = self.has_every_number or self.is_symmetric or self.is_square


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


def _are_a_series(above: Run, below: Run) -> bool:
    return bool(above.title and below.title) and _SERIAL.sub("", above.title) == _SERIAL.sub("", below.title)


def _complete_each_other(upper: _Shape, lower: _Shape) -> bool:
    are_whole = upper.has_every_number and lower.has_every_number
    return not are_whole and has_every_number(upper.numbers | lower.numbers)


def _are_titled_apart(above: Run, below: Run, upper: _Shape, lower: _Shape) -> bool:
    """More than a stray line of text inside a codeword that has a title."""
    if not above.title or not below.title:
        return False
    return _are_a_series(above, below) or (below.is_set_off and not _complete_each_other(upper, lower))


def _seem_to_share_a_key(upper: _Shape, lower: _Shape) -> bool:
    """In the parts of one codeword, the same numbers are the common ones."""
    from statistics import StatisticsError, correlation

    if upper.rows == lower.rows:
        return False
    numbers = sorted(upper.numbers | lower.numbers)
    counts = [Counter(cell for row in shape.rows for cell in row) for shape in (upper, lower)]
    upper_counts, lower_counts = ([count[number] for number in numbers] for count in counts)
    try:
        return correlation(upper_counts, lower_counts) >= _ONE_KEY_FROM
    except StatisticsError:
        # No number is commoner than another.
        return False


def _are_two_lists(above: Run, below: Run, upper: _Shape, lower: _Shape) -> bool | None:
    """An empty line alone often parts the across entries from the down ones."""
    are_whole = upper.has_every_number and lower.has_every_number
    has_own_givens = below.follows_givens and below.is_set_off
    are_squares = all(shape.is_even and shape.is_square for shape in (upper, lower))
    if _are_a_series(above, below) or (are_whole and (are_squares or has_own_givens)):
        return True
    if _are_titled_apart(above, below, upper, lower) or (are_whole and below.title):
        return None if _seem_to_share_a_key(upper, lower) else True
    if below.title or are_whole or has_own_givens:
        return None
    return False


def _are_two_grids(above: Run, below: Run, upper: _Shape, lower: _Shape) -> bool | None:
    """The signs are tried from the strongest: their widths, the shape that they make together, and each one's own."""
    is_titled = _are_titled_apart(above, below, upper, lower)
    are_whole = upper.looks_whole and lower.looks_whole
    seem_apart = is_titled or are_whole

    # If rows of two widths stay together, those of the wrong one get an error.
    if upper.width != lower.width and (seem_apart or _are_two_rectangles(above, below, upper, lower)):
        return True

    if upper.height + lower.height == max(upper.width, lower.width):
        # Together they are square, as most grids are. In reading order, even the top rows have every number.
        if upper.has_every_number and lower.has_every_number:
            return True if _are_a_series(above, below) else None
        return None if is_titled else False
    if _are_symmetric_only_together(upper, lower):
        return None if seem_apart else False

    are_tall = upper.is_tall and lower.is_tall
    if seem_apart and (are_tall or upper.height == lower.height):
        return True
    if are_whole or (above.title and below.title):
        return None
    if are_tall and (below.title or _make_an_unlikely_grid(upper, lower)):
        return None
    return False


def _are_two_rectangles(above: Run, below: Run, upper: _Shape, lower: _Shape) -> bool:
    """Even when the empty cells at the ends of rows are counted."""
    widths_differ = len(above.rows[-1].cells) != len(below.rows[0].cells)
    return widths_differ and upper.is_even and lower.is_even and lower.is_tall


def _are_symmetric_only_together(upper: _Shape, lower: _Shape) -> bool:
    return not (upper.is_symmetric and lower.is_symmetric) and is_symmetric(upper.padded + lower.padded)


def _make_an_unlikely_grid(upper: _Shape, lower: _Shape) -> bool:
    # Few grids are half as high again as they are wide.
    is_too_high = (upper.height + lower.height) * 2 > upper.width * 3
    are_twins = upper.height == lower.height and not _complete_each_other(upper, lower)
    return is_too_high or are_twins
