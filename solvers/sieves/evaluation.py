"""Forms worked out over arrays of digits: exactly, modulo something, or as bounds by interval arithmetic.

Arrays are int64 only where the forms' bounds show that nothing can wrap. Otherwise they hold Python's integers.
"""

from collections.abc import Callable, Mapping
from functools import cache
from math import gcd
from typing import Any, TypeAlias

import numpy as np

from solekey.encoders.arithmetic.lowering.capping import capped_factorial, capped_power
from solekey.encoders.arithmetic.lowering.polynomials import ONE, Derived, LinearForm, System, Test
from solekey.model.deadline import Deadline
from solekey.solvers.sieves.primality import are_prime

# An array with a value for each key, or one integer that stands for every key.
Values: TypeAlias = Any

# Below this modulus, int64 holds the product of two residues.
_SMALL_MODULUS = 1 << 31


def _elementwise(function: Callable[..., Any], dtype: type, *arguments: Values) -> Values:
    """A function of Python's integers, called once for each different set of arguments."""
    arrays = np.broadcast_arrays(*(np.asarray(argument, object) for argument in arguments))
    flattened = [array.ravel().tolist() for array in arrays]
    results = list(map(cache(function), *flattened))
    return np.array(results, dtype).reshape(arrays[0].shape)


def _root(value: int, degree: int) -> int:
    """Rounded towards 0. A negative number has no even root, and gets 0."""
    import gmpy2

    root, _ = gmpy2.iroot(abs(value), degree)
    if value >= 0:
        return int(root)
    return -int(root) if degree % 2 == 1 else 0


def _where(condition: Values, if_true: int, if_false: Values) -> Values:
    """Like `np.where`, but a lone Python integer stays one, and so cannot wrap."""
    if np.ndim(condition) == 0:
        return if_true if condition else if_false
    return np.where(condition, if_true, if_false)


def _digit_sum(values: Values, base: int, deadline: Deadline) -> Values:
    rest = _where(values < 0, 0, values)
    total = rest * 0
    while np.any(rest):
        deadline.check()
        total = total + rest % base
        rest = rest // base
    return total


def _apply(derived: Derived, a: Values, b: Values, dtype: type, base: int, deadline: Deadline) -> Values:
    match derived.operation:
        case "times":
            return a * b
        case "quotient":
            # Division by 0 is defined to give 0, and a remainder of 0.
            by_zero = b == 0
            return _where(by_zero, 0, a // _where(by_zero, 1, b))
        case "remainder":
            return a % _where(b == 0, 1, b)
        case "digitsum":
            return _digit_sum(a, base, deadline)
        case "zero" | "nonzero" | "nonnegative" | "prime" | "nonprime" as test:
            return _where(passes(test, a, deadline), 1, 0)
        case "root":
            return _elementwise(_root, dtype, a, b)
        case "power":
            return _elementwise(lambda value, exponent: capped_power(value, exponent, derived.cap), dtype, a, b)
    return _elementwise(lambda value: capped_factorial(value, derived.cap), dtype, a)


def _axes(term: tuple[int, Values]) -> int:
    _, values = term
    return getattr(values, "ndim", 0)


def _total(terms: list[tuple[int, Values]]) -> Values:
    """The sum of each coefficient times its values."""
    total: Values = 0
    # Those with most axes come last, so that the others are added before they are broadcast.
    for coefficient, values in sorted(terms, key=_axes):
        total = total + (values if coefficient == 1 else coefficient * values)
    return total


class Evaluation:
    """The values of forms under many partial keys. It works each variable out once.

    A symbol's digits are an array [key]. Those of the newest symbol may be [choice, 1], which gives [choice, key].
    A symbol with no digits counts as the least that it can be. A 0 that it cannot be might make int64 wrap.
    """

    def __init__(self, system: System, digits: Mapping[str, Values], small: bool, deadline: Deadline) -> None:
        self._system = system
        self._digits = digits
        self._deadline = deadline
        self._dtype: type = np.int64 if small else object
        self._values: dict[str, Values] = {ONE: 1}
        self._residues: dict[tuple[str, int], Values] = {}
        self._bounds: dict[str, tuple[Values, Values]] = {}

    def value(self, form: LinearForm) -> Values:
        return _total([(coefficient, self._variable_value(variable)) for variable, coefficient in form.items()])

    def _variable_value(self, variable: str) -> Values:
        if variable in self._values:
            return self._values[variable]
        derived = self._system.derived.get(variable)
        if derived:
            a = self.value(derived.a)
            b = self.value(derived.b)
            self._deadline.check()
            values = _apply(derived, a, b, self._dtype, self._system.base, self._deadline)
        elif variable in self._digits:
            values = self._digits[variable].astype(self._dtype, copy=False)
        else:
            values, _ = self._system.range_of(variable)
        self._values[variable] = values
        return values

    def residue(self, form: LinearForm, modulus: int) -> Values:
        self._deadline.check()
        dtype = np.int64 if modulus < _SMALL_MODULUS else object
        terms = []
        for variable, coefficient in form.items():
            coefficient %= modulus
            if coefficient == 0:
                continue
            values = self._variable_residue(variable, modulus // gcd(modulus, coefficient))
            values = np.asarray(values).astype(dtype, copy=False)
            if variable in self._system.derived:
                # Both factors may be nearly as large as the modulus, so reduce the term before it is added.
                terms.append((1, coefficient * values % modulus))
            else:
                terms.append((coefficient, values))
        return _total(terms) % modulus

    def _variable_residue(self, variable: str, modulus: int) -> Values:
        if (variable, modulus) in self._residues:
            return self._residues[variable, modulus]
        derived = self._system.derived.get(variable)
        if not derived:
            # A variable with no digits is ONE, or a symbol that has no effect on this residue.
            values = self._digits.get(variable, 1)
        elif derived.operation == "times":
            values = self.residue(derived.a, modulus) * self.residue(derived.b, modulus) % modulus
        else:
            values = self._variable_value(variable) % modulus
        self._residues[variable, modulus] = values
        return values

    def bounds(self, form: LinearForm) -> tuple[Values, Values]:
        """The least and greatest value, whatever the symbols with no digits turn out to be."""
        known_terms = []
        low_terms = []
        high_terms = []
        for variable, coefficient in form.items():
            if variable in self._digits:
                known_terms.append((coefficient, self._variable_value(variable)))
                continue
            low, high = self._variable_bounds(variable)
            low_terms.append((coefficient, low if coefficient > 0 else high))
            high_terms.append((coefficient, high if coefficient > 0 else low))
        known = (1, _total(known_terms))
        return _total([*low_terms, known]), _total([*high_terms, known])

    def _variable_bounds(self, variable: str) -> tuple[Values, Values]:
        if variable in self._bounds:
            return self._bounds[variable]
        derived = self._system.derived.get(variable)
        # Known digits narrow only a product of factors that are never negative. All else keeps its whole range.
        if not derived or derived.operation != "times" or self._may_be_negative(derived):
            return self._system.range_of(variable)
        a_low, a_high = self.bounds(derived.a)
        b_low, b_high = self.bounds(derived.b)
        self._deadline.check()
        self._bounds[variable] = (a_low * b_low, a_high * b_high)
        return self._bounds[variable]

    def _may_be_negative(self, product: Derived) -> bool:
        """Whether either factor may."""
        a_low, _ = self._system.bounds(product.a)
        b_low, _ = self._system.bounds(product.b)
        return a_low < 0 or b_low < 0


def passes(test: Test, values: Values, deadline: Deadline) -> Values:
    """For each value, whether it passes a constraint's test."""
    match test:
        case "zero":
            return values == 0
        case "nonzero":
            return values != 0
        case "nonnegative":
            return values >= 0
        case "nonprime":
            return np.logical_not(are_prime(values, deadline))
    return are_prime(values, deadline)
