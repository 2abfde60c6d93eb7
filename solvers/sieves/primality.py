"""Which of many values are prime: by a table if they are small, and else by GMP's test."""

from functools import cache
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.arithmetic.lowering.primes import prime_flags
from solekey.model.deadline import Deadline
from solekey.solvers.sieves.shapes import SMALL_BELOW

# Values below this are looked up in a table of primes, which so takes at most 16 MB.
_PRIME_TABLE_BELOW = 10**7
# One look-up tells if any of these divides a value, which spares the test for four values in five.
_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17)
_WHEEL = prod(_SMALL_PRIMES)
# Small values tested for primality between two looks at the deadline. A test takes microseconds.
_PRIME_TESTS_AT_ONCE = 4096


def are_prime(values: Any, deadline: Deadline) -> Any:
    """`values` is one integer, or an array of them in int64 or as Python's own. The answer has the same shape."""
    dtype = getattr(values, "dtype", object)
    # Negative numbers are not prime, and neither is 0.
    values = np.maximum(np.asarray(values, dtype), 0, dtype=dtype)
    largest = int(np.max(values, initial=1))
    if largest < _PRIME_TABLE_BELOW:
        # Sizes are powers of two, so that few tables are ever made.
        return prime_flags(1 << largest.bit_length())[np.asarray(values, np.intp)]

    # This is `values % _WHEEL`, but NumPy divides by a constant faster than it takes a remainder.
    residues = np.asarray(values - values // _WHEEL * _WHEEL, np.intp)
    worth_testing = np.asarray(_coprime_to_wheel()[residues] | (values <= _SMALL_PRIMES[-1]), bool)
    # A test can take a second on the longest value.
    at_once = _PRIME_TESTS_AT_ONCE if largest < SMALL_BELOW else 1
    prime = np.zeros(worth_testing.shape, bool)
    prime[worth_testing] = _test_primality(np.asarray(values)[worth_testing].tolist(), at_once, deadline)
    return prime


@cache
def _coprime_to_wheel() -> NDArray[np.bool_]:
    """For each residue, whether none of the small primes divides it."""
    is_coprime = np.ones(_WHEEL, bool)
    for prime in _SMALL_PRIMES:
        is_coprime[::prime] = False
    return is_coprime


def _test_primality(numbers: list[int], at_once: int, deadline: Deadline) -> list[bool]:
    import gmpy2

    results: list[bool] = []
    for start in range(0, len(numbers), at_once):
        deadline.check()
        results += map(gmpy2.is_prime, numbers[start : start + at_once])
    return results
