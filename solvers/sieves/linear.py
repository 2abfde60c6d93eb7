"""The sieve for one linear equation: sums and differences. It takes many equations at once.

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

from solekey.encoders.arithmetic.lowering.polynomials import ONE, System
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.puzzle import given_values
from solekey.solvers.backend import Block
from solekey.solvers.sieves.frontier import Sieve, Stage, pick, walk

# A key is packed into 64 bits, which hold 16 digits of 4 bits.
_DIGIT_BITS = 4
_DIGIT_MASK = (1 << _DIGIT_BITS) - 1
LARGEST_BASE = 1 << _DIGIT_BITS
# Totals stay below this, so that int64 holds their differences, and a bound that no total meets.
_LARGEST_SUM = 1 << 61
_UNREACHABLE = 2 * _LARGEST_SUM
# For many equations together. On 1,000 published sums this took 15% less time than 1, and 8 no less.
_CHUNKS_AT_ONCE = 4


class LinearEquation(NamedTuple):
    """The digits of the letters that are not given, times their coefficients, add up to the total."""

    coefficients: list[int]
    total: int
    # For each of those letters, whether it may not be 0.
    nonzero: list[bool]
    # Given digits, by their slots in the key.
    given: dict[int, int]
    # As bits, the digits that those letters cannot have: the given ones, and those that the rules leave out.
    used: int


def barred_digits(allowed: Sequence[int], base: int) -> int:
    """As bits. To the sieve they are digits that are used from the start."""
    if len(allowed) == base:
        return 0
    return sum(1 << digit for digit in range(base) if digit not in allowed)


def fits(weight: int, base: int) -> bool:
    """Whether the sieve can take an equation whose coefficients' sizes add up to `weight`."""
    return base <= LARGEST_BASE and weight * base < _LARGEST_SUM


def equation_of(puzzle: Cryptarithm, system: System) -> LinearEquation | None:
    """None if the puzzle is not one equation that fits int64. Above `LARGEST_BASE` it is for `large_base.py`."""
    letters = puzzle.letters
    if not system.is_one_sum or puzzle.blanks or puzzle.shared_digits or puzzle.lacks_digits:
        return None
    form = system.constraints[0].form
    if sum(map(abs, form.values())) * puzzle.base >= _LARGEST_SUM:
        return None

    total = -form.get(ONE, 0)
    given: dict[int, int] = {}
    used = barred_digits(puzzle.allowed_digits, puzzle.base)
    for letter, value in given_values(puzzle).items():
        digit = DIGITS.index(value)
        if used & (1 << digit) or (digit == 0 and letter in system.nonzero):
            return None
        given[puzzle.letters.index(letter)] = digit
        used |= 1 << digit
        total -= form.get(letter, 0) * digit
        letters = letters.replace(letter, "")
    if not letters:
        return None

    coefficients = [form.get(letter, 0) for letter in letters]
    nonzero = [letter in system.nonzero for letter in letters]
    if total != 0:
        divisor = gcd(*coefficients)
        if divisor == 0 or total % divisor != 0:
            # No digits give this total. Say so with 0 = 1, which the bounds refute at once.
            return LinearEquation([0] * len(letters), 1, nonzero, given, used)
    return LinearEquation(coefficients, total, nonzero, given, used)


class _DigitSets(NamedTuple):
    """Every set of used digits. Those of one size are numbered from 0, and both lists are indexed by that size."""

    # [set as a bit mask]: its number.
    number: NDArray[np.intp]
    # [choice, set]: the digits that the set leaves free, rising.
    free: list[NDArray[np.int64]]
    # [choice, set]: the number of the set that using that digit leads to.
    following: list[NDArray[np.intp]]


@cache
def _digit_sets(base: int) -> _DigitSets:
    every_mask = np.arange(1 << base)
    sizes = np.bitwise_count(every_mask)
    digit_bits = 1 << np.arange(base)
    masks_by_size = [every_mask[sizes == size] for size in range(base + 1)]
    number = np.empty_like(every_mask)
    for masks in masks_by_size:
        number[masks] = np.arange(len(masks))

    sets = _DigitSets(number, [], [])
    for masks in masks_by_size:
        _, digits = np.nonzero((masks[:, None] & digit_bits) == 0)
        free = digits.reshape(len(masks), -1).T.copy()
        sets.free.append(free)
        sets.following.append(number[masks | (1 << free)])
    return sets


class _PartialSums(NamedTuple):
    """Each array has one axis, over the keys."""

    # Which equation the key is for.
    equation: NDArray[np.intp]
    # The number of its set of used digits.
    used: NDArray[np.intp]
    # What the letters with no digit must still come to.
    remaining: NDArray[np.int64]
    # The digits chosen so far, with the latest in the lowest bits.
    packed: NDArray[np.int64]


class Sums:
    """Equations with equally many letters and used digits. At level n, each one's nth letter gets its digit."""

    def __init__(
        self,
        coefficients: NDArray[np.int64],
        totals: NDArray[np.int64],
        nonzero: NDArray[np.bool_],
        used: list[int],
        base: int,
    ) -> None:
        """`coefficients` and `nonzero` are [equation, letter]. `used` has each equation's used digits as bits."""
        count, letters = coefficients.shape
        self._sets = _digit_sets(base)
        self._givens = used[0].bit_count()
        # [equation, level]: the letter.
        self._order = np.argsort(-np.abs(coefficients), axis=1, kind="stable")
        rows = np.arange(count)[:, None]
        # [equation, level], padded so that the digits that no letter takes go to coefficients of 0.
        ordered = np.zeros((count, base - self._givens), np.int64)
        ordered[:, :letters] = coefficients[rows, self._order]
        # Both [level, equation].
        self._coefficients = ordered.T.copy()
        self._least_digit = np.where(nonzero[rows, self._order].T, 1, 0)

        # For each level, [equation, set]: the least total of the later letters, and how much more the greatest is.
        self._low = []
        self._span = []
        for level in range(letters):
            rising = np.sort(ordered[:, level + 1 :], axis=1)
            falling = rising[:, ::-1]
            free = self._sets.free[self._givens + level + 1]
            self._low.append(falling @ free)
            self._span.append(((rising - falling) @ free).view(np.uint64))
        self.start = _PartialSums(np.arange(count), self._sets.number[used], totals, np.zeros(count, np.int64))

    @property
    def stages(self) -> list[Stage[_PartialSums]]:
        # Not kept, since that would be a cycle, and the tables would outlive their use.
        return [partial(self._stage, level) for level in range(len(self._low))]

    def _stage(self, level: int, frontier: _PartialSums) -> Iterator[_PartialSums]:
        equation, used, remaining, packed = frontier
        low = self._low[level]
        # These arrays are [choice, key], with a choice for each digit that the key leaves free.
        digits = self._sets.free[self._givens + level].take(used, axis=1)
        now_used = self._sets.following[self._givens + level].take(used, axis=1)
        # Positions in the flattened tables of bounds.
        cells = now_used + equation * low.shape[1]
        now_remaining = remaining - digits * self._coefficients[level].take(equation)
        # A negative number is huge when read as unsigned, so one comparison tests both bounds.
        viable = (now_remaining - low.take(cells)).view(np.uint64) <= self._span[level].take(cells)
        # Digits rise, so only the first choice can be a forbidden 0.
        viable[0] &= digits[0] >= self._least_digit[level].take(equation)

        kept = viable.ravel().nonzero()[0]
        # This is `kept % len(used)`, but NumPy divides by a constant faster than it takes a remainder.
        parents = kept - kept // len(used) * len(used)
        now_packed = (packed.take(parents) << _DIGIT_BITS) | digits.take(kept)
        # Not a generator, whose working arrays would stay alive while the walk goes deeper.
        return iter([_PartialSums(equation.take(parents), now_used.take(kept), now_remaining.take(kept), now_packed)])

    def keys(self, frontier: _PartialSums) -> Block:
        """Unpacks the digits, and puts them back in the letters' own order."""
        last_level = self._order.shape[1] - 1
        level_of_letter = self._order.argsort(axis=1)
        shifts = (_DIGIT_BITS * (last_level - level_of_letter)).take(frontier.equation, axis=0)
        return np.asarray((frontier.packed[:, None] >> shifts) & _DIGIT_MASK, np.uint8)

    def first_keys(
        self, most: int, deadline: Deadline, chunks: int = _CHUNKS_AT_ONCE
    ) -> tuple[NDArray[np.intp], Block]:
        """Up to `most` solutions of each equation, in the equations' order: each one's equation, and the keys.

        With fewer `chunks` at once the search is more depth first, so it stops sooner where solutions are many.
        """
        count, letters = self._order.shape
        found = np.zeros(count, np.intp)
        equations = [np.empty(0, np.intp)]
        blocks = [np.empty((0, letters), np.uint8)]
        for solved in walk(self.start, self.stages, deadline, chunks):
            by_equation = solved.equation.argsort(kind="stable")
            equation = solved.equation[by_equation]
            # For each key, how many solutions of its equation come before it: here, and in earlier frontiers.
            earlier = np.arange(len(equation)) - equation.searchsorted(equation) + found[equation]
            wanted = pick(solved, by_equation[earlier < most])
            equations.append(wanted.equation)
            blocks.append(self.keys(wanted))
            found += np.bincount(equation, minlength=count)
            # The search stops for an equation that now has enough.
            finished = equation[earlier == most - 1]
            for low in self._low:
                low[finished] = _UNREACHABLE
        equation = np.concatenate(equations)
        by_equation = equation.argsort(kind="stable")
        return equation[by_equation], np.concatenate(blocks)[by_equation]


def sums_of(equations: Sequence[LinearEquation], base: int) -> Sums:
    coefficients, totals, nonzero, _, used = zip(*equations)
    return Sums(np.array(coefficients, np.int64), np.array(totals, np.int64), np.array(nonzero), list(used), base)


def with_givens(block: Block, equation: LinearEquation) -> Block:
    """Whole keys, from the digits of the letters that were not given."""
    for slot, digit in sorted(equation.given.items()):
        block = np.insert(block, slot, digit, axis=1)
    return block


def linear_sieve(equation: LinearEquation, base: int, deadline: Deadline) -> Sieve:
    sums = sums_of([equation], base)
    return Sieve(sums.start, sums.stages, lambda frontier: with_givens(sums.keys(frontier), equation), deadline)
