"""Signs that rows of numbers make one whole codeword, and not a part of one or several."""

from collections.abc import Sequence
from typing import TypeAlias

# A block is 0, or less for an empty cell.
Numbers: TypeAlias = Sequence[Sequence[int]]

# Narrower grids show the signs by chance.
_NARROWEST_STACK = 4
_NARROWEST_PUBLISHED = 9


def numbers_in(rows: Numbers) -> set[int]:
    return {cell for row in rows for cell in row if cell > 0}


def has_every_number(rows: Numbers) -> bool:
    """A whole codeword uses every number up to its highest, and a part of one seldom does."""
    numbers = numbers_in(rows)
    return len(numbers) == max(numbers, default=-1)


def is_symmetric(rows: Numbers) -> bool:
    """Whether there are blocks, and half a turn leaves them in place, as it does in most published grids."""
    for row, opposite in zip(rows, reversed(rows)):
        if [cell > 0 for cell in row] != [cell > 0 for cell in reversed(opposite)]:
            return False
    return any(cell <= 0 for row in rows for cell in row)


def is_tall(rows: Numbers) -> bool:
    """Rows that are fewer than three, or no more than half the width, are more likely a slice of a grid."""
    return len(rows) > 2 and len(rows) * 2 > len(rows[0])


def is_plainly_one(rows: Numbers) -> bool:
    """Whether the rows make a square or a symmetric grid."""
    is_square = len(rows) == len(rows[0]) == len(rows[-1])
    return is_tall(rows) and (is_square or is_symmetric(rows))


def signs_of_whole_grid(rows: Numbers) -> int:
    """A part of a grid often shows one, but seldom two."""
    if not is_tall(rows):
        return 0
    # Within a quarter, which takes in the common 11 x 13 and 13 x 15.
    is_nearly_square = abs(len(rows) - len(rows[0])) * 4 <= len(rows[0])
    return [is_nearly_square, is_symmetric(rows), has_every_number(rows)].count(True)


def start_of_second_grid(rows: Numbers) -> int | None:
    """The index of the row where a second whole codeword follows a first, with nothing between them."""
    if not _NARROWEST_STACK <= len(rows[0]) < len(rows):
        return None
    for start in range(1, len(rows)):
        # A third may follow the second.
        seconds = (rows[start:end] for end in range(start + 1, len(rows) + 1) if _may_end_at(rows, end))
        if signs_of_whole_grid(rows[:start]) > 1 and any(signs_of_whole_grid(second) > 1 for second in seconds):
            return start
    # Published grids have blocks, and are never twice as high as they are wide.
    is_too_high = len(rows) > 2 * len(rows[0]) >= 2 * _NARROWEST_PUBLISHED and min(map(min, rows)) <= 0
    return len(rows) // 2 if is_too_high else None


def _may_end_at(rows: Numbers, end: int) -> bool:
    return end == len(rows) or is_tall(rows[end:])
