"""What can be told from a clue as a whole, or from its last digits."""

from dataclasses import replace
from itertools import product
from math import prod
from typing import NamedTuple

from solekey.explain.arithmetic.route.inference import MOST_WAYS, Inference, fixing, from_ways
from solekey.explain.arithmetic.route.ranges import NoRangeError, Range, Ranger, ranger
from solekey.model.check import Values
from solekey.model.cryptarithm import DIGITS, Cryptarithm, is_symbol, symbols_in
from solekey.model.deductions import Domain, Domains, OutOfReach, ShortProduct, TimesOne, WorkedOut
from solekey.model.expressions import Comparison, Expression, Product, Relation, Sum, signed_terms

# A person tries no more fillings of a clue than this, and two unknown digits have nearly as many.
_MOST_TRIED = 100
# Nor more multiplications than there are in one times table.
_MOST_MULTIPLIED = 10
# Nor does a person work with longer numbers than this, which is about 30 decimal digits.
_LARGEST = 2**100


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


def ending(relation: Relation, count: int, base: int) -> Relation | None:
    """That the two sides of an equation end in the same digits. None if that cannot be told from their last digits."""
    if not isinstance(relation, Comparison) or relation.sign != "=":
        return None
    try:
        difference = _last_digits(signed_terms(relation), count)
    except ValueError:
        return None
    return Comparison(Product(difference, (("%", base**count),)), "=", 0)


def _values(mark: str, domains: Domains) -> Domain:
    return domains[mark] if is_symbol(mark) else (int(mark),)


class _Side(NamedTuple):
    node: Expression
    symbols: list[str]
    range_in: Ranger


def _range_or_none(side: _Side, domains: Domains) -> Range | None:
    try:
        return side.range_in(domains)
    except NoRangeError:
        return None


class ClueTechniques:
    """Each public method is a technique."""

    def __init__(self, relation: Relation, puzzle: Cryptarithm) -> None:
        self._relation = relation
        self.unknowns = symbols_in(relation)
        self._base = puzzle.base
        # A puzzle whose keys hold only these symbols, for the exact check to work on.
        self._puzzle = replace(puzzle, letters="".join(self.unknowns), blanks="", numbers=())
        sides = (relation.left, relation.right) if isinstance(relation, Comparison) else ()
        self._sign = relation.sign if isinstance(relation, Comparison) else None
        self._sides = [_Side(side, symbols_in(side), ranger(side, self._base)) for side in sides]

    def work_out(self, domains: Domains) -> list[Inference]:
        """Reads a word's digits off the other side of an equation, once that is known."""
        if self._sign != "=":
            return []
        for work, (word, _, _) in (self._sides, self._sides[::-1]):
            if not isinstance(word, str) or any(len(domains[symbol]) > 1 for symbol in work.symbols):
                continue
            try:
                value, most = work.range_in(domains)
            except NoRangeError:
                continue
            if value != most or value.denominator != 1 or not 0 <= value < _LARGEST:
                continue
            values = self._spelling(word, int(value), domains)
            if values is None:
                return [Inference(WorkedOut(word, int(value), {}), {})]
            if values:
                return [fixing(WorkedOut(word, int(value), values), values, domains)]
        return []

    def _spelling(self, word: str, value: int, domains: Domains) -> dict[str, int] | None:
        """The digits of the word's unknown symbols, or None if the value does not fit its pattern."""
        values: dict[str, int] = {}
        for mark in reversed(word):
            value, digit = divmod(value, self._base)
            if not is_symbol(mark):
                expected = int(mark)
            elif len(domains[mark]) == 1:
                expected = domains[mark][0]
            else:
                expected = values.setdefault(mark, digit)
            if digit != expected:
                return None
        if value or not self._letters_differ(values):
            return None
        return dict(reversed(values.items()))

    def times_one(self, written: ShortProduct, domains: Domains) -> list[Inference]:
        """Whether the multiplier can be 0 or 1, and the digits that are copied if it is 1."""
        number, multiplier, total = written
        by = _values(multiplier, domains)
        if len(number) == len(total) and by == (1,):
            copied: dict[str, int] = {}
            for pair in zip(number, total):
                for source, copy in (pair, pair[::-1]):
                    if len(_values(source, domains)) == 1 and len(_values(copy, domains)) > 1:
                        copied[copy] = _values(source, domains)[0]
            is_usable = copied and self._letters_differ(copied)
            return [fixing(TimesOne(written, copies=True), copied, domains)] if is_usable else []
        if len(by) < 2 or all(0 in _values(mark, domains) for mark in total):
            return []
        if number == total:
            return [fixing(TimesOne(written), {multiplier: 1}, domains)]
        is_longer = len(total) > len(number) and 0 not in _values(total[0], domains)
        is_other = any(self._differ(*pair) for pair in zip(number[::-1], total[::-1]))
        if by[0] > 1 or not (is_longer or is_other):
            return []
        return [Inference(TimesOne(written), {multiplier: tuple(value for value in by if value > 1)})]

    def multiples(self, written: ShortProduct, domains: Domains) -> list[Inference]:
        """Multiplies out each filling of the factors, if they are few, and keeps those that fit the product."""
        unknown = [symbol for symbol in self._sides[0].symbols if len(domains[symbol]) > 1]
        if not unknown or prod(len(domains[symbol]) for symbol in unknown) > _MOST_MULTIPLIED:
            return []
        ways = []
        for digits in product(*(domains[symbol] for symbol in unknown)):
            way = dict(zip(unknown, digits))
            filled = domains | {symbol: (digit,) for symbol, digit in way.items()}
            rest = self._spelling(written.product, int(self._sides[0].range_in(filled)[0]), filled)
            if rest is not None and all(rest[name] in domains[name] for name in rest):
                ways.append(way | rest)
        ways = list(filter(self._letters_differ, ways))
        return from_ways(None, ways, domains) if len(ways) <= MOST_WAYS // 2 else []

    def size(self, domains: Domains) -> list[Inference]:
        """Rules out a symbol's largest or smallest digits, where they put one side out of the other's reach."""
        if not self._sides:
            return []
        left, right = (_range_or_none(side, domains) for side in self._sides)
        if gap := self._gap(left, right):
            return [Inference(gap, {})]
        found = []
        trial = dict(domains)
        for symbol in self.unknowns:
            if len(domains[symbol]) > 1 and (inference := self._cut(symbol, trial, left, right)):
                found.append(inference)
        return found

    def _cut(self, symbol: str, trial: Domains, left: Range | None, right: Range | None) -> Inference | None:
        """Tries more and more of the digits at one end of its domain in `trial`, which it then puts back."""
        left_side, right_side = self._sides
        is_left, is_right = symbol in left_side.symbols, symbol in right_side.symbols
        domain = trial[symbol]
        best = None
        for upwards in (True, False):
            for count in range(1, len(domain)):
                tried = trial[symbol] = domain[-count:] if upwards else domain[:count]
                gap = self._gap(
                    _range_or_none(left_side, trial) if is_left else left,
                    _range_or_none(right_side, trial) if is_right else right,
                )
                if not gap:
                    break
                edge, kept = (tried[0], domain[:-count]) if upwards else (tried[-1], domain[count:])
                best = Inference(OutOfReach(gap.left_is_larger, gap.larger, gap.smaller, edge, upwards), {symbol: kept})
            if best:
                break
        trial[symbol] = domain
        return best

    def _gap(self, left: Range | None, right: Range | None) -> OutOfReach | None:
        if not left or not right or (left[0] < right[1] and right[0] < left[1]):
            return None
        if not all(-_LARGEST < end < _LARGEST for end in left + right):
            return None
        sign = self._sign
        if (sign in ("=", "<=") and left[0] > right[1]) or (sign == "<" and left[0] >= right[1]):
            return OutOfReach(True, left[0], right[1])
        if (sign in ("=", ">=") and right[0] > left[1]) or (sign == ">" and right[0] >= left[1]):
            return OutOfReach(False, right[0], left[1])
        return None

    def ways(self, domains: Domains) -> list[Inference]:
        """Tries every filling, if they are few."""
        choices = [domains[symbol] for symbol in self.unknowns]
        if prod(map(len, choices)) > _MOST_TRIED:
            return []
        ways = []
        for digits in product(*choices):
            way = {symbol: digit for symbol, digit in zip(self.unknowns, digits) if len(domains[symbol]) > 1}
            key = "".join([DIGITS[digit] for digit in digits])
            if self._letters_differ(way) and Values(self._puzzle, [key]).satisfy(self._relation):
                ways.append(way)
                if len(ways) > MOST_WAYS:
                    return []
        return from_ways(None, ways, domains)

    def _differ(self, one: str, other: str) -> bool:
        return one != other and all(is_symbol(mark) and self._puzzle.must_differ(mark) for mark in (one, other))

    def _letters_differ(self, values: dict[str, int]) -> bool:
        digits = [digit for symbol, digit in values.items() if self._puzzle.must_differ(symbol)]
        return len(set(digits)) == len(digits)
