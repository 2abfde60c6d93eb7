"""Sheets for a book or a class: languages, trim sizes, large print, and answers apart."""

import re
from string import Formatter

import pypdfium2
import pytest
from test_sheets import GRID, MILLIMETRE, SEND, assert_within_margins, grid_of, pages, squeezed

import solekey
from solekey import PuzzleError
from solekey.present.sheets.lettering import lacking
from solekey.present.sheets.phrases import PHRASES

TRANSLATED = [code for code in solekey.LANGUAGES if code != "en"]


def sentences(phrases):
    return [*(each for each in phrases if isinstance(each, str)), *phrases.grades, *(phrases.rules or ())]


def fields(sentence):
    return sorted(name for _, name, _, _ in Formatter().parse(sentence) if name is not None)


def margins(page):
    """Left and right, in millimetres."""
    left, _, right, _ = zip(*(part.get_bounds() for part in page.get_objects()))
    return round(min(left) / MILLIMETRE), round((page.get_width() - max(right)) / MILLIMETRE)


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_is_whole_and_the_font_has_its_letters(code):
    own = sentences(PHRASES[code])
    assert list(map(fields, own)) == list(map(fields, sentences(PHRASES["it"])))
    assert not lacking(own) and not lacking(sentence.upper() for sentence in own)


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_sum_is_printed_in_its_language(code):
    phrases = PHRASES[code]
    puzzles = [f"decode: 1065\n{SEND}", "base: 8\nleading-zeros: yes\nshared-digits: yes\ndigits: 0-6\nTO + GO = OUT"]
    pdf = solekey.sheets(puzzles, lang=code, solution=True)
    text = squeezed(" ".join(pages(pdf))).lower()
    wanted = [phrases.name, phrases.working, phrases.letters, phrases.decode, phrases.answers, phrases.several]
    wanted += [phrases.rules.base.format(8), phrases.rules.leading_zeros, phrases.rules.digits.format("0-6")]
    assert [sentence for sentence in wanted if squeezed(sentence).lower() not in text] == []
    assert not re.search("grade|digit|answers|solutionsmay|crossoff|themessage", text)
    assert_within_margins(pdf)


def test_a_codewords_rules_are_in_its_language():
    how = {"words": ["cat", "cub", "cog"], "confirm": "cat@r1c1a", "reject": "cog", "min_length": 3}
    front, back = pages(solekey.sheets("1;2;3\n4;#;#\n5;#;#", lang="de", solution=True, **how))
    assert "COG steht nicht im Gitter." in front and "weniger als 3 Buchstaben" in front and "CAT" not in front
    assert back.startswith("Lösungen") and "Zeile 1, Spalte 1, waagerecht: CAT." in back
    assert "Languages: English, italiano." in pages(solekey.sheets(GRID, lang="en+it"))[0]


def test_what_make_gives_is_printed_in_its_language_and_has_its_key():
    made = [*solekey.make("sum", lang="it", count=2, seed=1), *solekey.make("codeword", size=7, seed=1)]
    made += solekey.make("multiplication", skeleton=True, seed=1)
    assert re.findall(r"\d\. (C\w+)", " ".join(pages(solekey.sheets(iter(made))))) == [
        *["Criptaritmo"] * 2,
        "Codeword",
        "Cryptarithm",
    ]
    assert solekey.sheets(made[0]) == solekey.sheets(made[0].file)
    for each in made:
        assert [solution.key for solution in solekey.solve(each.puzzle).solutions] == [each.key]


@pytest.mark.parametrize(("paper", "size"), [("A5", (148, 210)), ("6x9in", (152, 229)), ("150x230mm", (150, 230))])
def test_a_books_gutter_swaps_sides(paper, size):
    book = pypdfium2.PdfDocument(bytes(solekey.sheets([GRID] * 3, paper=paper, solution=True)))
    assert tuple(round(side / MILLIMETRE) for side in book[0].get_size()) == size
    assert list(map(margins, book)) == [(19, 13), (13, 19)] * 2


def test_large_print_is_larger_throughout():
    def heights(pdf):
        """Of the first small e on each page."""
        for page in pypdfium2.PdfDocument(bytes(pdf)):
            text = page.get_textpage()
            _, bottom, _, top = text.get_charbox(text.get_text_range().index("e"))
            yield top - bottom

    usual, large = (solekey.sheets(GRID, solution=True, large_print=each) for each in (False, True))
    assert [round(b / a, 1) for a, b in zip(heights(usual), heights(large))] == [1.6, 2]
    assert_within_margins(large)
    assert "small for large print" in solekey.sheets(GRID, paper="6x9in", large_print=True).notes[0]
    assert pages(solekey.sheets([GRID] * 2, paper="6x9in", large_print=True, title="Big"))[0] == "Big Big 1"


def test_grades_can_be_hidden_and_only_sums_have_a_name_line():
    assert pages(solekey.sheets(SEND))[0].startswith("Name Date 1. Cryptarithm grade")
    (page,) = pages(solekey.sheets([GRID, SEND], no_grades=True))
    assert "grade" not in page and "Name" not in page and "Room to work" in page


@pytest.mark.parametrize(
    ("puzzle", "how", "cause"),
    [
        (SEND, {"paper": "6x9"}, "such as 6x9in"),
        (SEND, {"paper": "0x9in"}, "from 80 to 1,200 mm"),
        (SEND, {"paper": "80x80mm"}, "too little is left within the margins"),
        (grid_of(7, 30), {"paper": "a5"}, "a5 paper cannot hold puzzle 1: its cells would be 3.9 mm"),
        (grid_of(21, 21), {"paper": "6x9in", "large_print": True}, "in large print: its cells would be 5.5 mm"),
        (" + ".join(["AB"] * 55) + " = CDEF", {"paper": "a5"}, "taller than the page"),
    ],
)
def test_paper_that_cannot_hold_the_puzzle_is_refused(puzzle, how, cause):
    with pytest.raises(PuzzleError, match=cause):
        solekey.sheets(puzzle, timeout=0.2, lang="en", strict=True, **how)


def test_answers_go_to_a_file_of_their_own(cli, tmp_path):
    front, back = tmp_path / "front.pdf", tmp_path / "back.pdf"
    pdf = solekey.sheets(SEND, answers=back)
    assert pdf == solekey.sheets(SEND) and back.read_bytes() == pdf.answers
    assert "9567" in squeezed(pages(pdf.answers)[0])
    for command in (["export", "TO + GO = OUT"], ["make", "sum", "--seed", 1, "--paper", "a5"]):
        back.unlink()
        assert cli(*command, "-o", front, "--answers", back)[0] == 0
        assert [page.split()[0] for path in (front, back) for page in pages(path.read_bytes())] == ["Name", "Answers"]


@pytest.mark.parametrize("command", [["export", SEND], ["make", "sum", "--seed", 1]])
def test_neither_file_is_written_unless_both_are(cli, tmp_path, command):
    old, locked = tmp_path / "old.pdf", tmp_path / "locked.pdf"
    for path in (old, locked):
        path.write_text("old")
    locked.chmod(0o444)
    (tmp_path / "link.pdf").hardlink_to(old)
    for front, back, cause in [
        ("new.pdf", "new.pdf", "of their own"),
        ("old.pdf", "link.pdf", "of their own"),
        ("old.pdf", "key.txt", "go to a PDF"),
        ("old.pdf", "nowhere/new.pdf", "no such folder"),
        ("old.pdf", "locked.pdf", "read-only"),
        ("locked.pdf", "old.pdf", "read-only"),
    ]:
        code, _, errors = cli(*command, "-o", tmp_path / front, "--answers", tmp_path / back)
        assert code == 2 and cause in errors
        assert old.read_text() == locked.read_text() == "old" and not (tmp_path / "new.pdf").exists()
    assert not list(tmp_path.glob(".*"))


def test_make_refuses_small_paper_at_its_first_puzzle(cli, tmp_path):
    code, _, errors = cli("make", "codeword", "--count", 1000, "--paper", "85x150mm", "-o", tmp_path / "x.pdf")
    assert code == 2 and "cannot hold puzzle 1" in errors and not list(tmp_path.iterdir())


@pytest.mark.parametrize("code", solekey.LANGUAGES)
def test_answers_in_any_language_are_not_read_back_as_puzzles(code):
    pdf = solekey.sheets(SEND, lang=code, steps=True)
    assert [result.solutions[0].words for result in solekey.batch(bytes(pdf))] == [["9567", "1085", "10652"]]


def test_a_sum_keeps_its_language_in_a_file():
    assert "Criptaritmo" in pages(solekey.sheets(solekey.board(f"lang: it\n{SEND}").file))[0]
