"""Sheets to print: what is on the pages, and that codewords read back from them."""

import json
import os
import random
import re
import subprocess
import sys
from functools import cache
from io import BytesIO

import pypdfium2
import pytest
from conftest import COMMAND, PUZZLES, SAMPLES
from rendering import random_puzzle

import solekey
from solekey import PuzzleError
from solekey.model.codeword import laid_out
from solekey.vocabulary.languages import language_of
from solekey.vocabulary.setters_list import setters_list

SEND = "SEND + MORE = MONEY"
GRID = PUZZLES / "two-starters.csv"
MILLIMETRE = 72 / 25.4


def pages(pdf):
    """The text of each, with one space between words."""
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(bytes(pdf))]


def squeezed(text):
    return "".join(text.split())


def assert_within_margins(pdf):
    for page in pypdfium2.PdfDocument(bytes(pdf)):
        width, height = page.get_size()
        boxes = [part.get_bounds() for part in page.get_objects()]
        left, bottom, right, top = zip(*(box for box in boxes if box[0] < box[2]))
        assert min(left) > 13 * MILLIMETRE and max(right) < width - 13 * MILLIMETRE
        assert min(bottom) > 8 * MILLIMETRE and max(top) < height - 10 * MILLIMETRE


@cache
def codeword(seed, shape, barred=False):
    made = random_puzzle(random.Random(seed), shape, barred=barred)
    givens = tuple(solekey.board(made.grid, given=made.starters, lang="en").givens.items())
    return made, solekey.solve(laid_out(made.grid, bars=made.bars), given=dict(givens), lang="en").puzzle


def grid_of(rows, columns, numbers=26):
    """One that is not made of words."""
    return [[(row * 7 + column) % numbers + 1 for column in range(columns)] for row in range(rows)]


def assert_read_back(results, made):
    assert [result.reading["grid"] for result in results] == [each.grid for each in made]
    assert [{int(n): letter for n, letter in result.givens.items()} for result in results] == [e.starters for e in made]
    assert [result.puzzle.bars for result in results] == [each.bars for each in made]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("paper", "shapes"),
    [("a4", [(13, 13), (13, 13), (15, 15)]), ("letter", [(7, 7), (9, 9, True), (11, 13)])],
)
def test_codewords_read_back_and_their_answers_are_not_taken_for_puzzles(paper, shapes):
    made, puzzles = zip(*(codeword(seed, shape[:2], *shape[2:]) for seed, shape in enumerate(shapes)))
    pdf = solekey.sheets(puzzles, solution=True, paper=paper, title="Week 1")
    assert pdf.notes == []
    assert_read_back(list(solekey.batch(pdf, lang="en")), made)

    results = []
    for page in pypdfium2.PdfDocument(bytes(pdf)):
        png = BytesIO()
        page.render(scale=150 / 72).to_pil().save(png, "PNG")
        results += solekey.batch(png.getvalue(), lang="en")
    assert results.pop().verdict == "error"
    assert_read_back(results, made)


def test_a_codeword_has_each_starter_in_one_cell_and_in_its_key():
    (page,) = pages(solekey.sheets(GRID))
    assert page.startswith("1. Two starters grade 1 of 5, easy Fill the grid with words. Each number stands for")
    letters = "".join(re.findall("[A-Z]", page.split("appears.")[1]))
    assert letters == "ER" + "RE" + "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (216, 279))])
def test_puzzles_share_pages(paper, size):
    pdf = solekey.sheets([GRID] * 4 + [SEND] * 6, paper=paper, title="Week 1")
    assert [re.findall(r"(\d+)\. (?:Two|Crypt)", page) for page in pages(pdf)] == [
        ["1", "2"],
        ["3", "4"],
        ["5", "6", "7", "8"],
        ["9", "10"],
    ]
    assert tuple(round(side / MILLIMETRE) for side in pypdfium2.PdfDocument(bytes(pdf))[0].get_size()) == size
    assert_within_margins(pdf)


def test_answers_are_at_the_back_and_steps_bring_them():
    puzzles = [f"decode: 1065 956\n{SEND}", GRID]
    front = pages(solekey.sheets(puzzles))
    assert "1065956" in squeezed(front[0]) and "MONE SEN" not in front[0] and "9567" not in squeezed(front[0])
    *same, answers = pages(solekey.sheets(puzzles, solution=True))
    assert same == front
    assert "9567+108510652" in squeezed(answers) and "The message: MONE SEN" in answers
    assert "EQUATIONS" in squeezed(answers) and "Column" not in answers
    worked = squeezed("".join(pages(solekey.sheets(puzzles, steps=True))[len(front) :]))
    steps = [step for puzzle in puzzles for step in solekey.solve(puzzle, steps=True).report().outlines()]
    assert len(steps) > 20 and all(squeezed(step.heading) in worked for step in steps)


def test_a_skeletons_blanks_are_boxes_and_its_steps_name_them_by_place():
    skeleton = "  **\nx  7\n----\n *05"
    assert "?" not in "".join(pages(solekey.sheets(skeleton, solution=True)))
    front, back = pages(solekey.sheets(skeleton, steps=True))
    assert "?" not in front and "Put a digit in each box" in front
    assert "thefirstrow'slastdigitis5" in squeezed(back)


def test_the_rules_are_stated():
    (page,) = pages(solekey.sheets("TO + GO = OUT", base=16, leading_zeros=True, given="g=12"))
    assert "Base 16. A number may start with 0. G=12." in page and "No number" not in page
    assert "GOTU12" in squeezed(page) and "Cross off: " + " ".join(map(str, range(16))) in page
    assert "A^2≥B×C−1,A≤3" in squeezed(pages(solekey.sheets("A**2 >= B*C - 1, A <= 3"))[0])
    assert "Completa lo schema" in pages(solekey.sheets(PUZZLES / "crossword.csv"))[0]


def test_a_guess_is_never_printed_as_the_answer():
    several = solekey.sheets("TWO + TWO = FOUR", solution=True)
    assert several.notes == ["Puzzle 1: It has more than one solution."]
    assert "This is one of several solutions." in pages(several)[-1]
    for puzzle, verdict in [(PUZZLES / "crossword.csv", "probable"), ("AB + AB = A", "none")]:
        assert "no solution" in solekey.sheets(puzzle).notes[-1]
        with pytest.raises(PuzzleError, match=f"no answer to print: the verdict is {verdict}"):
            solekey.sheets(puzzle, solution=True)


def test_the_setters_answer_is_used_if_it_is_right():
    for key, total in [("t=7 w=3 o=4 f=1 u=6 r=8", "1468"), ("t=9 w=3 o=8 f=1 u=7 r=6", "1876")]:
        assert total in squeezed(pages(solekey.sheets(f"answer: {key}\nTWO + TWO = FOUR", solution=True))[-1])
    with pytest.raises(PuzzleError, match="the answer in the file is wrong"):
        solekey.sheets("answer: t=7 w=3 o=4 f=1 u=6 r=9\nTWO + TWO = FOUR", solution=True)
    # Some of its words are in no dictionary.
    fit = solekey.solve(PUZZLES / "crossword.csv").solutions[0]
    answer = " ".join(f"{number}={letter}" for number, letter in fit.key.items())
    text = f"answer: {answer}\n" + (PUZZLES / "crossword.csv").read_text()
    pdf = solekey.sheets(text, solution=True)
    assert max(fit.words, key=len).upper() in squeezed(pages(pdf)[-1])
    assert fit.unknown_words[0].upper() in " ".join(pdf.notes)


def test_a_bad_puzzle_is_an_error(cli, file, tmp_path):
    code, _, errors = cli("export", file(f"{SEND}\nA + = B\n"), "-o", tmp_path / "x.pdf")
    assert code == 2 and "puzzle.txt:2: " in errors and not (tmp_path / "x.pdf").exists()
    for puzzles, how, cause in [
        ([SEND, "A + = B"], {}, "puzzle 2"),
        ([], {}, "no puzzle"),
        (SEND, {"paper": "a3"}, "a4"),
    ]:
        with pytest.raises(PuzzleError, match=cause):
            solekey.sheets(puzzles, **how)


def test_text_stays_text_and_the_font_has_every_alphabet():
    title = '<b>Tom & "Jo" <img src="x"/> &amp; co'
    alphabets = "".join(language.alphabet for language in solekey.LANGUAGES.values()) + "ёαβω"
    letters = "".join(sorted(set(alphabets + alphabets.upper())))
    pdf = solekey.sheets([f"title: {title}\n{SEND}", f"title: {letters}\n{SEND}"], title=title, solution=True)
    assert pdf.notes == []
    assert pages(pdf)[0].count(title) == 3 and letters in squeezed(pages(pdf)[0])
    assert b"FontFile2" in pdf and b"Helvetica" not in pdf
    assert solekey.sheets(SEND, title="数 1").notes == ["The font lacks 数 (U+6570). A box is printed for each."]


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_shape_stays_on_the_page(paper):
    long_line = " + ".join(["ABC", "DEF"] * 40) + " = GHIJK"
    puzzles = [
        *sorted((SAMPLES / "layouts").iterdir()),
        SAMPLES / "forms" / "entry-per-line.txt",
        json.dumps({"entries": grid_of(60, 9)}),
        long_line,
        " + ".join(["AB"] * 55) + " = CDEF",
        "AB + C = DE, A * B > C, prime(B)",
        f"title: {'Long ' * 2000}\n{SEND}",
        f"decode: {'1065 ' * 300}\n{SEND}",
        grid_of(21, 21),
        grid_of(7, 60),
    ]
    pdf = solekey.sheets(puzzles, paper=paper, title="W" * 300, timeout=0.2, lang="en", strict=True)
    assert_within_margins(pdf)
    text = " ".join(pages(pdf))
    assert text.count("Long") == 2000 and squeezed(long_line) in squeezed(text)
    assert [note.split()[1] for note in pdf.notes if "hard to write in" in note] == [str(len(puzzles))]


def test_a_long_alphabet_is_whole():
    alphabet = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
    words = [alphabet[start : start + 11] for start in (0, 11, 22)]
    entries = [[alphabet.index(letter) + 1 for letter in word] for word in words]
    pdf = solekey.sheets(json.dumps({"entries": entries}), words=words, given="1=а 12=к", solution=True)
    front, back = map(squeezed, pages(pdf))
    assert sorted(re.findall("[А-ЯЁ]", front)) == sorted(alphabet.upper() + "АК" * 2)
    assert alphabet.upper() in back
    assert_within_margins(pdf)


def test_the_command_gives_the_same_bytes_as_the_functions(tmp_path):
    pdf = solekey.sheets([SEND, GRID], steps=True, paper="letter", title="T")
    assert pdf == solekey.export([SEND, GRID], "pdf", steps=True, paper="letter", title="T")
    arguments = ["export", SEND, GRID, "--steps", "--paper", "Letter", "--title", "T"]
    assert subprocess.run([*COMMAND, *arguments, "--to", "pdf"], capture_output=True).stdout == pdf
    done = subprocess.run([*COMMAND, *arguments, "-o", tmp_path / "x.pdf", "--json"], capture_output=True)
    assert (tmp_path / "x.pdf").read_bytes() == pdf
    assert json.loads(done.stdout) == {"puzzles": [SEND, str(GRID)], "notes": []}


@pytest.mark.slow
def test_make_prints_the_grade_asked_for_whatever_list_the_words_came_from(cli, file, tmp_path):
    zipf = setters_list(language_of("en")).zipf
    words = file("\n".join(word for word in zipf if zipf[word] > 3.2))
    order = ["--words", words, "--grade", 4, "--count", 3, "--seed", 1]
    assert cli("make", "codeword", *order, "-o", tmp_path / "x.pdf")[0] == 0
    assert re.findall(r"grade (\d) of 5", "".join(pages((tmp_path / "x.pdf").read_bytes()))) == ["4"] * 3


def test_make_prints_its_puzzles_with_their_answers(cli, tmp_path):
    assert cli("make", "codeword", "--size", 7, "--count", 2, "--seed", 1, "-o", tmp_path / "x.pdf")[:2] == (0, "")
    front, back = pages((tmp_path / "x.pdf").read_bytes())
    made = list(solekey.make("codeword", size=7, count=2, seed=1))
    assert re.findall(r"grade (\d) of 5", front) == [str(each.grade) for each in made]
    assert all(solekey.solve(each.file).solutions[0].words[0].upper() in squeezed(back) for each in made)


def test_what_the_command_refuses(cli, file, tmp_path):
    first, second = file(SEND, "a.txt"), file(SEND, "b.txt")
    for arguments, cause in [
        ([first, second, "--to", "pdf", "-o", second], "being read"),
        ([tmp_path, "--pick", "1", "--to", "pdf", "-o", second], "being read"),
        ([first, second, "--to", "svg"], "export to svg takes one"),
        ([first, "--to", "svg", "--steps"], "only a PDF takes 'steps'"),
        ([first, "--to", "pdf", "--json"], "JSON cannot hold a PDF"),
    ]:
        code, output, errors = cli("export", *arguments)
        assert (code, output) == (2, "") and cause in errors
    assert second.read_text() == SEND


@pytest.mark.parametrize("output", [[], ["-o", "/dev/stdout"]])
def test_a_terminal_gets_no_pdf(output):
    ours, terminal = os.openpty()
    command = [*COMMAND, "export", SEND, "--to", "pdf", *output]
    done = subprocess.run(command, stdout=terminal, stderr=subprocess.PIPE, text=True, timeout=60)
    os.close(terminal)
    os.close(ours)
    assert done.returncode == 2 and "not for a terminal" in done.stderr


@pytest.mark.parametrize("library", ["reportlab", "font_source_sans_pro"])
def test_a_missing_library_says_how_to_install_the_extra(library):
    code = f"import sys; sys.modules[{library!r}] = None; from solekey.cli.main import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-P", "-c", code, "export", SEND, "--to", "pdf"], capture_output=True)
    assert done.returncode == 2 and b'pip install ".[app]"' in done.stderr
    assert subprocess.run([sys.executable, "-P", "-c", code, "export", SEND, "--to", "svg"]).returncode == 0


def test_symbols_that_the_font_lacks_are_printed_as_free_letters():
    pdf = solekey.sheets("given: 🍎=2\n🍎A + 二A = A🍐🍎", steps=True)
    assert pdf.notes[-1] == "Puzzle 1 is printed with B for 🍎, C for 二 and D for 🍐, which the font lacks."
    assert pages(pdf) == pages(solekey.sheets("given: b=2\nBA + CA = ADB", steps=True))
