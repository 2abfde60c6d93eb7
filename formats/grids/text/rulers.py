"""Rulers: the row and column numbers 1, 2, 3, ... that a spreadsheet or a typist puts along the edge of a grid.

A codeword that is numbered in reading order may start 1, 2, 3, ... too, so the rest of the grid has to tell.
"""

from collections.abc import Sequence

from solekey.formats.grids.text.wholeness import Numbers, is_symmetric, numbers_in, start_of_second_grid

# Shorter runs are common in small puzzles that are numbered by hand.
_SHORTEST_RULER = 4
# Fewer rows beside a ruler show nothing.
_FEWEST_ROWS = 3
# Four numbers come in order by chance once in 24 times.
_FEWEST_IN_ORDER = 4


def counts_up(cells: Sequence[int]) -> bool:
    """From 1, or from 0 as programs do."""
    if len(cells) < _SHORTEST_RULER or cells[0] not in (0, 1):
        return False
    return list(cells) == list(range(cells[0], cells[0] + len(cells)))


def has_both_rulers(rows: Numbers) -> bool:
    """Along the top and the left, with no number in the corner. No codeword looks like that."""
    return rows[0][0] <= 0 and counts_up(rows[0][1:]) and counts_up([row[0] for row in rows[1:]])


def doubt_about(rows: Numbers) -> tuple[str, int] | None:
    """A question about numbers that fit the grid but may be no part of it, and the index of its row."""
    if _starts_with_ruler(rows):
        return "does the first row only number the columns? If so, delete it", 0
    if _starts_with_ruler(list(zip(*rows))):
        return "does the first column only number the rows? If so, delete it", 0
    if _starts_with_ruler(rows[::-1]):
        return "does the last row only number the columns? If so, delete it", len(rows) - 1
    if start := start_of_second_grid(rows):
        return "does a second codeword start here? If so, start each with a `title:` line", start
    return None


def _starts_with_ruler(rows: Numbers) -> bool:
    edge, rest = rows[0], rows[1:]
    if len(rest) < _FEWEST_ROWS or not counts_up(edge) or is_symmetric(rows):
        return False
    later_numbers = numbers_in(rest) - numbers_in([edge])
    if len(later_numbers) >= _FEWEST_IN_ORDER and _is_in_reading_order(rows) and not _is_in_reading_order(rest):
        return False
    # An edge that brings letters of its own belongs to the puzzle.
    return is_symmetric(rest) or numbers_in([edge]) <= numbers_in(rest)


def _is_in_reading_order(rows: Numbers) -> bool:
    """Whether each new number is the next one."""
    by_first_use = list(dict.fromkeys(cell for row in rows for cell in row if cell > 0))
    return by_first_use == list(range(1, len(by_first_use) + 1))
