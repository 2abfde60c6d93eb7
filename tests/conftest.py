import os
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

ROOT = Path(__file__).parent.parent
SAMPLES, PUZZLES = ROOT / "tests" / "samples", ROOT / "puzzles"
# -P keeps the checkout's own folders off the path, as they are for a user.
COMMAND = [sys.executable, "-P", "-m", "solekey"]


def pytest_configure(config):
    """An empty cache, set before collection, which solves puzzles too.

    The workers of xdist inherit it. Two may build one index at once, since each puts its file in place whole.
    """
    if not hasattr(config, "workerinput"):
        cache = TemporaryDirectory(prefix="solekey-cache-")
        config.add_cleanup(cache.cleanup)
        os.environ["SOLEKEY_CACHE"] = cache.name


@pytest.fixture(scope="session", autouse=True)
def own_environment(tmp_path_factory):
    os.environ["SOLEKEY_DATA"] = str(tmp_path_factory.mktemp("data"))
    os.environ["LC_ALL"] = "C.UTF-8"
    # Run in the background, the tests would hand on to the commands that they start that Ctrl-C is ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def file(tmp_path):
    def write(content, name="puzzle.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli(capsys):
    """Runs the command in this process, and returns its exit code, output and errors."""
    from solekey.cli.main import run

    def call(*arguments):
        code = run(list(map(str, arguments)))
        return code, *capsys.readouterr()

    return call


def shell(*arguments, **how):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=100, **how)


def parse(draft, **options):
    """A draft's puzzle, unsolved."""
    from solekey.formats.settings import statements_of
    from solekey.kinds import job_for

    return job_for(draft, statements_of(options)).puzzle


def types(result):
    return [finding.type for finding in result.findings]
