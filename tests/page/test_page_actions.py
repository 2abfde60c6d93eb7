"""What the server answers about a puzzle."""

import base64
import io
import json
import re
import zipfile

import pytest
from conftest import PUZZLES
from served import GRID, ITALIAN, MONEY, texts, with_its_answer

import solekey

pytest_plugins = ["served"]


def test_a_board_holds_nothing_of_the_answer_and_no_upload_is_kept(server):
    answer = json.loads(server.send("POST", "/api/upload", (PUZZLES / "photo.jpg").read_bytes()).body)
    (board,) = answer["boards"]
    assert (board["givens"], board["photo"][:23]) == ({"6": "N", "19": "E"}, "data:image/jpeg;base64,")
    assert {cell["text"] for row in board["view"]["panels"][0]["rows"] for cell in row} == {"", "N", "E"}
    assert "cardboard" not in json.dumps(answer).lower()
    assert list(server.folder.iterdir()) == []


@pytest.mark.parametrize(
    ("puzzle", "key"),
    [(GRID, {"24": "S", "11": "M"}), (f"base: 16\n{MONEY}", {"s": "F", "e": "0"}), ("1? + 2 = 15", {"?1": "4"})],
)
def test_a_saved_file_brings_its_progress_to_the_command_line_and_back(server, file, cli, puzzle, key):
    saved = base64.b64decode(server.ask("save", puzzle=puzzle, key=key)["download"]["base64"])
    (board,) = json.loads(server.send("POST", "/api/upload", saved).body)["boards"]
    assert (board["so_far"], "so-far" in board["file"]) == (key, False)
    assert cli("verify", file(saved))[1] == f"{solekey.verify(puzzle, key, advice='flags')}\n"
    assert solekey.solve(saved).solutions == solekey.solve(puzzle).solutions


def test_a_corrected_grid_keeps_its_bars_and_its_progress_goes_into_ipuz():
    cells = [[{"cell": 1, "style": {"barred": "R"}}, 2, 3], [4, 5, 6]]
    text = json.dumps({"kind": ["http://crosswordnexus.com/ipuz/coded#1"], "puzzle": cells})
    board = solekey.board(text, rows=[[1, 2, 2], [4, 5, 6]], given="4=c")
    assert [entry.place for entry in board.entries][:2] == ["r1c2a", "r2c1a"]
    assert solekey.board(solekey.export(board.file, so_far="5=a")).so_far == {"5": "A"}


def test_a_grid_that_cannot_be_solved_still_opens_to_be_corrected():
    board = solekey.board([list(range(1, 15)), list(range(15, 29))], lang="en")
    assert (board.values, board.messages[0].tone) == ("", "bad")


def test_the_certificate_passes_an_audit(server, file):
    packed = base64.b64decode(server.ask("certificate", puzzle=GRID)["download"]["base64"])
    assert {"formula.cnf", "proof.drat", "solution.json"} <= set(zipfile.ZipFile(io.BytesIO(packed)).namelist())
    assert solekey.audit(file(packed, "certificate.zip")).passed
    assert "download" not in server.ask("certificate", puzzle="TWO + TWO = FOUR")


def test_advice_is_a_button_and_no_flag(server):
    answer = server.ask("solve", puzzle="X + X = X")
    (change,) = [message["change"] for message in answer["messages"] if message["button"]]
    assert "--" not in "".join(texts(answer))
    assumptions = [{"option": option, "value": value} for option, value in change.items()]
    assert server.ask("prove", puzzle="X + X = X", assumptions=assumptions)["passed"]


@pytest.mark.parametrize("action", ["prove", "grade", "hint"])
def test_no_word_is_told_before_it_is_asked_for(server, action):
    wrong_starter = with_its_answer(GRID) + "given: 23=q\n"
    for puzzle in (ITALIAN, with_its_answer(ITALIAN), wrong_starter, GRID.replace("23;", "21;", 1)):
        told = " ".join(texts(server.ask(action, puzzle=puzzle, level=1)))
        # The starters are no secret.
        for number, letter in solekey.board(puzzle).givens.items():
            told = told.replace(f" {number}={letter}", "")
        assert told and not re.search(r"[A-Z]{3}|\d=[A-PR-Z]", told), told


def test_a_proof_says_what_the_dictionary_lacks_without_naming_it(server):
    first, *_, last = texts(server.ask("prove", puzzle=ITALIAN))
    assert first == "There is no solution in the dictionary." and "“Show the solution”" in last
    assert "the proof allows them" in " ".join(texts(server.ask("prove", puzzle=with_its_answer(ITALIAN))))


def test_a_correction_keeps_the_assumptions():
    board = solekey.board(GRID, confirm="cocoa", reject="excrete", strict=True)
    rows = [[cell.symbol or "#" for cell in row] for row in board.view.panels[0].rows]
    assert solekey.board(board.file, rows=rows, given=board.givens, lang=board.lang).file == board.file


def test_the_solution_decodes_the_message(server):
    assert texts(server.ask("solve", puzzle=f"decode: 1065\n{MONEY}"))[1] == "1065 = MONE"


def test_a_hint_for_a_finished_puzzle_says_so(server):
    answer = server.ask("hint", puzzle="TO + GO = OUT", key=dict(zip("togu", "2180")))
    assert (texts(answer), answer["steps"]) == (["It is a solution."], [])


def test_a_sheet_comes_with_its_notes(server):
    answer = server.ask("print", puzzles=[{"puzzle": "title: 数\nTO + GO = OUT"}])
    assert answer["download"]["suffix"] == ".pdf" and "The font lacks 数" in texts(answer)[-1]


@pytest.mark.parametrize(
    ("right", "typed", "pointer"),
    [
        ("11;18;11", "11;18;7", "Check the 7 at row 3, column 3"),
        ("23;8;23;8;13;#", "23;8;23;8;13;4", "symmetric but for row 1, column 6 and"),
        ("25;11;19;16;13", "25;11;19;#;13", "and row 11, column 4"),
        ("9=r", "9=k", "Check the starter for 9"),
    ],
)
def test_a_slip_is_pointed_at_and_nothing_is_given_away(server, right, typed, pointer):
    answer = server.ask("slips", puzzle=GRID.replace(right, typed))
    assert pointer in texts(answer)[0]
    # Neither a word nor a letter, in the text or on a button.
    assert not re.search(r"\b[A-Z]+\b", json.dumps(answer, ensure_ascii=False))


def test_a_sound_puzzle_has_no_slip_and_a_sum_is_not_solved_for_one(server):
    assert texts(server.ask("slips", puzzle=GRID)) == []
    (told,) = texts(server.ask("slips", puzzle="THREE + FOUR = SEVEN"))
    assert "more than one solution" in told and not re.search(r"\d", told)


def test_a_proof_and_a_sheet_that_rest_on_noes_say_so(server):
    puzzle = "lang: en\ngiven: 1=q 2=u 3=i\n1;2;3;4\n"
    _, *others = solekey.words(puzzle, entry="r1c1a")
    assumptions = [{"option": "reject", "value": f"{word}@r1c1a"} for word in others]
    assert not server.ask("prove", puzzle=puzzle)["passed"]
    heading, assumed = texts(server.ask("prove", puzzle=puzzle, assumptions=assumptions))[:2]
    assert heading.startswith("Proved") and assumed.count(" is not ") == len(others)
    assert "Assuming" in texts(server.ask("print", puzzles=[{"puzzle": puzzle, "assumptions": assumptions}]))[0]


def test_an_edit_keeps_the_setters_answer_and_a_rule_under_a_sum(server):
    puzzle = with_its_answer(MONEY)
    (board,) = server.ask("edit", puzzle=puzzle, text=f"{MONEY}\ngiven: m=1")["boards"]
    assert (board["givens"], board["answer"]["s"]) == ({"m": "1"}, "9")
    rows = [line.split(";") for line in GRID.splitlines() if ";" in line]
    (board,) = server.ask("edit", puzzle=with_its_answer(GRID), rows=rows, starters="9=R", lang="en")["boards"]
    assert (board["givens"], board["answer"]["23"]) == ({"9": "R"}, "C")
    assert "is left out" in texts(server.ask("edit", puzzle=puzzle, text="TO + GO = OUT"))[0]


@pytest.mark.parametrize(
    "edit",
    [
        {"text": "A + B = C\nbase: x"},
        {"text": "A + B = C\nD + E = F"},
        {"rows": [["1", "2"], ["3", "4"]], "starters": "9=Q"},
        {"rows": [["1", "2"], ["3", "4"]], "starters": "1=Q 2=Q"},
        {"rows": [["#", "#"], ["#", "#"]]},
    ],
)
def test_an_editors_error_speaks_of_no_line_or_flag(server, edit):
    answer = server.ask("edit", **edit)
    told = answer.get("error") or texts(answer["boards"][0])[0]
    assert not re.search(r"\bline \d|--|title:|given:|internal fault", told), told


def test_every_solution_is_listed_once_across_answers(server):
    puzzle = "AB + CD = EF"
    keys, has_more = [], True
    while has_more:
        answer = server.ask("solutions", puzzle=puzzle, start=len(keys))
        keys, has_more = keys + answer["keys"], answer["more"]
    assert len(keys) == len(set(keys)) == server.ask("count", puzzle=puzzle)["count"] == 476
