"""Each pass of the lowering, alone."""

from math import factorial

import pytest

from solekey.encoders.arithmetic.lowering import capping
from solekey.encoders.arithmetic.lowering.builder import SystemBuilder, TooLargeError
from solekey.encoders.arithmetic.lowering.passes import lower_comparison, lower_condition
from solekey.encoders.arithmetic.lowering.polynomials import ONE
from solekey.encoders.arithmetic.lowering.ratios import Ratio, form_of_words, ratio_of
from solekey.model.errors import PuzzleError
from solekey.model.expressions import Comparison, Condition, Factorial, Power, Product, Sum

TOWER = Power("A", Power("B", "C"))


@pytest.fixture
def builder():
    return SystemBuilder(10, {"A"})


def constraints(builder):
    return [(test, form) for test, form, _ in builder.system.constraints]


def test_only_a_power_or_factorial_that_grows_with_its_parts_may_be_capped():
    assert capping.may_be_capped(TOWER)
    assert capping.may_be_capped(Product("A", (("*", Factorial("B")),)))
    assert not capping.may_be_capped(Product("A", (("*", "B"),)))
    assert not capping.may_be_capped(Product(TOWER, (("%", "B"),)))
    assert not capping.may_be_capped(Power(Sum(("A",), ("B",)), "C"))


def test_a_subtracted_bracket_changes_its_signs():
    assert capping.without_brackets(Sum(("A",), (Sum(("B",), ("C",)),))) == Sum(("A", "C"), ("B",))


def test_a_capped_value_is_the_lesser_of_the_value_and_the_cap():
    for cap in range(1, 130):
        for n in range(12):
            assert capping.capped_factorial(n, cap) == min(factorial(n), cap)
            for base in range(6):
                assert capping.capped_power(base, n, cap) == min(base**n, cap)
    assert capping.capped_power(2, 10**30, 99) == capping.capped_factorial(10**30, 99) == 99


def test_words_are_weighted_by_place():
    assert form_of_words(["AB"], ["B2"], 10) == {"A": 10, "B": -9, ONE: -2}
    assert form_of_words(["AB"], ["B"], 16) == {"A": 16}


def test_the_same_product_is_one_variable_and_a_square_is_not_negative(builder):
    difference = {"A": 1, "B": -1}
    square = builder.times(difference, difference)
    assert builder.times(difference, difference) == square
    assert builder.system.bounds(square) == (0, 81)


def test_a_division_is_a_ratio_whose_divisor_is_not_zero(builder):
    assert ratio_of(builder, Product("B", (("/", "A"),))) == Ratio({"B": 1}, {"A": 1})
    assert constraints(builder) == []
    assert ratio_of(builder, Product("A", (("/", "B"),))) == Ratio({"A": 1}, {"B": 1})
    assert constraints(builder) == [("nonzero", {"B": 1})]


def test_an_exponent_is_whole_or_a_fixed_fraction(builder):
    assert ratio_of(builder, Power(2, Product(6, (("/", 2),)))) == Ratio({ONE: 8})
    with pytest.raises(PuzzleError):
        ratio_of(builder, Power(2, Product(1, (("/", "a"),))))


@pytest.mark.parametrize(
    ("sign", "expected"),
    [
        ("=", ("zero", {"A": 1, "B": -1})),
        ("!=", ("nonzero", {"A": 1, "B": -1})),
        (">=", ("nonnegative", {"A": 1, "B": -1})),
        (">", ("nonnegative", {"A": 1, "B": -1, ONE: -1})),
        ("<=", ("nonnegative", {"A": -1, "B": 1})),
        ("<", ("nonnegative", {"A": -1, "B": 1, ONE: -1})),
    ],
)
def test_a_comparison_is_a_test_of_one_form(builder, sign, expected):
    lower_comparison(builder, Comparison("A", sign, "B"))
    assert constraints(builder) == [expected]


@pytest.mark.parametrize(("left", "right"), [(TOWER, "DE"), ("DE", TOWER)])
def test_a_tower_is_capped_just_past_the_other_side(builder, left, right):
    lower_comparison(builder, Comparison(left, "=", right))
    assert max(derived.high for derived in builder.system.derived.values()) == 100


def test_a_tower_on_each_side_is_refused(builder):
    with pytest.raises(TooLargeError):
        lower_comparison(builder, Comparison(TOWER, "=", Power("C", Power("B", "A"))))


def test_an_odd_number_leaves_one(builder):
    lower_condition(builder, Condition("odd", "AB"))
    _, remainder = builder.divide({"A": 10, "B": 1}, {ONE: 2})
    assert constraints(builder) == [("zero", {**remainder, ONE: -1})]
