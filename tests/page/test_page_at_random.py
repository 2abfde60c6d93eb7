"""Random actions: undo and redo restore the state, no part changes another, and what is stored is what is shown."""

import random

import pytest
from browsing import button, cell, edit, menu, numbers, press, reload, reveal, start_solving, type_puzzle
from playwright.sync_api import expect
from served import MONEY, until

import solekey

pytest_plugins = ["browsing"]
pytestmark = pytest.mark.slow

# It has many solutions, so there is always a word to ask about.
SMALL_GRID = "lang: en\ngiven: 1=c 2=a\n1;2;3\n4;#;5\n6;7;8\n"
SHOWN = """() => {
    const all = selector => [...document.querySelectorAll(selector)];
    const pairIn = cell => [cell.firstChild.textContent.toLowerCase(), cell.lastChild.textContent];
    const own = all("#strip .cell:not([data-role=given])").map(pairIn);
    const crossed = all("#digit-table [aria-label$='crossed off']").map(cell => cell.ariaLabel.split(/ as |:/, 2));
    return {
        puzzle: all("#grid .cell[tabindex] small").map(symbol => symbol.textContent.toLowerCase()),
        assumptions: all("#assumed li:has(button) span").map(item => item.textContent),
        progress: {
            letters: Object.fromEntries(own.filter(pair => pair[1])),
            crossed: crossed.map(pair => pair.join("=").toLowerCase()).sort(),
        },
    };
}"""


class Player:
    """Each action returns the part that it may change."""

    def __init__(self, page, server, seed, is_grid):
        self.page, self.server, self.is_grid = page, server, is_grid
        self.random = random.Random(seed)
        # The progress that undo and redo must come back to.
        self.past, self.future = [], []

    def shown(self):
        return self.page.evaluate(SHOWN)

    def stored(self):
        (work,) = self.server.works()
        cells = [each for row in solekey.board(work["puzzle"]).view.panels[0].rows for each in row]
        now = work["progress"]["now"]
        return {
            "puzzle": [each.symbol for each in cells if each.symbol],
            "assumptions": [each["text"] for each in work["assumptions"]],
            "progress": {"letters": now["letters"], "crossed": sorted(now["crossed"])},
        }

    def touch(self, selector):
        self.random.choice(self.page.locator(selector).all()).click()

    def type(self):
        self.touch("#grid [tabindex]")
        self.page.keyboard.type(self.random.choice("etons" if self.is_grid else "0123456789"))
        return "progress"

    def rub_out(self):
        self.page.locator("#grid [aria-selected]").press(self.random.choice(["Backspace", "Delete"]))
        return "progress"

    def cross_off(self):
        self.page.locator("#digits").evaluate("details => details.open = true")
        self.touch("#digit-table [tabindex]")
        return "progress"

    def start_again(self):
        menu(self.page, "Start again")
        assert self.shown()["progress"] == {"letters": {}, "crossed": []}
        return "progress"

    def travel(self, key, source, target):
        expected = self.shown()["progress"]
        if source:
            target.append(expected)
            expected = source.pop()
        self.page.keyboard.press(key)
        assert self.shown()["progress"] == expected
        return "progress"

    def undo(self):
        return self.travel("Control+z", self.past, self.future)

    def redo(self):
        return self.travel("Control+y", self.future, self.past)

    def reload(self):
        reload(self.page)

    def scribble_in_the_editor(self):
        """The editor's own undo and redo go through the same grids, and Cancel leaves no trace."""
        edit(self.page)
        grids = [numbers(self.page)]
        for key in self.random.choices(["4", "9", "1", ".", "Backspace", "Delete", "Insert", "ArrowDown", " "], k=8):
            self.page.keyboard.press(key)
            if numbers(self.page) != grids[-1]:
                grids.append(numbers(self.page))
        reload(self.page)
        for key, expected in [("Control+z", grids[-2::-1]), ("Control+y", grids[1:])]:
            for grid in expected:
                self.page.keyboard.press(key)
                assert numbers(self.page) == grid
        press(self.page, "Cancel")
        expect(self.page.locator("#solver")).to_be_visible()

    def correct(self):
        """No symbol comes or goes, so all the progress stays in view."""
        edit(self.page)
        if self.is_grid:
            cell(self.page, 3, 2).click()
            self.page.keyboard.type("78" if numbers(self.page).endswith("8 7") else "87")
        else:
            text = self.page.get_by_label("The sum, and")
            text.fill("MORE + SEND = MONEY" if MONEY in text.input_value() else MONEY)
        start_solving(self.page)
        return "puzzle"

    def answer(self):
        reload(self.page)
        reveal(self.page)
        expect(button(self.page, "Back to solving")).to_be_visible()
        replies = self.page.locator(".replies [aria-label]").all()
        if replies:
            before = self.shown()["assumptions"]
            self.random.choice(replies).click()
            until(lambda: self.shown()["assumptions"] != before)
        return "assumptions"

    def remove_an_assumption(self):
        if self.shown()["assumptions"]:
            self.touch("#assumed button")
        return "assumptions"

    def play(self, action):
        before = self.shown()
        part = action()
        after = self.shown()
        changed = {name for name in before if before[name] != after[name]}
        if part == "puzzle" and "assumptions" in changed:
            # Those about a changed entry go, and that is said.
            assert set(after["assumptions"]) < set(before["assumptions"])
            expect(self.page.locator("#news")).to_contain_text("No longer assumed")
            changed.remove("assumptions")
        assert changed <= {part}
        if "progress" in changed and action not in (self.undo, self.redo):
            self.past.append(before["progress"])
            self.future.clear()
        until(lambda: self.stored() == after)
        return changed


@pytest.mark.parametrize(("seed", "puzzle"), [(1, MONEY), (2, SMALL_GRID), (3, SMALL_GRID)], ids=["1", "2", "3"])
def test_random_actions(page, server, seed, puzzle):
    type_puzzle(page, puzzle)
    until(server.works)
    player = Player(page, server, seed, is_grid=puzzle != MONEY)
    deck = [player.type] * 10 + [player.undo] * 6 + [player.redo] * 5 + [player.rub_out] * 4
    deck += [player.start_again, player.reload, player.correct] * 2
    if player.is_grid:
        deck += [player.answer, player.answer, player.remove_an_assumption, player.scribble_in_the_editor] * 2
    else:
        deck += [player.cross_off] * 8
    player.random.shuffle(deck)
    changed = set()
    for action in deck:
        print(action.__name__)
        changed |= player.play(action)
    assert changed >= {"progress", "puzzle"} and (not player.is_grid or "assumptions" in changed)
    while player.past:
        player.play(player.undo)
    while player.future:
        player.play(player.redo)
