import os
import re
import subprocess
import sys
from itertools import permutations
from random import Random

import pytest
from slow_cases import slow_after

import solekey
from solekey.setting.cryptarithms.drawing import is_long, worked_out
from solekey.setting.cryptarithms.outlines import WorkingOutline
from solekey.vocabulary.languages import language_of
from solekey.vocabulary.setters_list import setters_list

IN_LETTERS = ["sum", "multiplication", "division"]
ORDERS = [{"sort": sort} for sort in IN_LETTERS] + [{"sort": sort, "skeleton": True} for sort in IN_LETTERS[1:]]
every_order = pytest.mark.parametrize("order", ORDERS, ids=lambda order: "-".join(map(str, order.values())))
PLANETS = ["saturn", "uranus", "neptune", "pluto", "planets", "mars", "earth", "venus"]

CODED = "answer: SEND=9567 MORE=1085 y=2\ndecode: 1065 956\nSEND + MORE = MONEY\n"


def test_only_solve_gives_away_the_line_to_decode():
    assert solekey.solve(CODED).answers == {"1065 956": ["MONE SEN"]}
    for result in (solekey.hint(CODED), solekey.grade(CODED), solekey.verify(CODED, key="m=1")):
        assert not result.answers
        assert "MONE SEN" not in str(result)


def test_a_line_to_decode_is_for_one_puzzle():
    results = solekey.batch(CODED + "\nTO + GO = OUT\n")
    assert [result.answers for result in results] == [{"1065 956": ["MONE SEN"]}, {}]


def test_a_line_to_decode_is_written_back_and_drawn():
    assert "decode: 1065 956\n" in solekey.export(CODED)
    assert "decode 1065 956" in solekey.export(solekey.solve(CODED).puzzle, "svg")


def test_a_line_to_decode_must_be_digits():
    with pytest.raises(solekey.PuzzleError, match="base-10 digits"):
        solekey.solve("decode: money\nSEND + MORE = MONEY")


@pytest.mark.parametrize("label", ["Decode", "Code"])
def test_a_label_is_no_line_to_decode(label):
    assert solekey.solve(f"{label}: SEND + MORE = MONEY").verdict == "unique"


def drawing_of(made):
    return "\n".join(line for line in made.file.splitlines() if ":" not in line)


@every_order
@pytest.mark.parametrize("grade", slow_after(1, range(1, 6)))
def test_a_puzzle_is_proved_and_has_the_grade_asked_for(order, grade):
    [made] = solekey.make(seed=grade, grade=grade, **order)
    assert made.file.startswith("answer: ")
    assert solekey.prove(made.file).passed
    assert solekey.grade(made.file).to_dict()["grade"] == made.grade == grade


@pytest.mark.parametrize("order", slow_after(1, ORDERS))
def test_a_seed_gives_the_same_puzzles_whatever_the_count(order):
    longer = list(solekey.make(seed=7, count=3, **order))
    assert list(solekey.make(seed=7, count=2, **order)) == longer[:2]
    assert list(solekey.make(seed=8, count=2, **order)) != longer[:2]


@pytest.mark.slow
def test_a_seed_gives_the_same_puzzles_whatever_the_order_of_hashes():
    program = f"import solekey; print([list(solekey.make(seed=1, count=2, **order)) for order in {ORDERS}])"
    runs = [
        subprocess.check_output([sys.executable, "-c", program], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    ]
    assert runs[0] == runs[1]


@pytest.mark.slow
def test_joined_files_read_back_as_the_same_puzzles():
    orders = ORDERS + [{"sort": sort, "phrase": "a to do list"} for sort in IN_LETTERS]
    files = [made.file for order in orders for made in solekey.make(seed=3, count=3, **order)]
    Random(0).shuffle(files)
    together = list(solekey.batch("\n".join(files), "prove"))
    assert [result.puzzle for result in together] == [solekey.solve(file).puzzle for file in files]
    assert all(result.passed and not result.notes for result in together)


@pytest.mark.parametrize("order", slow_after(1, ORDERS))
def test_a_file_of_one_sort_is_proved_as_it_was_written(order):
    text = "\n".join(made.file for made in solekey.make(seed=4, count=3, **order))
    assert [result.verdict for result in solekey.batch(text, "prove")] == ["unique"] * 3


@pytest.mark.slow
@pytest.mark.parametrize("sort", IN_LETTERS)
def test_a_batch_is_varied(sort):
    batch = list(solekey.make(sort, seed=2, count=12))
    words = [word for made in batch for word in made.words]
    assert len(set(words)) == len(words) >= 12
    assert set(words) <= set(setters_list(language_of("en")).zipf)
    assert all(word.upper() in made.file for made in batch for word in made.words)
    assert len({solekey.solve(made.file).solutions[0].text for made in batch}) == 12
    assert len({re.sub(r"\w", ".", drawing_of(made)) for made in batch}) >= 5


def test_the_same_sum_in_other_letters_is_made_once():
    made = []
    with pytest.raises(solekey.PuzzleError, match="no other sum"):
        made.extend(solekey.make("sum", count=50, theme=["send", "more", "money", "bald", "core", "fend"]))
    digits = [sorted(re.findall(r"\d+", solekey.solve(each.file).solutions[0].text)) for each in made]
    assert digits.count(["10652", "1085", "9567"]) == 1


def test_a_small_sum_has_one_solution_by_brute_force():
    [made] = solekey.make("sum", theme=["to", "go", "out"], seed=1)
    *terms, total = re.findall("[A-Z]+", drawing_of(made))
    letters = "".join(set("".join(terms) + total))
    keys = [str.maketrans(letters, "".join(digits)) for digits in permutations("0123456789", len(letters))]
    sums = [[word.translate(key) for word in (total, *terms)] for key in keys]
    true = [each for each in sums if int(each[0]) == sum(map(int, each[1:])) and all(n[0] != "0" for n in each)]
    assert len(true) == 1


@pytest.mark.slow
@pytest.mark.parametrize("sort", IN_LETTERS[1:])
def test_any_working_reads_back_as_true(sort):
    random = Random(0)
    pairs = [(random.randrange(100, 10**6), random.randrange(11, 10 ** random.randint(2, 4))) for _ in range(200)]
    for first, second in (pair for pair in pairs if is_long(sort, *pair)):
        # A puzzle needs something to solve for.
        drawing = re.sub(r"\d", "?", worked_out(sort, first, second), count=1)
        assert solekey.solve(drawing).verdict == "unique", drawing


@pytest.mark.parametrize("sort", IN_LETTERS[1:])
@pytest.mark.parametrize(("top", "by"), slow_after(1, [(37, 48), (12, 309), (95, 11), (16, 875)]))
def test_an_outline_has_the_workings_that_are_drawn_alike(sort, top, by):
    def drawn(top, by, shown):
        task = (top, by) if sort == "multiplication" else (top * by, top)
        places = iter(range(100))
        return re.sub(r"\d", lambda digit: digit[0] if next(places) in shown else "?", worked_out(sort, *task))

    outline = WorkingOutline(sort, top, by)
    size = 10 ** len(str(by))
    shown = [Random(top).randrange(len(outline.places))]
    wanted = drawn(top, by, shown)
    pairs = [(one, other) for one in range(10, 100) for other in range(size // 10, size) if other % 10]
    tops, bys = outline.workings([outline.places[place] for place in shown])
    assert sorted(zip(tops.tolist(), bys.tolist())) == [pair for pair in pairs if drawn(*pair, shown) == wanted]


@pytest.mark.slow
def test_divisions_with_no_grade_asked_for_are_varied_and_all_in_letters():
    batch = list(solekey.make("division", seed=1, count=10))
    assert len({made.grade for made in batch}) > 1
    assert sum(made.grade in (2, 3) for made in batch) >= 5
    assert not any("?" in made.file for made in batch)


@pytest.mark.slow
def test_one_word_makes_a_whole_batch_of_the_usual_grades():
    for made in solekey.make("multiplication", seed=1, count=6, words=["cats"]):
        assert made.words[0] == "cats" and made.grade <= 3


def test_wide_words_are_left_out_of_a_working_with_a_note():
    [made] = solekey.make("multiplication", seed=1, words=["日本語", *PLANETS])
    assert made.file.replace("×", "").isascii()
    assert made.notes == [
        "Left out 1 word, such as '日本語': wide characters do not line up in the columns of a working."
    ]


@pytest.mark.parametrize("sort", IN_LETTERS[1:])
def test_a_skeleton_shows_few_digits_and_no_letters(sort):
    for made in solekey.make(sort, skeleton=True, seed=4, count=6):
        drawing = drawing_of(made)
        assert not re.search("[A-Z]", drawing)
        assert len(re.findall(r"\d", drawing)) < drawing.count("?")


@pytest.mark.slow
@pytest.mark.parametrize("sort", IN_LETTERS[1:])
@pytest.mark.parametrize("order", [{"count": 30}, {"count": 5, "theme": PLANETS}, {"count": 5, "phrase": "well done"}])
def test_a_working_starts_from_two_words(sort, order):
    known = {*setters_list(language_of("en")).zipf, *PLANETS}
    for made in solekey.make(sort, seed=1, **order):
        lines = drawing_of(made).lower().splitlines()
        task = lines[2] if sort == "division" else " ".join(lines[:2])
        first, second = re.findall("[a-z]+", task)
        assert {first, second} == set(made.words) <= known


@pytest.mark.parametrize("sort", IN_LETTERS[1:])
@pytest.mark.parametrize("count", slow_after(1, [2, 40]))
def test_no_row_spells_an_offensive_word(sort, count):
    # With these letters in every key, rows would often hold one.
    for made in solekey.make(sort, phrase="as it", seed=0, count=count):
        rows = set(re.findall("[A-Z]+", drawing_of(made))) - {word.upper() for word in made.words}
        assert not re.search("ASS|TIT", " ".join(rows))


@pytest.mark.parametrize("sort", slow_after(1, IN_LETTERS))
@pytest.mark.parametrize(("phrase", "spelt"), [("Read on, team!", "READ ON, TEAM!"), ("café  star", "CAFE STAR")])
def test_the_key_decodes_the_phrase(sort, phrase, spelt):
    [made] = solekey.make(sort, phrase=phrase, seed=1)
    assert list(solekey.solve(made.file).answers.values()) == [[spelt]]
    assert solekey.prove(made.file).passed


@pytest.mark.parametrize("sort", slow_after(1, IN_LETTERS))
@pytest.mark.parametrize("option", ["theme", "words"])
def test_a_users_words_take_the_dictionarys_place(sort, option):
    [made] = solekey.make(sort, seed=1, **{option: PLANETS})
    own = made.words if sort == "sum" else made.words[:1]
    assert own and set(own) <= set(PLANETS)
    assert solekey.prove(made.file).passed


@pytest.mark.parametrize("option", ["theme", "words", "add_words"])
def test_words_that_no_puzzle_can_have_get_a_note(option):
    [made] = solekey.make("sum", seed=1, **{option: [*PLANETS, "hippopotamuses", "lumberjacks"]})
    [note] = made.notes
    assert note.startswith("Left out 2 words")


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"sort": "division", "phrase": "the quick brown fox"}, "15 different letters"),
        ({"sort": "sum", "phrase": "room 101"}, "but no '1'"),
        ({"sort": "sum", "phrase": "..."}, "no letters"),
        ({"sort": "sum", "phrase": "да"}, "not in the alphabet of English"),
        ({"sort": "sum", "phrase": "qzxj vwkf"}, "no sum with the phrase's letters"),
        ({"sort": "sum", "theme": ["cat", "elephants"]}, "these words give no sum"),
        ({"sort": "sum", "theme": ["to", "go", "out"], "grade": 5}, "no sum of grade 5 .* they give grade 1"),
        ({"sort": "division", "theme": ["ox"]}, "needs a word of 4 to 10"),
        ({"sort": "multiplication", "theme": ["ox"]}, "needs a word of 3 to 10"),
        ({"sort": "division", "skeleton": True, "phrase": "hi"}, "a skeleton has no letters"),
        ({"sort": "division", "words": ["東京大学", "日本語"]}, "wide characters"),
        ({"sort": "multiplication", "words": ["cat"], "phrase": "山川"}, "wide characters"),
        ({"sort": "sum", "lone_zero": True}, "cannot be set"),
    ],
)
def test_an_order_that_cannot_be_met_is_refused_with_the_reason(order, reason):
    with pytest.raises(solekey.PuzzleError, match=reason):
        list(solekey.make(timeout=20, **order))


def test_running_out_of_time_says_what_was_sought():
    with pytest.raises(solekey.UndecidedError, match=r"No division of grade 5 was found\. Time ran out"):
        list(solekey.make("division", grade=5, timeout=1e-9))


@pytest.mark.parametrize("is_file", [True, False])
def test_a_listed_word_of_one_letter_is_used(is_file, tmp_path):
    words = ["i", "bb", "ill"]
    path = tmp_path / "words.txt"
    path.write_text("\n".join(words))
    (made,) = solekey.make("sum", seed=1, words=path if is_file else words)
    assert sorted(made.words) == sorted(words)
