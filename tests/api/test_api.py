import pytest
from conftest import PUZZLES

import solekey

FOUR = "TWO + TWO = FOUR"


@pytest.mark.parametrize("sieve", [True, False])
def test_next_and_batches_share_one_stream(sieve):
    solutions = solekey.solutions(FOUR, sieve=sieve)
    taken = [[next(solutions)]]
    for limit in (3, 2, None):
        taken.append([solution for batch in solutions.batches(limit) for solution in batch])
    assert list(map(len, taken)) == [1, 3, 2, 1]
    assert {solution for some in taken for solution in some} == set(solekey.solutions(FOUR))
    assert solutions.result().count == 7


def test_codeword_solutions_compare_by_value():
    first, second = (solekey.solve("1 2 2 3 4\n", lang="en").solutions for _ in range(2))
    assert first == second
    assert first[0] != first[1]
    assert len({*first, *second}) == 2


@pytest.mark.parametrize("timeout", ["x", 0, -1, float("nan")])
def test_a_bad_timeout_is_bad_input(timeout):
    with pytest.raises(solekey.PuzzleError, match="timeout must be"):
        solekey.solve(FOUR, timeout=timeout)


def test_generate_says_what_it_left_out_and_when_it_finds_nothing(cli, file):
    code, out, err = cli("generate", file("cat\nr2d2\ndog\nuncopyrightable\n"))
    assert (code, out) == (0, "")
    assert "1 line with no word, from line 2" in err
    assert "'UNCOPYRIGHTABLE'" in err
    assert "No sum of these words" in err


def test_number_words_are_in_the_language_named():
    assert "ten + ten + forty = sixty" in solekey.generate(None, 3, doubly_true="English", up_to=60, repeats=True)
    with pytest.raises(solekey.PuzzleError, match="no number words for 'estonian'"):
        solekey.generate(doubly_true="estonian")


@pytest.mark.parametrize("command", [["count"], ["hint"], ["verify", "--key", "5=u"], ["export", "--to", "dimacs"]])
def test_every_command_names_a_language_that_it_guessed(command, cli):
    _, out, err = cli(command[0], PUZZLES / "crossword.csv", *command[1:])
    assert "Language: it" in out + err


@pytest.mark.parametrize(
    "command",
    [["solve"], ["solve", "--all"], ["solve", "--csv"], ["count"], ["prove"], ["hint"], ["verify", "--key", "t=2"]]
    + [["export", "--to", form] for form in ("svg", "smt2")],
)
def test_every_command_shows_what_was_set_aside(command, cli, file):
    _, out, err = cli(command[0], file("Saturday\nTO + GO = OUT\nbase: 8\n"), *command[1:])
    assert "Saturday" in out + err
    assert "Line 3" in out + err


def test_no_comment_line_is_too_long_for_drat_trim():
    lines = solekey.export("?" * 400 + " > 0", "dimacs", base=36).splitlines()
    shown = [word for line in lines if line.startswith("c p show") for word in line.split()[3:-1]]
    assert shown == [str(variable) for variable in range(1, 400 * 36 + 1)]
    assert max(len(line) for line in lines if line.startswith("c ")) < 65_536
    assert "c t pmc" in lines
