"""The pages that puzzles and answers flow onto: their columns, headings and feet.

Large print is set out on a smaller page, which is then enlarged to fill the paper.
"""

from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate

from solekey.present.sheets.layout import GUTTER, Room
from solekey.present.sheets.lettering import BOLD, GREY, REGULAR, size_to_fit
from solekey.present.sheets.paper import Paper

_TOP, _FOOT, _OVER_FOOT = 13 * mm, 10 * mm, 6 * mm
_HEADING, _HEADING_SIZE, _FOOT_SIZE = 9 * mm, 16, 8.5
# A longer title is left off the foot of each page.
_LONGEST_FOOTER = 90
# The least width of a column of answers, and of one with worked steps.
NARROWEST, _NARROWEST_WORKED = 50 * mm, 70 * mm
# Answers have the smallest type, so large print enlarges them more.
_LARGE_ANSWERS = 2


class Pages(NamedTuple):
    name: str
    paper: Paper
    scale: float
    columns: int = 1
    heading: str = ""

    @property
    def _whole(self) -> Room:
        paper = self.paper
        return Room(
            (paper.width - paper.inner - paper.outer) / self.scale, (paper.height - _TOP - _bottom(paper)) / self.scale
        )

    @property
    def room(self) -> Room:
        """Of one column."""
        whole = self._whole
        return Room(whole.column if self.columns == 2 else whole.width, whole.height - _HEADING * bool(self.heading))

    def template(self, title: str) -> PageTemplate:
        def begin(canvas: Canvas, document: BaseDocTemplate) -> None:
            canvas.saveState()
            canvas.translate(self.paper.left_margin(canvas.getPageNumber()), _bottom(self.paper))
            canvas.scale(self.scale, self.scale)
            if self.heading:
                canvas.setFont(BOLD, _HEADING_SIZE)
                canvas.drawString(0, self._whole.height - _HEADING_SIZE, self.heading)

        def end(canvas: Canvas, document: BaseDocTemplate) -> None:
            canvas.restoreState()
            _draw_foot(canvas, self.paper, title)

        room = self.room
        frames = [
            Frame(place * (room.width + GUTTER), 0, *room, leftPadding=0, rightPadding=0, topPadding=0, bottomPadding=0)
            for place in range(self.columns)
        ]
        return PageTemplate(self.name, frames, onPage=begin, onPageEnd=end)


def pages_for_answers(paper: Paper, heading: str, has_steps: bool) -> Pages:
    width = paper.width - paper.inner - paper.outer
    scale = min(_LARGE_ANSWERS, width / NARROWEST) if paper.is_large_print else 1
    pages = Pages("answers", paper, scale, 2, heading)
    return pages if pages.room.width >= (_NARROWEST_WORKED if has_steps else NARROWEST) else pages._replace(columns=1)


def _bottom(paper: Paper) -> float:
    return _FOOT + _OVER_FOOT * paper.scale


def _draw_foot(canvas: Canvas, paper: Paper, title: str) -> None:
    """In a book, the page's number is at the open edge."""
    number = canvas.getPageNumber()
    left = paper.left_margin(number)
    width = paper.width - paper.inner - paper.outer
    ends = [(canvas.drawString, left), (canvas.drawRightString, left + width)]
    (draw_title, title_at), (draw_number, number_at) = ends[::-1] if paper.is_bound and number % 2 == 0 else ends
    size = _FOOT_SIZE * paper.scale
    canvas.setFillColor(GREY)
    canvas.setFont(REGULAR, size)
    draw_number(number_at, _FOOT, str(number))
    if len(title) <= _LONGEST_FOOTER:
        canvas.setFont(REGULAR, size_to_fit(title, REGULAR, width - 3 * size, size))
        draw_title(title_at, _FOOT, title)
