import pytest

import solekey
from solekey.avoiding import words_to_avoid


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old" / "may").mkdir(parents=True)
    (tmp_path / "old" / "may" / "sum.txt").write_text("SEND + MORE = MONEY\n")
    (tmp_path / "old" / "ban.txt").write_text("grove\n")


@pytest.mark.parametrize(
    "command",
    [
        "make sum --avoid old -o old/may/sum.txt",
        "make sum --avoid old -o new.pdf --answers old/key.pdf",
        "export old/may -o old/may/sum.txt",
    ],
)
def test_a_file_that_is_read_through_its_folder_is_not_replaced(command, cli, tmp_path):
    target = tmp_path / command.split()[-1]
    target.write_text("TO + GO = OUT\n")
    code, _, err = cli(*command.split())
    assert (code, target.read_text()) == (2, "TO + GO = OUT\n") and "is being read" in err


def test_a_folder_may_mix_lists_and_puzzles():
    assert words_to_avoid("old", None) == ({"grove", "send", "more", "money"}, [])


def test_a_string_that_looks_like_a_path_is_one():
    assert words_to_avoid(["old/ban.txt"], None)[0] == words_to_avoid(["Grove"], None)[0] == {"grove"}
    with pytest.raises(solekey.PuzzleError, match=r"bna\.txt: cannot be read"):
        solekey.make("sum", avoid=["bna.txt"])


@pytest.mark.parametrize(
    "text, words",
    [
        ("scum zombies", "scum zombies scumzombies"),
        ("zombies - too grim\n- scum # rude", "zombies scum"),
        ("1. scum, zombies,\r\ngrove;50\r\n", "scum zombies grove"),
        ("Word,Reason\nscum,reader complaint", "scum"),
        ("Date;Word\n2026-01-03;scum", "scum"),
        ("scum\nto + go = out\ngrove", "scum to go out togoout grove"),
        ("word,scum", "word scum"),
    ],
)
def test_the_words_of_a_list_are_banned_however_it_is_written(text, words, tmp_path):
    (tmp_path / "list.txt").write_text(text)
    assert words_to_avoid("list.txt", None) == (set(words.split()), [])


def test_what_is_not_understood_is_noted_or_refused(tmp_path):
    (tmp_path / "list.txt").write_text("scum\nR&B\ngrove\n")
    assert [note.line for note in words_to_avoid("list.txt", None)[1]] == [2]
    (tmp_path / "broken.txt").write_text("lang: en\n1;2;3\n4;5;{\n1;2;3\n")
    with pytest.raises(solekey.PuzzleError, match=r"broken\.txt"):
        words_to_avoid("broken.txt", None)


@pytest.mark.parametrize(
    "word, form", [("LIZARD", "lizards"), ("WALKED", "walking"), ("WALNUT", "walnuts"), ("SNORKEL", "snorkelled")]
)
def test_a_form_bans_its_family(word, form):
    with pytest.raises(solekey.PuzzleError, match=f"{word}, which is to be avoided"):
        list(solekey.make("codeword", pattern=word, avoid=[form]))


def test_a_revision_that_fails_names_the_word():
    [old] = solekey.make("codeword", pattern="LIZARD", starters="lizar", seed=1)
    with pytest.raises(solekey.PuzzleError, match="replace LIZARD"):
        list(solekey.make("codeword", revise=old, avoid=["lizard"], words=["cat", "dog"]))


def test_one_of_several_codewords_is_picked_to_revise(cli, tmp_path):
    first, second = solekey.make("codeword", size=7, count=2, seed=1)
    (tmp_path / "two.txt").write_text(f"{first.file}\n{second.file}")
    command = ["make", "codeword", "--revise", "two.txt"]
    assert "--pick N" in cli(*command, "--avoid", "old/ban.txt")[2]
    assert cli(*command, "--avoid", "old/ban.txt", "--pick", 2)[:2] == (0, second.file)
    assert "--avoid" in cli(*command, "--pick", 2)[2]
    assert "no count" in cli(*command, "--pick", 2, "--count", 2)[2]


def test_make_advises_only_its_own_options(cli):
    assert "name a .txt or a .pdf" in cli("make", "sum", "-o", "x.docx")[2]


def test_a_wildcard_is_noted(tmp_path):
    (tmp_path / "wild.txt").write_text("scum\nzomb*\nlizard\nprize\n")
    words, [note] = words_to_avoid("wild.txt", None)
    assert (words, note.line) == ({"scum", "lizard", "prize"}, 2)
