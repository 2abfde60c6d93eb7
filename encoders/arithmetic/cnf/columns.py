"""Adding, multiplying and comparing in CNF, as on paper: by columns, two digits at a time."""

from collections import defaultdict
from itertools import zip_longest
from typing import TypeAlias

from solekey.encoders.arithmetic.cnf.tables import Function, TableWriter, Variable, abridged

# A sum of variables, each with its weight. The word AB is {A: 10, B: 1}.
Terms: TypeAlias = dict[Variable, int]
# From the units up.
Digits: TypeAlias = list[Variable]

_SUM_UNITS = Function("({x} + {y}) mod {base}", lambda x, y, base: (x + y) % base)
_SUM_CARRY = Function("({x} + {y}) div {base}", lambda x, y, base: (x + y) // base, is_carry=True)
_PRODUCT_UNITS = Function("({x} * {y}) mod {base}", lambda x, y, base: x * y % base)
_PRODUCT_TENS = Function("({x} * {y}) div {base}", lambda x, y, base: x * y // base)
_SIGN = Function("sign({x} - {y})", lambda x, y, _: (x > y) - (x < y), commutes=False)
_FIRST_NONZERO = Function("first_nonzero({x}, {y})", lambda x, y, _: x or y, commutes=False)


def add_multiple(total: Terms, terms: Terms, factor: int) -> None:
    for variable, weight in terms.items():
        total[variable] = total.get(variable, 0) + weight * factor


def terms_of(digits: Digits, base: int) -> Terms:
    terms: Terms = defaultdict(int)
    for place, digit in enumerate(digits):
        terms[digit] += base**place
    return terms


def multiply(writer: TableWriter, a: Digits, b: Digits) -> Terms:
    """The units and the tens of each product of two digits, still to be added."""
    terms: Terms = defaultdict(int)
    for x_place, x in enumerate(a):
        for y_place, y in enumerate(b):
            weight = writer.base ** (x_place + y_place)
            terms[writer.table(_PRODUCT_UNITS, x, y)] += weight
            terms[writer.table(_PRODUCT_TENS, x, y)] += weight * writer.base
    return terms


def add_up(writer: TableWriter, terms: Terms) -> Digits:
    """The digits of a sum that has no negative weight."""
    columns: dict[int, list[Variable]] = defaultdict(list)
    # Heaviest first, so that the variables which a search settles first share tables.
    for variable, weight in sorted(terms.items(), key=lambda term: -term[1]):
        for place, digit in enumerate(_digits_of_multiple(writer, variable, weight)):
            if digit.highest:
                columns[place].append(digit)
    largest = sum(variable.highest * weight for variable, weight in terms.items())
    digits: Digits = []
    while largest:
        largest //= writer.base
        place = len(digits)
        column = columns[place] or [writer.constant(0)]
        while len(column) > 1:
            # The smallest first, so that carries meet in small tables.
            column.sort(key=lambda digit: digit.highest)
            x, y, *rest = column
            column = [*rest, writer.table(_SUM_UNITS, x, y)]
            if largest and x.highest + y.highest >= writer.base:
                columns[place + 1].append(writer.table(_SUM_CARRY, x, y))
        digits += column
    return digits


def _digits_of_multiple(writer: TableWriter, variable: Variable, weight: int) -> Digits:
    digits: Digits = []
    rests = [weight * value for value in variable.values]
    multiple = f"{abridged(weight)} * {variable.name}"
    while any(rests):
        results = [rest % writer.base for rest in rests]
        meaning = f"digit {len(digits) + 1} of {multiple}"
        digits.append(writer.mapped(meaning, variable, results))
        rests = [rest // writer.base for rest in rests]
    return digits


def two_sides(writer: TableWriter, terms: Terms) -> list[tuple[Variable, Variable]]:
    """For each column, a digit of all that is added and one of all that is taken away."""
    added = add_up(writer, {variable: weight for variable, weight in terms.items() if weight > 0})
    taken = add_up(writer, {variable: -weight for variable, weight in terms.items() if weight < 0})
    return list(zip_longest(added, taken, fillvalue=writer.constant(0)))


def require_zero(writer: TableWriter, terms: Terms, guard: int) -> None:
    """If the literal `guard` is true, the sum is 0."""
    for column, (left, right) in enumerate(two_sides(writer, terms), 1):
        writer.begin("column", column, left.name, right.name)
        for x, y in ((left, right), (right, left)):
            for value, literal in x.literals.items():
                same = y.literals.get(value, -writer.true)
                writer.formula.clauses.append([-guard, -literal, same])


def require_sign(writer: TableWriter, terms: Terms, signs: tuple[int, ...], guard: int) -> None:
    """If the literal `guard` is true, the sum has one of these signs. The highest column that differs decides."""
    sign = writer.constant(0)
    for left, right in two_sides(writer, terms):
        sign = writer.table(_FIRST_NONZERO, writer.table(_SIGN, left, right), sign)
    writer.begin("sign", sign.name, list(signs))
    for value, literal in sign.literals.items():
        if value not in signs:
            writer.formula.clauses.append([-guard, -literal])
