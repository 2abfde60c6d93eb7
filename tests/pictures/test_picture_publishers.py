"""Ways of printing a codeword that the benchmark's renderer lacks. They are drawn here, a cell at a time."""

import random

import pytest
from drawn import assert_read, saved, small_puzzle, solve
from PIL import Image, ImageDraw, ImageFont
from rendering import bundled_fonts, random_puzzle
from slow_cases import slow_after

CELL = 80
NUMBERS = ImageFont.truetype(bundled_fonts()[0], 26)
LETTERS = ImageFont.truetype(bundled_fonts()[1], 44)


def black(pen, number=0, letter=""):
    pen.rectangle([0, 0, CELL, CELL], fill=0)


def plain(pen, number, letter):
    pen.text((6, 6), str(number), font=NUMBERS, anchor="lt")
    pen.text((44, 52), letter, font=LETTERS, anchor="mm")


def picture(puzzle, cell=plain, block=black, empty=0):
    """With `empty` more rows and columns of ruled cells round it."""
    rows, columns = len(puzzle.grid) + 2 * empty, len(puzzle.grid[0]) + 2 * empty
    page = Image.new("L", (CELL * (columns + 2), CELL * (rows + 2)), 255)
    for row, numbers in enumerate(puzzle.grid):
        for column, number in enumerate(numbers):
            tile = Image.new("L", (CELL, CELL), 255)
            pen = ImageDraw.Draw(tile)
            pen.ink = 0
            (cell if number else block)(pen, number, puzzle.starters.get(number, "").upper())
            page.paste(tile, (CELL * (column + empty + 1), CELL * (row + empty + 1)))
    pen = ImageDraw.Draw(page)
    for row in range(1, rows + 2):
        pen.line([CELL, CELL * row, CELL * (columns + 1), CELL * row], fill=0, width=2)
    for column in range(1, columns + 2):
        pen.line([CELL * column, CELL, CELL * column, CELL * (rows + 1)], fill=0, width=2)
    return page


@pytest.mark.parametrize("turns", slow_after(1, [0, 1, 2]))
@pytest.mark.parametrize(("x", "anchor"), slow_after(1, [(7, "ls"), (40, "ms"), (73, "rs")]))
def test_numbers_at_the_foot_of_their_cells(x, anchor, turns):
    def cell(pen, number, letter):
        pen.text((x, 73), str(number), font=NUMBERS, anchor=anchor)
        pen.text((40, 28), letter, font=LETTERS, anchor="mm")

    assert_read(solve(saved(picture(small_puzzle(), cell).rotate(90 * turns, expand=True))))


def hatched(pen, *_):
    for x in range(-CELL, CELL, 11):
        pen.line([x, 0, x + CELL, CELL], width=2)


def dotted(pen, *_):
    for x in range(4, CELL, 9):
        for y in range(4, CELL, 9):
            pen.ellipse([x - 2, y - 2, x + 2, y + 2], fill=0)


def crossed(pen, *_):
    pen.line([0, 0, CELL, CELL], width=4)
    pen.line([0, CELL, CELL, 0], width=4)


@pytest.mark.parametrize("block", slow_after(1, [hatched, dotted, crossed]))
def test_patterned_blocks(block):
    assert_read(solve(saved(picture(small_puzzle(), block=block))))


def test_a_starter_in_a_ring():
    def cell(pen, number, letter):
        pen.text((5, 4), str(number), font=NUMBERS.font_variant(size=20), anchor="lt")
        if letter:
            pen.ellipse([20, 20, 76, 76], width=2)
            pen.text((48, 49), letter, font=LETTERS.font_variant(size=36), anchor="mm")

    assert_read(solve(saved(picture(small_puzzle(), cell))))


def test_a_starter_in_white_on_black():
    def cell(pen, number, letter):
        if letter:
            black(pen)
            pen.ink = 255
        plain(pen, number, letter)

    assert_read(solve(saved(picture(small_puzzle(), cell))))


@pytest.mark.slow
def test_a_starter_that_touches_its_number():
    def cell(pen, number, letter):
        pen.text((6, 6), str(number), font=NUMBERS, anchor="lt")
        pen.text((NUMBERS.getlength(str(number)) - 6, 22), letter, font=LETTERS, anchor="lt")

    puzzle = random_puzzle(random.Random(1), (11, 11))
    assert_read(solve(saved(picture(puzzle, cell))), puzzle)


@pytest.mark.slow
def test_a_grid_in_a_spreadsheet():
    puzzle = random_puzzle(random.Random(1), (11, 11))
    assert_read(solve(saved(picture(puzzle, empty=6))), puzzle)


@pytest.mark.slow
def test_lines_that_are_drawn_thicker_are_no_bars():
    puzzle = random_puzzle(random.Random(1), (11, 11))
    page = picture(puzzle)
    pen = ImageDraw.Draw(page)
    for line in range(2 * CELL, 12 * CELL, 2 * CELL):
        pen.line([line, CELL, line, 12 * CELL], fill=0, width=6)
        pen.line([CELL, line, 12 * CELL, line], fill=0, width=6)
    result = solve(saved(page))
    assert result.puzzle.bars == frozenset()
    assert_read(result, puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("apart", [6, 7])
def test_an_11_whose_digits_stand_close(apart):
    def cell(pen, number, letter):
        if number == 11:
            pen.text((4, 6), "1", font=NUMBERS, anchor="lt")
            pen.text((4 + apart, 6), "1", font=NUMBERS, anchor="lt")
        else:
            plain(pen, number, letter)

    assert 11 in small_puzzle().key and 11 not in small_puzzle().starters
    result = solve(saved(picture(small_puzzle(), cell)))
    assert_read(result)
    assert result.reading["mended"] == []
