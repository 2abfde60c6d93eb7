"""Numbers and starters that a pen, a crease or an unusual setting makes hard to part from the ink around them."""

import random
from dataclasses import replace

import numpy as np
import pytest
from drawn import PLAIN, assert_read, page_of, saved, small_puzzle, solve
from PIL import Image, ImageDraw, ImageFont
from rendering import bundled_fonts, draw_page, lay_out_page, pdf_of, random_puzzle
from rendering.drawing import on_paper
from rendering.grids import codeword_grid
from rendering.raster import rasterise
from slow_cases import slow_after

from solekey.model.sighting import SeenCell
from solekey.pictures.cells.lattices import Lattice
from solekey.pictures.cells.network import look_at
from solekey.pictures.cells.tiles import TILE, close_gaps, cut_tiles
from solekey.pictures.grids.regions import is_key_strip, numbered_by_place, split

HELVETICA, _, TIMES, TIMES_BOLD, VERA, _ = bundled_fonts()
CELL = 64


def with_starter(letter):
    """A puzzle that gives this letter away, and has a 1 that is another."""
    puzzles = (random_puzzle(random.Random(seed), (9, 9), highest=26) for seed in range(100))
    return next(each for each in puzzles if letter in each.starters.values() and each.key.get(1, letter) != letter)


def test_numbers_that_a_pen_runs_into_are_read_without_the_words():
    puzzle, page = small_puzzle(), page_of()
    pen = ImageDraw.Draw(page)
    for row, column in np.argwhere(puzzle.grid)[::4]:
        left, top = CELL * (column + 1), CELL * (row + 1)
        pen.line([left + 12, top + 23, left + 45, top + 27, left + 30, top + 55], fill="black", width=3)
    result = solve(saved(page))
    assert_read(result)
    assert result.reading["mended"] == []


@pytest.mark.slow
@pytest.mark.parametrize("font", [HELVETICA, TIMES, VERA])
def test_a_central_number_moves_up_for_a_starter(font):
    page = page_of(number_place="middle", number_height=0.4, font=font, letter_font=font, starters="all")
    result = solve(saved(page))
    assert_read(result)
    assert result.reading["mended"] == []


@pytest.mark.slow
@pytest.mark.parametrize("font", [HELVETICA, TIMES_BOLD])
def test_an_i_in_place_of_a_central_number_is_no_1(font):
    puzzle = with_starter("i")
    style = {"number_place": "middle", "number_height": 0.38, "letter_height": 0.38, "font": VERA, "letter_font": font}
    assert_read(solve(saved(page_of(puzzle, starters="bare", key_place="below", **style))), puzzle)


@pytest.mark.parametrize("seed", slow_after(2, range(10)))
def test_handwriting_is_never_taken_for_a_sure_starter(seed):
    puzzle = small_puzzle(starters=0)
    page = draw_page([puzzle], replace(PLAIN, handwriting=0.8), random.Random(seed))
    result = solve(saved(page))
    doubted = {finding.symbols[0] for finding in result.findings if finding.type == "unsure-starter"}
    assert set(result.givens) == doubted


def test_the_text_of_a_pdf_is_read_where_a_cell_is_too_full_to_be_found():
    puzzle = random_puzzle(random.Random(1), (13, 13))
    style = replace(PLAIN, font=VERA, letter_font=VERA, number_place="middle", number_height=0.42, starters="all")
    result = solve(pdf_of(lay_out_page([puzzle], replace(style, line_width=0.015), margin=12)))
    assert_read(result, puzzle)
    assert result.reading["doubtful"] == result.reading["mended"] == []


@pytest.mark.slow
@pytest.mark.parametrize("columns", [5, 6])
def test_a_key_whose_short_last_row_touches_the_grid(columns):
    assert_read(solve(saved(page_of(key_place="above", key_gap=0, key_columns=columns))))


def test_a_key_with_many_misread_numbers_is_still_a_key():
    numbers = [number if number % 3 else number // 2 for number in range(1, 27)]
    assert is_key_strip({divmod(index, 6): SeenCell(((number, 0.8),)) for index, number in enumerate(numbers)})


def test_a_cell_that_a_crease_cut_short_is_drawn_out_to_its_neighbour():
    even_centres = 50.0 * np.indices((5, 5))[::-1].transpose(1, 2, 0)
    even_steps = np.tile(50.0 * np.eye(2), (5, 5, 1, 1))
    centres, steps = even_centres.copy(), even_steps.copy()
    # The left 20 pixels of one cell are lost, and the foot of another.
    centres[2, 2, 0] += 10
    steps[2, 2, 0, 0] -= 20
    centres[1, 3, 1] -= 10
    steps[1, 3, 1, 1] -= 20
    close_gaps(centres, steps)
    assert np.allclose(centres, even_centres) and np.allclose(steps, even_steps)


@pytest.mark.parametrize(
    "misread", [SeenCell(((8, 0.99),), True, "d"), SeenCell(((39, 0.6),), letters="d"), SeenCell(letters="d")]
)
def test_a_starter_in_a_key_has_the_number_of_its_place(misread):
    key = {divmod(index, 13): SeenCell(((index + 1, 0.99),), True) for index in range(26)} | {(0, 5): misread}
    assert [(cell.number, cell.letters) for cell in numbered_by_place(key).values() if cell.letters] == [(6, "d")]


def test_thin_boxes_in_a_row_do_not_stretch_its_cells():
    places = np.indices((7, 7)).reshape(2, -1).T
    steps = np.tile(CELL * np.eye(2), (len(places), 1, 1))
    steps[places[:, 0] == 3] *= np.array([[0.7], [2.2]])
    lattice = Lattice(places, CELL * (places[:, ::-1] + 1.5), steps)
    tiles = cut_tiles(np.array(page_of().convert("L")), lattice)
    assert np.linalg.norm(tiles.steps[4, 1:-1], axis=2) == pytest.approx(CELL, rel=0.15)


def test_a_key_that_is_mixed_up_with_the_back_of_the_page_is_no_grid():
    rows = [[2, 3, 4, 5, 6, 7, 6, 9, 18, 11, 12], [0, 17, 1], [18, 18, 17, 18, 18, 20, 21, 22, 22, 24, 25]]
    numbers = {(row, column): number for row, each in enumerate(rows) for column, number in enumerate(each) if number}
    assert is_key_strip({place: SeenCell(((number, 0.8),)) for place, number in numbers.items()})


@pytest.mark.parametrize("shade", [120, 170])
def test_speckled_blocks_are_not_cells_however_unevenly_they_are_printed(shade):
    puzzle, cell = random_puzzle(random.Random(1), (13, 13)), 64
    style = replace(PLAIN, block_colour=(shade,) * 3, paper=(200,) * 3, cell_colour=(200,) * 3)
    grid, _ = codeword_grid(puzzle, style, random.Random(1))
    pixels = np.array(rasterise(on_paper(grid, 1, style.paper), cell).convert("L"), float)
    rng = np.random.default_rng(1)
    for row, column in np.argwhere(np.array(puzzle.grid) == 0) + 1:
        grain = np.kron(rng.normal(0, 25 if rng.random() < 0.88 else 10, (29, 29)), np.ones((2, 2)))
        pixels[row * cell + 3 : (row + 1) * cell - 3, column * cell + 3 : (column + 1) * cell - 3] += grain
    assert_read(solve(saved(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)))), puzzle)


@pytest.mark.parametrize("number", [11, 13, 17])
def test_digits_that_are_set_very_close(number):
    tile = Image.new("L", (TILE, TILE))
    font = ImageFont.load_default(33)
    for left, digit in zip((12, 24), str(number)):
        ImageDraw.Draw(tile).text((left, 6), digit, 255, font)
    (look,) = look_at(np.array(tile)[None])
    assert look.numbers[number] > 0.9 and not look.has_letter


def clear(number):
    return SeenCell(((int(number), 1.0),), is_clear=True)


@pytest.mark.parametrize(
    "key",
    [
        {(7, column): clear(column + 1) for column in (0, 2, 3, 6)},
        {(7, 0): SeenCell(letters="i"), (7, 3): SeenCell(letters="s"), (8, 1): SeenCell(((1, 0.4),))},
        {(7, 2): clear(3), (8, 3): SeenCell(letters="a")},
    ],
    ids=["numbers with gaps", "two unread rows", "one number"],
)
def test_the_rows_of_a_joined_key_are_parted_from_the_grid(key):
    grid = {place: clear(number) for place, number in np.ndenumerate(small_puzzle().grid) if number}
    assert grid in list(split(grid | key))
