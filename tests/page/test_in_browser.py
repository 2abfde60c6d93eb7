"""The page in Chromium. These are skipped where there is none, unless SOLEKEY_BROWSER names one."""

import os
import re
import shutil

import pytest
from conftest import PUZZLES
from playwright.sync_api import expect, sync_playwright
from served import ENDLESS, running

import solekey

BROWSER = os.environ.get("SOLEKEY_BROWSER") or shutil.which("chromium")
pytestmark = pytest.mark.skipif(not BROWSER, reason="there is no chromium on the path")
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
# Indexing a language comes into the first wait.
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture(scope="module")
def server():
    with running() as started:
        yield started


@pytest.fixture
def visit(browser, server):
    contexts, faults = [], []

    def open_page(address=server.address, **device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda request: request.url.startswith((address, "data:", "blob:")) or faults.append(request)
        )
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def type_puzzle(page, text):
    page.get_by_label("Type a sum").fill(text)
    press(page, "Open it")
    expect(page.locator("#solver")).to_be_visible()


def cell(page, row, column):
    return page.get_by_role("gridcell", name=f"Row {row}, column {column}:")


def written(page):
    return "".join(page.locator("#strip .cell span").all_text_contents())


def open_example(page, name):
    press(page, name)
    expect(page.locator("#solver")).to_be_visible()


def test_a_codeword_by_keyboard_alone(visit):
    page = visit()
    page.get_by_role("button", name="Two starters").press("Enter")
    expect(cell(page, 1, 1)).to_be_focused()
    page.keyboard.type("cocoa")
    expect(cell(page, 1, 3)).to_have_accessible_name("Row 1, column 3: 23 is C")
    expect(cell(page, 5, 11)).to_contain_text("C")
    page.keyboard.press("ArrowRight")
    expect(cell(page, 1, 7)).to_be_focused()
    page.keyboard.type("ar")
    expect(cell(page, 1, 8)).to_have_accessible_name(re.compile("used twice"))
    page.get_by_role("button", name="Check").press("Enter")
    expect(page.locator("#told")).to_contain_text("21=R is wrong.")
    expect(cell(page, 1, 8)).to_have_accessible_name(re.compile("wrong"))
    page.keyboard.press("Control+z")
    expect(cell(page, 1, 8)).to_have_accessible_name("Row 1, column 8: 21 is empty")
    expect(page.get_by_role("button", name="C, used")).to_be_visible()


def test_hints_by_touch_on_a_phone(visit):
    page = visit(**PHONE)
    open_example(page, "Two starters")
    page.get_by_role("button", name="Where to look").tap()
    expect(page.locator("#grid .lit")).to_have_count(5)
    assert written(page) == "RE"
    page.get_by_role("button", name="Words that fit").tap()
    page.get_by_role("button", name="USERS").tap()
    assert written(page) == "RSUE"
    page.get_by_role("button", name="One letter").tap()
    page.get_by_role("button", name="Write it in").tap()
    cell(page, 1, 1).tap()
    page.get_by_role("button", name="C, unused").tap()
    assert len(written(page)) == 6
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("#grid").evaluate("grid => grid.scrollWidth <= grid.clientWidth")


def test_a_sum_from_steps_to_certificate(visit):
    page = visit()
    type_puzzle(page, "SEND + MORE = MONEY")
    page.get_by_text("Cross off digits").click()
    page.get_by_role("gridcell", name="S as 0: open").click()
    expect(page.get_by_role("gridcell", name="S as 0: crossed off")).to_be_visible()
    press(page, "Worked steps")
    expect(page.locator("#told li").first).to_contain_text("M=1")
    for button in page.get_by_role("button", name="Write it in").all():
        button.click()
    expect(page.locator("#told")).to_contain_text("It is a solution.")
    assert written(page) == "95671082"
    press(page, "Prove it")
    with page.expect_download(timeout=60_000) as download:
        press(page, "Download the certificate")
    assert download.value.path().read_bytes()[:2] == b"PK"


def test_two_solutions_and_their_difference(visit):
    page = visit()
    type_puzzle(page, "TWO + TWO = FOUR")
    press(page, "Solution")
    expect(page.get_by_role("grid", name="A solution")).to_have_count(2)
    expect(page.locator("#told")).to_contain_text("They differ in")


def test_answers_about_doubtful_words_become_assumptions(visit):
    page = visit()
    open_example(page, "Crossword")
    press(page, "Solution")
    for word in ("OLIODIRICINO", "ACCIACCATURA", "CREN"):
        press(page, f"Yes: {word}")
        expect(page.get_by_role("button", name=f"Yes: {word}")).to_have_count(0)
    expect(page.locator("#told")).to_contain_text("Solved: one solution")
    press(page, "Undo")
    press(page, "Solution")
    expect(page.get_by_role("button", name="No: CREN")).to_be_visible()


def test_a_picture_is_shown_beside_its_reading_and_corrected(visit):
    page = visit()
    page.locator("#file").set_input_files(PUZZLES / "photo.jpg")
    expect(page.get_by_role("img", name="straightened")).to_be_visible()
    expect(page.get_by_label("Starters")).to_have_value(re.compile("6=N 19=E|19=E 6=N"))
    cell(page, 1, 1).click()
    page.keyboard.type("20")
    page.get_by_label("Starters").fill("6=N 99=Q")
    press(page, "Start solving")
    expect(page.get_by_role("alert")).to_contain_text("99 is not in the grid")
    page.get_by_label("Starters").fill("6=N")
    press(page, "Start solving")
    expect(cell(page, 1, 1)).to_have_accessible_name("Row 1, column 1: 20 is empty")
    assert written(page) == "N"


def test_numbers_typed_into_an_empty_grid(visit):
    page = visit()
    for label in ("Rows", "Columns"):
        page.get_by_label(label).fill("3")
    press(page, "Open an empty grid")
    expect(cell(page, 1, 1)).to_be_focused()
    page.keyboard.type("1 26 7 14.2.")
    press(page, "Start solving")
    expect(page.get_by_role("alert")).to_contain_text("Row 3, column 2 is still empty")
    page.reload()
    expect(cell(page, 3, 2)).to_be_focused()
    page.keyboard.type("59")
    press(page, "Start solving")
    with page.expect_download() as download:
        press(page, "Save as a file")
    assert solekey.board(download.value.path()).file == "1;26;7\n14;#;2\n#;5;9\n"


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_a_file_that_is_dropped_or_pasted(visit, event):
    page = visit()
    expect(page.get_by_role("button", name="Classics")).to_be_visible()
    script = """kind => {
        const data = new DataTransfer();
        data.items.add(new File(["TO + GO = OUT\\nA + A = B"], "sums.txt"));
        const options = { dataTransfer: data, clipboardData: data, bubbles: true };
        document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
    }"""
    page.evaluate(script, event)
    expect(page.locator("#kept a")).to_have_text(["TO + GO = OUT", "A + A = B"])


def test_a_reload_and_a_restart_lose_nothing(visit):
    with running(PUZZLES / "two-starters.csv") as first:
        page = visit(first.address)
        expect(cell(page, 1, 1)).to_be_focused()
        page.keyboard.type("co")
        page.reload()
        expect(cell(page, 1, 2)).to_contain_text("O")
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("your work is kept")
    with running(PUZZLES / "two-starters.csv", port=first.port):
        page.goto(first.address)
        press(page, "Undo")
        assert written(page) == "RCE"


def test_a_long_search_shows_progress_and_can_be_stopped(visit):
    page = visit()
    type_puzzle(page, ENDLESS)
    press(page, "Solution")
    expect(page.get_by_role("progressbar")).to_be_visible()
    press(page, "Stop")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_users_text_stays_text(visit):
    page = visit()
    title = "<b id=made>bold</b> & <i>co</i>"
    type_puzzle(page, f"title: {title}\n  TO\n+ GO\n----\n OUT")
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    page.get_by_role("link", name="Solekey").click()
    expect(page.locator("#kept a")).to_have_text([title])
    assert page.locator("#made").count() == 0


@pytest.mark.parametrize("kind", ["Codeword", "Sum", "Long division"])
def test_a_new_puzzle_is_made_and_printed(visit, kind):
    page = visit()
    page.get_by_label("Kind").select_option(label=kind)
    page.get_by_label("Grade").select_option("3")
    press(page, "Make it")
    expect(page.locator("#solver")).to_be_visible()
    press(page, "How hard?")
    expect(page.locator("#told")).to_contain_text("Grade 3 of 5")
    with page.expect_download(timeout=60_000) as download:
        press(page, "Print")
    assert download.value.path().read_bytes()[:4] == b"%PDF"


def test_a_judgement_goes_when_the_letters_change(visit):
    page = visit()
    type_puzzle(page, "SEND + MORE = MONEY")
    page.keyboard.type("9")
    press(page, "Check")
    expect(page.locator("#told")).to_contain_text("Nothing is wrong")
    page.keyboard.type("8")
    assert page.locator("#told").inner_text() == ""
    press(page, "One digit")
    expect(page.locator("#told")).to_contain_text("S=8 is wrong")
    press(page, "Undo")
    assert page.locator("#told").inner_text() == ""
    press(page, "One digit")
    press(page, "Write it in")
    assert "M=1" in page.locator("#told").inner_text()


def test_a_sum_that_is_half_typed_or_edited_loses_nothing(visit):
    page = visit()
    page.get_by_label("Type a sum").fill("SEND + MORE")
    page.reload()
    expect(page.get_by_label("Type a sum")).to_have_value("SEND + MORE")
    type_puzzle(page, "SEND + MORE = MONY")
    page.keyboard.type("9")
    press(page, "Edit")
    page.get_by_label("The sum, and").fill("SEND + MORE = MONEY")
    page.reload()
    press(page, "Start solving")
    expect(page.get_by_role("heading", level=1)).to_have_text("SEND + MORE = MONEY")
    assert written(page) == "9"


def test_editing_a_grid_starts_at_the_cursor_and_can_be_cancelled(visit):
    page = visit()
    open_example(page, "Two starters")
    cell(page, 1, 3).click()
    press(page, "Edit")
    expect(cell(page, 1, 3)).to_be_focused()
    page.keyboard.type("9")
    press(page, "Cancel")
    expect(cell(page, 1, 3)).to_have_accessible_name("Row 1, column 3: 23 is empty")


def test_a_full_store_is_told_until_there_is_room(visit):
    page = visit()
    open_example(page, "Two starters")
    page.get_by_role("link", name="Solekey").click()
    page.evaluate("""() => {
        for (let size = 2 ** 22, i = 0; size; i++) {
            try { localStorage.setItem(i, "x".repeat(size)); } catch { size >>= 1; }
        }
    }""")
    type_puzzle(page, "SEND + MORE = MONEY")
    page.keyboard.type("9")
    press(page, "Check")
    expect(page.locator("#told")).to_contain_text("Nothing is wrong")
    expect(page.get_by_role("status")).to_contain_text("no room to keep your work on SEND")
    assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
    page.get_by_role("link", name="Solekey").click()
    press(page, "Remove Two starters")
    expect(page.get_by_role("status")).to_be_hidden()
    page.reload()
    expect(page.locator("#kept")).to_contain_text("1 of 8")


def test_the_list_in_another_tab_knows_of_work_before_it_is_removed(visit):
    page = visit()
    type_puzzle(page, "SEND + MORE = MONEY")
    other = page.context.new_page()
    other.goto(page.url.partition("#")[0])
    expect(other.locator("#kept")).to_contain_text("0 of 8")
    page.keyboard.type("9")
    expect(other.locator("#kept")).to_contain_text("1 of 8")
    # Playwright says no to a question.
    press(other, "Remove SEND + MORE = MONEY")
    expect(other.locator("#kept li")).to_have_count(1)


def test_a_server_that_is_stopped_in_mid_search_gets_a_sentence(visit):
    with running() as started:
        page = visit(started.address)
        type_puzzle(page, ENDLESS)
        press(page, "Solution")
        expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("your work is kept.")


def test_the_keypad_is_one_stop_for_the_tab_key(visit):
    page = visit()
    open_example(page, "Two starters")
    for key in ("Tab", "ArrowRight", "ArrowRight", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Check")).to_be_focused()
    expect(cell(page, 1, 1)).to_contain_text("C")


def test_a_large_puzzle_keeps_its_keypad_and_its_cursor_on_a_phones_screen(visit):
    page = visit(**PHONE)
    type_puzzle(page, " + ".join(["AB"] * 30) + " = " + "C" * 30)
    expect(page.get_by_role("button", name="5, unused")).to_be_in_viewport()
    expect(page.locator("#grid [aria-selected]")).to_be_in_viewport()
    page.keyboard.type("c")
    expect(cell(page, 32, 3)).to_be_in_viewport()


def test_a_system_breaks_between_its_equations_and_not_inside_a_word(visit):
    page = visit(**PHONE)
    type_puzzle(page, "A + B = C && BEEF + CAFE = DECAF")
    tops = page.locator("#grid [tabindex]").evaluate_all("cells => cells.map(cell => cell.offsetTop)")
    assert [tops.count(top) for top in sorted(set(tops))] == [3, 8, 5]
