"""The sieve for one linear equation: sums and differences. It takes many puzzles at once.

Letters get their digits largest coefficient first. A partial key is its set of used digits and what the other letters
must still come to. It is dropped when they cannot: their least and greatest totals, for each set of free digits, follow
from sorting digits and coefficients and multiplying (the rearrangement inequality).
"""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import gcd
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solekey.encoders.arithmetic.polynomials import ONE, System
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.puzzle import given_values
from solekey.solvers.backend import Block
from solekey.solvers.sieves.frontier import Frontier, Sieve, Stage, walk

# A key is packed four bits to a digit, and there is a table row for every set of digits.
LARGEST_BASE = 16
_LARGEST_SUM = 1 << 61


class Equation(NamedTuple):
    """Over the letters that are not given."""

    coefficients: list[int]
    total: int
    nonzero: list[bool]
    # Given digits, by their places in the key.
    given: dict[int, int]


def fits(weight: int, base: int) -> bool:
    """Whether the sieve can take an equation whose coefficients' sizes add up to `weight`."""
    return base <= LARGEST_BASE and weight * base < _LARGEST_SUM


def equation_of(puzzle: Cryptarithm, system: System) -> Equation | None:
    """None if the puzzle is not for this sieve."""
    letters = puzzle.letters
    if len(system.constraints) != 1 or system.derived or puzzle.blanks or len(letters) > puzzle.base:
        return None
    test, form, _ = system.constraints[0]
    if test != "zero" or not fits(sum(map(abs, form.values())), puzzle.base):
        return None
    total = -form.get(ONE, 0)
    given: dict[int, int] = {}
    for letter, value in given_values(puzzle).items():
        digit = DIGITS.index(value)
        if digit in given.values() or (not digit and letter in system.nonzero):
            return None
        given[puzzle.letters.index(letter)] = digit
        total -= form.get(letter, 0) * digit
        letters = letters.replace(letter, "")
    coefficients = [form.get(letter, 0) for letter in letters]
    if total and total % (gcd(*coefficients) or 2 * total):
        # No digits give this total. Say so with an equation that the bounds refute at once.
        coefficients, total = [0] * len(letters), 1
    return Equation(coefficients, total, [letter in system.nonzero for letter in letters], given) if letters else None


class _Sets(NamedTuple):
    """The sets of used digits, numbered within each size."""

    number: NDArray[np.intp]
    # By size: a column for each set, with its free digits rising, and the set that each of them leads to.
    free: list[NDArray[np.int64]]
    following: list[NDArray[np.intp]]


@cache
def _sets(base: int) -> _Sets:
    masks = np.arange(1 << base)
    by_size = [masks[np.bitwise_count(masks) == used] for used in range(base + 1)]
    number = np.empty_like(masks)
    for sets in by_size:
        number[sets] = np.arange(len(sets))
    free = [np.nonzero(~sets[:, None] >> np.arange(base) & 1)[1].reshape(len(sets), -1).T.copy() for sets in by_size]
    return _Sets(number, free, [number[sets | 1 << digits] for sets, digits in zip(by_size, free)])


class Sums:
    """Equations with equally many letters and givens. Arrays have a row for each."""

    def __init__(
        self,
        coefficients: NDArray[np.int64],
        totals: NDArray[np.int64],
        nonzero: NDArray[np.bool_],
        used: list[int],
        base: int,
    ) -> None:
        """`used` has each one's given digits as bits."""
        count, letters = coefficients.shape
        self._order = np.argsort(-np.abs(coefficients), axis=1, kind="stable")
        rows = np.arange(count)[:, None]
        ordered = np.zeros((count, base - used[0].bit_count()), np.int64)
        ordered[:, :letters] = coefficients[rows, self._order]
        self._coefficients, self._least = ordered.T.copy(), nonzero[rows, self._order].T.astype(np.int64)
        self._sets, self._given = _sets(base), used[0].bit_count()
        self._low, self._span = [], []
        for level in range(1, letters + 1):
            # Digits that no letter takes go to coefficients of 0.
            rest, free = np.sort(ordered[:, level:], axis=1), self._sets.free[self._given + level]
            self._low.append(rest[:, ::-1] @ free)
            self._span.append(((rest - rest[:, ::-1]) @ free).view(np.uint64))
        self.start: Frontier = np.arange(count), self._sets.number[used], totals, np.zeros(count, np.int64)

    @property
    def stages(self) -> list[Stage]:
        # Not kept, since that would be a cycle, and the tables would outlive their use.
        return [partial(self._stage, level) for level in range(len(self._low))]

    def _stage(self, level: int, frontier: Frontier) -> Iterator[Frontier]:
        puzzle, used, rest, packed = frontier
        digits = self._sets.free[self._given + level].take(used, axis=1)
        following = self._sets.following[self._given + level].take(used, axis=1)
        low = self._low[level]
        cells = following + puzzle * low.shape[1]
        left = rest - digits * self._coefficients[level].take(puzzle)
        # Unsigned, so that one comparison tests both bounds.
        fit = (left - low.take(cells)).view(np.uint64) <= self._span[level].take(cells)
        fit[0] &= digits[0] >= self._least[level].take(puzzle)
        kept = fit.ravel().nonzero()[0]
        parents = kept % len(used)
        yield puzzle.take(parents), following.take(kept), left.take(kept), packed.take(parents) << 4 | digits.take(kept)

    def keys(self, frontier: Frontier) -> Block:
        puzzle, *_, packed = frontier
        letters = self._order.shape[1]
        shifts = (4 * (letters - 1 - self._order.argsort(axis=1))).take(puzzle, axis=0)
        return np.asarray(packed[:, None] >> shifts & 15, np.uint8)

    def first_keys(self, most: int, deadline: Deadline) -> tuple[NDArray[np.intp], Block]:
        """Up to `most` solutions of each equation, and whose they are, in the equations' order."""
        found = np.zeros(len(self._order), np.intp)
        owners, blocks = [found[:0]], [np.empty((0, self._order.shape[1]), np.uint8)]
        for frontier in walk(self.start, self.stages, deadline):
            by_owner = frontier[0].argsort(kind="stable")
            owner = frontier[0][by_owner]
            wanted = by_owner[np.arange(len(owner)) - owner.searchsorted(owner) + found[owner] < most]
            owners.append(frontier[0][wanted])
            blocks.append(self.keys(tuple(array[wanted] for array in frontier)))
            found += np.bincount(owner, minlength=len(found))
            # An equation that has enough gets bounds that nothing meets.
            for low in self._low:
                low[found >= most] = 2 * _LARGEST_SUM
        owner = np.concatenate(owners)
        order = owner.argsort(kind="stable")
        return owner[order], np.concatenate(blocks)[order]


def sums_of(equations: Sequence[Equation], base: int) -> Sums:
    coefficients, totals, nonzero, given = zip(*equations)
    used = [sum([1 << digit for digit in digits.values()]) for digits in given]
    return Sums(np.array(coefficients, np.int64), np.array(totals, np.int64), np.array(nonzero), used, base)


def with_givens(block: Block, equation: Equation) -> Block:
    for slot, digit in sorted(equation.given.items()):
        block = np.insert(block, slot, digit, axis=1)
    return block


def linear_sieve(equation: Equation, base: int, deadline: Deadline) -> Sieve:
    sums = sums_of([equation], base)
    return Sieve(sums.start, sums.stages, lambda frontier: with_givens(sums.keys(frontier), equation), deadline)
