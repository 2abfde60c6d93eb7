"""Formulas in conjunctive normal form, and their DIMACS text.

As in DIMACS, variables are numbered from 1, a negative literal is a negated variable, and a clause is a list of them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from solekey.model.assertions import Assertion, Key

# drat-trim refuses a comment line of over 65,536 characters, and model counters join the lines of a projection.
# This many variables of up to seven digits make at most 40,000 characters.
_PROJECTED_PER_LINE = 5000


@dataclass
class Formula:
    """Its first variables are one-hot: one for each symbol and value."""

    symbols: Sequence[str]
    alphabet: str
    clauses: list[list[int]] = field(default_factory=list)
    # To assert something, assume its literal.
    assumptions: dict[Assertion, int] = field(default_factory=dict)
    # How many variables follow the one-hot ones.
    extra: int = 0

    @property
    def pairs(self) -> int:
        """How many one-hot variables there are."""
        return len(self.symbols) * len(self.alphabet)

    def variable(self, slot: int, value: int) -> int:
        return slot * len(self.alphabet) + value + 1

    def values_in(self, model: Sequence[int]) -> list[int]:
        """The value of each slot, from a literal for each variable in order."""
        return [(literal - 1) % len(self.alphabet) for literal in model[: self.pairs] if literal > 0]

    def fresh(self, count: int = 1) -> int:
        """The first of some new variables."""
        first = self.pairs + self.extra + 1
        self.extra += count
        return first

    def asserted(self) -> list[list[int]]:
        """The clauses, with every assumption made a fact."""
        return self.clauses + [[literal] for literal in self.assumptions.values()]

    def other_than(self, key: Key) -> list[int]:
        """The clause that blocks this key."""
        return [-self.variable(slot, self.alphabet.index(value)) for slot, value in enumerate(key)]


def dimacs(formula: Formula, clauses: Sequence[list[int]], values: Sequence[str]) -> Iterator[str]:
    """Lines, with the one-hot variables named and declared as the projection, in both of the usual ways."""
    for slot, symbol in enumerate(formula.symbols):
        for value, name in enumerate(values):
            yield f"c map {symbol}={name} {formula.variable(slot, value)}"
    yield f"p cnf {formula.pairs + formula.extra} {len(clauses)}"
    yield "c t pmc"
    projected = range(1, formula.pairs + 1)
    for start in range(0, len(projected), _PROJECTED_PER_LINE):
        shown = " ".join(map(str, projected[start : start + _PROJECTED_PER_LINE]))
        yield f"c p show {shown} 0"
        yield f"c ind {shown} 0"
    for clause in clauses:
        yield " ".join(map(str, [*clause, 0]))
