"""Seeded puzzles in every layout, with any spelling of each sign and blank, beside any title, label and remark."""

import random
import re

import pytest
from conftest import parse

import solekey
from solekey.formats.arithmetic.characters import SPELLINGS
from solekey.formats.arithmetic.clues.equations import ParsedClues
from solekey.formats.arithmetic.clues.plain_sums import plain_sum
from solekey.formats.arithmetic.readings.typed import typed_readings
from solekey.formats.arithmetic.tokens import tokens_of
from solekey.formats.text import Line

# Templates, in which the digits become letters and blanks. Each gives its drawing, and the same as typed equations.
LETTERS = "ABCDEFGHJK"


def aligned(rows):
    """Each row is its sign, its number and its shift, or else a rule."""
    width = max(len(str(row[1])) + row[2] for row in rows if row != "-") + 2
    return ["-" * width if row == "-" else row[0] + f"<{row[1]}>".rjust(width + 1 - row[2]) for row in rows]


def column_sum(rng):
    terms = [rng.randrange(100, 999) for _ in range(rng.randint(2, 3))]
    rows = [*((" ", term, 0) for term in terms[:-1]), ("+", terms[-1], 0), "-", (" ", sum(terms), 0)]
    return aligned(rows), " + ".join(f"<{term}>" for term in terms) + f" = <{sum(terms)}>"


def difference(rng):
    low, high = rng.randrange(100, 499), rng.randrange(600, 999)
    return aligned([(" ", high, 0), ("-", low, 0), "-", (" ", high - low, 0)]), f"<{high}> - <{low}> = <{high - low}>"


def product(rng):
    top, by = rng.randrange(100, 999), rng.randrange(2, 9)
    return aligned([(" ", top, 0), ("×", by, 0), "-", (" ", top * by, 0)]), f"<{top}> × <{by}> = <{top * by}>"


def long_multiplication(rng):
    top, tens, units = rng.randrange(100, 999), rng.randint(2, 9), rng.randint(2, 9)
    by = 10 * tens + units
    rows = [(" ", top, 0), ("×", by, 0), "-", (" ", top * units, 0), (" ", top * tens, 1), "-", (" ", top * by, 0)]
    return aligned(rows), f"<{top}> × <{by}> = <{top * units}> + <{top * tens}> = <{top * by}>"


def division_numbers(rng):
    divisor, tens, units = rng.randrange(51, 99), rng.randint(2, 9), rng.randint(2, 9)
    dividend = divisor * (10 * tens + units)
    working = [(" ", divisor * tens, 1), "-", (" ", divisor * units, 0), (" ", divisor * units, 0), "-"]
    typed = (
        f"<{dividend}> ÷ <{divisor}> = <{tens}{units}> - <{divisor * tens}> = <{divisor * units}> - <{divisor * units}>"
    )
    return dividend, divisor, 10 * tens + units, aligned([(" ", dividend, 0), *working])[1:], typed


def division(head):
    def make(rng):
        dividend, divisor, quotient, working, typed = division_numbers(rng)
        lines = head.format(dividend=f"<{dividend}>", divisor=f"<{divisor}>", quotient=f"<{quotient}>").split("\n")
        return [*lines, *(" " + row for row in working)], typed

    return make


def root(rng):
    tens, units = rng.randint(4, 9), rng.randint(2, 9)
    square, rest = (10 * tens + units) ** 2, (20 * tens + units) * units
    working = aligned([(" ", square, 0), (" ", tens**2, 2), "-", (" ", rest, 0), (" ", rest, 0), "-"])[1:]
    typed = f"√<{square}> = <{tens}{units}> - <{tens**2}> = <{rest}> - <{rest}>"
    return [f"    <{tens}{units}>", f" √<{square}>", *working], typed


def grid(rng):
    a, b, c, d = (rng.randrange(10, 24) for _ in range(4))
    rows = [(a, b), (c, d), (a + c, b + d)]
    across = [f"<{left}> + <{right}> = <{left + right}>" for left, right in rows]
    down = [f"<{top}> + <{middle}> = <{top + middle}>" for top, middle in ((a, c), (b, d), (a + b, c + d))]
    return [across[0], " +    +    +", across[1], " =    =    =", across[2]], "; ".join(across + down)


LAYOUTS = {
    "sum": column_sum,
    "difference": difference,
    "product": product,
    "long multiplication": long_multiplication,
    "division": division("     {quotient}\n{divisor}){dividend}"),
    "division, quotient beside": division("{divisor}){dividend}({quotient}"),
    "Dutch division": division("{divisor} / {dividend} \\ {quotient}"),
    "German division": division("   {dividend} : {divisor} = {quotient}"),
    "French division": division("   {dividend} | {divisor}\n        | {quotient}"),
    "root": root,
    "grid": grid,
}


def hidden(text, symbols):
    return re.sub("<([0-9]+)>", lambda number: "".join(symbols[digit] for digit in number[1]), text)


def keys(text):
    return sorted(sorted(solution.key.items()) for solution in solekey.solutions(text))


def respelt(text, rng):
    """Each sign in one of its spellings. A rule is all of one."""
    spelling = {sign: rng.choice(sign + SPELLINGS[sign].replace("➕", "")) for sign in "+-×÷=|"}
    spelling["×"] = rng.choice([spelling["×"], "x"])
    return text.translate(str.maketrans(spelling))


def make(layout, seed):
    rng = random.Random(f"{layout} {seed}")
    lines, typed = LAYOUTS[layout](rng)
    symbols = dict(zip("0123456789", rng.sample(LETTERS, 10)))
    # Some digits are shown, which keeps the solutions few.
    symbols |= {digit: digit for digit in rng.sample("123456789", 3)}
    return rng, "\n".join(lines), typed, symbols


@pytest.fixture(params=[range(4), pytest.param(range(4, 25), marks=pytest.mark.slow)], ids=["first", "rest"])
def seeds(request):
    return request.param


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_drawing_is_its_typed_puzzle_in_any_spelling_and_reads_back(layout, seeds):
    for seed in seeds:
        rng, drawing, typed, symbols = make(layout, seed)
        drawing, typed = hidden(drawing, symbols), hidden(typed, symbols)
        if not re.search("[A-Z]", typed):
            continue
        expected = keys(drawing)
        planted = {
            letter.lower(): int(digit) for digit, letter in symbols.items() if letter in typed and letter.isalpha()
        }
        assert sorted(planted.items()) in expected, drawing
        texts = [respelt(drawing, rng), respelt(drawing, rng).lower(), solekey.export(drawing, "text")]
        # A worked line that also holds as plain equations is read as those.
        if "read-as-plain" not in [finding.type for finding in parse(*solekey.read(typed)).findings]:
            texts += [typed, respelt(typed, rng), solekey.export(typed, "text")]
        for text in texts:
            assert keys(text) == expected, text
            assert solekey.export(solekey.export(text)) == solekey.export(text), text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_spelling_of_a_blank_is_the_same(layout, seeds):
    for seed in seeds:
        rng, drawing, typed, symbols = make(layout, seed)
        # Two digits become blanks, and the rest are shown.
        symbols = {digit: digit for digit in "0123456789"} | dict.fromkeys(
            rng.sample(re.findall("[0-9]", typed), 2), "?"
        )
        for text, marks in ((hidden(drawing, symbols), "*□○★"), (hidden(typed, symbols), "_□○★")):
            expected = solekey.count(text).count
            other = respelt(text, rng).replace("?", rng.choice(marks))
            assert expected and solekey.count(other).count == expected, other


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_token_is_in_the_puzzle_or_in_a_note(layout, seeds):
    above = ["Sunday sums 12", "Puzzle 7 of 30", "# set by 3 of us", "Can you do this one?"]
    below = ["From the paper, page 4", "Hint: think of 9", "(3 marks)", "Good luck to you all!"]
    for seed in seeds:
        rng, drawing, typed, symbols = make(layout, seed)
        symbols["0"] = symbols["1"] = "Z"
        puzzle = hidden(rng.choice([drawing, f"Quiz 5: {typed}", f"We know that {typed} holds here"]), symbols)
        text = rng.choice(["\n", "\n\n"]).join([*rng.sample(above, 2), puzzle, *rng.sample(below, 2)])
        result = solekey.count(text)
        told = " ".join(
            [
                result.title,
                solekey.export(text),
                *(each.written for each in result.puzzle.findings if hasattr(each, "written")),
            ]
        )
        assert set(re.findall(r"\w+", text)) <= set(re.findall(r"\w+", told)) | set(
            re.findall(r"\w+", "".join(told.split(" ")))
        ), text


def test_the_shortcut_for_plain_sums_agrees_with_the_full_reader():
    rng = random.Random(1)
    taken = 0
    for _ in range(2000):
        words = rng.choices(["AB", "C", "X", "R", "OR", "NOT", "ODD", "AXB", "A B", "A1", "Ax"], k=5)
        signs = rng.choices(["+", " + ", "-", " = ", "*", " "], [6, 6, 1, 1, 1, 1], k=rng.randint(0, 3))
        text = words[-1] + "".join(sign + word for sign, word in zip([*signs, rng.choice(["=", " = "])], words))
        text = rng.choice([text, text.lower()])
        if reading := plain_sum(text):
            [[candidate]] = typed_readings(tokens_of(Line(1, text)))
            assert (ParsedClues(*reading), ()) == (candidate.read(10), candidate.notes), text
            taken += 1
    assert taken > 100
