import json
import random
import re
from itertools import islice

import inputs
import pytest
from conftest import PUZZLES, types

import solekey

MONEY = "SEND + MORE = MONEY"
GRID = PUZZLES / "two-starters.csv"
HEADER, ROWS = GRID.read_text().split("\n")[:3], [row.split(";") for row in GRID.read_text().split("\n")[3:-1]]


def typed(rows):
    return "\n".join([*HEADER, *map(";".join, rows)])


def fresh_grids(count, starters):
    rng = random.Random(starters)
    return [inputs.numbered(rows, rng, starters)[0] for rows in islice(inputs.sound_grids("en", rng, 9), count)]


@pytest.mark.parametrize("puzzle", [MONEY, GRID, PUZZLES / "no-starters.csv", PUZZLES / "crossword.csv"], ids=range(4))
def test_each_level_tells_no_more_than_it_should(puzzle):
    solution = solekey.solve(puzzle).solutions[0]
    nudge, letter, whole = (solekey.hint(puzzle, level=level) for level in (1, 2, 3))
    assert [len(each.steps[0].finds) for each in (nudge, letter)] == [0, 1]
    assert letter.steps[0].finds.items() <= whole.steps[0].finds.items() <= solution.key.items()
    assert nudge.steps[0].because and nudge.steps[0].symbols
    assert not re.search(r"\w ?= ?\w\b", str(nudge).replace(MONEY, ""))
    for hint in (nudge, letter):
        told = (json.dumps(hint.to_dict()["steps"]) + str(hint)).lower()
        assert (hint.solutions, hint.steps[0].reason) == ([], None)
        assert [word for word in solution.words if len(word) > 3 and re.search(rf"\b{word}\b", told)] == []


@pytest.mark.parametrize("puzzle", [MONEY, GRID], ids=["sum", "codeword"])
def test_hints_from_progress_finish_the_puzzle(puzzle):
    solved = solekey.solve(puzzle)
    progress = dict(solved.givens)
    while steps := solekey.hint(puzzle, progress, level=2).steps:
        assert not steps[0].finds.keys() & progress.keys()
        progress |= steps[0].finds
    assert progress == solved.solutions[0].key


def test_progress_as_a_filled_in_copy(cli, file):
    assert solekey.hint(MONEY, answer="9??? + 10?? = 10???").steps == solekey.hint(MONEY, "s=9 m=1 o=0").steps
    nearly = solekey.solve(GRID).solutions[0].text.replace("q", "?")
    code, out, _ = cli("hint", GRID, "--answer", file(nearly), "--level", 2)
    assert (code, out.split(",")[0]) == (0, "20=Q")


def test_a_hint_follows_the_solution_that_the_user_is_on_the_way_to():
    for solution in solekey.solutions("TWO + TWO = FOUR"):
        progress = {letter: digit for letter, digit in solution.key.items() if letter != "u"}
        assert solekey.hint("TWO + TWO = FOUR", progress).steps[0].finds == {"u": solution.key["u"]}


@pytest.mark.parametrize(("puzzle", "key", "line"), [(MONEY, "d=7 e=5 y=3", "Y=3"), (GRID, "24=s 11=m", "24=S")])
def test_a_wrong_letter_comes_first_and_alone(puzzle, key, line):
    hint = solekey.hint(puzzle, key)
    assert (hint.steps, hint.faults, str(hint).split("\n")[0]) == ([], [f"{line} is wrong."], f"{line} is wrong.")


def test_one_chosen_symbol(cli):
    assert cli("hint", MONEY, "--about", "E")[:2] == (0, "E=5\n")
    assert solekey.hint(GRID, about=17).to_dict()["steps"][0]["finds"] == {"17": "n"}
    assert solekey.hint("1? + 2 = 15", about="?1").steps[0].finds == {"?1": 3}
    for options in ({"about": "q"}, {"about": "e", "level": 1}, {"level": 4}):
        with pytest.raises(solekey.PuzzleError):
            solekey.hint(MONEY, **options)


def test_a_slip_is_told_first_without_its_word_and_is_never_to_be_allowed():
    rows = [list(row) for row in ROWS]
    # ARTHRITIS becomes ARTQRITIS.
    rows[2][7] = "20"
    hint = solekey.hint(typed(rows), level=1)
    assert str(hint).startswith("Check the 20 at row 3, column 8") and "arthritis" not in str(hint.to_dict()).lower()
    assert "likely-slip" in types(solekey.verify(typed(rows), "24=t"))
    for result in (solekey.solve(typed(rows)), solekey.prove(typed(rows)), solekey.count(typed(rows))):
        assert "16 instead of 20" in result.typos[0]
        assert "allow" not in str(result.to_dict())


@pytest.mark.parametrize("row", [3, 4, 6, 9])
def test_a_missing_row_is_noticed(row):
    result = solekey.solve(typed(ROWS[:row] + ROWS[row + 1 :]))
    assert f"A row seems to be missing after row {row}" in result.typos[0]
    assert "how-to-prove" not in types(result)


def fits(word, entry, known):
    """By the rules of a codeword. `known` has slots and their letters."""
    pairs = {*zip(entry.slots, word), *known.items()}
    return len(word) == len(entry.slots) and len(pairs) == len(dict(pairs)) == len({letter for _, letter in pairs})


@pytest.mark.slow
def test_what_a_step_says_of_the_words_is_true():
    words = inputs.common_words()
    grounds = set()
    # About one grid in thirty starts with a crossing.
    for text in fresh_grids(120, starters=0):
        result = solekey.solve(text, words=words, steps=True)
        known = {}
        for step in result.steps[:2]:
            reason, key = step.reason, result.solutions[0].key
            if first := reason.first_letter:
                slot = result.puzzle.symbols.index(first.number)
                if first.shared_by:
                    entry = first.shared_by.entry
                    assert {w[entry.slots.index(slot)] for w in words if fits(w, entry, known)} == {first.letter}
                known[slot] = first.letter
            entry = reason.choice.entry
            fitting = [word for word in words if fits(word, entry, known)]
            assert len(fitting) == step.candidates
            if reason.crossing:
                other = reason.crossing.entry
                others = [word for word in words if fits(word, other, known)]
                fitting = [w for w in fitting if any(fits(v, other, known | dict(zip(entry.slots, w))) for v in others)]
            assert (fitting == [step.word]) == (reason.grounds != "trial")
            grounds.add(reason.grounds)
            known |= {result.puzzle.symbols.index(number): key[number] for number in step.finds}
    assert {"alone", "crossing"} <= grounds


def test_starters_make_a_codeword_easier():
    efforts = [
        sum(solekey.grade(text, lang="en").effort for text in fresh_grids(8, starters)) for starters in (0, 2, 6)
    ]
    assert efforts == sorted(efforts, reverse=True)


def test_a_grade_shows_nothing_of_the_answer(cli):
    code, out, _ = cli("grade", GRID, PUZZLES / "no-starters.csv", MONEY, "TWO + TWO = FOUR", "--json")
    easy, hard, money, several = map(json.loads, out.splitlines())
    assert (code, easy["solutions"], money["solutions"]) == (0, [], [])
    assert 1 <= easy["grade"] < hard["grade"] <= 5 and easy["effort"] < hard["effort"] and money["grade"] <= 3
    assert "grade" not in several and several["findings"][0]["type"] == "not-graded"


def test_a_hint_for_each_entry_is_about_that_entry():
    grid = PUZZLES / "two-starters.csv"
    solution = solekey.solve(grid).solutions[0]
    for entry, word in zip(solution.puzzle.entries, solution.words):
        [step] = solekey.hint(grid, entry=entry.place).steps
        assert step.word == word and step.finds.items() <= solution.key.items()
    with pytest.raises(solekey.PuzzleError, match="known already"):
        solekey.hint(grid, solution.key, entry=entry.place)
    with pytest.raises(solekey.PuzzleError, match="only a codeword"):
        solekey.hint("TO + GO = OUT", entry="r1c1a")
