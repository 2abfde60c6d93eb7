"""The server as a user starts it. A test file gets the fixtures by naming this in `pytest_plugins`.

Tests import it before pytest can, which warns of that unless it is told PYTEST_DONT_REWRITE.
"""

import http.client
import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psutil
import pytest
from conftest import COMMAND, PUZZLES

import solekey

# It has no solution that any route finds in a minute.
ENDLESS = "?" * 60 + " * " + "?" * 60 + " = " + "7" * 119
GRID = (PUZZLES / "two-starters.csv").read_text()
ITALIAN = (PUZZLES / "crossword.csv").read_text()
MONEY = "SEND + MORE = MONEY"


class Server:
    def __init__(self, process, data):
        self.process = process
        self.shelf = Path(data) / "puzzles"
        self.address = process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def send(self, method, path, body=None, **headers):
        connection = self.connect()
        connection.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def ask(self, action, **request):
        return json.loads(self.send("POST", f"/api/{action}", json.dumps(request)).body)

    def works(self):
        """All that is stored, the latest first."""
        works = [json.loads(path.read_text()) for path in self.shelf.glob("*.solekey.json")]
        return sorted(works, key=lambda work: -work.get("touched", 0))

    def workers(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def search_for_ever(self):
        """Returns the connection that waits for the answer."""
        waiting = self.connect()
        waiting.request("POST", "/api/solve", json.dumps({"puzzle": ENDLESS}))
        return waiting


@contextmanager
def running(*arguments, port=0, data=None, within=(), env=os.environ, **how):
    """Its shelf is empty, unless `data` names a folder. `within` is a command that runs it."""
    command = [*within, *COMMAND, "web", "--no-browser", "--port", str(port), *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with TemporaryDirectory() as scratch:
        data = str(data or scratch)
        with subprocess.Popen(command, env={**env, "SOLEKEY_DATA": data}, **pipes, **how) as process:
            try:
                yield Server(process, data)
            finally:
                process.send_signal(signal.SIGINT)
                try:
                    # The workers share its standard error, so this also waits for the last of them to end.
                    _, errors = process.communicate(timeout=30)
                finally:
                    process.kill()
    assert "Traceback" not in errors and "Exception" not in errors, errors


@pytest.fixture(scope="session")
def lasting_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    with running(cwd=folder, env={**os.environ, "TMPDIR": str(folder)}) as started:
        started.folder = folder
        yield started


@pytest.fixture
def server(lasting_server):
    """With an empty shelf."""
    shutil.rmtree(lasting_server.shelf, ignore_errors=True)
    return lasting_server


def until(find, seconds=60):
    """Waits for `find` to return something true, and returns that."""
    end = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < end, "it never came about"
        time.sleep(0.02)
    return found


def texts(answer):
    return [message["text"] for message in answer["messages"]]


def with_its_answer(text):
    key = solekey.solve(text).solutions[0].key
    return f"answer: {' '.join(f'{number}={letter}' for number, letter in key.items())}\n{text}"
