"""A route through a cryptarithm that a person could follow: each time, the least of it that forces another digit."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import perm
from typing import NamedTuple

import numpy as np

from solekey.explain.arithmetic.columns import ColumnSum, column_sum
from solekey.model.assertions import Clue, Given, Key
from solekey.model.cryptarithm import Cryptarithm, symbols_in
from solekey.model.deadline import Deadline
from solekey.model.expressions import Comparison, Expression, Product, Relation, Sum, signed_terms
from solekey.model.puzzle import given_values
from solekey.model.steps import Step
from solekey.solvers.digit_problem import DigitProblem
from solekey.solvers.driver import any_solution

# What a person would still take in at once, by judgement: columns together, columns in from either end of a long sum,
# clues among which to try pairs, and parts of the puzzle to try for one step.
_WIDEST, _FROM_EACH_END, _MOST_PAIRED, _MOST_TRIED = 4, 12, 10, 50
# A part with more keys than ten letters have is no easier than a whole sum.
_MOST_KEYS = perm(10)


class _Part(NamedTuple):
    """Some of what the puzzle says."""

    # The step that it would be, with nothing found yet.
    step: Step
    relations: tuple[Relation, ...]
    symbols: frozenset[str]


def _part(step: Step, *relations: Relation) -> _Part:
    return _Part(step, relations, frozenset(symbol for relation in relations for symbol in symbols_in(relation)))


def _modulo(value: Expression, modulus: int) -> Expression:
    return Product(value, (("%", modulus),))


def _last_digits(node: Expression, count: int) -> Expression:
    """An expression with the same last digits. Raises `ValueError` unless it is made of + - and * alone."""
    match node:
        case str():
            return node[-count:]
        case int():
            return node
        case Sum():
            added = tuple(_last_digits(term, count) for term in node.added)
            return Sum(added, tuple(_last_digits(term, count) for term in node.subtracted))
        case Product() if all(sign == "*" for sign, _ in node.rest):
            rest = tuple((sign, _last_digits(factor, count)) for sign, factor in node.rest)
            return Product(_last_digits(node.first, count), rest)
    raise ValueError(node)


def _columns_step(clue: Clue, first: int, stop: int) -> Step:
    return Step({}, ("columns", (clue,)), columns=tuple(range(first + 1, stop + 1)))


def _column_parts(clue: Clue, columns: ColumnSum) -> Iterator[_Part]:
    starts = [first for first in range(columns.width) if min(first, columns.width - first) <= _FROM_EACH_END]
    for width in range(1, min(_WIDEST + 1, columns.width)):
        for first in starts:
            stop = first + width
            if stop > columns.width:
                continue
            # With some carry from the right, these columns come to a whole carry to the left, or to nothing.
            low, high = columns.carry_bounds(first)
            total: Expression = Sum((columns.part(first, stop), high))
            if stop < columns.width:
                total = _modulo(total, columns.base**width)
            yield _part(
                _columns_step(clue, first, stop), Comparison(total, ">=", 0), Comparison(total, "<=", high - low)
            )


def _ending_parts(clue: Clue, equation: Comparison, base: int) -> Iterator[_Part]:
    for width in range(1, _WIDEST):
        try:
            ending = _last_digits(signed_terms(equation), width)
        except ValueError:
            return
        yield _part(_columns_step(clue, 0, width), Comparison(_modulo(ending, base**width), "=", 0))


def _parts(puzzle: Cryptarithm) -> Iterator[_Part]:
    rules = puzzle.rules
    for clue in rules:
        if columns := column_sum(clue.relation, puzzle.base):
            yield from _column_parts(clue, columns)
        elif isinstance(clue.relation, Comparison) and clue.relation.sign == "=":
            yield from _ending_parts(clue, clue.relation, puzzle.base)
        if len(rules) > 1:
            yield _part(Step({}, ("clues", (clue,))), clue.relation)
    if 2 < len(rules) <= _MOST_PAIRED:
        for one, other in combinations(rules, 2):
            yield _part(Step({}, ("clues", (one, other))), one.relation, other.relation)


class _Route:
    def __init__(self, problem: DigitProblem, key: Key, unique: bool, deadline: Deadline) -> None:
        self._problem = problem
        self._puzzle = problem.puzzle
        self._unique = unique
        self._deadline = deadline
        self._digits = dict(zip(self._puzzle.symbols, key))
        self._known = given_values(self._puzzle)
        self._parts = list(_parts(self._puzzle))
        # Parts that forced nothing, each with the known symbols that bore on it then.
        self._fruitless: set[tuple[int, frozenset[str]]] = set()
        spare = Step({}, ("spare-digits", ()))
        self._spare_parts = [_Part(spare, (), frozenset(letter)) for letter in self._puzzle.letters]

    def steps(self) -> Iterator[Step]:
        while found := self._from_a_part() or self._from_everything():
            step, symbols = found
            for symbol in symbols:
                digit = self._known[symbol] = self._digits[symbol]
                yield replace(step, finds={self._puzzle.name_of(symbol): self._puzzle.value_of(digit)})

    def _possible_keys(self, part: _Part) -> int:
        unknown = part.symbols - self._known.keys()
        letters = len(unknown.intersection(self._puzzle.letters))
        return perm(self._puzzle.base, letters) * int(self._puzzle.base ** (len(unknown) - letters))

    def _from_a_part(self) -> tuple[Step, list[str]] | None:
        few_digits_left = len(self._known) >= self._puzzle.base - 2
        parts = self._spare_parts + self._parts if few_digits_left else self._parts
        useful = [part for part in parts if 1 < self._possible_keys(part) <= _MOST_KEYS]
        for part in sorted(useful, key=self._possible_keys)[:_MOST_TRIED]:
            bearing = frozenset(s for s in self._known if s in part.symbols or s in self._puzzle.letters)
            if (id(part), bearing) in self._fruitless:
                continue
            if forced := self._forced_by(part):
                return part.step, forced
            self._fruitless.add((id(part), bearing))
        return None

    def _forced_by(self, part: _Part) -> list[str]:
        """The symbols that have one digit left, given the part, the known digits and that letters differ."""
        puzzle, known = self._puzzle, self._known
        letters = "".join(letter for letter in puzzle.letters if letter in part.symbols or letter in known)
        blanks = "".join(blank for blank in puzzle.blanks if blank in part.symbols)
        smaller = Cryptarithm(
            "",
            letters,
            blanks,
            numbers=tuple(puzzle.nonzero.intersection(letters + blanks)),
            clues=tuple(Clue(relation, "") for relation in part.relations),
            base=puzzle.base,
            givens=tuple(Given(symbol, known[symbol]) for symbol in letters + blanks if symbol in known),
        )
        sieve = DigitProblem(smaller).cheapest_sieve(self._deadline)
        if sieve is None:
            return []
        forced = np.array([symbol not in known for symbol in smaller.symbols])
        first = None
        for block in sieve.blocks():
            if first is None:
                first = block[0]
            forced &= (block == first).all(axis=0)
            if not forced.any():
                break
        return [symbol for symbol, is_forced in zip(smaller.symbols, forced) if is_forced]

    def _from_everything(self) -> tuple[Step, list[str]] | None:
        for symbol in self._puzzle.symbols:
            if symbol not in self._known and (self._unique or not self._could_differ(symbol)):
                return Step({}, ("everything", ())), [symbol]
        return None

    def _could_differ(self, symbol: str) -> bool:
        differs = Clue(Comparison(symbol, "!=", self._puzzle.value_of(self._digits[symbol])), "")
        problem = self._problem.keeping([*self._puzzle.assertions, differs])
        return any_solution(problem, self._deadline) is not None


def digit_steps(problem: DigitProblem, key: Key, unique: bool, deadline: Deadline) -> Iterator[Step]:
    """It ends early if the solutions differ in all that is left."""
    return _Route(problem, key, unique, deadline).steps()
