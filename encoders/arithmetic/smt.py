"""A cryptarithm as integer arithmetic, in SMT-LIB text, which Z3 reads much faster than Python can build its terms.

Every variable is bounded and small. An equation is one sum per column with a carry between, and a product is the
tens and units of each pair of digits, looked up in a table and added in columns.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from math import isqrt
from typing import NamedTuple, TypeAlias

from solekey.encoders.arithmetic.lowering import capped_factorial, capped_power
from solekey.encoders.arithmetic.polynomials import ONE, Derived, Form, System, Test
from solekey.encoders.smtlib import joined
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.arithmetic import Unsupported

# A sum by columns: the coefficient of each variable, or of ONE, at each place.
Columns: TypeAlias = dict[tuple[int, str], int]
# A value's digits from the units up, each a variable or a constant, and an offset to add if it can be negative.
Numeral: TypeAlias = tuple[list[str | int], int]

_MOST_CHARACTERS = 100_000_000
# A power is a table while this many bases can matter, and a product beyond.
_TABLED = 400
# An inequality is one sum up to this size.
_SUMMED = 10**4


class Script(NamedTuple):
    # Standard SMT-LIB.
    lines: list[str]
    # Each symbol's integer. `pair(name, digit)` is a Boolean.
    names: list[str]
    # For each of the puzzle's rules, what must hold.
    clues: list[list[str]]
    # False if it also admits some numbers that are not prime, for the exact check to reject.
    exact: bool


def pair(name: str, digit: int) -> str:
    return f"{name}={digit}"


def name_of(puzzle: Cryptarithm, symbol: str) -> str:
    """Plain ASCII, whatever the symbol."""
    name = puzzle.name_of(symbol)
    return f"blank{name[1:]}" if name[0] == "?" else name if name.isascii() else f"u{ord(name):04x}"


def _literal(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


def _compare(sign: str, terms: Iterable[tuple[str, int]]) -> str:
    """`sum SIGN 0`, with the negative terms moved to the right."""
    sides: tuple[list[str], list[str]] = [], []
    for name, c in terms:
        if c:
            sides[c < 0].append(str(abs(c)) if name == ONE else name if abs(c) == 1 else f"(* {abs(c)} {name})")
    return f"({sign} {joined('+', sides[0], '0')} {joined('+', sides[1], '0')})"


@cache
def _primes(limit: int) -> list[int]:
    return [n for n in range(2, limit + 1) if all(n % d for d in range(2, isqrt(n) + 1))]


def encode(puzzle: Cryptarithm, system: System, deadline: Deadline, largest_factor: int = 100) -> Script:
    """A prime is encoded as having no factor up to `largest_factor`."""
    encoder = _Encoder(puzzle, system, deadline)
    clues: list[list[str]] = [[] for _ in puzzle.rules]
    exact = True
    for test, form, clue in system.constraints + system.definitions:
        if test == "zero":
            clues[clue] += encoder.is_zero(encoder.columns(form))
        elif test == "prime":
            root = isqrt(max(system.bounds(form)[1], 0))
            clues[clue] += encoder.is_prime(form, _primes(min(root, largest_factor)))
            exact &= root <= largest_factor
        else:
            clues[clue].append(encoder.has_sign(test, form))
    return Script(encoder.lines, [name_of(puzzle, symbol) for symbol in puzzle.symbols], clues, exact)


class _Encoder:
    def __init__(self, puzzle: Cryptarithm, system: System, deadline: Deadline) -> None:
        self.lines: list[str] = []
        self._system, self._base, self._deadline = system, system.base, deadline
        self._characters = 0
        self._serial = count(1)
        self._ranges = {ONE: (1, 1)}
        self._flagged: set[str] = set()
        self._products: dict[tuple[str, ...], tuple[str, str]] = {}
        self._digits: dict[frozenset[tuple[tuple[int, str], int]], Numeral] = {}
        self._values: dict[str, Columns] = {ONE: {(0, ONE): 1}}
        for symbol in puzzle.symbols:
            name = self._declare(name_of(puzzle, symbol), *system.range_of(symbol))
            self._flag(name)
            self._values[symbol] = {(0, name): 1}
        if len(puzzle.letters) > 1:
            self._assert(joined("distinct", [name_of(puzzle, letter) for letter in puzzle.letters], ""))

    def _assert(self, claim: str) -> None:
        self.lines.append(f"(assert {claim})")
        self._characters += len(claim)
        self._deadline.check()
        if self._characters > _MOST_CHARACTERS:
            raise UndecidedError(Unsupported("formula-size", _MOST_CHARACTERS // 10**6))

    def _declare(self, name: str, low: int, high: int) -> str:
        self._ranges[name] = low, high
        bounds = f"(assert (<= {_literal(low)} {name})) (assert (<= {name} {_literal(high)}))"
        self.lines.append(f"(declare-const {name} Int) {bounds}")
        return name

    def _fresh(self, role: str, low: int, high: int) -> str:
        return self._declare(f"{role}{next(self._serial)}", low, high)

    def _flag(self, name: str) -> None:
        """A Boolean for each value of a digit."""
        if name not in self._flagged:
            self._flagged.add(name)
            flags = [pair(name, digit) for digit in range(self._base)]
            self.lines += [f"(declare-const {f} Bool) (assert (= {f} (= {name} {d})))" for d, f in enumerate(flags)]
            self._assert(joined("or", flags, ""))

    def _expansion(self, value: int, balanced: bool) -> Iterator[tuple[int, int]]:
        """Places and digits. Balanced digits make 100 - 1000 two small coefficients again, as in the puzzle."""
        place, half = 0, self._base // 2 * (balanced and self._base > 2)
        sign, value = (-1, -value) if value < 0 else (1, value)
        while value:
            digit = (value + half) % self._base - half
            if digit:
                yield place, sign * digit
            place, value = place + 1, (value - digit) // self._base

    def _add(self, total: Columns, columns: Columns, factor: int, balanced: bool = True) -> Columns:
        for shift, digit in self._expansion(factor, balanced):
            self._deadline.check()
            for (place, name), coefficient in columns.items():
                total[place + shift, name] = total.get((place + shift, name), 0) + coefficient * digit
        return total

    def columns(self, form: Form, balanced: bool = True) -> Columns:
        total: Columns = {}
        for variable, coefficient in form.items():
            if variable not in self._values:
                self._values[variable] = self._define(self._system.derived[variable])
            self._add(total, self._values[variable], coefficient, balanced and variable != ONE)
        return total

    def has_sign(self, test: Test, form: Form) -> str:
        """A long value is spelt out first, since one wide sum would swamp a solver."""
        if self._system.size(form) > _SUMMED:
            numeral = self._digits_of(self.columns(form), *self._system.bounds(form))
            return self._at_least(numeral, 0) if test == "nonnegative" else f"(not {self._spells(numeral, 0)})"
        terms: dict[str, int] = defaultdict(int)
        for (place, name), coefficient in self.columns(form).items():
            terms[name] += coefficient * self._base**place
        return _compare(">=" if test == "nonnegative" else "distinct", terms.items())

    def is_zero(self, columns: Columns) -> list[str]:
        by_place: dict[int, list[tuple[str, int]]] = defaultdict(list)
        for (place, name), coefficient in columns.items():
            by_place[place].append((name, coefficient))
        claims, last = [], max(by_place, default=0)
        for place in range(last + 1):
            terms = by_place[place]
            if place < last:
                low, high = (sum(pick(c * end for end in self._ranges[n]) for n, c in terms) for pick in (min, max))
                low, high = -(-low // self._base), high // self._base
                carry, size = (self._fresh("carry", low, high), 1) if low < high else (ONE, low)
                by_place[place + 1].append((carry, size))
                terms.append((carry, -self._base * size))
            claims.append(_compare("=", terms))
        return claims

    def _fresh_digits(self, role: str, most: int) -> list[str | int]:
        digits: list[str | int] = []
        while most:
            digits.append(self._fresh(role, 0, min(most, self._base - 1)))
            most //= self._base
        return digits

    def _number(self, digits: list[str | int], offset: int = 0) -> Columns:
        columns = {(i, d if isinstance(d, str) else ONE): 1 if isinstance(d, str) else d for i, d in enumerate(digits)}
        return self._add(columns, {(0, ONE): 1}, offset, balanced=False)

    def _digits_of(self, columns: Columns, low: int, high: int) -> Numeral:
        terms = {place: coefficient for place, coefficient in columns.items() if coefficient}
        known = frozenset(terms.items())
        if known not in self._digits:
            written = {place: c if name == ONE else name for (place, name), c in terms.items()}
            if len(written) == len(terms) and all(
                0 < c < (self._base if n == ONE else 2) for (_, n), c in terms.items()
            ):
                self._digits[known] = [written.get(place, 0) for place in range(max(written, default=0) + 1)], 0
            else:
                digits, offset = self._digits[known] = self._fresh_digits("digit", high - min(low, 0)), min(low, 0)
                for claim in self.is_zero(self._add(terms, self._number(digits, offset), -1)):
                    self._assert(claim)
        return self._digits[known]

    def _factor(self, form: Form) -> Numeral:
        return self._digits_of(self.columns(form, balanced=False), *self._system.bounds(form))

    def _digit_product(self, x: str, y: str) -> tuple[str, str]:
        """Its units and its tens."""
        key = tuple(sorted((x, y)))
        if key not in self._products:
            (x_low, x_high), (y_low, y_high) = self._ranges[x], self._ranges[y]
            units = self._fresh("units", 0, self._base - 1)
            tens = self._fresh("tens", 0, x_high * y_high // self._base)
            self._products[key] = units, tens
            self._flag(x)
            self._flag(y)
            for i in range(x_low, x_high + 1):
                rows = [
                    f"(=> {pair(y, j)} (and (= {units} {i * j % self._base}) (= {tens} {i * j // self._base})))"
                    for j in ([i] if x == y else range(y_low, y_high + 1))
                ]
                self._assert(f"(=> {pair(x, i)} {joined('and', rows, '')})")
        return self._products[key]

    def _multiply(self, a: Numeral, b: Numeral) -> Columns:
        (xs, x_offset), (ys, y_offset) = a, b
        total: Columns = defaultdict(int)
        for i, x in enumerate(xs):
            for j, y in enumerate(ys):
                if isinstance(x, str) and isinstance(y, str):
                    units, tens = self._digit_product(x, y)
                    total[i + j, units] += 1
                    total[i + j + 1, tens] += 1
                elif isinstance(x, int):
                    self._add(total, self._number([*[0] * (i + j), y]), x, balanced=False)
                else:
                    total[i + j, x] += int(y)
        return self._add(self._add(total, self._number(xs), y_offset), self._number(ys, y_offset), x_offset)

    def _define(self, derived: Derived) -> Columns:
        if derived.operation == "times":
            return self._multiply(self._factor(derived.a), self._factor(derived.b))
        offset = min(derived.low, 0)
        value = self._fresh_digits(derived.operation, derived.high - offset), offset
        if derived.operation == "power":
            self._power(derived, value)
        elif derived.operation == "factorial":
            for case, n in self._cases(derived.a, 1, derived.cap and derived.cap.bit_length() + 3):
                self._assert(f"(=> {case} {self._spells(value, capped_factorial(n, derived.cap))})")
        else:
            # Its digits could spell more, and the lowering left out what the bounds already imply.
            self._assert(f"(not {self._at_least(value, derived.high + 1)})")
        return self._number(*value)

    def _at_least(self, numeral: Numeral, value: int) -> str:
        """The first digit that differs decides."""
        digits, left, claim = numeral[0], value - numeral[1], "true"
        for digit in digits:
            left, wanted = divmod(left, self._base)
            claim = f"(ite (= {digit} {wanted}) {claim} (> {digit} {wanted}))"
        return claim if not left else "true" if left < 0 else "false"

    def _spells(self, numeral: Numeral, value: int) -> str:
        """Equality digit by digit, which keeps a table free of adders."""
        digits, left, claims = numeral[0], value - numeral[1], []
        for digit in digits:
            left, wanted = divmod(left, self._base)
            claims.append(f"(= {digit} {wanted})")
        return "false" if left else joined("and", claims, "true")

    def _cases(self, form: Form, first: int | None, last: int | None) -> Iterator[tuple[str, int]]:
        """A claim for each value of the form. All up to `first` are one case, and so are all from `last`."""
        low, high = self._system.bounds(form)
        first = low if first is None else min(max(first, low), high)
        last = high if last is None else max(min(last, high), first)
        numeral = self._factor(form)
        if first == last:
            yield "true", first
            return
        yield f"(not {self._at_least(numeral, first + 1)})", first
        yield from ((self._spells(numeral, n), n) for n in range(first + 1, last))
        yield self._at_least(numeral, last), last

    def _power(self, derived: Derived, value: Numeral) -> None:
        cap, (low, high) = derived.cap, self._system.bounds(derived.a)
        size, factor = max(-low, high), self._factor(derived.a)
        chain, reached = factor, 1
        # Past the cap's length in bits a larger exponent changes nothing.
        for when, exponent in self._cases(derived.b, 0, cap and cap.bit_length() + 1):
            last = 1 << cap.bit_length() // exponent + 1 if cap and exponent > 0 else None
            if exponent <= 0:
                self._assert(f"(=> {when} {self._spells(value, 1)})")
            elif min(last or high, high) - low <= _TABLED:
                for case, n in self._cases(derived.a, None, last):
                    self._assert(f"(=> (and {when} {case}) {self._spells(value, capped_power(n, exponent, cap))})")
            else:
                while reached < exponent:
                    reached += 1
                    chain = self._digits_of(self._multiply(chain, factor), -(size**reached) * (low < 0), size**reached)
                same = joined("and", self.is_zero(self._add(self._number(*chain), self._number(*value), -1)), "true")
                claim = f"(ite {self._at_least(chain, cap)} {self._spells(value, cap)} {same})" if cap else same
                self._assert(f"(=> {when} {claim})")

    def is_prime(self, form: Form, factors: list[int]) -> list[str]:
        digits, offset = self._factor(form)
        columns = self._number(digits, offset)
        claims = [self._at_least((digits, offset), 2)]
        for factor in factors:
            # The same remainder as the number, from a much smaller sum.
            terms = [(name, c * self._base**place % factor) for (place, name), c in columns.items()]
            times = self._fresh("multiple", 0, sum(c * self._ranges[name][1] for name, c in terms) // factor)
            left = self._fresh("remainder", 0, factor - 1)
            self._assert(_compare("=", [*terms, (times, -factor), (left, -1)]))
            claims.append(f"(or (>= {left} 1) {self._spells((digits, offset), factor)})")
        return claims
