"""The page in Chromium. Its tests are skipped where there is none, unless SOLEKEY_BROWSER names one.

As with `served`, a test file names this in `pytest_plugins`, and pytest is told PYTEST_DONT_REWRITE.
"""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from served import until

pytest_plugins = ["served"]

BROWSER = os.environ.get("SOLEKEY_BROWSER") or shutil.which("chromium")
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
ON_ITS_SIDE = {**PHONE, "viewport": {"width": 760, "height": 360}}
DESK = {"viewport": {"width": 1280, "height": 800}}
# Milliseconds. Indexing a language comes into the first wait.
PATIENCE = 60_000
expect.set_options(timeout=PATIENCE)


# For one file at a time, since Playwright's event loop is in the way of any other.
@pytest.fixture(scope="module")
def chromium():
    if not BROWSER:
        pytest.skip("there is no chromium on the path")
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="module")
def browser(chromium):
    return chromium.launch(executable_path=BROWSER)


@pytest.fixture
def visit(browser, server):
    """Each visit is from a device of its own. `script` runs before the page's."""
    contexts, faults = [], []

    def open_page(address=server.address, script="", **device):
        contexts.append(browser.new_context(**device))
        contexts[-1].set_default_timeout(PATIENCE)
        contexts[-1].add_init_script(script)
        page = contexts[-1].new_page()
        own = (address.partition("#")[0], "data:", "blob:")
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.goto(address)
        wait_for_a_screen(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit):
    return visit()


def wait_for_a_screen(page):
    page.locator("#home:visible, #editor:visible, #rewriter:visible, #solver:visible").wait_for()


def reload(page):
    page.reload()
    wait_for_a_screen(page)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def press(page, name):
    button(page, name).click()


def answer(page, choice):
    """In a dialog, which acts only once it has gone."""
    dialog = page.locator("dialog").element_handle()
    button(page.get_by_role("dialog"), choice).click()
    until(lambda: not dialog.evaluate("dialog => dialog.isConnected"))


def menu(page, item):
    press(page, "More")
    answer(page, item)


def reveal(page, item="Show the solution"):
    menu(page, item)
    answer(page, "Show it")


def edit(page):
    menu(page, "Edit the puzzle")
    expect(page.locator("#solver")).to_be_hidden()


def start_solving(page):
    press(page, "Start solving")
    expect(page.locator("#solver")).to_be_visible()


def go_home(page):
    page.get_by_role("link", name="Solekey").click()
    expect(page.locator("#home")).to_be_visible()


def type_puzzle(page, text):
    page.get_by_label("type a sum").fill(text)
    press(page, "Open it")
    expect(page.locator("#solver")).to_be_visible()


def open_example(page, name):
    press(page, name)
    expect(page.locator("#home")).to_be_hidden()


def open_empty_grid(page, rows, columns):
    page.get_by_text("Type a codeword’s numbers").click()
    page.get_by_label("Rows").fill(str(rows))
    page.get_by_label("Columns").fill(str(columns))
    press(page, "Open an empty grid")
    expect(cell(page, 1, 1)).to_be_focused()


def downloaded(page, act):
    with page.expect_download() as download:
        act()
    return download.value


def cell(page, row, column):
    return page.get_by_role("gridcell", name=f"Row {row}, column {column}:")


def told(page):
    return page.locator("#told")


def names(page):
    return page.locator("#kept a span")


def assumed(page):
    return page.locator("#assumed li:has(button) span")


def written(page):
    return "".join(page.locator("#strip .cell span").all_text_contents())


def numbers(page):
    """The editor's grid, with _ for an empty cell and / between rows."""
    script = """rows => rows.map(row => [...row.children].map(
        cell => cell.dataset.role === "block" ? "#" : cell.lastChild.textContent || "_").join(" "))"""
    return " / ".join(page.locator("#numbers [role=row]").evaluate_all(script))


def hold(page, path):
    """Keeps the page's requests to this path waiting, as a slow network would. Returns the list that they join."""
    held = []
    page.route(f"**/api/{path}", lambda route: held.append(route))
    return held


def wait_for(page, find):
    """As `until`, but Playwright goes on handling the page's events."""
    return until(lambda: page.evaluate("true") and find())
