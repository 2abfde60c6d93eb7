"""A cryptarithm's rules to polynomial constraints, in passes that each have a file.

    capping.py   which terms may be capped, so that a tower of powers is never worked out in full
    ratios.py    an expression to a ratio of two linear forms
    builder.py   a product, quotient, power or factorial of forms to a derived variable
    lowering.py  a comparison or a condition to constraints

Each operator is defined in these and in the exact check, and nowhere else.
"""

from collections.abc import Sequence
from math import isqrt

from solekey.encoders.arithmetic.builder import SystemBuilder, TooLargeError
from solekey.encoders.arithmetic.capping import (
    capped_factorial,
    capped_power,
    has_power_or_factorial,
    without_brackets,
)
from solekey.encoders.arithmetic.polynomials import UNIT, Form, System, constant, minus, scaled
from solekey.encoders.arithmetic.ratios import Ratio, form_of_words, ratio_of, whole_number
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.expressions import Comparison, Condition, Expression, Sum, signed_terms

__all__ = ["capped_factorial", "capped_power", "lower", "lower_comparison", "lower_condition"]

# A comparison asks only for the sign of a difference, so every value from 1 up is alike.
_SIGN_CAP = 1


def lower(puzzle: Cryptarithm, also: Sequence[Expression] = ()) -> System:
    """Expressions in `also` add no constraint, but are refused like any other if they could be too large."""
    builder = SystemBuilder(puzzle.base, puzzle.nonzero)
    for place, clue in enumerate(puzzle.rules):
        builder.clue = place
        if isinstance(clue.relation, Comparison):
            lower_comparison(builder, clue.relation)
        else:
            lower_condition(builder, clue.relation)
    for expression in also:
        ratio_of(SystemBuilder(puzzle.base, puzzle.nonzero), expression)
    return builder.system


def lower_comparison(builder: SystemBuilder, comparison: Comparison) -> None:
    numerator, denominator = _with_sign_of(builder, signed_terms(comparison))
    sign = comparison.sign
    if sign == "=":
        builder.require("zero", numerator)
    elif sign == "!=":
        builder.require("nonzero", numerator)
    else:
        if sign in ("<", "<="):
            numerator = scaled(numerator, -1)
        margin = builder.signed_by(numerator, denominator)
        if sign in ("<", ">"):
            # A whole number above 0 is at least 1.
            margin = minus(margin, UNIT)
        builder.require("nonnegative", margin)


def _with_sign_of(builder: SystemBuilder, terms: Sum) -> Ratio:
    """A value with the sign of the sum. Its added terms are capped if they can be, or else its subtracted ones."""
    if _has_only_words(terms):
        # The usual puzzle, by the shortest way.
        return Ratio(form_of_words(terms.added, terms.subtracted, builder.system.base))
    terms = without_brackets(terms)
    if _can_cap(builder.system, terms):
        return ratio_of(builder, terms, _SIGN_CAP)
    negated = Sum(terms.subtracted, terms.added)
    if _can_cap(builder.system, negated):
        numerator, denominator = ratio_of(builder, negated, _SIGN_CAP)
        return Ratio(scaled(numerator, -1), denominator)
    return ratio_of(builder, terms)


def _has_only_words(terms: Sum) -> bool:
    return set(map(type, terms.added + terms.subtracted)) == {str}


def _can_cap(system: System, terms: Sum) -> bool:
    """Whether an added term has a power or factorial, and capping keeps the sum within the limit of size."""
    if not any(map(has_power_or_factorial, terms.added)):
        return False
    # A system of its own, so that a trial that fails leaves nothing behind.
    trial = SystemBuilder(system.base, system.nonzero)
    try:
        ratio_of(trial, terms, _SIGN_CAP)
    except TooLargeError:
        return False
    return True


def lower_condition(builder: SystemBuilder, condition: Condition) -> None:
    value = whole_number(builder, ratio_of(builder, condition.of))
    match condition.name:
        case "prime":
            builder.require("prime", value)
        case "even":
            _require_parity(builder, value, 0)
        case "odd":
            _require_parity(builder, value, 1)
        case "square":
            _require_square(builder, value)
        case "cube":
            _require_cube(builder, value)


def _require_parity(builder: SystemBuilder, value: Form, parity: int) -> None:
    _, remainder = builder.divide(value, constant(2))
    builder.require("zero", minus(remainder, constant(parity)))


def _require_square(builder: SystemBuilder, value: Form) -> None:
    _, high = builder.system.bounds(value)
    root = builder.derive("root", value, constant(2), 0, isqrt(max(high, 0)))
    builder.require("zero", minus(value, builder.times(root, root)))


def _require_cube(builder: SystemBuilder, value: Form) -> None:
    low, high = builder.system.bounds(value)
    # A cube root has a third of the bits, rounded up.
    root_bits = max(-low, high).bit_length() // 3 + 1
    root_high = 1 << root_bits
    root_low = -root_high if low < 0 else 0
    root = builder.derive("root", value, constant(3), root_low, root_high)
    builder.require("zero", minus(value, builder.product([root, root, root])))
