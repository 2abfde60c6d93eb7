"""No work is lost: not by a reload, a restart, a second device or a browser that stores nothing."""

import json

import pytest
from browsing import (
    PHONE,
    answer,
    assumed,
    button,
    cell,
    go_home,
    names,
    numbers,
    press,
    reload,
    reveal,
    type_puzzle,
    wait_for,
    written,
)
from conftest import PUZZLES, ROOT
from playwright.sync_api import expect
from served import ENDLESS, MONEY, running, until

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow

# As Solekey 0.1's page left them.
OLDER_ITEMS = json.loads((ROOT / "tests" / "page" / "kept-in-a-browser.json").read_text())
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); } })"""
FILL_STORAGE = """for (let size = 2 ** 22, i = 0; size; i++) {
    try { localStorage.setItem(i, "x".repeat(size)); } catch { size >>= 1; } }"""


def stored_letters(server):
    return [work["progress"]["now"]["letters"] for work in server.works()]


def asks_before_leaving(page):
    return not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")


def test_work_outlasts_a_reload_a_server_that_is_down_and_a_new_port(visit, tmp_path):
    with running(PUZZLES / "two-starters.csv", data=tmp_path) as first:
        page = visit(first.address)
        expect(cell(page, 1, 1)).to_be_focused()
        page.keyboard.type("c")
        reload(page)
        assert written(page) == "RCE"
    page.keyboard.type("co")
    expect(page.get_by_role("status")).to_contain_text("Two starters is not saved yet")
    assert asks_before_leaving(page)
    press(page, "Check")
    expect(page.get_by_role("alert")).to_contain_text("Solekey does not answer")
    with running(port=first.port, data=tmp_path):
        expect(page.get_by_role("status")).to_be_hidden()
        expect(page.get_by_role("alert")).to_be_hidden()
        assert not asks_before_leaving(page)
    with running(PUZZLES / "two-starters.csv", data=tmp_path) as third:
        page = visit(third.address)
        answer(page, "Go on with my work")
        expect(cell(page, 1, 2)).to_contain_text("O")
        press(page, "Undo")
        assert written(page) == "RCE"


def test_a_server_that_is_stopped_in_mid_search_gets_a_sentence(visit):
    with running() as started:
        page = visit(started.address)
        type_puzzle(page, ENDLESS)
        reveal(page)
        expect(page.get_by_role("progressbar", name="Searching")).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("Solekey does not answer")


@pytest.mark.parametrize("has_arrived", [False, True])
def test_a_reload_in_mid_save_loses_nothing_and_makes_no_copy(page, server, has_arrived):
    type_puzzle(page, MONEY)
    until(lambda: [work["status"] for work in server.works()] == ["0 of 8"])
    held = []

    def hold_the_first(route):
        if route.request.method == "PATCH" and not held:
            held.append(route)
        else:
            route.continue_()

    page.route("**/api/works/*", hold_the_first)
    page.keyboard.type("95")
    wait_for(page, lambda: held)
    if has_arrived:
        held[0].fetch()
    reload(page)
    assert written(page) == "95"
    assert stored_letters(server) == [{"s": "9", "e": "5"}]


def test_two_devices_see_one_list_and_each_others_letters(visit):
    desk, phone = visit(), visit(**PHONE)
    type_puzzle(desk, MONEY)
    desk.keyboard.type("9")
    expect(phone.locator("#kept")).to_contain_text("1 of 8")
    names(phone).tap()
    button(phone, "8, unused").tap()
    expect(desk.locator("#news")).to_contain_text("changed on another device")
    assert written(desk) == "8"


def test_when_two_devices_change_a_puzzle_at_once_both_are_kept(visit, server):
    desk = visit()
    type_puzzle(desk, MONEY)
    until(server.works)
    phone = visit(desk.url)
    phone.context.set_offline(True)
    phone.keyboard.type("8")
    desk.keyboard.type("9")
    until(lambda: stored_letters(server) == [{"s": "9"}])
    phone.context.set_offline(False)
    expect(phone.locator("#news")).to_contain_text("Both are kept")
    expect(phone.get_by_role("heading", level=1)).to_contain_text("second copy")
    until(lambda: sorted(letters["s"] for letters in stored_letters(server)) == ["8", "9"])
    assert (written(desk), written(phone)) == ("9", "8")


@pytest.mark.parametrize("script", [BLOCK_STORAGE, FILL_STORAGE], ids=["blocked", "full"])
def test_the_browsers_own_storage_is_not_needed(visit, server, script):
    page = visit(script=script)
    type_puzzle(page, MONEY)
    page.keyboard.type("9")
    until(lambda: stored_letters(server) == [{"s": "9"}])
    reload(page)
    assert written(page) == "9"


def test_a_damaged_file_is_told_once(page, server):
    type_puzzle(page, MONEY)
    until(server.works)
    (server.shelf / "bad.solekey.json").write_text("{")
    go_home(page)
    expect(page.get_by_role("alert")).to_contain_text("is damaged")
    press(page, "Close")
    press(page, f"Remove {MONEY}")
    expect(names(page)).to_have_count(0)
    expect(page.get_by_role("alert")).to_be_hidden()


def store_older_items(page):
    script = "items => { for (const name in items) localStorage.setItem(name, JSON.stringify(items[name])); }"
    page.evaluate(script, OLDER_ITEMS)


def test_what_an_earlier_page_kept_in_the_browser_is_taken_over(page):
    store_older_items(page)
    reload(page)
    expect(page.locator("#news")).to_contain_text("4 puzzles moved")
    expect(names(page)).to_have_text(["Codeword, 3 by 3", "photo.jpg", "Crossword", MONEY])
    assert page.evaluate("Object.keys(localStorage)") == []

    def open_kept(name):
        go_home(page)
        page.get_by_role("link", name=name).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)

    open_kept("Codeword, 3 by 3")
    assert numbers(page) == "1 26 7 / _ _ _ / _ _ _"
    open_kept("photo.jpg")
    assert numbers(page).startswith("20 16 7")
    wait_for(page, lambda: page.locator("#photo").evaluate("photo => photo.naturalWidth"))
    open_kept("Crossword")
    expect(assumed(page)).to_contain_text(["CREN"])
    assert written(page) == "NOIRA"
    press(page, "Undo")
    assert written(page) == "NOIR"
    open_kept(MONEY)
    page.get_by_text("Cross off digits").click()
    expect(page.get_by_role("gridcell", name="E as 0: crossed off")).to_be_visible()
    assert written(page) == "9"


def test_with_no_folder_to_write_in_older_work_waits_and_then_moves_once(visit, file):
    obstacle = file("not a folder")
    with running(data=obstacle) as server:
        page = visit(server.address)
        page.on("dialog", lambda question: question.accept())
        store_older_items(page)
        reload(page)
        expect(page.get_by_role("status")).to_contain_text("folder cannot be made")
        obstacle.unlink()
        reload(page)
        assert len(server.works()) == len(OLDER_ITEMS)
