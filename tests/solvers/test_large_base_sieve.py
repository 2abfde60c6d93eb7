"""Sums in bases above 16, against every way of giving digits to their letters."""

import random
from functools import partial
from itertools import permutations

import numpy as np
import pytest

import solekey
from solekey.model.deadline import Deadline
from solekey.solvers import digit_backends, digit_problem
from solekey.solvers.sieves import large_base
from solekey.solvers.sieves.linear import LinearEquation, barred_digits


def random_equation(rng, base):
    """Most have a planted solution. A few digits are allowed, so that brute force can take six letters."""
    letters = rng.randint(1, 6)
    allowed = sorted({0, base - 1, *rng.sample(range(base), rng.randint(letters, 7))})
    largest = rng.choice([2, base, base**3, 2**52])
    coefficients = [rng.randint(-largest, largest) for _ in range(letters)]
    planted = sum(map(int.__mul__, coefficients, rng.sample(allowed, letters)))
    nonzero = [rng.random() < 0.3 for _ in range(letters)]
    return LinearEquation(
        coefficients, planted + rng.choice([0, 0, 0, 1]), nonzero, {}, barred_digits(allowed, base)
    ), allowed


@pytest.mark.parametrize("work_per_ending", [0, 0.5, 10**9])
def test_against_brute_force(work_per_ending, monkeypatch):
    monkeypatch.setattr(large_base, "_WORK_PER_ENDING", work_per_ending)
    monkeypatch.setattr(large_base, "_LARGEST_CHUNK", 50)
    counts = set()
    for seed in range(80):
        rng = random.Random(seed)
        base = rng.randint(17, 36)
        equation, allowed = random_equation(rng, base)
        keys = np.array(list(permutations(allowed, len(equation.coefficients))))
        expected = keys[(keys @ equation.coefficients == equation.total) & keys[:, equation.nonzero].all(axis=1)]
        sieve = large_base.LargeBaseSieve(equation, base, Deadline())
        sieve.settles_within(rng.choice([0, 1000, 10**9]))
        assert sorted(key for block in sieve.blocks() for key in block.tolist()) == expected.tolist(), equation
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("build", [partial(digit_backends._large_base, tried=1e9), digit_backends._columns_if_cheap])
@pytest.mark.parametrize("base", [17, 23])
def test_a_sum_with_a_given_by_either_sieve(base, build, monkeypatch):
    monkeypatch.setattr(digit_problem, "SIEVES", [digit_backends.Route(lambda routing: True, build)])
    expected = [
        {"a": a, "b": b, "c": 3, "d": d}
        for a, b, d in permutations(set(range(base)) - {3}, 3)
        if a and b and d and (a * base + b) + (b * base + 3) + a == d * base + b
    ]
    found = [each.to_dict()["key"] for each in solekey.solutions("AB + BC + A = DB", base=base, given={"c": 3})]
    assert expected
    assert sorted(found, key=lambda key: (key["a"], key["b"])) == expected
