"""The sieve for skeletons: long multiplications that are mostly blanks.

Once the multiplicand is known, each row depends on one digit of the multiplier and on no other row. So the sieve first
chooses only the multiplicand's digits, from the right, and keeps for each row the multiplier digits that still fit it.
Then it chooses among those, and checks the total a column at a time. No other blank is ever guessed.

Letters count as blanks until the last stage. A set of digits is held as bits.
"""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from solekey.model.cryptarithm import Cryptarithm
from solekey.model.deadline import Deadline
from solekey.solvers.sieves.frontier import Sieve, Stage, pick
from solekey.solvers.sieves.long_multiplication import LongMultiplication, WrittenDigit, long_multiplication

# Sets of digits, in the narrowest type that has a bit for each.
Sets: TypeAlias = NDArray[np.unsignedinteger[Any]]

# The most sets in one puzzle's tables. That is at most 160 MB, and allows 250 by 250 digits in decimal.
_MOST_SETS = 2 * 10**7
# Fewer partial keys than this share one chunk of the walk, and so their order does not matter.
_SHUFFLED_FROM = 8192
# A whole key may have thousands of digits, and most searches stop at two keys.
_KEYS_AT_ONCE = 512


class _Carries:
    """A number times every digit at once, as a finite automaton that reads the number from the right.

    Its state is the carry for each multiplier digit d. That is the whole part of d * 0.xyz, where xyz has been read so
    far, and changes only at fractions p / d. So there are few states: 28 in decimal.
    A move is a state and the next digit, numbered as digit * state_count + state. The first state has no carries.
    """

    def __init__(self, base: int) -> None:
        digits = np.arange(base)
        states = {tuple(d * p // q for d in range(base)) for q in range(1, base) for p in range(q)}
        carries = np.array(sorted(states))
        # [digit, state, multiplier digit]
        products = np.outer(digits, digits)[:, None, :] + carries
        self.written = (products % base).astype(np.uint8)
        # [digit, state]. No carry falls from one state to the next, so their sum tells the state.
        self.next_state = carries.sum(axis=1).searchsorted((products // base).sum(axis=2))
        self.bits: Sets = (1 << digits).astype(np.min_scalar_type(1 << (base - 1)))
        self.state_count = len(states)

    def members(self, digit_set: int) -> NDArray[np.bool_]:
        """[digit]: whether the set has it."""
        members: NDArray[np.bool_] = (self.bits & digit_set) != 0
        return members

    def writing(self, digit_set: int) -> Sets:
        """[digit, state]: the multiplier digits that write a digit of the set."""
        digits: Sets = self.members(digit_set)[self.written] @ self.bits
        return digits


_carries = cache(_Carries)


class _Table(NamedTuple):
    """What the rows allow at one place of the multiplicand, and further left."""

    # [state, digit]
    is_possible: NDArray[np.bool_]
    # The rows whose multiplier digits a possible move can narrow. They are few: those that show a digit near here.
    rows: NDArray[np.intp]
    # [one of those rows, state, digit]: the multiplier digits that fit.
    fitting: Sets


class _Multiplicands(NamedTuple):
    # [key]
    state: NDArray[np.intp]
    # [place, key]: the automaton's moves so far.
    moves: NDArray[np.uint16]
    # [row, key]: the multiplier digits that still fit.
    fitting: Sets


class _Products(NamedTuple):
    # [key]: into the next column of the total.
    carry: NDArray[np.int64]
    moves: NDArray[np.uint16]
    # [row, key], for the rows whose digit is still to choose.
    fitting: Sets
    # [place, key], as far as they are known.
    multiplier: NDArray[np.uint8]
    total: NDArray[np.uint8]


class _Keys(NamedTuple):
    # [slot, key]
    digits: NDArray[np.uint8]


def _digit_sets(puzzle: Cryptarithm, layout: LongMultiplication) -> dict[WrittenDigit, int]:
    """The digits that each place may hold."""
    allowed = sum(1 << digit for digit in puzzle.allowed_digits)
    sets: dict[WrittenDigit, int] = {digit: 1 << digit for digit in range(puzzle.base)}
    sets.update(dict.fromkeys(puzzle.symbols, allowed))
    for symbol in puzzle.nonzero:
        sets[symbol] &= ~1
    for given in puzzle.givens:
        sets[given.symbol] &= 1 << puzzle.value_of(given.value)
    for place in layout.zeros:
        sets[place] &= 1
    return sets


class _SkeletonPlan:
    def __init__(self, puzzle: Cryptarithm, layout: LongMultiplication, sets: dict[WrittenDigit, int]) -> None:
        self._puzzle = puzzle
        self._base = puzzle.base
        self._layout = layout
        self._sets = sets
        self._carries = _carries(puzzle.base)
        places = layout.places()
        # Where in `places` each symbol's digit is read; and the other places that must agree with one of those.
        source = {place: position for position, place in enumerate(places)}
        self._sources = np.array([source[symbol] for symbol in puzzle.symbols])
        self._repeats = [
            (position, source[place])
            for position, place in enumerate(places)
            if isinstance(place, str) and position != source[place]
        ]

    def sieve(self, deadline: Deadline) -> Sieve:
        tables, fitting = self._tables(deadline)
        stages: list[Stage[Any]] = [partial(self._choose_multiplicand, table) for table in tables]
        stages.append(self._start_total)
        stages += [partial(self._add_column, self._carries.members(self._sets[place])) for place in self._layout.total]
        stages.append(self._write_keys)
        start = _Multiplicands(np.zeros(1, np.intp), np.empty((0, 1), np.uint16), fitting)
        return Sieve(start, stages, lambda keys: keys.digits.T, deadline)

    def _tables(self, deadline: Deadline) -> tuple[list[_Table], Sets]:
        """One for each place of the multiplicand; and the multiplier digits that each row starts with.

        They are made from the left, so that a digit that is shown there prunes the search before it is reached.
        """
        carries, layout, sets = self._carries, self._layout, self._sets
        writing = cache(carries.writing)
        multiplier = np.array([sets[place] for place in layout.multiplier], carries.bits.dtype)
        # [row, state]: the multiplier digits with which the rest of the row can fit.
        further_left = multiplier[:, None].repeat(carries.state_count, axis=1)
        tables = []
        for top, *column in reversed(list(zip(layout.multiplicand, *layout.rows))):
            deadline.check()
            fitting = np.array([writing(sets[place]) for place in column])
            fitting &= further_left.take(carries.next_state, axis=1)
            is_possible = fitting.all(axis=0) & carries.members(sets[top])[:, None]
            fitting *= is_possible
            further_left = np.bitwise_or.reduce(fitting, axis=1)
            narrows = (fitting != further_left[:, None]) & is_possible
            (rows,) = narrows.any(axis=(1, 2)).nonzero()
            tables.append(_Table(is_possible.T.copy(), rows, fitting[rows].transpose(0, 2, 1).copy()))
        return tables[::-1], further_left[:, :1]

    def _choose_multiplicand(self, table: _Table, frontier: _Multiplicands) -> Iterator[_Multiplicands]:
        """Most of the time goes here, in copying. That is quickest where what is copied for one key lies together."""
        # [row, key, digit]
        narrowed = table.fitting.take(frontier.state, axis=1)
        narrowed &= frontier.fitting[table.rows, :, None]
        parents, digits = _choices(table.is_possible.take(frontier.state, axis=0) & narrowed.all(axis=0))
        fitting = frontier.fitting.T.take(parents, axis=0).T
        by_choice = narrowed.reshape(len(table.rows), len(frontier.state) * self._base)
        fitting[table.rows] = by_choice.take(parents * self._base + digits, axis=1)
        state, moves = frontier.state[parents], frontier.moves.take(parents, axis=1)
        move = digits * self._carries.state_count + state
        yield _Multiplicands(self._carries.next_state.take(move), _with_row(moves, move), fitting)

    def _start_total(self, frontier: _Multiplicands) -> Iterator[_Products]:
        count = len(frontier.state)
        no_digits = np.empty((0, count), np.uint8)
        yield _Products(np.zeros(count, np.int64), frontier.moves, frontier.fitting, no_digits, no_digits)

    def _choose_multiplier(self, frontier: _Products) -> _Products:
        parents, digits = _choices((frontier.fitting[0, :, None] & self._carries.bits) != 0)
        carry, moves, fitting, multiplier, total = pick(frontier, parents)
        return _Products(carry, moves, fitting[1:], _with_row(multiplier, digits), total)

    def _add_column(self, is_allowed: NDArray[np.bool_], frontier: _Products) -> Iterator[_Products]:
        if len(frontier.fitting):
            frontier = self._choose_multiplier(frontier)
        carry, moves, fitting, multiplier, total = frontier
        # The column has the product of every two digits whose places add up to its own.
        column = len(total)
        rows = np.arange(max(column + 1 - len(moves), 0), len(multiplier))
        products = moves.take(column - rows, axis=0) // self._carries.state_count * multiplier.take(rows, axis=0)
        carry, digits = np.divmod(carry + products.sum(axis=0, dtype=np.int64), self._base)
        children = _Products(carry, moves, fitting, multiplier, _with_row(total, digits))
        (kept,) = is_allowed[digits].nonzero()
        yield children if len(kept) == len(digits) else pick(children, kept)

    def _write_keys(self, frontier: _Products) -> Iterator[_Keys]:
        positions = np.arange(len(frontier.carry))
        for start in range(0, len(positions), _KEYS_AT_ONCE):
            yield self._keys(pick(frontier, positions[start : start + _KEYS_AT_ONCE]))

    def _keys(self, frontier: _Products) -> _Keys:
        count = len(frontier.carry)
        multiplicand = (frontier.moves // self._carries.state_count).astype(np.uint8)
        written = self._carries.written.reshape(-1, self._base)
        rows = written[frontier.moves, frontier.multiplier[:, None]].reshape(-1, count)
        zeros = np.zeros((len(self._layout.zeros), count), np.uint8)
        places = np.concatenate([multiplicand, frontier.multiplier, rows, frontier.total, zeros])
        is_solution = np.ones(count, bool)
        for position, source in self._repeats:
            is_solution &= places[position] == places[source]
        digits = places[self._sources]
        letters = np.sort(digits[: len(self._puzzle.distinct)], axis=0)
        is_solution &= (letters[1:] != letters[:-1]).all(axis=0)
        return _Keys(digits[:, is_solution])


def _choices(is_possible: NDArray[np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """From [key, digit], each partial key with each digit that it may take.

    Many are shuffled. In order, a chunk would hold near relatives, which all fail at one distant digit of the total.
    """
    (choices,) = is_possible.ravel().nonzero()
    if len(choices) > _SHUFFLED_FROM:
        np.random.default_rng(0).shuffle(choices)
    parents = choices // is_possible.shape[1]
    return parents, choices - parents * is_possible.shape[1]


def _with_row(array: NDArray[Any], row: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([array, row[None].astype(array.dtype)])


def skeleton_sieve(puzzle: Cryptarithm, deadline: Deadline) -> Sieve | None:
    """None if the puzzle is not for this sieve."""
    layout = long_multiplication(puzzle)
    if layout is None:
        return None
    move_count = _carries(puzzle.base).next_state.size
    if move_count * len(layout.rows) * len(layout.multiplicand) > _MOST_SETS:
        return None
    sets = _digit_sets(puzzle, layout)
    if not all(sets.values()):
        return Sieve.empty(deadline)
    return _SkeletonPlan(puzzle, layout, sets).sieve(deadline)
