"""Nothing of a user's is lost, and no text of theirs reaches a terminal as a command."""

import json
import os
import re
import subprocess

import pytest
from conftest import COMMAND, PUZZLES, SAMPLES, shell

import solekey

MONEY = "SEND + MORE = MONEY"
FILLED = SAMPLES / "filled-grid.txt"
CORNER = "1;2;3\n4;#;#\n5;#;#\n"


def remember(path, word, **options):
    solekey.Conversation("lang: es\nform: entries\n1 2 3\n", confirm=word, **options).remember(path)


@pytest.mark.parametrize(
    ("old", "added"),
    [
        (b"", "ñux\n".encode()),
        (b"gato", "\nñux\n".encode()),
        (b"# mine\n", "ñux\n".encode()),
        ("\ufeffcafé\r\n".encode(), "ñux\r\n".encode()),
        ("café\rté\r".encode("cp1252"), "ñux\r".encode("cp1252")),
        ("\ufeffcafé\r\n".encode("utf-16-le"), "ñux\r\n".encode("utf-16-le")),
        ("\ufeffcafé".encode("utf-16-be"), "\nñux\n".encode("utf-16-be")),
        ("ÑUX;60\n".encode(), b""),
    ],
)
def test_remembering_appends_in_the_lists_own_encoding(old, added, file):
    path = file(old, "mine.txt")
    remember(path, "ñux")
    assert path.read_bytes() == old + added


def test_a_word_that_the_lists_encoding_cannot_hold_is_refused(file):
    path = file("café\n".encode("cp1252"), "mine.txt")
    with pytest.raises(solekey.PuzzleError, match="save it as UTF-8"):
        solekey.Conversation("1 2 3\n", words=["кит"], confirm="кот").remember(path)
    assert path.read_bytes() == "café\n".encode("cp1252")


@pytest.mark.parametrize(
    "text", [MONEY, f"Saturday\n{MONEY}\n", CORNER, "Saturday\n1 2 3\n4 5 6 7\n", '{"grid": [[1, 2]]}']
)
def test_words_are_not_added_to_a_puzzle(text, file, cli):
    path = file(text)
    code, _, err = cli(PUZZLES / "crossword.csv", "--confirm", "cren", "--remember", path)
    assert (code, path.read_text()) == (2, text)
    assert "not a word list" in err


def test_output_never_replaces_an_input(file, cli, tmp_path):
    puzzle, words, filled = file(CORNER), file("cat\ncub\n", "words.txt"), file("CAT\nU##\nB##\n", "filled.txt")
    (tmp_path / "link.txt").symlink_to(puzzle)
    for arguments in (
        ["export", puzzle, "-o", puzzle],
        ["export", puzzle, "-o", tmp_path / "link.txt"],
        ["export", puzzle, "--words", words, "-o", words],
        ["encode", filled, "-o", filled],
    ):
        code, _, err = cli(*arguments)
        assert (code, "is being read" in err) == (2, True)
    with puzzle.open() as stream:
        assert shell("export", "-", "-o", puzzle, stdin=stream).returncode == 2
    assert [path.read_text() for path in (puzzle, words, filled)] == [CORNER, "cat\ncub\n", "CAT\nU##\nB##\n"]


def test_a_read_only_file_stays(file, cli):
    path = file("precious", "old.svg")
    path.chmod(0o444)
    code, _, err = cli("export", MONEY, "-o", path)
    assert (code, "read-only" in err, path.read_text()) == (2, True, "precious")


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_log_behind_standard_output_is_added_to(name, file):
    log = file("earlier\n", "log")
    with log.open("a") as stream:
        subprocess.run([*COMMAND, "export", MONEY, "--to", "svg", "-o", name], stdout=stream, check=True)
    assert log.read_text().startswith("earlier\n<svg")


def test_the_name_of_the_output_gives_its_format(cli, tmp_path):
    for name, start in {"b.svg": "<svg", "b.IPUZ": '{"version"', "b.csv": "lang: en", "b": "lang: en"}.items():
        assert cli("encode", FILLED, "-o", tmp_path / name)[0] == 0
        assert (tmp_path / name).read_text().startswith(start)
    assert cli("export", MONEY, "-o", tmp_path / "b.cnf")[0] == 0
    assert (tmp_path / "b.cnf").read_text().startswith("c map")
    assert cli("encode", FILLED, "-o", tmp_path / "b.puz")[0] == cli("export", MONEY)[0] == 2
    assert not (tmp_path / "b.puz").exists()


def test_a_grid_is_numbered_the_same_on_every_run():
    first, second = (
        shell("encode", FILLED, "--json", *more) for more in (["--to", "svg"], ["--to", "svg", "--solution"])
    )
    numbers = [re.findall(r">(\d+)<", json.loads(run.stdout)["text"]) for run in (first, second)]
    assert numbers[0] == numbers[1] != []
    assert solekey.encode(FILLED).key != solekey.encode(FILLED, seed=1).key


@pytest.mark.parametrize("form", ["csv", "ipuz"])
def test_export_writes_strict_back(form):
    text = (PUZZLES / "crossword.csv").read_text()
    assert solekey.solve(solekey.export(text, form)).verdict == "probable"
    assert solekey.solve(solekey.export("strict: yes\n" + text, form)).verdict == "none"


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve"],
        ["solve", "--json"],
        ["solve", "--all"],
        ["count"],
        ["hint"],
        ["solve", "--\x1b[2J"],
        ["solve", "--confirm", "\x1b[2J"],
        *(["export", "--to", form] for form in ("csv", "ipuz", "svg", "smt2", "dimacs")),
    ],
    ids=ascii,
)
def test_control_codes_never_reach_the_terminal(arguments, file, cli, capsys):
    path = file(f"title: a\x1b]0;b\x07\x9b2J\n{CORNER}\x1b[2Jremark\n", "\x1b[2J.txt")
    try:
        _, out, err = cli(arguments[0], path, "--words", file("cat\ncub\n", "\x9bwords.txt"), *arguments[1:])
    except SystemExit:
        out, err = capsys.readouterr()
    assert out + err
    assert not set(out + err) & set("\x1b\x07\x9b")


def test_a_name_that_is_not_utf8(file):
    name = os.fsdecode(b"caf\xe9.txt")
    words, puzzle, filled = file("cat\ncub\nr2d2\n", name), file(CORNER, "p" + name), file("CAT\n", "f" + name)
    for arguments in (["solve", puzzle, "--words", words], ["encode", filled], ["export", puzzle, "--to", "csv"]):
        run = shell(*arguments, "--json")
        assert run.returncode == 0, run.stderr
        assert "caf" in json.loads(run.stdout)["puzzle"]


def test_a_charset_holds_for_every_file_read(file, cli):
    puzzle = file("given: 1=к\n1 2 3\n".encode("cp1251"))
    words = file("кот\nдом\n".encode("cp1251"), "words.txt")
    assert cli(puzzle, "--words", words, "--charset", "cp1251", "--all")[:2] == (0, "кот\n")
    sums = file("удар\nдрака\n".encode("koi8-r"), "sums.txt")
    assert cli("generate", sums, "--repeats", "--terms", "2", "--charset", "koi8-r")[1] == "удар + удар = драка\n"


def test_a_file_named_dash_is_not_standard_input(file, tmp_path):
    file("TO + GO = OUT", "-")
    for name, solved in (("./-", "21 + 81 = 102"), (".", "21 + 81 = 102"), ("-", "1 + 99 = 100")):
        assert solved in shell(name, "--json", input="I + BB = ILL", cwd=tmp_path).stdout
    file("cat\ncot", "-")
    assert shell("words", "c.t", "--words", "./-", input="cut", cwd=tmp_path).stdout.split() == ["CAT", "COT"]
