import json

import pytest
from conftest import PUZZLES, SAMPLES

import solekey
from solekey import PuzzleError

MONEY = "SEND + MORE = MONEY"
LAYOUTS = json.loads((SAMPLES / "layouts.expected.json").read_text())


def texts(puzzle, **options):
    return sorted(solution.text for solution in solekey.solutions(puzzle, **options))


@pytest.mark.parametrize("puzzle", ["BASE + BALL = GAMES", "BASE BALL GAMES"])
def test_leading_zeros(puzzle):
    assert texts(puzzle) == ["7483 + 7455 = 14938"]
    assert len(texts(puzzle, leading_zeros=True)) == 3
    assert "2461 + 2455 = 04916" in texts(puzzle, leading_zeros=True)


@pytest.mark.parametrize("sieve", [True, False])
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
def test_counts(puzzle, count, sieve):
    assert solekey.count(puzzle, sieve=sieve).count == count


def test_nothing_wraps():
    assert solekey.count(f"A * {2**64} = B * {2**64}").count == 0
    assert texts(f"A * {10**40 + 1} / {10**40} > A; A > 8") == [f"9 * {10**40 + 1} / {10**40} > 9; 9 > 8"]


def test_bases():
    assert solekey.solve("A + '10' = B; A = 5", base=16).solutions[0].key == {"a": 5, "b": 15}
    assert solekey.solve("A + B = 10", base=36, given="a=35").solutions[0].text == "z + 1 = 10"


@pytest.mark.parametrize("given", ["s=9 e=5", "S = 9, E = 5", "SE=95", {"s": 9, "e": 5}, ["s=9", "5=e"]])
def test_ways_to_write_givens(given):
    assert solekey.solve(MONEY, given=given).givens == {"s": 9, "e": 5}


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        ("SEND + MORE", "expected '='"),
        ("SEND MORE = MONEY", "operator between the words"),
        ("A + = B", "expected a word or a number after '\\+'"),
        ("(A + B = C", "expected '\\)'"),
        ("A + B = 1,000", "ambiguous"),
        ("A + B = C$", "'\\$' is not a letter"),
        ("1.5 * AB = CD", "'.' is not a letter"),
        ("AB + CD = E#", "'#' is not a letter"),
        ("1 + 1 = 2", "no letter or blank"),
        ("base: 2\nA + 2 = B", "no digit 2 in base 2"),
        ("bse: 11\nA + B = C", "is it 'base'"),
        ("words: mine.txt\nA + B = C", "command line only"),
        ("given: z=1\nA + B = C", "line 1: 'Z' is not in the puzzle"),
        ("given: a=1 a=2\nA + B = C", "two digits"),
        ("A^(1/2) = B", "whole number"),
        ("__import__('os') = A", "not a letter"),
        ("# nothing\n", "no puzzle"),
    ],
)
def test_bad_input(puzzle, cause):
    with pytest.raises(PuzzleError, match=cause):
        solekey.solve(puzzle)


@pytest.mark.parametrize("sieve", [True, False])
@pytest.mark.parametrize("name", LAYOUTS)
def test_drawings(name, sieve):
    result = solekey.solve(SAMPLES / "layouts" / name, sieve=sieve)
    assert result.verdict == "unique"
    assert all(number in result.solutions[0].text.replace(" ", "") for number in LAYOUTS[name])


@pytest.mark.parametrize(
    ("drawing", "number"),
    [
        ("My first puzzle\n SEND\n+MORE\n-----\nMONEY", "10652"),
        ("  Eat\n+   B\n-----\n  Ecc", "139"),
        ("Dudeney\n SEND\n+MORE\n-----\nMONEY", "10652"),
        ("  4A7\n+ 123\n+ 456\n-----\n 1006", "427"),
        (" SEND\n\n+MORE\n\n-----\n\nMONEY\n", "10652"),
        ("# a comment\n SEND\n+MORE\n_____\n=MONEY", "10652"),
        ("  S E E\nx   S O\n-------\n  E M O O\nM E S S\n---------\nM I M E O", "83812"),
        ("  SEE\n*  SO\n-----\n EMOO\nMESS0\n-----\nMIMEO", "83812"),
        ("  see\n x so\n-----\nmimeo", "83812"),
        ("  ##7\n×  ##\n-----\n  #35\n #14\n-----\n 2675", "107"),
        ("7)1B5(1A\n   7\n  --\n   CA\n   CA\n   --\n    0", "105"),
        ("2 * A = ?\n*   *   *\n3 * 1 = 3\n=   =   =\n6 * A = ??", "6*4=24"),
    ],
)
def test_drawings_as_people_type_them(drawing, number):
    (draft,) = solekey.read(drawing)
    assert draft.form == "drawn"
    assert any(number in text.replace(" ", "") for text in texts(drawing))


def test_a_remainder_may_be_zero_but_has_no_leading_zero():
    drawing = "     ?\n  ----\n50)1??\n   1?0\n   ---\n    ??"
    assert {text[-2:] for text in texts(drawing)} == {"00", *map(str, range(10, 50))}
    assert len({text[-2:] for text in texts(drawing, leading_zeros=True)}) == 50


@pytest.mark.parametrize("sieve", [True, False])
def test_running_out_of_time_is_undecided(sieve):
    result = solekey.count("???????? + ???????? = ????????", timeout=0.2, sieve=sieve)
    assert (result.verdict, result.count) == ("undecided", None)
    with pytest.raises(solekey.UndecidedError):
        list(solekey.solutions("???????? + ???????? = ????????", timeout=0.05, sieve=sieve))


def test_solutions_are_lazy():
    assert next(solekey.solutions("???????? + ???????? = ????????")).text.count("=") == 1


def test_a_key_that_fails_the_exact_check_is_never_shown(monkeypatch):
    from solekey.solvers.sieves import linear as linear_sieve

    monkeypatch.setattr(linear_sieve, "with_givens", lambda block, equation: block[:, ::-1])
    with pytest.raises(AssertionError, match="exact check"):
        solekey.solve(MONEY)


def test_the_bundled_puzzles():
    verdicts = {result.name: result.verdict for result in solekey.batch(PUZZLES)}
    assert verdicts.pop(str(PUZZLES / "crossword.csv")) == "probable"
    assert set(verdicts.values()) == {"unique"}
