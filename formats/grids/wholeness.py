"""Signs that rows of numbers make one whole codeword, and not a part of one or several."""

from collections.abc import Sequence
from typing import TypeAlias

# A block is 0, or less for an empty cell.
Numbers: TypeAlias = Sequence[Sequence[int]]

# Narrower grids show the signs by chance.
_NARROWEST_STACK = 4


def numbers_in(rows: Numbers) -> set[int]:
    return {cell for row in rows for cell in row if cell > 0}


def has_every_number(numbers: set[int]) -> bool:
    """A whole codeword uses every number up to its highest, and a part of one seldom does."""
    return len(numbers) == max(numbers, default=-1)


def is_symmetric(rows: Numbers) -> bool:
    """Whether there are blocks, and half a turn leaves them in place, as it does in most published grids."""
    for row, opposite in zip(rows, reversed(rows)):
        if [cell > 0 for cell in row] != [cell > 0 for cell in reversed(opposite)]:
            return False
    return any(cell <= 0 for row in rows for cell in row)


def is_tall(height: int, width: int) -> bool:
    """Rows that are fewer than three, or no more than half the width, are more likely a slice of a grid."""
    return height > 2 and height * 2 > width


def start_of_second_grid(rows: Numbers) -> int | None:
    """The index of the row where a second whole codeword follows a first, with nothing between them."""
    height, width = len(rows), len(rows[0])
    if height <= width or width < _NARROWEST_STACK:
        return None
    for start in range(1, height):
        if not _is_plainly_whole(rows[:start]):
            continue
        # A third may follow the second.
        ends = [end for end in range(start + 1, height + 1) if end == height or is_tall(height - end, width)]
        if any(_is_plainly_whole(rows[start:end]) for end in ends):
            return start
    return None


def _is_plainly_whole(rows: Numbers) -> bool:
    """A part of a grid often shows one of these signs, but seldom two."""
    height, width = len(rows), len(rows[0])
    if not is_tall(height, width):
        return False
    # Within a quarter, which takes in the common 11 x 13 and 13 x 15.
    is_nearly_square = abs(height - width) * 4 <= width
    signs = [is_nearly_square, is_symmetric(rows), has_every_number(numbers_in(rows))]
    return signs.count(True) >= 2
