"""Codewords in xlsx, ods and Crossword Compiler's web export, and documents that hold no puzzle."""

import io
import json
import re

import openpyxl
import pytest
from conftest import PUZZLES, SAMPLES
from odf.opendocument import OpenDocumentSpreadsheet, OpenDocumentText
from odf.table import Table, TableCell, TableRow
from odf.text import P

import solekey

GRID = PUZZLES / "two-starters.csv"
ROWS = [row.split(";") for row in GRID.read_text().split("\n")[3:-1]]
SOLUTION = solekey.solve(GRID).solutions[0]
SHEET = [["Saturday"], [], *([None, *(None if cell == "#" else int(cell) for cell in row)] for row in ROWS), ["9=R"]]


def saved(document):
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def ods(rows):
    book, table = OpenDocumentSpreadsheet(), Table(name="One")
    for row in rows:
        table.addElement(line := TableRow())
        for value in row or [None]:
            if isinstance(value, str):
                line.addElement(cell := TableCell(valuetype="string"))
                cell.addElement(P(text=value))
            else:
                line.addElement(TableCell(valuetype="float", value=value) if value else TableCell())
    book.spreadsheet.addElement(table)
    return saved(book)


@pytest.mark.parametrize("data", [xlsx(one=SHEET), ods(SHEET)], ids=["xlsx", "ods"])
def test_a_spreadsheet(data):
    result = solekey.solve(data)
    assert (result.title, result.givens, result.solutions) == ("Saturday", {"9": "r"}, [SOLUTION])


def test_each_sheet_is_read_and_named(file):
    path = file(xlsx(Grid=SHEET, Sums=[["TO + GO = OUT"]], Bad=[[], [1, 2, 3], [4, "x5y", 6], [7, 8, 9]]), "book.xlsx")
    grid, sums, bad = solekey.batch(path)
    assert (grid.name, sums.name, sums.verdict) == (f"{path}, Grid", f"{path}, Sums:1", "unique")
    assert re.search("book.xlsx, Bad.*3.*x5y", bad.reason)


def test_what_is_no_puzzle_says_what_to_do():
    far = openpyxl.Workbook()
    far.active["ZZ9000"] = 1
    for data, cause in [
        (saved(far), "limit"),
        (saved(OpenDocumentText()), "plain text"),
        (xlsx(), "no puzzle"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "plain text"),
        (rb"{\rtf1\ansi 1;2;3\par}", "save it as plain text"),
        (b'var CrosswordPuzzleData = "<?xml version', "cut short"),
    ]:
        with pytest.raises(solekey.PuzzleError, match=cause):
            solekey.solve(data)


def test_the_web_export_of_crossword_compiler():
    path = next(path for path in (SAMPLES / "forms").iterdir() if path.suffix == ".xml")
    xml = re.sub("<title>.*</title>", "<title>Saturday's</title>", path.read_text())
    script = "var CrosswordPuzzleData = " + json.dumps(xml).replace("'", "\\'").replace("/", "\\/") + ";\r\n"
    assert solekey.solve(script).to_dict() == solekey.solve(xml).to_dict()
    assert solekey.solve(script).title == "Saturday's"
