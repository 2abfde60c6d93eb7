"""Sums by columns, as on paper: one small equation for each place, with a carry to the next."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

from solekey.encoders.arithmetic.lowering.polynomials import ONE
from solekey.encoders.arithmetic.smt.writer import ScriptWriter, compare_with_zero

# The coefficient for each place and variable. The units are place 0, and a constant has the variable ONE.
Columns: TypeAlias = dict[tuple[int, str], int]


def expansion(value: int, base: int, balanced: bool) -> Iterator[tuple[int, int]]:
    """The place and the digit of each digit but 0, from the units up.

    Balanced digits lie on both sides of 0, so that 900 is 1000 - 100. That gives a letter which stands on both sides
    of an equation the small coefficients that it has in the puzzle. Binary digits are as small as can be already.
    """
    sign = -1 if value < 0 else 1
    lowest_digit = -(base // 2) if balanced and base > 2 else 0
    rest = abs(value)
    place = 0
    while rest:
        digit = (rest - lowest_digit) % base + lowest_digit
        if digit:
            yield place, sign * digit
        rest = (rest - digit) // base
        place += 1


def add_shifted(writer: ScriptWriter, total: Columns, columns: Columns, factor: int, balanced: bool = True) -> None:
    """Adds `factor * columns` to `total`, as one shifted copy for each digit of the factor."""
    for shift, digit in expansion(factor, writer.base, balanced):
        writer.deadline.check()
        for (place, name), coefficient in columns.items():
            shifted = (place + shift, name)
            total[shifted] = total.get(shifted, 0) + coefficient * digit


def is_zero(writer: ScriptWriter, columns: Columns) -> list[str]:
    """A claim for each column. Together they say that the sum is 0."""
    terms_at: dict[int, list[tuple[str, int]]] = defaultdict(list)
    for (place, name), coefficient in columns.items():
        terms_at[place].append((name, coefficient))
    last_place = max(terms_at, default=0)
    claims = []
    for place in range(last_place + 1):
        terms = terms_at[place]
        if place < last_place:
            carry, coefficient = _carry_from(writer, terms)
            terms.append((carry, -writer.base * coefficient))
            terms_at[place + 1].append((carry, coefficient))
        claims.append(compare_with_zero("=", terms))
    return claims


def _carry_from(writer: ScriptWriter, terms: list[tuple[str, int]]) -> tuple[str, int]:
    """A column's carry as a term: a new variable, or a constant if the column's bounds leave no choice."""
    low, high = writer.bounds(terms)
    # The column is an exact multiple of the base, so both bounds round inwards.
    carry_low = (low + writer.base - 1) // writer.base
    carry_high = high // writer.base
    if carry_low < carry_high:
        return writer.fresh("carry", carry_low, carry_high), 1
    return ONE, carry_low
