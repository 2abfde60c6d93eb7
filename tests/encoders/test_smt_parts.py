"""Each part of the SMT encoding, alone. cvc5 says what its claims mean."""

import pytest
from other_solvers import smt_models

from solekey.encoders.arithmetic.numerals import Numeral
from solekey.encoders.arithmetic.smt.columns import expansion
from solekey.encoders.arithmetic.smt.numerals import Speller, at_least, spells
from solekey.encoders.arithmetic.smt.primes import is_prime
from solekey.encoders.arithmetic.smt.products import Multiplier
from solekey.encoders.arithmetic.smt.tables import Operand, define_factorial
from solekey.encoders.arithmetic.smt.writer import ScriptWriter
from solekey.encoders.smtlib import smt_file
from solekey.model.deadline import Deadline

BASE = 4
XY = Numeral(["Y", "X"])


@pytest.fixture
def writer():
    writer = ScriptWriter(BASE, Deadline())
    for name in "XYZ":
        writer.declare(name, 0, BASE - 1)
    return writer


def values_of_xy(writer, claims):
    text = smt_file("QF_LIA", writer.lines + [f"(assert {claim})" for claim in claims], ["X", "Y"])
    return sorted(model["X"] * BASE + model["Y"] for model in smt_models(text))


def test_balanced_digits_are_small():
    assert list(expansion(-900, 10, balanced=False)) == [(2, -9)]
    assert list(expansion(-900, 10, balanced=True)) == [(2, 1), (3, -1)]


@pytest.mark.parametrize("value", [-4, -3, 6, 12, 13])
def test_numerals_compare_inside_and_outside_their_range(writer, value):
    numeral = Numeral(XY.digits, offset=-3)
    assert values_of_xy(writer, [at_least(numeral, value, BASE)]) == [n for n in range(16) if n - 3 >= value]
    assert values_of_xy(writer, [spells(numeral, value, BASE)]) == [n for n in range(16) if n - 3 == value]


def test_a_product_of_numerals_with_offsets(writer):
    columns = Multiplier(writer).multiply(Numeral(XY.digits, -5), Numeral(["Z"], -2))
    product = Speller(writer).numeral_of(columns, -20, 10)
    expected = [n for n in range(16) if any((n - 5) * (z - 2) == -4 for z in range(BASE))]
    assert values_of_xy(writer, [spells(product, -4, BASE)]) == expected


def test_a_table_of_factorials_stops_at_its_cap(writer):
    define_factorial(writer, XY, Operand(Numeral(["Z"]), 0, 3), cap=5)
    assert values_of_xy(writer, []) == [1, 2, 5]


def test_trial_division_is_exact_only_with_enough_factors(writer):
    assert values_of_xy(writer, is_prime(writer, XY, 3)) == [2, 3, 5, 7, 11, 13]
    assert values_of_xy(writer, is_prime(writer, XY, 2)) == [2, 3, 5, 7, 9, 11, 13, 15]
