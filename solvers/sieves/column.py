"""The sieve for any cryptarithm. Symbols get their digits one by one, and each test runs as soon as it can.

An equation holds modulo every power of the base, so its last columns can be tested long before all of it is known.
From the other end, the first digits of its numbers bound its sides.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from solekey.encoders.arithmetic.polynomials import Constraint, System
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.puzzle import given_values
from solekey.solvers.backend import Block
from solekey.solvers.sieves.evaluation import Evaluation, Shapes, Values, passes
from solekey.solvers.sieves.frontier import Frontier, Sieve, pick, size

# A prime, to discard most keys in int64 before an equation in larger numbers is worked out.
_FINGERPRINT = (1 << 31) - 1
_MOST_COLUMNS = 60
# Bounds cost more than they save on a smaller frontier.
_BOUNDED_FROM = 60
# Up to this size, an operation on Python's integers takes a microsecond or two.
_LONG_BITS = 1024
# Keys tested at once past that size. One operation on so many 4,000-digit values takes about 0.1 s.
_LONG_AT_ONCE = 1024


class Filter(NamedTuple):
    constraint: Constraint
    needs: frozenset[str]
    # 0 for the exact test.
    modulus: int
    small: bool


def _filters(shapes: Shapes) -> Iterator[Filter]:
    for constraint in shapes.system.constraints:
        everything, small = shapes.needs(constraint.form), shapes.small(constraint.form)
        if constraint.test == "zero":
            # Of the moduli that need the same symbols, the largest tells most.
            moduli = {}
            for columns in range(1, _MOST_COLUMNS):
                modulus = shapes.system.base**columns
                if (needs := shapes.needs(constraint.form, modulus)) == everything:
                    break
                moduli[needs] = modulus
            yield from (Filter(constraint, needs, m, small and m < 1 << 62) for needs, m in moduli.items())
            if not small:
                yield Filter(constraint, everything, _FINGERPRINT, False)
        yield Filter(constraint, everything, 0, small)


def _from_the_right(puzzle: Cryptarithm, filters: Sequence[Filter]) -> list[str]:
    """Each time, the symbols of the test that is nearest to being usable."""
    order = dict.fromkeys(symbol for symbol in given_values(puzzle))
    uses = Counter(symbol for each in filters for symbol in each.needs)
    # An inequality discards less than an equation, and so is worth fewer new symbols.
    waiting = [(set(each.needs), 0 if each.constraint.test == "zero" else 1.5) for each in filters]
    while waiting := [(left, extra) for needs, extra in waiting if (left := needs - order.keys())]:
        needs, _ = min(waiting, key=lambda pair: (len(pair[0]) + pair[1], -sum([uses[s] for s in pair[0]])))
        order[max(sorted(needs), key=uses.__getitem__)] = None
    return [*order, *(symbol for symbol in puzzle.symbols if symbol not in order)]


def _from_the_left(puzzle: Cryptarithm) -> list[str]:
    places = sorted((i - len(word), symbol) for word in puzzle.numbers for i, symbol in enumerate(word) if symbol > "9")
    return list(
        dict.fromkeys(
            [*(symbol for symbol in given_values(puzzle)), *(symbol for _, symbol in places), *puzzle.symbols]
        )
    )


class _Plan:
    def __init__(
        self,
        puzzle: Cryptarithm,
        system: System,
        filters: Sequence[Filter],
        order: list[str],
        leftward: bool,
        deadline: Deadline,
    ):
        self._puzzle, self._system, self._order, self._deadline = puzzle, system, order, deadline
        self._polynomial = all(derived.operation == "times" for derived in system.derived.values())
        level = {symbol: i for i, symbol in enumerate(order)}
        self._tests: list[list[Filter]] = [[] for _ in order]
        self._bounded: list[list[Filter]] = [[] for _ in order]
        leading = {symbol for word in puzzle.numbers for symbol in word[:1]} if leftward else set(order)
        for each in sorted(filters, key=lambda each: (each.constraint.test != "zero", not each.modulus, -each.modulus)):
            last = max(map(level.__getitem__, each.needs), default=0)
            self._tests[last].append(each)
            if not each.modulus and each.constraint.test in ("zero", "nonnegative") and (each.small or not leftward):
                for symbol in each.needs & leading - {order[last]}:
                    self._bounded[level[symbol]].append(each)
        givens = {symbol: DIGITS.index(value) for symbol, value in given_values(puzzle).items()}
        self._digits = [
            np.array([d for d in range(s in system.nonzero, puzzle.base) if givens.get(s, d) == d], np.int64)
            for s in order
        ]
        self._rows = [level[symbol] for symbol in puzzle.symbols]

    def _passing(self, each: Filter, digits: dict[str, Values]) -> Values:
        evaluation = Evaluation(self._system, digits, each.small, self._deadline)
        test, form, _ = each.constraint
        if not each.modulus:
            return passes(test, evaluation.value(form), self._deadline)
        # A term that the modulus divides may have symbols with no digits yet, and does no harm.
        if each.small and self._polynomial:
            values = evaluation.value(form)
            return values // each.modulus * each.modulus == values
        return evaluation.residue(form, each.modulus) == 0

    def _within_bounds(self, each: Filter, digits: dict[str, Values]) -> Values:
        low, high = Evaluation(self._system, digits, each.small, self._deadline).bounds(each.constraint.form)
        return (high >= 0) & (low <= 0) if each.constraint.test == "zero" else high >= 0

    def _is_quick(self, each: Filter) -> bool:
        """Whether it never works out a long value in full, and so may take a whole frontier between deadline checks."""
        if each.small or (each.modulus and self._polynomial):
            return True
        sizes = [max(-derived.low, derived.high) for derived in self._system.derived.values()]
        return max([self._system.size(each.constraint.form), *sizes]).bit_length() <= _LONG_BITS

    def _survivors(
        self, frontier: Frontier, check: Callable[[Filter, dict[str, Values]], Values], each: Filter
    ) -> Frontier:
        at_once = size(frontier) if self._is_quick(each) else _LONG_AT_ONCE
        fit = np.empty(size(frontier), bool)
        for start in range(0, size(frontier), at_once):
            self._deadline.check()
            rows = frontier[1][:, start : start + at_once]
            digits = {s: row.astype(np.int64) for s, row in zip(self._order, rows) if s in each.needs}
            fit[start : start + at_once] = check(each, digits)
        return pick(frontier, fit.nonzero()[0])

    def stage(self, level: int, frontier: Frontier) -> Iterator[Frontier]:
        used, known = frontier
        symbol, choices, tests = self._order[level], self._digits[level], self._tests[level]
        bits = 1 << choices if symbol in self._puzzle.letters else 0 * choices
        fit = (used & bits[:, None]) == 0
        # The first test sees every new digit against every partial key, before any is copied.
        if tests and (tests[0].small or tests[0].modulus) and self._is_quick(tests[0]):
            digits = {**dict(zip(self._order, known.astype(np.int64))), symbol: choices[:, None]}
            fit &= np.asarray(self._passing(tests[0], digits), bool)
            tests = tests[1:]
        choice, parents = np.divmod(fit.ravel().nonzero()[0], max(len(used), 1))
        known = np.vstack([known.take(parents, axis=1), choices.astype(np.uint8).take(choice)])
        frontier = used.take(parents) | bits.take(choice), known
        checks = [(self._passing, each) for each in tests] + [
            (self._within_bounds, each) for each in self._bounded[level]
        ]
        for i, (check, each) in enumerate(checks):
            if size(frontier) >= (1 if i < len(tests) else _BOUNDED_FROM):
                frontier = self._survivors(frontier, check, each)
        # Not a generator, whose working arrays would stay alive while the walk goes deeper.
        return iter([frontier])

    def keys(self, frontier: Frontier) -> Block:
        block: Block = frontier[1][self._rows].T
        return block


def column_sieves(puzzle: Cryptarithm, system: System, deadline: Deadline) -> Iterator[Sieve]:
    """One that works from the right, and then one that works from the left."""
    filters = list(_filters(Shapes(system)))
    for leftward in (True, False):
        order = _from_the_right(puzzle, filters) if leftward else _from_the_left(puzzle)
        plan = _Plan(puzzle, system, filters, order, leftward, deadline)
        start = np.zeros(1, np.int64), np.empty((0, 1), np.uint8)
        yield Sieve(start, [partial(plan.stage, level) for level in range(len(order))], plan.keys, deadline)
