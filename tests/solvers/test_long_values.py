"""Long values neither wrap round nor outrun the time limit."""

import gmpy2
import pytest

import solekey
from solekey.model import deadline

TEN = "ABCDEFGHIJ"


@pytest.fixture
def primality_tests(monkeypatch):
    """The numbers tested so far. The clock stands still, except that each test takes a second."""
    tested, is_prime = [], gmpy2.is_prime

    def counted(number):
        tested.append(number)
        return is_prime(number)

    monkeypatch.setattr(gmpy2, "is_prime", counted)
    monkeypatch.setattr(deadline, "monotonic", lambda: len(tested))
    return tested


@pytest.mark.parametrize("command", [solekey.solve, solekey.count])
def test_the_sieve_stops_between_long_primality_tests(command, primality_tests):
    assert command(f"prime(1{TEN * 90})", timeout=5).verdict == "undecided"
    assert len(primality_tests) == 5


def test_the_exact_check_stops_between_long_primality_tests(primality_tests):
    # The sieve tests this prime once, and the exact check tests it again for every solution.
    result = solekey.solve(f"prime({2**521 - 1}); ABCD > 1", limit=1000, timeout=5)
    assert (result.verdict, result.count) == ("undecided", None)
    assert 0 < len(result.solutions) < len(primality_tests) < 50


@pytest.mark.parametrize("factors", range(16, 22))
def test_a_letter_with_no_digit_yet_does_not_make_the_last_column_wrap(factors):
    # A cannot be 0, so 9 - A is at most 8. With 0 standing in for it, the product would pass 64 bits.
    product = " * ".join(["(9 - A)"] * factors)
    for left, right in [(product, 8**factors), (f"{product} * B", 8**factors * 8)]:
        solutions = solekey.solutions(f"({left}) * 10 + B = {right * 10 + 8}")
        assert [solution.key for solution in solutions] == [{"a": 1, "b": 8}]
