import json
import random

import pytest
from conftest import PUZZLES, SAMPLES, types

import solekey

MONEY = "SEND + MORE = MONEY"
CODEWORD = SAMPLES / "forms" / "header-lines.txt"
FILLED = SAMPLES / "filled-grid.txt"
CROSSWORD = PUZZLES / "crossword.csv"


@pytest.mark.parametrize(
    ("key", "faults"),
    [
        ("s=9 e=9", ["E=9 is wrong.", "S and E are both 9."]),
        ("m=0", ["M=0 is wrong.", "MORE has a leading zero.", "MONEY has a leading zero."]),
        ("d=7 e=5 y=3", ["Y=3 is wrong.", "Column 1 from the right does not add up."]),
        ("SEND=9567 MORE=1045 y=2", ["R=4 is wrong.", "Column 2 from the right does not add up."]),
        ("s=8 n=6 r=3", ["S=8 and R=3 are wrong."]),
    ],
)
def test_verify_names_the_letter_and_then_the_fault(key, faults):
    result = solekey.verify(MONEY, key)
    assert (result.passed, result.faults[: len(faults)]) == (False, faults)


def blamed(result):
    return {symbol for finding in result.findings if finding.type == "wrong-value" for symbol in finding.symbols}


@pytest.mark.parametrize("sieve", [True, False])
@pytest.mark.parametrize("puzzle", ["TWO + TWO = FOUR", "AB + CD = EF"], ids=["few", "many"])
def test_as_few_letters_are_blamed_as_any_solution_allows(puzzle, sieve):
    keys = [solution.key for solution in solekey.solutions(puzzle)]
    rng = random.Random(puzzle)
    for _ in range(25 if sieve else 2):
        claims = {letter: rng.randrange(10) for letter in rng.sample(list(keys[0]), rng.randint(2, 6))}
        differences = [{letter for letter in claims if key[letter] != claims[letter]} for key in keys]
        result = solekey.verify(puzzle, claims, sieve=sieve)
        assert blamed(result) in differences
        if not any("found in time" in note for note in result.notes):
            assert len(blamed(result)) == min(map(len, differences))
        assert ("judged-by-nearest" in types(result)) == (not result.passed)


@pytest.mark.parametrize("puzzle", [CODEWORD, CROSSWORD], ids=["unique", "best fit"])
def test_a_wrong_letter_of_a_codeword_is_named_alone(puzzle):
    solved = solekey.solve(puzzle)
    key = solved.solutions[0].key
    first, second, *_ = (number for number in key if number not in solved.givens)
    result = solekey.verify(puzzle, key | {first: key[second]})
    assert blamed(result) == {first}
    assert result.findings[0].cells == solved.puzzle.cells_of(first)
    assert {cell.symbol for cell in result.view().keys[0] if cell.role == "wrong"} == {first}
    assert f"{first}={key[first]}" not in str(result).lower()


def test_no_key_is_right_for_a_puzzle_with_no_solution():
    assert types(solekey.verify("A + A = A", "a=1"))[0] == "unsolvable"


def test_an_answer_that_lacks_a_row_is_told_which():
    rows = FILLED.read_text().split()
    with pytest.raises(solekey.PuzzleError, match="row 6 seems to be missing"):
        solekey.verify(CODEWORD, answer="\n".join(rows[:5] + rows[6:]))


def test_verify_gives_nothing_away(cli):
    code, out, _ = cli("verify", MONEY, "--key", "s=9 e=5", "--json")
    assert (code, json.loads(out)["solutions"], json.loads(out)["passed"]) == (0, [], True)


def test_where_the_dictionary_lacks_a_word_the_best_fit_is_the_judge():
    whole = solekey.solve(CROSSWORD).solutions[0].key
    for key in ("5=u 6=v", whole):
        right = solekey.verify(CROSSWORD, key)
        assert (right.passed, right.verdict, right.faults, right.solutions) == (True, "probable", [], [])
        assert "best fit" in right.notes[-1]
    wrong = solekey.verify(CROSSWORD, "5=v 6=u")
    assert (wrong.passed, "best fit" in wrong.notes[-1]) == (False, True)
    assert solekey.verify(CROSSWORD, "5=u 6=v", strict=True).passed is False


def test_verify_a_filled_in_answer(file):
    assert solekey.verify(MONEY, answer=file(" 9567\n+1085\n-----\n10652\n")).reason == "It is a solution."
    assert solekey.verify(MONEY, answer="9??? + 1??? = 1????").passed
    assert "E=4 contradicts E=5." in solekey.verify(MONEY, answer="9567 + 1084 = 10652").faults
    assert solekey.verify("AB * C = DE", "a=1 b=2 c=3 d=4 e=5").faults[1:] == [
        "AB * C = DE does not hold: its sides are 36 and 45."
    ]
    assert solekey.verify(CODEWORD, answer=FILLED).passed
    assert solekey.verify(CODEWORD, answer=FILLED.read_text().replace("Q", "?")).passed
    faults = solekey.verify(CODEWORD, answer=FILLED.read_text().replace("Q", "Z")).faults
    assert faults[1:] == ["SEZUENCES (row 7, column 1, across) is not in the dictionary."]


def test_a_starter_that_the_check_does_without_is_named_and_not_corrected():
    result = solekey.verify(PUZZLES / "two-starters.csv", "8=o", given="23=q")
    assert result.passed
    assert result.typos == ["Check the given for 23 against the page: it may be mistyped."]
