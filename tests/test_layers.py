"""What the import rules cannot see."""

import ast
import re
import subprocess
import sys

import pytest
from conftest import PUZZLES, ROOT

import solekey

HEAVY_LIBRARIES = {"z3", "pysat", "wordfreq", "simplemma", "cv2", "PIL", "reportlab", "dask"}


def strings_in(path):
    """Its string constants, but for docstrings and the messages of assertions, which are for maintainers."""
    tree = ast.parse(path.read_text())
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None
        if isinstance(node, ast.Assert):
            node.msg = None
        if isinstance(node, ast.Raise) and "AssertionError" in ast.dump(node):
            node.exc = None
    return [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)]


@pytest.mark.parametrize("folder", ["model", "encoders", "solvers", "explain"])
def test_no_sentence_and_no_flag_below_the_wording(folder):
    strings = [text for path in (ROOT / folder).rglob("*.py") for text in strings_in(path)]
    assert strings
    assert [text for text in strings if re.search(r"--[a-z]|(\b[a-z]{2,} ){3}", text)] == []


@pytest.mark.parametrize("puzzle", ["SEND + MORE = MONEY", PUZZLES / "two-starters.csv"], ids=["sum", "codeword"])
def test_a_plain_puzzle_loads_no_heavy_library(puzzle):
    # Building a dictionary's index does need its libraries, so that is done here first.
    solekey.solve(puzzle)
    code = "import sys; from solekey.cli.main import run; code = run(sys.argv[1:]); print(*sys.modules); sys.exit(code)"
    run = subprocess.run([sys.executable, "-P", "-c", code, puzzle], capture_output=True, encoding="utf-8", timeout=100)
    assert run.returncode == 0, run.stderr
    loaded = set(run.stdout.splitlines()[-1].split())
    assert "solekey" in loaded
    assert loaded & HEAVY_LIBRARIES == set()
    if isinstance(puzzle, str) and "=" in puzzle:
        assert "solekey.formats.grids" not in loaded


def test_each_commands_help_has_its_own_options(capsys):
    from solekey.cli.parsing import parse

    def flags(command):
        with pytest.raises(SystemExit):
            parse([command, "--help"])
        return set(re.findall(r"--[a-z-]+", capsys.readouterr().out))

    declared = {
        f"--{'no-' * (option.default is True)}{name.replace('_', '-')}"
        for name, option in solekey.OPTIONS.items()
        if option.commands
    }
    assert declared <= flags("solve")
    assert not {"--strict", "--steps", "--key"} & flags("count")
    assert not {"--lang", "--given"} & flags("generate")
    assert not {"--base", "--confirm"} & flags("encode")
