import random
from functools import partial

import pytest
from oracle import DIGITS, Choices, Decimals, OtherRules, RandomCodeword, RandomCryptarithm, Towers
from other_solvers import dimacs_models, mapped, smt_models

import solekey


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
