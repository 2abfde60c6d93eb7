"""Sums of numbers with a point, such as `M.GG + M.MP = G.PG`."""

from collections.abc import Mapping
from typing import TypeAlias

from solekey.model.expressions import Comparison, Expression, Sum, parts

# The digits of a decimal that ends, without its point, and how many of them come after the point.
Decimal: TypeAlias = tuple[Expression, int]


def in_whole_numbers(equation: Comparison, decimals: Mapping[Expression, Decimal], base: int) -> Comparison:
    """A sum of decimals with its points lined up and left out, so that it has columns. Anything else stays as it is."""
    sides = [side if isinstance(side, Sum) else Sum((side,)) for side in parts(equation)]
    terms = [term for side in sides for term in parts(side)]
    if not all(isinstance(term, str | int) or term in decimals for term in terms):
        return equation
    most = max(decimals.get(term, (term, 0))[1] for term in terms)

    def shifted(term: Expression) -> Expression:
        if isinstance(term, Sum):
            return Sum(tuple(map(shifted, term.added)), tuple(map(shifted, term.subtracted)))
        digits, places = decimals.get(term, (term, 0))
        if isinstance(digits, int):
            return int(digits * base ** (most - places))
        return f"{digits}{'0' * (most - places)}"

    return Comparison(shifted(equation.left), equation.sign, shifted(equation.right))
