"""A view drawn for print. Lengths are in pixels."""

import re
from math import ceil
from xml.etree.ElementTree import Element, SubElement, tostring

from solekey.present.view import Cell, Panel, Role, View

_MARGIN = 20
# A grid's square, and the gap between the rows of a list of entries.
_SQUARE, _LIST_GAP = 40, 8
# A key strip is as wide as its grid, within these many squares. Two rows of 13 are the custom.
_NARROWEST_STRIP, _WIDEST_STRIP = 9, 13
# A sum's character, its line, and a line that is only a rule.
_PITCH, _LINE, _RULE_LINE = 28, 38, 14
_INK, _GREY = "#111", "#ddd"
_COLOURS: dict[Role, str] = {
    "solved": "#1a4fa0",
    "differing": "#a05a00",
    "guessed": "#00787a",
    "open": "#00787a",
    "wrong": "#c01818",
}
_SIGNS = {"x": "×", "*": "×", "-": "−"}
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class _Page:
    def __init__(self, title: str) -> None:
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg")
        self._root.set("font-family", "Helvetica, Arial, sans-serif")
        self.add("rect", width="100%", height="100%", fill="white")
        self.top = _MARGIN
        self._text_width = 0
        if title:
            self.caption(_MARGIN + 20, title, 22)
            self.top += _SQUARE

    def add(self, tag: str, **attributes: object) -> Element:
        return SubElement(self._root, tag, {name.replace("_", "-"): str(value) for name, value in attributes.items()})

    def text(self, x: float, y: float, text: str, size: int, fill: str = _INK, anchor: str = "middle") -> None:
        self.add("text", x=x, y=y, font_size=size, fill=fill, text_anchor=anchor).text = _NOT_XML.sub(" ", text)

    def caption(self, y: float, text: str, size: int) -> None:
        self.text(_MARGIN, y, text, size, anchor="start")
        # A letter of this font is on average under 0.6 of its size wide.
        self._text_width = max(self._text_width, int(0.6 * size) * len(text))

    def line(self, x1: float, y1: float, x2: float, y2: float, width: int) -> None:
        self.add("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=_INK, stroke_width=width)

    def finished(self, width: int, bottom: int) -> str:
        width = max(width, self._text_width) + 2 * _MARGIN
        height = bottom + _MARGIN
        self._root.attrib |= {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
        return tostring(self._root, "unicode").replace("><", ">\n<") + "\n"


def draw(view: View) -> str:
    page = _Page(view.title)
    if view.panels[0].is_grid:
        width, bottom = _draw_grid(page, view.panels[0], view.keys[0])
    else:
        width, bottom = _draw_sums(page, view.panels)
    captions = [*view.rules, f"decode {view.coded}"] if view.coded else view.rules
    if captions:
        bottom += 26
        page.caption(bottom, ", ".join(captions), 16)
    return page.finished(width, bottom)


def _draw_square(page: _Page, cell: Cell, x: int, y: int) -> None:
    fill = {"block": _INK, "given": _GREY}.get(cell.role, "white")
    page.add("rect", x=x, y=y, width=_SQUARE, height=_SQUARE, fill=fill, stroke=_INK)
    if cell.symbol:
        page.text(x + 3, y + 11, cell.symbol, 10, anchor="start")
    if cell.text:
        text = f"{cell.text}?" if cell.role == "open" else cell.text
        page.text(x + _SQUARE / 2 + 1, y + 33, text, 22, _COLOURS.get(cell.role, _INK))


def _draw_grid(page: _Page, panel: Panel, strip: list[Cell]) -> tuple[int, int]:
    """Returns its width, and where it ends."""
    row_height = _SQUARE + _LIST_GAP if panel.is_list else _SQUARE
    placed = [
        (cell, _MARGIN + column * _SQUARE, page.top + row * row_height)
        for row, cells in enumerate(panel.rows)
        for column, cell in enumerate(cells)
        if cell.role != "space"
    ]
    for cell, x, y in placed:
        _draw_square(page, cell, x, y)
    # Bars come after all the squares, which would cover half of each.
    for cell, x, y in placed:
        if cell.bar_right:
            page.line(x + _SQUARE, y, x + _SQUARE, y + _SQUARE, 5)
        if cell.bar_below:
            page.line(x, y + _SQUARE, x + _SQUARE, y + _SQUARE, 5)

    columns = len(panel.rows[0])
    strip_columns = max(min(columns, _WIDEST_STRIP), _NARROWEST_STRIP)
    top = page.top + len(panel.rows) * row_height + _MARGIN
    for place, cell in enumerate(strip):
        row, column = divmod(place, strip_columns)
        _draw_square(page, cell, _MARGIN + column * _SQUARE, top + row * _SQUARE)
    return max(columns, strip_columns) * _SQUARE, top + ceil(len(strip) / strip_columns) * _SQUARE


def _draw_character(page: _Page, cell: Cell, x: int, y: int) -> None:
    if cell.symbol and cell.text == "?":
        page.add("rect", x=x + 4, y=y + 6, width=_PITCH - 8, height=26, fill="none", stroke=_INK)
    elif cell.role != "space":
        text = cell.text if cell.symbol else _SIGNS.get(cell.text, cell.text)
        page.text(x + _PITCH / 2, y + 29, text, 28, _COLOURS.get(cell.role, _INK))


def _draw_sums(page: _Page, panels: list[Panel]) -> tuple[int, int]:
    """Returns their width, and where they end."""
    width = max(map(len, panels[0].rows)) * _PITCH
    gap = 2 * _SQUARE
    y = page.top
    for rows in zip(*(panel.rows for panel in panels)):
        ruled = [column for column, cell in enumerate(rows[0]) if cell.role == "rule"]
        for place, cells in enumerate(rows):
            left = _MARGIN + place * (width + gap)
            if ruled:
                page.line(left + ruled[0] * _PITCH, y + 8, left + len(cells) * _PITCH, y + 8, 2)
                continue
            for column, cell in enumerate(cells):
                _draw_character(page, cell, left + column * _PITCH, y)
        y += _RULE_LINE if ruled else _LINE
    return len(panels) * (width + gap) - gap, y
