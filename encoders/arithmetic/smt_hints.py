"""Consequences of the SMT encoding, in Z3's own pseudo-Boolean syntax. They change no solution, and save search."""

from collections.abc import Iterator

from solekey.encoders.arithmetic.polynomials import ONE, System
from solekey.encoders.arithmetic.smt import Script, pair
from solekey.encoders.smtlib import joined
from solekey.model.cryptarithm import Cryptarithm

# The largest weight in a rounded inequality. Z3 learns little from heavier ones.
_RESOLUTION = 3000


def hints(puzzle: Cryptarithm, system: System, script: Script) -> Iterator[str]:
    base, letters = puzzle.base, script.names[: len(puzzle.letters)]
    for digit in range(base if len(letters) > 1 else 0):
        flags = " ".join(pair(name, digit) for name in letters)
        yield f"(assert ((_ at-most 1) {flags}))"
        if len(letters) >= base:
            yield f"(assert (or {flags}))"
    if len(system.constraints) == 1 and system.constraints[0].test == "zero" and not system.derived:
        yield from _magnitudes(dict(zip(puzzle.symbols, script.names)), system)


def _magnitudes(names: dict[str, str], system: System) -> Iterator[str]:
    """Adders work from the right. These bound the sum from the left, over Booleans for "at least this digit"."""
    form, steps = system.constraints[0].form, range(1, system.base)
    for name in names.values():
        for digit in reversed(steps):
            above = [f"{name}>={digit + 1}"] * (digit + 1 in steps)
            at_least = joined("or", [pair(name, digit), *above], "")
            yield f"(declare-const {name}>={digit} Bool) (assert (= {name}>={digit} {at_least}))"
    unit = max((abs(c) for v, c in form.items() if v != ONE), default=0) // _RESOLUTION + 1
    for sign in (1, -1):
        # Rounding down keeps the sum at or below 0.
        weights = {v: sign * c // unit for v, c in form.items()}
        room = -weights.pop(ONE, 0) - len(steps) * sum(w for w in weights.values() if w < 0)
        terms = [(w, f"{names[v]}>={digit}") for v, w in weights.items() if w for digit in steps]
        if 0 <= room < sum(abs(w) for w, _ in terms):
            literals = " ".join(flag if w > 0 else f"(not {flag})" for w, flag in terms)
            yield f"(assert ((_ pble {room} {' '.join(str(abs(w)) for w, _ in terms)}) {literals}))"
