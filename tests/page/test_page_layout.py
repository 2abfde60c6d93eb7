"""What must be seen together is in view together, on a phone either way up and on a computer."""

import pytest
from browsing import (
    DESK,
    ON_ITS_SIDE,
    PHONE,
    cell,
    edit,
    go_home,
    menu,
    names,
    open_empty_grid,
    open_example,
    press,
    reveal,
    start_solving,
    told,
    type_puzzle,
)
from playwright.sync_api import expect
from served import GRID

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow

on_every_screen = pytest.mark.parametrize("device", [PHONE, ON_ITS_SIDE, DESK], ids=["phone", "on its side", "desk"])
# Near each corner, since a thing may be scrolled out of its box or lie under another.
IS_IN_VIEW = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const corners = [left + 4, right - 4].flatMap(x => [top + 4, bottom - 4].map(y => [x, y]));
    return corners.every(([x, y]) => element.contains(document.elementFromPoint(x, y)));
}"""


def out_of_view(page, *selectors):
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    return [selector for selector in selectors if not page.locator(selector).first.evaluate(IS_IN_VIEW)]


@on_every_screen
def test_solving_shows_the_whole_grid_with_its_keypad_and_an_error(visit, device):
    page = visit(**device)
    type_puzzle(page, GRID.replace("11;18;11", "11;18;7"))
    expect(told(page)).to_contain_text("Check the 7")
    assert out_of_view(page, "#grid .grid", "#values", "#hint", "#told .message") == []
    press(page, "Check")
    expect(page.get_by_role("alert")).to_be_visible()
    assert out_of_view(page, "#grid .grid", "#values", "#hint", "#trouble") == []


@on_every_screen
def test_steps_scroll_and_the_puzzle_and_its_assumptions_stay(visit, device):
    page = visit(**device)
    type_puzzle(page, f"confirm: cocoa@r1c1a\n{GRID}")
    reveal(page, "Show the worked steps")
    page.get_by_role("button", name="Write it in").last.click()
    assert out_of_view(page, "#grid .grid", "#assumed") == []
    press(page, "Back to solving")
    assert out_of_view(page, "#grid .grid", "#values") == []


@on_every_screen
def test_the_editor_shows_the_last_row_with_the_keypad_the_photo_and_a_note(visit, server, device):
    page = visit(**device)
    note = {"text": "The number at row 2, column 1 was hard to read.", "tone": "doubt", "cells": [[2, 1]]}

    def read_with_a_doubt(route):
        read = route.fetch().json()
        read["boards"][0]["messages"] = [{**note, "symbols": [], "change": None}]
        route.fulfill(json=read)

    page.route("**/api/example/*", read_with_a_doubt)
    open_example(page, "A photo of a codeword")
    always = ("#numbers .grid", "#pad", "#lens", "#editor .toolbar")
    assert out_of_view(page, *always, "#editor-told .message") == []
    page.keyboard.press("Delete")
    press(page, "Start solving")
    expect(page.get_by_role("alert")).to_contain_text("still empty")
    assert out_of_view(page, *always, "#trouble") == []


@on_every_screen
def test_an_empty_grid_of_fifteen_rows_is_clear_of_its_keypad(visit, device):
    page = visit(**device)
    open_empty_grid(page, 15, 15)
    assert out_of_view(page, "#numbers .grid", "#pad", "#editor .toolbar") == []


def test_a_large_puzzle_keeps_its_keypad_and_its_cursor_on_a_phones_screen(visit):
    page = visit(**PHONE)
    type_puzzle(page, " + ".join(["AB"] * 30) + " = " + "C" * 30)
    assert out_of_view(page, "#values", "#grid [aria-selected]") == []
    page.keyboard.type("c")
    expect(cell(page, 32, 3)).to_be_in_viewport()


def test_a_system_breaks_between_its_equations_and_not_inside_a_word(visit):
    page = visit(**PHONE)
    type_puzzle(page, "A + B = C && BEEF + CAFE = DECAF")
    tops = page.locator("#grid [tabindex]").evaluate_all("cells => cells.map(cell => cell.offsetTop)")
    assert [tops.count(top) for top in sorted(set(tops))] == [3, 8, 5]


@pytest.mark.parametrize("device", [PHONE, ON_ITS_SIDE], ids=["phone", "on its side"])
def test_older_notices_do_not_hide_a_hint(visit, device):
    page = visit(**device)
    type_puzzle(page, GRID)
    edit(page)
    page.get_by_label("Starters").fill("9=R 25=E 13=A")
    start_solving(page)
    menu(page, "Start again")
    expect(page.locator("#news .notice")).to_have_count(2)
    press(page, "Hint")
    expect(told(page)).to_contain_text("Look at")
    assert out_of_view(page, "#told .message") == []


def test_a_phones_list_shows_the_end_of_a_name(visit):
    page = visit(**PHONE)
    type_puzzle(page, f"title: New codeword, grade 2, puzzle 3\n{GRID}")
    go_home(page)
    assert names(page).evaluate(
        "name => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight"
    )
