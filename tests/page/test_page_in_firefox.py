"""A short run in Firefox, driven through its own protocol, Marionette. It is skipped where there is no Firefox."""

import json
import os
import shutil
import socket
import subprocess

import pytest
from served import MONEY, until

pytest_plugins = ["served"]

FIREFOX = os.environ.get("SOLEKEY_FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not FIREFOX, reason="there is no firefox on the path")]


class Firefox:
    """Each message is its length, a colon and JSON."""

    def __init__(self, connection):
        self.stream = connection.makefile("rwb")
        self.receive()
        self.call("NewSession")
        self.call("SetTimeouts", implicit=60_000)

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result

    def find(self, selector):
        """Waits until it is there."""
        (id,) = self.call("FindElement", using="css selector", value=selector)["value"].values()
        return id

    def click(self, selector):
        self.call("ElementClick", id=self.find(selector))

    def text(self, selector):
        return self.call("GetElementText", id=self.find(selector))["value"]

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.call("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": keys}])


@pytest.fixture
def firefox(tmp_path):
    # It then takes any free port, and writes which into its profile.
    (tmp_path / "user.js").write_text('user_pref("marionette.port", 0);')
    port = tmp_path / "MarionetteActivePort"
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", tmp_path]
    with subprocess.Popen(command, env={**os.environ, "HOME": str(tmp_path)}) as process:
        try:
            number = until(lambda: port.exists() and port.read_text())
            with socket.create_connection(("127.0.0.1", int(number)), timeout=90) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()


def test_a_sum_is_solved_across_a_reload_and_listed(firefox, server):
    firefox.call("Navigate", url=server.address)
    firefox.click("#home:not([hidden]) #text")
    firefox.type(MONEY)
    firefox.click("#typed [type=submit]")
    firefox.find("#grid [aria-selected]")
    firefox.type("9567")
    firefox.click("#check")
    assert "Nothing is wrong" in firefox.text("#told .good")
    firefox.call("Refresh")
    firefox.find("#grid [aria-label$='D is 7']")
    firefox.type("m1085y2")
    assert "Solved!" in firefox.text("#told .finished")
    firefox.click("#more")
    firefox.click("dialog [value='Prove that there is only one']")
    assert "Proved" in firefox.text("#told .good:not(.finished)")
    firefox.click("#brand")
    assert firefox.text("#home:not([hidden]) #kept a").split("\n") == [MONEY, "solved"]
