"""A long sum in CNF, as a running total in binary that takes in one symbol at a time.

With many terms, each column has nearly every letter and settles nothing. A search must start from the heaviest letter
instead. So the total is built from the lightest up: once the heavy letters have digits, unit propagation subtracts them
from the whole, and fails as soon as the rest is negative or has too many bits.
"""

from itertools import combinations
from typing import NamedTuple

from solekey.encoders.arithmetic.cnf.columns import Terms
from solekey.encoders.arithmetic.cnf.tables import TableWriter, Variable, abridged


class _Binary(NamedTuple):
    name: str
    # A literal for each bit, from the lowest up. There are just enough for `highest`.
    bits: list[int]
    highest: int


_ZERO = _Binary("0", [], 0)


def require_zero_in_binary(writer: TableWriter, terms: Terms, guard: int) -> None:
    """If the literal `guard` is true, the sum is 0."""
    total = _ZERO
    # Each term is counted from its least value, so that none is negative. This is what they must then come to.
    wanted = 0
    for variable, weight in sorted(terms.items(), key=lambda term: abs(term[1])):
        least = min(weight * value for value in variable.values)
        wanted -= least
        total = _add(writer, total, _multiple(writer, variable, weight, least))
    writer.begin("total", total.name, abridged(wanted))
    if not 0 <= wanted <= total.highest:
        writer.formula.clauses.append([-guard])
        return
    for place, bit in enumerate(total.bits):
        writer.formula.clauses.append([-guard, bit if _has_bit(wanted, place) else -bit])


def _has_bit(number: int, place: int) -> bool:
    return (number >> place) & 1 == 1


def _fresh(writer: TableWriter, meaning: str, highest: int) -> _Binary:
    name = writer.next_name()
    width = highest.bit_length()
    first = writer.formula.fresh(width)
    bits = list(range(first, first + width))
    writer.begin("binary", name, meaning, first, bits[-1])
    return _Binary(name, bits, highest)


def _multiple(writer: TableWriter, variable: Variable, weight: int, least: int) -> _Binary:
    """weight * variable - least, looked up from the variable's value."""
    results = {literal: weight * value - least for value, literal in variable.literals.items()}
    highest = max(results.values())
    if highest == 0:
        return _ZERO
    multiple = _fresh(writer, f"{abridged(weight)} * {variable.name} - ({abridged(least)})", highest)
    for place, bit in enumerate(multiple.bits):
        for outcome, is_set in ((bit, True), (-bit, False)):
            sources = [literal for literal, result in results.items() if _has_bit(result, place) == is_set]
            writer.formula.clauses += [[-source, outcome] for source in sources]
            writer.formula.clauses.append([-outcome, *sources])
    return multiple


def _add(writer: TableWriter, x: _Binary, y: _Binary) -> _Binary:
    """A ripple-carry adder."""
    if not x.bits or not y.bits:
        return x if x.bits else y
    total = _fresh(writer, f"{x.name} + {y.name}", x.highest + y.highest)
    carries: list[int] = []
    for place, bit in enumerate(total.bits):
        inputs = x.bits[place : place + 1] + y.bits[place : place + 1] + carries[-1:]
        carries.append(writer.formula.fresh())
        writer.formula.clauses += _adder(inputs, bit, carries[-1])
    writer.formula.clauses.append([-carries[-1]])
    for carry in carries[:-1]:
        writer.formula.name_carry({0: -carry, 1: carry})
    return total


def _adder(inputs: list[int], bit: int, carry: int) -> list[list[int]]:
    """Clauses which say that one, two or three inputs add up to bit + 2 * carry."""
    match inputs:
        case [x]:
            return [[-x, bit], [x, -bit], [-carry]]
        case [x, y]:
            carry_if_both = [[-x, -y, carry], [x, -carry], [y, -carry]]
            bit_if_one = [[-x, y, bit], [x, -y, bit], [x, y, -bit], [-bit, -carry]]
            return carry_if_both + bit_if_one
    clauses = []
    # An adder still adds if every literal is negated, so each rule has a mirror image.
    for sign in (1, -1):
        x, y, z, low, high = (sign * literal for literal in (*inputs, bit, carry))
        # Two inputs make a carry.
        clauses += [[-one, -other, high] for one, other in combinations((x, y, z), 2)]
        # A bit and a carry take all three.
        clauses += [[-low, -high, each] for each in (x, y, z)]
        # One input alone makes a bit, and a bit takes an input.
        clauses += [[-x, y, z, low], [x, -y, z, low], [x, y, -z, low], [x, y, z, -low]]
    return clauses
