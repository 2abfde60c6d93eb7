"""What is seen on a page. All is plainly printed: how well hard pictures are read is for the benchmark to say."""

import json
import random
from dataclasses import replace

import numpy as np
import pytest
from conftest import types
from drawn import PLAIN, assert_read, page_of, saved, small_puzzle, solve, starters_of
from PIL import Image, ImageFilter, ImageOps
from rendering import bundled_fonts, lay_out_answers, lay_out_page, pdf_of, photograph, random_puzzle, rasterise
from slow_cases import slow_after

import solekey
from solekey import PuzzleError

DARK = {
    "paper": (18, 18, 22),
    "cell_colour": (58, 60, 68),
    "block_colour": (0, 0, 0),
    "line_colour": (130, 130, 138),
    "number_colour": (240, 240, 240),
    "ink": (245, 245, 245),
}


@pytest.mark.parametrize("turns", slow_after(1, [1, 2, 3]))
def test_quarter_turns(turns):
    assert_read(solve(saved(page_of().rotate(90 * turns, expand=True))))


def test_a_tilted_photo():
    photo = photograph(page_of(cell=96), random.Random(1), size=(900, 1100), tilt=8)
    assert_read(solve(saved(photo, "JPEG", quality=90)))


@pytest.mark.parametrize(
    "style",
    slow_after(
        1, [DARK, {"block_colour": (160, 160, 160)}, {"block_colour": (20, 70, 140)}, {"number_place": "right"}]
    ),
    ids=["dark screen", "grey blocks", "blue blocks", "numbers on the right"],
)
def test_styles(style):
    assert_read(solve(saved(page_of(**style))))


def test_another_font():
    assert_read(solve(saved(page_of(font=bundled_fonts()[-1]))))


def test_a_grid_that_is_not_square():
    puzzle = random_puzzle(random.Random(1), (7, 9))
    assert_read(solve(saved(page_of(puzzle))), puzzle)


@pytest.mark.parametrize(
    "style", slow_after(1, [{}, {"key_place": "below", "key_gap": 0, "key_fitted": True, "key_columns": 9}])
)
def test_bars(style):
    puzzle = small_puzzle(barred=True)
    result = solve(saved(page_of(puzzle, **style)))
    assert_read(result, puzzle)
    assert result.puzzle.bars == puzzle.bars != frozenset()


def test_numbers_above_26():
    puzzle = small_puzzle(highest=40)
    assert max(puzzle.key) > 30
    assert_read(solve(saved(page_of(puzzle))), puzzle)


@pytest.mark.parametrize("starters", slow_after(1, ["once", "all", "key"]))
def test_starters(starters):
    assert_read(solve(saved(page_of(starters=starters, key_place="below"))))


@pytest.mark.slow
def test_a_starter_with_no_number_takes_the_one_in_the_key():
    assert_read(solve(saved(page_of(starters="bare", key_place="below"))))


def test_handwriting_is_no_starter():
    assert_read(solve(saved(page_of(handwriting=0.4))))


def test_a_starter_that_the_words_contradict_is_doubted():
    puzzle = small_puzzle()
    number = min(puzzle.starters)
    misprinted = replace(puzzle, starters={**puzzle.starters, number: "q"})
    seen = solve(saved(page_of(misprinted)))
    typed = solve(puzzle.grid, given=misprinted.starters)
    assert starters_of(seen) == misprinted.starters
    assert seen.verdict == typed.verdict != "unique"
    assert set(types(typed)) <= set(types(seen))


@pytest.mark.parametrize("side_by_side", slow_after(1, [False, True]))
def test_two_puzzles_come_in_reading_order(side_by_side):
    puzzles = [small_puzzle(2), small_puzzle(1)]
    results = solekey.batch(saved(page_of(*puzzles, side_by_side=side_by_side)), lang="en")
    for result, puzzle in zip(results, puzzles, strict=True):
        assert_read(result, puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("neighbour", ["sudoku", "crossword"])
def test_another_kind_of_grid_is_passed_over(neighbour):
    result = solve(saved(page_of(small_puzzle(2), neighbour=neighbour)))
    assert_read(result, small_puzzle(2))
    assert "unread-grid" not in types(result)


def test_the_answer_page_of_a_book_is_passed_over():
    puzzles = [small_puzzle(1), small_puzzle(2)]
    book = pdf_of(*(lay_out_page([puzzle], PLAIN) for puzzle in puzzles), lay_out_answers(puzzles, PLAIN, numbers=True))
    for result, puzzle in zip(solekey.batch(book, lang="en"), puzzles, strict=True):
        assert_read(result, puzzle)
        assert "unread-grid" not in types(result)


def cut_off():
    page = page_of()
    return page.crop((0, 0, page.width - 96, page.height))


@pytest.mark.parametrize(
    ("picture", "message"),
    slow_after(
        1,
        [
            (lambda: rasterise(lay_out_answers([small_puzzle()], PLAIN, numbers=True)), "an answer and not a puzzle"),
            (lambda: page_of().reduce(6), "too small"),
            (lambda: Image.new("L", (1, 1)), "too small"),
            (lambda: page_of().filter(ImageFilter.GaussianBlur(8)), "too blurred"),
            (cut_off, "cut off"),
            (lambda: Image.new("L", (600, 400), 255), "no codeword grid"),
        ],
    ),
    ids=["answer", "small", "one pixel", "blurred", "cut off", "blank"],
)
def test_a_picture_that_cannot_be_read_says_why(picture, message):
    with pytest.raises(PuzzleError, match=message):
        solve(saved(picture()))


@pytest.mark.slow
@pytest.mark.parametrize(("angle", "lost"), [(-6, 1.4), (2, 1.3), (4, 2), (93, 1.6), (175, 2.3)])
def test_a_photo_cut_at_a_slant_is_refused_on_a_white_page(angle, lost):
    photo = page_of().convert("L").point(lambda level: 0.8 * level)
    photo = photo.rotate(angle, Image.Resampling.BICUBIC, fillcolor=204)

    def on_page(rows_lost):
        bottom = (photo.height + 7 * 64) / 2 - 64 * rows_lost
        return pdf_of(ImageOps.expand(photo.crop((0, 0, photo.width, bottom)), 150, fill=255))

    assert_read(solve(on_page(-0.6)))
    with pytest.raises(PuzzleError, match="cut off"):
        solve(on_page(lost))


@pytest.mark.slow
def test_a_scanned_answer_page_is_no_puzzle():
    puzzle = random_puzzle(random.Random(1), (11, 11))
    with pytest.raises(PuzzleError, match=r"an answer|no codeword"):
        solve(saved(rasterise(lay_out_answers([puzzle], PLAIN, numbers=False))))


@pytest.mark.slow
@pytest.mark.parametrize("grey", [225, 228])
def test_faint_lines_in_a_noisy_photo(grey):
    page = (
        page_of(cell=150, line_colour=(grey,) * 3, line_width=0.02).convert("L").filter(ImageFilter.GaussianBlur(1.5))
    )
    levels = 0.8 * np.array(page) + np.random.default_rng(1).normal(0, 3, page.size[::-1])
    assert_read(solve(saved(Image.fromarray(levels.clip(0, 255).astype(np.uint8)))))


@pytest.mark.slow
def test_a_page_that_cannot_be_read_is_not_dropped_in_silence():
    result = solve(saved(page_of(), "TIFF", save_all=True, append_images=[cut_off()]))
    assert_read(result)
    assert any(note.startswith("Another grid on page 2 is not read: the grid is cut off") for note in result.notes)


@pytest.mark.slow
@pytest.mark.parametrize("last_length", [9, 7])
def test_a_printed_list_of_entries_is_refused(last_length):
    rng = random.Random(1)
    entries = [rng.choices(range(1, 18), k=length) for length in (9, 9, 9, 9, last_length)]
    sheet = solekey.export(json.dumps({"entries": entries}), "pdf", lang="en")
    with pytest.raises(PuzzleError, match="a list of entries"):
        solve(bytes(sheet))


@pytest.mark.slow
def test_a_small_answer_beside_a_puzzle_gets_no_note():
    page = page_of().convert("L")
    answer = rasterise(lay_out_answers([random_puzzle(random.Random(2), (7, 7))], PLAIN, numbers=False), 36).convert(
        "L"
    )
    both = Image.new("L", (page.width + answer.width, max(page.height, answer.height)), 255)
    both.paste(page)
    both.paste(answer, (page.width, 0))
    result = solve(saved(both))
    assert_read(result)
    assert "unread-grid" not in types(result)


@pytest.mark.slow
def test_a_small_second_puzzle_with_no_starters_is_not_taken_for_a_key():
    puzzles = [random_puzzle(random.Random(1), (9, 9)), random_puzzle(random.Random(1), (5, 7), starters=0)]
    results = solekey.batch(saved(page_of(*puzzles)), lang="en")
    assert [result.reading["grid"] for result in results] == [puzzle.grid for puzzle in puzzles]
