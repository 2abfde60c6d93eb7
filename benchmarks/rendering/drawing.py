"""A page as a list of marks, which becomes pixels or a PDF. Lengths are in cells, and y runs down."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: tuple | None
    outline: tuple | None = None
    line_width: float = 0
    rounding: float = 0


class Text(NamedTuple):
    x: float
    y: float  # Of the baseline.
    text: str
    font: str
    height: float  # Of a capital.
    colour: tuple
    align: float = 0  # The share of its width that lies to the left of x.


class Stroke(NamedTuple):
    x: float
    y: float
    points: list  # Measured from (x, y).
    colour: tuple
    width: float


class Needed(NamedTuple):
    """An unseen mark around a grid or a key, which a picture must show whole."""

    x: float
    y: float
    width: float
    height: float
    digit_height: float  # Of its smallest numbers.


# The fields of marks that are lengths.
LENGTHS = {"x", "y", "width", "height", "line_width", "rounding", "digit_height"}


@dataclass
class Drawing:
    width: float = 0
    height: float = 0
    marks: list = field(default_factory=list)
    paper: tuple = (255, 255, 255)

    def place(self, other, x, y):
        self.marks += [mark._replace(x=mark.x + x, y=mark.y + y) for mark in other.marks]
        self.width = max(self.width, x + other.width)
        self.height = max(self.height, y + other.height)

    def scaled(self, factor):
        marks = []
        for mark in self.marks:
            changes = {name: factor * value for name, value in mark._asdict().items() if name in LENGTHS}
            if isinstance(mark, Stroke):
                changes["points"] = [(factor * x, factor * y) for x, y in mark.points]
            marks.append(mark._replace(**changes))
        return Drawing(factor * self.width, factor * self.height, marks, self.paper)

    def needed_box(self):
        """Left, top, right and bottom of the grids and keys, or of the whole drawing if it has none."""
        boxes = [(m.x, m.y, m.x + m.width, m.y + m.height) for m in self.marks if isinstance(m, Needed)]
        left, top, right, bottom = zip(*(boxes or [(0, 0, self.width, self.height)]))
        return min(left), min(top), max(right), max(bottom)

    def least_digit_height(self):
        return min(mark.digit_height for mark in self.marks if isinstance(mark, Needed))


def stacked(parts, gap):
    whole = Drawing()
    for index, part in enumerate(parts):
        whole.place(part, 0, whole.height + gap if index else 0)
    return whole


def beside(parts, gap):
    whole = Drawing()
    for index, part in enumerate(parts):
        whole.place(part, whole.width + gap if index else 0, 0)
    return whole


def on_paper(drawing, margin, paper):
    page = Drawing(drawing.width + 2 * margin, drawing.height + 2 * margin, paper=paper)
    page.place(drawing, margin, margin)
    return page
