import json
import pickle
import threading

import numpy as np
import pytest
from conftest import PUZZLES, SAMPLES, types

import solekey

CROSSWORD = PUZZLES / "crossword.csv"
ENDLESS = "????????? + ????????? = ?????????"
CORNER = [[1, 2, 3], [4, 0, 0], [5, None, "#"]]
SAMPLE_FILES = sorted([*(SAMPLES / "layouts").iterdir(), *(SAMPLES / "forms").iterdir()])


def cancelled_soon():
    cancel = threading.Event()
    threading.Timer(0.2, cancel.set).start()
    return cancel


@pytest.mark.parametrize("sieve", [True, False])
@pytest.mark.parametrize("puzzle", [ENDLESS, "lang: en\nform: entries\n1 2\n3 4\n5 6\n7 8\n9 10\n11 12\n13 14\n"])
def test_another_thread_can_cancel_a_search(puzzle, sieve):
    result = solekey.count(puzzle, sieve=sieve, cancel=cancelled_soon())
    assert (result.verdict, types(result)[0]) == ("undecided", "cancelled")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_cancelled_batch_ends(jobs):
    puzzles = ["ABCDE + FGHIJ > 110000"] * 3 + [ENDLESS] * 4
    cancel = threading.Event()
    with pytest.raises(solekey.UndecidedError, match="cancelled"):
        for done, _ in enumerate(solekey.batch(puzzles, "count", jobs=jobs, cancel=cancel), 1):
            if done == 3:
                threading.Timer(0.2, cancel.set).start()


@pytest.mark.parametrize(
    "puzzle", [CORNER, np.array([[1, 2, 3], [4, 0, 0], [5, 0, 0]]), "1;2;3\n4;#;#\n5;#;#".encode("utf-16")]
)
@pytest.mark.parametrize("words", [["cat", "Cub", "dog"], {"cat", "cub"}, {"cat": 90, "cub": 1}])
def test_rows_bytes_and_words(puzzle, words):
    assert solekey.solve(puzzle, words=words, given={2: "a"}).solutions[0].words == ["cat", "cub"]
    assert [result.count for result in solekey.batch(puzzle, "count", words=words)] == [2]


def test_a_list_of_names_is_still_files(file, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    file("cat\ncub\n", "mine")
    assert solekey.count(CORNER, words=["mine"]).count == 2
    with pytest.raises(solekey.PuzzleError, match=r"missing\.txt: cannot be read"):
        solekey.count(CORNER, words=["missing.txt"])


@pytest.mark.parametrize("path", SAMPLE_FILES, ids=lambda path: path.name)
def test_a_results_puzzle_and_a_saved_conversation_are_the_same_puzzle(path):
    talk = solekey.Conversation(path)
    result = talk.result
    assert solekey.solve(result.puzzle).solutions == result.solutions
    restored = solekey.Conversation.restore(talk.saved()).result
    assert [each.spelling for each in restored.solutions] == [each.spelling for each in result.solutions]
    assert pickle.loads(pickle.dumps(result)) == result
    assert len({result.puzzle, solekey.solve(path).puzzle}) == 1


def test_a_results_puzzle_takes_more_options():
    puzzle = solekey.solve("TWO + TWO = FOUR", given="t=9").puzzle
    assert (solekey.count(puzzle).count, solekey.count(puzzle, given="w=2").count) == (2, 1)
    with pytest.raises(solekey.PuzzleError, match="read in base 10"):
        solekey.count(puzzle, base=12)


def test_a_conversation_takes_letters_and_digits():
    talk = solekey.Conversation(CORNER, words=["cat", "cub"])
    talk.give(2, "U")
    assert (talk.result.verdict, talk.result.solutions[0].words) == ("unique", ["cub", "cat"])
    with pytest.raises(solekey.PuzzleError, match="two letters"):
        talk.give(2, "a")
    talk = solekey.Conversation("TWO + TWO = FOUR")
    with pytest.raises(solekey.PuzzleError):
        talk.give("f", 2)
    talk.give("o", 4)
    assert solekey.Conversation.restore(talk.saved()).result.solutions[0].text == "734 + 734 = 1468"


def test_a_restored_conversation_goes_on_and_can_be_undone():
    talk = solekey.Conversation(CROSSWORD)
    first, second, third = talk.questions()
    talk.confirm(first)
    talk.skip(second)
    restored = solekey.Conversation.restore(talk.saved())
    assert restored.questions() == talk.questions() == [third]
    assert restored.undo() and restored.undo() and not restored.undo()
    assert restored.questions() == [first, second, third]


@pytest.mark.parametrize("answers", [[{"words": "secret.txt"}], [{"skip": []}], [3], None])
def test_a_saved_conversation_holds_nothing_but_answers(answers):
    saved = json.dumps({"solekey:conversation": 1, "puzzle": "A = 1", "answers": answers})
    with pytest.raises(solekey.PuzzleError, match="not a conversation"):
        solekey.Conversation.restore(saved)
