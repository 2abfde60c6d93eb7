"""The page does not depend on a machine's file types or a terminal's colours."""

import os
import sys

from conftest import ROOT
from served import running

from solekey.page.server import invite

TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def test_content_types_are_not_the_machines(file):
    registry = file(
        f"import mimetypes\nfor each in {list(TYPES)}: mimetypes.add_type('text/plain', each)", "sitecustomize.py"
    )
    with running(env={**os.environ, "PYTHONPATH": str(registry.parent)}) as server:
        for path in (ROOT / "page" / "static").glob("[!_]*"):
            assert server.send("GET", f"/{path.name}").getheader("content-type").startswith(TYPES[path.suffix])


def test_the_qr_code_brings_its_own_colours(capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    invite(["http://192.0.2.7:7653/?token=abc"])
    lines = capsys.readouterr().out.splitlines()[2:]
    assert lines and all(line.startswith("\x1b[38;5;231;48;5;16m") and line.endswith("\x1b[0m") for line in lines)
