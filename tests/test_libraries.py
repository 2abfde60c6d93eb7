"""A quick use of the main dependencies. It needs only the extra `app` and pytest, so it suits the lowest versions."""

import io

import pillow_heif
import pytest
from conftest import PUZZLES, SAMPLES
from page.served import running
from PIL import Image

import solekey

SUM = "SEND + MORE = MONEY"


@pytest.mark.parametrize("solver", ["z3", "cadical195"])
def test_solvers(solver, cli):
    assert cli("prove", SUM, "--solver", solver, "--json")[0] == 0


def test_a_certificate(tmp_path, cli):
    assert cli("prove", SUM, "--certificate", tmp_path / "proof")[0] == 0
    assert cli("audit", tmp_path / "proof")[0] == 0


@pytest.mark.parametrize("format", ["JPEG", "AVIF", "HEIF"])
def test_pictures(format):
    pillow_heif.register_heif_opener()
    file = io.BytesIO()
    Image.open(PUZZLES / "photo.jpg").save(file, format, speed=10, enc_params={"preset": "ultrafast"})
    assert solekey.solve(file.getvalue(), lang="en").verdict == "unique"


def test_a_sheet_is_printed_and_read_again():
    typed = PUZZLES / "crossword.csv"
    assert solekey.solve(bytes(solekey.sheets(typed))).puzzle.grid == solekey.solve(typed).puzzle.grid


@pytest.mark.parametrize("kind", ["codeword", "sum"])
def test_making(kind, cli):
    assert cli("make", kind, "--seed", 1)[0] == 0


def test_other_programs_files():
    assert "error" not in [result.verdict for result in solekey.batch(SAMPLES / "forms", lang="en")]


def test_the_page():
    with running() as server:
        assert server.send("GET", "/").status == 200
        assert server.ask("open", puzzle=SUM)["boards"]
