"""Seeded properties of codewords in text, and which texts are taken for one."""

import random

import pytest
from conftest import parse

from solekey import PuzzleError
from solekey.formats.detection import is_codeword
from solekey.formats.grids.writing import write_csv
from solekey.formats.reading import drafts_in, drafts_in_bytes
from solekey.model.findings.reading import ReadAsBlock, SetAside
from solekey.model.findings.words import TypedOver

GIVENS_IN_CELLS = ["{0}={1}", "{0}{1}", "{0}({1})", "({0},'{1}')", "{1}={0}"]
GIVENS_IN_LINES = ["{0}={1}", "{1}={0}", "{0} {1}", "{0},{1}", "{0} -> {1}", "given: {0}={1}"]
GRID = ["1 15 2 6 10", "10 # 8 # 6", "12 10 1 16 5", "4 # 8 # 8", "5 6 7 8 10"]


def random_codeword(rng):
    """A lattice with some more blocks. Every row has a number in its first cell or its last."""
    height, width = rng.choice([(7, 7), (9, 9), (9, 11), (11, 9), (13, 13)])
    grid = [[0 if i % 2 and j % 2 else rng.randint(1, 26) for j in range(width)] for i in range(height)]
    for _ in range(4):
        grid[rng.randrange(height)][rng.randrange(1, width - 1)] = 0
    numbers = sorted({number for row in grid for number in row if number})
    return tuple(map(tuple, grid)), dict(zip(rng.sample(numbers, rng.randint(0, 3)), "erz"))


def spelt(grid, givens, rng):
    """The lines of the codeword, with a random separator, block and form of givens."""
    separator = rng.choice([";", ",", "\t", " ", ", ", " | ", "right", "left"])
    may_be_nothing = separator in (";", ",", "\t", "right", "left")
    block = rng.choice([*"#xX0-_.*█■", "00", *[""] * 4 * may_be_nothing])
    # Cells that are wider than their column would spoil the columns.
    in_cell = rng.choice(GIVENS_IN_CELLS) if rng.random() < 0.4 and separator not in ("right", "left") else ""
    lines = []
    for row in grid:
        cells = [in_cell.format(n, givens[n]) if in_cell and n in givens else str(n or block) for n in row]
        if separator in ("right", "left"):
            lines.append(" ".join(cell.rjust(2) if separator == "right" else cell.ljust(2) for cell in cells))
        else:
            lines.append(separator.join(cells))
    style = rng.choice(GIVENS_IN_LINES)
    listed = [] if in_cell else [style.format(number, letter) for number, letter in givens.items()]
    return [*listed, *lines] if rng.random() < 0.5 else [*lines, *listed]


def puzzles(lines):
    return [parse(draft) for draft in drafts_in("\n".join(lines), "file")]


def content(puzzle):
    return puzzle.grid, {int(given.symbol): given.value for given in puzzle.givens}


@pytest.mark.parametrize("seed", range(10))
def test_every_spelling_reads_the_same_and_so_does_its_export(seed):
    rng = random.Random(seed)
    for _ in range(30):
        made = random_codeword(rng)
        lines = spelt(*made, rng)
        (puzzle,) = puzzles(lines)
        assert content(puzzle) == made, "\n".join(lines)
        (again,) = puzzles([write_csv(puzzle, None)])
        assert content(again) == made


@pytest.mark.parametrize("seed", range(10))
def test_titled_codewords_read_as_each_does_alone(seed):
    rng = random.Random(seed)
    for _ in range(10):
        made = [random_codeword(rng) for _ in range(3)]
        lines = [line for n, each in enumerate(made) for line in [f"title: No. {n}", *spelt(*each, rng), ""]]
        assert list(map(content, puzzles(lines))) == made, "\n".join(lines)


@pytest.mark.parametrize("seed", range(10))
def test_every_line_is_in_the_puzzle_or_in_a_note(seed):
    rng, read = random.Random(seed), 0
    for _ in range(30):
        made = random_codeword(rng)
        lines = spelt(*made, rng)
        strays = rng.sample(["From the paper", "# 4 is hard", "// see 12", "by A. Setter", "page 7"], 2)
        for stray in strays:
            lines.insert(rng.randint(0, len(lines)), stray)
        try:
            (puzzle,) = puzzles(lines)
        except PuzzleError:
            continue
        shown = {puzzle.title, *(note.written for note in puzzle.findings if isinstance(note, SetAside))}
        assert content(puzzle) == made and shown >= set(strays), "\n".join(lines)
        read += 1
    assert read > 15


def test_an_x_among_other_blocks_is_a_letter_unless_the_pattern_needs_a_block():
    (puzzle,) = puzzles(["1 X 2 6 10", *GRID[1:]])
    assert content(puzzle)[1] == {3: "x"} and puzzle.findings == (TypedOver("X", symbols=("3",)),)
    assert puzzles([GRID[0], "10 x 8 # 6", *GRID[2:]])[0].grid == puzzles(GRID)[0].grid


def test_spaces_are_blocks_only_in_plain_columns():
    aligned = [" ".join(cell.rjust(2) for cell in row.split()).replace("#", " ") for row in GRID]
    (puzzle,) = puzzles(aligned)
    assert puzzle.grid == puzzles(GRID)[0].grid
    assert puzzle.findings == (ReadAsBlock(cells=((2, 2), (2, 4), (4, 2), (4, 4))),)
    assert puzzles(["form: entries", *aligned])[0].is_list
    with pytest.raises(PuzzleError, match="are the wide spaces blocks"):
        puzzles([row.replace("#", "  ") for row in GRID])


def test_a_row_apart_from_a_whole_grid_is_not_joined_to_it():
    with pytest.raises(PuzzleError, match="second codeword"):
        puzzles([*GRID, "", GRID[0]])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"day,rain\n2027-01-02,5\n2027-01-03,7\n2027-01-04,8\n", "no puzzle"),
        (b"4/1/2027;1;2;3\n5/1/2027;4;5;6\n", "no puzzle"),
        (b"year,month,day\n2027,1,2\n2027,1,3\n2027,2,4\n", "no puzzle"),
        (b"1,2.5,3\n2,3.75,4\n3,1.25,9\n", "no puzzle"),
        (b"<!DOCTYPE html>\n<html><p>1 2 3<br></html>", "no puzzle"),
        (b"<?xml version='1.0'?><feed/>", "no puzzle"),
        (b'{"name": "Kim"}', "no puzzle"),
        (b'[{"a": 1}, {"a": 2}]', "no puzzle"),
        (b"RIFF\x24\0\0\0WAVEfmt \x81", "no puzzle"),
        (b"\0\x81\xff\x01", "not a text file; save"),
        (b"grid = [[1, 2, 3],\n [4, 0, 5],\n [6, 7, 8]]", "program source.*1,2,#,3"),
        (b"const grid = [\n [1, 2, 3],\n [4, 0, 5]\n];", "program source"),
        (b"int[][] grid = {\n {1, 2, 3},\n {4, 0, 5}\n};", "program source"),
        (b"{{1, 2, 3},\n {4, 0, 5}}", "program source"),
        (b"[[1, 2, 3], [4, 0, 5]]", "program source"),
    ],
)
def test_what_is_no_puzzle_is_told_so_once(data, cause):
    (draft,) = drafts_in_bytes(data, "file")
    with pytest.raises(PuzzleError, match=cause):
        parse(draft)


@pytest.mark.parametrize("text", ["grid = [\n [1, 2, 3],\n [4, 0, 5]\n]", "[[1, 2, 3],\n [4, 0, 5]]"])
def test_rows_may_be_in_square_brackets(text):
    assert puzzles([text])[0].grid == ((1, 2, 3), (4, 0, 5))


@pytest.mark.parametrize(
    "text",
    [
        "If SEND + MORE = MONEY, find M + O.\na) 11\nb) 12\nc) 13\nd) 14",
        "Q7. AB x 4 = CA. Find C.\n(1) 12 (2) 15\n(3) 18 (4) 21",
        "If AB − BA = C, what is C?\n1 12\n2 15\n3 18\n4 9",
        "TO + GO = OUT\nA 11 B 12 C 13 D 14\n11 12 13 14",
        "  1 A 3\n+ 2 4 B\n———————\n  3 6 9\n11 12 13 14",
        "  4 * 2\n×     3\n───────\n1 * 9 6",
        "1 2 3\n+ 2 ? 7\n3 5 0",
        "1, A + B = C\n2, AB + BA = CC\n3, TO + GO = OUT",
        "Use the digits {1, 2, 3} or {4, 5, 6} in A + B = C",
    ],
)
def test_numbers_round_a_sum_are_no_codeword(text):
    assert not is_codeword(text)
