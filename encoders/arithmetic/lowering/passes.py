"""A cryptarithm's rules to polynomial constraints, in passes that each have a file.

    capping.py   which terms may be capped, so that a tower of powers is never worked out in full
    ratios.py    an expression to a ratio of two linear forms
    builder.py   a product, quotient, power or factorial of forms to a derived variable
    passes.py    a comparison, a condition or a choice between them to constraints
    roots.py     refuses a clue that could hold although a root is irrational

Each operator is defined in these and in the exact check, and nowhere else.
"""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from solekey.encoders.arithmetic.lowering.builder import SystemBuilder, TooLargeError
from solekey.encoders.arithmetic.lowering.capping import has_power_or_factorial, without_brackets
from solekey.encoders.arithmetic.lowering.polynomials import UNIT, LinearForm, System, constant, minus, plus, scaled
from solekey.encoders.arithmetic.lowering.ratios import Ratio, form_of_words, ratio_of, whole_number
from solekey.encoders.arithmetic.lowering.roots import RootCheck
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.expressions import Comparison, Condition, Expression, Logic, Relation, Sum, signed_terms

# A comparison asks only for the sign of a difference, so every value from 1 up is alike.
_SIGN_CAP = 1


def lower_puzzle(puzzle: Cryptarithm, deadline: Deadline | None = None, also: Sequence[Expression] = ()) -> System:
    """Expressions in `also` add no constraint, but are refused like any other if they could be too large."""
    builder = SystemBuilder(puzzle.base, puzzle.nonzero, deadline)
    for place, clue in enumerate(puzzle.rules):
        builder.clue = place
        _lower_relation(builder, clue.relation)
    for expression in also:
        trial = builder.trial()
        ratio_of(trial, expression)
        if trial.roots:
            RootCheck(trial).expression(expression)
    return builder.system


def _lower_relation(builder: SystemBuilder, relation: Relation) -> None:
    if isinstance(relation, Logic):
        if relation.name == "or":
            builder.require_any(partial(_lower_relation, builder, part) for part in relation.of)
        else:
            for part in relation.of:
                _lower_relation(builder, part)
        return
    if isinstance(relation, Comparison):
        lower_comparison(builder, relation)
    elif relation.holds:
        lower_condition(builder, relation)
    else:
        _lower_failed_condition(builder, relation)
    if builder.roots:
        RootCheck(builder).relation(relation)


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
    if _can_cap(builder, terms):
        return ratio_of(builder, terms, _SIGN_CAP)
    negated = Sum(terms.subtracted, terms.added)
    if _can_cap(builder, negated):
        numerator, denominator = ratio_of(builder, negated, _SIGN_CAP)
        return Ratio(scaled(numerator, -1), denominator)
    return ratio_of(builder, terms)


def _has_only_words(terms: Sum) -> bool:
    return set(map(type, terms.added + terms.subtracted)) == {str}


def _can_cap(builder: SystemBuilder, terms: Sum) -> bool:
    """Whether an added term has a power or factorial, and capping keeps the sum within the limit of size."""
    if not any(map(has_power_or_factorial, terms.added)):
        return False
    try:
        ratio_of(builder.trial(), terms, _SIGN_CAP)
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
            builder.exact_root(value, 2)
        case "cube":
            builder.exact_root(value, 3)


def _require_parity(builder: SystemBuilder, value: LinearForm, parity: int) -> None:
    _, remainder = builder.divide(value, constant(2))
    builder.require("zero", minus(remainder, constant(parity)))


def _lower_failed_condition(builder: SystemBuilder, condition: Condition) -> None:
    """A fraction meets no condition."""
    value = ratio_of(builder, condition.of)
    if value.denominator == UNIT:
        _require_failure(builder, condition.name, value.numerator)
        return
    quotient, remainder = builder.divide(*value)
    is_fraction = partial(builder.require, "nonzero", remainder)
    builder.require_any([is_fraction, partial(_require_failure, builder, condition.name, quotient)])


def _require_failure(builder: SystemBuilder, condition: str, value: LinearForm) -> None:
    match condition:
        case "prime":
            builder.require("nonprime", value)
        case "even":
            _require_parity(builder, value, 1)
        case "odd":
            _require_parity(builder, value, 0)
        case "square":
            is_negative = partial(_require_rising, builder, [value, constant(0)])
            builder.require_any([is_negative, partial(_require_between_powers, builder, value, 2)])
        case "cube":
            either_sign = (value, scaled(value, -1))
            builder.require_any(partial(_require_between_powers, builder, each, 3) for each in either_sign)


def _require_between_powers(builder: SystemBuilder, value: LinearForm, degree: int) -> None:
    root = builder.root(value, degree)
    below, above = (builder.product([each] * degree) for each in (root, plus(root, UNIT)))
    _require_rising(builder, [below, value, above])


def _require_rising(builder: SystemBuilder, forms: Sequence[LinearForm]) -> None:
    for smaller, larger in pairwise(forms):
        builder.require("nonnegative", minus(minus(larger, smaller), UNIT))
