"""The sheets as a PDF: a title, the puzzles, and the answers from a new page or in a PDF of their own."""

from io import BytesIO
from statistics import mode
from threading import Lock

from reportlab.platypus import BaseDocTemplate, Flowable, NextPageTemplate, PageBreak, Spacer
from reportlab.platypus.doctemplate import LayoutError

from solekey.model.errors import PuzzleError
from solekey.present.sheets import wording
from solekey.present.sheets.answer_pages import answer_pages
from solekey.present.sheets.figures import typeset
from solekey.present.sheets.layout import GAP, NameLine, Room, height_of
from solekey.present.sheets.lettering import BOLD, REGULAR, lacking, paragraph, plain, size_to_fit
from solekey.present.sheets.pages import NARROWEST, Pages, pages_for_answers
from solekey.present.sheets.paper import Paper
from solekey.present.sheets.printed import Printed
from solekey.present.sheets.puzzle_pages import puzzle_pages
from solekey.present.sheets.stand_ins import stand_ins_for, with_stand_ins

_TITLE_SIZE, _SMALLEST_TITLE = 20, 12
# All documents share the fonts, which reportlab reads through one file position.
_FONTS_IN_USE = Lock()


def pdfs_of(
    puzzles: list[Printed], paper: Paper, title: str, answers_apart: bool
) -> tuple[bytes, bytes | None, list[str]]:
    """The sheets, the answers if they are apart, and notes."""
    title = plain(title)
    puzzles, notes = _printable(puzzles)
    # What is not about one puzzle is in the language that most of them have.
    phrases = mode(printed.phrases for printed in puzzles)
    front = Pages("puzzles", paper, paper.scale)
    page = front.room
    if min(page) < NARROWEST:
        raise PuzzleError(wording.no_room(paper))

    has_grids = any(printed.view.panels[0].is_grid for printed in puzzles)
    story: list[Flowable] = [] if has_grids else [NameLine(phrases.name, phrases.date, page.width)]
    if title:
        story.append(paragraph(title, size_to_fit(title, BOLD, page.width - 1, _TITLE_SIZE, _SMALLEST_TITLE), BOLD))
    # Puzzles are the same size on every page, so each leaves room for the title, unless that is very long.
    taken = min(height_of(story, page.width) + GAP, page.height / 4) if story else 0
    if title and has_grids and paper.is_large_print and len(puzzles) > 1:
        # These grids need all of their pages, so the title has its own.
        story, taken = [Spacer(0, page.height / 3), *story, PageBreak()], 0
    fronts, layout_notes = puzzle_pages(puzzles, Room(page.width, page.height - taken), paper)
    story += fronts
    notes += layout_notes
    if missing := lacking([title, *(text for printed in puzzles for text in _texts(printed))]):
        notes.append(wording.not_in_font(missing))

    back = pages_for_answers(paper, phrases.answers, any(printed.steps for printed in puzzles))
    answers = answer_pages(puzzles, back.room, paper.is_large_print)
    if answers_apart:
        return _built(story, [front], title), _built(answers, [back], title), notes
    if answers:
        story += [NextPageTemplate(back.name), PageBreak(), *answers]
    return _built(story, [front, back], title), None, notes


def _built(story: list[Flowable], pages: list[Pages], title: str) -> bytes:
    paper = pages[0].paper
    stream = BytesIO()
    document = BaseDocTemplate(
        stream,
        pagesize=(paper.width, paper.height),
        pageTemplates=[each.template(title) for each in pages],
        title=title,
        author="",
        subject="",
        creator="Solekey",
        initialFontName=REGULAR,
        # No date and no random identifier, so that the same puzzles give the same bytes.
        invariant=True,
    )
    try:
        with _FONTS_IN_USE:
            document.build(story)
    except LayoutError:
        raise PuzzleError(wording.no_room(paper)) from None
    return stream.getvalue()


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
