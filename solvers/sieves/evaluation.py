"""Forms worked out over arrays of digits: exactly, modulo something, or as bounds.

Arrays are int64 only where the forms' bounds show that nothing can wrap. Otherwise they hold Python's integers.
"""

from collections.abc import Callable, Mapping
from functools import cache
from math import gcd
from typing import Any, TypeAlias

import numpy as np

from solekey.encoders.arithmetic.lowering import capped_factorial, capped_power
from solekey.encoders.arithmetic.polynomials import ONE, Derived, Form, System, Test
from solekey.model.deadline import Deadline

# An array, or one integer that stands for every key.
Values: TypeAlias = Any

_ROOM = 1 << 62
_PRIME_TABLE = 10**7


class Shapes:
    """What can be known of a system's forms before any digit is."""

    def __init__(self, system: System) -> None:
        self.system = system
        self._needs = cache(self._variable_needs)
        self._small = cache(self._variable_small)

    def needs(self, form: Form, modulus: int = 0) -> frozenset[str]:
        """The symbols that decide a form's value, or its remainder."""
        symbols = {v for v, c in form.items() if len(v) == 1 and (not modulus or c % modulus)}
        for variable, coefficient in form.items():
            if len(variable) > 1 and (not modulus or coefficient % modulus):
                symbols |= self._needs(variable, modulus and modulus // gcd(modulus, coefficient))
        return frozenset(symbols)

    def _variable_needs(self, variable: str, modulus: int) -> frozenset[str]:
        derived = self.system.derived[variable]
        modulus *= derived.operation == "times"
        return self.needs(derived.a, modulus) | self.needs(derived.b, modulus)

    def small(self, form: Form) -> bool:
        """Whether int64 holds every value on the way to a form's."""
        return self.system.size(form) < _ROOM and all(self._small(v) for v in form if len(v) > 1)

    def _variable_small(self, variable: str) -> bool:
        derived = self.system.derived[variable]
        return max(-derived.low, derived.high) < _ROOM and self.small(derived.a) and self.small(derived.b)


def _each(function: Callable[..., Any], kind: type, *arguments: Values) -> Values:
    """A function of Python's integers, called once for each different set of arguments."""
    arrays = np.broadcast_arrays(*(np.asarray(argument, object) for argument in arguments))
    results = list(map(cache(function), *(array.ravel().tolist() for array in arrays)))
    return np.array(results, kind).reshape(arrays[0].shape)


def _root(value: int, degree: int) -> int:
    import gmpy2

    return int(gmpy2.iroot(abs(value), degree)[0]) * (1 if value >= 0 else -(degree % 2))


def _apply(derived: Derived, a: Values, b: Values, kind: type) -> Values:
    match derived.operation:
        case "times":
            return a * b
        case "quotient":
            return a // (b + (b == 0)) * (b != 0)
        case "remainder":
            return a % (b + (b == 0))
        case "root":
            return _each(_root, kind, a, b)
        case "power":
            return _each(lambda base, exponent: capped_power(base, exponent, derived.cap), kind, a, b)
    return _each(lambda value: capped_factorial(value, derived.cap), kind, a)


class Evaluation:
    """The last symbol's digits may lie along an axis of their own.

    A symbol with no digits counts as the least that it can be. A 0 that it cannot be might make int64 wrap.
    """

    def __init__(self, system: System, digits: Mapping[str, Values], small: bool, deadline: Deadline) -> None:
        self._system, self._digits, self._deadline = system, digits, deadline
        self._kind: type = np.int64 if small else object
        self._exact: dict[str, Values] = {ONE: 1}
        self._residues: dict[tuple[str, int], Values] = {}
        self._bounds: dict[str, tuple[Values, Values]] = {}

    def _total(self, terms: list[tuple[int, Values]]) -> Values:
        total: Values = 0
        # The widest last, so that the others are added before they are broadcast.
        for coefficient, values in sorted(terms, key=lambda term: getattr(term[1], "ndim", 0)):
            total = total + (values if coefficient == 1 else coefficient * values)
        return total

    def value(self, form: Form) -> Values:
        return self._total([(c, self._variable(v)) for v, c in form.items()])

    def _variable(self, variable: str) -> Values:
        if variable not in self._exact:
            if derived := self._system.derived.get(variable):
                a, b = self.value(derived.a), self.value(derived.b)
                self._deadline.check()
                self._exact[variable] = _apply(derived, a, b, self._kind)
            elif variable in self._digits:
                self._exact[variable] = self._digits[variable].astype(self._kind, copy=False)
            else:
                self._exact[variable] = self._system.range_of(variable)[0]
        return self._exact[variable]

    def residue(self, form: Form, modulus: int) -> Values:
        self._deadline.check()
        terms = []
        for variable, coefficient in form.items():
            if coefficient := coefficient % modulus:
                values = self._variable_residue(variable, modulus // gcd(modulus, coefficient))
                # Two residues must multiply without wrapping.
                values = np.asarray(values).astype(np.int64 if modulus < 1 << 31 else object, copy=False)
                terms.append((1, coefficient * values % modulus) if len(variable) > 1 else (coefficient, values))
        return self._total(terms) % modulus

    def _variable_residue(self, variable: str, modulus: int) -> Values:
        if (variable, modulus) not in self._residues:
            derived = self._system.derived.get(variable)
            if derived and derived.operation == "times":
                values = self.residue(derived.a, modulus) * self.residue(derived.b, modulus) % modulus
            else:
                values = self._variable(variable) % modulus if derived else self._digits.get(variable, 1)
            self._residues[variable, modulus] = values
        return self._residues[variable, modulus]

    def bounds(self, form: Form) -> tuple[Values, Values]:
        """The least and greatest value, whatever the symbols with no digits turn out to be."""
        known = self._total([(c, self._variable(v)) for v, c in form.items() if v in self._digits])
        ends = [(c, self._variable_bounds(v)) for v, c in form.items() if v not in self._digits]
        low, high = (
            self._total([(c, both[(c > 0) == top]) for c, both in ends] + [(1, known)]) for top in (False, True)
        )
        return low, high

    def _variable_bounds(self, variable: str) -> tuple[Values, Values]:
        derived = self._system.derived.get(variable)
        if (
            not derived
            or derived.operation != "times"
            or min(self._system.bounds(derived.a) + self._system.bounds(derived.b)) < 0
        ):
            return self._system.range_of(variable)
        if variable not in self._bounds:
            (a_low, a_high), (b_low, b_high) = self.bounds(derived.a), self.bounds(derived.b)
            self._deadline.check()
            self._bounds[variable] = a_low * b_low, a_high * b_high
        return self._bounds[variable]


@cache
def _primes_below(limit: int) -> Values:
    prime = np.ones(limit, bool)
    prime[:2] = False
    for n in range(2, int(limit**0.5) + 1):
        if prime[n]:
            prime[n * n :: n] = False
    return prime


def _are_prime(numbers: list[int], largest: int, deadline: Deadline) -> list[bool]:
    import gmpy2

    # A test takes microseconds on a machine integer, and up to a second on the longest value.
    at_once = 4096 if largest < _ROOM else 1
    results: list[bool] = []
    for start in range(0, len(numbers), at_once):
        deadline.check()
        results += map(gmpy2.is_prime, numbers[start : start + at_once])
    return results


def passes(test: Test, values: Values, deadline: Deadline) -> Values:
    if test != "prime":
        return values == 0 if test == "zero" else values != 0 if test == "nonzero" else values >= 0
    values = np.maximum(np.asarray(values, getattr(values, "dtype", object)), 0, dtype=getattr(values, "dtype", object))
    if (largest := int(np.max(values, initial=1))) < _PRIME_TABLE:
        return _primes_below(1 << largest.bit_length())[np.asarray(values, np.intp)]
    likely = np.asarray((values % 2 > 0) & (values % 3 > 0) & (values % 5 > 0) & (values % 7 > 0) | (values <= 7), bool)
    prime = np.zeros(likely.shape, bool)
    prime[likely] = _are_prime(np.asarray(values)[likely].tolist(), largest, deadline)
    return prime
