"""Books and guides: their puzzles are found, and their tables, formulas and programs are passed over."""

import random
from io import BytesIO

import pytest
from documents import FORMULAS, guide, table_of_numbers
from PIL import Image, ImageDraw, ImageFont
from pypdfium2 import PdfDocument
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import SimpleDocTemplate

import solekey
from solekey.formats import picture_files
from solekey.pictures.reading import read_page, read_tables
from solekey.pictures.typeset import typeset

PROSE = "This line is here only to fill the page with some words."


def document(*pages):
    file = BytesIO()
    canvas = Canvas(file)
    for lines in pages:
        for index, line in enumerate(lines):
            canvas.drawString(50, 760 - 45 * index, line)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def sums_in(data):
    return [draft.typed for draft in solekey.read(data) if not draft.has_failed]


@pytest.fixture(scope="module")
def sheet():
    """A page of puzzles, and one of answers."""
    files = [made.file for made in solekey.make("codeword", count=2, seed=1)]
    return bytes(solekey.sheets(files, solution=True))


def test_a_guide_gives_its_two_cryptarithms_and_nothing_else():
    results = list(solekey.batch(guide(pages=12)))
    assert [result.name for result in results] == ["picture, page 5, puzzle 1", "picture, page 9, puzzle 1"]
    assert [result.solutions[0].text.split()[-1] for result in results] == ["10652", "723970"]


@pytest.mark.parametrize("kind", range(3))
def test_a_table_of_numbers_is_no_codeword(kind):
    file = BytesIO()
    SimpleDocTemplate(file).build([table_of_numbers(random.Random(kind), kind)])
    (draft,) = solekey.read(file.getvalue())
    assert draft.has_failed


@pytest.mark.parametrize("formula", [*FORMULAS, "AX + BY = C", "R1 + R2 = R3", "MASK = HIGH + LOW"])
def test_a_formula_beside_a_puzzle_is_passed_over(formula):
    page = [PROSE, formula, PROSE, "Try TO + GO = OUT now."]
    assert sums_in(document([PROSE], page, [PROSE])) == ["TO + GO = OUT"]


@pytest.mark.parametrize("puzzle", ["A + B = C", "send + more = money", "MONEY = SEND + MORE", "money = send + more"])
def test_any_equation_is_a_puzzle_if_its_file_has_nothing_else(puzzle):
    assert [text.lower() for text in sums_in(document([puzzle]))] == [puzzle.lower()]


def test_a_page_of_puzzles_gives_the_odd_ones_too():
    puzzles = ["TO + GO = OUT", "A + A + A = BA", "ABCD × 4 = DCBA", "AB + CD = EFGHIJ"]
    assert sums_in(document([PROSE], [PROSE], puzzles)) == puzzles


def test_small_letters_are_a_puzzle_where_the_page_says_so():
    page = ["Each letter stands for a digit.", "send + more = money"]
    assert sums_in(document([PROSE], [PROSE], page)) == ["send + more = money"]


def test_worked_answers_are_no_puzzles():
    assert sums_in(document(["TO + GO = OUT"], ["Answers", "T1 + G1 = 1UT"])) == ["TO + GO = OUT"]


def test_the_page_after_a_codeword_needs_as_much_evidence_as_one_of_a_book(sheet):
    file = PdfDocument.new()
    file.import_pages(PdfDocument(sheet), [0])
    file.import_pages(PdfDocument(document(["a + b = c"])))
    file.save(data := BytesIO())
    assert {result.kind for result in solekey.batch(data.getvalue())} == {"codeword"}


def test_a_book_is_read_from_its_text(sheet, monkeypatch):
    for name in ("read_page", "sums_on"):
        monkeypatch.setattr(picture_files, name, lambda *_: pytest.fail("pixels were searched"))
    longer = PdfDocument(sheet)
    longer.import_pages(PdfDocument(sheet))
    longer.save(file := BytesIO())
    assert [result.verdict for result in solekey.batch(file.getvalue())] == ["unique"] * 4


def test_the_text_gives_what_the_pixels_do(sheet):
    pages = picture_files.pages_in(sheet)
    page = next(pages)
    sightings = read_tables(typeset(page.preview).tables, page.preview)
    assert len(sightings) == 2 and sightings == read_page(page)


def test_a_page_may_have_both_kinds(sheet):
    pages = PdfDocument(sheet)
    first = pages[0]
    added = BytesIO()
    canvas = Canvas(added)
    canvas.drawString(50, 50, "For a change, try SEND + MORE = MONEY today.")
    canvas.save()
    first.insert_obj(PdfDocument(added.getvalue()).page_as_xobject(0, pages).as_pageobject())
    first.gen_content()
    pages.save(file := BytesIO())
    assert [draft.kind for draft in solekey.read(file.getvalue())] == ["codeword", "codeword", "cryptarithm"]


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_sum_may_be_any_way_up(turns):
    picture = Image.new("L", (700, 200), 255)
    ImageDraw.Draw(picture).text((40, 70), "SEND + MORE = MONEY", 0, ImageFont.load_default(48))
    picture.rotate(90 * turns, expand=True).save(file := BytesIO(), "PNG")
    assert sums_in(file.getvalue()) == ["SEND + MORE = MONEY"]
