"""Tables of small primes, by the sieve of Eratosthenes."""

from functools import cache
from math import isqrt

import numpy as np
from numpy.typing import NDArray


@cache
def prime_flags(limit: int) -> NDArray[np.bool_]:
    """For each n below `limit`, whether it is prime. The array is read-only, since every caller gets the same one."""
    is_prime = np.ones(limit, bool)
    is_prime[:2] = False
    for n in range(2, isqrt(limit) + 1):
        if is_prime[n]:
            is_prime[n * n :: n] = False
    is_prime.flags.writeable = False
    return is_prime


def primes_up_to(limit: int) -> list[int]:
    """In order, with `limit` itself if it is prime."""
    primes: list[int] = np.flatnonzero(prime_flags(limit + 1)).tolist()
    return primes
