"""ipuz, plain JSON, Crossword Compiler XML and Across Lite."""

import json

import puz
import pytest

from solekey import PuzzleError
from solekey.formats.grids.answers.filled import read_filled
from solekey.formats.grids.structured.ipuz import CODED
from solekey.formats.reading import drafts_in_bytes
from solekey.kinds import job_for
from solekey.model.assertions import Given
from solekey.model.findings.reading import Note


def read(text, encoding="utf-8"):
    (draft,) = drafts_in_bytes(text.encode(encoding))
    job = job_for(draft, ())
    return job.puzzle, job.settings


def ipuz(**fields):
    return json.dumps({"kind": [CODED], "puzzle": [[1, 2], [3, "#"]], **fields}, ensure_ascii=False)


def xml(title="", cell=""):
    cells = f'<cell x="1" y="1" number="1" {cell}/><cell x="2" y="1" number="2"/>'
    return f"<puzzle><title>{title}</title><coded>{cells}</coded></puzzle>"


def test_titles():
    assert read(ipuz(title="“Cats” &amp; <i>dogs</i>"))[0].title == "“Cats” & dogs"
    assert read(xml("<b>Cats</b> and <i>dogs</i>!", 'note="“so”"'))[0].title == "Cats and dogs!"


def test_curly_quotes_may_also_stand_for_straight_ones():
    assert read("{“grid”: [[1, 2]]}")[0].grid == read(xml().replace('"', "”"))[0].grid == ((1, 2),)


def test_marks_for_blocks_and_empty_cells():
    assert read(ipuz(block=0, puzzle=[[1, 2], [3, 0]]))[0].grid == ((1, 2), (3, 0))
    for empty in (99, "", ":"):
        with pytest.raises(PuzzleError, match="row 2, column 1 has no number"):
            read(ipuz(empty=empty, puzzle=[[1, 2], [empty, "#"]]))


def test_solution_cells():
    text = ipuz(solution=[[["A"], {"value": "T"}], [{"Across": "S", "Down": "S"}, 0]])
    assert read_filled(text).rows == [["a", "t"], ["s", ""]]
    assert {each.symbol: each.value for each in read(text)[0].answer} == {"1": "a", "2": "t", "3": "s"}
    for cell in (0, "0", ["S", "T"]):
        text = ipuz(solution=[["A", "T"], [cell, "#"]])
        assert {each.symbol: each.value for each in read(text)[0].answer} == {"1": "a", "2": "t"}
        with pytest.raises(PuzzleError, match="row 2, column 1: the solution has no letter"):
            read_filled(text)


def test_what_is_not_used_is_noted():
    assert not read(ipuz(saved=[[0, ""], [None, "#"]]))[0].findings
    assert read(ipuz(saved=[["A", 0], [0, "#"]]))[0].findings == (Note("saved-letters", "saved"),)
    assert read(xml(cell='solve-state="A"'))[0].findings == (Note("saved-letters", "solve-state"),)
    options = {"strict": True, "rejcet": ["at"]}
    for text in (ipuz(**{"solekey:options": options}), json.dumps({"grid": [[1, 2]], **options})):
        puzzle, settings = read(text)
        assert settings.strict and puzzle.findings == (Note("unknown-field", "rejcet"),)


def test_a_hint_in_a_declared_encoding():
    text = '<?xml version="1.0" encoding="koi8-r"?>' + xml(cell='hint="true" solve-state="Я"')
    assert read(text, "koi8-r")[0].givens == (Given("1", "я"),)


@pytest.mark.parametrize(
    ("solution", "state", "rebus", "message"),
    [("ATS.", 2, b"", "no solution"), ("XXX.", 0, b"", "no solution"), ("ATS.", 0, b"one:AB;", "damaged")],
)
def test_across_lite_without_a_usable_solution(solution, state, rebus, message, file):
    puzzle = puz.Puzzle()
    puzzle.width = puzzle.height = 2
    puzzle.solution, puzzle.fill, puzzle.solution_state = solution, "---.", state
    if rebus:
        puzzle.extensions.update({b"GRBS": b"\2\0\0\0", b"RTBL": rebus})
    with pytest.raises(PuzzleError, match=message):
        read_filled(file(puzzle.tobytes()))
