"""The ways in which people write one puzzle all read as that puzzle, and are written back as text that does too."""

import json
import random

import pytest
from conftest import parse, types
from notations import BLANKS, DIVISION, PRODUCT, SAME, SUM, ZERO_DIVISION, ZERO_PRODUCT

import solekey
from solekey import PuzzleError
from solekey.formats.text import screen_width

FRUIT = dict(zip(map(ord, "ABCDEFGHILMPRTU"), "🍎🍋🍇🍉🍒🍓🍑🍍🥝🥕🌽🥥🍐🍌🍊"))
KANJI = dict(zip(map(ord, "ABCDEFGHILMPRTU"), "春夏秋冬東西南北山川花鳥風月雪"))


def keys(text, **options):
    """Each solution's letters, and apart from them its blanks, whose order depends on the layout."""
    found = list(solekey.solutions(text, **options))
    letters = parse(*solekey.read(text), **options).letters
    return sorted((sorted(zip(letters, each.spelling)), sorted(each.spelling[len(letters) :])) for each in found)


def digits(text):
    """The same, whatever the letters are called."""
    return sorted(sorted(solution.spelling) for solution in solekey.solutions(text))


@pytest.mark.parametrize(("text", "same"), [(text, same) for same, texts in SAME.items() for text in texts])
def test_it_is_the_same_puzzle(text, same):
    expected = keys(same)
    assert expected
    assert keys(text) == expected
    written = solekey.export(text)
    assert keys(written) == expected
    assert solekey.export(written) == written


@pytest.mark.parametrize("letters", [FRUIT, KANJI])
@pytest.mark.parametrize("space", [" ", "  ", "\u3000"])
@pytest.mark.parametrize("drawing", [PRODUCT, DIVISION, ZERO_PRODUCT, ZERO_DIVISION, DIVISION.replace("I", "0")])
def test_wide_letters_in_columns(drawing, space, letters):
    text = drawing.translate(letters).replace(" ", space)
    assert digits(text) == digits(drawing) == digits(solekey.export(text))
    assert solekey.export(solekey.export(text)) == solekey.export(text)


@pytest.mark.parametrize(
    "text",
    [
        "△○○ + △△☆ = ○☆○",
        "🍎🍋🍋 + 🍎🍎🍇 = 🍋🍇🍋",
        "❤️☀️☀️ + ❤️❤️⭐ = ☀️⭐☀️",
        "👍🏽👩‍🚀👩‍🚀 + 👍🏽👍🏽🇳🇱 = 👩‍🚀🇳🇱👩‍🚀",
        "A□□ + AA△ = □△□",
    ],
)
def test_several_shapes_are_letters(text):
    result = solekey.solve(text, steps=True)
    assert result.solutions[0].text == "377 + 330 = 707"
    assert "read-as-letters" in types(result)
    first = result.puzzle.letters[0]
    assert solekey.count(text, given=f"{first}=3").count == 1
    assert solekey.count(text, given=f"{first}\ufe0f=4").count == 0
    assert first in json.dumps(result.to_dict(), ensure_ascii=False)
    assert all(first.upper() in solekey.export(text, form) for form in ("svg", "smt2", None))


def test_what_only_looks_like_another_notation_keeps_its_meaning():
    heading = "A / B = C\nMOONS\n=====\nTO + GO = OUT"
    assert [draft.typed for draft in solekey.read(heading)] == ["A / B = C", "TO + GO = OUT"]
    assert parse(*solekey.read("ビ ー ル + ル = ビ ル ー")).letters == "ビール"
    assert solekey.count("x + x = 7").count == solekey.count("AB / 1 = C - D").count == 0
    assert solekey.count(" .A\n+ B\n---\n 21").count == 9
    grid = "A + . = C\n+   +   +\n. + A = C\n=   =   =\nC + C = D"
    assert keys(grid) == keys(grid.replace(".", "?"))
    assert keys("  " + ZERO_PRODUCT) == keys(ZERO_PRODUCT)


def test_one_picture_is_a_letter_and_one_shape_a_blank():
    assert solekey.count("🍎 + 🍎 = 8").count == 1
    assert solekey.count("□ + □ = 8").count == 7


def test_wide_letters_line_up_in_the_terminal():
    lines = str(solekey.solve(DIVISION.translate(FRUIT))).split("\n")
    quotient, dividend = (line for line in lines if line.endswith((" 39", ")3588")))
    assert screen_width(quotient) == screen_width(dividend)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("□□ × 7 = □44", ["read-as-blanks"]),
        ("*7 + 2* = *06", ["read-as-blanks"]),
        (BLANKS.replace("?", "x"), ["read-as-blanks"]),
        ("  X\n+ X\n---\n  8", ["read-as-letters"]),
        ("TPT\nTTL\nLTPP", ["read-as-sum"]),
        (". T P T\n+ T T L\n-------\nL T P P", ["read-as-padding"]),
        (".A\n+B\n--\nCD\nC > 2", ["read-as-blanks"]),
        ("  T.PT\n+ T.TL\n------\n LT.PP", ["read-as-decimals"]),
        ("MT\nTU)MRHH\nUGI\n---\nHUH\nHUH\n---", ["read-as-ordered"]),
        ("  BBM\n x TH\n-----\n MRBB\nMTHGP\n-----\nBMBLB", ["read-as-padded"]),
        ("BBM*TH=MRBB+MTHG=BMBLB", ["read-as-worked"]),
        ("BU'UR gives root IR; - MI = IUR; - IUR = P", ["read-as-worked"]),
        ("BBM*TH=MRBB+MTHGP=BMBLB", ["read-as-plain"]),
        (PRODUCT, []),
    ],
)
def test_the_result_says_how_it_was_read(text, expected):
    result = solekey.solve(text, steps=True)
    assert [kind for kind in types(result) if kind.startswith(("read-", "word-"))] == expected
    assert result.steps or result.verdict != "unique"


@pytest.mark.parametrize("sieve", [True, False])
def test_every_command_takes_the_worked_reading(sieve):
    text = "MRHH/TU=MT-UGI=HUH-HUH"
    assert solekey.count(text, sieve=sieve).count == 1
    assert solekey.prove(text, sieve=sieve).verdict == "unique"
    assert [result.verdict for result in solekey.batch([text, SUM], sieve=sieve)] == ["unique", "unique"]
    assert "TU)MRHH" in solekey.export(text, sieve=sieve)


def test_a_wrong_given_does_not_change_the_reading():
    result = solekey.solve("BBM*TH=MRBB+MTHGP=BMBLB", given="B=1")
    assert (result.verdict, types(result).count("read-as-plain")) == ("none", 1)


def test_a_choice_that_runs_out_of_time_is_undecided():
    text, options = "BBM*TH=MRBB+MTHG=BMBLB", {"timeout": 1e-9}
    for command in (solekey.solve, solekey.count, solekey.prove):
        assert command(text, **options).verdict == "undecided"
    with pytest.raises(solekey.UndecidedError):
        solekey.export(text, **options)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("??\n× ???\n---\n??\n??\n---\n????", "digits 1, 2, or rows for digits 1, 3"),
        ("LTPP\nTTL\nTPT", "no puzzle"),
        ("*7*3=**1", "expected a word"),
        ("👍🏽 + 👍 = 🏽", "put a letter in its place"),
        ("SEND\n+ MORE MONEY\n-----\n+ $\nTO - GO", "line"),
        ("TU ] MRHH [ MT\n   - UGI $\n     ---\n      HUH\n    - HUH $", "line"),
    ],
)
def test_what_cannot_be_read_gets_one_error(text, cause):
    (draft,) = solekey.read(text)
    with pytest.raises(PuzzleError, match=cause):
        solekey.solve(draft)


def test_lines_with_stars_for_blanks_are_puzzles_of_their_own():
    drafts = solekey.read("*7 + 2* = *06\n** × 7 = 64*\n*2 + 1 = 13")
    assert [solekey.count(draft).count for draft in drafts] == [1, 1, 1]


def worked_line(rng, operation):
    """A sum worked by the school method, in one line. Zero digits have no row."""
    first, second = rng.randrange(12, 999), int(rng.choice("123456789") + "".join(rng.choices("00123456789", k=2)))
    if operation == "*":
        partials = [first * int(digit) for digit in reversed(str(second)) if digit != "0"]
        return f"{first}*{second}={'+'.join(map(str, partials))}={first * second}" if len(partials) > 1 else None
    number = first * second + rng.randrange(first) if operation == "/" else second**2 + rng.randrange(2 * second)
    left, working = number, ""
    for shift in (2, 1, 0):
        so_far, digit = divmod(second // 10**shift, 10)
        product, unit = (first * digit, 10**shift) if operation == "/" else ((20 * so_far + digit) * digit, 100**shift)
        if digit:
            working += f"={left // unit}-{product}" if working else f"-{product}"
            left -= product * unit
    head = f"{number}/{first}" if operation == "/" else f"√{number}"
    return f"{head}={second}{working}={left}"


@pytest.mark.parametrize("operation", "*/√")
def test_worked_sums_keep_their_planted_solution(operation):
    rng, read = random.Random(operation), 0
    for _ in range(25):
        if not (line := worked_line(rng, operation)):
            continue
        text = line.translate(str.maketrans("0123456789", "KLMNOPQRST"))
        try:
            found = [dict(zip(parse(*solekey.read(text)).letters, key.spelling)) for key in solekey.solutions(text)]
        except PuzzleError as error:
            assert "the working may be" in str(error)
            continue
        read += any(all(int(digit) == ord(letter) - ord("k") for letter, digit in key.items()) for key in found)
        assert keys(solekey.export(text)) == keys(text)
    assert read >= 20


@pytest.mark.parametrize(
    ("drawing", "number"),
    [
        ("My first puzzle\n SEND\n+MORE\n-----\nMONEY", "10652"),
        ("  Eat\n+   B\n-----\n  Ecc", "139"),
        ("Dudeney\n SEND\n+MORE\n-----\nMONEY", "10652"),
        ("  4A7\n+ 123\n+ 456\n-----\n 1006", "427"),
        (" SEND\n\n+MORE\n\n-----\n\nMONEY\n", "10652"),
        ("# a comment\n SEND\n+MORE\n_____\n=MONEY", "10652"),
        ("  S E E\nx   S O\n-------\n  E M O O\nM E S S\n---------\nM I M E O", "83812"),
        ("  SEE\n*  SO\n-----\n EMOO\nMESS0\n-----\nMIMEO", "83812"),
        ("  see\n x so\n-----\nmimeo", "83812"),
        ("  ##7\n×  ##\n-----\n  #35\n #14\n-----\n 2675", "107"),
        ("7)1B5(1A\n   7\n  --\n   CA\n   CA\n   --\n    0", "105"),
        ("2 * A = ?\n*   *   *\n3 * 1 = 3\n=   =   =\n6 * A = ??", "6*4=24"),
    ],
)
def test_drawings_as_people_type_them(drawing, number):
    (draft,) = solekey.read(drawing)
    assert draft.content.drawing
    assert any(number in solution.text.replace(" ", "") for solution in solekey.solutions(drawing))
