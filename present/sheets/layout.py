"""How the parts of a page stand beside and under one another."""

from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.platypus import CondPageBreak, Flowable, HRFlowable, KeepTogether, Table

from solekey.present.sheets.lettering import BOLD, GREY, REGULAR, paragraph, plain, size_to_fit

# Between two columns, and between one puzzle and the next below it.
GUTTER, GAP = 10 * mm, 7 * mm
# Between the parts of one puzzle.
SPACE = 3 * mm
# A puzzle that needs more than a page does not start in less than this.
_LEAST_START = 60 * mm


class Room(NamedTuple):
    """What one puzzle may take of a page."""

    width: float
    height: float

    @property
    def column(self) -> float:
        return (self.width - GUTTER) / 2


class NameLine(Flowable):
    """For a pupil's name and the date."""

    def __init__(self, name: str, date: str, width: float) -> None:
        super().__init__()
        self._fields = [(name, 0, 0.58 * width), (date, 0.61 * width, width)]
        self.width, self.height = width, 7 * mm
        self.spaceAfter = SPACE

    def draw(self) -> None:
        canvas = self.canv
        canvas.setFont(REGULAR, 10)
        canvas.setLineWidth(0.5)
        canvas.setStrokeColor(GREY)
        for label, left, right in self._fields:
            canvas.drawString(left, 2, label)
            canvas.line(min(left + canvas.stringWidth(label) + 4, right), 1, right, 1)


def heading(name: str, aside: str, width: float, size: float) -> list[Flowable]:
    size = size_to_fit(plain(name), BOLD, 1.5 * width, size, 10)
    rule = HRFlowable(width="100%", thickness=0.5, color="#888888", spaceBefore=2, spaceAfter=0.8 * SPACE)
    return [paragraph(name, size, BOLD, aside, spaceBefore=GAP), rule]


def height_of(parts: list[Flowable], width: float) -> float:
    """Or a little more, since a page lets the spaces between parts overlap."""
    spaces = sum(part.getSpaceBefore() + part.getSpaceAfter() for part in parts) - parts[0].getSpaceBefore()
    return spaces + sum(part.wrap(width, float("inf"))[1] for part in parts)


def side_by_side(left: list[Flowable], right: list[Flowable], widths: list[float], above: float = 0) -> Table:
    """`widths` are those of the left part, the gap and the right part."""
    unpadded = [(f"{side}PADDING", (0, 0), (-1, -1), 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    style = [*unpadded, ("VALIGN", (0, 0), (-1, -1), "TOP"), ("FONT", (0, 0), (-1, -1), REGULAR)]
    return Table([[left, "", right]], widths, style=style, hAlign="LEFT", spaceBefore=above)


def kept_whole(parts: list[Flowable], room: Room) -> list[Flowable]:
    """On one page, if one can hold them."""
    if height_of(parts, room.width) <= room.height:
        return [KeepTogether(parts)]
    return [CondPageBreak(_LEAST_START), *parts]
