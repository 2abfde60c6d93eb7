"""Formulas in conjunctive normal form, and their DIMACS text.

As in DIMACS, variables are numbered from 1, a negative literal is a negated variable, and a clause is a list of them.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from solekey.model.assertions import Assertion, Key
from solekey.model.errors import UndecidedError
from solekey.model.findings.arithmetic import Unsupported

# drat-trim refuses a comment line of over 65,536 characters, and model counters join the lines of a projection.
# This many variables of up to seven digits make at most 40,000 characters.
_PROJECTED_PER_LINE = 5000
# A cryptarithm's formula is given up past this many clauses, which with their text take about 400 MB.
_MOST_CLAUSES = 1_500_000


class TooManyClausesError(UndecidedError):
    def __init__(self, limit: int) -> None:
        super().__init__(Unsupported("clause-count", limit))


class Group(NamedTuple):
    """Clauses that belong together. `present/wording/formulas.py` has a comment for each topic."""

    # The place of the first.
    start: int
    topic: str
    details: tuple[object, ...] = ()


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
    groups: list[Group] = field(default_factory=list)
    # By the name of each carry of an addition, the literal for each of its values.
    carries: dict[str, dict[int, int]] = field(default_factory=dict)

    def name_carry(self, literals: dict[int, int]) -> str:
        name = f"carry{len(self.carries) + 1}"
        self.carries[name] = literals
        return name

    @property
    def pairs(self) -> int:
        """How many one-hot variables there are."""
        return len(self.symbols) * len(self.alphabet)

    @property
    def variable_count(self) -> int:
        return self.pairs + self.extra

    def variable(self, slot: int, value: int) -> int:
        return slot * len(self.alphabet) + value + 1

    def values_in(self, model: Sequence[int]) -> list[int]:
        """The value of each slot, from a literal for each variable in order."""
        return [(literal - 1) % len(self.alphabet) for literal in model[: self.pairs] if literal > 0]

    def variables_of(self, slot: int) -> list[int]:
        return [self.variable(slot, value) for value in range(len(self.alphabet))]

    def fresh(self, count: int = 1) -> int:
        """The first of some new variables."""
        first = self.variable_count + 1
        self.extra += count
        return first

    def begin(self, topic: str, *details: object) -> None:
        """Starts a group of clauses."""
        self.groups.append(Group(len(self.clauses), topic, details))

    def at_most_one(self, literals: Iterable[int]) -> None:
        self.clauses += [[-one, -other] for one, other in combinations(literals, 2)]

    def contradict(self, topic: str) -> None:
        self.begin(topic)
        self.clauses += [[1], [-1]]

    def check_size(self) -> None:
        if len(self.clauses) > _MOST_CLAUSES:
            raise TooManyClausesError(_MOST_CLAUSES)

    def asserted(self) -> list[list[int]]:
        """The clauses, with every assumption made a fact."""
        return self.clauses + [[literal] for literal in self.assumptions.values()]

    def other_than(self, key: Key) -> list[int]:
        """The clause that blocks this key."""
        return [-self.variable(slot, self.alphabet.index(value)) for slot, value in enumerate(key)]


def clause_line(clause: list[int]) -> str:
    return " ".join(map(str, [*clause, 0]))


def clause_in(line: str, variables: int) -> list[int] | None:
    """None unless the line is one clause over so many variables. A solver would make room for any that it met."""
    try:
        *clause, end = map(int, line.split())
    except ValueError:
        return None
    is_in_range = not clause or (-variables <= min(clause) and max(clause) <= variables)
    return clause if end == 0 and 0 not in clause and is_in_range else None


def bare_dimacs(variables: int, clauses: Sequence[list[int]]) -> str:
    """With no comments, for a solver or a checker."""
    return "\n".join([f"p cnf {variables} {len(clauses)}", *map(clause_line, clauses), ""])


def dimacs(
    formula: Formula, values: Sequence[str], other_than: Sequence[Key], comment_on: Callable[[Group], str]
) -> Iterator[str]:
    """Lines, with the one-hot variables named and declared as the projection, in both of the usual ways."""
    clauses = formula.asserted()
    groups = list(formula.groups)
    if formula.assumptions:
        groups.append(Group(len(formula.clauses), "asserted"))
    if other_than:
        groups.append(Group(len(clauses), "other-key" if len(other_than) == 1 else "other-keys"))
        clauses += map(formula.other_than, other_than)
    for slot, symbol in enumerate(formula.symbols):
        for value, name in enumerate(values):
            yield f"c map {symbol}={name} {formula.variable(slot, value)}"
    yield f"p cnf {formula.variable_count} {len(clauses)}"
    yield "c t pmc"
    projected = range(1, formula.pairs + 1)
    for start in range(0, len(projected), _PROJECTED_PER_LINE):
        shown = " ".join(map(str, projected[start : start + _PROJECTED_PER_LINE]))
        yield f"c p show {shown} 0"
        yield f"c ind {shown} 0"
    written = 0
    for group in groups:
        yield from map(clause_line, clauses[written : group.start])
        written = group.start
        # `--` keeps a puzzle's own words from being read as a directive, such as `c ind`.
        yield f"c -- {comment_on(group)}"
    yield from map(clause_line, clauses[written:])
