"""The list of puzzles: opening, naming, removing, making and printing."""

import re

import pypdfium2
import pytest
from browsing import (
    answer,
    button,
    downloaded,
    go_home,
    menu,
    names,
    open_example,
    press,
    reload,
    told,
    type_puzzle,
    written,
)
from playwright.sync_api import expect
from served import MONEY

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow


def upload(page, name, text):
    page.locator("#file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def printed(page, choice):
    path = downloaded(page, lambda: answer(page, choice)).path()
    return [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(path)]


def test_several_puzzles_are_announced_and_a_double_click_removes_one_but_not_for_good(page, server):
    upload(page, "sums.txt", "TO + GO = OUT\nA + A = B\nB + B = C")
    expect(page.locator("#news")).to_contain_text("sums.txt: 3 puzzles")
    button(page, "Remove TO + GO = OUT").dblclick(delay=100)
    expect(names(page)).to_have_text(["A + A = B", "B + B = C"])
    reload(page)
    page.get_by_text("Removed puzzles").click()
    press(page, "Put back TO + GO = OUT")
    expect(names(page)).to_have_count(3)
    press(page, "Remove A + A = B")
    press(page, "Delete them for good")
    answer(page, "Delete")
    expect(page.locator("#bin")).to_be_hidden()
    assert [work["name"] for work in server.works()] == ["TO + GO = OUT", "B + B = C"]


def test_a_saved_file_has_its_puzzles_name_and_opens_as_it_was_or_as_it_is(page):
    type_puzzle(page, MONEY)
    page.keyboard.type("9")
    page.get_by_text("Cross off digits").click()
    page.get_by_role("gridcell", name="E as 0: open").click()
    menu(page, "Rename")
    page.get_by_role("textbox", name="Name").fill("Monday: 1/2")
    answer(page, "Rename")
    expect(page.get_by_role("heading", level=1)).to_have_text("Monday: 1/2")
    download = downloaded(page, lambda: menu(page, "Save as a file"))
    assert download.suggested_filename == "Monday- 1-2.txt"
    for choice, letters in [("Go on with my work", "9"), ("Go on with my work", "8"), ("Open it afresh", "9")]:
        go_home(page)
        upload(page, "saved.txt", download.path().read_text())
        answer(page, choice)
        expect(page.get_by_role("gridcell", name="E as 0: crossed off")).to_be_visible()
        assert written(page) == letters
        page.keyboard.type("8")


def test_being_finished_outlasts_a_reload_and_being_full_is_not_that(page):
    type_puzzle(page, "TO + GO = OUT")
    page.keyboard.type("2181103")
    expect(told(page)).to_contain_text("full, but something is wrong")
    go_home(page)
    expect(page.locator("#kept small")).to_have_text("full, but not right")
    names(page).click()
    expect(page.locator("#solver")).to_be_visible()
    page.keyboard.type("2")
    expect(told(page)).to_contain_text("Solved!")
    reload(page)
    expect(told(page)).to_contain_text("Solved!")
    go_home(page)
    expect(page.locator("#kept small")).to_have_text("solved")


def test_a_users_text_stays_text(page):
    title = "<b id=made>bold</b> & <i>co</i>"
    type_puzzle(page, f"title: {title}\n  TO\n+ GO\n----\n OUT")
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    go_home(page)
    expect(names(page)).to_have_text([title])
    assert page.locator("#made").count() == 0


def test_an_example_is_named_for_what_it_is(page):
    open_example(page, "A division with hidden digits")
    go_home(page)
    expect(names(page)).to_have_text(["A division with hidden digits"])


@pytest.mark.parametrize("kind", ["Codeword", "Sum", "Long division"])
def test_a_new_puzzle_is_made_and_printed(page, kind):
    page.get_by_text("Make new puzzles").click()
    page.get_by_label("Kind").select_option(label=kind)
    page.get_by_label("Grade").select_option("3")
    press(page, "Make")
    menu(page, "How hard is it?")
    expect(told(page)).to_contain_text("Grade 3 of 5")
    menu(page, "Print")
    assert len(printed(page, "Without answers")) == 1


def test_many_are_made_and_those_ticked_are_printed_with_answers_or_steps(page, server):
    page.get_by_text("Make new puzzles").click()
    page.get_by_label("Kind").select_option(label="Sum")
    page.get_by_label("How many").fill("3")
    press(page, "Make")
    expect(names(page)).to_have_count(3)
    page.locator("#kept input").last.uncheck()
    sheets = []
    for choice in ("Without answers", "With answers", "With answers and steps"):
        press(page, "Print those ticked")
        expect(page.get_by_role("dialog")).to_contain_text("Print 2 puzzles")
        sheets.append("".join(printed(page, choice)))
    assert len(sheets[0]) < len(sheets[1]) < len(sheets[2])
    assert ["Answers" in text for text in sheets] == [False, True, True]


def test_the_layout_of_a_sheet_is_chosen_and_remembered(page, server):
    upload(page, "sums.txt", "TO + GO = OUT\nSEND + MORE = MONEY")
    press(page, "Print those ticked")
    page.get_by_label("Paper").select_option("6x9in")
    page.get_by_label("Large print").check()
    page.get_by_label("Hide the grades").check()
    sheets = pypdfium2.PdfDocument(downloaded(page, lambda: answer(page, "Without answers")).path())
    assert [sheet.get_size() for sheet in sheets] == [(432, 648)] * 2
    assert "grade" not in sheets[0].get_textpage().get_text_range()
    press(page, "Print those ticked")
    expect(page.get_by_label("Paper")).to_have_value("6x9in")
    expect(page.get_by_label("Large print")).to_be_checked()
    expect(button(page, "Without answers")).to_be_focused()


def test_a_batch_is_made_in_rising_grades(page, server):
    page.get_by_text("Make new puzzles").click()
    page.get_by_label("Kind").select_option(label="Sum")
    page.get_by_label("Grade").select_option("1-3")
    page.get_by_label("How many").fill("3")
    press(page, "Make")
    expect(names(page)).to_have_count(3)
    press(page, "Print those ticked")
    assert re.findall(r"grade (\d) of", "".join(printed(page, "Without answers"))) == ["1", "2", "3"]


def test_british_english_can_be_asked_for(page, server):
    page.get_by_text("Make new puzzles").click()
    page.get_by_label("Words in").select_option(label="British English")
    with page.expect_request(lambda request: request.url.endswith("/make")) as asked:
        press(page, "Make")
    assert asked.value.post_data_json["lang"] == "en-GB"
    menu(page, "Print")
    assert "Fill the grid" in printed(page, "Without answers")[0]
