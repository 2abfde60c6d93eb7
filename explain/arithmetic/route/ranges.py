"""The least and the most that an expression can be."""

from fractions import Fraction
from math import factorial
from typing import TypeAlias

from solekey.model.cryptarithm import is_symbol
from solekey.model.deductions import Domains
from solekey.model.expressions import Expression, Factorial, Power, Product, Sum

Range: TypeAlias = tuple[int | Fraction, int | Fraction]

# Past these, powers and factorials are too long for a person to compare. A judgement.
_LARGEST_EXPONENT, _LARGEST_FACTORIAL, _LARGEST_BASE = 12, 15, 10**12


class NoRangeError(Exception):
    """The expression has no range that is easy to see."""


def range_of(node: Expression, domains: Domains, base: int) -> Range:
    match node:
        case str():
            least = most = 0
            for mark in node:
                digits = domains[mark] if is_symbol(mark) else (int(mark),)
                least, most = least * base + digits[0], most * base + digits[-1]
            return least, most
        case int():
            return node, node
        case Sum():
            added = [range_of(term, domains, base) for term in node.added]
            subtracted = [range_of(term, domains, base) for term in node.subtracted]
            ranges = added + [(-high, -low) for low, high in subtracted]
            return sum(low for low, _ in ranges), sum(high for _, high in ranges)
        case Product():
            result = range_of(node.first, domains, base)
            for sign, factor in node.rest:
                result = _product(result, sign, range_of(factor, domains, base))
            return result
        case Power():
            low, high = range_of(node.base, domains, base)
            fewest, most_times = range_of(node.exponent, domains, base)
            is_whole = fewest.denominator == most_times.denominator == 1
            if is_whole and low >= 1 and high <= _LARGEST_BASE and 0 <= fewest <= most_times <= _LARGEST_EXPONENT:
                return low ** int(fewest), high ** int(most_times)
        case Factorial():
            low, high = range_of(node.of, domains, base)
            if 0 <= low <= high <= _LARGEST_FACTORIAL:
                return factorial(int(low)), factorial(int(high))
    raise NoRangeError


def _product(one: Range, sign: str, other: Range) -> Range:
    if sign == "*":
        corners = [first * second for first in one for second in other]
    elif sign == "/" and other[0] > 0:
        corners = [Fraction(first, second) for first in one for second in other]
    else:
        raise NoRangeError
    return min(corners), max(corners)
