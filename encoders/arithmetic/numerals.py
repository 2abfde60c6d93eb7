"""A value spelt out in digits, which is how both encodings multiply and compare. Each has its own type of digit."""

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

AnyDigit = TypeVar("AnyDigit")


class Numeral(NamedTuple, Generic[AnyDigit]):
    # From the units up.
    digits: list[AnyDigit]
    # Added to what the digits spell. It is 0 unless the value can be negative.
    offset: int = 0


def numeral_between(low: int, high: int, base: int, new_digit: Callable[[int, int], AnyDigit]) -> Numeral[AnyDigit]:
    """It can spell any value from `low` to `high`, and maybe others. `new_digit` gets a place and its highest digit."""
    offset = min(low, 0)
    digits: list[AnyDigit] = []
    largest = high - offset
    while largest:
        digits.append(new_digit(len(digits), min(largest, base - 1)))
        largest //= base
    return Numeral(digits, offset)
