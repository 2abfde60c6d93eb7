"""The sheets as one PDF: a title, the puzzles, and the answers from a new page."""

from io import BytesIO
from threading import Lock

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate

from solekey.present.sheets import wording
from solekey.present.sheets.answer_pages import answer_pages
from solekey.present.sheets.figures import typeset
from solekey.present.sheets.layout import GAP, GUTTER, Room, height_of
from solekey.present.sheets.lettering import BOLD, GREY, REGULAR, lacking, paragraph, plain, size_to_fit
from solekey.present.sheets.printed import Paper, Printed
from solekey.present.sheets.puzzle_pages import puzzle_pages
from solekey.present.sheets.stand_ins import stand_ins_for, with_stand_ins

_PAPERS = {"a4": A4, "letter": LETTER}
_SIDE, _TOP, _BOTTOM = 15 * mm, 13 * mm, 16 * mm
_TITLE_SIZE, _SMALLEST_TITLE = 20, 12
_ANSWERS_HEADING = 12 * mm
# A longer title is left off the foot of each page.
_LONGEST_FOOTER = 90
# All documents share the fonts, which reportlab reads through one file position.
_FONTS_IN_USE = Lock()


def pdf_of(puzzles: list[Printed], paper: Paper, title: str) -> tuple[bytes, list[str]]:
    """Also returns notes."""
    title = plain(title)
    puzzles, notes = _printable(puzzles)
    width, height = _PAPERS[paper]
    page = Room(width - 2 * _SIDE, height - _TOP - _BOTTOM)
    column = Room(page.column, page.height - _ANSWERS_HEADING)

    story: list[Flowable] = []
    room = page
    if title:
        story.append(paragraph(title, size_to_fit(title, BOLD, page.width - 1, _TITLE_SIZE, _SMALLEST_TITLE), BOLD))
        # Puzzles are the same size on every page, so each leaves room for the title, unless that is very long.
        room = Room(page.width, page.height - min(height_of(story, page.width) + GAP, page.height / 5))
    fronts, layout_notes = puzzle_pages(puzzles, room)
    notes += layout_notes
    story += fronts
    if answers := answer_pages(puzzles, column):
        story += [NextPageTemplate("answers"), PageBreak(), *answers]

    stream = BytesIO()
    document = BaseDocTemplate(
        stream,
        pagesize=(width, height),
        pageTemplates=_templates(page, column, title),
        title=title,
        author="",
        subject="",
        creator="Solekey",
        initialFontName=REGULAR,
        # No date and no random identifier, so that the same puzzles give the same bytes.
        invariant=True,
    )
    with _FONTS_IN_USE:
        document.build(story)
    if missing := lacking([title, *(text for printed in puzzles for text in _texts(printed))]):
        notes.append(wording.not_in_font(missing))
    return stream.getvalue(), notes


def _printable(puzzles: list[Printed]) -> tuple[list[Printed], list[str]]:
    """With letters for the symbols that the font lacks, and notes that say so."""
    printable, notes = [], []
    for printed in puzzles:
        if stand_ins := stand_ins_for(printed):
            printed = with_stand_ins(printed, stand_ins)
            notes.append(wording.stood_in(printed.number, stand_ins))
        printable.append(printed)
    return printable, notes


def _texts(printed: Printed) -> list[str]:
    """All of it that may hold its author's own characters."""
    texts = [printed.values, printed.view.title, printed.view.coded]
    for view in filter(None, [printed.view, printed.answer]):
        texts += view.rules
        panel = view.panels[-1] if view.panels[-1].is_grid else typeset(view.panels[-1])
        texts += {cell.text for row in panel.rows for cell in row if cell.role != "rule"}
    waiting = list(printed.steps)
    while waiting:
        step = waiting.pop()
        texts += [step.heading, step.text]
        waiting += step.parts
    return texts


def _templates(page: Room, column: Room, title: str) -> list[PageTemplate]:
    def frame(left: float, room: Room) -> Frame:
        return Frame(left, _BOTTOM, *room, leftPadding=0, rightPadding=0, topPadding=0, bottomPadding=0)

    def footer(canvas: Canvas, document: BaseDocTemplate) -> None:
        canvas.saveState()
        canvas.setFont(REGULAR, 8.5)
        canvas.setFillColor(GREY)
        canvas.drawRightString(_SIDE + page.width, 10 * mm, str(canvas.getPageNumber()))
        if len(title) <= _LONGEST_FOOTER:
            canvas.setFont(REGULAR, size_to_fit(title, REGULAR, 0.9 * page.width, 8.5))
            canvas.drawString(_SIDE, 10 * mm, title)
        canvas.restoreState()

    def answers_heading(canvas: Canvas, document: BaseDocTemplate) -> None:
        canvas.setFont(BOLD, 16)
        canvas.drawString(_SIDE, _BOTTOM + page.height - 16, wording.ANSWERS)

    columns = [frame(_SIDE, column), frame(_SIDE + column.width + GUTTER, column)]
    return [
        PageTemplate("puzzles", [frame(_SIDE, page)], onPageEnd=footer),
        PageTemplate("answers", columns, onPage=answers_heading, onPageEnd=footer),
    ]
