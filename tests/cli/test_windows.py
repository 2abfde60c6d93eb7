"""What differs on Windows, imitated."""

import json
import os
import runpy
import sys
from unittest.mock import Mock

import pytest
from conftest import PUZZLES, shell

from solekey.model import solver_names
from solekey.workers import pools


@pytest.mark.parametrize("pattern", ["[new]/*.txt", "[new]/week?.txt", "[new]/*"])
def test_a_pattern_that_the_shell_left_is_expanded(pattern, tmp_path, file, cli):
    (tmp_path / "[new]").mkdir()
    paths = [file("TO + GO = OUT", f"[new]/week{number}.txt") for number in (1, 2)]
    code, out, _ = cli(tmp_path / pattern, "--json")
    assert code == 0 and all(path.name in line for path, line in zip(paths, out.splitlines(), strict=True))


def test_a_product_is_no_pattern(tmp_path, file, cli, monkeypatch):
    file("TO + GO = OUT", "AxB=C")
    monkeypatch.chdir(tmp_path)
    assert json.loads(cli("A*B=C", "--json")[1])["verdict"] == "multiple"


def test_redirected_output_is_utf8_whatever_the_locale(file):
    ascii_locale = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "ЖУК" in shell(file("ЖУ + ЖУ = ЖУК"), env=ascii_locale).stdout
    assert "ЖУК" in shell(file("base: ЖУК\nA + A = B"), env=ascii_locale).stderr


def test_windows_gets_no_more_workers_than_it_takes(monkeypatch):
    executor = Mock()
    executor.return_value.submit.return_value.exception.return_value = None
    monkeypatch.setattr(pools, "ProcessPoolExecutor", executor)
    monkeypatch.setattr(sys, "platform", "win32")
    pools.Processes(64)
    assert executor.call_args.args[0] == 61


def test_windows_is_not_offered_ergo(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert "ergo" not in runpy.run_path(solver_names.__file__)["SOLVERS"]


@pytest.mark.parametrize(("library", "arguments"), [("onnxruntime", [PUZZLES / "photo.jpg"]), ("uvicorn", ["web"])])
def test_a_library_that_does_not_load_is_named(library, arguments, file):
    broken = file(f"raise ImportError('DLL load failed while importing {library}')", f"{library}.py")
    run = shell(*arguments, env={**os.environ, "PYTHONPATH": str(broken.parent)})
    assert run.returncode == 2 and "Traceback" not in run.stderr
    assert f"DLL load failed while importing {library}" in run.stderr and "Visual C++" in run.stderr
