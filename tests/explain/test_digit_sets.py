"""A set of digits and shared digits, in every command. `test_against_oracle.py` has the searches themselves."""

import json
import random
from itertools import combinations

import pytest
from oracle import OtherRules
from step_checker import Checker

import solekey
from solekey.formats.digit_sets import digit_set, written_set

PRIMES = "digits: prime\n  ***\n x **\n-----\n ****\n****\n-----\n*****"


@pytest.mark.parametrize(
    ("text", "base", "digits"),
    [
        ("1-9", 10, "123456789"),
        ("From 1 to 6.", 10, "123456"),
        ("0-5 8", 10, "0123458"),
        ("{2, 3, 5 and 7}", 10, "2357"),
        ("2357", 10, "2357"),
        ("all prime", 12, "2357b"),
        ("only the odd digits", 6, "135"),
        ("even except 0", 10, "2468"),
        ("all but 0", 4, "123"),
        ("no 0", 4, "123"),
        ("1..3, a-c, 15", 16, "123abcf"),
    ],
)
def test_ways_to_write_a_set(text, base, digits):
    expected = tuple(int(digit, 36) for digit in digits)
    assert digit_set(text, base) == expected
    assert digit_set(written_set(expected), base) == expected


@pytest.mark.parametrize("text", ["9-1", "1-12", "some", "1-", "-1", "1-2-3", "odd except odd", "1 except", ","])
def test_what_is_no_set_is_refused(text):
    with pytest.raises(solekey.PuzzleError, match="digits must be"):
        solekey.solve("A + B = C", digits=text)


def test_printed_digits_are_exempt():
    assert solekey.solve("A0 + 19 = B9", digits="2,3").solutions[0].text == "20 + 19 = 39"


def test_a_label_that_is_called_digits_stays_a_label():
    assert solekey.solve("Digits: SEND + MORE = MONEY").verdict == "unique"


def test_more_letters_than_digits():
    assert "the rules allow only 4 digits" in solekey.solve("AB + CD = EE", digits="prime").reason
    assert solekey.solve("ABCDEF + GHIJKL = 200000", shared_digits=True).verdict == "unique"


def test_the_rules_are_shown_and_written_back():
    board = solekey.board("AB + BA = CC", digits=[1, 2, 3, 7], shared_digits=True)
    assert (board.values, board.distinct) == ("1237", [])
    assert board.view.rules == ["digits 1-3, 7", "letters may share a digit"]
    assert solekey.count(board.file).count == solekey.count(solekey.solve(board.file).puzzle).count == 3


def test_verify_keeps_to_the_rules():
    assert solekey.verify("A + B = C", "a=1 b=1 c=2", shared_digits=True).passed
    assert "C cannot be 3." in solekey.verify("A + B = C", "c=3", digits="1 2 4 5").faults


def test_a_certificate_states_the_rules(tmp_path):
    assert solekey.prove("AB * C = DEF", digits="1-6", certificate=tmp_path / "proof").passed
    rules = json.loads((tmp_path / "proof" / "solution.json").read_text())["rules"]
    assert (rules["digits"], rules["shared_digits"]) == ([1, 2, 3, 4, 5, 6], False)


@pytest.mark.parametrize("rules", [{"digits": "0-4"}, {"digits": "1-6"}, {"shared_digits": True, "base": 2}])
def test_generate_keeps_to_the_rules(rules):
    words = ["ab", "ba", "cc", "abc", "bd", "dad", "ca", "add", "e", "de"]
    sums = [f"{a} + {b} = {c}" for a, b in combinations(words, 2) for c in words if c not in (a, b)]
    expected = {text for text, result in zip(sums, solekey.batch(sums, **rules)) if result.verdict == "unique"}
    assert expected
    assert {text.lower() for text in solekey.generate(words, terms=2, **rules)} == expected


def check_steps(text, **options):
    result = solekey.solve(text, steps=True, **options)
    Checker(result.puzzle).check(result.steps, refutes=result.verdict == "none")
    for step in result.steps or []:
        for solution in result.solutions:
            digits = dict(zip(map(result.puzzle.name_of, result.puzzle.symbols), solution.spelling))
            assert all(int(digits[name], 36) == digit for name, digit in step.finds.items())
    return result


@pytest.mark.parametrize("seed", range(60))
def test_steps_are_true_under_the_rules(seed):
    puzzle = OtherRules(random.Random(f"steps {seed}"), linear=seed % 3 > 0)
    check_steps(puzzle.text, **puzzle.options)


@pytest.mark.parametrize("text", [PRIMES, "digits: 1-6\nAB * C = DEF", "digits: 5\nshared-digits: yes\nA + B = 10"])
def test_steps_reach_the_solution(text):
    result = check_steps(text)
    assert sum(len(step.finds) for step in result.steps) == len(result.puzzle.symbols)
