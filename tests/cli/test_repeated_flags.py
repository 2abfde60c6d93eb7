"""A flag that has one value is never silently overruled by a second."""

import pytest

from solekey.cli.parsing import parse


@pytest.mark.parametrize(
    "line",
    [
        "prove A=B --solver z3 --solver glucose4",
        "solve --base 8 A=B --base=9",
        "export A=B -o a.svg --output b.svg",
        "make sum --seed 0 --seed 1",
        "--strict solve A=B --no-strict",
    ],
)
def test_two_values_are_refused(line, capsys):
    with pytest.raises(SystemExit) as stop:
        parse(line.split())
    assert (stop.value.code, "given twice" in capsys.readouterr().err) == (2, True)


def test_the_same_value_and_flags_that_add_up_may_repeat():
    line = "A=B --base 8 --base 8 --no-strict --no-strict --leading-zeros --given a=1 --given b=2"
    _, given = parse(line.split())
    assert given == {"puzzles": ["A=B"], "base": "8", "strict": False, "leading_zeros": True, "given": ["a=1", "b=2"]}
