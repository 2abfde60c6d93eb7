"""Codewords and filled grids in text: nothing is dropped or misread."""

import random
import tracemalloc

import pytest
from conftest import parse

from solekey import PuzzleError
from solekey.formats.grids.answers.filled import read_filled
from solekey.formats.reading import drafts_in
from solekey.model.findings.reading import ReadAsGiven, SetAside

GRID = [
    "1 15 2 6 10 4 12 13 17",
    "10 # # # 8 # # # 6",
    "12 10 1 16 5 9 6 10 17",
    "4 # # # 8 # # # 8",
    "5 6 7 8 10 8 4 2 16",
    "12 # # # 7 # # # 12",
    "5 8 11 3 8 16 14 8 5",
]
CORNERS = ["# 1 2 3 #", "4 5 # 6 7", "8 # # # 9", "2 1 # 10 4", "# 11 5 3 #"]
ENTRIES = ["1,2,3,4,5,6,7", "8,2,9,10,10,9,11,12,13", "14,15,9,16,13", "18,6,7,19,13,6,20,4", "21,22,10", "5,6,17,4"]
FILLED = ["ALGORITHM", "R###E###O", "TRANSFORM", "I###E###E", "SOVEREIGN", "T###V###T", "SEQUENCES"]
TITLES = ["Monday", "Codeword no. 12", "2 - Tuesday", "from the paper", "4/1/2027", "Puzzle #3", "12", "3."]
REMARKS = ["# top row", "# see 12 across, or 3", "// checked twice", "# 4 is hard", "(hard)", "oops", "#done"]


def puzzles(*lines):
    return [parse(draft) for draft in drafts_in("\n".join(lines), "file")]


def content(*lines):
    return [(puzzle.grid, puzzle.is_list, set(puzzle.givens)) for puzzle in puzzles(*lines)]


def disturbed(lines, rng):
    lines, i = list(lines), rng.randrange(len(lines))
    change = rng.choice(["title", "comment", "remark", "number", "case", "gap"])
    if change == "remark":
        lines[i] += "  " + rng.choice(REMARKS)
    elif change == "number":
        lines[i] = f"{rng.randint(1, 30)}{rng.choice('.):')} {lines[i]}"
    elif change == "case":
        lines[i] = rng.choice([str.swapcase, str.capitalize])(lines[i])
    else:
        choices = {"title": TITLES, "comment": [*REMARKS[:4], "# 4,9,9,2", "# 13 x 13"], "gap": [""]}
        lines.insert(rng.randint(0, len(lines)), rng.choice(choices[change]))
    return lines


@pytest.mark.parametrize("separator", [" ", ";", "\t"])
@pytest.mark.parametrize(
    "good",
    [
        GRID,
        CORNERS,
        ENTRIES,
        ["Saturday", "Lang: en", *GRID, "15=L, 1=A"],
        ["Monday", *GRID, "1=a", "", "Tuesday", *CORNERS, "2=b"],
    ],
)
def test_a_stray_line_or_remark_gives_the_same_codewords_or_an_error(good, separator):
    good = [line.replace(" ", separator) if line in GRID + CORNERS else line for line in good]
    expected, rng, same = content(*good), random.Random(1), 0
    for _ in range(150):
        lines = disturbed(good, rng)
        try:
            found = content(*lines)
        except PuzzleError:
            continue
        assert found == expected, "\n".join(lines)
        same += 1
    assert same > 75


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize("top", [[], ["My first grid"]])
def test_a_stray_line_or_remark_gives_the_same_filled_grid_or_an_error(separator, top):
    good = [*top, *map(separator.join, FILLED)]
    expected, rng, same = read_filled("\n".join(FILLED)).rows, random.Random(2), 0
    for _ in range(200):
        text = "\n".join(disturbed(good, rng))
        try:
            found = read_filled(text).rows
        except PuzzleError:
            continue
        assert found == expected, text
        same += 1
    assert same > 80


@pytest.mark.parametrize("rows", [GRID, CORNERS, ENTRIES])
@pytest.mark.parametrize("remark", REMARKS[:4])
def test_a_remark_may_follow_any_row(rows, remark):
    assert content(*(f"{row}   {remark}" for row in rows)) == content(*rows)


@pytest.mark.parametrize("rows", [GRID, ENTRIES])
@pytest.mark.parametrize("comment", ["# 4,9,9,2", "# 4 9 9 2", "# 13 x 13", "# 15=L", "// 1 2 3", "# lang: it"])
def test_a_comment_that_could_matter_is_shown(rows, comment):
    assert content(comment, *rows) == content(*rows)
    assert puzzles(comment, *rows)[0].findings == (SetAside(comment, line=1),)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["1 l5 2 6 10 4 12 13 17", *GRID[1:]], "'l5' the number 15"),
        (["1 15 2 6 1O 4 12 13 17", *GRID[1:], "15=L"], "'1O' the number 10"),
        ([GRID[0], "10 # # # lO # # # 6", *GRID[2:]], "cell 5, 'lO'"),
        (["# 1 2 e! #", *CORNERS[1:]], "cell 4, 'e!'"),
        ([GRID[0] + " is the top row of my grid from the paper that I had on Sunday", *GRID[1:]], "cell 10"),
        (["1.15.2.6.10.4.12.13.17", *GRID[1:]], "cell 1"),
        (["lang = it", *GRID], "with a colon"),
        (["Monday", *ENTRIES[:3], "Something else", *ENTRIES[3:]], "second codeword"),
        (["1=a", *GRID, "2=b", *GRID, "3=c"], "above or the one below"),
    ],
)
def test_a_doubt_is_an_error(lines, message):
    with pytest.raises(PuzzleError, match=message):
        puzzles(*lines)


def test_a_given_that_looks_like_a_number_is_noted():
    (puzzle,) = puzzles("1 15 2 6 1O 4 12 13 17", *GRID[1:])
    assert puzzle.findings == (ReadAsGiven("1O", "O", 10, line=1, symbols=("1",)),)


def test_a_title_line_beside_a_title_option_is_noted():
    (puzzle,) = puzzles("No. 12", "title: Mine", *GRID)
    assert (puzzle.title, puzzle.findings) == ("Mine", (SetAside("No. 12", line=1),))


@pytest.mark.parametrize("second", [GRID, CORNERS])
@pytest.mark.parametrize("givens_first", [False, True])
@pytest.mark.parametrize("gap", [[], [""], ["", "", "", ""], ["-----"]])
@pytest.mark.parametrize("heading", ["Puzzle {n}", "title: Mine", "{h} {w}", "{w}x{h}", "# number {n}", ""])
def test_several_codewords_keep_their_own_givens_and_options(heading, gap, givens_first, second):
    files = []
    for n, rows in enumerate([GRID, second, GRID], 1):
        top = [heading.format(n=n, h=len(rows), w=len(rows[0].split()))] if heading else []
        own = [f"min-length: {n}", f"{n}=e"]
        files.append([*top, *own, *rows, *gap] if givens_first else [*top, *rows, *own, *gap])
    lines = [line for file in files for line in file]
    assert content(*lines) == [content(*file)[0] for file in files]
    assert [puzzle.min_length for puzzle in puzzles(*lines)] == [1, 2, 3]
    assert [draft.line for draft in drafts_in("\n".join(lines))] == [1, 1 + len(files[0]), 1 + len(files[0] + files[1])]


def test_lists_of_entries_are_parted_by_titles_but_not_by_directions():
    assert content("Monday", *ENTRIES[:3], "Tuesday", *ENTRIES[3:]) == content(*ENTRIES[:3]) + content(*ENTRIES[3:])
    assert content("Across", *ENTRIES[:3], "", "Down", *ENTRIES[3:]) == content(*ENTRIES)


def test_an_option_above_the_first_title_holds_for_all():
    assert [puzzle.min_length for puzzle in puzzles("min-length: 3", "One", *GRID, "Two", *GRID)] == [3, 3]


@pytest.mark.parametrize("rows", [GRID, CORNERS, ENTRIES])
@pytest.mark.parametrize("between", ["", "min-length: 3", "# half way"])
def test_a_gap_or_double_spacing_leaves_one_codeword(rows, between):
    assert content("\n\n".join(rows)) == content(*rows)
    for i in range(len(rows)):
        assert content(*rows[:i], between, *rows[i:]) == content(*rows)


@pytest.mark.parametrize("text", ["# 10, 20\n# 30, 40\nA + B = C", "# form: grid\nA + B = C", "1A + 2B + 30 > 3C"])
def test_numbers_do_not_make_a_cryptarithm_a_codeword(text):
    assert [draft.kind for draft in drafts_in(text)] == ["cryptarithm"]


@pytest.mark.parametrize("first", ["ALGO RITHM", "ALGORITHM top", "1. ALGORITHM", "A L G O R I T H MM"])
def test_no_filled_row_is_taken_for_a_title(first):
    with pytest.raises(PuzzleError) as error:
        read_filled("\n".join([first, *FILLED[1:]]))
    assert error.value.line == 1


def test_empty_lines_cost_little_and_are_counted():
    text = "A + B = C" + "\n" * 1_000_000 + "A + A = B"
    tracemalloc.start()
    drafts = drafts_in(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [draft.line for draft in drafts] == [1, 1_000_001]
    assert peak < 5 * len(text)


def test_parts_that_complete_each_other_are_not_split():
    with pytest.raises(PuzzleError, match="second codeword"):
        puzzles("Long words", "1 2 3 4 5", "5 4 7 1", "", "Short words", "6 2", "3 6 1")


def test_a_thin_slice_that_has_every_number_is_not_split_off():
    with pytest.raises(PuzzleError, match="second codeword"):
        puzzles("1 2 3 # 4 5 1", "2 # 1 # 3 # 4", "", *["5 4 # 3 2 # 1"] * 4)
