"""Small, plainly printed puzzles for the tests of pictures."""

import random
from dataclasses import replace
from functools import cache
from io import BytesIO

from rendering import Style, draw_page, random_puzzle

import solekey

PLAIN = Style(number_height=0.3, key_place=None, alphabet=False, heading=False, body_text=False)


@cache
def small_puzzle(seed=1, **how):
    return random_puzzle(random.Random(seed), (7, 7), **how)


def page_of(*puzzles, cell=64, **style):
    return draw_page(puzzles or [small_puzzle()], replace(PLAIN, **style), cell=cell)


def saved(image, format="PNG", **options):
    file = BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def solve(data, **options):
    return solekey.solve(data, lang="en", **options)


def starters_of(result):
    return {int(given.symbol): given.value for given in result.puzzle.givens}


def assert_read(result, puzzle=None):
    """Every number and starter is as printed, and so is the solution."""
    puzzle = puzzle or small_puzzle()
    assert result.reading["grid"] == puzzle.grid
    assert starters_of(result) == puzzle.starters
    assert result.verdict == "unique"
    assert result.to_dict()["solutions"][0]["text"].lower() == puzzle.solution
