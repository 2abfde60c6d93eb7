"""The answer in the form that a puzzle asks for."""

import pytest

import solekey

MONEY = "SEND + MORE = MONEY"


@pytest.mark.parametrize(
    ("how", "text", "answer"),
    [
        ("fill", "N 51° 0[M].[OE][S+E] E [ SEND / 3 ]", "N 51° 01.0514 E 3189"),
        ("fill", "[O][om]-[O+M]{x}", "001-1{x}"),
        ("spell", "My money, 2 ones!", "12 10652, 2 0659!"),
        ("decode", "0-9", "OMY??ENDRS"),
        ("decode", "9-0", "SRDNE??YMO"),
        ("decode", "1-5", "M-E"),
    ],
)
def test_answers_in_a_set_form(cli, how, text, answer):
    assert solekey.solve(MONEY, **{how: text}).answers == {text: [answer]}
    assert f"= {answer}\n" in cli(MONEY, f"--{how}", text)[1]


def test_a_form_that_the_puzzle_leaves_open_lists_each_way():
    assert solekey.solve("A + A = B; A > 2", fill="[A].[B]").answers == {"[A].[B]": ["3.6", "4.8"]}


@pytest.mark.parametrize("asked", [{"fill": "MY"}, {"fill": "[M][Y"}, {"fill": "[Q]"}, {"fill": "[]"}, {"spell": "MQ"}])
def test_a_form_that_cannot_be_filled(asked):
    with pytest.raises(solekey.PuzzleError):
        solekey.solve(MONEY, **asked)


def test_a_shared_digit_decodes_to_all_its_letters():
    assert solekey.solve("A + B = C; A = B; C = 2", shared_digits=True, decode="123").answers == {"123": ["[AB]C?"]}
