"""`largest` and `smallest` agree with brute force, on both routes."""

import random

import pytest
from oracle import RandomCryptarithm
from oracle_trees import value_or_none, written

import solekey
from solekey.explain.arithmetic import extremes
from solekey.model.cryptarithm import DIGITS


def puzzle_with_several_solutions(rng):
    while True:
        puzzle = RandomCryptarithm(rng, linear=rng.random() < 0.6)
        if len(puzzle.letters) > 1 and len(solutions := puzzle.solutions()) > 4:
            return puzzle, solutions


@pytest.mark.parametrize("route", [{}, {"sieve": False}, {"solver": "z3"}], ids=["sieve", "solver", "z3"])
@pytest.mark.parametrize("seed", range(12))
def test_against_brute_force(seed, route, monkeypatch):
    # So that the first round does not settle it.
    monkeypatch.setattr(extremes, "_SAMPLE_OF_SIEVE", 1)
    monkeypatch.setattr(extremes, "_SAMPLE_OF_SOLVER", 1)
    rng = random.Random(seed)
    puzzle, solutions = puzzle_with_several_solutions(rng)
    first, second = rng.sample(puzzle.letters, 2)
    tree = (rng.choice("+-*/"), first + second, ("-", second, first))

    def value(spelling):
        return value_or_none(tree, dict(zip(puzzle.symbols, map(DIGITS.index, spelling))), puzzle.base)

    values = [value(spelling) for spelling in solutions]
    text = written(tree, minimal=False)
    for name, best in (("largest", max), ("smallest", min)):
        result = solekey.solve(puzzle.text, **{name: text}, **puzzle.options, **route)
        assert result.answers == {text: [str(best(values))]}, puzzle.text
        assert result.solutions[0].spelling in solutions and value(result.solutions[0].spelling) == best(values)


def test_solutions_that_divide_by_zero_are_passed_over():
    assert solekey.solve("A + B = C", largest="C / (A - 1)").answers == {"C / (A - 1)": ["9"]}
    assert solekey.solve("A + B = C", largest="C / (A - A)").answers == {"C / (A - A)": ["undefined"]}


@pytest.mark.slow
def test_it_does_not_list_the_solutions():
    result = solekey.solve("ABCD???? + ???????? = ????????", smallest="ABCD - 2 * DCBA", timeout=30)
    assert result.answers == {"ABCD - 2 * DCBA": [str(1089 - 2 * 9801)]}


def test_with_no_solution_there_is_no_value():
    result = solekey.solve("AB + AB = BA", largest="A")
    assert (result.verdict, result.answers) == ("none", {})


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"largest": "A", "smallest": "B"}, "both"),
        ({"largest": "Z"}, "not a letter"),
        ({"largest": "√A"}, "irrational"),
    ],
)
def test_bad_questions(asked, cause):
    with pytest.raises(solekey.PuzzleError, match=cause):
        solekey.solve("A + B = C", **asked)
