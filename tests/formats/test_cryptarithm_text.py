"""No text of a cryptarithm file is dropped unseen."""

import pytest
from conftest import SAMPLES, parse

import solekey
from solekey import PuzzleError

MONEY = "SEND + MORE = MONEY"
COLUMNS = " SEND\n+MORE\n-----\nMONEY"
MOONS = "      ASIA\n     ATLAS\n   + JAPET\n    ------\n    SELENE"
SEE = "   SEE\nx   SO\n------\n  EMOO\n MESS\n------\n MIMEO"
PAIR = "   A\n+  B\n----\n   C"
GRID = "A + B = C\n+   +   +\nB + A = C\n=   =   =\nC + C = D"
GOOD = {path.stem: path.read_text(encoding="utf-8").rstrip() for path in sorted((SAMPLES / "layouts").iterdir())}
GOOD |= {"typed": MONEY, "system": "A + B = C;\nA < B", "broken": "COUNT -\nCOIN\n= SNUB", "moons": MOONS}
GOOD |= {"conditions": f"{PAIR}\nA < B\nprime(C)", "aside": "7)1B5(1A\n   7\n  --\n   CA\n   CA\n   --\n    0"}


def puzzles(text):
    return [parse(draft) for draft in solekey.read(text)]


def meaning(text):
    """All that decides the solutions of each puzzle."""
    return [([c.relation for c in p.clues], p.nonzero, set(p.symbols), p.base, p.givens) for p in puzzles(text)]


def changes(text):
    lines = text.split("\n")
    for i in range(len(lines) + 1):
        for added in ("Saturday's puzzle", "Dudeney", "Puzzle 12", "MY BEST PUZZLE", "# a comment", "# 1 of 3", "12."):
            yield [*lines[:i], added, *lines[i:]]
    for i, line in enumerate(lines):
        remarked = [f"{line}   {remark}" for remark in ("# moons", "# 1", "# A = 3", "#first row")]
        for changed in (*remarked, line.title(), line.lower()):
            yield [*lines[:i], changed, *lines[i + 1 :]]
        for number in ("1.", "10)", "(3)", "Puzzle 1:"):
            yield [f"{number if j == i else '':{len(number)}} {row}" for j, row in enumerate(lines)]


@pytest.mark.slow
@pytest.mark.parametrize("name", GOOD)
def test_titles_numbers_remarks_and_case_change_nothing_or_are_refused(name):
    expected, read, differing = meaning(GOOD[name]), 0, []
    texts = ["\n".join(lines) for lines in changes(GOOD[name])]
    for text in texts:
        try:
            found = meaning(text)
        except PuzzleError:
            continue
        read += 1
        if found != expected:
            differing.append(text)
    assert not differing, differing
    assert read > len(texts) / 3


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("10. " + MOONS[4:], MOONS),
        ("1) " + MOONS[3:], MOONS),
        ("Moons of Saturn\n=====\n" + MOONS, MOONS),
        (MOONS.replace("ASIA", "ASIA   # moons"), MOONS),
        (MOONS.replace("ASIA", "ASIA // moons"), MOONS),
        (MOONS.replace("ASIA", "ASIA\n"), MOONS),
        (MOONS.replace("\n", ",\n") + ",", MOONS),
        ("Forty\n  TEN\n+ TEN\n-----\nSIXTY", "FORTY + TEN + TEN = SIXTY"),
        ("Title\n" + COLUMNS, MONEY),
        ("Puzzle\n" + SEE, SEE),
        ("EASY\n" + SEE, SEE),
        ("    I\n    I\n+  BB\n=  ILL", "I + I + BB = ILL"),
        ("    TEN\n    TEN\n+ FORTY\n= SIXTY", "TEN + TEN + FORTY = SIXTY"),
        ("My sum\n1.  TEN\n    TEN # again\n    TEN\n+ FORTY\n= SIXTY", "TEN + TEN + TEN + FORTY = SIXTY"),
        ("FORTY\n  TEN\n  TEN\n= SIXTY", "FORTY + TEN + TEN = SIXTY"),
        ("   AB\n    C\nx   D\n= EFG", "AB * C * D = EFG"),
        ("(3)   SEND\n    + MORE\n    = MONEY", MONEY),
        ("Sum\nCOUNT -\nCOIN\n= SNUB", "COUNT - COIN = SNUB"),
        ("  A b\n  X x\n+   O\n-----\n1 q q", "AB + XX + O = 1QQ"),
        ("Dudeney\nSEND\n+ MORE\n= MONEY", MONEY),
        ("   AB\nx   C\nx   D\n-----\n  EFG", "AB * C * D = EFG"),
        ("   AB\n    C\nx   D\n-----\n  EFG", "AB * C * D = EFG"),
        ("Title\n   AB\n    C\n×   D\n-----\n  EFG", "AB * C * D = EFG"),
        ("A product\n    A\n  TWO\nx TWO\n-----\nTHREE", "A * TWO * TWO = THREE"),
        ("   X  A\n   X  B\n+  X  C\n-------\n   D  E", "XA + XB + XC = DE"),
        *[(f"{MONEY}\n{sign}\nI + BB = ILL", f"{MONEY}\nI + BB = ILL") for sign in ("-", "--", "*", "\n-\n", "=")],
        (f"1. {MONEY}\n-\n2. I + BB = ILL", f"{MONEY}\nI + BB = ILL"),
        (f"{MONEY}\n-\nI +\nBB = ILL", f"{MONEY}\nI + BB = ILL"),
        ("SNUB = COUNT\n-\nCOIN", "SNUB = COUNT - COIN"),
        ("SEND\n+\nMORE = MONEY", MONEY),
        *[("1,SEND,MORE,MONEY\n2,TO,GO,OUT".replace(",", gap), f"{MONEY}\nTO + GO = OUT") for gap in ",;\t "],
        ("A + B = C;\nD + E = F;", "A + B = C; D + E = F"),
        ("Sunday puzzle\n  Send\n+ More\n------\n Money", MONEY),
        ("My own puzzle\n  Send\n+ More\n------\n Money", MONEY),
        (SEE.replace("SEE", "See"), SEE),
        (f"{PAIR}\nA < B\nprime(C)", "A + B = C; A < B; prime(C)"),
        (f"{PAIR}\n\nwhere A < B", "A + B = C; A < B"),
        (f"{PAIR}\nA +\n1 = B", "A + B = C; A + 1 = B"),
        (f"{COLUMNS}\nTO + GO = BUT", f"{MONEY}\nTO + GO = BUT"),
        (f"{GRID}\nA < B", "A+B=C; B+A=C; C+C=D; A+B=C; B+A=C; C+C=D; A<B"),
        ("COUNT -\nCOIN = SNUB", "COUNT - COIN = SNUB"),
        ("COUNT\n- COIN = SNUB", "COUNT - COIN = SNUB"),
        ("SNUB = COUNT\n- COIN", "SNUB = COUNT - COIN"),
        ("SEND\n+ MORE\n= MONEY", MONEY),
        ("AB x\nC = DE", "AB * C = DE"),
        ("AB\nx C = DE", "AB * C = DE"),
        ("ABC:\nDE = F", "ABC / DE = F"),
        ("A + B = C\n&& A < B", "A + B = C; A < B"),
        ("Base 8\nTO + GO = OUT", "base: 8\nTO + GO = OUT"),
        ("base = 8 # octal\nTO + GO = OUT", "base: 8\nTO + GO = OUT"),
        ("Base 8: TO + GO = OUT\nA + B = C", "base: 8\nTO + GO = OUT\nbase: 10\nA + B = C"),
        ("TO + GO = OUT (base 8)", "base: 8\nTO + GO = OUT"),
        (f"given s=9\nleading zeros\n{MONEY}", f"given: s=9\nleading-zeros: yes\n{MONEY}"),
        (f"BASE BALL GAMES\n{MONEY}", f"BASE + BALL = GAMES\n{MONEY}"),
        (f"*** Sums ***\n{MONEY}\nHarder ones\nBASE BALL GAMES", f"{MONEY}\nBASE + BALL = GAMES"),
        (f"{MONEY},\nTO + GO = OUT,\nI + BB = ILL,", f"{MONEY}\nTO + GO = OUT\nI + BB = ILL"),
        ("A + B = C;\nA < B;", "A + B = C; A < B"),
        ("A + B = C;;\nA < B;", "A + B = C; A < B"),
        ("1. A + B = C;\n2. A - B = C", "A + B = C\nA - B = C"),
        ("ABC: DE = F", "ABC / DE = F"),
        ("12 : A = B", "12 / A = B"),
        ("CASE : AB = D", "CASE / AB = D"),
        ("A: BC + D: EF = 1", "A / BC + D / EF = 1"),
        ("AB - CD: E = F", "AB - CD / E = F"),
        ("prime(AB): AB < 20", "prime(AB); AB < 20"),
        (f"Easy: {MONEY}\n7: {MONEY}\nA: {MONEY}", f"{MONEY}\n{MONEY}\n{MONEY}"),
        (f"Puzzle #1: {MONEY}", MONEY),
        (" A_\n __\n+ B\n___\n CD", "A? + ?? + B = CD"),
        ("(2) * A = B", "2 * A = B"),
        ("T A X I + 10 = T A B I", "TAXI + 10 = TABI"),
        ("A B X 10 = C D E", "AB * 10 = CDE"),
        ("    G\n_0)AN\n   BD\n   __", "    G\n?0)AN\n   BD\n   ??"),
    ],
)
def test_the_right_reading(text, same):
    assert meaning(text) == meaning(same)


@pytest.mark.parametrize(
    ("text", "both"),
    [
        ("ABC: DE + F = GH", "label, or a number to divide"),
        ("AB + CD = EF,\nAB - CD = G,", "one puzzle or one each"),
        (f"{COLUMNS}\n{COLUMNS}", "add to the total, or start a puzzle"),
        ("EASY\n" + COLUMNS, "a row or a title"),
        ("PUZZLE\n" + SEE, "a row or a title"),
        ("   AB\n   CD\n-   E\n=   F", "a row or a title"),
        ("   AB\n+   C\nx   D\n-----\n  EFG", "both added and multiplied"),
        (MOONS.replace("ASIA", "ASIA moons"), "one number"),
    ],
)
def test_what_is_unclear_is_refused(text, both):
    with pytest.raises(PuzzleError, match=both):
        puzzles(text)


@pytest.mark.parametrize(
    ("text", "aside"),
    [
        (f"Puzzle 1: {MONEY}", "Puzzle 1"),
        (f"{MONEY}  # S > 3", "S > 3"),
        (f"# Base 8\n{MONEY}", "Base 8"),
        (f"Sums in base eight\n{MONEY}", "base eight"),
        (f"SOME HARDER PUZZLES\n{MONEY}", "SOME HARDER"),
        (f"{COLUMNS}\nFrom the paper", "From the paper"),
        (COLUMNS.replace("SEND", "SEND # odd(D)"), "odd(D)"),
        ("10. " + MOONS[4:], "10."),
    ],
)
def test_what_is_set_aside_is_shown(text, aside):
    assert any(aside in note for note in solekey.count(text).notes)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("TO + GO = OUT\n-\nI + BB = ILL", ["set-aside"]),
        ("A +\nTWO + TWO = FOUR", ["read-as-continued"]),
        ("COUNT -\nCOIN = SNUB", []),
        ("1,SEND,MORE,MONEY\n2,TO,GO,OUT", ["read-as-label", "read-as-bare-words"] * 2),
        ("A + B = C;\nD + E = F;", ["read-as-system"]),
        ("A + B = C,\nD + E = F,", ["read-as-separate"]),
        ("Sums,\nA + B = C,\nD + E = F,", []),
        ("TWO + TWO = FOUR\nO = 4", ["read-from-text"]),
        ("TWO + TWO = FOUR\nO = R", ["read-from-text"]),
        ("TWO + TWO = FOUR\nA < B", []),
        ("PUZZLE\n  SEND\n+ MORE\n------\n MONEY", ["read-as-arithmetic"]),
        ("  Easy\n  SEND\n+ MORE\n------\n MONEY", ["read-as-arithmetic"]),
        ("FORTY\n  TEN\n+ TEN\n-----\nSIXTY", []),
        ("TO + GO = OUT - easy", ["word-in-other-case"]),
        ("Easy - TO + GO = OUT", ["word-in-other-case"]),
        ("TO + GO = OUT // easy", ["word-in-other-case"]),
        ("A > B: C + D = E", ["read-as-sign"]),
        ("I + Bb = Ill", []),
        ("AB x C = DE; prime(AB)", []),
    ],
)
def test_a_doubtful_reading_has_its_finding(text, expected):
    assert [finding.type for puzzle in puzzles(text) for finding in puzzle.findings] == expected
    assert sum(len(solekey.count(draft).notes) for draft in solekey.read(text)) == len(expected)


def test_a_condition_under_a_drawing_is_solved_with_it():
    assert solekey.count(f"{SEE}\nS > 3").count == 1
    assert solekey.count(f"{SEE}\nS < 3").count == 0
    assert solekey.count("  ?\n+ 1\n---\n  A\n? > 7").count == 16


def test_a_top_row_that_ends_in_a_dot_is_no_list_number():
    assert solekey.solve("  1.\n+ 2A\n----\n  31\nA = 1").solutions[0].text.split()[0] == "10"
    with pytest.raises(solekey.PuzzleError, match="a row or a title"):
        solekey.solve("10.\nTEN\nTEN\n---\nSIXTY")


def test_an_equation_in_the_letter_x_is_no_row_of_signs():
    assert solekey.count("X / X = X").count == 1


def test_many_equations_under_a_drawing_are_all_its_conditions():
    [puzzle] = puzzles(PAIR + "\nC - B = A" * 9)
    assert len(puzzle.clues) == 10


def test_equations_that_or_joins_over_two_lines_are_one_puzzle():
    assert meaning("A + B = C or\nA - B = C") == meaning("A + B = C or A - B = C")


def test_a_banner_of_slashes_is_a_comment():
    assert meaning(f"{'/' * 80}\n// My sums\n{'/' * 80}\n{MONEY}") == meaning(MONEY)


@pytest.mark.parametrize("heading", ["Date:", "1)"])
def test_a_heading_with_an_empty_line_under_it_takes_no_row(heading):
    skeleton = "   ??7\n  × ?3\n------\n  1?8?\n  ??4\n------\n  ?8?1"
    assert solekey.count(f"{heading}\n\n{skeleton}").puzzle.numbers == solekey.count(skeleton).puzzle.numbers
