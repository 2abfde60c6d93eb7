"""A cryptarithm's arithmetic as a tree. A `str` is a word of letters, blanks and digits; an `int` is a constant."""

from typing import NamedTuple, TypeAlias

Expression: TypeAlias = "str | int | Sum | Product | Power | Factorial"

COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")
CONDITIONS = ("prime", "square", "cube", "odd", "even")


class Sum(NamedTuple):
    added: tuple[Expression, ...]
    subtracted: tuple[Expression, ...] = ()


class Product(NamedTuple):
    """A chain of `*`, `/`, `//` and `%`, worked from the left."""

    first: Expression
    rest: tuple[tuple[str, Expression], ...]


class Power(NamedTuple):
    base: Expression
    exponent: Expression


class Factorial(NamedTuple):
    of: Expression


class Comparison(NamedTuple):
    left: Expression
    sign: str
    right: Expression


class Condition(NamedTuple):
    name: str
    of: Expression


Relation: TypeAlias = Comparison | Condition


def times(left: Expression, right: Expression) -> Expression:
    return left if right == 1 else Product(left, (("*", right),))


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
        case Factorial() | Condition():
            return (node.of,)
    return ()


def words_in(node: "Expression | Relation") -> list[str]:
    return [node] if isinstance(node, str) else [word for part in parts(node) for word in words_in(part)]


def signed_terms(comparison: Comparison) -> Sum:
    """Left side minus right side, as one sum."""
    left, right = comparison.left, comparison.right
    left = left if isinstance(left, Sum) else Sum((left,))
    right = right if isinstance(right, Sum) else Sum((right,))
    return Sum(left.added + right.subtracted, left.subtracted + right.added)
