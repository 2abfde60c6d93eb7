"""Pasting and dropping, with the browser's own clipboard and its own events."""

import base64

import pytest
from browsing import (
    cell,
    go_home,
    names,
    numbers,
    open_empty_grid,
)
from conftest import PUZZLES
from playwright.sync_api import expect
from served import MONEY, until

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow


@pytest.fixture
def page(visit):
    return visit(permissions=["clipboard-read", "clipboard-write"])


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.keyboard.press("ControlOrMeta+v")


def drop(page, files=(), items=()):
    session = page.context.new_cdp_session(page)
    data = {"items": list(items), "files": list(map(str, files)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 20, "y": 300, "data": data})


def test_pasted_text_opens_except_in_the_box_for_typing(page):
    paste(page, MONEY)
    expect(page.get_by_role("heading", level=1)).to_have_text(MONEY)
    go_home(page)
    page.get_by_label("type a sum").click()
    paste(page, "TO + GO")
    expect(page.get_by_label("type a sum")).to_have_value("TO + GO")
    expect(names(page)).to_have_text([MONEY])


def test_a_pasted_picture_is_read(page):
    # The clipboard takes only PNG.
    script = """async encoded => {
        const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(encoded), c => c.charCodeAt(0))]));
        const canvas = new OffscreenCanvas(picture.width, picture.height);
        canvas.getContext("2d").drawImage(picture, 0, 0);
        await navigator.clipboard.write([new ClipboardItem({ "image/png": await canvas.convertToBlob() })]);
    }"""
    page.evaluate(script, base64.b64encode((PUZZLES / "photo.jpg").read_bytes()).decode())
    page.keyboard.press("ControlOrMeta+v")
    expect(page.get_by_role("img", name="straightened")).to_be_visible()
    assert numbers(page).startswith("10 16 7")


def test_numbers_are_pasted_at_the_cursor_and_a_whole_grid_brings_its_size(page):
    open_empty_grid(page, 2, 2)
    cell(page, 1, 2).click()
    paste(page, "12\t. 7")
    until(lambda: numbers(page) == "_ 12 / # 7")
    cell(page, 1, 1).click()
    paste(page, "1;2;3\n4;#;5\n6;7;8\n")
    until(lambda: numbers(page) == "1 2 3 / 4 # 5 / 6 7 8")
    page.keyboard.press("Control+z")
    assert numbers(page) == "_ 12 / # 7"


def test_dropped_files_and_dropped_text_open(page, file):
    drop(page, files=[file("TO + GO = OUT\nA + A = B", "sums.txt"), PUZZLES / "two-starters.csv"])
    expect(names(page)).to_have_text(["TO + GO = OUT", "A + A = B", "Two starters"])
    drop(page, items=[{"mimeType": "text/plain", "data": MONEY}])
    expect(page.get_by_role("heading", level=1)).to_have_text(MONEY)
