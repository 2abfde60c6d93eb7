"""A batch that stops half way loses neither its puzzles nor the file that it was to replace."""

import signal
import subprocess
from itertools import islice

import pytest
from conftest import COMMAND

import solekey

MAKE = ("make", "multiplication", "--seed", 1, "--count")
ERROR = solekey.PuzzleError("no more can be made")


@pytest.fixture
def stop_after_two(monkeypatch):
    make = solekey.make

    def two(**options):
        yield from islice(make(**options), 2)
        raise ERROR

    monkeypatch.setattr(solekey, "make", two)


def puzzles_in(path):
    return len(list(solekey.read(path)))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_old_file(number, file, tmp_path):
    old = file("precious", "week.txt")
    command = [*COMMAND, *map(str, MAKE), "1000", "--json", "-o", old]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        process.stdout.readline()
        process.send_signal(number)
        _, err = process.communicate(timeout=60)
    part = tmp_path / "week.part1.txt"
    assert (process.returncode, old.read_text()) == (128 + number, "precious")
    assert f"Made only {puzzles_in(part)} of 1000 puzzles, saved in {part}; {old} is unchanged." in err


@pytest.mark.parametrize("suffix", ["txt", "pdf"])
def test_an_error_leaves_the_old_file_and_an_older_part(suffix, stop_after_two, cli, file, tmp_path):
    old, older_part = file("precious", f"week.{suffix}"), file("precious", f"week.part1.{suffix}")
    code, _, err = cli(*MAKE, 3, "-o", old)
    part = tmp_path / f"week.part2.{suffix}"
    assert (code, old.read_text(), older_part.read_text()) == (2, "precious", "precious")
    assert f"2 of 3 puzzles, saved in {part}" in err
    assert part.read_bytes().startswith(b"%PDF") if suffix == "pdf" else puzzles_in(part) == 2


def test_with_no_old_file_the_part_takes_its_name(stop_after_two, cli, tmp_path):
    path = tmp_path / "week.txt"
    assert f"2 of 3 puzzles, saved in {path}." in cli(*MAKE, 3, "-o", path)[2]
    assert puzzles_in(path) == 2


def test_ctrl_c_while_the_pdf_is_set_keeps_the_puzzles(monkeypatch, cli, file, tmp_path):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(solekey, "sheets", interrupted)
    old = file("precious", "week.pdf")
    with pytest.raises(KeyboardInterrupt):
        cli(*MAKE, 2, "-o", old)
    assert (old.read_text(), puzzles_in(tmp_path / "week.part1.txt")) == ("precious", 2)


def test_puzzles_that_no_file_can_take_are_shown(monkeypatch, cli, tmp_path):
    def full_disk(*_):
        raise ERROR

    _, puzzle, _ = cli(*MAKE, 1)
    monkeypatch.setattr(solekey, "save", full_disk)
    code, _, err = cli(*MAKE, 1, "-o", tmp_path / "week.txt")
    assert (code, puzzle in err) == (2, True)
