"""Where a codeword in text starts and ends: rulers, sizes, headings, gaps and a second grid."""

import pytest
from conftest import parse

from solekey import PuzzleError
from solekey.formats.grids.answers.filled import read_filled
from solekey.formats.grids.writing import write_csv
from solekey.formats.reading import drafts_in
from solekey.model.findings.reading import Note, SetAside

GRID = [
    (1, 15, 2, 6, 10, 4, 12, 13, 17),
    (10, 0, 0, 0, 8, 0, 0, 0, 6),
    (12, 10, 1, 16, 5, 9, 6, 10, 17),
    (4, 0, 0, 0, 8, 0, 0, 0, 8),
    (5, 6, 7, 8, 10, 8, 4, 2, 16),
    (12, 0, 0, 0, 7, 0, 0, 0, 12),
    (5, 8, 11, 3, 8, 16, 14, 8, 5),
]
TURNED = list(zip(*GRID))
RULER = tuple(range(1, 10))


def in_reading_order(grid):
    numbers = {0: 0}
    return [tuple(numbers.setdefault(cell, len(numbers)) for cell in row) for row in grid]


def numbered(grid, start=1):
    return [(i, *row) for i, row in enumerate(grid, start)]


def written(grid, separator=";", block="#"):
    return [separator.join(str(cell or block) for cell in row) for row in grid]


def puzzles(*lines):
    return [parse(draft) for draft in drafts_in("\n".join(lines), "file")]


def grids(*lines):
    return [list(puzzle.grid) for puzzle in puzzles(*lines)]


@pytest.mark.parametrize(
    ("grid", "message", "line"),
    [
        ([RULER, *GRID], "first row only number the columns", 1),
        ([RULER, *in_reading_order(GRID[2:])], "first row only number the columns", 1),
        ([tuple(range(9)), *GRID], "first row only number the columns", 1),
        ([*GRID, RULER], "last row only number the columns", 8),
        (numbered(GRID), "first column only number the rows", 1),
        (numbered(in_reading_order(GRID)), "first column only number the rows", 1),
        (GRID + GRID, "second codeword", 8),
        (GRID + in_reading_order(GRID[::-1]) + GRID, "second codeword", 8),
    ],
)
def test_numbers_that_may_be_no_part_of_the_grid_are_refused_unless_the_form_is_stated(grid, message, line):
    with pytest.raises(PuzzleError, match=f"{message}.*`form: grid`") as error:
        puzzles(*written(grid))
    assert error.value.line == line
    (puzzle,) = puzzles("form: grid", *written(grid))
    assert list(puzzle.grid) == grid
    assert grids(write_csv(puzzle, None)) == [grid]


@pytest.mark.parametrize("start", [0, 1])
def test_rulers_on_both_edges_are_set_aside(start):
    header = ";".join(map(str, range(start, start + 9)))
    (puzzle,) = puzzles(";" + header, *written(numbered(GRID, start), block="0"))
    assert list(puzzle.grid) == GRID
    assert puzzle.findings == (SetAside(header, line=1), Note("read-as-label", f"{start} ... {start + 6}", line=2))


@pytest.mark.parametrize("height", [4, 5, 6, 7])
def test_a_grid_in_reading_order_may_start_by_counting(height):
    grid = in_reading_order(GRID[:height])
    assert grid[0] == RULER
    assert grids(*written(grid)) == [grid]
    assert grids(*written(zip(*grid))) == [list(zip(*grid))]


def test_numbered_entries_are_refused():
    with pytest.raises(PuzzleError, match="count the entries"):
        puzzles(*written(numbered(GRID[::2] + TURNED[::4])))


@pytest.mark.parametrize("gap", ["", "# middle part"])
def test_halves_that_are_each_high_enough_for_a_grid_raise_the_question(gap):
    grid = [(0,) * 8, *((0, *row) for row in TURNED)]
    lines = written(grid, ",", "■")
    (draft,) = drafts_in("\n".join([*lines[:5], gap, *lines[5:]]))
    assert draft.line == 7 and "second codeword" in draft.content.cause


@pytest.mark.parametrize("between", [[], ["# hard"]])
def test_a_row_that_reads_as_givens_is_a_row_below_a_size(between):
    lines = written(TURNED, ", ", "X")
    (puzzle,) = puzzles("9 7", "# row 4 is hard", *lines[:2], *between, "2, X, 1=A, X, 7, X, 11", *between, *lines[3:])
    assert list(puzzle.grid) == TURNED
    assert [(given.symbol, given.value) for given in puzzle.givens] == [("1", "a")]


@pytest.mark.parametrize(
    "rows",
    [
        [(1, 2, 3, 4), (2, 0, 1, 3), (3, 1, 0, 4), (4, 2, 2, 1)],
        [(1, 1, 2, 1), (1, 3, 1), (4, 2, 1), (1, 2, 1, 1, 4), (3, 1), (2, 1, 1)],
    ],
)
def test_a_stray_title_does_not_split_a_codeword_whose_halves_have_every_number(rows):
    lines, half = written(rows), len(rows) // 2
    with pytest.raises(PuzzleError, match="second codeword"):
        puzzles("Monday", *lines[:half], "", "Something else", *lines[half:])


@pytest.mark.parametrize("titles", [("1", "2"), ("9", "10"), ("101", "105")])
@pytest.mark.parametrize("gap", [[], [""]])
def test_rising_numbers_above_codewords_are_titles(titles, gap):
    found = puzzles(titles[0], *written(GRID), "1=a", *gap, titles[1], *written(TURNED))
    assert [(puzzle.title, list(puzzle.grid), len(puzzle.givens)) for puzzle in found] == [
        (titles[0], GRID, 1),
        (titles[1], TURNED, 0),
    ]


def test_an_unknown_letter_is_no_block():
    with pytest.raises(PuzzleError, match=r"row 2, column 3: '\?' is not filled in"):
        read_filled("CAT\nA#?\nBEE")
    assert read_filled("CAT\nA#?\nBEE", partial=True).rows[1] == ["a", "", ""]
