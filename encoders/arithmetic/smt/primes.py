"""Primality by trial division: a prime is at least 2, and leaves a remainder by each other prime."""

from solekey.encoders.arithmetic.lowering.primes import primes_up_to
from solekey.encoders.arithmetic.smt.numerals import SmtNumeral, at_least, columns_of, spells
from solekey.encoders.arithmetic.smt.writer import ScriptWriter, compare_with_zero


def is_prime(writer: ScriptWriter, numeral: SmtNumeral, largest_factor: int) -> list[str]:
    """Claims that every prime meets, and no other number up to the square of `largest_factor`."""
    columns = columns_of(writer, numeral)
    claims = [at_least(numeral, 2, writer.base)]
    for factor in primes_up_to(largest_factor):
        # With each weight reduced by the factor, a much smaller sum leaves the same remainder as the number.
        terms = [(name, coefficient * writer.base**place % factor) for (place, name), coefficient in columns.items()]
        _, largest_sum = writer.bounds(terms)
        quotient = writer.fresh("multiple", 0, largest_sum // factor)
        remainder = writer.fresh("remainder", 0, factor - 1)
        writer.require(compare_with_zero("=", [*terms, (quotient, -factor), (remainder, -1)]))
        claims.append(f"(or (>= {remainder} 1) {spells(numeral, factor, writer.base)})")
    return claims
