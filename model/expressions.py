"""A cryptarithm's arithmetic as a tree. A `str` is a word of letters, blanks and digits; an `int` is a constant.

Nodes are not tuples, which would make a sum equal to a power that has the same parts.
"""

from dataclasses import dataclass
from typing import TypeAlias

Expression: TypeAlias = "str | int | Sum | Product | Power | Factorial | DigitSum"

COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
CONDITIONS = ("prime", "square", "cube", "odd", "even")


@dataclass(frozen=True, slots=True)
class Sum:
    added: tuple[Expression, ...]
    subtracted: tuple[Expression, ...] = ()


@dataclass(frozen=True, slots=True)
class Product:
    """A chain of `*`, `/`, `//` and `%`, worked from the left."""

    first: Expression
    # Each later operand, after its operator.
    rest: tuple[tuple[str, Expression], ...]


@dataclass(frozen=True, slots=True)
class Power:
    """A root is a power too: its exponent is a fraction."""

    base: Expression
    exponent: Expression


@dataclass(frozen=True, slots=True)
class Factorial:
    of: Expression


@dataclass(frozen=True, slots=True)
class DigitSum:
    of: Expression


@dataclass(frozen=True, slots=True)
class Comparison:
    left: Expression
    sign: str
    right: Expression


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    of: Expression
    # False under `not`.
    holds: bool = True


@dataclass(frozen=True, slots=True)
class Logic:
    """Relations joined by `and`, or by `or`."""

    name: str
    of: tuple["Relation", ...]


Relation: TypeAlias = Comparison | Condition | Logic

_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "and": "or", "or": "and"}


def negated(relation: Relation) -> Relation:
    """`not` is pushed inwards, so a comparison with an undefined side fails either way: `not A/B = 2` is `A/B != 2`."""
    if isinstance(relation, Comparison):
        return Comparison(relation.left, _OPPOSITES[relation.sign], relation.right)
    if isinstance(relation, Condition):
        return Condition(relation.name, relation.of, not relation.holds)
    return Logic(_OPPOSITES[relation.name], tuple(map(negated, relation.of)))


def times(left: Expression, right: Expression) -> Expression:
    if right == 1:
        return left
    return Product(left, (("*", right),))


def parts(node: "Expression | Relation") -> tuple[Expression, ...]:
    """The expressions directly inside a node."""
    match node:
        case Sum():
            return node.added + node.subtracted
        case Product():
            return (node.first, *(factor for _, factor in node.rest))
        case Power():
            return (node.base, node.exponent)
        case Comparison():
            return (node.left, node.right)
        case Factorial() | DigitSum() | Condition():
            return (node.of,)
    return ()


def words_in(node: "Expression | Relation") -> list[str]:
    """From left to right, with repeats."""
    if isinstance(node, str):
        return [node]
    inside = node.of if isinstance(node, Logic) else parts(node)
    return [word for part in inside for word in words_in(part)]


def signed_terms(comparison: Comparison) -> Sum:
    """Left side minus right side, as one sum."""
    left, right = comparison.left, comparison.right
    left = left if isinstance(left, Sum) else Sum((left,))
    right = right if isinstance(right, Sum) else Sum((right,))
    return Sum(left.added + right.subtracted, left.subtracted + right.added)
