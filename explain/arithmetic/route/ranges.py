"""The least and the most that an expression can be."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from math import factorial
from typing import NamedTuple, TypeAlias

from solekey.model.cryptarithm import is_symbol
from solekey.model.deductions import Domains
from solekey.model.expressions import Expression, Factorial, Power, Product, Sum, parts

Range: TypeAlias = tuple[int | Fraction, int | Fraction]
# Raises `NoRangeError` if there is none.
Ranger: TypeAlias = Callable[[Domains], Range]

# Past these, powers and factorials are too long for a person to compare.
_LARGEST_EXPONENT, _LARGEST_FACTORIAL, _LARGEST_BASE = 12, 15, 10**12


class NoRangeError(Exception):
    """The expression has no range that is easy to see."""


class _Linear(NamedTuple):
    """A number, plus some symbols times their weights. A symbol may be there twice."""

    number: int
    terms: list[tuple[str, int]]

    def times(self, factor: int) -> "_Linear":
        return _Linear(self.number * factor, [(symbol, weight * factor) for symbol, weight in self.terms])


def _linear(node: Expression, base: int) -> _Linear | None:
    match node:
        case str():
            weighted = [(mark, base**place) for place, mark in enumerate(reversed(node))]
            number = sum(int(mark) * weight for mark, weight in weighted if not is_symbol(mark))
            return _Linear(number, [(mark, weight) for mark, weight in weighted if is_symbol(mark)])
        case int():
            return _Linear(node, [])
        case Product(first, [("*", int(factor))]):
            part = _linear(first, base)
            return part and part.times(factor)
        case Sum():
            number, terms = 0, []
            for sign, nodes in ((1, node.added), (-1, node.subtracted)):
                for each in nodes:
                    if not (part := _linear(each, base)):
                        return None
                    number += sign * part.number
                    terms += part.times(sign).terms
            return _Linear(number, terms)
    return None


def ranger(node: Expression, base: int) -> Ranger:
    """A function that gives the node's range. A route asks for it thousands of times, so the tree is read only once."""
    if linear := _linear(node, base):
        return partial(_linear_range, *linear)
    inner = [ranger(part, base) for part in parts(node)]
    match node:
        case Sum():
            return partial(_sum_range, inner[: len(node.added)], inner[len(node.added) :])
        case Product():
            return partial(_product_range, inner[0], list(zip([sign for sign, _ in node.rest], inner[1:])))
        case Power():
            return partial(_power_range, inner[0], inner[1])
        case Factorial():
            return partial(_factorial_range, inner[0])
    return _no_range


def _linear_range(number: int, terms: list[tuple[str, int]], domains: Domains) -> Range:
    least = most = number
    for symbol, weight in terms:
        digits = domains[symbol]
        if weight > 0:
            least += weight * digits[0]
            most += weight * digits[-1]
        else:
            least += weight * digits[-1]
            most += weight * digits[0]
    return least, most


def _sum_range(added: list[Ranger], subtracted: list[Ranger], domains: Domains) -> Range:
    least: int | Fraction = 0
    most: int | Fraction = 0
    for term in added:
        low, high = term(domains)
        least, most = least + low, most + high
    for term in subtracted:
        low, high = term(domains)
        least, most = least - high, most - low
    return least, most


def _product_range(first: Ranger, rest: list[tuple[str, Ranger]], domains: Domains) -> Range:
    result = first(domains)
    for sign, factor in rest:
        result = _product(result, sign, factor(domains))
    return result


def _power_range(base: Ranger, exponent: Ranger, domains: Domains) -> Range:
    low, high = base(domains)
    fewest, most = exponent(domains)
    is_whole = fewest.denominator == most.denominator == 1
    if is_whole and low >= 1 and high <= _LARGEST_BASE and 0 <= fewest <= most <= _LARGEST_EXPONENT:
        return low ** int(fewest), high ** int(most)
    raise NoRangeError


def _factorial_range(of: Ranger, domains: Domains) -> Range:
    low, high = of(domains)
    if 0 <= low <= high <= _LARGEST_FACTORIAL:
        return factorial(int(low)), factorial(int(high))
    raise NoRangeError


def _no_range(domains: Domains) -> Range:
    raise NoRangeError


def _product(one: Range, sign: str, other: Range) -> Range:
    if sign == "*" and one[0] >= 0 and other[0] >= 0:
        return one[0] * other[0], one[1] * other[1]
    if sign == "*":
        corners = [first * second for first in one for second in other]
    elif sign == "/" and other[0] > 0:
        corners = [Fraction(first, second) for first in one for second in other]
    else:
        raise NoRangeError
    return min(corners), max(corners)
