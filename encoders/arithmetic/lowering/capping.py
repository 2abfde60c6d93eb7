"""Which terms may be capped, and how far a capped power or factorial must be worked out.

In `A^B^C = DE` the right side is below 100, so every value of the left from 100 up has the same effect. Capping it
there makes a tower of powers cost no more than the other side of its equation.

A value with a cap is exact below the cap. From there up it is only sure to be at least the cap. None is no cap.
"""

from math import factorial

from solekey.model.expressions import DigitSum, Expression, Factorial, Power, Product, Sum, parts


def is_natural(node: Expression) -> bool:
    """Whether it is built from whole numbers by + * ^ and ! alone, and so grows with each of its parts."""
    if isinstance(node, DigitSum) or (isinstance(node, Sum) and node.subtracted):
        return False
    if isinstance(node, Product) and any(operator != "*" for operator, _ in node.rest):
        return False
    return all(map(is_natural, parts(node)))


def has_power_or_factorial(node: Expression) -> bool:
    return isinstance(node, Power | Factorial) or any(map(has_power_or_factorial, parts(node)))


def may_be_capped(term: Expression) -> bool:
    """Whether a cap on an added term is both useful and sound."""
    return has_power_or_factorial(term) and is_natural(term)


def without_brackets(node: Sum) -> Sum:
    """The same sum with no sum directly inside it, so that brackets do not hide a term that could be capped."""
    added: list[Expression] = []
    subtracted: list[Expression] = []
    for term in node.added:
        inner = without_brackets(term) if isinstance(term, Sum) else Sum((term,))
        added += inner.added
        subtracted += inner.subtracted
    for term in node.subtracted:
        inner = without_brackets(term) if isinstance(term, Sum) else Sum((term,))
        added += inner.subtracted
        subtracted += inner.added
    return Sum(tuple(added), tuple(subtracted))


def base_cap(cap: int | None) -> int | None:
    """The cap for the base of a capped power. It is at least 2, since the powers of 1 do not grow."""
    return None if cap is None else max(cap, 2)


def exponent_cap(cap: int | None) -> int | None:
    """An exponent that takes any base from 2 up past the cap."""
    return None if cap is None else cap.bit_length() + 1


def factorial_operand_cap(cap: int | None) -> int | None:
    """A number whose factorial is past the cap, with room to spare: n! is at least 2^(n - 1)."""
    return None if cap is None else cap.bit_length() + 3


def capped_power(base: int, exponent: int, cap: int | None) -> int:
    """A negative exponent counts as 0."""
    exponent = max(exponent, 0)
    if cap is None:
        return int(base**exponent)
    fewest_bits = (base.bit_length() - 1) * exponent
    if fewest_bits > cap.bit_length():
        return cap
    return min(int(base**exponent), cap)


def capped_factorial(value: int, cap: int | None) -> int:
    """A negative value counts as 0."""
    value = max(value, 0)
    if cap is None:
        return factorial(value)
    # The factorial of a value past the cap's length in bits is past the cap, and may be too long to work out.
    if value > cap.bit_length():
        return cap
    return min(factorial(value), cap)
