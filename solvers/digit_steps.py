"""A route through a cryptarithm that a person could follow: each time, the least of it that forces another digit."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from math import perm
from typing import NamedTuple

import numpy as np

from solekey.model.assertions import Clue, Given, Key
from solekey.model.cryptarithm import DIGITS, Cryptarithm
from solekey.model.deadline import Deadline
from solekey.model.expressions import Comparison, Expression, Product, Relation, Sum, signed_terms, words_in
from solekey.model.results import Step
from solekey.solvers.columns import column_names, column_sum
from solekey.solvers.driver import any_solution
from solekey.solvers.problems import DigitProblem

_WIDEST, _FROM_EACH_END, _MOST_PAIRED = 4, 12, 10
_MOST_TRIED, _MOST_KEYS = 50, perm(10)


class View(NamedTuple):
    """Part of what the puzzle says."""

    where: str
    relations: list[Relation]

    @property
    def symbols(self) -> set[str]:
        return {symbol for relation in self.relations for word in words_in(relation) for symbol in word if symbol > "9"}


def _modulo(value: Expression, modulus: int) -> Expression:
    return Product(value, (("%", modulus),))


def _last_digits(node: Expression, count: int) -> "Expression | None":
    """An expression with the same last digits. None if it is not made of + - and * alone."""
    if isinstance(node, str | int):
        return node[-count:] if isinstance(node, str) else node
    if isinstance(node, Sum):
        groups = [node.added, node.subtracted]
    elif isinstance(node, Product) and all(sign == "*" for sign, _ in node.rest):
        groups = [(node.first,), tuple(factor for _, factor in node.rest)]
    else:
        return None
    first, second = (tuple(p for part in group if (p := _last_digits(part, count)) is not None) for group in groups)
    if len(first) + len(second) < sum(map(len, groups)):
        return None
    return Sum(first, second) if isinstance(node, Sum) else Product(first[0], tuple(("*", f) for f in second))


def _views(puzzle: Cryptarithm) -> Iterator[View]:
    base, rules = puzzle.base, puzzle.rules
    for clue in rules:
        of = f" of {puzzle.describe(clue)}" if len(rules) > 1 else ""
        if columns := column_sum(clue.relation, base):
            starts = [i for i in range(columns.width) if min(i, columns.width - i) <= _FROM_EACH_END]
            for first, stop in ((i, i + wide) for wide in range(1, _WIDEST + 1) for i in starts):
                if stop <= columns.width and stop - first < columns.width:
                    # With some carry from the right, these columns come to a whole carry to the left, or to nothing.
                    low, high = columns.carry_bounds(first)
                    total: Expression = Sum((columns.part(first, stop), high))
                    total = total if stop == columns.width else _modulo(total, base ** (stop - first))
                    limits: list[Relation] = [Comparison(total, ">=", 0), Comparison(total, "<=", high - low)]
                    yield View(column_names(first, stop) + of, limits)
        elif isinstance(clue.relation, Comparison) and clue.relation.sign == "=":
            for count in range(1, _WIDEST):
                if (ending := _last_digits(signed_terms(clue.relation), count)) is not None:
                    yield View(column_names(0, count) + of, [Comparison(_modulo(ending, base**count), "=", 0)])
        if len(rules) > 1:
            yield View(puzzle.describe(clue), [clue.relation])
    for pair in combinations(rules, 2) if 2 < len(rules) <= _MOST_PAIRED else ():
        yield View(" with ".join(map(puzzle.describe, pair)), [clue.relation for clue in pair])


def _forced(puzzle: Cryptarithm, view: View, symbols: set[str], known: dict[str, str], deadline: Deadline) -> list[str]:
    """The symbols that have one digit left, given the view, the known digits and that letters differ."""
    letters = "".join(s for s in puzzle.letters if s in symbols or s in known)
    blanks = "".join(s for s in puzzle.blanks if s in symbols)
    part = Cryptarithm(
        "",
        letters,
        blanks,
        numbers=tuple(puzzle.nonzero.intersection(letters + blanks)),
        clues=tuple(Clue(relation, "") for relation in view.relations),
        base=puzzle.base,
        givens=tuple(Given(s, known[s]) for s in letters + blanks if s in known),
    )
    if not (sieve := DigitProblem(part).cheapest_sieve(deadline)):
        return []
    settled, first = np.array([s not in known for s in part.symbols]), None
    for block in sieve.blocks():
        first = block[0] if first is None else first
        settled &= (block == first).all(axis=0)
        if not settled.any():
            break
    return [symbol for symbol, is_settled in zip(part.symbols, settled) if is_settled]


def digit_steps(problem: DigitProblem, key: Key, unique: bool, deadline: Deadline) -> Iterator[Step]:
    """It ends early if the solutions differ in all that is left."""
    puzzle = problem.puzzle
    digits, known = dict(zip(puzzle.symbols, key)), dict(puzzle.givens)
    views = [(view, view.symbols) for view in _views(puzzle)]

    fruitless: set[tuple[str, ...]] = set()

    def keys_for(symbols: set[str]) -> int:
        unknown = symbols - known.keys()
        letters = len(unknown.intersection(puzzle.letters))
        return perm(puzzle.base, letters) * int(puzzle.base ** (len(unknown) - letters))

    def next_step() -> tuple[str, list[str]]:
        spare = [(View("the digits that are left", []), {s}) for s in puzzle.letters if len(known) >= puzzle.base - 2]
        useful = [(view, symbols) for view, symbols in spare + views if 1 < keys_for(symbols) <= _MOST_KEYS]
        for view, symbols in sorted(useful, key=lambda pair: keys_for(pair[1]))[:_MOST_TRIED]:
            # A view that forced nothing can do so only once a digit that bears on it is known.
            state = view.where, *(s for s in known if s in symbols or s in puzzle.letters), *sorted(symbols)
            if state not in fruitless and (forced := _forced(puzzle, view, symbols, known, deadline)):
                return view.where, forced
            fruitless.add(state)
        for symbol in (s for s in puzzle.symbols if s not in known):
            other = Clue(Comparison(symbol, "!=", DIGITS.index(digits[symbol])), "")
            if unique or not any_solution(
                replace(problem, puzzle=puzzle._replace(clues=(*puzzle.clues, other))), deadline
            ):
                return "all columns together" if len(puzzle.rules) == 1 else "the whole puzzle", [symbol]
        return "", []

    while (step := next_step())[1]:
        for symbol in step[1]:
            known[symbol] = digits[symbol]
            yield Step(step[0], {puzzle.name_of(symbol): DIGITS.index(digits[symbol])})
