"""Expression trees to polynomial constraints. Each operator is defined here and in the exact check, and nowhere else.

A value is a fraction of two forms, so that `/` is exact. A power or a factorial is worked out only up to a cap past
which its comparison cannot change, so that a tower of powers costs no more than the other side of its equation.
"""

from collections.abc import Sequence
from math import factorial, isqrt
from typing import NamedTuple

from solekey.encoders.arithmetic.polynomials import (
    ONE,
    Constraint,
    Derived,
    Form,
    Operation,
    System,
    Test,
    constant,
    is_constant,
    plus,
    scaled,
)
from solekey.model import limits
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.errors import PuzzleError
from solekey.model.expressions import (
    Comparison,
    Condition,
    Expression,
    Factorial,
    Power,
    Product,
    Sum,
    parts,
    signed_terms,
)
from solekey.model.findings.arithmetic import Unsupported

_UNIT: Form = {ONE: 1}
_LITERALS = frozenset("0123456789")
# Constant exponents up to this are multiplied out, which lets a sieve work column by column.
_MULTIPLIED_OUT = 8


class Ratio(NamedTuple):
    top: Form
    bottom: Form = _UNIT


class _TooLargeError(PuzzleError):
    def __init__(self) -> None:
        super().__init__(finding=Unsupported("value-size", limits.VALUE_DIGITS))


def lower(puzzle: Cryptarithm, also: Sequence[Expression] = ()) -> System:
    """Expressions in `also` add no constraint, but are refused like any other if they could be too large."""
    lowering = _Lowering(System(puzzle.base, puzzle.nonzero))
    for place, clue in enumerate(puzzle.rules):
        lowering.clue = place
        if isinstance(clue.relation, Comparison):
            lowering.compare(clue.relation)
        else:
            lowering.condition(clue.relation)
    for expression in also:
        _Lowering(System(puzzle.base, puzzle.nonzero)).value(expression)
    return lowering.system


def capped_power(base: int, exponent: int, cap: int | None) -> int:
    if cap is None:
        return int(base ** max(exponent, 0))
    return cap if (base.bit_length() - 1) * exponent > cap.bit_length() else min(int(base ** max(exponent, 0)), cap)


def capped_factorial(value: int, cap: int | None) -> int:
    if cap is None:
        return factorial(max(value, 0))
    return min(factorial(max(min(value, cap.bit_length() + 3), 0)), cap)


def _is_natural(node: Expression) -> bool:
    """Whether it is built from whole numbers by + * ^ and ! alone, and so grows with each of its parts."""
    if (isinstance(node, Sum) and node.subtracted) or (
        isinstance(node, Product) and {s for s, _ in node.rest} != {"*"}
    ):
        return False
    return all(map(_is_natural, parts(node)))


def _explodes(node: Expression) -> bool:
    return isinstance(node, Power | Factorial) or any(map(_explodes, parts(node)))


def _without_brackets(node: Sum) -> Sum:
    """The same sum with no sum directly inside it, so that brackets do not hide a term that could be capped."""
    added: list[Expression] = []
    subtracted: list[Expression] = []
    for terms, same, opposite in ((node.added, added, subtracted), (node.subtracted, subtracted, added)):
        for term in terms:
            inner = _without_brackets(term) if isinstance(term, Sum) else Sum((term,))
            same.extend(inner.added)
            opposite.extend(inner.subtracted)
    return Sum(tuple(added), tuple(subtracted))


class _Lowering:
    def __init__(self, system: System) -> None:
        self.system = system
        self.clue = 0
        self._names: dict[object, str] = {}

    def _require(self, test: Test, form: Form, defining: bool = False) -> None:
        if test in ("nonzero", "nonnegative"):
            low, high = self.system.bounds(form)
            if low >= 0 if test == "nonnegative" else low > 0 or high < 0:
                return
        (self.system.definitions if defining else self.system.constraints).append(Constraint(test, form, self.clue))

    def _derive(self, operation: Operation, a: Form, b: Form, low: int, high: int, cap: int | None = None) -> Form:
        if max(-low, high).bit_length() > limits.VALUE_BITS:
            raise _TooLargeError
        if low == high:
            return constant(low)
        derived = self.system.derived
        depth = 1 + max((derived[v].depth for v in (*a, *b) if v in derived), default=0)
        if depth > limits.NESTING + 20:
            raise PuzzleError(finding=Unsupported("nesting", limits.NESTING))
        name = self._names.setdefault((operation, frozenset(a.items()), frozenset(b.items()), cap), f"v{len(derived)}")
        derived.setdefault(name, Derived(operation, a, b, cap, low, high, depth))
        return {name: 1}

    def _times(self, a: Form, b: Form) -> Form:
        if is_constant(a) or is_constant(b):
            product = scaled(b, a.get(ONE, 0)) if is_constant(a) else scaled(a, b.get(ONE, 0))
            if any(c.bit_length() > limits.VALUE_BITS for c in product.values()):
                raise _TooLargeError
            return product
        corners = [x * y for x in self.system.bounds(a) for y in self.system.bounds(b)]
        return self._derive("times", a, b, max(min(corners), 0) if a == b else min(corners), max(corners))

    def _product(self, forms: Sequence[Form]) -> Form:
        """In halves, which keeps a long product shallow."""
        if len(forms) < 2:
            return forms[0] if forms else _UNIT
        return self._times(self._product(forms[: len(forms) // 2]), self._product(forms[len(forms) // 2 :]))

    def _signed_by(self, form: Form, other: Form) -> Form:
        """A form with the sign of `form * other`, where `other` is not 0."""
        low, high = self.system.bounds(other)
        return form if low >= 0 else scaled(form, -1) if high <= 0 else self._times(form, other)

    def _divide(self, a: Form, b: Form) -> tuple[Form, Form]:
        """The floor of a / b, and what is left."""
        self._require("nonzero", b)
        (a_low, a_high), (b_low, b_high) = self.system.bounds(a), self.system.bounds(b)
        divisors = [d for d in (b_low, b_high, -1, 1) if d and b_low <= d <= b_high]
        corners = [x // d for x in (a_low, a_high) for d in divisors] + [0] * (b_low <= 0 <= b_high)
        quotient = self._derive("quotient", a, b, min(corners), max(corners))
        left = self._derive("remainder", a, b, min(b_low + 1, 0), max(b_high - 1, 0))
        self._require("zero", plus(plus(a, self._times(quotient, b), -1), left, -1), defining=True)
        self._require("nonnegative", self._signed_by(left, b), defining=True)
        self._require("nonnegative", plus(self._signed_by(plus(b, left, -1), b), _UNIT, -1), defining=True)
        return quotient, left

    def _whole(self, value: Ratio) -> Form:
        """The value, which must be a whole number."""
        if value.bottom == _UNIT:
            return value.top
        quotient, left = self._divide(*value)
        self._require("zero", left)
        return quotient

    def compare(self, comparison: Comparison) -> None:
        terms, sign = signed_terms(comparison), comparison.sign
        top, bottom = self._difference(terms)
        if sign in ("=", "!="):
            self._require("zero" if sign == "=" else "nonzero", top)
        else:
            margin = self._signed_by(scaled(top, -1 if "<" in sign else 1), bottom)
            self._require("nonnegative", margin if "=" in sign else plus(margin, _UNIT, -1))

    def _difference(self, terms: Sum) -> Ratio:
        """A value with the sign of the sum. It is capped on one side or the other if there is a power to cap."""
        if all([type(term) is str for term in terms.added + terms.subtracted]):  # noqa: C419 - a list is quicker here
            return self._sum(terms, None)
        terms = _without_brackets(terms)
        if self._can_cap(terms):
            return self._sum(terms, 1)
        negated = Sum(terms.subtracted, terms.added)
        if self._can_cap(negated):
            top, bottom = self._sum(negated, 1)
            return Ratio(scaled(top, -1), bottom)
        return self._sum(terms, None)

    def _can_cap(self, terms: Sum) -> bool:
        """Whether an added term has a power or factorial, and capping keeps the sum within the limit of size."""
        if not any(map(_explodes, terms.added)):
            return False
        # A system of its own, so that a trial that fails leaves nothing behind.
        trial = _Lowering(System(self.system.base, self.system.nonzero))
        try:
            trial._sum(terms, 1)
        except _TooLargeError:
            return False
        return True

    def condition(self, condition: Condition) -> None:
        value = self._whole(self.value(condition.of))
        if condition.name == "prime":
            self._require("prime", value)
        elif condition.name in ("odd", "even"):
            self._require("zero", plus(self._divide(value, constant(2))[1], constant(condition.name == "odd"), -1))
        else:
            degree = 2 if condition.name == "square" else 3
            low, high = self.system.bounds(value)
            most = isqrt(max(high, 0)) if degree == 2 else 1 << max(-low, high).bit_length() // 3 + 1
            root = self._derive("root", value, constant(degree), -most if degree == 3 and low < 0 else 0, most)
            self._require("zero", plus(value, self._product([root] * degree), -1))

    def value(self, node: Expression, cap: int | None = None) -> Ratio:
        """Exact, unless the value is `cap` or more: then it is only sure to be that too."""
        if isinstance(node, int):
            return Ratio(constant(node))
        if isinstance(node, str):
            return self._sum(Sum((node,)), None)
        if isinstance(node, Sum):
            return self._sum(node, cap)
        if cap is not None and not _is_natural(node):
            cap = None
        if isinstance(node, Product):
            return self._chain(node, cap)
        return self._power(node, cap) if isinstance(node, Power) else self._factorial(node, cap)

    def _sum(self, node: Sum, cap: int | None) -> Ratio:
        base = self.system.base
        form: Form = {}
        others = []
        for sign, terms in ((1, node.added), (-1, node.subtracted)):
            for term in terms:
                if isinstance(term, str):
                    place = sign
                    for symbol in reversed(term):
                        form[symbol] = form.get(symbol, 0) + place
                        place *= base
                else:
                    others.append((sign, term))
        if not _LITERALS.isdisjoint(form):
            form[ONE] = sum(int(digit) * form.pop(digit) for digit in _LITERALS.intersection(form))
        total = Ratio(form if all(form.values()) else plus(form, {}))
        capped = []
        for sign, term in others:
            if cap is not None and sign > 0 and _explodes(term) and _is_natural(term):
                capped.append(term)
            else:
                total = self._add(total, self.value(term), sign)
        # These come last, since each one's cap must outweigh all that the other terms can take away.
        for term in capped:
            total = self._add(total, self.value(term, (cap or 0) + self._deficit(total)), 1)
        return total

    def _deficit(self, value: Ratio) -> int:
        low, high = self.system.bounds(value.top)
        return max(-low, 0 if value.bottom == _UNIT else high, 0)

    def _add(self, x: Ratio, y: Ratio, sign: int) -> Ratio:
        if x.bottom == y.bottom:
            return Ratio(plus(x.top, y.top, sign), x.bottom)
        top = plus(self._times(x.top, y.bottom), self._times(y.top, x.bottom), sign)
        return Ratio(top, self._times(x.bottom, y.bottom))

    def _chain(self, node: Product, cap: int | None) -> Ratio:
        tops, bottoms = map(list, zip(self.value(node.first, cap)))
        for sign, factor in node.rest:
            top, bottom = self.value(factor, cap)
            if sign != "*":
                self._require("nonzero", top)
            if sign in ("*", "/"):
                tops.append(top if sign == "*" else bottom)
                bottoms.append(bottom if sign == "*" else top)
                continue
            quotient, left = self._divide(self._product([*tops, bottom]), self._product([*bottoms, top]))
            tops, bottoms = ([quotient], []) if sign == "//" else ([left], [*bottoms, bottom])
        return Ratio(self._product(tops), self._product(bottoms))

    def _power(self, node: Power, cap: int | None) -> Ratio:
        top, bottom = self.value(node.base, cap and max(cap, 2))
        exponent, under = self.value(node.exponent, cap and cap.bit_length() + 1)
        if is_constant(exponent) and is_constant(under) and under and not exponent.get(ONE, 0) % under[ONE]:
            exponent = constant(exponent.get(ONE, 0) // under[ONE])
        elif under != _UNIT:
            raise PuzzleError(finding=Unsupported("fractional-exponent"))
        inverse = scaled(exponent, -1)
        result = Ratio(
            self._times(self._raise(top, exponent, cap), self._raise(bottom, inverse, None)),
            self._times(self._raise(bottom, exponent, None), self._raise(top, inverse, None)),
        )
        self._require("nonzero", result.bottom)
        return result

    def _raise(self, base: Form, exponent: Form, cap: int | None) -> Form:
        (low, high), (least, most) = self.system.bounds(base), self.system.bounds(exponent)
        if most <= 0 or base == _UNIT:
            return _UNIT
        if least == most <= _MULTIPLIED_OUT:
            return self._product([base] * most)
        size = max(-low, high, 1)
        if cap is None and (size.bit_length() - 1) * most > limits.VALUE_BITS:
            raise _TooLargeError
        largest = capped_power(size, most, cap)
        smallest = -largest if low < 0 else capped_power(low, least, cap) if low else 0
        return self._derive("power", base, exponent, smallest, largest, cap)

    def _factorial(self, node: Factorial, cap: int | None) -> Ratio:
        value = self._whole(self.value(node.of, cap and cap.bit_length() + 3))
        self._require("nonnegative", value)
        low, high = self.system.bounds(value)
        if cap is None and high > limits.VALUE_DIGITS:
            raise _TooLargeError
        return Ratio(self._derive("factorial", value, {}, capped_factorial(low, cap), capped_factorial(high, cap), cap))
