"""Word lists as spreadsheets save them."""

import pytest

from solekey import PuzzleError
from solekey.formats.wordlists import read_words


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("word;60\ncat;5", []),
        ("Word;Score\nword;60\ncat;5", []),
        ("score;word\n60;word\n5;cat", []),
        ('id,word,clue,score\n1,word,"Say, a noun",60\n2,cat,Pet,5\n', []),
        ("word;;60\ncat;;5", []),
        ("sep=;\nword;score\nword;60\ncat;5", []),
        ("```csv\nword;60\ncat;5\n```", []),
        ("My list;\n;\nword;score\nword;60\ncat;5", [1]),
        ("details;values\nword;score\nword;60\ncat;5", [1]),
    ],
)
def test_a_table_gives_its_words_and_scores(text, skipped):
    assert read_words(text.encode()) == (["word", "cat"], [60, 5], skipped)


@pytest.mark.parametrize("score", ["#N/A", "#DIV/0!"])
def test_a_failed_formula_is_no_comment(score):
    with pytest.raises(PuzzleError, match="is not WORD or WORD;SCORE"):
        read_words(f"cat;{score}\ndog;5".encode())


def test_a_faulty_line_with_many_empty_columns_is_refused():
    with pytest.raises(PuzzleError, match="line 2"):
        read_words(b"cat\ndog" + b"\t" * 20_000 + b"!")
