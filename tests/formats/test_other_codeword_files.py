import io
import json
import re

import openpyxl
import pytest
from conftest import PUZZLES, SAMPLES, types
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


def typed_over(letters, separator=" ", everywhere=True, block="#"):
    left = {number: letter.upper() for number, letter in SOLUTION.key.items() if letter in letters}
    take = left.get if everywhere else left.pop
    return "\n".join(separator.join(take(cell, cell).replace("#", block) for cell in row) for row in ROWS)


@pytest.mark.parametrize("everywhere", [True, False])
@pytest.mark.parametrize(
    ("letters", "separator", "block"),
    [("re", " ", "#"), ("e", ";", ""), ("cox", ",", "0"), ("ta", "\t", "x"), ("oi", " ", ".")],
)
def test_letters_typed_over_numbers(letters, separator, block, everywhere):
    result = solekey.solve("Saturday\n" + typed_over(letters, separator, everywhere, block))
    assert (result.verdict, result.solutions[0].text) == ("unique", SOLUTION.text)
    assert set(result.givens.values()) == set(letters) and "read-as-typed-over" in types(result)
    if not everywhere:
        assert result.givens.items() <= SOLUTION.key.items() or "x" in letters


@pytest.mark.parametrize("command", [["solve"], ["solve", "--all"], ["count"], ["prove"], ["grade"]])
@pytest.mark.parametrize("puzzles", [1, 2])
def test_running_out_of_time_on_typed_over_letters_costs_one_result(command, puzzles, file, cli):
    path = file(typed_over("re", everywhere=False))
    code, out, _ = cli(*command, *[path] * puzzles, "--timeout", "0.000001", "--json")
    records = [json.loads(line) for line in out.splitlines()]
    assert (code, [record["verdict"] for record in records]) == (3, ["undecided"] * puzzles)
    assert records[0]["reason"].startswith(f"{path}: ")


def test_a_whole_row_of_letters_and_a_stated_number():
    result = solekey.solve(typed_over("extrmsoyl") + "\n9=R, 25=E")
    assert (result.solutions[0].text, result.givens["9"], len(result.givens)) == (SOLUTION.text, "r", 9)


def test_a_lone_letter_that_looks_like_a_digit_is_refused():
    with pytest.raises(solekey.PuzzleError, match="'O'"):
        solekey.solve(typed_over("o", everywhere=False))


def test_a_letter_that_could_be_over_two_numbers_is_refused():
    with pytest.raises(solekey.PuzzleError, match="T at row 1, column 3 could be over 13 or a number that is nowhere"):
        solekey.solve("11 12 T\n14 # #\n13 # #", words=["cat", "cut", "cub"])


@pytest.mark.parametrize("command", ["solve", "count", "prove", "hint", "grade", "verify"])
def test_one_call_that_runs_out_of_time_under_typed_letters_is_undecided(command):
    result = getattr(solekey, command)(typed_over("al", everywhere=False), so_far="1=a", timeout=1e-9)
    assert (result.verdict, result.passed, types(result)) == ("undecided", None, ["timed-out"])
    assert str(result).startswith("undecided")
