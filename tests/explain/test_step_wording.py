"""What the steps print is true, and enough, for a reader who has only the text."""

import re
from functools import cache
from itertools import product
from math import prod

import pytest
from slow_cases import slow_after
from test_digit_steps import DIVISION, MONEY, TRADITIONAL, hint

import solekey
from solekey.model.deductions import is_carry

DIGITS = set(range(10))
PRODUCT = "   SONG\n×   POP\n-------\n  GTOOG\n VGGNJ\nGTOOG\n-------\nGLNYSNG"
CROSS, DONALD = "CROSS + ROADS = DANGER", "DONALD + GERALD = ROBERT"
OTHERS = ["IDEA + SEAL = STAFF", "CURVE + RULER + CREEP = PUZZLE", "ELF + MUMMY + RYU = GNOME"]
PUZZLES = [CROSS, DONALD, PRODUCT, *OTHERS, DIVISION, *(each for each in TRADITIONAL if set(each).isdisjoint("*/!"))]
LIST = r"\d+(?:(?:, | or | and )\d+(?! (?:is|are) taken))*"
TERM = r"(?:\d+ × )?[A-Z](?: × [A-Z])?|carry(?! out)|\d+"


@cache
def steps_of(puzzle):
    return solekey.solve(puzzle, steps=True).steps


def walk(steps, known):
    """Each step, with the digits found before it, and the case that it ends if it ends one."""
    for step in steps:
        yield step, known, None
        for case in step.cases:
            inside = known | {name: value for name, value in case.suppose.items() if not is_carry(name)}
            yield from walk(case.steps, inside)
            for inner in case.steps:
                inside = inside | inner.finds
            yield case.steps[-1], inside, case
        known = known | step.finds


def text_of(puzzle):
    return " ".join(step.because for step, _, case in walk(steps_of(puzzle), {}) if not case)


def numbers_in(text):
    return list(map(int, re.findall(r"\d+", text)))


def allowed(name, values, text):
    """The values that the words of `text` leave to a letter or a carry."""
    values = set(values)
    if re.search(rf"\b{name}(?:(?:, | and )[A-Z])* cannot be 0", text):
        values -= {0}
    for kind, listed in re.findall(
        rf"\b{name} (?:is|=) (at most |at least |from \d+ to |not |odd|even|)({LIST})?", text
    ):
        named = numbers_in(kind + " " + listed)
        tests = {
            "at most ": lambda value, named=named: value <= named[0],
            "at least ": lambda value, named=named: value >= named[0],
            "from": lambda value, named=named: named[0] <= value <= named[1],
            "not ": lambda value, named=named: value not in named,
            "odd": lambda value: value % 2,
            "even": lambda value: not value % 2,
            "": named.__contains__,
        }
        values = set(filter(tests["from" if kind.startswith("from") else kind], values))
    return values


def fillings(choices):
    for values in product(*choices.values()):
        digits = [value for name, value in zip(choices, values) if len(name) == 1]
        if len(set(digits)) == len(digits):
            yield dict(zip(choices, values))


def total(side, values):
    return sum(times * prod(values[name] for name in names) for times, names in side)


@pytest.mark.parametrize("puzzle", slow_after(6, PUZZLES))
def test_the_digits_left_are_those_not_taken_and_none_of_them_fits(puzzle):
    checked = 0
    for step, known, case in walk(steps_of(puzzle), {}):
        free = DIGITS - set(known.values())
        for listed in re.findall(r"the digits left \(([\d, ]+)\)", case.clash if case else ""):
            assert set(numbers_in(listed)) == free, case.clash
        argument = step.reason[-1]
        equation = getattr(argument.reason, "equation", None)
        if not case or not equation or " fails for " not in case.clash:
            continue
        limits = case.clash.partition(" fails for ")[2]
        choices = {name: allowed(name.upper(), free, limits) for name in equation.unknowns if not is_carry(name)}
        for name in filter(is_carry, equation.unknowns):
            choices[name] = argument.facts.narrowed.get(name, argument.carries[name].values)
        assert all(total(equation.left, each) != total(equation.right, each) for each in fillings(choices)), case.clash
        checked += 1
    assert checked or puzzle not in (CROSS, DONALD)


@pytest.mark.parametrize("puzzle", slow_after(6, PUZZLES))
def test_a_bound_follows_from_the_grounds_beside_it(puzzle):
    bound = rf"(?:^|\. |and )((?:{TERM})(?: \+ (?:{TERM}))*) is at (most|least) (\d+) \(([^)]+)\)"
    checked = 0
    for step, _, case in walk(steps_of(puzzle), {}):
        for side, end, limit, grounds in [] if case else re.findall(bound, step.because):
            taken = re.search(r"([\d, and]+) (?:is|are) taken", grounds.rpartition(", and ")[2])
            free = DIGITS - set(numbers_in(taken[1] if taken else ""))
            choices = {name: allowed(name, free, grounds) for name in re.findall("[A-Z]", side)}
            if "carry" in side:
                carries = step.reason[0].carries.values()
                carry = next(each for each in carries if each.column == step.columns[0] - 1)
                choices["carry"] = allowed("carry in", carry.values, grounds)
            terms = [term.split(" × ") for term in side.split(" + ")]
            totals = [sum(prod(int(each.get(n, n)) for n in term) for term in terms) for each in fillings(choices)]
            reached = max(totals) if end == "most" else min(totals)
            assert reached <= int(limit) if end == "most" else reached >= int(limit), step.because
            # Where letters must differ from one another, the best digits may not be worth working out.
            assert reached == int(limit) or len(choices.keys() - {"carry"}) > 1, step.because
            checked += 1
    assert checked or puzzle != DONALD


@pytest.mark.parametrize("puzzle", slow_after(6, PUZZLES))
def test_a_column_is_worked_with_no_value_that_is_untold(puzzle):
    for step, _, _ in walk(steps_of(puzzle), {}):
        for argument in step.reason:
            if len(argument.place.equations) == 1 and not argument.facts.link:
                left, right = (
                    {name for term in side for name in term.unknowns} for side in argument.place.equations[0]
                )
                gone = (left ^ right) - {*argument.reason.equation.unknowns, *argument.facts.known}
                # Times 0 takes a letter with it.
                assert not gone or 0 in argument.facts.known.values(), step.because


@pytest.mark.parametrize("puzzle", slow_after(6, PUZZLES))
def test_nothing_is_said_twice_in_a_row(puzzle):
    assert not re.search(r"(?:, |so )(\w = \d)\. So \1\.|Only (?:(\d+) = \2(?:, | or )?)+ fits", text_of(puzzle))


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (PRODUCT, "O × 6 + carry ends in O, so 5 × O + carry ends in 0. 5 × O can only end in 0 or 5"),
        ("ONE + ONE = THREE", "Two three-digit numbers add up to at most 1998, so T = 0"),
        (MONEY, "D + E can only be 5 + 7 = 12, 6 + 7 = 13, 7 + 5 = 12 or 7 + 6 = 13"),
    ],
)
def test_a_step_gives_its_reason(puzzle, words):
    assert words in text_of(puzzle)


def test_a_row_that_stands_twice_is_worked_once():
    assert not any("third product" in step.where for step, _, _ in walk(steps_of(PRODUCT), {}))


def test_a_hint_starts_where_its_nudge_does():
    step = hint(MONEY, given="m=1 o=0 s=9 r=8")
    assert step.nudge.startswith("Start with the hundreds")
    assert step.because.startswith("Some work on the hundreds") and "N = E + 1 in the hundreds" in step.because


def test_a_hint_keeps_a_reason_before_the_carry_of_a_filled_column():
    assert "With no carry, E and N would be the same" in hint(MONEY, given="m=1 o=0 s=9").because
