"""Any object with `is_set` can cancel."""

from dataclasses import dataclass, field

import pytest
from conftest import types

import solekey

MONEY = "SEND + MORE = MONEY"


@dataclass
class Unhashable:
    raised: bool

    def is_set(self):
        return self.raised


@dataclass(frozen=True)
class AllEqual:
    raised: bool = field(compare=False)

    def is_set(self):
        return self.raised


@pytest.mark.parametrize("flag", [Unhashable, AllEqual])
@pytest.mark.parametrize("command", [solekey.solve, solekey.count, solekey.prove])
def test_each_call_obeys_its_own_flag(command, flag):
    assert command(MONEY, cancel=flag(False)).verdict == "unique"
    assert "cancelled" in types(command(MONEY, cancel=flag(True)))


def test_a_batch_and_a_maker_take_one_too():
    assert [result.verdict for result in solekey.batch(MONEY, cancel=Unhashable(False))] == ["unique"]
    with pytest.raises(solekey.UndecidedError):
        next(solekey.make("multiplication", cancel=Unhashable(True)))


def test_a_batch_obeys_a_flag_that_is_falsy():
    class Empty(list):
        def is_set(self):
            return True

    with pytest.raises(solekey.UndecidedError):
        list(solekey.batch(MONEY, cancel=Empty()))
