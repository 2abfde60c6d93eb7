"""Squares to write in: a grid, a key strip, a table of digits. And a row of values to cross off."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import TypeVar

from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from solekey.present.sheets.lettering import BOLD, CAP_HEIGHT, GREY, REGULAR, size_to_fit
from solekey.present.view import Cell

Item = TypeVar("Item")

_LABEL_SIZE = 10
_GIVEN_GREY, _BLOCK_GREY = 0.88, 0.15
_LINE, _FRAME = 0.6, 1.4


def even_rows(items: Sequence[Item], most: int) -> list[Sequence[Item]]:
    """As few rows as hold them, of much the same length."""
    length = ceil(len(items) / ceil(len(items) / most)) if items else 1
    return [items[start : start + length] for start in range(0, len(items), length)]


def label_width(label: str) -> float:
    """Of the words before a checklist."""
    return stringWidth(label, REGULAR, _LABEL_SIZE)


class Squares(Flowable):
    """Each has its symbol in the corner and its text in the middle."""

    def __init__(
        self, rows: Sequence[Sequence[Cell]], side: float, framed: bool = False, above: float = 0, large: bool = False
    ) -> None:
        super().__init__()
        self._rows, self._side, self._framed = rows, side, framed
        # A grid cannot outgrow its page, so in large print its numbers take more of their cells.
        self._number_size = min((0.42 if large else 0.35) * side, 10.5 if large else 9.5)
        self.width, self.height = side * max(map(len, rows)), side * len(rows)
        self.spaceBefore = above

    def draw(self) -> None:
        canvas, side = self.canv, self._side
        placed = [
            (cell, column * side, self.height - (row + 1) * side)
            for row, cells in enumerate(self._rows)
            for column, cell in enumerate(cells)
            if cell.role != "space"
        ]
        canvas.setLineWidth(min(_LINE, side / 25))
        for cell, x, y in placed:
            is_shaded = cell.role in ("block", "given")
            if is_shaded:
                canvas.setFillGray(_BLOCK_GREY if cell.role == "block" else _GIVEN_GREY)
            canvas.rect(x, y, side, side, fill=is_shaded)
        canvas.setFillGray(0)
        self._write(placed)
        if self._framed:
            canvas.setLineWidth(min(_FRAME, side / 14))
            canvas.rect(0, 0, self.width, self.height)
        canvas.setLineWidth(side / 9)
        canvas.setLineCap(2)
        for cell, x, y in placed:
            if cell.bar_right:
                canvas.line(x + side, y, x + side, y + side)
            if cell.bar_below:
                canvas.line(x, y, x + side, y)

    def _write(self, placed: list[tuple[Cell, float, float]]) -> None:
        canvas, side = self.canv, self._side
        longest = max((cell.symbol for cell, _, _ in placed), key=len, default="")
        small = size_to_fit(longest, REGULAR, 0.8 * side, self._number_size)
        canvas.setFont(REGULAR, small)
        for cell, x, y in placed:
            if cell.symbol:
                canvas.drawString(x + 0.1 * side, y + 0.9 * side - CAP_HEIGHT * small, cell.symbol)
        # A letter keeps clear of the number, where there is one.
        size, across, up = (0.58 * side, 0.56, 0.14) if longest else (0.66 * side, 0.5, 0.28)
        size = min(size, (0.72 * side - CAP_HEIGHT * small) / CAP_HEIGHT) if longest else size
        canvas.setFont(BOLD, size)
        for cell, x, y in placed:
            if cell.text:
                canvas.drawCentredString(x + across * side, y + up * side, cell.text)


class Labelled(Squares):
    """One row, with each square's symbol in large type over it or under it."""

    def __init__(self, cells: Sequence[Cell], side: float, over: bool, above: float) -> None:
        super().__init__([[cell._replace(symbol="") for cell in cells]], side, above=above)
        self._labels, self._over = [cell.symbol for cell in cells], over
        self._label_height = 0.65 * side

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return self.width, self.height + self._label_height

    def draw(self) -> None:
        canvas, side = self.canv, self._side
        canvas.setFont(BOLD, 0.52 * side)
        for place, label in enumerate(self._labels):
            canvas.drawCentredString((place + 0.5) * side, (1.17 if self._over else 0.14) * side, label)
        canvas.translate(0, 0 if self._over else self._label_height)
        super().draw()


class Checklist(Flowable):
    """One row of values, with those that are given already crossed off."""

    def __init__(
        self, values: Sequence[str], taken: Collection[str], pitch: float, above: float, label: str = ""
    ) -> None:
        super().__init__()
        self._values, self._taken, self._pitch, self._label = values, taken, pitch, label
        self._left = label_width(label)
        self.width, self.height = self._left + pitch * len(values), 4 * mm
        self.spaceBefore = above

    def draw(self) -> None:
        canvas = self.canv
        canvas.setFont(REGULAR, _LABEL_SIZE)
        canvas.setFillColor(GREY)
        canvas.drawString(0, 2, self._label)
        size = min(12, 0.85 * self._pitch)
        canvas.setFont(REGULAR, size)
        canvas.setLineWidth(0.7)
        for place, value in enumerate(self._values):
            x = self._left + (place + 0.5) * self._pitch
            canvas.setFillGray(0.5 if value in self._taken else 0)
            canvas.drawCentredString(x, 2, value)
            if value in self._taken:
                canvas.line(x - 0.42 * size, 0.5, x + 0.42 * size, 3.5 + CAP_HEIGHT * size)
