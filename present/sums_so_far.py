"""The sum that a step is about, with the digits and carries that are known by then, and its columns lit."""

from collections.abc import Iterator, Sequence

from solekey.model.assertions import Line
from solekey.model.cryptarithm import DIGITS, Cryptarithm, is_blank
from solekey.model.deductions import Argument
from solekey.model.letters import capitals
from solekey.model.steps import Step
from solekey.present.view import CARRY, Cell, Panel
from solekey.present.wording.steps.places import lines_of

# A larger sum would take more room than its step.
_MOST_ROWS, _WIDEST = 6, 12


def sums_so_far(puzzle: Cryptarithm, steps: Sequence[Step]) -> Iterator[Panel | None]:
    """One for each step. None unless it is about a sum or a product, which may be one stage of a longer working."""
    known = {given.symbol: puzzle.value_of(given.value) for given in puzzle.givens}
    # What goes into each column of each clue.
    carried: dict[tuple[object, int], int] = {}
    for step in steps:
        arguments: tuple[Argument, ...] = step.reason
        clue = arguments[0].place.clue
        above = {column: value for (own, column), value in carried.items() if own == clue}
        yield _panel(puzzle, arguments[0], known, above)
        for argument in arguments:
            found = {name: values[0] for name, values in argument.reduced.items() if len(values) == 1}
            known |= found
            for name in found.keys() & argument.carries.keys():
                carry = argument.carries[name]
                carried[carry.clue, carry.column + 1] = found[name]


def _panel(puzzle: Cryptarithm, argument: Argument, known: dict[str, int], carried: dict[int, int]) -> Panel | None:
    place = argument.place
    if not place.clue:
        return None
    lines = lines_of(place.clue, puzzle.base)
    width = max((len(line.word) + line.shift for line in lines), default=0)
    brought_down = place.clue.stage.brought_down
    lit = {column - brought_down for column in place.columns}
    if not lines or len(lines) > _MOST_ROWS or width > _WIDEST or min(lit, default=1) < 1:
        return None

    def written(mark: str) -> str:
        return capitals(DIGITS[known[mark]] if mark in known else "?" if is_blank(mark) else mark)

    def row(sign: str, texts: dict[int, str], lit: set[int]) -> list[Cell]:
        cells = [Cell("printed" if sign else "space", sign)]
        for column in range(width, 0, -1):
            text = texts.get(column, "")
            cells.append(Cell("open" if column in lit else "printed" if text else "space", text))
        return cells

    def digits(line: Line) -> dict[int, str]:
        return dict(enumerate(map(written, reversed(line.word)), 1 + line.shift))

    *upper, last, total = lines
    # A multiplier of one digit takes part in every column.
    is_multiplier = lit and last.sign == "×" and len(last.word) == 1
    rows = [
        *(row("", digits(line), lit) for line in upper),
        row(last.sign, digits(last), {1} if is_multiplier else lit),
        [Cell("rule", "-")] * (width + 1),
        row("", digits(total), lit),
    ]
    if carries := {column - brought_down: str(value) for column, value in carried.items() if value}:
        rows.insert(0, [cell._replace(symbol=CARRY) for cell in row("", carries, lit)])
    return Panel(rows, is_grid=False)
