"""Givens and drawings as people type them, and the cause that bad input is told."""

import pytest

import solekey
from solekey import PuzzleError

MONEY = "SEND + MORE = MONEY"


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
        ("1.5.2 * AB = CD", "is no number"),
        ("AB + CD = E#", "'#' is not a letter"),
        ("1 + 1 = 2", "no letter or blank"),
        ("base: 2\nA + 2 = B", "no digit 2 in base 2"),
        ("bse: 11\nA + B = C", "is it 'base'"),
        ("words: mine.txt\nA + B = C", "command line only"),
        ("given: z=1\nA + B = C", "line 1: 'Z' is not in the puzzle"),
        ("given: a=1 a=2\nA + B = C", "two digits"),
        ("A^(1/C) = B", "whole number"),
        ("__import__('os') = A", "expected"),
        ("# nothing\n", "no puzzle"),
    ],
)
def test_bad_input(puzzle, cause):
    with pytest.raises(PuzzleError, match=cause):
        solekey.solve(puzzle)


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
    assert draft.content.drawing
    assert any(number in solution.text.replace(" ", "") for solution in solekey.solutions(drawing))
