import json
import os
import random
import signal
import subprocess
import time

import inputs
import pexpect
import pytest
from conftest import COMMAND, PUZZLES, shell

import solekey

MONEY, FOUR = "SEND + MORE = MONEY", "TWO + TWO = FOUR"
CROSSWORD = PUZZLES / "crossword.csv"
ENDLESS = "????????? + ????????? = ?????????"


def records(out):
    return [json.loads(line) for line in out.splitlines()]


def test_json(cli):
    code, out, _ = cli("TO + GO = OUT", "--json", "--given", "t=2")
    (record,) = records(out)
    record.pop("notes", None)
    assert code == 0
    assert record == {
        "puzzle": "TO + GO = OUT",
        "kind": "cryptarithm",
        "verdict": "unique",
        "count": 1,
        "engine": "sieve",
        "givens": {"t": 2},
        "solutions": [{"key": {"t": 2, "o": 1, "g": 8, "u": 0}, "text": "21 + 81 = 102"}],
    }


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([FOUR], 0),
        (["BASE", "BALL", "GAMES"], 0),
        (["-SEND - MORE = -MONEY"], 0),
        (["-send-more=-money"], 0),
        (["AA + BB = AA"], 1),
        (["count", "AA + BB = AA"], 1),
        (["missing.txt"], 2),
        (["count", ENDLESS, "--timeout", "0.1"], 3),
        (["prove", MONEY], 0),
        (["prove", FOUR], 1),
        (["prove", CROSSWORD], 1),
        (["verify", MONEY, "--key", "s=8"], 1),
        (["hint", MONEY], 0),
        ([MONEY, "A +", "AA + BB = AA"], 2),
        (["export", MONEY, "--to", "ipuz"], 2),
    ],
)
def test_exit_codes(cli, arguments, code):
    assert cli(*arguments)[0] == code


def test_a_batch_goes_on_after_bad_input_and_ends_with_a_tally(cli, file, tmp_path):
    file(f"{MONEY}\nA + = B\n{FOUR}\n", "a.txt")
    file(b"\0\1", "b.bin")
    code, out, err = cli(tmp_path, "--json")
    assert (code, [record["verdict"] for record in records(out)]) == (2, ["unique", "error", "multiple", "error"])
    assert f"{tmp_path / 'a.txt'}:2: expected a word" in err
    assert err.endswith("4 puzzles: 2 error, 1 unique, 1 multiple\n")


def test_every_solution_in_each_form(cli):
    (record,) = records(cli(FOUR, "--all", "--json")[1])
    assert (record["verdict"], record["count"], len(record["solutions"])) == ("multiple", 7, 7)
    assert cli(FOUR, "--all")[1].splitlines() == [solution["text"] for solution in record["solutions"]]
    header, *rows = cli(FOUR, "--all", "--csv")[1].splitlines()
    assert (header, rows) == ("t,w,o,f,u,r", [",".join(map(str, s["key"].values())) for s in record["solutions"]])
    assert len(records(cli(FOUR, "--limit", "3", "--json")[1])[0]["solutions"]) == 3
    assert records(cli("A + A = A", "--all", "--json")[1])[0]["verdict"] == "none"
    assert "\n'-A = -1,1\n" in cli("-A = -1", "B = 2", "--csv")[1].replace("' -", "'-")


def test_two_solutions_show_what_differs(cli, file):
    assert "They differ in A B." in cli("A + B = 3")[1]
    out = cli(file("1 2 3\n4 5 2 6\n"), "--words", file("jag;60\nbrat;60\njab\ngrat\n", "words.txt"))[1]
    assert "JAG  / JAB" in out and "BRAT / GRAT" in out


def test_titles_stay_text_and_a_plain_terminal_gets_a_grid(file):
    path = file("title: [red]\x1b[31m№ 1\ngiven: 1=к\n1;2;3\n#;#;#\n")
    run = shell(path, "--words", file("кот\n", "words.txt"), env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert run.returncode == 0 and "\x1b" not in run.stdout
    assert "[red]\\x1b[31m" in run.stdout and "# # #" in run.stdout


def test_standard_input():
    assert "10652" in shell("-", input=MONEY).stdout


def test_a_file_is_replaced_whole_or_not_at_all(cli, file):
    path = file("precious")
    assert cli("export", "A +", "--to", "svg", "-o", path)[0] == 2 and path.read_text() == "precious"
    assert cli("export", MONEY, "--to", "svg", "-o", path)[0] == 0 and path.read_text().startswith("<svg")
    assert [each.name for each in path.parent.iterdir()] == [path.name]


def test_a_closed_pipe_ends_the_listing_quietly():
    with subprocess.Popen([*COMMAND, ENDLESS, "--all"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert b"=" in run.stdout.readline()
        run.stdout.close()
        assert (run.wait(30), run.stderr.read()) == (0, b"")


ROUTES = {"sieve": [], "z3": ["--solver", "z3"], "tables": ["--no-sieve"], "sat": ["--no-sieve"]}


@pytest.mark.parametrize("route", ROUTES)
def test_ctrl_c_stops_a_count_and_says_how_far_it_got(route, file):
    puzzle = file("form: entries\n1 2\n3 4\n5 6\n7 8\n9 10\n") if route == "sat" else ENDLESS
    solekey.solve("1 2", lang="en")
    child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], "count", str(puzzle), *ROUTES[route]], encoding="utf-8")
    # On a busy machine the bar shows 0 for a while.
    child.expect(r"[1-9]\d* solutions", timeout=60)
    time.sleep(0.1)
    child.kill(signal.SIGINT)
    child.expect(r"Stopped after counting [1-9][\d,]* solutions", timeout=20)
    child.expect(pexpect.EOF)
    child.close()
    assert child.exitstatus == 130


def test_the_conversation_on_a_terminal(tmp_path):
    remembered = tmp_path / "mine.txt"
    remembered.write_text("gatto")
    arguments = [*COMMAND[1:], str(CROSSWORD), "--interactive", "--remember", str(remembered)]
    child = pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", timeout=60, env={**os.environ, "TERM": "xterm"})
    child.expect(r"Is ([A-Z]+) \(row \d+, column \d+, \w+\) right\?")
    first = child.match[1]
    for answer, reply in [("ciao", "That does not fit"), ("y", "Is [A-Z]+ "), ("u", "Undone")]:
        child.sendline(answer)
        child.expect(reply)
    child.expect(f"Is {first} ")
    child.sendline("a")
    child.expect("\x1b\\[1;32munique")
    child.expect(pexpect.EOF)
    assert remembered.read_text().startswith("gatto\n")
    assert solekey.solve(CROSSWORD, add_words=remembered).verdict == "unique"


@pytest.mark.parametrize(("answers", "verdict"), [("y\ny\ny\n", "unique"), ("", "probable"), ("\n\n\n", "probable")])
def test_the_conversation_with_piped_answers(answers, verdict):
    run = shell(CROSSWORD, "--interactive", "--json", input=answers)
    assert (run.returncode, json.loads(run.stdout)["verdict"]) == (0, verdict)


def test_an_open_entry_is_asked_for(file):
    words = ["bookkeeper", "mississippi", "committee", "pourkieb", "possesses", "remember"]
    text, _ = inputs.numbered(words, random.Random(0))
    run = shell(file(text), "--lang", "en", "--interactive", "--json", input="pourkieb\n")
    assert "Can you solve PO?RKIEB?" in run.stderr
    assert json.loads(run.stdout)["verdict"] == "unique"


@pytest.mark.parametrize("option", ["--size", "--starters"])
def test_a_codewords_option_is_refused_for_a_sum_even_as_0(option, cli):
    code, out, err = cli("make", "sum", option, 0)
    assert (code, out) == (2, "") and "is for a codeword" in err


def test_a_limit_of_any_size_is_only_a_limit(cli, file):
    words = file("to\ngo\nout\n")
    unlimited = cli("generate", words)
    assert "out" in unlimited[1] and cli("generate", words, "--limit", 10**30) == unlimited


def test_a_key_with_an_unknown_symbol_is_wrong_in_either_kind(cli):
    for puzzle, key, name in [(MONEY, "s=9 z=1", "Z"), (PUZZLES / "two-starters.csv", "99=q", "99")]:
        for command, exits in (("verify", 1), ("hint", 0)):
            code, out, _ = cli(command, puzzle, "--key", key)
            assert code == exits and f"{name} is not a symbol of the puzzle." in out
    assert cli(MONEY, "--given", "z=1")[0] == 2
