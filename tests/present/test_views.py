import pytest
from conftest import PUZZLES

import solekey
from solekey.explain.arithmetic.route.rules import Rulebook
from solekey.model.deadline import Deadline
from solekey.model.deductions import Argument, Facts, LeftOver
from solekey.model.steps import Step
from solekey.present.sums_so_far import sums_so_far
from solekey.present.wording.steps.notation import Notation


def roles(result):
    """For the last panel, each symbol's roles."""
    found = {}
    for row in result.view().panels[-1].rows:
        for cell in row:
            found.setdefault(cell.role, set()).add(cell.symbol)
    return found


def test_the_roles_in_a_sum():
    found = roles(solekey.solve("A + B = C; C = 3", given="c=3"))
    assert (found["given"], found["differing"]) == ({"c"}, {"a", "b"})
    found = roles(solekey.verify("TO + GO = OUT", "t=5 g=5"))
    assert (found["wrong"], found["hidden"]) == ({"t", "g"}, {"o", "u"})


def test_the_roles_in_a_grid():
    result = solekey.solve(PUZZLES / "crossword.csv")
    assert roles(result)["given"] == set(result.givens)
    bottom_row = result.view().panels[0].rows[-1]
    assert ("".join(cell.text for cell in bottom_row), {cell.role for cell in bottom_row}) == (
        "oliodiricino",
        {"guessed"},
    )


def test_a_hint_draws_nothing_of_the_answer():
    hint = solekey.hint(PUZZLES / "two-starters.csv")
    assert roles(hint).keys() == {"block", "given", "hidden"}


def test_a_result_prints_as_the_command_line_shows_it(cli):
    assert str(solekey.prove("TO + GO = OUT")) + "\n" == cli("prove", "TO + GO = OUT")[1]
    assert str(solekey.solve("TO + GO = OUT").solutions[0]) == "21 + 81 = 102"


def test_in_a_notebook_it_is_a_drawing_and_text_stays_text():
    html = solekey.solve("title: <script>\n1;2;3\n4;#;#\nSee <b>this</b>\n", lang="en")._repr_html_()
    assert html.startswith("<svg") and "multiple" in html
    assert "<script>" not in html and "<b>" not in html
    assert "&lt;script&gt;" in html and "&lt;b&gt;" in html


def test_each_step_shows_the_sum_with_what_is_known_before_it():
    outlines = solekey.solve("SEND + MORE = MONEY", steps=True).report().outlines()
    rows = outlines[2].so_far.rows
    assert ["".join(cell.text or " " for cell in row) for row in rows] == [
        " 1    ",
        "  SEND",
        "+ 10RE",
        "------",
        " 10NEY",
    ]
    assert [cell.text for row in rows for cell in row if cell.role == "open"] == ["", "E", "0", "N"]
    assert all(outline.so_far is None for outline in solekey.solve("A ** B = CA", steps=True).report().outlines())


def drawn(panel):
    """What is lit is in brackets."""
    rows = [row for row in panel.rows if row[0].role != "rule" and row[0].symbol != "carry"]
    return ["".join(f"[{cell.text}]" if cell.role == "open" else cell.text for cell in row) for row in rows]


DIVISION = "       AJ\n    -----\nBUS)MARCH\n    MHCJ\n    ----\n     UBBH\n     UUJJ\n     ----\n      HJR"
MULTIPLICATION = "  JAM\n×  IN\n-----\n MBVI\nPABP\n-----\nPPAAI"
SKELETON = "  6??\n×  ??\n-----\n ???0\n ??6\n-----\n ?3??"


@pytest.mark.parametrize(
    ("puzzle", "columns", "clue", "where", "rows"),
    [
        (DIVISION, (2,), 3, "the units of MARC - MHCJ", ["MHC[J]", "+UB[B]", "MAR[C]"]),
        (DIVISION, (1,), 3, "the digit brought down after MARC - MHCJ", None),
        (DIVISION, (2,), 7, "the tens of UBBH - UUJJ", ["UU[J]J", "+H[J]R", "UB[B]H"]),
        (DIVISION, (3,), 0, "the hundreds of BUS × A", ["[B]US", "×[A]", "M[H]CJ"]),
        (MULTIPLICATION, (1,), 2, "the units of the addition", ["MBV[I]", "+PABP[]", "PPAA[I]"]),
        (SKELETON, (1,), 1, "the units of the second product", ["6?[?]", "×[?]", "??[6]"]),
        ("AB + C = DE; 4 * AB = CF", (2,), 1, "the tens of 4 × AB", ["[A]B", "×[4]", "[C]F"]),
        ("COUNT - COIN = SNUB", (1,), 0, "the units", ["COI[N]", "+SNU[B]", "COUN[T]"]),
    ],
)
def test_a_column_is_named_and_lit_where_it_is_on_the_paper(puzzle, columns, clue, where, rows):
    puzzle = solekey.solve(puzzle).puzzle
    rules = (rule for level in Rulebook(puzzle, Deadline(None)).levels for rule in level)
    place = next(rule.place for rule in rules if (rule.place.clue, rule.place.columns) == (puzzle.clues[clue], columns))
    argument = Argument(place, LeftOver(), Facts(), {}, False, {})
    assert Notation(argument, puzzle).place() == where
    (panel,) = sums_so_far(puzzle, [Step({}, (argument,))])
    assert (panel and drawn(panel)) == rows
