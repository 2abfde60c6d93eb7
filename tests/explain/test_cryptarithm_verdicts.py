import pytest
from conftest import types

import solekey

MONEY = "SEND + MORE = MONEY"


@pytest.mark.parametrize("solver", [None, "z3", "minisat22"])
@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        ("ABCDEF + GHIJK = ABCDEF", [("too-many-letters", None)]),
        ("ABCD + ABCD = EF", [("lopsided", None)]),
        ("A + A = 7", [("no-assignment", None)]),
        ("X + X = X", [("lopsided", None), ("zero-would-solve", {"lone_zero": True})]),
        ("AB + CD = CD + B", [("lopsided", None), ("zero-would-solve", {"leading_zeros": True})]),
    ],
)
def test_why_not(puzzle, expected, solver):
    result = solekey.solve(puzzle, solver=solver)
    assert result.verdict == "none"
    assert [(finding.type, finding.change) for finding in result.findings] == expected
    assert next(solekey.batch([puzzle], solver=solver)).findings == result.findings


@pytest.mark.parametrize(
    ("puzzle", "total", "too_short"), [("ABCD + ABCD = EF", "ef", True), ("A + B = CDE", "cde", False)]
)
def test_a_total_of_the_wrong_length(puzzle, total, too_short):
    finding = solekey.solve(puzzle).findings[0]
    assert (finding.total, finding.left_is_larger) == (total, too_short)


@pytest.mark.parametrize("solver", [None, "z3", "minisat22"])
def test_a_conflict_is_minimal(solver):
    conflict = solekey.solve("A + B = C; A < B; D = 1; B < A", solver=solver).findings[0]
    assert [clue.label for clue in conflict.assertions] == ["a < b", "b < a"]
    conflict = solekey.solve(MONEY, given="s=9 e=4", solver=solver).findings[0]
    assert (conflict.type, len(conflict.assertions), conflict.symbols) == ("conflict", 2, ("e",))


def test_footnotes():
    assert solekey.solve(MONEY, footnotes=True).findings[0].change == {"leading_zeros": True}
    assert solekey.solve("A * B = A", footnotes=True).findings[0].change == {"lone_zero": True}
    assert types(solekey.solve("AB = 12", footnotes=True)) == []


def test_questions():
    result = solekey.solve("A + B = 5", ask=["A + B", "A / B", "1 / (A - 1)"], decode="14 9")
    assert result.answers["A + B"] == ["5"]
    assert result.answers["A / B"] == ["1/4", "2/3", "3/2", "4"]
    assert result.answers["1 / (A - 1)"][-1] == "undefined"
    assert result.answers["14 9"] == ["?? ?", "AB ?", "BA ?"]
    assert solekey.solve(MONEY, decode="1065 956").answers == {"1065 956": ["MONE SEN"]}
