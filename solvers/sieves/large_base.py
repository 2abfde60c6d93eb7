"""The sieve for one linear equation in a base above 16, where `linear.py` would need too large a table of digit sets.

As there, letters get their digits largest coefficient first, within bounds. It also meets in the middle: every way to
give digits to the last few letters is listed by its total, so that a partial key looks up how it can end. Those lists
take in one more letter whenever the search has done as much work as that costs, so an easy sum never pays for them.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.model.deadline import Deadline
from solekey.model.outcome import Engine
from solekey.solvers.backend import Block
from solekey.solvers.sieves.linear import LinearEquation, with_givens

Integers: TypeAlias = NDArray[np.int64]

# Work is counted in digits tried, at about 10 ns each. Listing one ending takes as long as this many.
_WORK_PER_ENDING = 15
# The most endings in a list, which then takes about 100 MB to make.
_MOST_ENDINGS = 2_000_000
# A list is of no use if endings share their totals more than this on average, since each must then be tried.
_MOST_PER_TOTAL = 8
# Partial keys are extended in chunks, small at first to reach a solution soon. They grow by one for this much work.
_SMALLEST_CHUNK = 64
_LARGEST_CHUNK = 4096
_WORK_PER_KEY_OF_CHUNK = 2000
# Multiplying by 2**64 over the golden ratio spreads any totals evenly (Knuth's multiplicative hashing).
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class _Completed(NamedTuple):
    """Solutions, as ways to complete some partial keys."""

    # [solution]: which partial key it completes.
    parents: NDArray[np.intp]
    # [level, solution], for the letters that those keys lacked.
    digits: NDArray[np.uint8]


class _Endings:
    """Every way to give digits to the last few letters, sorted by what they come to."""

    def __init__(self, totals: Integers, used: Integers, digits: NDArray[np.uint8]) -> None:
        order = totals.argsort()
        # These two are [ending]. The used digits are bits.
        self.totals = totals[order]
        self.used = used[order]
        # [level, ending]
        self.digits = digits.take(order, axis=1)
        different = 1 + np.count_nonzero(np.diff(self.totals))
        self.is_useful = len(totals) <= _MOST_PER_TOTAL * different
        # Nearly every look-up fails, and one probe of a sparse hash table tells so sooner than a binary search.
        self._hash_bits = len(totals).bit_length() + 4
        self._is_hash = np.zeros(1 << self._hash_bits, bool)
        self._is_hash[self._hashes(totals)] = True

    def _hashes(self, totals: Integers) -> Integers:
        return (totals.view(np.uint64) * _GOLDEN >> np.uint64(64 - self._hash_bits)).view(np.int64)

    def with_letter(self, coefficient: int, choices: Integers) -> "_Endings":
        choice, ending = ((self.used & (1 << choices)[:, None]) == 0).nonzero()
        digits = choices[choice]
        all_digits = np.vstack([digits.astype(np.uint8), self.digits.take(ending, axis=1)])
        return _Endings(self.totals[ending] + coefficient * digits, self.used[ending] | (1 << digits), all_digits)

    def complete(self, remaining: Integers, used: Integers) -> _Completed:
        (keys,) = self._is_hash.take(self._hashes(remaining)).nonzero()
        first = self.totals.searchsorted(remaining[keys])
        counts = self.totals.searchsorted(remaining[keys], side="right") - first
        # A pair for each key and each ending that has its total.
        parents = keys.repeat(counts)
        first_pair = counts.cumsum() - counts
        endings = np.arange(len(parents)) + (first - first_pair).repeat(counts)
        are_apart = (used[parents] & self.used[endings]) == 0
        return _Completed(parents[are_apart], self.digits.take(endings[are_apart], axis=1))


class LargeBaseSieve:
    """A back end for one search. At level n, the nth letter in order of coefficients gets its digit."""

    engine: Engine = "sieve"
    exact = True

    def __init__(self, equation: LinearEquation, base: int, deadline: Deadline) -> None:
        self._equation = equation
        self._deadline = deadline
        self._digits = np.arange(base)
        coefficients = np.array(equation.coefficients, np.int64)
        order = np.argsort(-np.abs(coefficients), kind="stable")
        self._level_of_letter = order.argsort()
        # These three are by level.
        self._coefficients = coefficients[order]
        self._least_digit = [int(equation.nonzero[letter]) for letter in order]
        self._later = [self._later_coefficients(level) for level in range(len(order))]
        of_no_letters = _Endings(np.zeros(1, np.int64), np.zeros(1, np.int64), np.empty((0, 1), np.uint8))
        # By the first level that they cover.
        self._endings = {len(order): of_no_letters}
        self._work = 0
        # The share of the search that is done, if every partial key of a level has as much below it.
        self._share_done = 0.0
        self._random = np.random.default_rng(0)
        self._found: list[Block] = []
        self._unfound = self._search()

    def _later_coefficients(self, level: int) -> Integers:
        """Those of the later letters, rising. There is one for each free digit, and so some are 0."""
        free_count = len(self._digits) - self._equation.used.bit_count() - level
        later = self._coefficients[level + 1 :]
        return np.sort(np.concatenate([later, np.zeros(free_count - len(later), np.int64)]))

    def settles_within(self, work: float) -> bool:
        """Goes on with the search, up to this much work in all. True if it ends, or finds two solutions."""
        for block in self._unfound:
            if len(block):
                self._found.append(block)
            if sum(map(len, self._found)) > 1:
                return True
            if self._work > work:
                return False
        return True

    def may_settle_within(self, work: float) -> bool:
        """At the pace so far."""
        return bool(self._found) or self._work <= work * self._share_done

    def blocks(self) -> Iterator[Block]:
        return chain(self._found, filter(len, self._unfound))

    def core(self) -> None:
        return None

    def _search(self) -> Iterator[Block]:
        """It gives a block, which may be empty, after each short spell of work."""
        equation = self._equation
        for _, digits in self._complete(0, np.array([equation.total]), np.array([equation.used]), share=1):
            keys = digits[self._level_of_letter].T
            yield with_givens(keys, equation)

    def _complete(self, level: int, remaining: Integers, used: Integers, share: float) -> Iterator[_Completed]:
        """A partial key is what the other letters must still come to, and its used digits as bits."""
        self._deadline.check()
        self._lengthen_endings()
        endings = self._endings.get(level)
        if endings and endings.is_useful:
            self._share_done += share
            yield endings.complete(remaining, used)
            return
        parents, digits = self._choices(level, remaining, used)
        next_endings = self._endings.get(level + 1)
        is_last = next_endings is not None and next_endings.is_useful
        if not is_last and len(parents) > self._chunk_size():
            # In order, a chunk would hold near relatives, which may all lack the one digit that a later letter needs.
            shuffled = self._random.permutation(len(parents))
            parents, digits = parents[shuffled], digits[shuffled]
        remaining = remaining[parents] - self._coefficients[level] * digits
        used = used[parents] | (1 << digits)
        if not len(parents):
            self._share_done += share
            yield _Completed(parents, np.empty((len(self._coefficients) - level, 0), np.uint8))
        start = 0
        while start < len(parents):
            end = len(parents) if is_last else start + self._chunk_size()
            its_share = share * (min(end, len(parents)) - start) / len(parents)
            for children, later_digits in self._complete(level + 1, remaining[start:end], used[start:end], its_share):
                chosen = start + children
                yield _Completed(parents[chosen], np.vstack([digits[chosen].astype(np.uint8), later_digits]))
            start = end

    def _chunk_size(self) -> int:
        return min(_SMALLEST_CHUNK + self._work // _WORK_PER_KEY_OF_CHUNK, _LARGEST_CHUNK)

    def _choices(self, level: int, remaining: Integers, used: Integers) -> tuple[NDArray[np.intp], Integers]:
        """Each partial key with each digit that leaves a total that the later letters can reach."""
        # [key, choice]: the free digits, rising.
        is_free = (used[:, None] & (1 << self._digits)) == 0
        free = np.broadcast_to(self._digits, is_free.shape)[is_free].reshape(len(used), -1)
        self._work += is_free.size
        rising = self._later[level]
        low, high = free @ rising[::-1], free @ rising
        # A negative number is huge when read as unsigned, so one comparison tests both bounds.
        above_low = (remaining - low)[:, None] - free * self._coefficients[level]
        viable = above_low.view(np.uint64) <= (high - low).view(np.uint64)[:, None]
        viable[:, 0] &= free[:, 0] >= self._least_digit[level]
        (kept,) = viable.ravel().nonzero()
        return kept // free.shape[1], free.take(kept)

    def _lengthen_endings(self) -> None:
        level = min(self._endings)
        longest = self._endings[level]
        size = len(longest.totals) * len(self._digits)
        if level == 0 or size > _MOST_ENDINGS or size * _WORK_PER_ENDING > self._work:
            return
        choices = self._digits[self._least_digit[level - 1] :]
        choices = choices[(self._equation.used & (1 << choices)) == 0]
        self._endings[level - 1] = longest.with_letter(int(self._coefficients[level - 1]), choices)
