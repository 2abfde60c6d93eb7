"""Puzzles drawn for print."""

import re
from xml.etree.ElementTree import Element, SubElement, tostring

from solekey.formats.columns import set_out
from solekey.formats.drawings import RULE
from solekey.model.codeword import Codeword
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.phrases import capitals

_CELL, _MARGIN, _STRIP = 40, 20, 13
_INK, _GREY, _ANSWER = "#111", "#ddd", "#1a4fa0"
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")


class _Page:
    def __init__(self, title: str) -> None:
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg")
        self._root.set("font-family", "Helvetica, Arial, sans-serif")
        self.add("rect", width="100%", height="100%", fill="white")
        self.top, self._least = _MARGIN + _CELL * bool(title), 13 * len(title)
        if title:
            self.text(_MARGIN, _MARGIN + 20, title, 22, anchor="start")

    def add(self, tag: str, **attributes: object) -> Element:
        return SubElement(self._root, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})

    def text(self, x: float, y: float, text: str, size: int, fill: str = _INK, anchor: str = "middle") -> None:
        self.add("text", x=x, y=y, font_size=size, fill=fill, text_anchor=anchor).text = _NOT_XML.sub(" ", text)

    def line(self, x1: float, y1: float, x2: float, y2: float, width: int) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=_INK, stroke_width=width)

    def finished(self, width: int, bottom: int) -> str:
        width, height = max(width, self._least) + 2 * _MARGIN, bottom + _MARGIN
        self._root.attrib |= {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
        return tostring(self._root, "unicode").replace("><", ">\n<") + "\n"


def draw_codeword(puzzle: Codeword, key: str | None) -> str:
    page, givens = _Page(puzzle.title), dict(puzzle.givens)
    letters = dict(zip(puzzle.symbols, key or "")) | givens

    def cell(row: int, column: int, top: int, number: str) -> None:
        x, y = _MARGIN + column * _CELL, top + row * _CELL
        fill = _INK if number == "0" else _GREY if number in givens else "white"
        page.add("rect", x=x, y=y, width=_CELL, height=_CELL, fill=fill, stroke=_INK)
        if number != "0":
            page.text(x + 3, y + 11, number, 10, anchor="start")
        if number in letters:
            page.text(x + _CELL / 2 + 1, y + 33, capitals(letters[number]), 22, _INK if number in givens else _ANSWER)

    height, width = puzzle.grid.shape
    for row, numbers in enumerate(puzzle.grid.tolist()):
        for column, number in enumerate(numbers):
            if number or not puzzle.is_list:
                cell(row, column, page.top + row * 8 * puzzle.is_list, str(number))
    for row, column, direction in sorted(puzzle.bars):
        x, y = _MARGIN + column * _CELL, page.top + row * _CELL
        page.line(x - _CELL * (direction == "d"), y - _CELL * (direction == "a"), x, y, 5)
    strip, across = page.top + height * (_CELL + 8 * puzzle.is_list) + _MARGIN, max(min(width, _STRIP), 9)
    for i, number in enumerate(puzzle.symbols):
        cell(*divmod(i, across), strip, number)
    return page.finished(max(width, across) * _CELL, strip - (-len(puzzle.symbols) // across) * _CELL)


def draw_cryptarithm(puzzle: Cryptarithm, key: str | None) -> str:
    """The solution, if there is one to show, stands beside the puzzle."""
    page, lines, pitch = _Page(puzzle.title), set_out(puzzle), 28
    width, y = max(map(len, lines)) * pitch, page.top
    for line in lines:
        is_rule = bool(RULE.fullmatch(line))
        for left, solved in [(_MARGIN, None), *[(_MARGIN + width + 2 * _CELL, key)] * bool(key)]:
            if is_rule:
                page.line(left + (len(line) - len(line.lstrip())) * pitch, y + 8, left + len(line) * pitch, y + 8, 2)
                continue
            for i, mark in enumerate(line):
                x, is_symbol = left + i * pitch, mark in puzzle.symbols
                if mark in puzzle.blanks and not solved:
                    page.add("rect", x=x + 4, y=y + 6, width=pitch - 8, height=26, fill="none", stroke=_INK)
                elif mark != " ":
                    text = capitals(puzzle.filled(solved, mark)) if solved and is_symbol else puzzle.shown(mark)
                    text = {"X": "×", "*": "×", "-": "−"}.get(mark, text)
                    page.text(x + pitch / 2, y + 29, text, 28, _ANSWER if solved and is_symbol else _INK)
        y += 14 if is_rule else 38
    facts = [f"base {puzzle.base}"] * (puzzle.base != 10) + [puzzle.describe(given) for given in puzzle.givens]
    if puzzle.leading_zeros:
        facts.append("a number may start with 0")
    elif puzzle.lone_zero:
        facts.append("a one-letter number may be 0")
    if facts:
        page.text(_MARGIN, y := y + 26, ", ".join(facts), 16, anchor="start")
    return page.finished(width + (width + 2 * _CELL) * bool(key), y)
