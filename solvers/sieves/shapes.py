"""What can be known of a system's forms before any digit is: which symbols they need, and whether int64 holds them."""

from functools import cache
from math import gcd

from solekey.encoders.arithmetic.lowering.polynomials import ONE, LinearForm, System

# A value of less than this size is small: int64 holds it, and the sum of two such.
SMALL_BELOW = 1 << 62
# As a modulus, it stands for the value itself. (Numbers that are congruent modulo 0 are equal.)
EXACT = 0


class Shapes:
    def __init__(self, system: System) -> None:
        self.system = system
        self._cached_needs = cache(self._derived_needs)
        self._cached_is_small = cache(self._derived_is_small)

    def needs(self, form: LinearForm, modulus: int = EXACT) -> frozenset[str]:
        """The symbols that decide a form's value, or its remainder."""
        symbols: set[str] = set()
        derived = self.system.derived
        for variable, coefficient in form.items():
            if modulus != EXACT and coefficient % modulus == 0:
                continue
            if variable in derived:
                # Modulo 1000, the term 100 * x needs x only modulo 10.
                inner_modulus = EXACT if modulus == EXACT else modulus // gcd(modulus, coefficient)
                symbols |= self._cached_needs(variable, inner_modulus)
            elif variable != ONE:
                symbols.add(variable)
        return frozenset(symbols)

    def _derived_needs(self, variable: str, modulus: int) -> frozenset[str]:
        derived = self.system.derived[variable]
        # Only a product's remainder follows from its operands' remainders.
        if derived.operation != "times":
            modulus = EXACT
        return self.needs(derived.a, modulus) | self.needs(derived.b, modulus)

    def is_small(self, form: LinearForm) -> bool:
        """Whether int64 holds every value on the way to a form's."""
        if self.system.size(form) >= SMALL_BELOW:
            return False
        return all(self._cached_is_small(variable) for variable in form if variable in self.system.derived)

    def _derived_is_small(self, variable: str) -> bool:
        derived = self.system.derived[variable]
        return max(-derived.low, derived.high) < SMALL_BELOW and self.is_small(derived.a) and self.is_small(derived.b)
