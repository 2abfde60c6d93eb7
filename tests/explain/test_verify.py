import json

import pytest
from conftest import PUZZLES, SAMPLES

import solekey

MONEY = "SEND + MORE = MONEY"
CODEWORD = SAMPLES / "forms" / "header-lines.txt"
FILLED = SAMPLES / "filled-grid.txt"
CROSSWORD = PUZZLES / "crossword.csv"


@pytest.mark.parametrize(
    ("key", "fault"),
    [
        ("s=9 e=9", "S and E are both 9."),
        ("m=0", "MORE has a leading zero."),
        ("d=7 e=5 y=3", "Column 1 from the right does not add up: it comes to 12, against 3."),
        (
            "SEND=9567 MORE=1045 y=2",
            "Column 2 from the right does not add up: it comes to 11 with 1 carried, against 5.",
        ),
        ("s=8", "Nothing is plainly wrong yet, but the key cannot be completed."),
    ],
)
def test_verify_names_the_fault(key, fault):
    result = solekey.verify(MONEY, key)
    assert (result.passed, result.faults[0]) == (False, fault)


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
    assert solekey.verify("AB * C = DE", "a=1 b=2 c=3 d=4 e=5").faults == [
        "AB * C = DE does not hold: its sides are 36 and 45."
    ]
    assert solekey.verify(CODEWORD, answer=FILLED).passed
    assert solekey.verify(CODEWORD, answer=FILLED.read_text().replace("Q", "?")).passed
    faults = solekey.verify(CODEWORD, answer=FILLED.read_text().replace("Q", "Z")).faults
    assert faults == ["SEZUENCES (row 7, column 1, across) is not in the dictionary."]
