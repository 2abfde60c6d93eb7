"""Expressions to ratios of linear forms. A value keeps its numerator and denominator apart, so that `/` is exact.

What an expression needs in order to be defined, such as a divisor other than 0, is required of the system on the way.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from solekey.encoders.arithmetic.lowering import capping
from solekey.encoders.arithmetic.lowering.builder import SystemBuilder
from solekey.encoders.arithmetic.lowering.polynomials import ONE, UNIT, LinearForm, constant, is_constant, plus, scaled
from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.model.expressions import DigitSum, Expression, Power, Product, Sum
from solekey.model.findings.arithmetic import Unsupported

_LITERAL_DIGITS = frozenset("0123456789")


class Ratio(NamedTuple):
    numerator: LinearForm
    denominator: LinearForm = UNIT


def form_of_words(added: Iterable[Expression], subtracted: Iterable[Expression], base: int) -> LinearForm:
    """The sum of those terms that are words, with each symbol weighted by its places: AB - B2 is 10A - 9B - 2."""
    form: LinearForm = {}
    for sign, terms in ((1, added), (-1, subtracted)):
        for term in terms:
            if isinstance(term, str):
                weight = sign
                for symbol in reversed(term):
                    form[symbol] = form.get(symbol, 0) + weight
                    weight *= base
    if not _LITERAL_DIGITS.isdisjoint(form):
        total = 0
        for digit in _LITERAL_DIGITS.intersection(form):
            total += int(digit) * form.pop(digit)
        form[ONE] = total
    if all(form.values()):
        return form
    return {variable: weight for variable, weight in form.items() if weight}


def ratio_of(builder: SystemBuilder, node: Expression, cap: int | None = None) -> Ratio:
    """Exact, unless the value is `cap` or more: then it is only sure to be that too."""
    if isinstance(node, int):
        return Ratio(constant(node))
    if isinstance(node, str):
        return Ratio(form_of_words([node], [], builder.system.base))
    if isinstance(node, Sum):
        return _sum(builder, node, cap)
    if cap is not None and not capping.is_natural(node):
        cap = None
    if isinstance(node, Product):
        return _product(builder, node, cap)
    if isinstance(node, Power):
        return _power(builder, node, cap)
    if isinstance(node, DigitSum):
        if isinstance(node.of, str):
            return Ratio(form_of_words(list(node.of), [], builder.system.base))
        return Ratio(builder.digit_sum(whole_number(builder, ratio_of(builder, node.of))))
    operand = ratio_of(builder, node.of, capping.factorial_operand_cap(cap))
    return Ratio(builder.factorial(whole_number(builder, operand), cap))


def whole_number(builder: SystemBuilder, value: Ratio) -> LinearForm:
    """The value as one form. The system then requires it to be a whole number."""
    if value.denominator == UNIT:
        return value.numerator
    quotient, remainder = builder.divide(value.numerator, value.denominator)
    builder.require("zero", remainder)
    return quotient


def _sum(builder: SystemBuilder, node: Sum, cap: int | None) -> Ratio:
    total = Ratio(form_of_words(node.added, node.subtracted, builder.system.base))
    capped_terms = []
    for term in node.added:
        if cap is not None and capping.may_be_capped(term):
            capped_terms.append(term)
        elif not isinstance(term, str):
            total = _add(builder, total, ratio_of(builder, term))
    for term in node.subtracted:
        if not isinstance(term, str):
            total = _add(builder, total, ratio_of(builder, term), factor=-1)
    if cap is not None:
        # These come last, since each one's cap must outweigh all that the other terms can take away.
        for term in capped_terms:
            term_cap = cap + _most_below_zero(builder, total)
            total = _add(builder, total, ratio_of(builder, term, term_cap))
    return total


def _most_below_zero(builder: SystemBuilder, value: Ratio) -> int:
    low, high = builder.system.bounds(value.numerator)
    if value.denominator == UNIT:
        return max(-low, 0)
    # The denominator may be as small as 1 or -1.
    return max(-low, high, 0)


def _add(builder: SystemBuilder, x: Ratio, y: Ratio, factor: int = 1) -> Ratio:
    """x + factor * y"""
    if x.denominator == y.denominator:
        return Ratio(plus(x.numerator, y.numerator, factor), x.denominator)
    if x.denominator.keys() == y.denominator.keys() == {ONE}:
        # The least common denominator keeps a long sum of decimals small.
        common = lcm(x.denominator[ONE], y.denominator[ONE])
        x_part = builder.times(x.numerator, constant(common // x.denominator[ONE]))
        y_part = builder.times(y.numerator, constant(common // y.denominator[ONE]))
        return Ratio(plus(x_part, y_part, factor), builder.times(constant(common), UNIT))
    x_part = builder.times(x.numerator, y.denominator)
    y_part = builder.times(y.numerator, x.denominator)
    return Ratio(plus(x_part, y_part, factor), builder.times(x.denominator, y.denominator))


def _product(builder: SystemBuilder, node: Product, cap: int | None) -> Ratio:
    """Factors are gathered, and multiplied only at the end or when `//` or `%` needs the value so far."""
    first = ratio_of(builder, node.first, cap)
    numerators = [first.numerator]
    denominators = [first.denominator]
    for operator, operand in node.rest:
        value = ratio_of(builder, operand, cap)
        if operator == "*":
            numerators.append(value.numerator)
            denominators.append(value.denominator)
            continue
        builder.require("nonzero", value.numerator)
        if operator == "/":
            numerators.append(value.denominator)
            denominators.append(value.numerator)
            continue
        # (a/b) // (c/d) is ad // bc, and (a/b) % (c/d) is (ad % bc) / bd.
        dividend = builder.product([*numerators, value.denominator])
        divisor = builder.product([*denominators, value.numerator])
        quotient, remainder = builder.divide(dividend, divisor)
        if operator == "//":
            numerators = [quotient]
            denominators = []
        else:
            numerators = [remainder]
            denominators.append(value.denominator)
    return Ratio(builder.product(numerators), builder.product(denominators))


def _power(builder: SystemBuilder, node: Power, cap: int | None) -> Ratio:
    """(a/b)^n is (a^n * b^-n) / (b^n * a^-n), if each power with a negative exponent counts as 1."""
    a, b = ratio_of(builder, node.base, capping.base_cap(cap))
    exponent, degree = _exponent(ratio_of(builder, node.exponent, capping.exponent_cap(cap)))
    if degree > 1:
        builder.roots[node] = Fraction(exponent[ONE], degree)
        a, b = _root(builder, Ratio(a, b), degree)
    negated = scaled(exponent, -1)
    numerator = builder.times(builder.power(a, exponent, cap), builder.power(b, negated, None))
    denominator = builder.times(builder.power(b, exponent, None), builder.power(a, negated, None))
    builder.require("nonzero", denominator)
    return Ratio(numerator, denominator)


def _exponent(exponent: Ratio) -> tuple[LinearForm, int]:
    """Its numerator, and the degree of the root that it takes. Only a constant may be a fraction."""
    if is_constant(exponent.numerator) and exponent.denominator.keys() == {ONE}:
        value = Fraction(exponent.numerator.get(ONE, 0), exponent.denominator[ONE])
        if value.denominator > limits.ROOT_DEGREE:
            raise PuzzleError(finding=Unsupported("root-degree", limits.ROOT_DEGREE))
        return constant(value.numerator), value.denominator
    if exponent.denominator != UNIT:
        raise PuzzleError(finding=Unsupported("fractional-exponent"))
    return exponent.numerator, 1


def _root(builder: SystemBuilder, value: Ratio, degree: int) -> Ratio:
    """The nth root of a/b is that of a * b^(n - 1), over b, if b is positive. It is required to be rational."""
    a, b = (builder.signed_by(form, value.denominator) for form in value)
    return Ratio(builder.exact_root(builder.product([a, *[b] * (degree - 1)]), degree), b)
