"""The skeleton sieve against a brute force that writes out every multiplication of the same shape."""

import random
from collections import defaultdict
from functools import cache
from itertools import product

import numpy as np
import pytest

import solekey
from solekey.model.deadline import Deadline
from solekey.solvers.problem import spelt
from solekey.solvers.sieves import frontier, skeleton

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def written(number, base):
    return np.base_repr(number, base).lower()


def working(top, bottom, base):
    """The rows as (shift, digits). A 0 in the multiplier has no row."""
    digits = written(bottom, base)
    partials = [(shift, written(top * int(d, base), base)) for shift, d in enumerate(digits[::-1]) if d != "0"]
    return [(0, written(top, base)), (0, digits), *partials, (0, written(top * bottom, base))]


def drawing(rows):
    top, bottom, *partials, total = (word + " " * shift for shift, word in rows)
    width = len(top) + len(bottom) + 4
    lines = [top, f"x {bottom}", "-" * width, *partials, "-" * width, total]
    return "\n".join(line.rjust(width) for line in lines)


def factors(base, sizes):
    return [range(base ** (size - 1), base**size) for size in sizes]


def shape_of(rows):
    return tuple((shift, len(word)) for shift, word in rows)


@cache
def workings_by_shape(base, *sizes):
    found = defaultdict(list)
    for top, bottom in product(*factors(base, sizes)):
        rows = working(top, bottom, base)
        found[shape_of(rows)].append("".join(word for _, word in rows))
    return found


class Skeleton:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.base, *self.sizes = rng.choice(
            [(2, 6, 5), (3, 4, 3), (5, 3, 2), (10, 2, 2), (10, 3, 1), (17, 2, 1), (36, 1, 1)]
        )
        rows = working(*(rng.choice(numbers) for numbers in factors(self.base, self.sizes)), self.base)
        used = {int(digit, self.base) for _, word in rows for digit in word}
        self.options = {"base": self.base, "shared_digits": rng.random() < 0.2}
        if rng.random() < 0.2:
            self.options["digits"] = sorted(used | {0, 1})
        letters = dict(zip(rng.sample(DIGITS[: self.base], 2), "pq")) if rng.random() < 0.4 else {}
        shown, wrong = rng.choice([0.05, 0.2, 0.5]), rng.choice([0, 0, 0.3])

        def mark(digit):
            if rng.random() > shown:
                return "?"
            if rng.random() < wrong:
                digit = DIGITS[rng.randrange(1, self.base)]
            return letters.get(digit, digit if digit.isdigit() else "?")

        self.rows = [(shift, "".join(map(mark, word))) for shift, word in rows]
        # A puzzle needs a blank.
        self.rows[-1] = (0, "?" + self.rows[-1][1][1:])
        self.given = {}
        if any("p" in word for _, word in self.rows) and rng.random() < 0.3:
            self.given["p"] = rng.choice(self.options.get("digits", range(self.base)))

    def solutions(self):
        marks = "".join(word for _, word in self.rows)
        candidates = workings_by_shape(self.base, *self.sizes)[shape_of(self.rows)]
        return {digits for digits in candidates if self.fits(marks, digits)}

    def fits(self, marks, digits):
        letters = {letter: DIGITS[digit] for letter, digit in self.given.items()}
        for mark, digit in zip(marks, digits):
            if mark.isdigit():
                if mark != digit:
                    return False
                continue
            if int(digit, self.base) not in self.options.get("digits", range(self.base)):
                return False
            if mark != "?" and letters.setdefault(mark, digit) != digit:
                return False
        return self.options["shared_digits"] or len(set(letters.values())) == len(letters)


def test_against_brute_force(monkeypatch):
    monkeypatch.setattr(frontier, "_CHUNK", 50)
    monkeypatch.setattr(skeleton, "_SHUFFLED_FROM", 20)
    monkeypatch.setattr(skeleton, "_KEYS_AT_ONCE", 7)
    counts = set()
    for seed in range(200):
        case = Skeleton(seed)
        text = drawing(case.rows)
        puzzle = solekey.solutions(text, given=case.given, **case.options).puzzle
        sieve = skeleton.skeleton_sieve(puzzle, Deadline())
        if seed % 2:
            sieve.estimate(10)
        keys = [key for block in sieve.blocks() if len(block) for key in spelt(block, DIGITS)]
        filled = [puzzle.filled(key, puzzle.template.replace("X", "")) for key in keys]
        assert sorted("".join(filter(str.isalnum, text)) for text in filled) == sorted(case.solutions()), text
        counts.add(min(len(keys), 2))
    assert counts == {0, 1, 2}


@pytest.mark.parametrize("zeros", ["leading_zeros", "lone_zero"])
@pytest.mark.parametrize("seed", range(15))
def test_with_zeros_allowed_it_agrees_with_the_column_sieve(zeros, seed, monkeypatch):
    case = Skeleton(seed)

    def solutions():
        return sorted(each.spelling for each in solekey.solutions(drawing(case.rows), **case.options, **{zeros: True}))

    found = solutions()
    monkeypatch.setattr(skeleton, "long_multiplication", lambda puzzle: None)
    assert found == solutions()


@pytest.mark.parametrize("base", [10, 16, 36])
def test_a_giant_is_sieved(base):
    rng = random.Random(base)
    top, bottom = (rng.randrange(base ** (size - 1), base**size) for size in (24, 20))
    rows = working(top, bottom, base)
    hidden = [(shift, "".join(d if d.isdigit() and rng.random() < 0.7 else "?" for d in word)) for shift, word in rows]
    result = solekey.solve(drawing(hidden), base=base)
    assert (result.verdict, result.engine) == ("unique", "sieve")
    assert written(top * bottom, base) in result.puzzle.filled(result.solutions[0].spelling)


@pytest.mark.parametrize(
    "text",
    [
        "?? * A = ??? && A + 1 = B",
        "AB * C = DE && AB * F = GH && DE + GH * 20 = IJA",
        "AB * C = DE && BA * F = GH && DE + GH * 10 = IJA",
        "AB * C = DE && AB * F = GH && DE + HG * 10 = IJA",
        "AB * C = DE && AB * F = GH && DE + GH = IJA",
        "AB * C = DE && AB * F = GH && DE - GH * 10 = IJA",
        "AB * C = DE && AB * F < GH && DE + GH * 10 = IJA",
        "AB * CD = DE && AB * F = GH && DE + GH * 10 = IJA",
        "AB * C = DE && AB * F = GH && A = 1 && DE + GH * 10 = IJA",
    ],
)
def test_other_clues_are_left_to_other_back_ends(text):
    assert skeleton.skeleton_sieve(solekey.solutions(text).puzzle, Deadline()) is None


def test_a_total_that_no_product_reaches_is_left_to_the_solver():
    rows = [(shift, "?" * len(word)) for shift, word in working(987654321987, 987, 10)]
    rows[2] = (0, "?" * 12 + "1")
    rows[-1] = (0, "?" * 14 + "2")
    assert solekey.count(drawing(rows)).count == 0
