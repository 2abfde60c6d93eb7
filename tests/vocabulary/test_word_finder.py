import json
import random
from itertools import combinations

import pytest
from conftest import PUZZLES

import solekey

GRID = PUZZLES / "two-starters.csv"


def fits(word, pattern):
    marked = [(mark, letter) for mark, letter in zip(pattern, word) if mark != "."]
    return (
        len(word) == len(pattern)
        and all(mark == letter for mark, letter in marked if mark.isalpha())
        and all((a == b) == (x == y) for (a, x), (b, y) in combinations(marked, 2))
    )


def test_against_brute_force():
    rng = random.Random(1)
    listed = sorted({"".join(rng.choices("abcd", k=rng.randint(2, 5))) for _ in range(600)})
    found = 0
    for _ in range(200):
        pattern = "".join(rng.choices("..12abz", k=rng.randint(2, 5)))
        expected = [word for word in listed if fits(word, pattern)]
        assert sorted(solekey.words(pattern, words=listed)) == expected
        found += bool(expected)
    assert found > 80


@pytest.mark.parametrize("pattern", ["112.2", "112?2", "LL2.2", "14 14 7 . 7", "14,14,A,?,A"])
def test_patterns_as_people_type_them(pattern):
    assert solekey.words(pattern)[0] == "llama"


def test_the_likeliest_come_first_in_the_dictionary_that_is_named():
    assert solekey.words("th.")[0] == "the"
    assert solekey.words("é.é", lang="fr")[0] == "ete"
    assert solekey.words("c.t", words={"cot": 10, "cat": 90}, allow="cyt") == ["cat", "cyt", "cot"]


def test_the_words_for_an_entry_follow_the_letters_so_far_right_or_wrong():
    found = solekey.words(GRID, entry="r13c1a")
    assert (found.pattern, found) == ("e??re?e", ["extreme", "excrete"])
    assert solekey.words(GRID, entry="r13c1a", key="24=c") == ["excrete"]
    # C is taken by another number.
    assert solekey.words(GRID, entry="r13c1a", key="23=c") == ["extreme"]
    assert solekey.words(GRID, entry="r13c1a", reject="extreme") == ["excrete"]


def test_the_command(cli):
    assert cli("words", "112.2", "--limit", 1)[:2] == (0, "LLAMA\n")
    assert cli("words", "qq.q")[:2] == (1, "")
    assert json.loads(cli("words", GRID, "--entry", "r13c1a", "--json")[1])["words"] == ["extreme", "excrete"]
    for bad in (["c+t"], ["c"], [GRID], [GRID, "--entry", "r2c2a"], ["A + B = C", "--entry", "r1c1a"]):
        code, out, err = cli("words", *bad)
        assert (code, out, err.count("\n")) == (2, "", 1)
