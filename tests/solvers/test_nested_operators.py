"""Every operator inside and beside every other, and ways of writing a puzzle that must not change its solutions."""

import random
from itertools import product

import pytest
from oracle import Cryptarithm, Lookalikes, RandomCryptarithm, Towers, meeting, spelt
from oracle_runs import SEEDS, found, sampled
from oracle_trees import BINARY, CONDITIONS, OPERATORS, UNARY, renamed, reordered, value_or_none, written

import solekey

BASE = 4


def applied(name, first, second):
    return (name, first) if name in UNARY else (name, first, second)


def nestings():
    for outer, inner in product(OPERATORS, repeat=2):
        yield applied(outer, applied(inner, "a", "b"), "c")
        # An exponent that may be a fraction is refused.
        if outer in BINARY and (outer, inner) != ("^", "/"):
            yield outer, "a", applied(inner, "b", "c")


def neighbours():
    for first, second in product(BINARY, repeat=2):
        yield "+", (first, "a", "b"), (second, "a", "b")
        for wrapper in UNARY:
            yield "+", (first, (wrapper, "a"), (wrapper, "b")), (second, "a", "b")


def values_of(tree):
    """Each value that it can have, in rising order, with a key that gives it."""
    keys = Cryptarithm([("=", tree, 0)], BASE, "lone_zero").keys()
    by_value = {value_or_none(tree, key, BASE): key for key in keys}
    by_value.pop(None, None)
    return sorted(by_value.items())


def middle(tree):
    values = values_of(tree)
    return values[len(values) // 2]


def agrees_on_every_value(tree):
    for number, _ in values_of(tree):
        agrees(("=", tree, spelt(number, {}, BASE)), minimal=True)
    for sign, minimal in product(["<=", ">="], [True, False]):
        agrees((sign, tree, spelt(middle(tree)[0], {}, BASE)), minimal)


def agrees(clue, minimal, **options):
    puzzle = Cryptarithm([clue], BASE, "lone_zero", minimal=minimal)
    expected = sorted(puzzle.solutions())
    assert expected, puzzle.text
    assert found(puzzle, **options) == expected, puzzle.text


def name_of(tree):
    return written(tree, minimal=False, space="")


@pytest.mark.parametrize("tree", sampled(nestings()), ids=name_of)
def test_every_operator_inside_every_other(tree):
    agrees_on_every_value(tree)
    agrees((">=", tree, spelt(middle(tree)[0], {}, BASE)), minimal=True, solver="z3")


@pytest.mark.parametrize("tree", sampled(neighbours()), ids=name_of)
def test_every_operator_beside_every_other(tree):
    agrees_on_every_value(tree)


@pytest.mark.parametrize("condition", CONDITIONS)
@pytest.mark.parametrize("name", sampled(OPERATORS))
def test_every_operator_inside_every_condition(name, condition):
    tree = applied(name, ("-", "ab", "c") if name not in ("^", "!", "digitsum") else "a", "c")
    key = middle(tree)[1]
    for solver in (None, "z3", "minisat22"):
        agrees(meeting(condition, tree, key, BASE), minimal=True, solver=solver)


@pytest.mark.parametrize("decimal", ["a.b", ".(ab)", ".a(b)"])
@pytest.mark.parametrize("name", sampled(BINARY))
def test_a_decimal_inside_every_operator(name, decimal):
    agrees_on_every_value((name, decimal, "c"))
    if name != "^":
        agrees_on_every_value((name, "c", decimal))


@pytest.mark.parametrize("condition", CONDITIONS)
@pytest.mark.parametrize("name", sampled(OPERATORS))
def test_every_operator_and_condition_under_not_and_or(name, condition):
    tree = applied(name, ("-", "ab", "cc") if name not in ("^", "!") else ("-", "a", "b"), "c")
    for solver in (None, "z3", "minisat22"):
        agrees(("or", ("not", (condition, tree)), ("and", ("=", "a", 1), ("=", "c", 0))), minimal=True, solver=solver)


def test_an_exponent_that_may_be_a_fraction_is_refused():
    with pytest.raises(solekey.PuzzleError, match="exponent must be a whole number"):
        solekey.solve("A ^ (B / C) = D")


def test_brackets_do_not_put_a_tower_past_the_limit():
    texts = ["A^B^C^D - E + F = 9", "(A^B^C^D - E) + F = 9", "0 - (E - (A^B^C^D + F)) = 9"]
    # A = 1, E = 0 and F = 8 will do, whatever B, C and D are.
    counts = {solekey.count(text, lone_zero=True).count for text in texts}
    assert len(counts) == 1
    assert counts.pop() >= 7 * 6 * 5


@pytest.mark.parametrize("family", [RandomCryptarithm, Lookalikes, Towers])
@pytest.mark.parametrize("seed", sampled(SEEDS[: len(SEEDS) // 4]))
def test_the_way_of_writing_never_changes_the_solutions(family, seed):
    rng = random.Random(f"writing {seed}")
    puzzle = family(rng)
    expected = puzzle.solutions()

    def solved(clues, minimal=True, space=" ", alphabet="abcde"):
        names = dict(zip("abcde", alphabet))
        texts = [written(renamed(clue, names), minimal, space) for clue in clues]
        options = puzzle.options | {"given": {names[letter]: digit for letter, digit in puzzle.given.items()}}
        spellings = set()
        for solution in solekey.solutions(f";{space}".join(texts), **options):
            digits = "".join(str(solution.key[names[letter].lower()]) for letter in puzzle.letters)
            spellings.add(digits + solution.spelling[len(digits) :])
        return spellings

    assert solved(puzzle.clues) == expected, puzzle.text
    assert solved(puzzle.clues, minimal=False) == expected, puzzle.text
    assert solved([reordered(clue) for clue in reversed(puzzle.clues)]) == expected, puzzle.text
    for space in ("", "   ", "\t"):
        assert solved(puzzle.clues, space=space) == expected, puzzle.text
    for letters in ("abcde", "KLMNOPQRSTUVWYZ", "αβγδεζжщюé"):
        assert solved(puzzle.clues, alphabet=rng.sample(letters, 5)) == expected, puzzle.text
