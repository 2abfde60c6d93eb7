"""What may stand beside a typed puzzle: a list number, a label, or an option written without its colon."""

import re
from typing import NamedTuple

from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.remainders import DIVISION_WITH_REMAINDER
from solekey.formats.arithmetic.shapes import JOINER, OPERATOR, RELATION, is_expression, parses
from solekey.formats.arithmetic.spelling import SHAPES
from solekey.formats.phrases import quoted
from solekey.formats.settings import Statement, statement_in
from solekey.formats.text import Line, unwrapped
from solekey.model.errors import PuzzleError

# `•`, or a shape before a word.
_BULLET = rf"•|[{SHAPES}](?= [^\W\d]{{2}})"
# `1.`, `1)`, `a)`, a bullet, or a spreadsheet's `1,`. Not the 1. of 1.5.
_NUMBER = re.compile(rf"(?:{_BULLET}|\d+[.),;](?!\d)|\d+\t(?!\s*[-+*/=×÷])|[A-Za-z][.)](?=\s))[\s,;]*")
# What starts with a decimal and no list number: `0.AB`, `1.(AB)`, or `1.AB` where another number has a point too.
_DECIMAL_FIRST = re.compile(r"0\.[\w?]|\d+\.[\w?]*\([\w?]+\)|\d+\.[\w?].*\.[\w?(]")
# `(1)` or `(a)`, which may also be a term.
_BRACKETED_NUMBER = re.compile(r"\((?:\d+|[a-z])\)[\s,;]*")
# `12:` or `Q3:`
NUMBER_LABEL = re.compile(r"[A-Za-z]?\d+:")
# `Base 8`, `base=8`, `(in base 8)`, `--base 8`
_BASE = r"\(?(?:in |--)?base(?:\s*[-=,;]\s*|\s+)(\d{1,2})\)?\.?"
_BASE_LINE = re.compile(_BASE, re.IGNORECASE)
_BASE_AT_END = re.compile(rf"(?<=[\s,;]){_BASE}$", re.IGNORECASE)
# `leading zeros`, `lone-zero = yes`, `No leading zeros`
_ZERO_RULE = re.compile(
    r"(?:--)?(no )?(leading|lone)[-_ ]zero(?:e?s)?(?:[\s=,;]+(yes|no|true|false|on|off|allowed))?\.?", re.IGNORECASE
)
# `Digits 1-9`, `--digits odd`, and `shared digits`
_DIGIT_SET = re.compile(r"(?:--)?digits\s+(\d[\d\s,–-]*(?:to \d+)?|prime|odd|even)\.?", re.IGNORECASE)
_SHARED_DIGITS = re.compile(r"(?:--)?shared[-_ ]digits\.?", re.IGNORECASE)
# `given s=9`
_GIVEN = re.compile(r"(?:--)?givens?\s+((?:[\w?]+ ?= ?\w+(?:[\s,;]+|$))+)", re.IGNORECASE)
# `SEND + MORE = MONEY`, with nothing that could make a fraction.
_WHOLE_NUMBERS = re.compile(r"[\w?\s+=-]+")
_FIRST_WORD = re.compile(r"[\w?]*")


class Labelled(NamedTuple):
    label: str
    puzzle: str


def may_be_option(text: str) -> bool:
    """A quick test, which spares most lines of a batch the rest."""
    text = text.lower()
    return ":" in text or "base" in text or "zero" in text or "given" in text or "digits" in text


def option_in(line: Line) -> Statement | None:
    """The option that a whole line states, with or without a colon."""
    if number := _NUMBER.match(line.text) or _BRACKETED_NUMBER.match(line.text):
        line = Line(line.number, line.text[number.end() :])
    if ":" in line.text and (statement := statement_in(line.text, line.number)):
        # CASE : AB = C is a division, and no misspelt option.
        name = line.text.partition(":")[0]
        takes_equation = statement.name in ("given", "answer", "title")
        if takes_equation or not (name.isupper() and RELATION.search(statement.value)):
            return statement
    text = line.text.strip().rstrip(",;:")
    if base := _BASE_LINE.fullmatch(text):
        return Statement("base", base[1], line.number)
    if digits := _DIGIT_SET.fullmatch(text):
        return Statement("digits", digits[1], line.number)
    if _SHARED_DIGITS.fullmatch(text):
        return Statement("shared_digits", "yes", line.number)
    if given := _GIVEN.fullmatch(text):
        return Statement("given", given[1], line.number)
    if rule := _ZERO_RULE.fullmatch(text):
        negated, kind, value = rule.groups()
        name = "leading_zeros" if kind.lower() == "leading" else "lone_zero"
        if negated:
            return Statement(name, "no", line.number)
        value = (value or "yes").lower().replace("allowed", "yes")
        return Statement(name, value, line.number)
    return None


def without_base(line: Line) -> tuple[str, Statement | None]:
    """Takes `(base 8)` or `in base 8` off the end of an equation that makes no sense with it."""
    base = _BASE_AT_END.search(line.text)
    if not base or not RELATION.search(line.text, 0, base.start()) or parses(line.text):
        return line.text, None
    return line.text[: base.start()].rstrip(",; \t"), Statement("base", base[1], line.number)


def without_number(text: str) -> str:
    if _DECIMAL_FIRST.match(text) and parses(text):
        return text
    number = _NUMBER.match(text)
    if not number and text.startswith("(") and not parses(text) and not is_expression(text):
        number = _BRACKETED_NUMBER.match(text)
    if number and (RELATION.search(text, number.end()) or OPERATOR.search(text, number.end())):
        return unwrapped(text[number.end() :])
    return text


def doubtful_number(text: str) -> str:
    """The `1.` of `1.AB * 4 = C`, which is read as a list number, but could start a decimal."""
    number = re.match(r"\d+\.(?=[\w?].*(?:[*/×÷]| x ))", text)
    return number[0] if number else ""


def split_label(text: str, in_numbered_list: bool) -> Labelled:
    """Tells whether the first colon ends a label, ends a condition, or divides."""
    before, _, after = text.partition(":")
    head, rest = before.strip(), after.strip()
    whole = Labelled("", text)
    if DIVISION_WITH_REMAINDER.fullmatch(text):
        return whole
    if not head or not (RELATION.search(rest) or (OPERATOR.search(rest) and not is_expression(head))):
        return whole
    # A colon that divides is spaced alike on both sides, and one that ends a phrase has a space only after it.
    ends_phrase = before == before.rstrip() and after != after.lstrip()
    first_clause = JOINER.split(rest)[0]

    if RELATION.search(head):
        if not parses(head) or not RELATION.search(first_clause):
            return whole
        if not parses(text):
            return Labelled("", f"{head}; {rest}")
        if ends_phrase:
            raise PuzzleError(
                f"the ':' after {quoted(head)} may divide, or end a condition: write '/' to divide, or else ';'"
            )
        return whole

    labelled = Labelled(head, rest)
    if not parses(text.rstrip("+-*/=")):
        return whole if re.search("[+*]", head) or head.count("(") > head.count(")") else labelled
    if case_of(head) in ("lower", "mixed") and case_of(rest) == "upper":
        return labelled
    if not OPERATOR.search(first_clause) or ":" in rest or not head.replace(" ", "").isalnum():
        return whole
    if _is_plainly_a_label(head, first_clause, ends_phrase, in_numbered_list):
        return labelled
    if ends_phrase:
        raise PuzzleError(
            f"{quoted(head + ':')} may be a label, or a number to divide: write '/' to divide, or take the label out"
        )
    return whole


def _is_plainly_a_label(head: str, equation: str, ends_phrase: bool, in_numbered_list: bool) -> bool:
    divisor = _FIRST_WORD.findall(equation)[0]
    # As a division it would be less than 1, which no sum of whole numbers can balance.
    is_fraction = len(head) < len(divisor)
    if is_fraction and _WHOLE_NUMBERS.fullmatch(equation):
        return True
    if NUMBER_LABEL.fullmatch(head + ":"):
        return ends_phrase and (in_numbered_list or is_fraction or head == "1")
    return ends_phrase and case_of(head) == "mixed"
