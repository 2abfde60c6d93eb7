"""Arithmetic on linear forms, which builds up a system as it goes.

A sum of forms is a form. A product, a quotient or a power is not, so it becomes a derived variable of the system, with
bounds from interval arithmetic. The same operation on the same forms always gives the same variable.
"""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from solekey.encoders.arithmetic.lowering.capping import capped_factorial, capped_power
from solekey.encoders.arithmetic.lowering.polynomials import (
    ONE,
    UNIT,
    Constraint,
    Derived,
    LinearForm,
    Operation,
    System,
    Test,
    constant,
    is_constant,
    minus,
    plus,
    scaled,
)
from solekey.model import limits
from solekey.model.deadline import Deadline
from solekey.model.errors import PuzzleError
from solekey.model.expressions import Expression
from solekey.model.findings.arithmetic import Unsupported

# Constant exponents up to this are multiplied out, which lets a sieve work column by column.
_MOST_MULTIPLIED_OUT = 8
# Derived variables are evaluated by recursion, so their depth has a limit. It is that of the brackets, with room for
# the levels that a long product adds.
_MOST_DEPTH = limits.NESTING + 20


class TooLargeError(PuzzleError):
    def __init__(self) -> None:
        super().__init__(finding=Unsupported("value-size", limits.VALUE_DIGITS))


class SystemBuilder:
    def __init__(self, base: int, nonzero: set[str], deadline: Deadline | None = None) -> None:
        self.system = System(base, nonzero)
        self.deadline = deadline or Deadline()
        # The place among the puzzle's rules of the one that new constraints belong to.
        self.clue = 0
        # The powers so far that are roots, with their exponents.
        self.roots: dict[Expression, Fraction] = {}
        self._names: dict[object, str] = {}

    def trial(self) -> "SystemBuilder":
        """One with a system of its own, so that what is tried there leaves nothing behind."""
        return SystemBuilder(self.system.base, self.system.nonzero, self.deadline)

    def require(self, test: Test, form: LinearForm) -> None:
        if not self._follows_from_bounds(test, form):
            self.system.constraints.append(Constraint(test, form, self.clue))

    def require_any(self, ways: Iterable[Callable[[], None]]) -> None:
        """Each way is a function that requires things. All that one of them requires must hold."""
        system = self.system
        outer = system.constraints, system.definitions
        ways_that_hold: LinearForm = {}
        for way in ways:
            system.constraints, system.definitions = [], []
            way()
            # A definition goes with its way, since it cannot be met where that divides by 0.
            needs = system.constraints + system.definitions
            ways_that_hold = plus(ways_that_hold, self._flag_for_all(needs))
        system.constraints, system.definitions = outer
        self.require("nonnegative", minus(ways_that_hold, UNIT))

    def _flag_for_all(self, constraints: Sequence[Constraint]) -> LinearForm:
        passed: LinearForm = {}
        for test, form, _ in constraints:
            passed = plus(passed, self.derive(test, form, {}, 0, 1))
        if len(constraints) == 1:
            return passed
        return self.derive("nonnegative", minus(passed, constant(len(constraints))), {}, 0, 1)

    def _define(self, test: Test, form: LinearForm) -> None:
        if not self._follows_from_bounds(test, form):
            self.system.definitions.append(Constraint(test, form, self.clue))

    def _follows_from_bounds(self, test: Test, form: LinearForm) -> bool:
        if test not in ("nonzero", "nonnegative"):
            return False
        low, high = self.system.bounds(form)
        if test == "nonnegative":
            return low >= 0
        return low > 0 or high < 0

    def derive(
        self, operation: Operation, a: LinearForm, b: LinearForm, low: int, high: int, cap: int | None = None
    ) -> LinearForm:
        """The variable for an operation whose result lies from `low` to `high`."""
        self.deadline.check()
        if max(-low, high).bit_length() > limits.VALUE_BITS:
            raise TooLargeError
        if low == high:
            return constant(low)
        derived = self.system.derived
        depth = 1 + max((derived[variable].depth for variable in (*a, *b) if variable in derived), default=0)
        if depth > _MOST_DEPTH:
            raise PuzzleError(finding=Unsupported("nesting", limits.NESTING))
        signature = (operation, frozenset(a.items()), frozenset(b.items()), cap)
        if signature not in self._names:
            name = f"v{len(derived)}"
            self._names[signature] = name
            derived[name] = Derived(operation, a, b, cap, low, high, depth)
        return {self._names[signature]: 1}

    def times(self, a: LinearForm, b: LinearForm) -> LinearForm:
        if is_constant(a):
            return _scaled_within_limit(b, a.get(ONE, 0))
        if is_constant(b):
            return _scaled_within_limit(a, b.get(ONE, 0))
        corners = [x * y for x in self.system.bounds(a) for y in self.system.bounds(b)]
        low, high = min(corners), max(corners)
        if a == b:
            # A square is never negative.
            low = max(low, 0)
        return self.derive("times", a, b, low, high)

    def product(self, forms: Sequence[LinearForm]) -> LinearForm:
        """In halves, which keeps a long product shallow."""
        if not forms:
            return UNIT
        if len(forms) == 1:
            return forms[0]
        middle = len(forms) // 2
        return self.times(self.product(forms[:middle]), self.product(forms[middle:]))

    def signed_by(self, form: LinearForm, other: LinearForm) -> LinearForm:
        """A form with the sign of `form * other`, where `other` is not 0."""
        low, high = self.system.bounds(other)
        if low >= 0:
            return form
        if high <= 0:
            return scaled(form, -1)
        return self.times(form, other)

    def divide(self, dividend: LinearForm, divisor: LinearForm) -> tuple[LinearForm, LinearForm]:
        """The quotient and the remainder, as Python's `divmod` has them."""
        self.require("nonzero", divisor)
        quotient = self.derive("quotient", dividend, divisor, *self._quotient_bounds(dividend, divisor))
        low, high = self.system.bounds(divisor)
        remainder = self.derive("remainder", dividend, divisor, min(low + 1, 0), max(high - 1, 0))
        # dividend = quotient * divisor + remainder
        self._define("zero", minus(minus(dividend, self.times(quotient, divisor)), remainder))
        # The remainder has the divisor's sign, and is nearer to 0 by at least 1.
        self._define("nonnegative", self.signed_by(remainder, divisor))
        gap = self.signed_by(minus(divisor, remainder), divisor)
        self._define("nonnegative", minus(gap, UNIT))
        return quotient, remainder

    def _quotient_bounds(self, dividend: LinearForm, divisor: LinearForm) -> tuple[int, int]:
        low, high = self.system.bounds(divisor)
        # A quotient is at its extremes where the divisor is at its own, or is next to 0.
        divisors = [value for value in (low, high, -1, 1) if value != 0 and low <= value <= high]
        corners = [x // y for x in self.system.bounds(dividend) for y in divisors]
        if low <= 0 <= high:
            # What `Derived` makes of a division by 0.
            corners.append(0)
        return min(corners), max(corners)

    def power(self, base: LinearForm, exponent: LinearForm, cap: int | None) -> LinearForm:
        """A negative exponent counts as 0."""
        base_low, base_high = self.system.bounds(base)
        exponent_low, exponent_high = self.system.bounds(exponent)
        if exponent_high <= 0 or base == UNIT:
            return UNIT
        if exponent_low == exponent_high and exponent_high <= _MOST_MULTIPLIED_OUT:
            return self.product([base] * exponent_high)
        magnitude = max(-base_low, base_high, 1)
        if cap is None and (magnitude.bit_length() - 1) * exponent_high > limits.VALUE_BITS:
            raise TooLargeError
        high = capped_power(magnitude, exponent_high, cap)
        if base_low < 0:
            low = -high
        elif base_low == 0:
            low = 0
        else:
            low = capped_power(base_low, exponent_low, cap)
        return self.derive("power", base, exponent, low, high, cap)

    def root(self, value: LinearForm, degree: int) -> LinearForm:
        """Rounded towards 0. It is for the caller to pin it down."""
        import gmpy2

        low, high = self.system.bounds(value)
        least = -int(gmpy2.iroot(-low, degree)[0]) if low < 0 and degree % 2 == 1 else 0
        most = int(gmpy2.iroot(max(high, 0), degree)[0])
        return self.derive("root", value, constant(degree), least, most)

    def exact_root(self, value: LinearForm, degree: int) -> LinearForm:
        """The system then requires the value to have a whole root."""
        root = self.root(value, degree)
        self.require("zero", minus(value, self.product([root] * degree)))
        return root

    def digit_sum(self, value: LinearForm) -> LinearForm:
        self.require("nonnegative", value)
        _, high = self.system.bounds(value)
        most = 0
        while high > 0:
            most += min(high, self.system.base - 1)
            high //= self.system.base
        return self.derive("digitsum", value, {}, 0, most)

    def factorial(self, operand: LinearForm, cap: int | None) -> LinearForm:
        self.require("nonnegative", operand)
        low, high = self.system.bounds(operand)
        # From 25 up, n! has more than n digits.
        if cap is None and high > limits.VALUE_DIGITS:
            raise TooLargeError
        return self.derive("factorial", operand, {}, capped_factorial(low, cap), capped_factorial(high, cap), cap)


def _scaled_within_limit(form: LinearForm, factor: int) -> LinearForm:
    product = scaled(form, factor)
    if any(coefficient.bit_length() > limits.VALUE_BITS for coefficient in product.values()):
        raise TooLargeError
    return product
