"""What a cryptarithm is lowered to: constraints on linear forms over its digits and over values derived from them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

# Variables and their coefficients. A variable is a symbol, or the longer name of a derived value, or ONE.
LinearForm: TypeAlias = dict[str, int]
# The variable that is always 1, so that its coefficient is a form's constant term.
ONE = ""
UNIT: LinearForm = {ONE: 1}

Test: TypeAlias = Literal["zero", "nonzero", "nonnegative", "prime", "nonprime"]
Operation: TypeAlias = Literal["times", "power", "factorial", "digitsum", "quotient", "remainder", "root"] | Test


class Derived(NamedTuple):
    """A function of two forms, a and b.

    times      a * b
    power      a ** max(b, 0), but no more than the cap
    factorial  max(a, 0)!, but no more than the cap
    digitsum   the sum of the digits of max(a, 0)
    a test     a flag: 1 if a passes the test, and else 0
    quotient   a // b, or 0 if b is 0
    remainder  a % b, or 0 if b is 0
    root       the bth root of a, rounded towards 0

    A solver may treat the last three as free variables: the constraints and definitions pin them down. It may
    also leave a flag at 0, since no constraint gains by that.
    """

    operation: Operation
    a: LinearForm
    b: LinearForm
    cap: int | None
    low: int
    high: int
    # 1 more than that of the deepest derived variable in a and b.
    depth: int


class Constraint(NamedTuple):
    test: Test
    form: LinearForm
    # Its place among the puzzle's rules.
    clue: int


@dataclass(slots=True)
class System:
    base: int
    # The symbols that may not be 0.
    nonzero: set[str]
    derived: dict[str, Derived] = field(default_factory=dict)
    constraints: list[Constraint] = field(default_factory=list)
    # What makes a quotient and a remainder what they are. A sieve, which works them out, has no need of these.
    definitions: list[Constraint] = field(default_factory=list)

    @property
    def is_one_sum(self) -> bool:
        """Whether it is one linear equation, and nothing more."""
        return len(self.constraints) == 1 and self.constraints[0].test == "zero" and not self.derived

    def range_of(self, variable: str) -> tuple[int, int]:
        if variable in self.derived:
            return self.derived[variable].low, self.derived[variable].high
        if variable == ONE:
            return 1, 1
        lowest_digit = 1 if variable in self.nonzero else 0
        return lowest_digit, self.base - 1

    def bounds(self, form: LinearForm) -> tuple[int, int]:
        return bounds_of(form.items(), self.range_of)

    def size(self, form: LinearForm) -> int:
        """No partial sum of the form is further from 0."""
        total = 0
        for variable, coefficient in form.items():
            least, most = self.range_of(variable)
            total += abs(coefficient) * max(abs(least), abs(most))
        return total


def bounds_of(terms: Iterable[tuple[str, int]], range_of: Callable[[str], tuple[int, int]]) -> tuple[int, int]:
    """The least and the greatest sum of variables times their coefficients."""
    low = high = 0
    for variable, coefficient in terms:
        least, most = range_of(variable)
        if coefficient > 0:
            low += coefficient * least
            high += coefficient * most
        else:
            low += coefficient * most
            high += coefficient * least
    return low, high


def constant(value: int) -> LinearForm:
    return {ONE: value} if value else {}


def is_constant(form: LinearForm) -> bool:
    return not form or (len(form) == 1 and ONE in form)


def scaled(form: LinearForm, factor: int) -> LinearForm:
    if factor == 0:
        return {}
    if factor == 1:
        return form
    return {variable: coefficient * factor for variable, coefficient in form.items()}


def plus(form: LinearForm, other: LinearForm, factor: int = 1) -> LinearForm:
    """form + factor * other"""
    total = dict(form)
    for variable, coefficient in other.items():
        total[variable] = total.get(variable, 0) + coefficient * factor
    return {variable: coefficient for variable, coefficient in total.items() if coefficient}


def minus(form: LinearForm, other: LinearForm) -> LinearForm:
    return plus(form, other, -1)
