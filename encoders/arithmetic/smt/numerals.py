"""Values spelt out in digits. Numerals are compared digit by digit, which needs no adder."""

from typing import TypeAlias

from solekey.encoders.arithmetic.lowering.polynomials import ONE
from solekey.encoders.arithmetic.numerals import Numeral, numeral_between
from solekey.encoders.arithmetic.smt.columns import Columns, add_shifted, is_zero
from solekey.encoders.arithmetic.smt.writer import ScriptWriter
from solekey.encoders.smtlib import joined

# A variable's name, or a constant.
Digit: TypeAlias = str | int
SmtNumeral: TypeAlias = Numeral[Digit]


def fresh_numeral(writer: ScriptWriter, role: str, low: int, high: int) -> SmtNumeral:
    """New variables for the digits of any value from `low` to `high`. They may be able to spell others too."""
    return numeral_between(low, high, writer.base, lambda _, highest: writer.fresh(role, 0, highest))


def columns_of(writer: ScriptWriter, numeral: SmtNumeral) -> Columns:
    columns: Columns = {}
    for place, digit in enumerate(numeral.digits):
        if isinstance(digit, str):
            columns[place, digit] = 1
        else:
            columns[place, ONE] = digit
    add_shifted(writer, columns, {(0, ONE): 1}, numeral.offset, balanced=False)
    return columns


def equals_numeral(writer: ScriptWriter, columns: Columns, numeral: SmtNumeral) -> list[str]:
    """Claims that together say that the columns add up to the numeral."""
    difference = dict(columns)
    add_shifted(writer, difference, columns_of(writer, numeral), -1)
    return is_zero(writer, difference)


def spells(numeral: SmtNumeral, value: int, base: int) -> str:
    """The claim that the numeral is the value."""
    rest = value - numeral.offset
    claims = []
    for digit in numeral.digits:
        rest, wanted = divmod(rest, base)
        claims.append(f"(= {digit} {wanted})")
    if rest != 0:
        return "false"
    return joined("and", claims, "true")


def at_least(numeral: SmtNumeral, value: int, base: int) -> str:
    """The claim that the numeral is the value or more. The highest digit that differs decides."""
    rest = value - numeral.offset
    claim = "true"
    for digit in numeral.digits:
        rest, wanted = divmod(rest, base)
        claim = f"(ite (= {digit} {wanted}) {claim} (> {digit} {wanted}))"
    if rest < 0:
        # The value is below all that the numeral can spell.
        return "true"
    if rest > 0:
        return "false"
    return claim


class Speller:
    """Turns columns into numerals, and spells each sum only once."""

    def __init__(self, writer: ScriptWriter) -> None:
        self._writer = writer
        self._numerals: dict[object, SmtNumeral] = {}

    def numeral_of(self, columns: Columns, low: int, high: int) -> SmtNumeral:
        """The sum of the columns must lie from `low` to `high`."""
        columns = {term: coefficient for term, coefficient in columns.items() if coefficient}
        signature = frozenset(columns.items())
        if signature not in self._numerals:
            numeral = _as_written(columns, self._writer.base)
            if numeral is None:
                numeral = fresh_numeral(self._writer, "digit", low, high)
                for claim in equals_numeral(self._writer, columns, numeral):
                    self._writer.require(claim)
            self._numerals[signature] = numeral
        return self._numerals[signature]


def _as_written(columns: Columns, base: int) -> SmtNumeral | None:
    """The numeral that the columns are already, if no column has more than one digit, as in a word."""
    digit_at: dict[int, Digit] = {}
    for (place, name), coefficient in columns.items():
        if place in digit_at:
            return None
        if name == ONE and 0 < coefficient < base:
            digit_at[place] = coefficient
        elif coefficient == 1:
            digit_at[place] = name
        else:
            return None
    last_place = max(digit_at, default=0)
    return Numeral([digit_at.get(place, 0) for place in range(last_place + 1)])
