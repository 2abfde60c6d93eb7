"""A cryptarithm as integer arithmetic, in SMT-LIB text, which Z3 reads much faster than Python can build its terms.

Every variable is bounded and small, and every claim is linear. This file walks the system, and these do the writing:

    writer.py    declarations and assertions
    columns.py   an equation as one sum for each column, with a carry between
    numerals.py  a value as its digits, for comparing and multiplying
    products.py  long multiplication
    tables.py    powers and factorials
    primes.py    trial division
"""

from collections import defaultdict
from math import isqrt
from typing import NamedTuple

from solekey.encoders.arithmetic.lowering.polynomials import ONE, Derived, LinearForm, System, Test
from solekey.encoders.arithmetic.smt.columns import Columns, add_shifted, is_zero
from solekey.encoders.arithmetic.smt.numerals import (
    SmtNumeral,
    Speller,
    at_least,
    columns_of,
    equals_numeral,
    fresh_numeral,
    spells,
)
from solekey.encoders.arithmetic.smt.primes import is_prime
from solekey.encoders.arithmetic.smt.products import Multiplier
from solekey.encoders.arithmetic.smt.tables import Operand, define_factorial, define_power
from solekey.encoders.arithmetic.smt.writer import ScriptWriter, compare_with_zero
from solekey.encoders.smtlib import ascii_name, joined
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline

# An inequality up to this size is one sum. A wider sum would swamp a solver, so it is spelt out in digits.
_LARGEST_SINGLE_SUM = 10**4
# Trial division up to this is exact for four decimal digits. Each prime more costs two variables.
_USUAL_LARGEST_FACTOR = 100


class Script(NamedTuple):
    # Standard SMT-LIB.
    lines: list[str]
    # More lines, which give every symbol the Booleans `writer.pair(name, digit)`. A search assumes those.
    booleans: list[str]
    # Each symbol's integer.
    names: list[str]
    # For each of the puzzle's rules, what must hold.
    clues: list[list[str]]
    # False if it cannot tell every prime, and so admits some keys for the exact check to reject.
    exact: bool


def _smt_name(puzzle: Cryptarithm, symbol: str) -> str:
    """Plain ASCII, whatever the symbol."""
    name = puzzle.name_of(symbol)
    if name.startswith("?"):
        return f"blank{name[1:]}"
    return ascii_name(name)


def encode_in_smt(
    puzzle: Cryptarithm, system: System, deadline: Deadline, largest_factor: int = _USUAL_LARGEST_FACTOR
) -> Script:
    """A prime is encoded as having no factor up to `largest_factor`."""
    writer = ScriptWriter(system.base, deadline)
    names = {symbol: _smt_name(puzzle, symbol) for symbol in puzzle.symbols}
    for symbol, name in names.items():
        low, high = system.range_of(symbol)
        writer.declare(name, low, high)
        # Digits are ruled out one by one, since Z3 cannot turn `(or (= a 1) (= a 2))` into bits.
        for digit in range(low, high + 1):
            if puzzle.digits and digit not in puzzle.digits:
                writer.require(f"(distinct {name} {digit})")
    if len(puzzle.distinct) > 1:
        writer.require(joined("distinct", [names[letter] for letter in puzzle.distinct], "true"))

    forms = _ClaimEncoder(writer, system, names, largest_factor)
    clues: list[list[str]] = [[] for _ in puzzle.rules]
    for test, form, clue in system.constraints + system.definitions:
        clues[clue] += forms.claims(test, form)
    needed = len(writer.lines)
    for name in names.values():
        writer.declare_one_hot(name)
    return Script(writer.lines[:needed], writer.lines[needed:], list(names.values()), clues, forms.exact)


class _ClaimEncoder:
    """Forms as columns and as numerals. A derived variable is defined when a form first needs it."""

    def __init__(self, writer: ScriptWriter, system: System, names: dict[str, str], largest_factor: int) -> None:
        self.exact = True
        self._largest_factor = largest_factor
        self._writer = writer
        self._system = system
        self._speller = Speller(writer)
        self._multiplier = Multiplier(writer)
        self._variables: dict[str, Columns] = {symbol: {(0, name): 1} for symbol, name in names.items()}
        self._variables[ONE] = {(0, ONE): 1}

    def columns(self, form: LinearForm, balanced: bool = True) -> Columns:
        total: Columns = {}
        for variable, coefficient in form.items():
            if variable not in self._variables:
                self._variables[variable] = self._define(self._system.derived[variable])
            # A constant keeps the digits that it is written with.
            add_shifted(self._writer, total, self._variables[variable], coefficient, balanced and variable != ONE)
        return total

    def numeral(self, form: LinearForm) -> SmtNumeral:
        # Not balanced, so that a word is still its own digits and needs no new variables.
        return self._speller.numeral_of(self.columns(form, balanced=False), *self._system.bounds(form))

    def claims(self, test: Test, form: LinearForm) -> list[str]:
        """Together they say that the form passes the test."""
        if test == "zero":
            return is_zero(self._writer, self.columns(form))
        if test in ("nonzero", "nonnegative"):
            return [self._inequality(test, form)]
        _, high = self._system.bounds(form)
        square_root = isqrt(max(high, 0))
        is_exact = square_root <= self._largest_factor
        self.exact &= is_exact
        if test == "nonprime" and not is_exact:
            # A number with no small factor may still have a large one.
            return []
        claims = is_prime(self._writer, self.numeral(form), min(square_root, self._largest_factor))
        return claims if test == "prime" else [f"(not {joined('and', claims, 'true')})"]

    def _inequality(self, test: Test, form: LinearForm) -> str:
        """The claim that the form is "nonnegative", or that it is "nonzero"."""
        base = self._system.base
        columns = self.columns(form)
        if self._system.size(form) > _LARGEST_SINGLE_SUM:
            numeral = self._speller.numeral_of(columns, *self._system.bounds(form))
            if test == "nonnegative":
                return at_least(numeral, 0, base)
            return f"(not {spells(numeral, 0, base)})"
        weights: dict[str, int] = defaultdict(int)
        for (place, name), coefficient in columns.items():
            weights[name] += coefficient * base**place
        sign = ">=" if test == "nonnegative" else "distinct"
        return compare_with_zero(sign, weights.items())

    def _define(self, derived: Derived) -> Columns:
        if derived.operation == "times":
            return self._multiplier.multiply(self.numeral(derived.a), self.numeral(derived.b))
        writer = self._writer
        match derived.operation:
            case "digitsum":
                return self._digit_sum(derived.a)
            case "zero" | "nonzero" | "nonnegative" | "prime" | "nonprime" as test:
                flag = writer.fresh("holds", 0, 1)
                writer.require(f"(=> (= {flag} 1) {joined('and', self.claims(test, derived.a), 'true')})")
                return {(0, flag): 1}
        result = fresh_numeral(writer, derived.operation, derived.low, derived.high)
        if derived.operation == "power":
            base = self._operand(derived.a)
            exponent = self._operand(derived.b)
            define_power(writer, self._speller, self._multiplier, result, base, exponent, derived.cap)
        elif derived.operation == "factorial":
            define_factorial(writer, result, self._operand(derived.a), derived.cap)
        else:
            # The system's constraints pin down a quotient, a remainder or a root, but leave out what its bounds imply.
            # Its digits could spell more than those allow.
            writer.require(f"(not {at_least(result, derived.high + 1, writer.base)})")
        return columns_of(writer, result)

    def _digit_sum(self, form: LinearForm) -> Columns:
        writer, numeral = self._writer, self.numeral(form)
        if numeral.offset:
            # Its digits are not those of the value.
            is_natural = at_least(numeral, 0, writer.base)
            numeral = fresh_numeral(writer, "digit", 0, self._system.bounds(form)[1])
            equal = joined("and", equals_numeral(writer, self.columns(form), numeral), "true")
            writer.require(f"(ite {is_natural} {equal} {spells(numeral, 0, writer.base)})")
        total: Columns = defaultdict(int)
        for (_, name), coefficient in columns_of(writer, numeral).items():
            total[0, name] += coefficient
        return total

    def _operand(self, form: LinearForm) -> Operand:
        return Operand(self.numeral(form), *self._system.bounds(form))
