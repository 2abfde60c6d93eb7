"""Whatever shows a verdict says what it rests on."""

import json

import pypdfium2
import pytest

import solekey

MONEY = "SEND + MORE = MONEY"
CORNER = "1;2;3\n4;#;#\n5;#;#\n"
SUMS = [
    (["--digits", "1-9"], {"digits": [1, 2, 3, 4, 5, 6, 7, 8, 9]}, "digits 1-9"),
    (["--base", "8"], {"base": 8}, "base 8"),
    (["--lone-zero"], {"lone_zero": True}, "a one-letter number may be 0"),
    (["--leading-zeros", "--given", "m=1"], {"leading_zeros": True}, "a number may start with 0; M=1"),
    (["--given", "e=4"], None, "E=4"),
]


def printed(pdf):
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


@pytest.mark.parametrize(("flags", "rules", "words"), SUMS)
def test_a_sums_rules(cli, tmp_path, flags, rules, words):
    for command in (["solve"], ["count"], ["solve", "--all"], ["solve", "--csv"], ["solve", MONEY]):
        _, out, err = cli(*command, MONEY, *flags)
        assert f"Assuming: {words}" in out + err, command
    assert json.loads(cli("solve", MONEY, *flags, "--json")[1]).get("rules") == rules
    assert f"Assuming: {words}." in cli("prove", MONEY, *flags, "--certificate", tmp_path)[1]
    code, out, _ = cli("audit", tmp_path)
    assert code == 0 and f"Assuming: {words}." in out
    assert json.loads(cli("audit", tmp_path, "--json")[1]).get("rules") == rules


def test_the_default_rules_go_unsaid():
    result = solekey.solve(MONEY, base=10, digits="0-9")
    assert "rules" not in result.to_dict() and "Assuming" not in str(result)
    assert solekey.solve(CORNER, lang="it", min_length=4).rules == {}
    assert solekey.solve(CORNER, lang="it", min_length=3).rules == {"min_length": 3}


def test_a_rejected_word_that_makes_a_codeword_unique(file, tmp_path):
    options = {"words": file("cat\ncub\ncog\n", "short.txt"), "given": "2=a", "allow": "dog"}
    assert solekey.solve(CORNER, **options).verdict == "multiple"
    proved = solekey.prove(CORNER, reject="cog", certificate=tmp_path / "proof", **options)
    audited = solekey.audit(tmp_path / "proof", words=options["words"])
    for result in (proved, audited):
        assert result.passed
        assert result.to_dict()["rules"] == {"words": ["short.txt"], "allow": ["dog"], "reject": ["cog"]}
        assert "the words come from short.txt; DOG counts as a word; COG is not in the grid; 2=A." in str(result)
    on_the_page = " ".join(message.text for message in proved.report().messages())
    assert "COG is not in the grid" in on_the_page and "DOG" not in on_the_page


def test_sheets_state_the_rules_and_keep_the_words_for_the_answers(file):
    words = file("cat\ncub\ncog\n", "short.txt")
    sheets = solekey.sheets(CORNER, words=words, confirm="cat@r1c1a", reject="cog", solution=True)
    puzzle, answer = printed(sheets)
    assert "COG is not in the grid" in puzzle and "CAT" not in puzzle
    for text in (answer, *sheets.notes):
        assert "column 1, across is CAT" in text and "COG is not in the grid" in text and "short.txt" in text
    assert all("Base 8." in page for page in printed(solekey.sheets("TO + GO = OUT", base=8, solution=True)))


def test_the_words_of_a_setters_answer_are_assumed():
    result = solekey.prove(f"answer: 1=c 2=a 3=t 4=u 5=z\ngiven: 2=a\n{CORNER}", words=["cat", "dog"])
    assert result.passed and result.rules["allow"] == ["cuz"]


def test_help_gives_no_allowed_word_away():
    options = {"words": ["cat"], "allow": "cub", "given": "2=a"}
    for result in (solekey.hint(CORNER, level=1, **options), solekey.verify(CORNER, "1=c", **options)):
        assert "words were added to the dictionary" in str(result) and "CUB" not in str(result)


def test_none_shows_the_puzzle_as_it_was_read():
    assert "  + A\n" in str(solekey.solve("A + A = A"))
    assert " 1  1  2\n" in str(solekey.solve("1 1 2", words=["cat"], strict=True))


def test_generated_sums(cli, file):
    _, out, err = cli("generate", file("to\ngo\nout\n"), "--terms", "2", "--base", "8", "--json")
    assert json.loads(out)["rules"] == {"base": 8} and "Assuming: base 8." in err


def test_verify_says_that_its_verdict_is_about_the_key():
    record = solekey.verify("TWO + TWO = FOUR", "t=9 w=2").to_dict()
    assert (record["verdict"], record["key"]) == ("unique", {"t": 9, "w": 2})


def test_a_word_list_is_never_called_the_dictionary_or_dropped_unseen():
    options = {"words": ["cat", "cub"], "given": "2=a", "lang": "en"}
    assert "one solution in the word list" in str(solekey.solve(CORNER, **options))
    assert "word lists" in solekey.export(CORNER, "svg", solution=True, **options).notes[0]
