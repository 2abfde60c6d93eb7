import random
from functools import partial
from itertools import product

import pytest
from oracle import DIGITS, Choices, Decimals, OtherRules, RandomCodeword, RandomCryptarithm, Towers
from other_solvers import dimacs_models, mapped, smt_models

import solekey
from solekey.encoders import cnf


def exported(make, count):
    """Puzzles with their solutions. Each has a few, except every sixth, which has none."""
    cases, rng = [], random.Random("export")
    while len(cases) < count:
        puzzle = make(rng)
        expected = sorted(puzzle.solutions())
        if len(expected) < 20 and bool(expected) != (len(cases) % 6 == 5):
            cases.append((puzzle, expected))
    return cases


class SmallBase(RandomCryptarithm):
    """cvc5 is slow on larger ones."""

    bases = linear_bases = (2, 3, 4)


class SmallChoices(SmallBase, Choices):
    pass


class SmallOtherRules(SmallBase, OtherRules):
    pass


@pytest.mark.parametrize(
    ("make", "count"),
    [
        (RandomCryptarithm, 36),
        (partial(RandomCryptarithm, linear=True), 18),
        (Towers, 6),
        (Choices, 8),
        (Decimals, 4),
        (OtherRules, 8),
    ],
    ids=["mixed", "sums", "towers", "choices", "decimals", "other rules"],
)
def test_glucose_agrees_on_exported_cryptarithms(make, count):
    for puzzle, expected in exported(make, count):
        dimacs = solekey.export(puzzle.text, "dimacs", **puzzle.options)
        models = dimacs_models(dimacs)
        assert sorted("".join(DIGITS[int(d)] for d in key.values()) for key in models) == expected, puzzle.text
        assert f"c p show {' '.join(map(str, mapped(dimacs)))} 0\n" in dimacs


@pytest.mark.parametrize(
    ("make", "count"),
    [(SmallBase, 24), (partial(SmallBase, linear=True), 12), (SmallChoices, 6), (SmallOtherRules, 6)],
    ids=["mixed", "sums", "choices", "other rules"],
)
def test_cvc5_agrees_on_exported_cryptarithms(make, count):
    for puzzle, expected in exported(make, count):
        models = smt_models(solekey.export(puzzle.text, "smt2", **puzzle.options))
        assert sorted("".join(DIGITS[d] for d in key.values()) for key in models) == expected, puzzle.text


def test_other_solvers_agree_on_exported_codewords(file):
    for i, (puzzle, expected) in enumerate(exported(RandomCodeword, 12)):
        options = {"words": file("\n".join(sorted(puzzle.words)), f"words{i}.txt"), **puzzle.options}
        models = dimacs_models(solekey.export(puzzle.text, "dimacs", **options))
        assert sorted("".join(key.values()) for key in models) == expected, puzzle.text
        models = smt_models(solekey.export(puzzle.text, "smt2", **options))
        assert {"".join(name[-1] for name, true in key.items() if true) for key in models} == set(expected), puzzle.text


def test_symbols_stay_text_in_smt():
    assert list(smt_models(solekey.export("Я + Я = ?; Я > 3", "smt2"))) == [{"u044f": 4, "blank1": 8}]


def test_a_sum_is_written_with_nothing_that_it_does_not_need():
    assert "Bool)" not in solekey.export("SEND + MORE = MONEY", "smt2")


@pytest.mark.parametrize("puzzle", ["AB * CD = EFA; A < B", "A^B = 81", "form: entries\n1 2 3\n"])
def test_every_clause_stands_under_a_comment(puzzle, file):
    lines = solekey.export(puzzle, "dimacs", words=file("cat\ndog\n")).splitlines()
    first_clause = next(place for place, line in enumerate(lines) if line[0] not in "cp")
    assert lines[first_clause - 1].startswith("c -- ")
    assert sum(line.startswith("c -- ") for line in lines) > 1


def test_a_formula_that_would_be_too_large_is_refused_and_z3_still_solves_it(monkeypatch):
    with pytest.raises(solekey.UndecidedError, match="limit of 400,000 clauses"):
        solekey.export("prime(ABCDEFGH)", "dimacs")
    monkeypatch.setattr(cnf, "_MOST_CLAUSES", 1000)
    with pytest.raises(solekey.UndecidedError, match="limit of 1,000 clauses"):
        solekey.export("SEND + MORE = MONEY", "dimacs")
    result = solekey.prove("SEND + MORE = MONEY")
    assert (result.passed, result.engine) == (True, "z3")


@pytest.mark.parametrize("base", [2, 3, 5, 7])
def test_bounds_on_logarithms_rule_out_no_product(base):
    numbers = range(base, base**2)
    expected = sum(a * b == c * d for a, b, c in product(numbers, repeat=3) for d in range(1, base))
    dimacs = solekey.export("AB * CD = EF * G", "dimacs", base=base, shared_digits=True)
    assert "sum of the logarithms" in dimacs
    assert len(dimacs_models(dimacs)) == expected
