"""Powers and factorials as tables: for each value of the operands, the digits of the result.

All operands that reach the cap share one row. A power with too many bases for a table is multiplied out instead.
"""

from collections.abc import Iterator
from typing import NamedTuple

from solekey.encoders.arithmetic.lowering.capping import (
    capped_factorial,
    capped_power,
    exponent_cap,
    factorial_operand_cap,
)
from solekey.encoders.arithmetic.smt.numerals import SmtNumeral, Speller, at_least, columns_of, equals_numeral, spells
from solekey.encoders.arithmetic.smt.products import Multiplier
from solekey.encoders.arithmetic.smt.writer import ScriptWriter
from solekey.encoders.smtlib import joined

# The widest range of bases for which a power is a table. It takes in any two digits up to base 20.
_MOST_TABLED_BASES = 400


class Operand(NamedTuple):
    numeral: SmtNumeral
    low: int
    high: int


def cases(operand: Operand, first: int | None, last: int | None, radix: int) -> Iterator[tuple[str, int]]:
    """Each value of the operand, after the claim that it has it.

    All values up to `first` are one case, and so are all from `last`. None stands for the operand's own bound.
    """
    numeral, low, high = operand
    first = low if first is None else min(max(first, low), high)
    last = high if last is None else max(min(last, high), first)
    if first == last:
        yield "true", first
        return
    yield f"(not {at_least(numeral, first + 1, radix)})", first
    for value in range(first + 1, last):
        yield spells(numeral, value, radix), value
    yield at_least(numeral, last, radix), last


def define_factorial(writer: ScriptWriter, result: SmtNumeral, operand: Operand, cap: int | None) -> None:
    # 0! is the same as 1!.
    for case, value in cases(operand, 1, factorial_operand_cap(cap), writer.base):
        writer.require(f"(=> {case} {spells(result, capped_factorial(value, cap), writer.base)})")


def define_power(
    writer: ScriptWriter,
    speller: Speller,
    multiplier: Multiplier,
    result: SmtNumeral,
    base: Operand,
    exponent: Operand,
    cap: int | None,
) -> None:
    radix = writer.base
    magnitude = max(-base.low, base.high)
    # The highest power that has been multiplied out, which the next one builds on.
    product = base.numeral
    factors = 1
    for exponent_case, exponent_value in cases(exponent, 0, exponent_cap(cap), radix):
        if exponent_value <= 0:
            writer.require(f"(=> {exponent_case} {spells(result, 1, radix)})")
            continue
        last_base = _last_base_that_matters(base, exponent_value, cap)
        if last_base - base.low <= _MOST_TABLED_BASES:
            for base_case, base_value in cases(base, None, last_base, radix):
                power = capped_power(base_value, exponent_value, cap)
                writer.require(f"(=> (and {exponent_case} {base_case}) {spells(result, power, radix)})")
            continue
        while factors < exponent_value:
            factors += 1
            high = magnitude**factors
            low = -high if base.low < 0 else 0
            product = speller.numeral_of(multiplier.multiply(product, base.numeral), low, high)
        writer.require(f"(=> {exponent_case} {_equals_capped(writer, result, product, cap)})")


def _last_base_that_matters(base: Operand, exponent: int, cap: int | None) -> int:
    """Any higher base is out of range, or gives the cap as this one does."""
    if cap is None:
        return base.high
    bits_to_pass_cap = cap.bit_length() // exponent + 1
    return min(1 << bits_to_pass_cap, base.high)


def _equals_capped(writer: ScriptWriter, result: SmtNumeral, value: SmtNumeral, cap: int | None) -> str:
    """The claim that the result is the lesser of the value and the cap."""
    equal = joined("and", equals_numeral(writer, columns_of(writer, value), result), "true")
    if cap is None:
        return equal
    return f"(ite {at_least(value, cap, writer.base)} {spells(result, cap, writer.base)} {equal})"
