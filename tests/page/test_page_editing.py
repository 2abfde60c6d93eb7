"""Typing a puzzle in, and correcting it."""

import re

import pytest
from browsing import (
    answer,
    cell,
    downloaded,
    edit,
    go_home,
    menu,
    numbers,
    open_empty_grid,
    press,
    reload,
    start_solving,
    told,
    type_puzzle,
    written,
)
from conftest import PUZZLES
from pictures.drawn import saved
from pictures.drawn_sums import lines_drawn
from playwright.sync_api import expect
from served import GRID, MONEY

import solekey

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow


def test_a_picture_is_shown_beside_its_reading_and_corrected(page):
    page.locator("#file").set_input_files(PUZZLES / "photo.jpg")
    expect(page.get_by_role("img", name="straightened")).to_be_visible()
    expect(page.get_by_label("Starters")).to_have_value(re.compile("6=N 19=E|19=E 6=N"))
    press(page, "Photo")
    whole = page.get_by_role("img", name="All of your picture")
    assert whole.get_attribute("src") != page.locator("#photo").get_attribute("src")
    answer(page, "Close")
    cell(page, 1, 1).click()
    page.keyboard.type("20")
    page.get_by_label("Starters").fill("6=N 99=Q")
    press(page, "Start solving")
    expect(page.get_by_role("alert")).to_contain_text("99 is not in the grid")
    page.get_by_label("Starters").fill("6=M 19=E")
    start_solving(page)
    expect(cell(page, 1, 1)).to_have_accessible_name("Row 1, column 1: 20 is empty")
    assert written(page) == "ME"

    go_home(page)
    page.locator("#file").set_input_files(PUZZLES / "photo.jpg")
    answer(page, "Open it afresh")
    expect(cell(page, 1, 1)).to_have_accessible_name("Row 1, column 1: 10")


def test_a_sum_in_a_picture_is_shown_beside_its_reading_and_corrected(page):
    picture = saved(lines_drawn("SEND + MORE = MONKY"))
    page.locator("#file").set_input_files({"name": "sum.png", "mimeType": "image/png", "buffer": picture})
    expect(page.get_by_role("img", name="The sum as it was printed")).to_be_visible()
    text = page.get_by_label("The sum, and its rules")
    expect(text).to_have_value(re.compile(r"SEND \+ MORE = MONKY"))
    text.fill("SEND + MORE = MONEY")
    start_solving(page)
    expect(page.locator("#grid")).not_to_contain_text("K")
    expect(page.locator("#grid")).to_contain_text("Y")


def test_numbers_typed_into_an_empty_grid(page):
    open_empty_grid(page, 3, 3)
    page.keyboard.type("1 26 7 \n14.2 \n.")
    press(page, "Start solving")
    expect(page.get_by_role("alert")).to_contain_text("Row 3, column 2 is still empty")
    page.reload()
    expect(cell(page, 3, 2)).to_be_focused()
    page.keyboard.type("59")
    start_solving(page)
    download = downloaded(page, lambda: menu(page, "Save as a file"))
    assert solekey.board(download.path()).file == "1;26;7\n14;#;2\n#;5;9\n"


def test_backspace_and_rub_out_take_back_the_typo(page):
    open_empty_grid(page, 2, 2)
    page.keyboard.type("4567")
    cell(page, 1, 1).click()
    page.keyboard.type("19")
    page.keyboard.press("Backspace")
    assert numbers(page) == "4 5 / 6 7"
    press(page, "8")
    assert numbers(page) == "8 5 / 6 7"
    press(page, "Rub out")
    assert numbers(page) == "4 5 / 6 7"


def test_cells_are_inserted_and_deleted_and_the_size_changed_and_all_undone(page):
    open_empty_grid(page, 2, 3)
    page.keyboard.type("46789")
    cell(page, 1, 2).click()
    press(page, "Insert a cell")
    assert numbers(page) == "4 _ 6 / 7 8 9"
    cell(page, 1, 1).click()
    press(page, "Delete a cell")
    assert numbers(page) == "_ 6 7 / 8 9 _"
    for choice, after in [
        ("Keep cells where they are", "_ 6 / 8 9 / _ _"),
        ("Refill it row by row", "_ 6 / 7 8 / 9 _"),
    ]:
        press(page, "Change the size")
        page.get_by_role("dialog").get_by_label("Rows").fill("3")
        page.get_by_role("dialog").get_by_label("Columns").fill("2")
        answer(page, choice)
        assert numbers(page) == after
        press(page, "Undo")
    press(page, "Undo")
    assert numbers(page) == "4 _ 6 / 7 8 9"
    press(page, "Redo")
    assert numbers(page) == "_ 6 7 / 8 9 _"


def test_editing_a_grid_starts_at_the_cursor_and_can_be_cancelled(page):
    type_puzzle(page, GRID)
    cell(page, 1, 3).click()
    edit(page)
    expect(cell(page, 1, 3)).to_be_focused()
    page.keyboard.type("9")
    press(page, "Cancel")
    expect(cell(page, 1, 3)).to_have_accessible_name("Row 1, column 3: 23 is empty")
    press(page, "Take that back")
    expect(cell(page, 1, 3)).to_have_accessible_name("Row 1, column 3: 9")


def test_start_solving_points_at_a_slip_and_undo_leaves_the_correction(page):
    type_puzzle(page, GRID)
    page.keyboard.type("c")
    edit(page)
    cell(page, 3, 3).click()
    page.keyboard.type("7")
    start_solving(page)
    expect(told(page)).to_contain_text("Check the 7 at row 3, column 3")
    press(page, "Undo")
    assert written(page) == "RE"
    press(page, "Show")
    expect(page.locator("#grid :focus")).to_have_accessible_name("Row 3, column 3: 7 is empty")


def test_a_sum_that_is_half_typed_or_edited_loses_nothing(page):
    page.get_by_label("type a sum").fill("SEND + MORE")
    reload(page)
    expect(page.get_by_label("type a sum")).to_have_value("SEND + MORE")
    type_puzzle(page, "SEND + MORE = MONY")
    page.keyboard.type("9")
    edit(page)
    page.get_by_label("The sum, and").fill(f"{MONEY}\ngiven: M=1")
    reload(page)
    start_solving(page)
    expect(page.get_by_role("heading", level=1)).to_have_text(MONEY)
    assert written(page) == "91"


def test_progress_that_an_edit_has_left_behind_spoils_no_saved_file(page):
    type_puzzle(page, f"so-far: s=9 e=5\ncrossed-off: y=3 n=9 n=1\n{MONEY}")
    edit(page)
    page.get_by_label("The sum, and").fill("base: 9\nSEND + MORE = MONED")
    start_solving(page)
    board = solekey.board(downloaded(page, lambda: menu(page, "Save as a file")).path())
    assert (written(page), board.so_far, board.crossed_off) == ("5", {"e": "5"}, ["n=1"])


def test_an_edit_is_taken_back_at_one_press_and_an_error_stays_behind(page):
    type_puzzle(page, MONEY)
    edit(page)
    page.get_by_label("The sum, and").fill("TO + GO = OUT")
    start_solving(page)
    press(page, "Check")
    expect(page.get_by_role("alert")).to_be_visible()
    press(page, "Take that back")
    expect(page.locator("#strip .cell")).to_have_count(8)
    expect(page.get_by_role("heading", level=1)).to_have_text(MONEY)
    expect(page.get_by_role("alert")).to_be_hidden()
    press(page, "Take that back")
    expect(page.get_by_label("The sum, and")).to_be_visible()
    expect(page.get_by_label("The sum, and")).to_have_value("TO + GO = OUT")
