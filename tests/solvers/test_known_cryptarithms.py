"""Cryptarithms with known answers, by the sieves and by the solvers."""

import json

import pytest
from conftest import PUZZLES, SAMPLES

import solekey
from solekey.solvers.sieves import linear

MONEY = "SEND + MORE = MONEY"
LAYOUTS = json.loads((SAMPLES / "layouts.expected.json").read_text())


def texts(puzzle, **options):
    return sorted(solution.text for solution in solekey.solutions(puzzle, **options))


@pytest.mark.parametrize("puzzle", ["BASE + BALL = GAMES", "BASE BALL GAMES"])
def test_leading_zeros(puzzle):
    assert texts(puzzle) == ["7483 + 7455 = 14938"]
    assert len(texts(puzzle, leading_zeros=True)) == 3
    assert "2461 + 2455 = 04916" in texts(puzzle, leading_zeros=True)


@pytest.mark.parametrize("solver", [None, "z3", "minisat22"])
@pytest.mark.parametrize(
    ("puzzle", "count"),
    [
        ("T O + G O = O U T", 1),
        ("A x B = C", 4),
        ("AxB = C", 4),
        ("ab x c = bab", 0),
        ("AB X C = AAA", 1),
        ("X + X = Y", 4),
        ("A × B − C = D ÷ 2 · 2 + 60", 8),
        ("A² + B² = C²", 2),
        ("-A^2 = -B", 2),
        ("A^B^2 = CD", 1),
        ("A!=B", 72),
        ("A! = BCD", 2),
        ("(A < B < C) && (C <= 3)", 1),
        ("ODD + ODD = EVEN", 2),
        ("square(AB), odd(AB)", 3),
        ("cube(-AB)", 2),
        ("prime(ABCBA); A = 1; B < 3", 3),
        ("? + ? = 4", 3),
        ("(2) + A = B", 7),
        ("A1 + 1A = 33", 1),
        ("A / (B - B) = C", 0),
        ("(A - 9) // 2 = -B; (A - 9) % 2 = 1", 4),
        ("ΣΟΣ + ΣΟΣ = ΑΒΑ", 8),
        ("ß + s = ı; ı = 3", 2),
        ("e\u0301 + é = B", 4),
        ("ＡＢ＋Ａ＝ＢＣ", 4),
        ("base: 5\n(E - A)! != 1C // '6'", 12),
        ("???^A = 250000", 1),
        ("???^A > 997002998; A = 3", 1),
        ("AAAAAAA != BBBBBBB; AAAAAAA >= 8888888; BBBBBBB < 2222222", 2),
        ("A^B^C^D = EF", 8),
        ("EF - A^B^C^D = 0", 8),
        ("(A^B^C)! = 24", 7),
        ("A^B^C > 1000; A = 9; B = 8", 7),
        ("A" * 30 + " + " + "A" * 30 + " = " + "B" * 30, 4),
        ("A" * 12 + " * " + "B" * 12 + " = 222222222222 * 333333333333", 4),
    ],
)
def test_counts(puzzle, count, solver):
    assert solekey.count(puzzle, solver=solver).count == count


def test_nothing_wraps():
    assert solekey.count(f"A * {2**64} = B * {2**64}").count == 0
    assert texts(f"A * {10**40 + 1} / {10**40} > A; A > 8") == [f"9 * {10**40 + 1} / {10**40} > 9; 9 > 8"]


def test_bases():
    assert solekey.solve("A + '10' = B; A = 5", base=16).solutions[0].key == {"a": 5, "b": 15}
    assert solekey.solve("A + B = 10", base=36, given="a=35").solutions[0].text == "z + 1 = 10"


@pytest.mark.parametrize("solver", [None, "z3", "minisat22"])
@pytest.mark.parametrize("name", LAYOUTS)
def test_drawings(name, solver):
    result = solekey.solve(SAMPLES / "layouts" / name, solver=solver)
    assert result.verdict == "unique"
    assert all(number in result.solutions[0].text.replace(" ", "") for number in LAYOUTS[name])


def test_a_remainder_has_no_leading_zero():
    drawing = "     ?\n  ----\n50)1??\n   1?0\n   ---\n    ??"
    assert {text[-2:] for text in texts(drawing)} == set(map(str, range(10, 50)))
    assert len({text[-2:] for text in texts(drawing, leading_zeros=True)}) == 50


@pytest.mark.parametrize("solver", [None, "z3", "minisat22"])
def test_running_out_of_time_is_undecided(solver):
    result = solekey.count("???????? + ???????? = ????????", timeout=0.2, solver=solver)
    assert (result.verdict, result.count) == ("undecided", None)
    with pytest.raises(solekey.UndecidedError):
        list(solekey.solutions("???????? + ???????? = ????????", timeout=0.05, solver=solver))


def test_solutions_are_lazy():
    assert next(solekey.solutions("???????? + ???????? = ????????")).text.count("=") == 1


def test_a_key_that_fails_the_exact_check_is_never_shown(monkeypatch):
    monkeypatch.setattr(linear, "with_givens", lambda block, equation: block[:, ::-1])
    with pytest.raises(AssertionError, match="exact check"):
        solekey.solve(MONEY)


@pytest.mark.slow
def test_the_bundled_puzzles():
    verdicts = {result.name: result.verdict for result in solekey.batch(PUZZLES)}
    assert verdicts.pop(str(PUZZLES / "crossword.csv")) == "probable"
    assert set(verdicts.values()) == {"unique"}
