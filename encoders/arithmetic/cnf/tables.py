"""Small numbers as one-hot Booleans, and functions of them as tables of clauses.

A table has a clause for each row: x = 7 and y = 8 imply z = 6. It also has *support clauses*, which reason backwards:
x = 7 and z = 6 imply y = 8. See Gent, "Arc consistency in SAT" (2002).
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.cnf import Formula
from solekey.model.deadline import Deadline

# A support clause that leaves more values open than this is left out, since it seldom settles anything.
_MOST_SUPPORTS = 2
# A number from this size up would swamp a comment.
_LONG_NUMBER = 10**20

Values: TypeAlias = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Variable:
    """Exactly one of its literals is true."""

    name: str
    # The literal for each value that it may have, from the lowest up.
    literals: dict[int, int]

    @property
    def values(self) -> Values:
        return tuple(self.literals)

    @property
    def highest(self) -> int:
        return next(reversed(self.literals))


class Function(NamedTuple):
    # As a comment shows it, with {x}, {y} and {base} to fill in.
    notation: str
    # Of x, y and the base.
    apply: Callable[[int, int, int], int]
    commutes: bool = True
    is_carry: bool = False


def abridged(number: int) -> str:
    """For a comment."""
    return str(number) if abs(number) < _LONG_NUMBER else "..."


class TableWriter:
    """Adds variables and tables to a formula, and writes each table only once."""

    def __init__(self, formula: Formula, deadline: Deadline) -> None:
        self.formula = formula
        self.base = len(formula.alphabet)
        self._deadline = deadline
        self._written: dict[object, Variable] = {}
        self._variables = 0
        self.true = formula.fresh()
        self.begin("true", self.true)
        formula.clauses.append([self.true])

    def begin(self, topic: str, *details: object) -> None:
        """Starts a group of clauses."""
        self._deadline.check()
        self.formula.check_size()
        self.formula.begin(topic, *details)

    def constant(self, value: int) -> Variable:
        return Variable(str(value), {value: self.true})

    def next_name(self) -> str:
        self._variables += 1
        return f"t{self._variables}"

    def fresh(self, meaning: str, values: Sequence[int], is_carry: bool = False) -> Variable:
        if len(values) == 1:
            return self.constant(values[0])
        first = self.formula.fresh(len(values))
        literals = range(first, first + len(values))
        by_value = dict(zip(values, literals))
        name = self.formula.name_carry(by_value) if is_carry else self.next_name()
        self.begin("definition", name, meaning, first, literals[-1], " ".join(map(str, values)))
        self.formula.clauses.append(list(literals))
        self.formula.at_most_one(literals)
        return Variable(name, by_value)

    def mapped(self, meaning: str, x: Variable, results: Sequence[int], is_carry: bool = False) -> Variable:
        """A function of one variable, which has these results for its values in turn."""
        self._deadline.check()
        if tuple(results) == x.values:
            return x
        signature = (x, *results)
        if signature not in self._written:
            sources = defaultdict(list)
            for literal, result in zip(x.literals.values(), results):
                sources[result].append(literal)
            z = self._written[signature] = self.fresh(meaning, sorted(sources), is_carry)
            for result, literal in z.literals.items():
                if literal != self.true:
                    self.formula.clauses += [[-source, literal] for source in sources[result]]
                    self.formula.clauses.append([-literal, *sources[result]])
        return self._written[signature]

    def table(self, function: Function, x: Variable, y: Variable) -> Variable:
        # Long words have few different digits, so millions of calls may find their table written and begin none.
        self._deadline.check()
        meaning = function.notation.format(x=x.name, y=y.name, base=self.base)
        mapped = partial(self.mapped, meaning, is_carry=function.is_carry)
        if x is y:
            return mapped(x, [function.apply(a, a, self.base) for a in x.values])
        if len(y.values) == 1:
            return mapped(x, [function.apply(a, y.highest, self.base) for a in x.values])
        if len(x.values) == 1:
            return mapped(y, [function.apply(x.highest, b, self.base) for b in y.values])
        signature = (function, frozenset((x, y)) if function.commutes else (x, y))
        if signature not in self._written:
            results, patterns = _pattern(function, x.values, y.values, self.base)
            z = self._written[signature] = self.fresh(meaning, results, function.is_carry)
            if len(results) > 1:
                literals = np.array([0, *x.literals.values(), *y.literals.values(), *z.literals.values()])
                for pattern in patterns:
                    self.formula.clauses += (np.sign(pattern) * literals[np.abs(pattern)]).tolist()
        return self._written[signature]


@lru_cache(maxsize=512)
def _pattern(function: Function, xs: Values, ys: Values, base: int) -> tuple[Values, list[NDArray[np.int32]]]:
    """A table's results, and its clauses in an array for each length. A puzzle has many tables and few patterns.

    The clauses number the literals of x from 1, then those of y, then those of the result.
    """
    rows = []
    for x_literal, x in enumerate(xs, 1):
        for y_literal, y in enumerate(ys, len(xs) + 1):
            rows.append((x_literal, y_literal, function.apply(x, y, base)))
    results = sorted({result for _, _, result in rows})
    z_literals = {result: literal for literal, result in enumerate(results, len(xs) + len(ys) + 1)}

    by_length = defaultdict(list)
    supports = defaultdict(list)
    for x_literal, y_literal, result in rows:
        by_length[3].append([-x_literal, -y_literal, z_literals[result]])
        supports[x_literal, result].append(y_literal)
        supports[y_literal, result].append(x_literal)
    for operand in range(1, len(xs) + len(ys) + 1):
        for result in results:
            others = supports[operand, result]
            if len(others) <= _MOST_SUPPORTS:
                by_length[2 + len(others)].append([-operand, -z_literals[result], *others])
    return tuple(results), [np.array(clauses, np.int32) for clauses in by_length.values()]
