"""Givens as people type them, and the cause that bad input is told."""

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
