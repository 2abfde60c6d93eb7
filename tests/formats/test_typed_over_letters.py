"""Codewords whose starters are typed in the grid, in place of their numbers."""

import json

import pytest
from conftest import PUZZLES, types

import solekey

GRID = PUZZLES / "two-starters.csv"
ROWS = [row.split(";") for row in GRID.read_text().split("\n")[3:-1]]
SOLUTION = solekey.solve(GRID).solutions[0]


def typed_over(letters, separator=" ", everywhere=True, block="#"):
    left = {number: letter.upper() for number, letter in SOLUTION.key.items() if letter in letters}
    take = left.get if everywhere else left.pop
    return "\n".join(separator.join(take(cell, cell).replace("#", block) for cell in row) for row in ROWS)


@pytest.mark.parametrize("everywhere", [True, False])
@pytest.mark.parametrize(
    ("letters", "separator", "block"),
    [("re", " ", "#"), ("e", ";", ""), ("cox", ",", "0"), ("ta", "\t", "x"), ("oi", " ", ".")],
)
def test_letters_typed_over_numbers(letters, separator, block, everywhere):
    grid = typed_over(letters, separator, everywhere, block)
    result = solekey.solve("Saturday\n" + grid)
    assert (result.verdict, result.solutions[0].text) == ("unique", SOLUTION.text)
    assert set(result.givens.values()) == set(letters) and "read-as-typed-over" in types(result)
    if not everywhere:
        # A letter over the only cell of its number, as X is, gets a number that is nowhere in the grid.
        shown = set(grid.replace(separator, " ").split())
        expected = {number: letter for number, letter in SOLUTION.key.items() if letter in letters and number in shown}
        assert {number: letter for number, letter in result.givens.items() if number in shown} == expected


@pytest.mark.parametrize("command", [["solve"], ["solve", "--all"], ["count"], ["prove"], ["grade"]])
@pytest.mark.parametrize("puzzles", [1, 2])
def test_running_out_of_time_on_typed_over_letters_costs_one_result(command, puzzles, file, cli):
    path = file(typed_over("re", everywhere=False))
    code, out, _ = cli(*command, *[path] * puzzles, "--timeout", "0.000001", "--json")
    records = [json.loads(line) for line in out.splitlines()]
    assert (code, [record["verdict"] for record in records]) == (3, ["undecided"] * puzzles)
    assert records[0]["reason"].startswith(f"{path}: ")


def test_a_whole_row_of_letters_and_a_stated_number():
    result = solekey.solve(typed_over("extrmsoyl") + "\n9=R, 25=E")
    assert (result.solutions[0].text, result.givens["9"], len(result.givens)) == (SOLUTION.text, "r", 9)


def test_a_lone_letter_that_looks_like_a_digit_is_refused():
    with pytest.raises(solekey.PuzzleError, match="'O'"):
        solekey.solve(typed_over("o", everywhere=False))


def test_a_letter_that_could_be_over_two_numbers_is_refused():
    with pytest.raises(solekey.PuzzleError, match="T at row 1, column 3 could be over 13 or a number that is nowhere"):
        solekey.solve("11 12 T\n14 # #\n13 # #", words=["cat", "cut", "cub"])


@pytest.mark.parametrize("command", ["solve", "count", "prove", "hint", "grade", "verify"])
def test_one_call_that_runs_out_of_time_under_typed_letters_is_undecided(command):
    result = getattr(solekey, command)(typed_over("al", everywhere=False), so_far="1=a", timeout=1e-9)
    assert (result.verdict, result.passed, types(result)) == ("undecided", None, ["timed-out"])
    assert str(result).startswith("undecided")
