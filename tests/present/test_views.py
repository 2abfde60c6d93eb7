from conftest import PUZZLES

import solekey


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
    assert all(outline.so_far is None for outline in solekey.solve("AB * AB = CAB", steps=True).report().outlines())
