import random
import re
from dataclasses import replace
from math import prod
from threading import Event

import pytest
from conftest import ROOT, SAMPLES
from slow_cases import slow_after
from step_checker import Checker

import solekey
from solekey.explain.arithmetic.route.board import GivenUpError
from solekey.explain.arithmetic.route.head_start import head_start
from solekey.explain.arithmetic.route.rules import Rulebook
from solekey.explain.arithmetic.route.writing_up import Writer
from solekey.explain.arithmetic.steps import digit_grade, digit_hint, digit_steps
from solekey.model.deadline import Deadline
from solekey.model.deductions import Searched
from solekey.model.errors import UndecidedError
from solekey.present.wording.steps.digit_steps import StepWording
from solekey.solvers.digit_problem import DigitProblem

MONEY = "SEND + MORE = MONEY"
TRADITIONAL = [line for line in (ROOT / "puzzles/classics.txt").read_text().splitlines() if "=" in line]
LAYOUTS = sorted(path.name for path in (SAMPLES / "layouts").iterdir())


def found(steps):
    return {name: digit for step in steps for name, digit in step.finds.items()}


def shared_digits(source, **options):
    """What every solution agrees on, but for the givens."""
    result = solekey.solve(source, **options)
    solutions = result.solutions if result.verdict == "unique" else list(solekey.solutions(source, **options))
    puzzle = solutions[0].puzzle
    given = {given.symbol for given in puzzle.givens}
    digits = zip(puzzle.symbols, map(set, zip(*(solution.spelling for solution in solutions))))
    return {puzzle.name_of(s): puzzle.value_of(min(each)) for s, each in digits if len(each) == 1 and s not in given}


def checked_steps(source, **options):
    result = solekey.solve(source, steps=True, **options)
    Checker(result.puzzle).check(result.steps)
    assert found(result.steps) == shared_digits(source, **options)
    return result.steps


def arguments_for(source, **options):
    result = solekey.solve(source, **options)
    return DigitProblem(result.puzzle), result.solutions[0].spelling, result.verdict == "unique", Deadline()


def hint(source, **options):
    problem, *rest = arguments_for(source, **options)
    step = digit_hint(problem, *rest)
    return step and StepWording(problem.puzzle).worded(step)


def grade(source):
    problem, key, _, deadline = arguments_for(source)
    return digit_grade(problem, key, deadline)


def searches(steps):
    return [step for step in steps if isinstance(step.reason[-1].reason, Searched)]


def random_puzzle(seed):
    """A true sum, difference or product with its digits hidden, and its base."""
    rng = random.Random(seed)
    base = rng.choice([5, 7, 10, 10, 10])
    a, b, c = (rng.randrange(base, base ** rng.randint(2, 4)) for _ in range(3))
    digit = rng.randrange(2, base)
    form, numbers = rng.choice(
        [
            ("{} + {} = {}", (a, b, a + b)),
            ("{} + {} + {} = {}", (a, b, c, a + b + c)),
            ("{} - {} = {}", (a + b, a, b)),
            ("{} + {} - {} = {}", (a + c, b, c, a + b)),
            ("{} * {} = {}", (a, digit, a * digit)),
            ("{} * {} = {}", (a, b, a * b)),
            ("{} + {} = {}; {} < {}", (a, b, a + b, a, a + b)),
        ]
    )
    marks = rng.sample("ABCDEFGHJK", base)
    marks[rng.randrange(base)] = "?" if seed % 3 == 0 else "Z"

    def word(number):
        return (word(number // base) if number >= base else "") + marks[number % base]

    return form.format(*map(word, numbers)), base


@pytest.mark.parametrize("puzzle", slow_after(5, TRADITIONAL))
def test_each_step_of_a_traditional_puzzle_follows_from_what_it_cites(puzzle):
    steps = checked_steps(puzzle)
    if set(puzzle).isdisjoint("*/!"):
        assert not searches(steps)


@pytest.mark.parametrize("name", slow_after(4, LAYOUTS))
def test_each_step_through_a_drawing_follows_from_what_it_cites(name):
    assert checked_steps(SAMPLES / "layouts" / name)


@pytest.mark.parametrize("seed", range(20))
def test_each_step_of_a_random_puzzle_follows_from_what_it_cites(seed):
    puzzle, base = random_puzzle(seed)
    checked_steps(puzzle, base=base)
    step, shared = hint(puzzle, base=base), shared_digits(puzzle, base=base)
    assert bool(step) == bool(shared)
    if step:
        assert len(step.finds) == 1
        assert step.finds.items() <= shared.items()


def test_the_checker_refuses_a_step_that_does_not_follow():
    result = solekey.solve(MONEY, steps=True)
    steps = result.steps
    zero = next(index for index, step in enumerate(steps) if "o" in step.finds)
    for change in ({"uses": ()}, {"finds": {"o": 2}}, {"columns": (1,)}, {"rules_out": {"d": [2]}}):
        with pytest.raises(AssertionError, match="unproved"):
            Checker(result.puzzle).check([*steps[:zero], replace(steps[zero], **change)])


def test_the_checker_refuses_a_case_that_is_missing_or_does_not_fail():
    result = solekey.solve("DONALD + GERALD = ROBERT", steps=True)
    at, split = next((index, step) for index, step in enumerate(result.steps) if step.cases)
    first, *others = split.cases
    for cases in (others, [first._replace(steps=first.steps[:-1]), *others]):
        with pytest.raises(AssertionError, match=r"unproved|no contradiction"):
            Checker(result.puzzle).check(
                [*result.steps[:at], replace(split, cases=tuple(cases)), *result.steps[at + 1 :]]
            )


def test_send_more_money_is_short():
    steps = solekey.solve(MONEY, steps=True).steps
    assert len(steps) == 6 and not any(step.cases for step in steps)
    assert (steps[0].finds, steps[0].where, steps[0].columns) == ({"m": 1}, "the ten-thousands", (5,))
    assert steps[0].because.startswith("Two four-digit numbers add up to less than 20000")


def test_a_link_between_letters_is_stated_once_and_then_used():
    texts = [step.because for step in solekey.solve(MONEY, steps=True).steps]
    assert [number for number, text in enumerate(texts, 1) if "leaves N = E + 1" in text] == [3]
    assert [number for number, text in enumerate(texts, 1) if "As N = E + 1, " in text] == [5, 6]


@pytest.mark.parametrize(
    ("puzzle", "reason"),
    [
        ("ABC * D = ABC; A + A = B; B + A = C; C < 7", "Only times 1 leaves a number as it is"),
        ("6?? * ? = ??6", "Times 1 copies the number"),
        ("68 * ? = 1?6", "Only 68 × 2 = 136 fits"),
        ("DONALD + GERALD = ROBERT", "E is 0 with no carry, or 9 with one"),
        ("FORTY + TEN + TEN = SIXTY", "at most 29, which carries 2"),
    ],
)
def test_the_reasons_that_people_use(puzzle, reason):
    assert " ".join(step.because for step in checked_steps(puzzle)).count(reason) == 1


@pytest.mark.parametrize("puzzle", ["?A * D = D2", "B? * ? = 2E"])
def test_times_1_may_copy_a_printed_digit_to_a_letter(puzzle):
    assert "times 1 the same" not in " ".join(step.because for step in checked_steps(puzzle))


def test_an_empty_column_is_told_in_words():
    steps = solekey.solve("AB + CD = EFAB", steps=True).steps
    assert steps[-1].because.startswith("Two two-digit numbers add up to at most 198, so E = 0")


def test_a_hint_uses_a_link_too():
    assert "As N = E + 1 in the hundreds, R + carry = 9" in hint(MONEY, given="m=1 o=0 s=9").because


def test_a_row_of_a_table_says_what_clashes():
    steps = checked_steps("CROSS + ROADS = DANGER")
    clashes = [case.clash for step in steps for case in step.cases if not case.steps[-1].cases]
    assert clashes
    assert all(re.search(r"\d|the same", clash) and not re.search(r"-\d|be \d\d", clash) for clash in clashes)


@pytest.mark.parametrize("puzzle", TRADITIONAL[:5])
def test_every_step_finds_a_digit_or_is_used(puzzle):
    steps = solekey.solve(puzzle, steps=True).steps
    used = {number for step in steps for number in step.uses}
    assert all(step.finds or number in used for number, step in enumerate(steps, 1))


def test_steps_start_from_the_givens():
    assert "m" not in found(checked_steps(MONEY, given="m=1 d=7"))


def test_a_hint_gives_one_letter_and_only_what_is_forced():
    step = hint(MONEY, given="m=1")
    assert (step.finds, step.uses) == ({"o": 0}, ())
    assert hint("TWO + TWO = FOUR").finds == {"f": 1}
    assert hint("TWO + TWO = FOUR", given="f=1") is None


def test_a_hint_holds_the_deductions_that_lead_up_to_it():
    step = hint(MONEY, given="m=1 o=0")
    assert step.finds == {"s": 9}
    assert "The hundreds: " in step.because
    assert not {"9", "0"} & set(step.nudge)


HARD_SUMS = ["GRAVE + PURSE + SPEAR = CAMPUS", "WRITE + TREAT + WHALE = PATROL", "BINARY + NORMAL + ONION = CLINIC"]


@pytest.mark.parametrize("puzzle", HARD_SUMS)
def test_a_hint_that_needs_a_search_first_rules_out_what_it_can(puzzle):
    problem, _, _, deadline = arguments_for(puzzle)
    book, digits = Rulebook(problem.puzzle, deadline), shared_digits(puzzle)
    steps = list(map(StepWording(problem.puzzle).worded, Writer(book).steps(head_start(book, digits, deadline))))
    Checker(problem.puzzle).check(steps)
    [(letter, digit)] = steps[-1].finds.items()
    left = steps[-1].reason[-1].facts.narrowed[letter]
    ruled_out = {value for step in steps[:-1] for value in step.rules_out.get(letter, ())}
    assert digit == digits[letter] and digit in left
    assert set() < set(range(10)) - set(left) <= ruled_out

    step = hint(puzzle)
    assert len(step.finds) == 1 and step.finds.items() <= digits.items()
    assert "full search" in step.because


DIVISION = "       PH\n    -----\nHOT)SWEEP\n    SPAO\n    ----\n     AAPP\n     AAJS\n     ----\n       PE"


def test_a_subtraction_is_added_back_and_no_carry_has_a_code():
    text = " ".join(step.because for step in checked_steps(DIVISION))
    assert text.count("Read it as the addition SPAO + AAP = SWEE.") == 1 and "carr" in text
    assert not re.search(r"\bc\d|[A-Z]0", text)


@pytest.mark.parametrize("puzzle", slow_after(3, [*TRADITIONAL, DIVISION]))
def test_a_hint_is_short_whatever_is_known(puzzle):
    pairs = list(solekey.solve(puzzle).solutions[0].key.items())
    for known in range(0, len(pairs), 2):
        step = hint(puzzle, given=dict(pairs[:known]))
        assert 0 < len(re.findall(r"\w+", step.because)) <= 60


def test_a_hint_that_needs_cases_says_what_to_try_and_to_watch():
    step = hint("CROSS + ROADS = DANGER", given="d=1")
    assert re.fullmatch(r"Try [A-Z], which may be [\d, or]+: .+ the units\. Watch the [a-z-]+\.", step.nudge)


@pytest.mark.parametrize("seed", range(20))
def test_each_step_to_a_contradiction_follows_from_what_it_cites(seed):
    rng = random.Random(seed)
    while True:
        words = ["".join(rng.choices("ABCD", k=rng.randint(2, 3))) for _ in range(3)]
        result = solekey.solve("{} + {} = {}".format(*words), steps=True)
        if result.verdict == "none":
            break
    assert result.steps
    Checker(result.puzzle).check(result.steps, refutes=True)


@pytest.mark.parametrize("given", ["a=0", "a=1 b=1"])
def test_givens_that_break_a_rule_need_no_steps(given):
    result = solekey.solve("AB + BA = CC", steps=True, given=given)
    assert (result.verdict, result.steps) == ("none", [])


def test_a_total_is_called_too_short_only_if_it_is():
    assert "too short" in solekey.solve("ABC + DEF = GH").reason
    assert "too long" in solekey.solve("A + B = CDE").reason
    assert "too short" not in solekey.solve("ONE + NIL = ONE").reason


def test_the_work_of_a_grade_can_be_capped_and_the_cap_changes_no_grade():
    problem, key, _, deadline = arguments_for("DONALD + GERALD = ROBERT")
    with pytest.raises(GivenUpError):
        digit_grade(problem, key, deadline, most_work=100)
    assert digit_grade(problem, key, deadline, most_work=10**6) == digit_grade(problem, key, deadline)


def test_grades_rise_with_the_effort():
    easy, medium, hard = map(grade, ["TO + GO = OUT", MONEY, "SATURN + URANUS + NEPTUNE + PLUTO = PLANETS"])
    assert easy.effort < medium.effort < hard.effort
    assert (easy.grade, medium.grade) == (1, 2) and hard.grade > 2


def test_the_deadline_is_kept():
    cancel = Event()
    cancel.set()
    problem, key, unique, _ = arguments_for(MONEY)
    with pytest.raises(UndecidedError):
        list(digit_steps(problem, key, unique, Deadline(cancel=cancel)))


def test_a_puzzle_whose_cases_would_run_to_pages_gets_one_step_that_says_so():
    steps = checked_steps("NORTH / SOUTH = EAST / WEST")
    (search,) = searches(steps)
    assert "full search" in search.because


def test_the_arithmetic_that_the_text_spells_out_is_right():
    def value(side):
        return sum(prod(map(int, term.split(" × "))) for term in side.split(" + "))

    def sums(steps):
        for step in steps:
            for ways in re.findall(r"(?:Only|That leaves) (\d[^.]+?)(?: fits)?, so", step.because):
                yield from re.split(", | or ", ways)
            for case in step.cases:
                yield from sums(case.steps)

    spelt = [way.split(" = ") for puzzle in TRADITIONAL[:6] for way in sums(solekey.solve(puzzle, steps=True).steps)]
    assert spelt
    assert all(value(left) == value(right) for left, right in spelt)


def test_text_and_json_show_the_cases_and_what_is_used():
    result = solekey.solve("DONALD + GERALD = ROBERT", steps=True)
    step, record = next(pair for pair in zip(result.steps, result.to_dict()["steps"]) if pair[0].cases)
    ((name, value),) = record["cases"][0]["suppose"].items()
    assert record["finds"][name] != value
    assert record["uses"] == list(step.uses) != []
    assert record["cases"][0]["steps"][0]["because"] == step.cases[0].steps[0].because
    first = step.cases[0]
    assert re.search(f"{first.supposing} +{first.forces} +{first.clash}", str(result))
    in_full = " ".join(str(solekey.solve("DONALD + GERALD = ROBERT", all_cases=True)).split())
    assert first.steps[-1].because in in_full and first.steps[-1].because not in " ".join(str(result).split())
    assert "\n" not in step.because


def test_blanks_are_named_by_their_place_and_numbered_only_to_be_typed():
    result = solekey.solve("?7 + 2? = 61", steps=True)
    text = " ".join(str(result).split())
    assert "the second number's last digit is 4" in text and "the first number's first digit is 3" in text
    assert [step.finds for step in result.steps] == [{"?1": 3}, {"?2": 4}]
    assert not re.search(r"\?[12]", text + str(solekey.hint("?7 + 2? = 61")))
    lines = [line.split() for line in str(solekey.hint("?7 + 2? = 61", level=2)).splitlines()]
    assert ["?1", "7"] in lines
    assert ["+", "2", "?2"] in lines
    assert "?1" not in str(solekey.solve("?7 + 2? = 61"))
