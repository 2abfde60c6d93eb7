import pytest

import solekey

CODED = "answer: SEND=9567 MORE=1085 y=2\ndecode: 1065 956\nSEND + MORE = MONEY\n"


def test_only_solve_gives_away_the_line_to_decode():
    assert solekey.solve(CODED).answers == {"1065 956": ["MONE SEN"]}
    for result in (solekey.hint(CODED), solekey.grade(CODED), solekey.verify(CODED, key="m=1")):
        assert not result.answers
        assert "MONE SEN" not in str(result)


def test_a_line_to_decode_is_for_one_puzzle():
    results = solekey.batch(CODED + "\nTO + GO = OUT\n")
    assert [result.answers for result in results] == [{"1065 956": ["MONE SEN"]}, {}]


def test_a_line_to_decode_is_written_back_and_drawn():
    assert "decode: 1065 956\n" in solekey.export(CODED)
    assert "decode 1065 956" in solekey.export(solekey.solve(CODED).puzzle, "svg")


def test_a_line_to_decode_must_be_digits():
    with pytest.raises(solekey.PuzzleError, match="base-10 digits"):
        solekey.solve("decode: money\nSEND + MORE = MONEY")


@pytest.mark.parametrize("label", ["Decode", "Code"])
def test_a_label_is_no_line_to_decode(label):
    assert solekey.solve(f"{label}: SEND + MORE = MONEY").verdict == "unique"
