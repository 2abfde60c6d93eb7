"""Cryptarithms in screenshots, photos and PDFs."""

import random
from io import BytesIO

import pytest
from pictures.drawn import saved
from pictures.drawn_sums import columns_drawn, lines_drawn
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from rendering.camera import photograph
from rendering.fonts import BUNDLED, bundled_fonts, load
from reportlab.pdfgen.canvas import Canvas

import solekey
from solekey.model.findings.pictures import DoubtfulMark
from solekey.model.seen_text import Doubt, SeenLine
from solekey.pictures.sums.reading import _with_rows
from solekey.pictures.sums.running_text import checked

SUM = "  SEND\n+ MORE\n------\n MONEY"
DIFFERENCE = " MONEY\n- MORE\n------\n  SEND"
PRODUCT = "  BBM\n×  TH\n-----\n MRBB\nMTHG\n-----\nBMBLB"
DIVISION = "     MT\n   ----\nTU)MRHH\n   UGR\n   ---\n    HUH\n    HUH\n    ---\n      0"
SKELETON = "  4?7\n×  ?3\n-----\n 1?8?\n ??4\n-----\n ?8?1"
GRID = "AB + CD = EF\n +    -    +\n G +  H = AC\n =    =    =\nAD + CA = KL"


def numbers_of(source):
    return [solekey.count(draft).puzzle.numbers for draft in solekey.read(source)]


def notes_of(result):
    return {finding.type for finding in result.findings}


def assert_reads_as(picture, text):
    seen, typed = solekey.count(saved(picture)), solekey.count(text)
    assert seen.puzzle.numbers == typed.puzzle.numbers
    assert [clue.relation for clue in seen.puzzle.clues] == [clue.relation for clue in typed.puzzle.clues]
    assert seen.count == typed.count


@pytest.mark.parametrize("text", [SUM, DIFFERENCE, PRODUCT, DIVISION, SKELETON, GRID])
def test_a_drawing_reads_as_it_would_be_typed(text):
    assert_reads_as(columns_drawn(text), text)


def test_boxes_that_stand_higher_than_the_digits():
    text = SKELETON.replace("8", "?")
    assert_reads_as(columns_drawn(text, lift=17), text)


@pytest.mark.parametrize("font", bundled_fonts())
def test_a_line_in_any_face_and_case(font):
    # Alone, a U and an L pass for an n and a 7 upside down.
    for text in ("FULL + LUNG = GULF", "base + ball = games"):
        assert numbers_of(saved(lines_drawn(text, font=font))) == numbers_of(text)


@pytest.mark.parametrize("size", [24, 44])
def test_serifs_that_touch(size):
    for text in ("YFI + EYL = LIA", "ALL+HIGH+MAIM=TAUT", "OFF - LII = III"):
        assert numbers_of(saved(lines_drawn(text, font=BUNDLED / "_er_____.pfb", size=size))) == numbers_of(text)


def test_the_two_readers_differ_on_an_i_and_an_l():
    line = checked(SeenLine("AB+LIA=CD"), SeenLine("AB + LLA = CD"))
    assert line.doubts == (Doubt("LLA", "L", "I"),)


@pytest.mark.parametrize("size", [28, 40])
@pytest.mark.parametrize(
    "text",
    [
        "AE -  J =  AA\n -    x     x\nAC + AA =  HD\n =    =     =\n D x JJ = HJD",
        "      EM\n   -----\nJT ) TJT\n     KM\n     --\n     JET\n     JAM\n     ---\n       M",
    ],
    ids=["grid", "division"],
)
def test_a_screenshot_of_typed_text(text, size):
    image = Image.new("RGB", (12 * size, 18 * size), "white")
    ImageDraw.Draw(image).text((size, size), text, "black", load(BUNDLED / "cob_____.pfb", size), spacing=0.5 * size)
    assert_reads_as(image, text)


@pytest.mark.parametrize(("ink", "paper", "sign"), [("white", "#202124", None), ("black", "white", "#ffd000")])
def test_colours(ink, paper, sign):
    result = solekey.solve(saved(columns_drawn(PRODUCT, ink=ink, paper=paper, sign_ink=sign)))
    assert result.puzzle.clues[0].relation == solekey.solve(PRODUCT).puzzle.clues[0].relation


def test_a_speech_bubble():
    screen = Image.new("RGB", (700, 900), "#eeeeee")
    ImageDraw.Draw(screen).rounded_rectangle([80, 100, 660, 280], 30, "#1a73e8")
    screen.paste(lines_drawn("TO + GO = OUT", ink="white", paper="#1a73e8"), (120, 118))
    assert numbers_of(saved(screen)) == numbers_of("TO + GO = OUT")


@pytest.mark.parametrize("seed", range(3))
def test_a_photo(seed):
    page = Image.new("RGB", (900, 900), "white")
    page.paste(lines_drawn("Each letter stands for a different digit.", size=24), (150, 150))
    page.paste(columns_drawn(SUM, size=48, pitch=0.9), (200, 260))
    photo = photograph(page, random.Random(seed), size=(1500, 1500), tilt=6)
    result = solekey.solve(saved(photo, "JPEG"))
    assert result.puzzle.numbers == solekey.solve(SUM).puzzle.numbers
    assert "unused-text" in notes_of(result)


def test_pictograms_become_letters_even_if_only_colour_tells_them_apart():
    result = solekey.count(saved(columns_drawn("  ▲◆●\n+ ◇△○\n-----\n ◆⬟◇▲", pitch=1.3)))
    assert result.puzzle.numbers == ("abc", "def", "bgda")
    assert "lettered-pictograms" in notes_of(result)


@pytest.mark.parametrize("seed", range(4))
def test_squares_with_patterns_in_a_photo(seed):
    page = Image.new("RGB", (900, 900), "white")
    page.paste(columns_drawn("  ⊡▥◙▤\n+ ▥■⊡⊞\n------\n ▤◙▥⊡■", size=48, pitch=1.2), (130, 260))
    photo = photograph(page, random.Random(seed), size=(1500, 1500), tilt=6)
    assert numbers_of(saved(photo, "JPEG")) == [("abcd", "beaf", "dcbae")]


def test_a_question_in_a_sentence_is_answered():
    result = solekey.solve(
        saved(lines_drawn("Given that SEND + MORE = MONEY, what is the value of M + O + N?", size=24))
    )
    assert list(result.answers.values()) == [["7"]]


def test_what_was_read_is_shown():
    result = solekey.solve(saved(lines_drawn("TO + GO = OUT")))
    assert result.to_dict()["reading"]["text"] == "TO + GO = OUT"
    assert str(result).startswith("Read from the picture:")


def test_a_blot_is_a_doubt_and_stops_a_proof():
    image = columns_drawn(SUM)
    # Over the Y, which stands only once, so that the sum is still the same.
    ImageDraw.Draw(image).regular_polygon((277, 173, 16), 5, fill="black")
    result = solekey.prove(saved(image))
    assert result.reading["doubtful"]
    assert not result.passed


def test_no_solution_suggests_a_misreading():
    assert "may-be-misread" in notes_of(solekey.solve(saved(lines_drawn("AB + AB = BA"))))


@pytest.mark.parametrize(
    "image",
    [
        lambda: columns_drawn(" 5.09\n 7.85\n-----\n12.94", pitch=0.6),
        lambda: columns_drawn("NORTH\nSOUTH\n EAST"),
        lambda: lines_drawn("total = price + tax", "if a + b == c:", "MAX = WIDTH * HEIGHT", size=20),
        lambda: lines_drawn("Dear Kim, thank you for the letter.", "Love from us all"),
    ],
)
def test_what_is_no_puzzle_is_refused(image):
    with pytest.raises(solekey.PuzzleError):
        solekey.solve(saved(image()))


def test_a_worksheet_gives_its_questions_in_order():
    sums = ["TO + GO = OUT", "AB + BA = CDC", "EAT + THAT = APPLE"] * 10
    file = BytesIO()
    canvas = Canvas(file)
    for number, text in enumerate(sums, 1):
        canvas.drawString(60, 800 - 24 * number, f"{number}. In the sum {text}, what is the value of {text[0]}?")
    canvas.save()
    results = list(map(solekey.solve, solekey.read(file.getvalue())))
    assert [result.reading["text"] for result in results] == sums
    assert list(results[2].answers.values()) == [["8"]]


@pytest.mark.parametrize(
    "puzzles", [["TO + GO = OUT", "SEND + MORE = MONEY", "EAT + THAT = APPLE"] * 2, [PRODUCT, DIVISION, SKELETON]]
)
def test_our_own_sheets_read_back(puzzles):
    assert numbers_of(solekey.sheets(puzzles)) == [numbers_of(text)[0] for text in puzzles]


@pytest.mark.parametrize("layout", [{}, {"large_print": True}, {"paper": "a5"}])
@pytest.mark.parametrize("skeleton", [False, True])
@pytest.mark.parametrize("sort", ["multiplication", "division"])
def test_sheets_of_new_puzzles_read_back(sort, skeleton, layout):
    made = list(solekey.make(sort, count=4, seed=3, skeleton=skeleton))
    assert numbers_of(solekey.sheets(made, **layout)) == [solekey.count(each.file).puzzle.numbers for each in made]


def test_wide_divisions_side_by_side():
    made = list(solekey.make("division", count=2, seed=12, skeleton=True))
    assert numbers_of(solekey.sheets(made)) == [solekey.count(each.file).puzzle.numbers for each in made]


def test_a_row_in_a_line_that_was_read_as_blank():
    blank, row = SeenLine(" ", (0, 0, 90, 20)), SeenLine("A + B = C", (0, 0, 90, 20))
    assert _with_rows([blank], [row]) == [blank, row]


def test_a_grid_whose_numbers_are_framed():
    picture = columns_drawn(GRID)
    for row in range(3):
        for column in range(3):
            left, top = 54 + 198 * column, 26 + 101 * row
            ImageDraw.Draw(picture).rectangle([left, top, left + 90, top + 56], outline="black", width=2)
    assert_reads_as(picture, GRID)


def test_signs_in_circles_are_pictograms_in_a_pdf():
    canvas = Canvas(file := BytesIO())
    canvas.setFont("Helvetica", 24)
    for row, text in enumerate(["⊗⊕", "+ ⊕⊗", "■●■"]):
        canvas.drawRightString(200, 700 - 36 * row, text)
    canvas.line(125, 654, 205, 654)
    canvas.save()
    assert numbers_of(file.getvalue()) == numbers_of("AB + BA = CDC")


def test_a_sum_that_makes_no_puzzle_is_shown_as_it_was_read():
    torn = columns_drawn(PRODUCT.replace("BMBLB", "BM LB"))
    with pytest.raises(solekey.PuzzleError, match="A sum was read as 'BBM / × TH"):
        solekey.solve(saved(torn))
    torn.save(file := BytesIO(), "PDF", save_all=True, append_images=[columns_drawn(SUM)])
    assert "unread-sum" in notes_of(solekey.solve(file.getvalue()))


def test_a_doubtful_mark_is_taken_the_other_way_if_only_that_has_a_solution():
    [draft] = solekey.read(saved(lines_drawn("T0 + G0 = 0UT")))
    zeros = draft.content._replace(typed="T0 + G0 = 0UT")
    result = solekey.prove(draft._replace(content=zeros, findings=(DoubtfulMark(("T0", "G0", "0UT"), "0", "O"),)))
    assert result.reading == {"text": "TO + GO = OUT", "doubtful": ["O"], "mended": []}
    assert "chosen-by-solving" in notes_of(result)
    assert (result.verdict, result.passed) == ("unique", False)


def test_equations_in_the_same_pictograms_are_one_puzzle():
    result = solekey.solve(saved(columns_drawn("◆+◆=8\n◆+●=7", pitch=1.3)))
    assert (result.verdict, result.solutions[0].key) == ("unique", {"a": 4, "b": 3})


def test_a_heading_and_choices_raise_no_doubt():
    assert solekey.prove(saved(lines_drawn("Question 3 of 10", "BASE + BALL = GAMES", "A) 7  B) 4  C) 9"))).passed


def test_a_hint_shows_the_sum_that_it_is_about():
    shown = str(solekey.hint(saved(lines_drawn("SEND + MORE = MONEY")))).partition("Read from the picture:")[2]
    assert shown.replace(" ", "") == "\nSEND+MORE=MONEY"


@pytest.mark.parametrize("text", [" SEND +\n MORE =\n-------\nMONEY", GRID.replace(" +    -    +", " -    -    -")])
def test_signs_at_the_ends_of_rows_and_a_row_of_minus_signs(text):
    assert_reads_as(columns_drawn(text), text)


def test_blur_that_runs_the_bars_of_an_equals_sign_together():
    assert_reads_as(columns_drawn(GRID, font=bundled_fonts()[3]).filter(ImageFilter.GaussianBlur(1.4)), GRID)


def test_dirt_makes_no_blank():
    picture = columns_drawn(SUM)
    _, top, right, _ = ImageOps.invert(picture.convert("L")).getbbox()
    ImageDraw.Draw(picture).ellipse([right + 2, top + 20, right + 7, top + 25], fill="black")
    assert_reads_as(picture, SUM)


def test_a_reading_with_several_solutions_asks_for_a_comparison():
    result = solekey.solve(saved(lines_drawn("TWO + TWO = FOUR")))
    assert result.verdict == "multiple" and "may-be-misread" in notes_of(result)


def test_the_numbers_of_a_list_are_no_part_of_its_sums():
    sums = ["SEND + MORE = MONEY", "BASE + BALL = GAMES", "TO + GO = OUT", "EAT + THAT = APPLE"]
    picture = lines_drawn(*(f"{number}. {text}" for number, text in enumerate(sums, 1)), size=20)
    results = list(solekey.batch(saved(picture)))
    assert [result.reading["text"] for result in results] == sums
    assert "TO + GO = OUT" in results[2].report(named=True).text()


@pytest.mark.parametrize(
    ("lines", "text", "asked"),
    [
        (["If EAT + THAT = APPLE, what is A + P + P + L", "+ E?"], "EAT + THAT = APPLE", ["A + P + P + L + E"]),
        (["We were given CROSS + ROADS =", "DANGER and I have no idea."], "CROSS + ROADS = DANGER", []),
        (["I know that I + BB = ILL is easy"], "I + BB = ILL", []),
        (["ESTATE ÷ CHIP = HI", "Hint", "Next"], "ESTATE ÷ CHIP = HI", []),
    ],
)
def test_a_sum_is_told_from_the_words_round_it(lines, text, asked):
    result = solekey.solve(saved(lines_drawn(*lines, size=24)))
    assert (result.reading["text"], list(result.answers)) == (text, asked)


def test_a_sum_that_shows_through_the_paper_is_not_read():
    front = columns_drawn(SUM)
    page = Image.new("RGB", (2 * front.width, front.height), "white")
    page.paste(front)
    page.paste(ImageOps.mirror(columns_drawn(PRODUCT, ink="#e8e8e8")), (front.width - 40, -40))
    assert_reads_as(page, SUM)


def test_the_number_of_the_page_is_no_part_of_a_division():
    canvas = Canvas(file := BytesIO())
    canvas.drawString(60, 760, "MONEY ÷ GO = OUT")
    canvas.drawString(60, 40, "12")
    canvas.save()
    assert numbers_of(file.getvalue()) == numbers_of("MONEY / GO = OUT")


def test_a_worksheet_whose_sentences_wrap():
    lines = [
        "1. If SEND + MORE = MONEY, what is the value of",
        "M?",
        "2. Each letter is a digit. Solve NO",
        "+ GUN + NO = HUNT.",
    ]
    lines += ["3. Here is the last one: AB + BA = CC, or is it A +."]
    file = BytesIO()
    canvas = Canvas(file)
    for row, line in enumerate(lines):
        canvas.drawString(60, 760 - 16 * row, line)
    canvas.save()
    first, second = map(solekey.solve, solekey.read(file.getvalue()))
    assert (first.reading["text"], second.reading["text"]) == ("SEND + MORE = MONEY", "NO + GUN + NO = HUNT")
    assert [finding.read for finding in first.findings if finding.type == "unread-sum"] == ["AB + BA = CC"]


def test_a_doubt_changes_only_its_own_words():
    [draft] = solekey.read(saved(lines_drawn("TO + GO = OUT")))
    misread = draft.content._replace(typed="SEND + MORE = MDNEY")
    result = solekey.solve(draft._replace(content=misread, findings=(DoubtfulMark(("MDNEY",), "D", "O"),)))
    assert result.reading["text"] == "SEND + MORE = MONEY"


def test_a_worksheet_of_numbered_column_sums():
    file = BytesIO()
    canvas = Canvas(file)
    for number, text in enumerate([SUM, DIFFERENCE], 1):
        canvas.setFont("Helvetica", 10)
        canvas.drawString(200 * number - 140, 760, f"{number})")
        canvas.setFont("Courier", 18)
        for row, line in enumerate(text.split("\n")):
            canvas.drawString(200 * number - 100, 756 - 20 * row, line)
    canvas.save()
    assert numbers_of(file.getvalue()) == numbers_of(SUM) + numbers_of(DIFFERENCE)
