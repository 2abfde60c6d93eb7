import random
from string import ascii_lowercase

import pytest
from conftest import shell
from slow_cases import slow_after

import solekey
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.setting.codewords.patterns import SIZES, new_pattern
from solekey.vocabulary.languages import LANGUAGES
from solekey.vocabulary.setters_list import setters_list

PATTERN = "QUIZ###\n.#.#.#.\n.......\n.#.#.#.\n.......\n"


def one(**order):
    [made] = solekey.make("codeword", **{"seed": 1, **order})
    assert solekey.prove(made.file).passed
    assert solekey.grade(made.file).grade == made.grade
    return made


def starters(made):
    lines = [line for line in made.file.splitlines() if line.startswith("given:")]
    return sorted(pair[-1] for line in lines for pair in line.split()[1:])


@pytest.mark.parametrize("size", SIZES)
def test_patterns_are_symmetric_and_connected(size):
    layout = new_pattern((size, size), [], random.Random(size), Deadline())
    assert layout.cells == layout.cells[::-1] and len(layout.rows) == size
    assert min(map(len, layout.runs())) >= 3
    white = {divmod(cell, size) for cell, mark in enumerate(layout.cells) if mark == "."}
    reached = [white.pop()]
    for row, column in reached:
        neighbours = white & {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)}
        white -= neighbours
        reached += neighbours
    assert not white


@pytest.mark.parametrize("grade", slow_after(1, range(1, 6)))
def test_a_puzzle_has_its_grade_and_the_whole_alphabet(grade):
    made = one(grade=grade, seed=grade)
    assert made.grade == grade and len(starters(made)) in (2, 3)
    assert set("".join(made.words)) == set(ascii_lowercase)


@pytest.mark.slow
def test_italian_has_only_words_in_its_long_entries():
    assert {word for word in one(lang="it", size=10).words if len(word) > 2} <= set(setters_list(LANGUAGES["it"]).zipf)


@pytest.mark.slow
def test_a_seed_gives_the_same_puzzles_in_any_process(file, monkeypatch):
    theme = file("comet\nplanet\norbit\nrocket\n")
    outputs = []
    for count in (1, 2):
        monkeypatch.setenv("PYTHONHASHSEED", str(count))
        outputs.append(shell("make", "codeword", "--seed", 5, "--count", count, "--theme", theme).stdout)
    assert outputs[0] and outputs[1].startswith(outputs[0])


def test_a_batch_repeats_no_word_and_reads_back(file):
    batch = list(solekey.make("codeword", count=3, seed=2, theme=["zorblat", "planet", "x" * 30]))
    words = [word for made in batch for word in made.words]
    assert len(words) == len(set(words)) and {"zorblat", "planet"} <= set(words)
    assert "No entry can hold" in batch[0].notes[0]
    drafts = list(solekey.read(file("\n".join(made.file for made in batch))))
    assert [solekey.grade(draft).grade for draft in drafts] == [made.grade for made in batch]
    assert sum(each.name == "allow" for draft in drafts for each in draft.statements) == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_small_grid_does_not_give_up_its_theme_for_the_alphabet(seed):
    theme = ["cat", "dog", "horse", "zebra", "lion", "tiger", "monkey", "rabbit", "elephant", "sealion", "cafe"]
    assert set(one(size=9, theme=theme, seed=seed).words) & set(theme)


@pytest.mark.slow
def test_a_theme_that_a_pattern_has_no_room_for_is_done_without():
    assert "From the theme: none. Not used: 1." in one(pattern=PATTERN, theme=["lion"]).notes


def test_a_pattern_keeps_its_letters_and_says_what_it_lacks():
    made = one(pattern=PATTERN)
    assert made.words[0] == "quiz" and "whole alphabet" in made.notes[0]


@pytest.mark.parametrize(
    ("pattern", "error"),
    [
        ("...\n.#.\n..\n", ":3: row 3 has 2 cells"),
        ("...\n.3.\n...\n", ":2: row 2, column 2: '3' is not a letter"),
        ("...\n###\n.#.\n", ":3: row 3, column 1: this cell is in no entry"),
        ("####\nQX..\n", ":2: row 2, column 1: no familiar word fits QX.. across"),
    ],
)
def test_a_bad_pattern_gets_file_line_and_cause(cli, file, pattern, error):
    code, _, err = cli("make", "codeword", "--pattern", file(pattern, "bad.txt"))
    assert code == 2 and f"bad.txt{error}" in err


@pytest.mark.slow
def test_the_notes_of_a_batch_say_which_puzzle_they_are_about(cli, file):
    _, _, err = cli("make", "codeword", "--pattern", file(PATTERN), "--count", 2, "--seed", 1)
    assert [line[:17] for line in err.splitlines()] == ["Puzzle 1: No room", "Puzzle 2: No room"]


def test_a_missing_folder_is_refused_before_any_puzzle_is_made(cli, tmp_path):
    code, out, err = cli("make", "codeword", "--json", "-o", tmp_path / "missing" / "week.txt")
    assert (code, out) == (2, "") and "no such folder" in err


@pytest.mark.parametrize("option", [{"given": "1=a"}, {"reject": "cat"}, {"allow": "foo"}, {"min_length": 5}])
def test_an_option_for_solving_is_refused_and_not_ignored(option):
    with pytest.raises(solekey.PuzzleError, match="is for solving"):
        one(**option)


def test_starters_are_counted_or_named():
    assert starters(one(starters="Q, z")) == ["q", "z"]
    assert len(starters(one(starters=5))) == 5


def test_a_request_that_cannot_be_met_says_why():
    with pytest.raises(UndecidedError, match=r"Time ran out.*No way was found to fill"):
        one(pattern="........\n" * 8, timeout=1)


def test_encode_takes_named_starters_and_warns():
    grid = "PAVED\nA#I#R\nTURBO\nH#A#V\nSOLVE"
    assert sorted(solekey.encode(grid, starters="PB").starters.values()) == ["b", "p"]
    for letters, cause in (("Z", "not in the grid"), ("E", "more than one solution; add")):
        with pytest.raises(solekey.PuzzleError, match=cause):
            solekey.encode(grid, starters=letters)
    warnings = solekey.encode("BITCHES\n#######\nYCLEPT#", lang="en").warnings
    assert {"May give offence: BITCHES.", "Few solvers will know YCLEPT."} <= set(warnings)


def test_a_setters_words_are_no_names_abbreviations_or_slurs():
    words = setters_list(LANGUAGES["en"]).zipf.keys()
    assert {"zebra", "brown", "went", "escort"} <= words
    assert words.isdisjoint({"john", "harry", "texas", "italian", "ltd", "der", "bitches", "etui"})
