"""Answers to questions become assumptions, which are always in view."""

import re

import pytest
from browsing import (
    answer,
    assumed,
    button,
    cell,
    edit,
    hold,
    menu,
    open_example,
    press,
    reload,
    reveal,
    start_solving,
    told,
    type_puzzle,
    wait_for,
)
from playwright.sync_api import expect
from served import GRID

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow

DOUBTFUL = ("ACCIACCATURA", "OLIODIRICINO", "CREN")


@pytest.fixture
def italian(page):
    open_example(page, "An Italian codeword")
    return page


def test_a_proof_leads_to_the_questions_and_quick_answers_all_count(italian):
    page = italian
    menu(page, "Prove that there is only one")
    expect(told(page)).to_contain_text("Your answers may settle it")
    press(page, "Show the solution")
    answer(page, "Show it")
    held = hold(page, "assume")
    for word in DOUBTFUL:
        press(page, f"Yes: {word}")
    wait_for(page, lambda: len(held) == 3)
    for route in reversed(held):
        route.continue_()
    expect(assumed(page)).to_have_count(3)
    expect(told(page)).to_contain_text("Solved: one solution")
    menu(page, "Prove that there is only one")
    expect(told(page)).to_contain_text(re.compile("Proved.*Assuming: .*row 5, column 7, down"))


def test_an_assumption_stays_in_view_until_it_is_removed(italian):
    page = italian
    page.keyboard.type("x")
    reveal(page)
    for count, word in enumerate(("CREN", "ACCIACCATURA"), 1):
        press(page, f"Yes: {word}")
        expect(assumed(page)).to_have_count(count)
    press(page, "Undo")
    menu(page, "Start again")
    reload(page)
    expect(assumed(page)).to_contain_text(["CREN", "ACCIACCATURA"])
    reveal(page)
    button(page, "Remove: row 5, column 7, down is CREN").dblclick()
    expect(button(page, "No: CREN")).to_be_visible()
    expect(assumed(page)).to_contain_text(["ACCIACCATURA"])
    press(page, "Take that back")
    expect(assumed(page)).to_have_count(2)


@pytest.mark.parametrize("word", DOUBTFUL)
def test_no_is_taken_and_the_right_word_is_asked_for(italian, word):
    page = italian
    reveal(page)
    press(page, f"No: {word}")
    expect(assumed(page)).to_contain_text([f"is not {word}"])
    press(page, "Give the word")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.get_by_role("dialog").get_by_role("textbox").fill(word)
    answer(page, "That is the word")
    expect(assumed(page)).to_contain_text([f"is {word}"])
    expect(page.get_by_role("grid", name="A solution")).to_be_visible()


def test_correcting_an_entry_drops_what_was_said_of_it_and_no_more(page):
    type_puzzle(page, "confirm: cocoa@r1c1a mom@r3c1a\n" + GRID.replace("11;18;11", "11;8;11"))
    expect(assumed(page)).to_have_count(2)
    edit(page)
    cell(page, 3, 2).click()
    page.keyboard.type("18")
    start_solving(page)
    expect(page.locator("#news")).to_contain_text("No longer assumed: row 3, column 1, across is MOM")
    expect(assumed(page)).to_contain_text(["COCOA"])
    reveal(page)
    expect(told(page)).to_contain_text("Solved: one solution")


def test_allowing_leading_zeros_shows_the_solution_and_can_be_taken_back(page):
    type_puzzle(page, "AB + AB = AC && B + B = C && B * B = C")
    reveal(page)
    press(page, "Allow leading zeros")
    expect(page.get_by_role("grid", name="A solution")).to_be_visible()
    expect(assumed(page)).to_contain_text(["may start with 0"])
    page.locator("#assumed button").click()
    expect(told(page)).to_contain_text("There is no solution")
