"""A question as it is pasted from an exam sheet or a forum is taken whole."""

import json

import pytest
from conftest import SAMPLES, parse, types

import solekey
from solekey import PuzzleError

CASES = [json.loads(line) for line in (SAMPLES / "pasted.jsonl").read_text(encoding="utf-8").splitlines()]
FOUR = "TWO + TWO = FOUR"


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_samples(case):
    results = list(solekey.batch(case["text"]))
    if case.get("refused") or (case.get("or_error") and results[0].verdict == "error"):
        assert [result.verdict for result in results] == ["error"]
        return
    assert len(results) == case.get("results", 1)
    first = results[0]
    if "factorial" in case.get("or_mentions", ""):
        assert "factorial" in first.notes[0]
        return
    shown = " ".join(each.text.replace(" ", "") + " ".join(each.words) for each in first.solutions)
    assert all(part in shown for part in case.get("shows", []))
    assert list(first.answers.values()) == ([[case["answer"]]] if "answer" in case else [])
    assert "count" not in case or solekey.count(case["text"]).count == case["count"]


@pytest.mark.parametrize(
    ("text", "file"),
    [
        ("Can you solve SEND + MORE = MONEY?", "SEND + MORE = MONEY"),
        ("Try this - SEND + MORE = MONEY - it is fun", "SEND + MORE = MONEY"),
        ("SEND + MORE = MONEY (Dudeney, 1924)", "SEND + MORE = MONEY"),
        ("In SEND + MORE = MONEY, O = 0. Find Y.", "given: o=0\nask: Y\nSEND + MORE = MONEY"),
        ("已知ABC+CBA=DDD，求A+B+C", "ask: A+B+C\nABC+CBA=DDD"),
        ("Wenn AB + BA = CC ist und A = 3, wie groß ist B?", "given: a=3\nask: B\nAB + BA = CC"),
        ("Se AB + BA = CC e A > 3, quanto vale A+B?", "ask: A+B\nAB + BA = CC; A > 3"),
        ("Find A if AB + C = DE, and also AB - C = FG.", "AB + C = DE; AB - C = FG"),
        ("Solve in base 8: TO + GO = OUT", "base: 8\nTO + GO = OUT"),
        ("TO + GO = OUT\nWork in base 8.", "base: 8\nTO + GO = OUT"),
        (f"Se {FOUR}, con O = 4 e T = 7, quanto vale W?", f"given: o=4 t=7\nask: W\n{FOUR}"),
        ("Solve FORTY + TEN\n+ TEN = SIXTY for me", "FORTY + TEN + TEN = SIXTY"),
        ("Please solve TO\n+ GO = OUT.", "TO + GO = OUT"),
        (f"Given that {FOUR}, find F +\nT.", f"ask: F + T\n{FOUR}"),
        ("Please solve FORTY +\nTEN + TEN = SIXTY", "FORTY + TEN + TEN = SIXTY"),
        ("We were given CROSS + ROADS =\nDANGER and no hint.", "CROSS + ROADS = DANGER"),
        (f"If {FOUR}, then F + O\n+ U + R = ?", f"ask: F + O + U + R\n{FOUR}"),
        ("It is FORTY + TEN + TEN = SIXTY, but I\nkeep getting stuck.", "FORTY + TEN + TEN = SIXTY"),
        (f"{FOUR} - 5 points", FOUR),
        (f"Try **{FOUR}** today", FOUR),
        (f"If {FOUR}, W = ?", f"ask: W\n{FOUR}"),
        (f"{FOUR}\nNote that O = 4 is not allowed.", FOUR),
        (f"{FOUR}\nIs O = 4?", FOUR),
        (f"{FOUR}\nWhat is left if O = 4?", f"given: o=4\n{FOUR}"),
        (f"{FOUR}\nF+U+R = ?", f"ask: F+U+R\n{FOUR}"),
        (f"{FOUR}\nWhich is right?\na) O = 4\nb) O = 5", FOUR),
        (f"{FOUR}\nIt is known that R = 4 or R = 6.", f"{FOUR}; R = 4 or R = 6"),
    ],
)
def test_it_is_written_back_in_the_usual_form(text, file):
    assert solekey.export(text, "text") == solekey.export(file) == f"{file}\n"
    assert solekey.solve(text).notes


@pytest.mark.parametrize("condition", ["T = 7 or 8", "T = 7, 8 or 9", "T, W > 3"])
def test_half_a_condition_is_never_used(condition):
    with pytest.raises(PuzzleError, match="write"):
        solekey.solve(f"If {FOUR} and {condition}, find O.")


def test_a_factorial_at_the_end_of_a_sentence_is_pointed_out():
    assert "read-as-sign" in types(solekey.solve("Can you solve AB + BA = CC!"))


def test_a_sheet_of_questions_keeps_each_one_to_itself():
    sheet = (
        "1. In base 8, TO + GO = OUT. What is T + O?\n(A) 1\n(B) 3\n\n"
        "2. Letters are digits.\n\n  TWO\n+ TWO\n-----\n FOUR\n\nIf O = 4, what is the value of W?\n(A) 1\n(B) 3\n\n"
        "3. Given that AB x 3 = CAB, find A + B + C.\nA. 3   B. 6   C. 9\n"
    )
    results = list(solekey.batch(sheet))
    assert [result.answers for result in results] == [{"T + O": ["3"]}, {"W": ["3"]}, {"A + B + C": ["6"]}]
    assert [(result.rules, result.givens) for result in results] == [({"base": 8}, {}), ({}, {"o": 4}), ({}, {})]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("FORTY TEN + TEN = SIXTY", "operator between"),
        ("Solve FORTY + TEN TEN + TEN = SIXTY now", "operator between"),
        ("$SEND+MORE=MONEY$", "LaTeX.*as in AB / C"),
        (r"AB \times C = DE", "LaTeX"),
        ("EVE\n--- = .TALK\nDID", "stacked fraction.*EVE / DID"),
        ("AB\n-- + C = D\nEF", "stacked fraction"),
        ("AB2 = CAB", r"write it as AB\^2"),
        ("A2 + B2 = C2", r"write it as A\^2"),
        ("Dear Sam,\nThank you for the seeds.\nlove from kim\nSee you at ten - or so.", "no puzzle"),
    ],
)
def test_what_is_refused_is_told_once(text, cause):
    (draft,) = solekey.read(text)
    with pytest.raises(PuzzleError, match=cause):
        solekey.solve(draft)


def test_a_reading_that_solving_chose_says_so():
    assert "chosen-by-solving" in types(solekey.solve("MRHH/TU=MT-UGI=HUH-HUH"))
    assert "chosen-by-solving" not in types(solekey.solve("A*B=C; A=2"))


def test_look_alikes_are_one_letter_in_givens_too():
    result = solekey.solve("ОДИН + OДИН = МНОГО", given="O=6")
    assert result.verdict == "unique" and "Latin O" in result.notes[0]
    assert parse(*solekey.read("A + Б = Ж")).letters == "aбж"


SYSTEM = "A + B = C\nA - B = D\nC * D = 21\n"


def test_together(cli, file):
    expected = solekey.solve("A + B = C; A - B = D; C * D = 21").solutions[0].key
    assert solekey.solve(SYSTEM, together=True).solutions[0].key == expected
    assert solekey.solve(f"together: yes\n{SYSTEM}").solutions[0].key == expected
    assert [result.count for result in solekey.batch(SYSTEM.splitlines(), "count", together=True)] == [1]
    assert cli("count", *SYSTEM.splitlines(), "--together")[:2] == (0, "1\n")
    assert cli("prove", file(SYSTEM), "--together")[0] == 0
    assert solekey.count("  A\n+ B\n---\n  C\n\nA - B = D\nC * D = 21", together=True).count == 1
    with pytest.raises(PuzzleError, match="two values of 'base'"):
        solekey.solve("base: 8\nA + B = C\nbase: 9\nA - B = D", together=True)


@pytest.mark.parametrize(
    ("text", "told"),
    [(SYSTEM, "have one solution"), ("A + B = C\nC + B = A", "have no solution"), ("A + A = 8\nA + B = C", "several")],
)
def test_together_is_offered(cli, file, text, told):
    out = cli(file(text))[1]
    assert told in out and "add --together" in out


def test_together_is_not_offered_for_puzzles_that_are_each_settled(cli):
    assert "together" not in cli("TO + GO = OUT", "SEND + MORE = MONEY")[1]
