"""Consequences of the SMT encoding, in Z3's own pseudo-Boolean syntax. They change no solution, and save search."""

from collections.abc import Iterator, Sequence

from solekey.encoders.arithmetic.lowering.polynomials import ONE, LinearForm, System, scaled
from solekey.encoders.arithmetic.smt.puzzle import Script
from solekey.encoders.arithmetic.smt.writer import pair
from solekey.encoders.smtlib import joined
from solekey.model.cryptarithm import Cryptarithm

# The largest weight in a rounded inequality, since Z3 learns little from heavier ones.
_LARGEST_WEIGHT = 3000


def hints(puzzle: Cryptarithm, system: System, script: Script) -> Iterator[str]:
    names = dict(zip(puzzle.symbols, script.names))
    if len(puzzle.distinct) > 1:
        yield from _all_different([names[letter] for letter in puzzle.distinct], puzzle.allowed_digits)
    # Among several clues the sum is only assumed. Hints are facts, and would keep it out of an unsat core.
    if system.is_one_sum and len(puzzle.rules) == 1:
        # Adders work from the right. These bound the sum from the left, as at most 0 and as at least 0.
        form = system.constraints[0].form
        for name in script.names:
            yield from _order_encoding(name, puzzle.base)
        yield from _at_most_zero(form, names, puzzle.base)
        yield from _at_most_zero(scaled(form, -1), names, puzzle.base)


def _all_different(letters: list[str], digits: Sequence[int]) -> Iterator[str]:
    """A digit has at most one letter. If there are as many letters as digits, it has at least one."""
    for digit in digits:
        booleans = " ".join(pair(name, digit) for name in letters)
        yield f"(assert ((_ at-most 1) {booleans}))"
        if len(letters) >= len(digits):
            yield f"(assert (or {booleans}))"


def _at_least(name: str, digit: int) -> str:
    return f"{name}>={digit}"


def _order_encoding(name: str, base: int) -> Iterator[str]:
    """A Boolean for "at least this digit", from 1 up. A variable's value is the number of these that are true."""
    for digit in reversed(range(1, base)):
        ways = [pair(name, digit)]
        if digit + 1 < base:
            ways.append(_at_least(name, digit + 1))
        boolean = _at_least(name, digit)
        yield f"(declare-const {boolean} Bool) (assert (= {boolean} {joined('or', ways, 'false')}))"


def _at_most_zero(form: LinearForm, names: dict[str, str], base: int) -> Iterator[str]:
    """`form <= 0` over the order encoding, in rounded weights. Nothing, if that would always hold or never."""
    heaviest = max((abs(coefficient) for symbol, coefficient in form.items() if symbol != ONE), default=0)
    unit = heaviest // _LARGEST_WEIGHT + 1
    # Rounding down keeps the sum at or below 0.
    rounded = {symbol: coefficient // unit for symbol, coefficient in form.items()}
    bound = -rounded.pop(ONE, 0)
    weights = []
    literals = []
    for symbol, weight in rounded.items():
        for digit in range(1, base):
            boolean = _at_least(names[symbol], digit)
            if weight > 0:
                weights.append(weight)
                literals.append(boolean)
            elif weight < 0:
                # Weights must be positive, and -w * x is w * (not x) - w.
                weights.append(-weight)
                literals.append(f"(not {boolean})")
                bound -= weight
    if 0 <= bound < sum(weights):
        yield f"(assert ((_ pble {bound} {' '.join(map(str, weights))}) {' '.join(literals)}))"
