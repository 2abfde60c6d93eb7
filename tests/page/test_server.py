import base64
import io
import json
import os
import re
import time
import zipfile
from urllib.parse import urlsplit

import psutil
import pytest
from conftest import PUZZLES, shell
from served import ENDLESS, running

import solekey

GRID = (PUZZLES / "two-starters.csv").read_text()
MONEY = "SEND + MORE = MONEY"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with running(cwd=folder, env={**os.environ, "TMPDIR": str(folder)}) as started:
        started.folder = folder
        yield started


def texts(answer):
    return [message["text"] for message in answer["messages"]]


def test_it_listens_on_loopback_alone(server):
    listening = [each.laddr for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"]
    assert listening == [("127.0.0.1", server.port)]
    assert server.address == f"http://127.0.0.1:{server.port}/"
    assert "default-src 'self'" in server.send("GET", "/").headers["content-security-policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "site.example"},
        {"host": "localhost.site.example"},
        {"origin": "http://site.example"},
        {"origin": "null"},
    ],
)
def test_another_site_is_refused(server, headers):
    assert server.send("POST", "/api/open", "{}", **headers).status == 403
    assert server.send("GET", "/api/start", **headers).status == 403


def test_no_request_names_a_file(server):
    secret = server.folder / "secret.txt"
    secret.write_text("TO + GO = OUT")
    answers = [server.ask("open", puzzle=text) for text in (str(secret), "secret.txt", f"words: {secret}\n{GRID}")]
    assert [answer["boards"] for answer in answers] == [[], [], []]
    for name in ("words", "add_words", "timeout", "rows", "answer"):
        assert "error" in server.ask("change", puzzle=GRID, change={name: str(secret)})
    for path in ("/../app.py", "/%2e%2e/app.py", "/api/example/..%2f__init__.py"):
        assert server.send("POST" if "api" in path else "GET", path).status in (404, 405)
    secret.unlink()


@pytest.mark.parametrize(
    "body", ["", "[]", '{"key": 1}', '{"x": 1}', '{"rows": [1]}', "[" * 100_000, b"\xff"], ids=range(7)
)
def test_a_request_that_is_not_the_pages_gets_a_sentence(server, body):
    response = server.send("POST", "/api/check", body)
    assert (response.status, list(json.loads(response.body))) == (400, ["error"])


def test_sizes_are_limited(server):
    assert server.send("POST", "/api/upload", content_length=str(10**9)).status == 413
    assert server.send("POST", "/api/open", iter([b" " * 1_000_001])).status == 413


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


def test_the_certificate(server):
    packed = base64.b64decode(server.ask("certificate", puzzle=GRID)["download"]["base64"])
    assert zipfile.ZipFile(io.BytesIO(packed)).namelist() == ["formula.cnf", "proof.drat", "solution.json"]
    assert "download" not in server.ask("certificate", puzzle="TWO + TWO = FOUR")


def test_advice_is_a_button_and_no_flag(server):
    answer = server.ask("solve", puzzle="X + X = X")
    (change,) = [message["change"] for message in answer["messages"] if message["button"]]
    assert "--" not in "".join(texts(answer))
    (board,) = server.ask("change", puzzle="X + X = X", change=change)["boards"]
    assert server.ask("prove", puzzle=board["file"])["passed"]


def busy_workers(server):
    workers = psutil.Process(server.process.pid).children()
    return [worker for worker in workers if worker.is_running() and worker.cpu_percent(0.2) > 10]


def test_a_long_search_holds_up_nobody_and_ends_when_its_page_leaves(server):
    waiting = server.connect()
    waiting.request("POST", "/api/solve", json.dumps({"puzzle": ENDLESS}))
    assert server.ask("check", puzzle=MONEY, key={"s": "9"})["passed"]
    while not (busy := busy_workers(server)):
        time.sleep(0.1)
    waiting.close()
    assert psutil.wait_procs(busy, timeout=20)[0]


def test_options_hold_for_the_first_puzzle_and_limits_for_all():
    with running(MONEY, "--given", "m=1", "--timeout", 0.2) as server:
        (board,) = json.loads(server.send("GET", "/api/start").body)["boards"]
        assert (board["name"], board["givens"]) == (MONEY, {"m": "1"})
        assert "Time ran out after 0.2 s" in texts(server.ask("solve", puzzle=ENDLESS))[1]


def test_on_a_network_every_visitor_needs_the_token():
    with running("--lan") as server:
        invitation = urlsplit(server.address)
        for path in ("/", "/main.js", "/api/start", "/?token=wrong", "/?token=%C3%A9"):
            assert server.send("GET", path).status == 403
        cookie = server.send("GET", f"/?{invitation.query}").headers["set-cookie"].split(";")[0]
        as_phone = {"cookie": cookie, "host": f"192.0.2.7:{server.port}"}
        assert server.send("GET", "/", **as_phone).status == 200
        assert server.send("GET", "/", cookie=cookie, host=f"site.example:{server.port}").status == 403
        assert server.send("POST", "/api/open", "{}", origin="http://site.example", **as_phone).status == 403


def test_the_invitation_is_a_code_that_a_camera_reads(capsys):
    import cv2
    import numpy as np

    from solekey.page.server import invite

    address = "http://192.0.2.7:7653/?token=abc"
    invite([address])
    lines = capsys.readouterr().out.splitlines()[2:]
    halves = [[mark in marks for mark in line] for line in lines for marks in ("█▀", "█▄")]
    picture = np.kron(np.array(halves, np.uint8) * 255, np.ones((8, 8), np.uint8))
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == address


def test_what_cannot_start_says_why(server):
    for arguments, cause in [(["--port", server.port], "--port"), (["A +"], "after"), (["--timeout", "x"], "timeout")]:
        run = shell("web", "--no-browser", *arguments)
        assert (run.returncode, run.stdout) == (2, "") and cause in run.stderr


def with_its_answer(text):
    key = solekey.solve(text).solutions[0].key
    return f"answer: {' '.join(f'{number}={letter}' for number, letter in key.items())}\n{text}"


@pytest.mark.parametrize("action", ["prove", "grade", "hint"])
def test_no_word_is_told_before_it_is_asked_for(server, action):
    italian = (PUZZLES / "crossword.csv").read_text()
    wrong_starter = with_its_answer(GRID) + "given: 23=q\n"
    for puzzle in (italian, with_its_answer(italian), wrong_starter, GRID.replace("23;", "21;", 1)):
        told = " ".join(texts(server.ask(action, puzzle=puzzle, level=1)))
        # The starters are no secret.
        for number, letter in solekey.board(puzzle).givens.items():
            told = told.replace(f" {number}={letter}", "")
        assert told and not re.search(r"[A-Z]{3}|\d=[A-PR-Z]", told), told


def test_a_proof_says_what_the_dictionary_lacks_without_naming_it(server):
    italian = (PUZZLES / "crossword.csv").read_text()
    first, *_, last = texts(server.ask("prove", puzzle=italian))
    assert first == "There is no solution in the dictionary." and "“Solution”" in last
    assert "the proof allows them" in texts(server.ask("prove", puzzle=with_its_answer(italian)))[2]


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
    answer = server.ask("print", puzzle="title: 数\nTO + GO = OUT")
    assert answer["download"]["name"] == "puzzle.pdf" and "The font lacks 数" in texts(answer)[-1]
