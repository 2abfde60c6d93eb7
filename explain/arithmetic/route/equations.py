"""A clue as one equation for each column, with the carries as unknowns."""

from itertools import zip_longest
from typing import NamedTuple

from solekey.model.assertions import Clue
from solekey.model.cryptarithm import is_symbol
from solekey.model.deductions import Carry, Equation, Link, Side, Term, is_carry
from solekey.model.expressions import Comparison, Expression, Product, Sum, signed_terms

# A taller column is written with its like terms gathered.
_MOST_WRITTEN_OUT = 12


class _Row(NamedTuple):
    """One number of a sum, or a number times one digit. Its terms run from the right, with None for a gap."""

    sign: int
    terms: list[Term | None]


class _NotInColumnsError(Exception):
    pass


def divided_up(dividend: int, divisor: int) -> int:
    """The quotient, rounded up."""
    return -(-dividend // divisor)


def _digits(number: str | int, base: int) -> list[Term | None]:
    if isinstance(number, str):
        return [Term(1, (mark,)) if is_symbol(mark) else Term(int(mark)) for mark in reversed(number)]
    digits: list[Term | None] = []
    while number:
        number, digit = divmod(number, base)
        digits.append(Term(digit) if digit else None)
    return digits


def _product(one: _Row, other: _Row) -> _Row:
    """One of the two must be a single digit, perhaps with zeros after it."""
    for row, multiplier in ((one, other), (other, one)):
        digits = [(shift, term) for shift, term in enumerate(multiplier.terms) if term]
        if len(digits) != 1:
            continue
        shift, by = digits[0]
        terms = [term and Term(term.times * by.times, term.unknowns + by.unknowns) for term in row.terms]
        if all(len(term.unknowns) <= 2 for term in terms if term):
            gap: list[Term | None] = [None] * shift
            return _Row(one.sign * other.sign, gap + terms)
    raise _NotInColumnsError


def _rows(node: Expression, base: int) -> list[_Row]:
    match node:
        case str():
            return [_Row(1, _digits(node, base))]
        case int() if node >= 0:
            return [_Row(1, _digits(node, base))] if node else []
        case Sum():
            added = [row for term in node.added for row in _rows(term, base)]
            subtracted = [row for term in node.subtracted for row in _rows(term, base)]
            return added + [_Row(-row.sign, row.terms) for row in subtracted]
        case Product(first, [("*", second)]):
            ones, others = _rows(first, base), _rows(second, base)
            if min(len(ones), len(others)) <= 1:
                return [_product(one, other) for one in ones for other in others]
    raise _NotInColumnsError


def _columns(rows: list[_Row]) -> list[Side]:
    return [tuple(filter(None, column)) for column in zip_longest(*(row.terms for row in rows))]


def _extremes(side: Side, base: int) -> tuple[int, int]:
    least = sum(term.times for term in side if not term.unknowns)
    return least, sum(term.times * (base - 1) ** len(term.unknowns) for term in side)


def _height(columns: list[Side], base: int) -> int:
    """The most that one column can come to."""
    return max((_extremes(side, base)[1] for side in columns), default=0)


class ColumnForm(NamedTuple):
    # From the right.
    equations: list[Equation]
    carries: list[Carry]
    # Whether it multiplies an unknown by anything but a power of the base.
    multiplies: bool


def in_columns(clue: Clue, base: int, suffix: str) -> ColumnForm | None:
    """None unless it is an equation that only adds, subtracts and multiplies by one digit.

    A carry's name is a c, the column that it comes out of, and the suffix.
    """
    relation = clue.relation
    if not isinstance(relation, Comparison) or relation.sign != "=":
        return None
    try:
        rows = _rows(signed_terms(relation), base)
    except _NotInColumnsError:
        return None
    work = _columns([row for row in rows if row.sign > 0])
    total = _columns([row for row in rows if row.sign < 0])
    # The side that carries goes on the left, which turns a difference into an addition.
    if _height(total, base) > _height(work, base):
        work, total = total, work
    sides: list[tuple[Side, Side]] = list(zip_longest(work, total, fillvalue=()))
    multiplies = any(term.unknowns and term != Term(1, term.unknowns[:1]) for side in work + total for term in side)

    equations, carries = [], []
    carried: Side = ()
    # The least and the most that is carried.
    low = high = 0
    for column, (left, right) in enumerate(sides, 1):
        least, most = _extremes(left, base)
        least_right, most_right = _extremes(right, base)
        left += carried
        if column < len(sides):
            most += high
            low = divided_up(least + low - most_right, base)
            high = (most - least_right) // base
            carry = Carry(f"c{column}{suffix}", column, tuple(range(low, high + 1)), clue, most)
            carried = ()
            if carry.values != (0,):
                carries.append(carry)
                carried = (Term(1, (carry.name,)),)
                right += (Term(base, (carry.name,)),)
        equation = Equation(left, right)
        equations.append(equation if len(left + right) <= _MOST_WRITTEN_OUT else simplified(equation, {}))
    return ColumnForm(equations, carries, multiplies)


def simplified(equation: Equation, known: dict[str, int]) -> Equation:
    """With the known values put in, like terms gathered, and what is on both sides cancelled."""
    net: dict[tuple[str, ...], int] = {}
    for sign, side in ((1, equation.left), (-1, equation.right)):
        for times, unknowns in side:
            remaining: tuple[str, ...] = ()
            for name in unknowns:
                if name in known:
                    times *= known[name]
                else:
                    remaining += (name,)
            net[remaining] = net.get(remaining, 0) + sign * times
    # The plain number goes last.
    net[()] = net.pop((), 0)
    left = [Term(times, unknowns) for unknowns, times in net.items() if times > 0]
    right = [Term(-times, unknowns) for unknowns, times in net.items() if times < 0]
    return Equation(tuple(left), tuple(right))


def combined(one: Equation, other: Equation, subtracted: bool) -> Equation:
    if subtracted:
        return simplified(Equation(one.left + other.right, one.right + other.left), {})
    return simplified(Equation(one.left + other.left, one.right + other.right), {})


def as_link(equation: Equation, column: int) -> Link | None:
    """For an equation that is simplified."""
    for alone, other in (equation, equation[::-1]):
        match alone, other:
            case [Term(1, [larger])], [Term(1, [smaller]), Term(gap, [])] if not any(map(is_carry, (larger, smaller))):
                return Link(larger, smaller, gap, column)
    return None
