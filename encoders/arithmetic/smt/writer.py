"""The lines of an SMT-LIB script over bounded integers: declarations and assertions.

A claim is the text of a Boolean term. It holds only once it is asserted.
"""

from collections.abc import Iterable
from itertools import count

from solekey.encoders.arithmetic.lowering.polynomials import ONE, bounds_of
from solekey.encoders.smtlib import joined
from solekey.model.deadline import Deadline
from solekey.model.errors import UndecidedError
from solekey.model.findings.arithmetic import Unsupported

# A longer script is given up, before it fills the memory.
_MOST_CHARACTERS = 100_000_000


def pair(name: str, digit: int) -> str:
    """The name of the Boolean that says that a variable has this digit."""
    return f"{name}={digit}"


def compare_with_zero(sign: str, terms: Iterable[tuple[str, int]]) -> str:
    """The claim `sum SIGN 0`, for variables and their coefficients. Negative terms move to the right."""
    left = []
    right = []
    for name, coefficient in terms:
        if coefficient > 0:
            left.append(_multiple(name, coefficient))
        elif coefficient < 0:
            right.append(_multiple(name, -coefficient))
    return f"({sign} {joined('+', left, '0')} {joined('+', right, '0')})"


def _multiple(name: str, coefficient: int) -> str:
    if name == ONE:
        return str(coefficient)
    if coefficient == 1:
        return name
    return f"(* {coefficient} {name})"


def _integer(value: int) -> str:
    """SMT-LIB has no negative literals."""
    return str(value) if value >= 0 else f"(- {-value})"


class ScriptWriter:
    def __init__(self, base: int, deadline: Deadline) -> None:
        self.base = base
        self.deadline = deadline
        self.lines: list[str] = []
        # The least and the greatest value of each variable.
        self.ranges = {ONE: (1, 1)}
        self._characters = 0
        self._serial = count(1)
        self._one_hot: set[str] = set()

    def require(self, claim: str) -> None:
        self.lines.append(f"(assert {claim})")
        self._characters += len(claim)
        self.deadline.check()
        if self._characters > _MOST_CHARACTERS:
            raise UndecidedError(Unsupported("formula-size", _MOST_CHARACTERS // 10**6))

    def declare(self, name: str, low: int, high: int) -> None:
        self.ranges[name] = (low, high)
        bounds = f"(assert (<= {_integer(low)} {name})) (assert (<= {name} {_integer(high)}))"
        self.lines.append(f"(declare-const {name} Int) {bounds}")

    def bounds(self, terms: Iterable[tuple[str, int]]) -> tuple[int, int]:
        return bounds_of(terms, self.ranges.__getitem__)

    def fresh(self, role: str, low: int, high: int) -> str:
        """A new variable, named for its role."""
        name = f"{role}{next(self._serial)}"
        self.declare(name, low, high)
        return name

    def declare_one_hot(self, name: str) -> None:
        """The Boolean `pair(name, digit)` for each digit, unless the variable has them already."""
        if name in self._one_hot:
            return
        self._one_hot.add(name)
        booleans = [pair(name, digit) for digit in range(self.base)]
        for digit, boolean in enumerate(booleans):
            self.lines.append(f"(declare-const {boolean} Bool) (assert (= {boolean} (= {name} {digit})))")
        self.require(joined("or", booleans, "false"))
