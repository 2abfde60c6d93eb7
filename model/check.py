"""The exact check: keys against a puzzle, with Python's integers and a container of words.

It shares no logic with the encoders or the sieves. Keys are checked many at a time, one list of values per node.
"""

import operator
from collections.abc import Callable, Container, Sequence
from fractions import Fraction
from itertools import repeat
from math import factorial
from typing import TYPE_CHECKING, Any, TypeAlias

from solekey.model import limits
from solekey.model.assertions import Key
from solekey.model.cryptarithm import Cryptarithm
from solekey.model.expressions import Comparison, DigitSum, Expression, Logic, Power, Product, Relation, Sum
from solekey.model.puzzle import Puzzle

if TYPE_CHECKING:
    from solekey.model.codeword import Codeword

Value: TypeAlias = int | Fraction

# Stands for any larger power or factorial. A puzzle in which the difference could matter is refused before this.
# It has twice the bits of the largest value that is allowed, so that no other term can make up for it.
_HUGE_BITS = 2 * limits.VALUE_BITS
_HUGE = 1 << _HUGE_BITS

_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class IrrationalError(ArithmeticError):
    """A root is no fraction. A clue that could hold all the same is refused before this."""


def _root(value: Value, degree: int) -> Fraction:
    import gmpy2

    if value < 0 and degree % 2 == 0:
        raise ArithmeticError
    # A fraction in its lowest terms is a power only if both its parts are.
    top, top_is_exact = gmpy2.iroot(abs(value.numerator), degree)
    bottom, bottom_is_exact = gmpy2.iroot(value.denominator, degree)
    if not (top_is_exact and bottom_is_exact):
        raise IrrationalError
    return Fraction(int(-top if value < 0 else top), int(bottom))


def _power(base: Value, exponent: Value) -> Value:
    if exponent.denominator != 1:
        base, exponent = _root(base, exponent.denominator), exponent.numerator
    if base > 1 and (int(base).bit_length() - 1) * exponent > _HUGE_BITS:
        return _HUGE
    if exponent < 0:
        # An int would give a float.
        base = Fraction(base)
    result: Value = base ** int(exponent)
    return result


def _factorial(value: Value) -> int:
    if value < 0 or value.denominator != 1:
        raise ArithmeticError
    if value > limits.VALUE_DIGITS:
        return _HUGE
    return factorial(int(value))


def _digit_sum(value: Value, base: int) -> int:
    if value < 0 or value.denominator != 1:
        raise ArithmeticError
    rest, total = int(value), 0
    while rest:
        rest, digit = divmod(rest, base)
        total += digit
    return total


def _meets(condition: str, value: Value) -> bool:
    # Imported here, since it is slow to load and few puzzles have a condition.
    import gmpy2

    if value.denominator != 1:
        return False
    whole = int(value)
    match condition:
        case "prime":
            return whole > 1 and bool(gmpy2.is_prime(whole))
        case "square":
            return bool(gmpy2.is_square(whole))
        case "cube":
            _, is_exact = gmpy2.iroot(abs(whole), 3)
            return bool(is_exact)
        case "odd":
            return whole % 2 == 1
        case "even":
            return whole % 2 == 0
    raise AssertionError(condition)


class Values:
    """What expressions come to under each of some keys. One that is undefined raises `ArithmeticError`."""

    def __init__(self, puzzle: Cryptarithm, keys: Sequence[Key]) -> None:
        # For each key, a table for `str.translate` from symbols to digits.
        self._translations = list(map(str.maketrans, repeat(puzzle.symbols), keys))
        self._base = puzzle.base
        self._words: dict[str, list[Value]] = {}
        self._puzzle, self._keys = puzzle, keys
        self._read([number for number in puzzle.numbers if "." not in number])

    def _read(self, words: Sequence[str]) -> None:
        """Works out the words under every key. One long text is much quicker than a translation for each word."""
        line = " ".join(words)
        numerals = " ".join(map(line.translate, self._translations)).split()
        values: list[Value] = list(map(int, numerals, repeat(self._base)))
        # The values run key by key, so those of one word are a line's length apart.
        for place, word in enumerate(words):
            self._words[word] = values[place :: len(words)]

    def of(self, node: Expression) -> list[Value]:
        """Its value under each key."""
        if isinstance(node, str):
            if node not in self._words:
                self._read([node])
            return self._words[node]
        if isinstance(node, int):
            return [node] * len(self._translations)
        if isinstance(node, Sum):
            total = self._total(node.added)
            if node.subtracted:
                total = list(map(operator.sub, total, self._total(node.subtracted)))
            return total
        if isinstance(node, Product):
            result = self.of(node.first)
            for sign, factor in node.rest:
                result = list(map(_OPERATORS[sign], result, self.of(factor)))
            return result
        if isinstance(node, Power):
            return list(map(_power, self.of(node.base), self.of(node.exponent)))
        if isinstance(node, DigitSum):
            return [_digit_sum(value, self._base) for value in self.of(node.of)]
        return list(map(_factorial, self.of(node.of)))

    def _total(self, terms: Sequence[Expression]) -> list[Value]:
        if not terms:
            return self.of(0)
        terms_by_key = zip(*map(self.of, terms))
        return list(map(sum, terms_by_key))

    def satisfy(self, relation: Relation) -> bool:
        """Whether every key does."""
        return all(self._truths(relation))

    def _truths(self, relation: Relation) -> list[bool]:
        """Whether each key does. A comparison or condition with an undefined part does not hold."""
        if isinstance(relation, Logic):
            truths_by_key = zip(*map(self._truths, relation.of))
            return list(map(any if relation.name == "or" else all, truths_by_key))
        try:
            if isinstance(relation, Comparison):
                return list(map(_OPERATORS[relation.sign], self.of(relation.left), self.of(relation.right)))
            return [_meets(relation.name, value) == relation.holds for value in self.of(relation.of)]
        except ArithmeticError:
            if len(self._keys) == 1:
                return [False]
            return [Values(self._puzzle, [key]).satisfy(relation) for key in self._keys]


def _keep_to_givens(puzzle: Puzzle, keys: Sequence[Key]) -> bool:
    for given in puzzle.givens:
        slot = puzzle.symbols.index(given.symbol)
        if any(key[slot] != given.value for key in keys):
            return False
    return True


def _all_differ(keys: Sequence[Key], count: int) -> bool:
    """Whether the first `count` values of each key do."""
    numbers_of_values = {len(set(key[:count])) for key in keys}
    return numbers_of_values <= {count}


def solve_cryptarithm(puzzle: Cryptarithm, keys: Sequence[Key]) -> bool:
    """Whether every key is a solution."""
    if not _all_differ(keys, len(puzzle.distinct)) or not _keep_to_givens(puzzle, keys):
        return False
    symbols = puzzle.symbols
    all_digits = "".join(keys)
    if puzzle.digits and not all(puzzle.value_of(digit) in puzzle.digits for digit in set(all_digits)):
        return False
    for symbol in puzzle.nonzero:
        digit_in_each_key = all_digits[symbols.index(symbol) :: len(symbols)]
        if "0" in digit_in_each_key:
            return False
    values = Values(puzzle, keys)
    return all(values.satisfy(clue.relation) for clue in puzzle.rules)


def solve_codeword(puzzle: "Codeword", keys: Sequence[Key], dictionary: Container[str]) -> bool:
    """Whether every key is a solution."""
    if not _all_differ(keys, len(puzzle.symbols)) or not _keep_to_givens(puzzle, keys):
        return False
    if not all(puzzle.holds(word, key) for word in puzzle.words for key in keys):
        return False
    # Keys that differ little spell mostly the same words, and each is looked up once.
    spellings: set[tuple[str, ...]] = set()
    for entry in puzzle.checked:
        letters_of_entry = operator.itemgetter(*entry.slots)
        spellings.update(map(letters_of_entry, keys))
    return all("".join(letters) in dictionary for letters in spellings)
