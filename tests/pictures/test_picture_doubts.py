"""What the words make of cells that the pixels leave unclear. The sightings are made up, so no pixel plays a part."""

import random
from dataclasses import replace

import pytest
from conftest import types
from drawn import small_puzzle, solve, starters_of
from rendering import puzzle_from, random_puzzle

import solekey
from solekey.explain.words.chances import weighed_by_writing
from solekey.formats.draft import Draft
from solekey.model.sighting import SeenCell, Sighting

# Where two short entries cross, so that the others still settle the key.
ROW, COLUMN = CROSSING = (1, 3)


def clear(number, letters=""):
    return SeenCell(((number, 1.0),), is_clear=True, letters=letters)


def sighted(puzzle, changes=(), **more):
    """Every cell is clear but for the changes."""
    rows = [[clear(each, puzzle.starters.get(each, "")) if each else None for each in row] for row in puzzle.grid]
    for (row, column), cell in dict(changes).items():
        rows[row - 1][column - 1] = cell
    return Draft(Sighting(tuple(map(tuple, rows)), puzzle.bars, **more))


def right_and_wrong():
    puzzle = small_puzzle()
    right = puzzle.grid[ROW - 1][COLUMN - 1]
    return right, next(number for number in puzzle.key if number != right and number not in puzzle.starters)


def smudged():
    right, wrong = right_and_wrong()
    return sighted(small_puzzle(), {CROSSING: SeenCell(((wrong, 0.6), (right, 0.4)))})


def test_an_unclear_cell_is_mended_and_reported():
    right, wrong = right_and_wrong()
    result = solve(smudged())
    assert result.verdict == "unique"
    assert result.reading["grid"] == small_puzzle().grid
    assert result.reading["mended"] == [[ROW, COLUMN]]
    assert f"Row 1, column 3 looked like {wrong}, and the words make it {right}." in result.notes
    assert "* mended" in str(result) and f"{right}?*" in str(result)


def test_a_cell_that_cannot_be_made_out_is_filled_from_the_words():
    result = solve(sighted(small_puzzle(), {CROSSING: SeenCell()}))
    assert result.reading["grid"] == small_puzzle().grid
    assert result.reading["mended"] == [[ROW, COLUMN]]
    assert "could not be made out" in str(result)


@pytest.mark.parametrize(
    ("chance_of_s", "is_clear", "word"), [(0.4, False, "cliques"), (0.4, True, "cliquey"), (1e-6, False, "cliquey")]
)
def test_cliquey_becomes_cliques_only_if_it_is_unclear(chance_of_s, is_clear, word, file):
    words = ["cliques", "squeaky", "quickly", "sickles", "classic", "equally"]
    rows = [row for each in ["cliquey", *words[1:]] for row in (each, "#######")][:-1]
    puzzle = puzzle_from(rows, random.Random(1))
    number = {letter: number for number, letter in puzzle.key.items()}
    last = SeenCell(((number["y"], 1 - chance_of_s), (number["s"], chance_of_s)), is_clear)
    result = solekey.solve(sighted(puzzle, {(1, 7): last}), words=file("\n".join(words)))
    assert result.reading["grid"][0] == [number[letter] for letter in word]
    assert result.reading["mended"] == ([[1, 7]] if word == "cliques" else [])
    assert (result.verdict == "unique") == (word == "cliques")


def test_a_sure_reading_is_proved():
    result = solekey.prove(sighted(small_puzzle()), lang="en")
    assert result.passed is True
    assert result.reading["doubtful"] == result.reading["mended"] == []


@pytest.mark.parametrize("doubt", ["mended", "doubtful"])
def test_an_unsure_reading_is_not_proved(doubt, tmp_path):
    draft = smudged() if doubt == "mended" else sighted(small_puzzle(), odd_cells=(CROSSING,))
    result = solekey.prove(draft, lang="en", certificate=tmp_path / "proof")
    assert (result.verdict, result.passed) == ("unique", False)
    assert result.reading[doubt] == [[ROW, COLUMN]]
    assert "unsure-reading" in types(result)
    assert not (tmp_path / "proof").exists()
    assert solekey.prove(result.puzzle, lang="en").passed is False


def test_every_command_tells_of_a_mended_cell():
    key = dict([min(small_puzzle().key.items())])
    results = [
        solekey.count(smudged(), lang="en"),
        solekey.hint(smudged(), lang="en"),
        solekey.verify(smudged(), key, lang="en"),
        solekey.Conversation(smudged(), lang="en").result,
        *(solekey.export(smudged(), to, lang="en") for to in ("csv", "ipuz", "svg", "smt2")),
    ]
    for result in results:
        assert any("the words make it" in note for note in result.notes)


@pytest.mark.parametrize(("barred", "form"), [(False, "CSV"), (True, "ipuz")])
def test_the_file_to_correct_is_one_that_can_hold_the_grid(barred, form):
    draft = sighted(small_puzzle(barred=barred), odd_cells=(CROSSING,))
    assert f"look again: row 1, column 3. Export to {form} for a file to correct." in str(solve(draft))
    assert solve(str(solekey.export(draft, form.lower()))).verdict == "unique"


def test_a_starter_whose_number_is_not_in_the_grid_is_reported():
    result = solve(sighted(small_puzzle(), key=(clear(25, "z"),)))
    assert starters_of(result) == small_puzzle().starters
    assert any("the starter 25=Z" in note for note in result.notes)


def test_a_cell_that_is_mended_and_doubtful_shows_both_marks():
    result = solve(smudged())
    assert result.reading["mended"] == result.reading["doubtful"] == [[ROW, COLUMN]]
    heading, first_row, *_ = str(result).splitlines()
    assert heading == "Read from the picture (? doubtful, * mended):"
    assert first_row.split()[COLUMN - 1] == f"{right_and_wrong()[0]}?*"


@pytest.mark.parametrize("misread", ["letter", "number"])
def test_a_given_overrules_a_misread_starter(misread):
    puzzle = small_puzzle()
    number, other = [each for each in puzzle.key if each not in puzzle.starters][:2]
    letter = puzzle.key[number]
    shown = clear(number, puzzle.key[other]) if misread == "letter" else clear(other, letter)
    draft = sighted(puzzle, key=(shown,))
    assert solve(draft).verdict != "unique"
    result = solve(draft, given=f"{number}={letter.upper()}")
    assert result.verdict == "unique"
    assert starters_of(result) == puzzle.starters | {number: letter}
    assert any(f"{shown.number}={shown.letters.upper()}, but your given" in note for note in result.notes)


def test_a_given_that_agrees_with_a_starter_gets_no_note():
    number, letter = min(small_puzzle().starters.items())
    assert "overruled-starter" not in types(solve(sighted(small_puzzle()), given=f"{number}={letter}"))


def test_an_unclear_number_beside_a_starter_is_the_one_that_its_letter_has_in_the_key():
    puzzle = small_puzzle()
    number, letter = min(puzzle.starters.items())
    cells = [
        (row, column) for row, each in enumerate(puzzle.grid, 1) for column, its in enumerate(each, 1) if its == number
    ]
    misread = SeenCell(((39, 0.95),), letters=letter)
    result = solve(sighted(puzzle, dict.fromkeys(cells, misread), key=(clear(number, letter),)))
    assert result.reading["grid"] == puzzle.grid


def test_a_spoilt_number_is_that_of_the_other_cells_with_its_letter():
    cells = {(1, column): SeenCell(((17, 1.0),), True, written=(("e", 1.0),)) for column in range(1, 5)}
    cells |= {(2, column): clear(12) for column in range(1, 5)}
    cells[3, 1] = SeenCell(((12, 0.7), (17, 0.3)), written=(("e", 1.0),))
    cells[3, 2] = SeenCell(((12, 0.9999), (17, 0.0001)), written=(("e", 1.0),))
    weighed = weighed_by_writing(cells)
    assert (weighed[3, 1].number, weighed[3, 2].number) == (17, 12)


def test_a_starter_with_no_number_takes_the_one_that_the_words_give_its_letter():
    puzzle = random_puzzle(random.Random(1), (11, 11), starters=0)
    numbers = [number for row in puzzle.grid for number in row if number]
    commonest = max(numbers, key=numbers.count)
    row = next(row for row, each in enumerate(puzzle.grid, 1) if commonest in each)
    column = puzzle.grid[row - 1].index(commonest) + 1
    result = solve(sighted(puzzle, {(row, column): SeenCell(letters=puzzle.key[commonest])}))
    assert result.reading["grid"] == puzzle.grid
    assert starters_of(result) == {commonest: puzzle.key[commonest]}


@pytest.mark.parametrize("is_right", [True, False])
def test_what_may_be_handwriting_is_doubted_and_dropped_if_the_words_are_against_it(is_right):
    puzzle = replace(small_puzzle(), starters={})
    right, wrong = right_and_wrong()
    letter = puzzle.key[right if is_right else wrong]
    result = solve(sighted(puzzle, {CROSSING: replace(clear(right, letter), may_be_written=True)}))
    assert starters_of(result) == ({right: letter} if is_right else {})
    assert "unsure-starter" in types(result) and [ROW, COLUMN] in result.reading["doubtful"]


def test_a_lone_number_past_the_alphabet_is_mended_however_clear():
    puzzle = random_puzzle(random.Random(1), (13, 13), highest=26)
    cells = [(row, column) for row, each in enumerate(puzzle.grid, 1) for column, n in enumerate(each, 1) if n]
    common = max(range(1, 10), key=lambda number: sum(row.count(number) for row in puzzle.grid))
    first, *_, last = (cell for cell in cells if puzzle.grid[cell[0] - 1][cell[1] - 1] == common)
    result = solve(sighted(puzzle, {first: SeenCell(((32, 0.99),), True), last: SeenCell(((27, 0.99),), True)}))
    assert result.reading["grid"] == puzzle.grid
    assert result.reading["mended"] == result.reading["doubtful"] == [list(first), list(last)]


def test_opposite_blocks_that_were_taken_for_cells_are_settled_by_the_words():
    puzzle = random_puzzle(random.Random(1), (13, 13))
    blocks = [(row, column) for row, each in enumerate(puzzle.grid, 1) for column, n in enumerate(each, 1) if not n]
    result = solve(sighted(puzzle, dict.fromkeys(blocks[:12:3] + blocks[:-13:-3], SeenCell())))
    assert result.reading["grid"] == puzzle.grid
    assert result.verdict == "unique"


def test_opposite_cells_that_cannot_be_made_out_stay_cells_if_the_words_need_them():
    result = solve(sighted(small_puzzle(), {(3, 4): SeenCell(), (5, 4): SeenCell()}))
    assert result.reading["grid"] == small_puzzle().grid
