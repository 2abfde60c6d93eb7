"""A workbook's hidden sheets, error cells and damage."""

import io

import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.style import Style, TableProperties
from odf.table import Table, TableCell, TableRow
from odf.text import P

import solekey

SUM = [["TO + GO = OUT"]]


def saved(book):
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def xlsx(hidden=(), state="hidden", **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = state if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book)


def ods(hidden=(), **sheets):
    book = OpenDocumentSpreadsheet()
    style = Style(name="unseen", family="table")
    style.addElement(TableProperties(display="false"))
    book.automaticstyles.addElement(style)
    for name, rows in sheets.items():
        table = Table(name=name, stylename=style) if name in hidden else Table(name=name)
        for row in rows:
            table.addElement(line := TableRow())
            for value in row:
                line.addElement(cell := TableCell(valuetype="string"))
                cell.addElement(P(text=str(value)))
        book.spreadsheet.addElement(table)
    return saved(book)


@pytest.mark.parametrize("write", [xlsx, ods, lambda **sheets: xlsx(state="veryHidden", **sheets)])
def test_a_hidden_sheet_is_left_out_with_a_note(write, file):
    path = file(write(hidden=["Old"], Old=[["I + BB = ILL"]], New=SUM), "book")
    (result,) = solekey.batch(path)
    assert "Left out 1 hidden sheet: 'Old'." in result.notes


def test_a_workbook_whose_only_puzzle_is_hidden_says_so():
    with pytest.raises(solekey.PuzzleError, match="hidden sheet: 'Old'"):
        solekey.solve(xlsx(hidden=["Old"], Old=SUM))


@pytest.mark.parametrize("value", ["#REF!", "#N/A", "#DIV/0!"])
def test_an_error_cell_is_named_and_costs_only_its_sheet(value, file):
    bad, good = solekey.batch(file(xlsx(Grid=[[1, 2, 3], [4, "#", value], [5, "#", "#"]], Sums=SUM), "book.xlsx"))
    assert (bad.verdict, good.verdict) == ("error", "unique")
    assert f"cell C2 of the sheet 'Grid' holds the error '{value}'" in bad.reason


def test_a_panic_in_the_library_is_bad_input(monkeypatch):
    class PanicException(BaseException):
        pass

    class Panicking:
        @staticmethod
        def from_filelike(stream):
            raise PanicException("index out of bounds")

    monkeypatch.setattr("solekey.formats.workbooks.CalamineWorkbook", Panicking)
    with pytest.raises(solekey.PuzzleError, match="cannot be read as a spreadsheet"):
        solekey.solve(xlsx(Sums=SUM))


def test_a_codeword_has_the_note_too():
    book = xlsx(hidden=["Old"], Old=SUM, New=[[1, 2, 3], [4, "#", "#"], [5, "#", "#"]])
    assert "Left out 1 hidden sheet: 'Old'." in solekey.solve(book, words=["cat", "cub"]).notes


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("1,2,#REF!\n4,#,5\n6,7,8", "line 1: cell 3"),
        ("1,2,3\n4,#REF!,5\n6,7,8", "line 2: cell 2"),
        ("1;2;3\n4;#;5\n6;7;#DIV/0!", "line 3: cell 3"),
        ("#REF!,#REF!,#REF!\n1,2,3\n4,#,5\n6,7,8", "line 1: cell 1"),
        (ods(One=[[1, 2, "#REF!"], [4, "#", 5], [6, 7, 8]]), "line 1: cell 3"),
    ],
    ids=["last", "middle", "division", "row", "ods"],
)
def test_an_error_as_text_is_no_block(text, place):
    with pytest.raises(solekey.PuzzleError, match=f"{place} holds the spreadsheet error"):
        solekey.solve(text)
