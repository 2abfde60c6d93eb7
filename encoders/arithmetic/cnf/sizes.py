"""A consequence of an equation between products: their logarithms are equal.

Columns work from the right, and say nothing of size until nearly every digit is known. These clauses work from the
left. The first two digits of each factor bound its logarithm, and the bounds are added up. They change no solution.

Bounds are in the *order encoding*, which has a literal for "at least this" for each value.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from solekey.encoders.arithmetic.cnf.columns import Digits
from solekey.encoders.arithmetic.cnf.tables import TableWriter

# Logarithms are whole numbers, with this many steps to a doubling.
_STEPS = 14

# The literal that says "at least this", for each value from the lowest up.
AtLeast: TypeAlias = dict[int, int]


class Factor(NamedTuple):
    digits: Digits
    # It is known to be no less than this, which is 1 or more.
    low: int


def require_no_larger(writer: TableWriter, left: Sequence[Factor], right: Sequence[Factor], guard: int) -> None:
    """If the literal `guard` is true, log(left) - log(right) is at most 0. Each term is rounded down."""
    bounds = []
    for factor in left:
        rows = [(literals, _log_rounded_down(low)) for literals, low, _ in _ranges(factor, writer.base)]
        bounds.append(_lower_bound(writer, f"log {_name(factor)}", rows))
    for factor in right:
        rows = [(literals, -_log_rounded_up(high)) for literals, _, high in _ranges(factor, writer.base)]
        bounds.append(_lower_bound(writer, f"-log {_name(factor)}", rows))
    while len(bounds) > 2:
        x, y, *rest = bounds
        rows = [([x[a], y[b]], a + b) for a in x for b in y]
        bounds = [*rest, _lower_bound(writer, "bound + bound", rows)]
    x, y = bounds
    writer.begin("sizes")
    for a in x:
        too_large = [b for b in y if a + b > 0]
        if too_large:
            writer.formula.clauses.append([-guard, -x[a], -y[too_large[0]]])


def _ranges(factor: Factor, base: int) -> Iterator[tuple[list[int], int, int]]:
    """Literals for the first digit or the first two, with the least and the most that the factor then is."""
    first = factor.digits[-1]
    unit = base ** (len(factor.digits) - 1)
    for value, literal in first.literals.items():
        starts = [([literal], value * unit, unit)]
        if unit > 1:
            step = unit // base
            for next_value, next_literal in factor.digits[-2].literals.items():
                starts.append(([literal, next_literal], value * unit + next_value * step, step))
        for literals, start, width in starts:
            yield literals, max(start, factor.low), max(start + width - 1, factor.low)


def _lower_bound(writer: TableWriter, meaning: str, rows: list[tuple[list[int], int]]) -> AtLeast:
    """A new bound. Each row has literals which together make it at least the row's value."""
    values = sorted({value for _, value in rows})
    first = writer.formula.fresh(len(values))
    at_least = {value: literal for literal, value in enumerate(values, first)}
    writer.begin("bound", first, at_least[values[-1]], meaning)
    clauses = writer.formula.clauses
    clauses += [[-higher, lower] for lower, higher in pairwise(at_least.values())]
    clauses.append([first])
    clauses += [[-literal for literal in literals] + [at_least[value]] for literals, value in rows]
    return at_least


def _name(factor: Factor) -> str:
    return "[" + " ".join(digit.name for digit in reversed(factor.digits)) + "]"


# These use no floating point, so that rounding can never rule out a solution.
def _log_rounded_down(number: int) -> int:
    return int(number**_STEPS).bit_length() - 1


def _log_rounded_up(number: int) -> int:
    return int(number**_STEPS - 1).bit_length()
