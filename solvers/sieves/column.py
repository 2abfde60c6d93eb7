"""The sieve for any cryptarithm. Symbols get their digits one by one, and each filter runs as soon as it can.

From the right, an equation's last columns can be tested long before all of it is known. From the left, the first
digits of its numbers bound its sides.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.arithmetic.lowering.polynomials import System
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.puzzle import given_values
from solekey.solvers.backend import Block
from solekey.solvers.sieves.evaluation import Evaluation, Values, passes
from solekey.solvers.sieves.filters import Filter, filters_of, order_from_the_left, order_from_the_right
from solekey.solvers.sieves.frontier import Sieve, pick, size
from solekey.solvers.sieves.shapes import EXACT

# Bounds are tested on frontiers of at least this many keys. They cost more than they save on fewer.
_BOUNDED_FROM = 60
# A value with more bits than this is long. Up to here, an operation on Python's integers takes a microsecond or two.
_LONG_BITS = 1024
# Keys with long values that are tested at once. One operation on so many 4,000-digit values takes about 0.1 s.
_LONG_AT_ONCE = 1024


class _PartialKeys(NamedTuple):
    # [key]: the digits that its letters have taken, as bits.
    used: NDArray[np.int64]
    # [level, key]: the digit of that level's symbol.
    digits: NDArray[np.uint8]


def _running_order(each: Filter) -> tuple[bool, bool, int]:
    """Equations discard most, so they run first. Their residues run before their exact values, largest first."""
    return not each.is_equation, each.modulus == EXACT, -each.modulus


def _choices(puzzle: Cryptarithm, system: System) -> dict[str, NDArray[np.int64]]:
    """The digits that each symbol may have."""
    givens = given_values(puzzle)
    choices = {}
    for symbol in puzzle.symbols:
        least = 1 if symbol in system.nonzero else 0
        digits = np.array([digit for digit in puzzle.allowed_digits if digit >= least], np.int64)
        if symbol in givens:
            digits = digits[digits == DIGITS.index(givens[symbol])]
        choices[symbol] = digits
    return choices


class _ColumnPlan:
    """What happens at each level of the search. At level n, the nth symbol in the order gets its digit."""

    def __init__(
        self, puzzle: Cryptarithm, system: System, filters: Sequence[Filter], deadline: Deadline, from_the_right: bool
    ) -> None:
        self._puzzle = puzzle
        self._system = system
        self._deadline = deadline
        self._choices = _choices(puzzle, system)
        self._is_polynomial = all(derived.operation == "times" for derived in system.derived.values())
        if from_the_right:
            self._order = order_from_the_right(puzzle, filters, deadline)
            # In this order only a number's first digit narrows the bounds enough to pay.
            narrowing = {word[:1] for word in puzzle.numbers}
        else:
            self._order = order_from_the_left(puzzle)
            narrowing = set(self._order)
        level_of = {symbol: level for level, symbol in enumerate(self._order)}
        self._level_of_slot = [level_of[symbol] for symbol in puzzle.symbols]

        # For each level: the filters that get their last symbol there, and the unfinished ones whose bounds it tests.
        self._finished: list[list[Filter]] = [[] for _ in self._order]
        self._bounded: list[list[Filter]] = [[] for _ in self._order]
        for each in sorted(filters, key=_running_order):
            last_level = max([level_of[symbol] for symbol in each.needs], default=0)
            self._finished[last_level].append(each)
            has_bounds = each.modulus == EXACT and each.constraint.test in ("zero", "nonnegative")
            # Bounds in Python's integers are slow, and are left to the order that relies on bounds.
            if has_bounds and (each.small or not from_the_right):
                for symbol in each.needs & narrowing:
                    if level_of[symbol] < last_level:
                        self._bounded[level_of[symbol]].append(each)

    def sieve(self) -> Sieve:
        start = _PartialKeys(used=np.zeros(1, np.int64), digits=np.empty((0, 1), np.uint8))
        stages = [partial(self._stage, level) for level in range(len(self._order))]
        return Sieve(start, stages, self._keys, self._deadline)

    def _keys(self, frontier: _PartialKeys) -> Block:
        return frontier.digits[self._level_of_slot].T

    def _stage(self, level: int, frontier: _PartialKeys) -> Iterator[_PartialKeys]:
        symbol = self._order[level]
        choices = self._choices[symbol]
        filters = self._finished[level]
        # A blank neither takes a digit from other symbols nor minds which they have.
        bits = 1 << choices if symbol in self._puzzle.distinct else np.zeros_like(choices)
        # [choice, key]
        viable = (frontier.used & bits[:, None]) == 0
        # A cheap first filter sees every choice against every partial key, before any key is copied.
        if filters and self._is_cheap(filters[0]):
            digits_of = dict(zip(self._order, frontier.digits.astype(np.int64)))
            digits_of[symbol] = choices[:, None]
            viable &= np.asarray(self._passing(filters[0], digits_of), bool)
            filters = filters[1:]

        choice, parents = np.divmod(viable.ravel().nonzero()[0], max(size(frontier), 1))
        used = np.asarray(frontier.used.take(parents) | bits.take(choice))
        digits = np.vstack([frontier.digits.take(parents, axis=1), choices.astype(np.uint8).take(choice)])
        children = _PartialKeys(used, digits)
        for each in filters:
            if size(children) > 0:
                children = self._survivors(children, self._passing, each)
        for each in self._bounded[level]:
            if size(children) >= _BOUNDED_FROM:
                children = self._survivors(children, self._within_bounds, each)
        # Not a generator, whose working arrays would stay alive while the walk goes deeper.
        return iter([children])

    def _survivors(
        self, frontier: _PartialKeys, check: Callable[[Filter, dict[str, Values]], Values], each: Filter
    ) -> _PartialKeys:
        count = size(frontier)
        at_once = _LONG_AT_ONCE if self._has_long_values(each) else count
        viable = np.empty(count, bool)
        for start in range(0, count, at_once):
            self._deadline.check()
            rows = zip(self._order, frontier.digits[:, start : start + at_once])
            digits_of = {symbol: row.astype(np.int64) for symbol, row in rows if symbol in each.needs}
            viable[start : start + at_once] = check(each, digits_of)
        return pick(frontier, viable.nonzero()[0])

    def _passing(self, each: Filter, digits_of: dict[str, Values]) -> Values:
        evaluation = Evaluation(self._system, digits_of, each.small, self._deadline)
        test, form, _ = each.constraint
        if each.modulus == EXACT:
            return passes(test, evaluation.value(form), self._deadline)
        if each.small and self._is_polynomial:
            # A term that the modulus divides may have symbols with no digits yet, and does no harm.
            values = evaluation.value(form)
            # This is `values % modulus == 0`, but NumPy divides by a constant faster than it takes a remainder.
            return values // each.modulus * each.modulus == values
        return evaluation.residue(form, each.modulus) == 0

    def _within_bounds(self, each: Filter, digits_of: dict[str, Values]) -> Values:
        low, high = Evaluation(self._system, digits_of, each.small, self._deadline).bounds(each.constraint.form)
        if each.is_equation:
            return (low <= 0) & (high >= 0)
        return high >= 0

    def _is_cheap(self, each: Filter) -> bool:
        if self._tests_primes(each):
            return False
        return each.small or (each.modulus != EXACT and not self._has_long_values(each))

    def _tests_primes(self, each: Filter) -> bool:
        """Whether it may. One in `and` or `or` is a derived value."""
        tests = {each.constraint.test, *(derived.operation for derived in self._system.derived.values())}
        return not tests.isdisjoint({"prime", "nonprime"})

    def _has_long_values(self, each: Filter) -> bool:
        """Whether it may work one out in full, and so be too slow to take a whole frontier between deadline checks."""
        if each.small or (each.modulus != EXACT and self._is_polynomial):
            return False
        sizes = [max(-derived.low, derived.high) for derived in self._system.derived.values()]
        sizes.append(self._system.size(each.constraint.form))
        return max(sizes).bit_length() > _LONG_BITS


def column_sieves(puzzle: Cryptarithm, system: System, deadline: Deadline) -> Iterator[Sieve]:
    """One that works from the right, and then one that works from the left."""
    filters = list(filters_of(system, deadline))
    yield _ColumnPlan(puzzle, system, filters, deadline, from_the_right=True).sieve()
    yield _ColumnPlan(puzzle, system, filters, deadline, from_the_right=False).sieve()
