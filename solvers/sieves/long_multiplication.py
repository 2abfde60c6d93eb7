"""Telling from its clues that a cryptarithm is a long multiplication, and nothing more."""

from typing import NamedTuple, TypeAlias

from solekey.model.cryptarithm import Cryptarithm, is_symbol
from solekey.model.expressions import Comparison, Expression, Product, Sum

# A symbol, or a digit that is shown.
WrittenDigit: TypeAlias = str | int


class LongMultiplication(NamedTuple):
    """Each number is its places from the units up, with zeros in front to make room for any carry."""

    multiplicand: list[WrittenDigit]
    multiplier: list[WrittenDigit]
    # The partial product for each digit of the multiplier. They are as long as the multiplicand.
    rows: list[list[WrittenDigit]]
    total: list[WrittenDigit]
    # Places that must be 0: a row's padding, and the multiplier's digits that have no row, which `multiplier` has as 0.
    zeros: list[WrittenDigit]

    def places(self) -> list[WrittenDigit]:
        in_rows = [place for row in self.rows for place in row]
        return self.multiplicand + self.multiplier + in_rows + self.total + self.zeros


class _OtherPuzzleError(Exception):
    """The clues say something else."""


def long_multiplication(puzzle: Cryptarithm) -> LongMultiplication | None:
    """None unless its clues are those of a drawing: the partial products and any zeros, and then the sum."""
    try:
        layout = _read([_sides(clue.relation) for clue in puzzle.rules], puzzle.base)
    except _OtherPuzzleError:
        return None
    return layout if set(puzzle.symbols) <= set(layout.places()) else None


def _read(equations: list[tuple[Expression, Expression]], base: int) -> LongMultiplication:
    if not equations:
        raise _OtherPuzzleError
    *others, (addition, total) = equations
    working, zeros = [], []
    for left, right in others:
        if right == 0 and isinstance(left, str | int):
            zeros += _places(left, base)
        else:
            working.append((left, right))
    if not isinstance(addition, Sum) or addition.subtracted or not 0 < len(addition.added) == len(working):
        raise _OtherPuzzleError
    multiplicand, _ = _factors(working[0][0])
    # Both by the multiplier's place.
    digits: dict[int, WrittenDigit] = {}
    rows: dict[int, list[WrittenDigit]] = {}
    for (product, row), term in zip(working, addition.added):
        number, digit = _factors(product)
        shifted_row, power = _factors(term)
        shift = len(_places(power, base)) - 1
        if number != multiplicand or shifted_row != row or power != base**shift or shift in rows:
            raise _OtherPuzzleError
        digits[shift] = _one_place(digit, base)
        rows[shift] = _places(row, base)

    multiplier = [digits.get(shift, 0) for shift in range(max(digits) + 1)]
    top, bottom = _places(multiplicand, base), _places(total, base)
    width = max(len(top) + 1, *map(len, rows.values()))
    return LongMultiplication(
        multiplicand=_padded(top, width),
        multiplier=multiplier,
        rows=[_padded(rows.get(shift, []), width) for shift in range(len(multiplier))],
        total=_padded(bottom, len(top) + len(multiplier)),
        zeros=zeros,
    )


def _sides(relation: object) -> tuple[Expression, Expression]:
    if not isinstance(relation, Comparison) or relation.sign != "=":
        raise _OtherPuzzleError
    return relation.left, relation.right


def _factors(node: Expression) -> tuple[Expression, Expression]:
    """The reverse of `expressions.times`."""
    match node:
        case Product(first, (("*", second),)):
            return first, second
    return node, 1


def _places(number: Expression, base: int) -> list[WrittenDigit]:
    if isinstance(number, str) and "." not in number:
        return [mark if is_symbol(mark) else int(mark) for mark in reversed(number)]
    if not isinstance(number, int) or number < 0:
        raise _OtherPuzzleError
    places: list[WrittenDigit] = [number % base]
    while number := number // base:
        places.append(number % base)
    return places


def _one_place(number: Expression, base: int) -> WrittenDigit:
    place, *others = _places(number, base)
    if others:
        raise _OtherPuzzleError
    return place


def _padded(places: list[WrittenDigit], width: int) -> list[WrittenDigit]:
    return places + [0] * (width - len(places))
