"""Ranges of grades, rectangles, and the letters and base of a sum."""

import pytest

import solekey
from solekey.setting.orders import shared_grades


@pytest.mark.parametrize(
    ("grade", "count", "grades"),
    [("1-5", 10, [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]), ("2-4", 4, [2, 3, 3, 4]), ("1-5", 2, [2, 4]), (3, 2, [3, 3])],
)
def test_a_range_of_grades_is_shared_evenly(grade, count, grades):
    assert shared_grades(grade, count) == grades


@pytest.mark.parametrize("sort", ["codeword", "sum", "division"])
def test_a_batch_rises_through_its_grades(sort):
    assert [made.grade for made in solekey.make(sort, count=3, grade="1-3", seed=1)] == [1, 2, 3]


def test_a_size_is_rows_by_columns():
    [made] = solekey.make("codeword", size="9x14", seed=1)
    rows = [line.split(";") for line in made.file.splitlines() if ":" not in line]
    assert [len(row) for row in rows] == [14] * 9


@pytest.mark.parametrize(("order", "most"), [({"letters": 5}, 5), ({"base": 7}, 7), ({"base": 12, "letters": 8}, 8)])
def test_a_sum_keeps_to_its_letters_and_base(order, most):
    [made] = solekey.make("sum", seed=1, **order)
    assert len(made.key) <= most
    assert made.puzzle.base == order.get("base", 10)
    assert solekey.prove(made.file).passed


@pytest.mark.parametrize(
    ("sort", "order", "cause"),
    [
        ("sum", {"grade": "4-2"}, "write 2-4"),
        ("sum", {"grade": "1-6"}, "from 1 to 5"),
        ("sum", {"letters": 0}, "at least 3"),
        ("sum", {"base": 2}, "from 4 to 16"),
        ("sum", {"letters": 4, "phrase": "well done"}, "at most 4"),
        ("division", {"base": 8}, "only a sum"),
        ("codeword", {"letters": 8}, "is for a sum"),
        ("codeword", {"size": "11x"}, "rows by columns"),
        ("codeword", {"size": "11x30"}, "not 30"),
    ],
)
def test_a_bad_order_is_refused(sort, order, cause):
    with pytest.raises(solekey.PuzzleError, match=cause):
        next(solekey.make(sort, **order))
