"""A division with a remainder, as schools write it in one line: `AB ÷ 7 = C r 3`."""

import re

from solekey.formats.arithmetic.equations import Reading, read_equations
from solekey.formats.arithmetic.spelling import DIGIT
from solekey.formats.arithmetic.templates import template_of

_MARKS = r"…+|⋯+|[.・·]{3,6}|あまり|余り"
# These could be letters, so they count between spaces, or in a puzzle that has only digits and blanks.
_WORDS = r"(?i:r|rem|rest|reste|remainder|ост|余)\.?"
# What stands between a quotient and its remainder.
REMAINDER_SIGN = rf" *(?:{_MARKS}) *| +{_WORDS} +| *\((?:{_WORDS} |ост\.)| +r(?=[^a-z])|(?<=[\d?]) *[r余] *(?=[\d?]+$)"
DIVISION_WITH_REMAINDER = re.compile(rf"({DIGIT}+) *[/÷:] *({DIGIT}+) *= *({DIGIT}+?)(?:{REMAINDER_SIGN})({DIGIT}+)\)?")


def division_with_remainder(text: str, base: int) -> Reading | None:
    division = DIVISION_WITH_REMAINDER.fullmatch(text)
    if not division:
        return None
    dividend, divisor, quotient, left = template_of(";".join(division.groups())).split(";")
    reading = read_equations(f"{dividend} = {divisor} * {quotient} + {left}; {left} < {divisor}", base)
    return reading._replace(template=f"{dividend} ÷ {divisor} = {quotient} … {left}")
