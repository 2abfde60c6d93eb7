"""The ways in which people write one puzzle all read as that puzzle, and are written back as text that does too."""

import json
import random

import pytest
from conftest import parse, types

import solekey
from solekey import PuzzleError
from solekey.formats.text import screen_width

SUM = "TPT + TTL = LTPP"
PRODUCT = "  BBM\n×  TH\n-----\n MRBB\nMTHG\n-----\nBMBLB"
DIVISION = "     MT\nTU)MRHH\n   UGI\n   ---\n    HUH\n    HUH\n    ---"
BLANKS = "   ??\n×  ??\n-----\n  ??2\n ?91\n-----\n ?492"
ROOT = "IR * IR = BUUR; I * I = MI; BUUR - MI * 100 = IUR; P = 0"
# 234 * 506 = 118404, and 12852 / 42 = 306
ZERO_PRODUCT = "   ABC\n×  DEF\n------\n  GCEC\nGGHE\n------\nGGICEC"
ZERO_DIVISION = "     ABC\nDE)FEGHE\n   FEC\n   ---\n     EHE\n     EHE\n     ---"
FULL_WIDTH = {code: code + 0xFEE0 for code in range(33, 127)} | {32: "\u3000"}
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


SAME = {
    SUM: [
        "TPT + TTL = LTPP.",
        "ＴＰＴ＋ＴＴＬ＝ＬＴＰＰ。",
        "TPT ➕ TTL 🟰 LTPP",
        "1. TPT + TTL =\nLTPP.",
        *(f"  TPT\n+ TTL\n{dash * 5}\n LTPP" for dash in "―ー－─━‐~⎯￣＝"),
        "  TPT\n+ TTL\n- - -\n LTPP",
        "  TPT\n+ TTL\n-----\n LTPP.",
        "  TPT\n+ TTL\n LTPP",
        "TPT +\nTTL\nLTPP",
        "My sum\n  T P T\n+ T T L\nL T P P",
        "Dudeney\n  TPT\n+ TTL\n LTPP\nEasy",
        "TPT\nTTL\nLTPP",
        "TPT + TTL\n-----\nLTPP",
        *(f"{title}\n  TPT\n+ TTL\n-----\n LTPP" for title in ("★★★", "★ Sums ★", "Easy⭐")),
        "  TPT\n+ TTL\n-----\n LTPP\n★★★",
        "★★\nTPT +\nTTL\n= LTPP",
        "■ TPT + TTL = LTPP",
        "**TPT + TTL = LTPP**",
        "  T P T\n  T T L\nL T P P",
        "TPT\n+\nTTL\n-----\nLTPP",
        "TPT\n+\nTTL\n=\nLTPP",
        "TPT\n+\nTTL\nLTPP",
        "  TPT\n+\n  TTL\n ----\n LTPP",
        " TPT\n TTL\n---- +\nLTPP",
        "   TPT\n   TTL\n+ ----\n  LTPP",
        "LTPP\n TTL\n---- -\n TPT",
        "LTPP\n TTL\n---- -/-\n TPT",
        "LTPP\n-\nTTL\n----\nTPT",
        " LTPP\nー TTL\n-----\n  TPT",
        "   TPT\n+) TTL\n------\n  LTPP",
        "  TPT\n+̲ ̲T̲T̲L̲\n LTPP",
        ". T P T\n+ T T L\n-------\nL T P P",
        "..TPT\n+.TTL\n-----\n.LTPP",
        "....TPT\n..+.TTL\n..-----\n...LTPP",
        "__TPT\n+_TTL\n-----\n_LTPP",
        "  TPT  (1)\n+ TTL  (2)\n-----\n LTPP  (total)",
        "①   TPT\n② + TTL\n  -----\n③  LTPP",
        "  T.PT\n+ T.TL\n------\n LT.PP",
        "  T,PT\n+ T,TL\n------\n LT,PP",
        "T.PT\nT.TL +\n-----\nLT.PP",
    ],
    "AB * 10 + CDE = FGHE": ["  A.B\n+ C.DE\n------\n FG.HE"],
    "AB * C = DEA; A > 1": ["AB х C = DEA; A > 1", "  AB\nх  C\n----\n DEA\nA > 1", "AB\n*\nC\n---\nDEA\nA > 1"],
    "FORTY + TEN + TEN = SIXTY": ["FORTY\nTEN\nTEN\nSIXTY", "FORTY\n+\nTEN\n+\nTEN\n-----\nSIXTY"],
    "AB - C - D = E": ["AB\n C\n D\n-- -\n E"],
    "AB = 7 * C + D; D < 7": [
        "AB / 7 = C r D",
        "AB : 7 = C rest D",
        "AB : 7 = C (ост. D)",
        "AB÷7＝C…D",
        "AB÷7＝CあまりD",
        "AB ÷ 7 = C 余 D",
    ],
    "?? = 7 * 9 + 3": ["□□÷7=9余3", "□□ ÷ 7 = 9 ・・・ 3"],
    PRODUCT: [
        "x BBM\n   TH\n-----\n MRBB\nMTHG\n-----\nBMBLB",
        "BBM x\nTH =\n-----\nMRBB\nMTHG\n-----\nBMBLB",
        "BBM\n*TH\n-----\nMRBB\nMTHG\n-----\nBMBLB",
        "BBM x TH\n-----\nMRBB\nMTHG\n-----\nBMBLB",
        "Row 1   BBM\nRow 2  x TH\n      -----\nRow 3  MRBB\nRow 4 MTHG\n      -----\nRow 5 BMBLB",
        "BBM*TH=MRBB+MTHG=BMBLB; B > 1",
        *(f"  BBM\n   TH\n----- {sign}\n MRBB\nMTHG\n----- +\nBMBLB" for sign in "*x×х"),
        "  BBM\n×\n   TH\n-----\n MRBB\n+\nMTHG\n-----\nBMBLB",
        "BBM\nx TH\n-----\nMRBB\nMTHG\n-----\nBMBLB",
        "BBM\nTH\n-----\nMRBB\nMTHG\n-----\nBMBLB",
        "B B M\n× T H\n-----\nM R B B\nM T H G\n-----\nB M B L B",
        "  BBM\n x TH\n-----\n MRBB\n MTHG\n-----\nBMBLB",
        "  BBM\n x TH\n MRBB\nMTHG\nBMBLB",
        "  BBM\n x TH\n=====\n MRBB  ... (1)\nMTHG   ← tens\n=====\nBMBLB",
        "   BBM\n×)  TH\n------\n  MRBB\n MTHG\n------\n BMBLB",
        "  B.BM\n×  T.H\n------\n  MRBB\n MTHG\n------\nBM.BLB",
        "BBM\nx TH\nMRBB\nMTHG0\nBMBLB",
        "BBM*TH=MRBB+MTHG=BMBLB",
        "bbm x th = mrbb + mthg = bmblb",
        "BBM × TH = MRBB; + MTHG = BMBLB.",
        "   BBM\nx   TH\n= MRBB\n+MTHG\n=BMBLB",
        PRODUCT.translate(FULL_WIDTH),
    ],
    "lone-zero: yes\n" + PRODUCT + "\nP = 0": [
        "  BBM\n x TH\n-----\n MRBB\nMTHGP\n-----\nBMBLB",
        "BBM\nx TH\n-----\nMRBB\nMTHGP\n-----\nBMBLB",
    ],
    ZERO_PRODUCT: [
        "ABC\nx DEF\n---\nGCEC\nGGHE\n---\nGGICEC",
        "   ABC\nx  DEF\n------\n  GCEC\nGGHEEE\n------\nGGICEC",
        "ABC*DEF=GCEC+GGHE=GGICEC",
        ZERO_PRODUCT.translate(FULL_WIDTH),
    ],
    DIVISION: [
        "MT\nTU)MRHH\nUGI\n---\nHUH\nHUH\n---",
        "TU / MRHH \\ MT\n     UGI\n     ---\n      HUH\n      HUH\n      ---\n        0",
        "TU/MRHH\\MT\n   UGI\n   --- -\n    HUH\n    HUH\n    --- -\n      0",
        "TU / MRHH \\ MT rest 0\nUGI\n---\nHUH\nHUH\n---",
        " MRHH | TU\n-UGI  |----\n ---  | MT\n  HUH\n -HUH\n ----\n    0",
        "_MRHH|_TU_\n UGI |MT\n ---\n _HUH\n  HUH\n  ---\n    0",
        "MRHH │ TU\n     ├───\nUGI  │ MT\n───  │\n HUH │\n HUH │\n ─── │",
        "MRHH └ TU\nUGI    MT\n---\n HUH\n HUH\n ---",
        "MRHH | TU\nUGI | MT\n---\nHUH\nHUH\n---\n0",
        "MRHH : TU = MT\nUGI\n---\n HUH\n HUH\n ---\n   0",
        "Division\nMRHH ÷ TU = MT r 0\n-UGI\n----\n HUH\n-HUH\n----\n0",
        "     MT\nTU√MRHH\n   UGI\n   ---\n    HUH\n    HUH\n    ---",
        "MRHH/TU=MT-UGI=HUH-HUH",
        "MRHH/TU = MT\n-UGI = HUH\n-HUH = 0",
        "     MT\nTU/MRHH\n   UGI\n   ---\n    HUH\n    HUH\n    ---",
        "     MT\nTU|MRHH\n  -UGI\n   ---\n    HUH\n    HUH\n    ---",
        "     MT r 0\nTU)MRHH\n   UGI\n   ---\n    HUH\n    HUH\n    ---",
        "MRHH ÷ TU = MT; - UGI = HUH; - HUH = 0",
        "M R H H : T U = M T - U G I = H U H - H U H",
        DIVISION.translate(FULL_WIDTH),
    ],
    ZERO_DIVISION: [
        "ABC\nDE)FEGHE\nFEC\n---\nEHE\nEHE\n---",
        "FEGHE/DE=ABC-FEC=EHE-EHE",
        "FEGHE|DE\nFEC  |---\n---  |ABC\n  EHE\n  EHE\n  ---",
        ZERO_DIVISION.translate(FULL_WIDTH),
    ],
    "lone-zero: yes\n" + ROOT: [
        "BU'UR gives root IR; - MI = IUR; - IUR = P",
        "BU’UR gives square root IR, - MI = IUR, - IUR = P.",
        "BU'UR gives root IR;\n- MI = IUR;\n- IUR = P",
        "√BUUR=IR-MI=IUR-IUR=P",
        "sqrt(BU UR) = IR - MI = IUR - IUR = P",
        "  I R\n ----\n√BUUR\n MI\n --\n  IUR\n  IUR\n  ---\n    P",
        "   I  R\n  _____\n\\/BU UR\n  MI\n  --\n   I UR\n   I UR\n   ----\n      P",
        "√BU'UR = IR\n-MI\n---\n  I'UR\n -I'UR\n -----\n     P",
        "IR\n√BUUR\nMI\n--\nIUR\nIUR\n---\nP",
    ],
    BLANKS: [
        *(BLANKS.replace("?", mark) for mark in ("□", "○", "☐", "◯", "〇", "■", "⬜", "◻️", "x", "X", "х", "口", "❓")),
        BLANKS.replace("?", "x").replace("×", "*"),
        BLANKS.replace("?", "x").replace("×", "x"),
        BLANKS.replace("?", "x").replace("×", " "),
        BLANKS.replace("?", "×"),
        BLANKS.replace("?", "□").translate(FULL_WIDTH),
        "      □□\n×     □□\n----------\n    □□ 2\n  □ 9 1\n----------\n  □ 4 9 2",
        "    □ □\n×   □ □\n-------\n  □ □ 2\n□ 9 1\n-------\n□ 4 9 2",
        "    x x\n×   x x\n―――――――\n  x x 2\nx 9 1\n―――――――\nx 4 9 2",
        "□□ × □□ = □□2 + □91 = □492",
    ],
    "?? * 7 = ?44": [
        "□□ × 7 = □44",
        "□□ x 7 = □44",
        "□□×７＝□４４",
        "** × 7 = *44",
        "** * 7 = *44",
        "__ x 7 = _44",
        "口口×7=口44",
    ],
    "?7 + 2? = ?06": [
        "*7 + 2* = *06",
        "*7+2*=*06",
        "* 7 + 2 * = * 0 6",
        "○7 + 2○ = ○06",
        "  ? 7\n+ 2 ?\n? 0 6",
        "  * 7\n  2 *\n----- +\n* 0 6",
    ],
    "1?3 + 4?6 = 579": ["1*3 + 4*6 = 579"],
    "A? + B = ??C": ["A□ + B = □□C", "A* + B = **C", "   Ax\n+   B\n-----\n  xxC"],
    "AB + C = AD\n+    +   +\nC + A = E\n=   =   =\nAD + E = FG": [
        "(1) AB + C = AD\n     +   +    +\n(2)  C + A =  E\n    -----------\n(3) AD + E = FG",
        "AB + C = AD  (1)\n +   +    +\n C + A =  E  (2)\n ‖   ‖    ‖\nAD + E = FG  (3)",
        "Row 1: AB + C = AD\n        +   +    +\nRow 2:  C + A =  E\n       ―――――――――――\nRow 3: AD + E = FG",
        "a) AB + C = AD\n    +   +    +\nb)  C + A =  E\n   --   -   --\nc) AD + E = FG",
    ],
}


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
