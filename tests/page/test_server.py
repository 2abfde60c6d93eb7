"""Who may ask the server, and its limits."""

import json
from urllib.parse import urlsplit

import psutil
import pytest
from conftest import shell
from served import ENDLESS, GRID, MONEY, running, texts, until

pytest_plugins = ["served"]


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
        assert "error" in server.ask("solve", puzzle=GRID, assumptions=[{"option": name, "value": str(secret)}])
    for path in ("/../app.py", "/%2e%2e/app.py", "/api/example/..%2f__init__.py"):
        assert server.send("POST" if "api" in path else "GET", path).status in (404, 405)
    secret.unlink()


@pytest.mark.parametrize(
    "body",
    ["", "[]", '{"key": 1}', '{"x": 1}', '{"rows": [1]}', '{"puzzles": [1]}', "[" * 100_000, b"\xff"],
    ids=range(8),
)
def test_a_request_that_is_not_the_pages_gets_a_sentence(server, body):
    response = server.send("POST", "/api/check", body)
    assert (response.status, list(json.loads(response.body))) == (400, ["error"])


def test_sizes_are_limited(server):
    assert server.send("POST", "/api/upload", content_length=str(10**9)).status == 413
    assert server.send("POST", "/api/open", iter([b" " * 1_000_001])).status == 413


def busy_workers(server):
    return [worker for worker in server.workers() if worker.is_running() and worker.cpu_percent(0.2) > 10]


def test_a_long_search_holds_up_nobody_and_ends_when_its_page_leaves(server):
    waiting = server.search_for_ever()
    assert server.ask("check", puzzle=MONEY, key={"s": "9"})["passed"]
    busy = until(lambda: busy_workers(server))
    waiting.close()
    assert psutil.wait_procs(busy, timeout=20)[0]


def test_options_hold_for_the_first_puzzle_and_limits_for_all():
    with running(MONEY, "--given", "m=1", "--timeout", 0.2) as server:
        (board,) = server.ask("first")["boards"]
        assert (board["name"], board["givens"]) == (MONEY, {"m": "1"})
        assert server.ask("first") == {}
        assert "Time ran out after 0.2 s" in texts(server.ask("solve", puzzle=ENDLESS))[1]


def test_on_a_network_every_visitor_needs_the_token():
    with running("--lan") as server:
        invitation = urlsplit(server.address)
        for path in ("/", "/main.js", "/api/start", "/api/works", "/?token=wrong", "/?token=%C3%A9"):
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
