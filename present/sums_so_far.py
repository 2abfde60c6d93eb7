"""The sum that a step is about, with the digits and carries that are known by then, and its columns lit."""

from collections.abc import Iterator, Sequence

from solekey.explain.arithmetic.columns import column_sum
from solekey.model.cryptarithm import DIGITS, Cryptarithm, is_blank
from solekey.model.deductions import Argument
from solekey.model.letters import capitals
from solekey.model.steps import Step
from solekey.present.view import CARRY, Cell, Panel

# A larger sum would take more room than its step.
_MOST_ROWS, _WIDEST = 6, 12


def sums_so_far(puzzle: Cryptarithm, steps: Sequence[Step]) -> Iterator[Panel | None]:
    """One for each step. None unless it is about the columns of a plain addition or subtraction."""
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
    columns = column_sum(place.clue.relation, puzzle.base) if place.clue and place.equations else None
    if not columns or columns.width > _WIDEST:
        return None
    # A subtraction is added back, as in its steps.
    totals, terms = sorted((columns.terms.added, columns.terms.subtracted), key=len)
    words = [word for word in (*terms, *totals) if isinstance(word, str)]
    if len(totals) != 1 or not 2 < len(words) == len(terms) + 1 <= _MOST_ROWS:
        return None

    def written(mark: str) -> str:
        return capitals(DIGITS[known[mark]] if mark in known else "?" if is_blank(mark) else mark)

    def row(sign: str, texts: dict[int, str]) -> list[Cell]:
        cells = [Cell("printed" if sign else "space", sign)]
        for column in range(columns.width, 0, -1):
            text = texts.get(column, "")
            cells.append(Cell("open" if column in place.columns else "printed" if text else "space", text))
        return cells

    digits = [dict(enumerate(map(written, reversed(word)), 1)) for word in words]
    *upper, last, total = digits
    carries = {column: str(value) for column, value in carried.items() if value}
    rows = [
        *(row("", each) for each in upper),
        row("+", last),
        [Cell("rule", "-")] * (columns.width + 1),
        row("", total),
    ]
    if carries:
        rows.insert(0, [cell._replace(symbol=CARRY) for cell in row("", carries)])
    return Panel(rows, is_grid=False)
