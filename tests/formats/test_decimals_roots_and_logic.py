"""Decimals, roots, digit sums and logic as people write them. The oracle has their meaning in depth."""

import pytest

import solekey

COLUMNS = "  M.GG\n+ M.MP\n------\n  G.PG"
WRITTEN = [
    ("M.GG + M.MP = G.PG", ["3.77 + 3.30 = 7.07"]),
    (COLUMNS, ["  3.77\n+ 3.30\n------\n  7.07"]),
    (" A.B\nx  B\n----\n 7.B", [" 1.5\nx  5\n----\n 7.5", " 7.1\nx  1\n----\n 7.1"]),
    ("0.AB = 1 / 4", ["0.25 = 1 / 4"]),
    ("EVE / DID = .(TALK)", ["212 / 606 = .(3498)", "242 / 303 = .(7986)"]),
    ("A.B(C) x 6 = 7", []),
    ("A.A(B) x 6 = 7", ["1.1(6) x 6 = 7"]),
    ("√CAB = AB", ["√625 = 25"]),
    ("2 x Sqrt(CAB) = AB + AB", ["2 x sqrt(625) = 25 + 25"]),
    ("CAB**0.5 == AB", ["625**0.5 == 25"]),
    ("ABC^(2/3) = BC", ["125^(2/3) = 25"]),
    ("cbrt(ABC) = digitsum(ABC)", ["cbrt(512) = digitsum(512)"]),
    ("digitsum(A.BB) = 1", ["digitsum(1.00) = 1"]),
    ("AxB = 6 and not (A < 3 || B = 1)", ["3x2 = 6 and not (3 < 3 || 2 = 1)"]),
    ("A = 1 && B = 2 || A = 3 && B = 4", ["1 = 1 && 2 = 2 || 1 = 3 && 2 = 4", "3 = 1 && 4 = 2 || 3 = 3 && 4 = 4"]),
    ("OR + OR = 24 OR OR = 0", ["12 + 12 = 24 or 12 = 0"]),
    ("NOT x 2 = 246", ["123 x 2 = 246"]),
    ("2 x AND -1 = 245", ["2 x 123 -1 = 245"]),
]


@pytest.mark.parametrize(("text", "expected"), WRITTEN)
def test_it_is_solved_and_written_back(text, expected):
    result = solekey.solve(text, steps=True)
    assert len(result.notes) == result.puzzle.drawn
    for source in (text, solekey.board(text).file):
        assert sorted(each.text.replace("×", "x") for each in solekey.solutions(source)) == expected
    for filled in expected:
        assert solekey.verify(text, answer=filled).passed


@pytest.mark.parametrize("text", [COLUMNS, "√CAB = AB", "digitsum(A * A) = 13 or not prime(A + 1) and A = 7"])
def test_a_certificate_is_made_and_audited(text, tmp_path):
    assert solekey.prove(text, certificate=tmp_path / "proof").passed
    assert solekey.audit(tmp_path / "proof").passed


def test_the_rule_on_zeros_is_about_the_part_before_the_point():
    assert solekey.count(".AB * 20 = 1").count == 1
    assert solekey.count("A.B * 2 = 1").count == 0
    assert solekey.count("A.B * 2 = 1", lone_zero=True).count == 1
    assert solekey.count("AC.B * 2 = 3", lone_zero=True).count == 0


def test_an_undefined_comparison_fails_with_or_without_not():
    assert solekey.count("A = 0 or 6 / A = 2", lone_zero=True).count == 2
    assert solekey.count("not 6 / A = 2", lone_zero=True).count == 8


def test_a_number_with_only_large_factors_is_not_prime():
    # 10403 is 101 × 103.
    assert solekey.count("not prime(1040A) and A = 3", sieve=False).count == 1


def test_dots_out_of_line_are_blanks():
    assert solekey.solve("  A.1\n+ .B2\n-----\n  C33").puzzle.blanks


def test_questions():
    answers = solekey.solve("√CAB = AB", ask=["√AB", "√C", "digitsum(AB * C)", "A.B"]).answers
    assert answers == {"√AB": ["5"], "√C": ["irrational"], "digitsum(AB * C)": ["6"], "A.B": ["5/2"]}


def test_labels_have_no_spare_spaces():
    clues = solekey.solve("(A + B!) = C!; D = √(.B(C)) + √A + A or not (A != B)").puzzle.clues
    assert [clue.label for clue in clues] == ["(a + b!) = c!", "d = √(.b(c)) + √a + a OR NOT (a != b)"]


@pytest.mark.parametrize(
    "text", ["A.B.C = D", "A + . = B", "A.(B + C) = D", "√ = A", "A = B or", "A^0.1234 = B", "A | B = C"]
)
def test_what_is_malformed_is_refused(text):
    with pytest.raises(solekey.PuzzleError):
        solekey.solve(text)


@pytest.mark.parametrize("text", ["A + B = 3 or\nA + B = 17", "A + B = 3\n  or A + B = 17", "A + B = 3 ||\nA + B = 17"])
def test_a_line_may_break_at_or(text):
    assert solekey.count(text).count == 4


def test_a_line_may_end_or_start_in_the_word_or():
    assert len(list(solekey.batch(["A + B = OR\nOR + A = BB"]))) == 2


def test_a_list_number_that_could_start_a_decimal_is_pointed_out():
    assert "'1.'" in solekey.solve("1.AB * 4 = CD").notes[0]
    assert solekey.solve("(1.AB) * 4 = 5").solutions[0].text == "(1.25) * 4 = 5"


def test_the_rules_on_digits_need_no_colon():
    assert solekey.count("Digits 1 to 6\nAB * C = DEF").count == 1
    assert solekey.count("shared digits\nAB + BA = CDC").count == 8
