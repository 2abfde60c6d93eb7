"""The manual's examples run as they are written."""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PUZZLES, ROOT

import solekey

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.fixture
def folder(page, tmp_path, monkeypatch):
    """With the bundled puzzles, and each file that the page shows under its name."""
    shutil.copytree(PUZZLES, tmp_path / "puzzles")
    for name, text in blocks(page, r"text title=(\S+)"):
        (tmp_path / name).write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[] if page == README else pytest.mark.slow) for page in PAGES if blocks(page, "console")],
    ids=lambda page: page.name,
)
def test_commands(page, folder):
    for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M):
        run = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        assert doctest.OutputChecker().check_output(expected, run.stdout, FLAGS), f"$ {command}\n{run.stdout}"


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python(page, folder):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


def test_each_function_has_its_signature_in_the_manual():
    rows = re.findall(r"^\| (`\w+\(.*?) \|", (ROOT / "docs" / "api.md").read_text().split("## Results")[0], re.M)
    documented = dict(re.findall(r"`(\w+)(\(.*?\))`", " ".join(rows)))
    helpers = {"capitals", "json_text", "named_path", "safe", "save", "set_out"}
    functions = {name for name in dir(solekey) if inspect.isfunction(getattr(solekey, name))} - helpers
    assert documented.keys() == functions
    for name, text in documented.items():
        parameters = inspect.signature(getattr(solekey, name)).parameters.values()
        bare = [each.replace(annotation=each.empty) for each in parameters if each.kind != each.VAR_KEYWORD]
        assert text == str(inspect.Signature(bare)).replace("'", '"'), name


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links(page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\(([\w./#-]+)\)", text) + re.findall(r'src="(.+?)"', text):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], link
