"""The parts of a table that belong together. One lattice may run through a grid, its key strip and an alphabet."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from solekey.model.sighting import HIGHEST_USUAL, SeenCell
from solekey.pictures.arrays import Position

Region: TypeAlias = dict[Position, SeenCell]

_ROW, _COLUMN = 0, 1
# A key strip lists most of an alphabet, though the picture may cut some of it off.
SHORTEST_KEY = 18
_LONG_LINE = 10
# Pairs of places by which a pattern may miss being symmetric, and still be meant to be.
FEW_ODD = 3
# A key may have two rows of boxes, each with a row of numbers.
_MOST_SCRAP_LINES = 4
# So few numbers in a line may be those of a key that happened to fall in the grid's lattice.
_STRAY_NUMBERS = 2
# The chance of the number that a place in a key should have.
_BY_PLACE = 0.98


def lines_of(region: Mapping[Position, SeenCell], axis: int) -> dict[int, Region]:
    """Its rows or its columns, in order, and each in order."""
    lines: dict[int, Region] = {}
    for place in sorted(region, key=lambda place: (place[axis], place)):
        lines.setdefault(place[axis], {})[place] = region[place]
    return lines


def counts_up(line: Region) -> bool:
    """Whether most of a row or column rises by one fixed step, as a key strip does along it and across it."""
    steps = [
        after.number - before.number
        for (one, before), (other, after) in pairwise(line.items())
        if before.number and after.number and sum(other) - sum(one) == 1
    ]
    if len(steps) < 0.6 * (len(line) - 1) or len(steps) < 2:
        return False
    # One misread cell spoils two steps.
    step, count = Counter(steps).most_common(1)[0]
    return step > 0 and count >= max(0.6 * len(steps), 2)


def is_key_strip(region: Region) -> bool:
    return any(_is_key_along(region, axis) for axis in (_ROW, _COLUMN))


def _is_key_along(region: Region, axis: int) -> bool:
    lines = list(lines_of(region, axis).values())
    counting = [line for line in lines if counts_up(line)]
    numbers = [cell.number for cell in region.values() if cell.number]
    # Most of it counts up, and it seldom repeats a number.
    if sum(map(len, counting)) >= 0.7 * len(region) and len(set(numbers)) >= 0.8 * len(numbers):
        return True
    # No grid that is as small as a key has so long a line.
    if len(region) <= HIGHEST_USUAL and any(len(line) >= _LONG_LINE for line in counting):
        return True
    # However poor the print, many of a key's cells have the number of their place in it.
    in_order = [cell for line in lines for cell in line.values()]
    in_place = sum(cell.number == number for number, cell in enumerate(in_order, 1))
    return in_place >= max(len(region), SHORTEST_KEY) / 2


def numbered_by_place(key: Region) -> Region:
    """A key's numbers rise evenly, so a cell's place tells its number better than its print does."""
    numbers = {place: cell.number for place, cell in key.items() if cell.number}
    if not numbers:
        return key
    down, across = _usual_step(numbers, 1, 0), _usual_step(numbers, 0, 1)
    firsts = Counter(number - down * row - across * column for (row, column), number in numbers.items())
    first, agreeing = firsts.most_common(1)[0]
    numbered = dict(key)
    for (row, column), cell in key.items():
        by_place = first + down * row + across * column
        # A short last row may be set in the middle, out of step with the others.
        is_in_step = any(numbers.get((row, column + side)) == by_place + side * across for side in (-2, -1, 1, 2))
        if agreeing > 0.6 * len(key) and by_place > 0 and is_in_step:
            numbered[row, column] = replace(cell, numbers=((by_place, _BY_PLACE),))
    return {place: cell for place, cell in numbered.items() if cell.numbers}


def _usual_step(numbers: dict[Position, int], down: int, across: int) -> int:
    pairs = ((number, numbers.get((row + down, column + across))) for (row, column), number in numbers.items())
    steps = Counter(after - before for before, after in pairs if after)
    return max(steps, key=steps.__getitem__, default=0)


def split(region: Region) -> Iterator[Region]:
    for axis in (_ROW, _COLUMN):
        parts = _parted_by_gaps(region, axis) or _without_end(region, axis)
        if parts:
            for part in parts:
                yield from split(part)
            return
    yield region


def _parted_by_gaps(region: Region, axis: int) -> list[Region]:
    """No codeword has a whole row or column of blocks."""
    parts: list[Region] = []
    lines = lines_of(region, axis)
    for index, line in lines.items():
        if index - 1 not in lines:
            parts.append({})
        parts[-1] |= line
    return parts if len(parts) > 1 else []


def _without_end(region: Region, axis: int) -> list[Region]:
    """A key strip or an alphabet that is joined to one end, and the rest."""
    lines = list(lines_of(region, axis).values())
    for ordered in (lines, lines[::-1]):
        end = _key_at_start(ordered) or _alphabet_at_start(ordered) or _scrap_at_start(ordered)
        if 0 < len(end) < len(region) / 2:
            return [end, {place: cell for place, cell in region.items() if place not in end}]
    return []


def _key_at_start(lines: list[Region]) -> Region:
    """A grid that is numbered in reading order starts 1 2 3 too, but soon repeats a number."""
    key: Region = {}
    numbers: set[int] = set()
    for line in lines:
        new = {cell.number for cell in line.values() if cell.number} - numbers
        # The key's last line may be short, and come first or last.
        is_last_few = len(line) < 3 and all(number > max(numbers, default=0) for number in new)
        if not (counts_up(line) or is_last_few) or len(new) < 0.75 * len(line):
            break
        key |= line
        numbers |= new
    return key if len(numbers) >= SHORTEST_KEY else {}


def _alphabet_at_start(lines: list[Region]) -> Region:
    line = lines[0]
    is_alphabet = not any(cell.numbers for cell in line.values()) and len(line) > 0.8 * max(map(len, lines))
    return line if is_alphabet else {}


def _scrap_at_start(lines: list[Region]) -> Region:
    """A joined key strip whose cells are of another size reads badly, and spoils a pattern that is symmetric."""
    scrap: Region = {}
    for count, line in enumerate(lines[: min(_MOST_SCRAP_LINES, len(lines) - 4)], 1):
        is_read = sum(cell.is_sure for cell in line.values()) > max(len(line) / 2, _STRAY_NUMBERS)
        if is_read and not _counts_by_place(line):
            break
        scrap |= line
        rest = {place for other in lines[count:] for place in other}
        rows, columns = zip(*rest)
        turned = {(min(rows) + max(rows) - row, min(columns) + max(columns) - column) for row, column in rest}
        height, width = len(set(rows)), len(set(columns))
        # A square is seldom so by chance, so a pen may have hidden a few of its numbers.
        if len(rest) < 0.85 * height * width and len(rest - turned) <= FEW_ODD * (height == width):
            return scrap
    return {}


def _counts_by_place(line: Region) -> bool:
    """Whether it is a row of a key, perhaps with gaps. A grid that is numbered in reading order skips its blocks."""
    numbers = {sum(place): cell.number for place, cell in line.items() if cell.number}
    firsts = {number - along for along, number in numbers.items()}
    return len(firsts) == 1 and len(numbers) > _STRAY_NUMBERS
