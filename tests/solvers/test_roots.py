"""A puzzle with roots is refused, or has the solutions that real numbers give it."""

import random
from decimal import Context, Decimal
from fractions import Fraction
from itertools import product

import pytest
from oracle import DIGITS, Cryptarithm, spelt
from oracle_runs import SEEDS, found, sampled
from oracle_trees import BINARY, COMPARISONS, CONDITIONS, OPERATORS, UNARY, digit_sum, value, written

import solekey

BASE = 10
ROOTS = {"√": 2, "∛": 3}
PRECISE = Context(prec=80)


def snapped(number):
    """What is this near to a simple fraction is that fraction."""
    simple = Fraction(number).limit_denominator(10**12)
    return simple if abs(number - simple) < Fraction(1, 10**50) else number


def real(tree, key):
    """Its value to 80 digits. Unlike the product, it carries on with a root that is irrational."""
    if not isinstance(tree, tuple):
        return value(tree, key, BASE)
    name, *operands = tree
    numbers = [real(operand, key) for operand in operands]
    first = numbers[0]
    if name in ROOTS:
        if first < 0 and name == "√":
            raise ArithmeticError
        size = PRECISE.divide(abs(first.numerator), first.denominator)
        root = Fraction(PRECISE.power(size, PRECISE.divide(1, Decimal(ROOTS[name]))))
        return snapped(root if first >= 0 else -root)
    if name in COMPARISONS:
        return COMPARISONS[name](snapped(first - numbers[1]), 0)
    if name in CONDITIONS:
        return first.denominator == 1 and CONDITIONS[name](int(first))
    return digit_sum(first, BASE) if name == "digitsum" else snapped(OPERATORS[name](*numbers))


def real_or_none(tree, key):
    try:
        return real(tree, key)
    except ArithmeticError:
        return None


def is_solved(clue, zeros="", routes=(True,)):
    """False if it is refused."""
    puzzle = Cryptarithm([clue], BASE, zeros)
    try:
        results = [found(puzzle, sieve=sieve) for sieve in routes]
    except solekey.PuzzleError as error:
        results = error.cause
    if isinstance(results, str):
        assert "irrational" in results or "exponent must be" in results, puzzle.text
        return False
    allowed = puzzle.keys()
    keys = [key for key in allowed if real_or_none(clue, key)]
    expected = sorted("".join(DIGITS[key[symbol]] for symbol in puzzle.symbols) for key in keys)
    assert results == [expected] * len(routes), puzzle.text
    return True


def with_a_solution(tree):
    """An equation that gives it a rational value which it can have."""
    keys = Cryptarithm([tree], BASE).keys()
    numbers = {real_or_none(tree, key) for key in keys} - {None}
    rational = sorted(number for number in numbers if number.denominator < 10**12)
    return "=", tree, spelt(rational[len(rational) // 2], {}, BASE)


@pytest.mark.parametrize(("root", "name"), list(product(ROOTS, [*OPERATORS, *ROOTS])))
def test_a_root_inside_and_outside_every_operator(root, name):
    around = (root, (name, "a", "b") if name in BINARY else (name, ("-", "a", "b")))
    assert is_solved(with_a_solution(around), routes=(True, False) if name != "^" else (True,))
    inside = (name, (root, "a"), "b") if name in BINARY else (name, (root, "a"))
    # These can make an irrational number rational.
    assert is_solved(with_a_solution(inside), routes=(True, False)) == (name not in ("//", "%", "^"))


@pytest.mark.parametrize(
    ("clue", "zeros", "solved"),
    [
        (("=", ("+", ("√", "a"), ("∛", "b")), 4), "", True),
        (("=", ("+", ("*", 2, ("√", "a")), ("√", "b")), 7), "", True),
        (("=", ("-", ("√", "ab"), ("√", "b")), "a"), "", True),
        (("=", ("√", ("/", ("-", "a", 9), ("-", "b", 9))), ("/", 1, 2)), "", True),
        (("prime", ("√", "ab")), "", True),
        (("=", ("-", ("√", "ab"), ("√", "b")), "c"), "lone_zero", False),
        (("=", ("*", "a", ("√", "b")), 0), "lone_zero", False),
        (("=", ("+", ("∛", ("-", "a", 5)), ("∛", "b")), 0), "", False),
        (("=", ("+", ("√", "a"), ("√", "b")), ("√", 18)), "", False),
        (("=", ("*", ("√", "a"), ("√", "b")), 4), "", False),
        (("<", ("√", "a"), "b"), "", False),
        (("!=", ("√", "a"), "b"), "", False),
        (("not", ("odd", ("√", "a"))), "", False),
    ],
    ids=lambda each: written(each, minimal=True) if isinstance(each, tuple) else None,
)
def test_only_what_an_irrational_root_could_meet_is_refused(clue, zeros, solved):
    assert is_solved(clue, zeros, routes=(True, False)) == solved


@pytest.mark.parametrize("seed", sampled(SEEDS))
def test_random_clues_with_roots(seed):
    rng = random.Random(f"roots {seed}")

    def tree(depth):
        if not depth:
            return rng.choice(["a", "b", "a", "ab", 2])
        name = rng.choice(["√", "√", "√", "∛", "+", "-", "*", "/", "neg", "digitsum"])
        return name, *(tree(depth - 1) for _ in range(2 if name not in (*UNARY, *ROOTS) else 1))

    is_solved(("=", ("+", tree(rng.randint(1, 3)), "a"), tree(rng.randint(0, 2))), rng.choice(["", "leading_zeros"]))
