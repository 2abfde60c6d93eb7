"""A cryptarithm's lines: in columns where it has them, and otherwise as running text."""

import re
from collections.abc import Iterator, Sequence

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from solekey.present.sheets.lettering import BOLD, CAP_HEIGHT, REGULAR
from solekey.present.view import CARRY, Cell, Panel

# Lines that have no rule between them are wrapped sooner than set closer than this.
_CLOSEST = 4 * mm
# As shares of the pitch, which is the width of a column.
_TYPE_SIZE, _LINE, _RULE_LINE, _BOX, _GAP = 0.85, 1.12, 0.3, 0.94, 0.45
_CARRY_SIZE = 0.6
# The grey of the column that a step is about.
_LIT = 0.85
# What a printer would set, with `_NOTHING` to keep the length the same.
_NOTHING = "\0"
_SIGNS = {
    r">=": "≥" + _NOTHING,
    r"<=": "≤" + _NOTHING,
    r"\*\*": "^" + _NOTHING,
    r"(?<![a-z])x(?![a-z])|\*": "×",
    r"[─━═_‾¯]|(?<=[-–—])[-–—]|[-–—](?=[-–—])": "_",
    r"[│┃]": "|",
    r"-": "−",
}


def _is_rule(row: Sequence[Cell]) -> bool:
    return any(cell.role == "rule" for cell in row)


def is_blank(cell: Cell) -> bool:
    return cell.symbol.startswith("?")


def _bracket_in(row: Sequence[Cell]) -> int | None:
    """The place of a long division's bracket."""
    texts = [cell.text for cell in row]
    return texts.index(")") if ")" in texts and "(" not in texts else None


def _with_signs(row: Sequence[Cell]) -> list[Cell]:
    marks = "".join(cell.text if cell.role == "printed" and len(cell.text) == 1 else " " for cell in row)
    for pattern, sign in _SIGNS.items():
        marks = re.sub(pattern, sign, marks)
    return [cell if mark == " " else cell._replace(text=mark.strip(_NOTHING)) for cell, mark in zip(row, marks)]


def typeset(panel: Panel) -> Panel:
    """With a printer's signs, and without the margin that all its lines share."""
    margin = min(_indent(row) for row in panel.rows if _has_ink(row))
    rows = [_with_signs(row[margin:]) for row in panel.rows]
    for row in rows:
        while row and row[-1].role == "space":
            row.pop()
    return panel._replace(rows=rows)


def _has_ink(row: Sequence[Cell]) -> bool:
    return any(cell.role != "space" for cell in row)


def _indent(row: Sequence[Cell]) -> int:
    return next(place for place, cell in enumerate(row) if cell.role != "space")


class _Line(Flowable):
    """Each line is laid out alone, so that a page may end after any."""

    def __init__(self, row: Sequence[Cell], widths: Sequence[float], pitch: float, bracket: int | None = None) -> None:
        super().__init__()
        self._row, self._widths, self._pitch = row, widths, pitch
        self.width = sum(widths)
        self.height = pitch * (_LINE if _has_ink(row) and not _is_rule(row) else _RULE_LINE)
        self._bracket = bracket
        if bracket is not None:
            self.spaceBefore = _RULE_LINE * pitch

    def draw(self) -> None:
        x = 0.0
        for place, (cell, width) in enumerate(zip(self._row, self._widths)):
            self.canv.setLineWidth(self._pitch / 22)
            if cell.role == "open":
                self._light(x, width)
            if place == self._bracket:
                self._draw_bracket(x)
            elif cell.role == "rule" or cell.text == "_":
                self.canv.line(x - 0.1, self.height / 2, x + width + 0.1, self.height / 2)
            elif cell.text == "|":
                self.canv.line(x + width / 2, 0, x + width / 2, self.height)
            elif is_blank(cell):
                self._draw_blank(cell, x)
            elif cell.role != "space":
                size = _CARRY_SIZE if cell.symbol == CARRY else _TYPE_SIZE
                self._write(cell, x + width / 2, self.height / 2, size * self._pitch)
            x += width

    def _light(self, x: float, width: float) -> None:
        self.canv.saveState()
        self.canv.setFillGray(_LIT)
        self.canv.rect(x, 0, width, self.height, stroke=0, fill=1)
        self.canv.restoreState()

    def _write(self, cell: Cell, x: float, middle: float, size: float) -> None:
        self.canv.setFont(_font_of(cell), size)
        self.canv.drawCentredString(x, middle - CAP_HEIGHT * size / 2, cell.text)

    def _draw_blank(self, cell: Cell, x: float) -> None:
        side = _BOX * self._pitch
        left, bottom = x + (self._pitch - side) / 2, (self.height - side) / 2
        self.canv.setLineWidth(self._pitch / 40)
        self.canv.rect(left, bottom, side, side)
        if cell.text != "?":
            self._write(cell, left + side / 2, bottom + side / 2, _TYPE_SIZE * self._pitch)

    def _draw_bracket(self, x: float) -> None:
        pitch = self._pitch
        left, top = x + 0.05 * pitch, self.height + _RULE_LINE * pitch / 2
        path = self.canv.beginPath()
        path.moveTo(left, 0)
        path.curveTo(left + 0.4 * pitch, 0.3 * top, left + 0.4 * pitch, 0.7 * top, left, top)
        path.lineTo(self.width, top)
        self.canv.setLineJoin(1)
        self.canv.drawPath(path)


def _font_of(cell: Cell) -> str:
    return BOLD if cell.symbol else REGULAR


def _width_in_text(cell: Cell, pitch: float) -> float:
    if is_blank(cell):
        return pitch
    spacing = 0.14 * pitch if cell.symbol or cell.text.isdecimal() or cell.role == "space" else 0
    return stringWidth(cell.text, _font_of(cell), _TYPE_SIZE * pitch) + spacing


def _clues(row: Sequence[Cell]) -> Iterator[Sequence[Cell]]:
    """A line's equations, which commas and semicolons part unless they are within brackets."""
    start = depth = 0
    for place, cell in enumerate(row):
        if cell.text in ("(", "[", "{"):
            depth += 1
        elif cell.text in (")", "]", "}"):
            depth -= 1
        elif cell.text in (",", ";") and depth == 0:
            yield row[start : place + 1]
            start = place + 1
    yield row[start:]


def _wrapped(row: Sequence[Cell], pitch: float, width: float) -> Iterator[Sequence[Cell]]:
    """Lines end at a space or a sign, if there is one."""
    start, used, last_break = 0, 0.0, 0
    for place, cell in enumerate(row):
        if place == start and cell.role == "space":
            start += 1
            continue
        used += _width_in_text(cell, pitch)
        if used > width and cell.role != "space":
            end = last_break if last_break > start else place
            yield row[start:end]
            start, used = end, sum(_width_in_text(each, pitch) for each in row[end : place + 1])
        if cell.role == "space" or (cell.text in ("+", "−", "×", "=") and row[place - 1].role != "space"):
            last_break = place + 1
    yield row[start:]


def _has_columns(panel: Panel, width: float) -> bool:
    return any(map(_is_rule, panel.rows)) or (len(panel.rows) > 1 and sum(_columns(panel)) * _CLOSEST <= width)


def _columns(panel: Panel) -> list[float]:
    """The width of each, in pitches. One that has no symbol, digit or sign in it is narrow."""
    columns = [_GAP] * max(map(len, panel.rows))
    for row in panel.rows:
        for place, cell in enumerate(row):
            if cell.role not in ("space", "rule") and cell.text != ")":
                columns[place] = 1
    return columns


def natural_width(panel: Panel, pitch: float) -> float:
    """What it takes to be neither shrunk nor wrapped."""
    if len(panel.rows) > 1:
        return pitch * sum(_columns(panel))
    return max(sum(_width_in_text(cell, pitch) for cell in clue) for clue in _clues(panel.rows[0]))


def pitch_within(panel: Panel, pitch: float, width: float) -> float:
    return min(pitch, width / sum(_columns(panel))) if _has_columns(panel, width) else pitch


def figure(panel: Panel, pitch: float, width: float) -> list[Flowable]:
    """Takes a `typeset` panel."""
    if not _has_columns(panel, width):
        lines = [line for row in panel.rows for clue in _clues(row) for line in _wrapped(clue, pitch, width)]
        return [_Line(line, [_width_in_text(cell, pitch) for cell in line], pitch) for line in lines]
    pitch = pitch_within(panel, pitch, width)
    # A long division's bracket brings its own rule.
    following = [*panel.rows[1:], []]
    rows = [row for row, below in zip(panel.rows, following) if not _is_rule(row) or _bracket_in(below) is None]
    widths = [pitch * column for column in _columns(panel)]
    return [_Line(row, widths[: len(row)], pitch, _bracket_in(row)) for row in rows]
