"""The solver's own letters, by hand or typed, and the starters among them."""

import random
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from conftest import types
from drawn import PLAIN, assert_read, saved, small_puzzle, solve, starters_of
from PIL import Image, ImageChops
from rendering import random_puzzle
from rendering.drawing import Box, Drawing, Stroke, Text, on_paper, stacked
from rendering.files import pdf_of
from rendering.fonts import HELVETICA, HELVETICA_BOLD
from rendering.grids import codeword_grid, write_in
from rendering.handwriting import handwritten
from rendering.raster import rasterise
from reportlab.lib.colors import transparent
from reportlab.pdfgen.canvas import Canvas
from slow_cases import slow_after

import solekey
from solekey.formats.draft import Draft
from solekey.model.sighting import SeenCell, Sighting
from solekey.pictures.cells.letters import Letter
from solekey.pictures.cells.tables import SeenTable
from solekey.pictures.grids.lettering import Part, sort_letters

PUZZLE = small_puzzle()
# B, G and S are the starters.
OWN = {number: letter for number, letter in PUZZLE.key.items() if letter in "aemnrtx"}
NUMBER_OF = {letter: number for number, letter in PUZZLE.key.items()}
E = NUMBER_OF["e"]
BLACK, BLUE = (0, 0, 0), (30, 90, 210)


def so_far(result):
    return {int(number): letter for number, letter in result.reading["so_far"].items()}


def picture(drawing):
    return saved(rasterise(on_paper(drawing, 1, PLAIN.paper), 72))


def by_hand(letters, **style):
    rng = random.Random(1)
    grid, cells = codeword_grid(PUZZLE, replace(PLAIN, **style), rng)
    write_in(grid, cells, letters, PLAIN, rng)
    return grid


def typed(letters, font, colour, **style):
    grid, cells = codeword_grid(PUZZLE, replace(PLAIN, starters="all", **style), random.Random(1))
    for (row, column), cell in cells.items():
        if cell.number in letters:
            grid.marks.append(Text(column + 0.5, row + 0.9, letters[cell.number].upper(), font, 0.42, colour, 0.5))
    return grid


@pytest.fixture(scope="module")
def with_a_slip():
    return picture(by_hand(OWN | {E: "k"}))


def test_handwriting_is_progress_and_the_words_do_not_correct_it(with_a_slip):
    result = solve(with_a_slip)
    assert_read(result)
    assert so_far(result) == OWN | {E: "k"}
    assert f"{E}=K" in str(result).partition("Your letters:")[2]


@pytest.mark.parametrize("command", [solekey.verify, solekey.hint])
def test_the_wrong_letter_is_named(command, with_a_slip):
    result = command(with_a_slip, lang="en")
    assert [finding.symbols for finding in result.findings if finding.type == "wrong-value"] == [(str(E),)]
    assert not result.passed and not result.steps
    *_, starters, own = str(result).splitlines()
    assert starters == "Starters: 4=B 7=G 8=S"
    assert own.startswith("Your letters in the picture: ") and f" {E}=K" in own


def test_a_key_replaces_the_letters_and_says_so(with_a_slip):
    result = solekey.verify(with_a_slip, {E: "e"}, lang="en")
    assert result.passed and "Your letters in the picture, which were not checked: " in str(result)


@pytest.mark.parametrize(("font", "colour"), [(HELVETICA_BOLD, BLUE), (HELVETICA, BLACK)])
def test_typed_letters_are_told_from_starters_by_colour_or_weight(font, colour):
    result = solve(picture(typed(OWN, font, colour)))
    assert_read(result)
    assert so_far(result) == OWN


def test_a_starters_letter_that_is_typed_for_another_number_is_a_slip():
    result = solve(picture(typed(OWN | {E: "s"}, HELVETICA_BOLD, BLUE)))
    assert_read(result)
    assert so_far(result) == OWN | {E: "s"}


def test_typed_letters_that_look_like_starters_are_starters_with_a_note():
    result = solve(picture(typed(OWN, HELVETICA_BOLD, BLACK)))
    assert starters_of(result) == PUZZLE.starters | OWN
    assert "many-starters" in types(result)


def test_the_tint_of_the_selected_number_does_not_make_it_a_starter():
    grid = typed(OWN, HELVETICA_BOLD, BLACK)
    tints = dict.fromkeys(PUZZLE.starters, (222, 222, 222)) | {E: (255, 225, 120)}
    page = rasterise(on_paper(grid, 1, PLAIN.paper), 72).convert("RGB")
    tint = Image.new("RGB", page.size, "white")
    for (row, column), number in np.ndenumerate(PUZZLE.grid):
        if number in tints:
            tint.paste(tints[number], [72 * side for side in (column + 1, row + 1, column + 2, row + 2)])
    result = solve(saved(ImageChops.multiply(page, tint)))
    assert_read(result)
    assert so_far(result) == OWN


@pytest.mark.parametrize("count", [1, 4])
def test_bold_coloured_starters_are_not_swapped_with_a_few_typed_letters(count):
    own = {E: "k"} | dict([pair for pair in OWN.items() if pair[0] != E][: count - 1])
    result = solekey.verify(picture(typed(own, HELVETICA, BLACK, ink=BLUE)), lang="en")
    assert (starters_of(result), so_far(result), result.passed) == (PUZZLE.starters, own, False)


def test_a_grid_that_is_all_typed_in_can_be_checked():
    own = {number: letter for number, letter in PUZZLE.key.items() if number not in PUZZLE.starters}
    assert solekey.verify(picture(typed(own, HELVETICA, BLUE)), lang="en").passed
    assert not solekey.verify(picture(typed(own | {E: "k"}, HELVETICA, BLUE)), lang="en").passed


def with_marks_for_e(*marks):
    """Half solved by hand, but that the first cell of E holds these, and its others nothing."""
    grid = by_hand({number: letter for number, letter in OWN.items() if number != E})
    row, column = np.argwhere(np.array(PUZZLE.grid) == E)[0].tolist()
    grid.place(Drawing(1, 1, list(marks)), column, row)
    return solve(picture(grid))


def test_a_cursor_is_no_letter():
    result = with_marks_for_e(Box(0.5, 0.3, 0.025, 0.6, BLUE))
    assert E not in so_far(result) and not result.notes


def test_a_bar_in_every_cell_of_a_number_is_an_i():
    grid = typed({number: letter for number, letter in OWN.items() if number != E}, HELVETICA, BLUE)
    for row, column in np.argwhere(np.array(PUZZLE.grid) == E).tolist():
        grid.marks.append(Box(column + 0.5, row + 0.45, 0.04, 0.42, BLUE))
    assert so_far(solve(picture(grid))).get(E) == "i"


def test_a_letter_that_is_scribbled_out_or_jotted_small_is_left_out():
    rng = random.Random(1)
    zigzag = Stroke(0.5, 0.6, [(0.3 * (-1) ** step, 0.07 * step - 0.2) for step in range(7)], PLAIN.pen, 0.035)
    result = with_marks_for_e(*handwritten("k", 0.5, 0.6, 0.5, PLAIN.pen, 0.035, rng), zigzag)
    assert E not in so_far(result)
    assert [(each.type, each.symbols) for each in result.findings] == [("unread-letters", (str(E),))]
    assert E not in so_far(with_marks_for_e(*handwritten("k", 0.8, 0.8, 0.2, PLAIN.pen, 0.02, rng)))


@pytest.mark.parametrize("seed", slow_after(1, range(4)))
def test_large_letters_that_cross_their_numbers(seed):
    rng = random.Random(seed)
    puzzle = random_puzzle(rng, (11, 11))
    grid, cells = codeword_grid(puzzle, PLAIN, rng)
    own = {number: letter for number, letter in puzzle.key.items() if number % 2 and number not in puzzle.starters}
    for (row, column), cell in cells.items():
        if cell.number in own:
            grid.marks += handwritten(own[cell.number], column + 0.48, row + 0.53, 0.62, BLACK, 0.035, rng)
    result = solve(picture(grid))
    assert_read(result, puzzle)
    assert so_far(result).items() <= own.items() and len(so_far(result)) >= len(own) - 1


def test_a_picture_with_no_letters_to_verify_says_so():
    with pytest.raises(solekey.PuzzleError, match="none of your letters is read in the picture"):
        solekey.verify(picture(by_hand({})), lang="en")


def test_the_fields_of_a_form_are_progress():
    file = BytesIO()
    canvas = Canvas(file, (450, 450))
    for row, numbers in enumerate(PUZZLE.grid):
        for column, number in enumerate(numbers):
            x, y = 50 + 50 * column, 350 - 50 * row
            canvas.rect(x, y, 50, 50, fill=not number)
            if number:
                canvas.drawString(x + 3, y + 38, str(number))
            if number in OWN:
                clear = {"fillColor": transparent, "borderColor": transparent, "borderWidth": 0}
                canvas.acroForm.textfield(
                    OWN[number].upper(), x=x + 14, y=y + 2, width=34, height=34, fontSize=26, **clear
                )
    canvas.save()
    result = solve(file.getvalue())
    assert (so_far(result), result.givens) == (OWN, {})
    assert "no-starters" in types(result)


def test_what_shows_through_the_page_is_not_progress():
    grid = by_hand({})
    for row, column in [(0, 1), (2, 2), (4, 4)]:
        grid.marks.append(Text(column + 0.5, row + 0.9, "§", HELVETICA, 0.42, (150, 150, 150), 0.5))
    result = solve(picture(grid))
    assert_read(result)
    assert so_far(result) == {} and not result.notes


def key_with_rows_of_numbers(height, is_numbered=True):
    marks = []
    for index in range(18):
        x, y = index % 9, index // 9 * (1 + height)
        marks += [Box(x, y, 1, height, None, BLACK, 0.025), Box(x, y + height, 1, 1, None, BLACK, 0.025)]
        if is_numbered:
            marks.append(Text(x + 0.5, y + height / 2 + 0.15, str(index + 1), HELVETICA, 0.3, BLACK, 0.5))
        if letter := PUZZLE.starters.get(index + 1):
            marks.append(Text(x + 0.5, y + height + 0.75, letter.upper(), HELVETICA_BOLD, 0.5, BLACK, 0.5))
    return stacked([by_hand({}, starters="key"), Drawing(9, 2 + 2 * height, marks)], 0.6)


@pytest.mark.parametrize("height", [0.5, 1])
@pytest.mark.parametrize("form", [picture, lambda key: pdf_of(on_paper(key, 1, PLAIN.paper))], ids=["png", "pdf"])
def test_a_key_whose_numbers_have_a_row_of_their_own(height, form):
    result = solve(form(key_with_rows_of_numbers(height)))
    assert_read(result)
    assert so_far(result) == {} and not result.notes


def test_a_keyboard_under_a_key_is_not_its_letters():
    keys = [Box(x, 0, 1, 1, None, BLACK, 0.025) for x in range(10)]
    keys += [Text(x + 0.5, 0.75, letter, HELVETICA, 0.5, BLACK, 0.5) for x, letter in enumerate("QWERTYUIOP")]
    numbers = [Text(x + 0.5, 0.4, str(x + 1), HELVETICA, 0.3, BLACK, 0.5) for x in range(10)]
    result = solve(picture(stacked([by_hand({}), Drawing(10, 0.5, numbers), Drawing(10, 1, keys)], 0.1)))
    assert_read(result)
    assert so_far(result) == {} and not result.notes


def test_a_key_that_cannot_be_read_is_reported():
    result = solve(picture(key_with_rows_of_numbers(0.5, is_numbered=False)))
    assert not result.givens and "unread-key" in types(result)


def sighted(*copies):
    """The cells of E hold these chances in turn, and the first cell of A plainly holds an A."""
    waiting = {E: list(copies), NUMBER_OF["a"]: [{"a": 0.99, "e": 0}]}

    def cell(number):
        written = tuple(waiting[number].pop(0).items()) if waiting.get(number) else ()
        return SeenCell(((number, 1.0),), True, PUZZLE.starters.get(number, ""), written=written)

    return Draft(Sighting(tuple(tuple(cell(number) if number else None for number in row) for row in PUZZLE.grid)))


PLAIN_E, PLAIN_K = {"e": 0.99, "k": 0.0}, {"k": 0.99, "e": 0.0}


@pytest.mark.parametrize(
    ("copies", "letter", "notes"),
    [
        ([PLAIN_E, {"f": 0.7, "e": 0.2}], "e", []),
        ([{"k": 0.3, "e": 0.3}], None, ["unread-letters"]),
        ([{"f": 0.8, "e": 0.2}], None, ["unread-letters"]),
        ([PLAIN_E, PLAIN_K], None, ["two-letters"]),
    ],
)
def test_the_copies_of_a_number_vote(copies, letter, notes):
    result = solve(sighted(*copies))
    assert so_far(result).get(E) == letter
    assert [(each.type, each.symbols) for each in result.findings] == [(note, (str(E),)) for note in notes]


def test_two_letters_for_one_number_do_not_pass():
    result = solekey.verify(sighted(PLAIN_E, PLAIN_K), lang="en")
    assert not result.passed and "contradiction" in types(result)


def test_a_hint_goes_on_from_the_letters():
    letters = so_far(solve(sighted(PLAIN_E)))
    from_picture = solekey.hint(sighted(PLAIN_E), lang="en")
    assert from_picture.steps == solekey.hint(PUZZLE.grid, letters, given=PUZZLE.starters, lang="en").steps != []


def test_the_letters_are_exported_and_open_on_the_page():
    letters = {str(E): "E", str(NUMBER_OF["a"]): "A"}
    assert solekey.board(sighted(PLAIN_E), lang="en").so_far == letters
    assert solekey.board(solekey.export(sighted(PLAIN_E), to="csv", lang="en")).so_far == letters


@pytest.mark.parametrize("option", ["key", "so_far"])
def test_the_users_own_letters_win(option):
    assert solekey.verify(sighted(PLAIN_K, PLAIN_E), lang="en", **{option: f"{E}=e"}).passed


def part_with(print_scores):
    """A grid or a key in which each of those numbers has one letter, which looks so much like print."""
    letters, cells = {}, {}
    for number, score in print_scores.items():
        # Handwriting stands anywhere, and print always in the same place.
        box = np.array([20, 20, 40, 40]) + (0 if score > 0 else 5 * number)
        letters[0, number] = Letter((("abcd"[number - 1], 1.0),), score, box, np.full((4, 4), 200, np.uint8))
        cells[0, number] = SeenCell(((number, 1.0),), True)
    return Part(cells, SeenTable(None, 0, cells, 10, letters))


def test_starters_that_are_only_in_the_key_and_are_copied_by_hand(monkeypatch):
    monkeypatch.setattr("solekey.pictures.grids.lettering.typed_letters", lambda *_: set())
    grid, key = part_with({1: -6, 2: -6, 3: -6, 4: -6}), part_with({1: 0.5, 2: 0.5})
    sort_letters([grid, key], None)
    assert [cell.letters for cell in key.cells.values()] == ["a", "b"]
    assert not any(cell.letters for cell in grid.cells.values())
