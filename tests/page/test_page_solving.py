"""Solving by hand in a browser: letters, undo and help."""

import re

import pytest
from browsing import (
    PHONE,
    answer,
    button,
    cell,
    downloaded,
    hold,
    menu,
    open_example,
    press,
    reveal,
    told,
    type_puzzle,
    wait_for,
    written,
)
from playwright.sync_api import expect
from served import ENDLESS, GRID, MONEY

import solekey

pytest_plugins = ["browsing"]


@pytest.mark.slow
def test_a_codeword_by_keyboard_alone(page):
    button(page, "A codeword").press("Enter")
    expect(cell(page, 1, 1)).to_be_focused()
    page.keyboard.type("cocoa")
    expect(cell(page, 1, 3)).to_have_accessible_name("Row 1, column 3: 23 is C")
    expect(cell(page, 5, 11)).to_contain_text("C")
    page.keyboard.press("ArrowRight")
    expect(cell(page, 1, 7)).to_be_focused()
    page.keyboard.type("ar")
    expect(cell(page, 1, 8)).to_have_accessible_name(re.compile("used twice"))
    button(page, "Check").press("Enter")
    expect(told(page)).to_contain_text("21=R is wrong.")
    expect(cell(page, 1, 8)).to_have_accessible_name(re.compile("wrong"))
    page.keyboard.press("Control+z")
    expect(cell(page, 1, 8)).to_have_accessible_name("Row 1, column 8: 21 is empty")
    expect(button(page, "C, used")).to_be_visible()
    page.keyboard.press("Control+y")
    expect(cell(page, 1, 8)).to_have_accessible_name(re.compile("21 is R, wrong"))


@pytest.mark.slow
def test_hints_grow_by_touch_on_a_phone(visit):
    page = visit(**PHONE)
    open_example(page, "A codeword")
    button(page, "Hint").tap()
    expect(page.locator("#grid .lit")).to_have_count(5)
    expect(button(page, "Write it in")).to_have_count(0)
    assert written(page) == "RE"
    button(page, "Words that fit").tap()
    button(page, "USERS").tap()
    assert written(page) == "RSUE"
    button(page, "Hint").tap()
    button(page, "Give me one letter").tap()
    button(page, "Write it in").tap()
    cell(page, 1, 1).tap()
    button(page, "C, unused").tap()
    assert len(written(page)) == 6


def test_a_sum_from_steps_to_a_certificate_that_passes_an_audit(page, tmp_path):
    type_puzzle(page, MONEY)
    reveal(page, "Show the worked steps")
    expect(told(page).locator("li").first).to_contain_text(re.compile("M ?= ?1"))
    expect(told(page).locator(".so-far").nth(1).locator(".open")).to_have_text(["", "S", "1", "O"])
    for each in page.get_by_role("button", name="Write it in").all():
        each.click()
    expect(told(page)).to_contain_text("It is a solution.")
    assert written(page) == "95671082"
    menu(page, "Prove that there is only one")
    download = downloaded(page, lambda: press(page, "Download the certificate"))
    download.save_as(tmp_path / download.suggested_filename)
    assert solekey.audit(tmp_path / f"{MONEY}, certificate.zip").passed


@pytest.mark.slow
def test_the_whole_answer_is_asked_about_first(page):
    asked = hold(page, "solve")
    type_puzzle(page, MONEY)
    expect(page.locator("#solver .toolbar button:visible")).to_have_text(["Hint", "Check", "Undo", "Redo"])
    menu(page, "Show the solution")
    answer(page, "Cancel")
    press(page, "Hint")
    expect(button(page, "Give me one digit")).to_be_visible()
    assert asked == []


@pytest.mark.slow
def test_all_solutions_are_counted_and_paged_through(page):
    type_puzzle(page, "THREE + FOUR = SEVEN")
    reveal(page)
    seen = set()
    for number in range(1, 39):
        expect(told(page)).to_contain_text(f"Number {number} of 38 solutions")
        seen.add(page.get_by_role("grid", name="A solution").text_content())
        button(page, "Next").dispatch_event("click")
    assert len(seen) == 38
    expect(button(page, "Next")).to_be_disabled()
    assert told(page).locator("[data-role=differing]").count()


@pytest.mark.slow
def test_backspace_and_rub_out_take_back_the_typo_and_not_the_next_cell(page):
    type_puzzle(page, GRID)
    cell(page, 1, 2).click()
    page.keyboard.type("o")
    for rub_out in (lambda: page.keyboard.press("Backspace"), lambda: press(page, "Rub out")):
        cell(page, 1, 1).click()
        page.keyboard.press("ArrowLeft")
        page.keyboard.type("x")
        rub_out()
        assert written(page) == "ORE"
        expect(cell(page, 1, 1)).to_be_focused()


@pytest.mark.slow
def test_in_a_sum_the_cursor_moves_on_and_arrows_outlast_a_click(page):
    type_puzzle(page, MONEY)
    page.keyboard.type("9567")
    assert written(page) == "9567"
    press(page, "Undo")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#grid :focus")).to_have_accessible_name(re.compile("O is empty"))


@pytest.mark.slow
def test_undo_leaves_the_mark_on_a_letter_that_is_still_wrong(page):
    type_puzzle(page, MONEY)
    page.keyboard.type("85")
    press(page, "Check")
    wrong = page.locator("#strip [data-role=wrong]")
    expect(wrong).to_have_text(["S8"])
    press(page, "Undo")
    assert (written(page), wrong.all_text_contents()) == ("8", ["S8"])


@pytest.mark.slow
def test_a_key_in_the_digit_table_crosses_off_and_writes_nothing(page):
    type_puzzle(page, MONEY)
    page.get_by_text("Cross off digits").click()
    page.get_by_role("gridcell", name="N as 0: open").click()
    page.keyboard.type("3")
    page.keyboard.press("Backspace")
    for digit in "03":
        expect(page.get_by_role("gridcell", name=f"N as {digit}: crossed off")).to_be_visible()
    assert written(page) == ""


@pytest.mark.slow
def test_a_judgement_goes_when_the_letters_change(page):
    type_puzzle(page, MONEY)
    page.keyboard.type("9")
    press(page, "Check")
    expect(told(page)).to_contain_text("Nothing is wrong")
    page.keyboard.type("8")
    assert told(page).inner_text() == ""
    press(page, "Hint")
    expect(told(page)).to_contain_text("E=8 is wrong")
    press(page, "Undo")
    assert told(page).inner_text() == ""
    press(page, "Hint")
    press(page, "Give me one digit")
    press(page, "Write it in")
    assert re.search("M ?= ?1", told(page).inner_text())


@pytest.mark.slow
def test_typing_cancels_neither_a_search_nor_a_save(page):
    type_puzzle(page, MONEY)
    checks, saves = hold(page, "check"), hold(page, "save")
    page.keyboard.type("9")
    press(page, "Check")
    menu(page, "Save as a file")
    wait_for(page, lambda: checks and saves)
    page.keyboard.type("8")
    checks[0].continue_()
    expect(told(page)).to_contain_text("as it was when you asked")
    assert solekey.board(downloaded(page, saves[0].continue_).path()).so_far == {"s": "9"}


@pytest.mark.slow
def test_a_long_search_shows_progress_and_can_be_stopped(page):
    type_puzzle(page, ENDLESS)
    reveal(page)
    expect(page.get_by_role("progressbar", name="Searching")).to_be_visible()
    press(page, "Stop")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.slow
def test_the_keypad_is_one_stop_for_the_tab_key(page):
    open_example(page, "A codeword")
    for key in ("Tab", "ArrowRight", "ArrowRight", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(button(page, "Hint")).to_be_focused()
    expect(cell(page, 1, 1)).to_contain_text("C")


@pytest.mark.slow
def test_a_first_touch_on_the_first_cell_does_not_turn_and_a_second_does(page):
    type_puzzle(page, GRID)
    for length in (5, 3):
        cell(page, 1, 1).click()
        assert page.locator("#grid .in-entry").count() == length


@pytest.mark.slow
def test_a_hint_goes_once_the_puzzle_is_solved(page):
    type_puzzle(page, "TO + GO = OUT")
    press(page, "Hint")
    expect(button(page, "Give me one digit")).to_be_visible()
    page.keyboard.type("t2181102")
    expect(told(page)).to_have_text("Solved! It is a solution.")
