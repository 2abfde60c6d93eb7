"""What a cryptarithm is lowered to: constraints on linear forms over its digits and over values derived from them."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

# Variables and their coefficients. A variable is a symbol, or the longer name of a derived value, or ONE.
Form: TypeAlias = dict[str, int]
ONE = ""

Operation: TypeAlias = Literal["times", "power", "factorial", "quotient", "remainder", "root"]
Test: TypeAlias = Literal["zero", "nonzero", "nonnegative", "prime"]


class Derived(NamedTuple):
    """A function of two forms, a and b.

    times      a * b
    power      a ** max(b, 0), but no more than the cap
    factorial  max(a, 0)!, but no more than the cap
    quotient   a // b, or 0 if b is 0
    remainder  a % b, or 0 if b is 0
    root       the bth root of a, rounded towards 0

    A solver may treat the last three as free variables: the constraints and definitions pin them down.
    """

    operation: Operation
    a: Form
    b: Form
    cap: int | None
    low: int
    high: int
    depth: int


class Constraint(NamedTuple):
    test: Test
    form: Form
    # Its place among the puzzle's rules.
    clue: int


@dataclass(slots=True)
class System:
    base: int
    nonzero: set[str]
    derived: dict[str, Derived] = field(default_factory=dict)
    constraints: list[Constraint] = field(default_factory=list)
    # What makes a quotient and a remainder what they are. A sieve, which works them out, has no need of these.
    definitions: list[Constraint] = field(default_factory=list)

    def range_of(self, variable: str) -> tuple[int, int]:
        if variable in self.derived:
            return self.derived[variable].low, self.derived[variable].high
        return (1, 1) if variable == ONE else (int(variable in self.nonzero), self.base - 1)

    def bounds(self, form: Form) -> tuple[int, int]:
        low = high = 0
        for variable, coefficient in form.items():
            least, most = self.range_of(variable)
            low += coefficient * (least if coefficient > 0 else most)
            high += coefficient * (most if coefficient > 0 else least)
        return low, high

    def size(self, form: Form) -> int:
        """No partial sum of the form is further from 0."""
        return sum(abs(c) * max(map(abs, self.range_of(v))) for v, c in form.items())


def constant(value: int) -> Form:
    return {ONE: value} if value else {}


def is_constant(form: Form) -> bool:
    return not form or (len(form) == 1 and ONE in form)


def scaled(form: Form, factor: int) -> Form:
    return form if factor == 1 else {v: c * factor for v, c in form.items() if factor}


def plus(form: Form, other: Form, factor: int = 1) -> Form:
    total = dict(form)
    for variable, coefficient in other.items():
        total[variable] = total.get(variable, 0) + coefficient * factor
    return {v: c for v, c in total.items() if c}
