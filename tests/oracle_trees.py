"""The oracle's arithmetic. Nothing here uses the product.

A tree is a word, a decimal such as `a.b(c)`, an integer, or a tuple of an operator and its operands.
A clue is a tree with a comparison or a condition on top, or clues under `and`, `or` or `not`.
A key maps letters, and the blank `?`, to integers.
"""

import operator
from fractions import Fraction
from math import factorial, inf


def _factorial(value):
    if value < 0 or value.denominator != 1:
        raise ArithmeticError
    return factorial(int(value))


def _is_prime(n):
    """Miller-Rabin. These witnesses are exact below 3e23, and past that fail only on numbers built to fool them."""
    witnesses = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if n < 2 or any(n % witness == 0 for witness in witnesses):
        return n in witnesses
    odd, twos = n - 1, 0
    while odd % 2 == 0:
        odd, twos = odd // 2, twos + 1
    return all(pow(w, odd, n) == 1 or any(pow(w, odd << i, n) == n - 1 for i in range(twos)) for w in witnesses)


def _is_power(n, degree):
    """By bisection, since floating point is wrong on large numbers."""
    low, high = 0, 2 << n.bit_length() // degree
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if middle**degree < n else (low, middle)
    return low**degree == n


BINARY = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "^": lambda base, exponent: Fraction(base) ** int(exponent),
}
# `digitsum` needs the base, so `value` works it out.
UNARY = {"neg": operator.neg, "!": _factorial, "digitsum": None}
OPERATORS = BINARY | UNARY
COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
CONDITIONS = {
    "prime": _is_prime,
    "square": lambda n: _is_power(n, 2),
    "cube": lambda n: _is_power(abs(n), 3),
    "odd": lambda n: n % 2 == 1,
    "even": lambda n: n % 2 == 0,
}


LOGIC = ("and", "or", "not")


def digit_sum(number, base):
    if number < 0 or number.denominator != 1:
        raise ArithmeticError
    return int(number) % base + digit_sum(number // base, base) if number else 0


def _decimal(text, key, base):
    """The digits that repeat are a geometric series."""
    whole, _, places = text.partition(".")
    fraction, _, period = places.rstrip(")").partition("(")
    after_point = value(fraction, key, base)
    if period:
        ratio = Fraction(1, base ** len(period))
        after_point += value(period, key, base) * ratio / (1 - ratio)
    return value(whole, key, base) + Fraction(after_point, base ** len(fraction))


def _logic(name, truths):
    """Kleene's, with None for undefined."""
    deciding = name == "or"
    if name != "not" and deciding in truths:
        return deciding
    if None in truths:
        raise ArithmeticError
    return not truths[0] if name == "not" else not deciding


def value(tree, key, base):
    """Raises `ArithmeticError` where it is undefined. With only + - * and comparisons, digits may be NumPy arrays."""
    if isinstance(tree, int):
        return tree
    if isinstance(tree, str) and "." in tree:
        return _decimal(tree, key, base)
    if isinstance(tree, str):
        total = 0
        for symbol in tree:
            total = total * base + (key[symbol] if symbol in key else int(symbol))
        return total
    name, *operands = tree
    if name in LOGIC:
        return _logic(name, [value_or_none(operand, key, base) for operand in operands])
    values = [value(operand, key, base) for operand in operands]
    if name == "digitsum":
        return digit_sum(values[0], base)
    if name in CONDITIONS:
        return values[0].denominator == 1 and CONDITIONS[name](int(values[0]))
    return (OPERATORS.get(name) or COMPARISONS[name])(*values)


def value_or_none(tree, key, base):
    try:
        return value(tree, key, base)
    except ArithmeticError:
        return None


def subtrees(tree):
    yield tree
    if isinstance(tree, tuple):
        for operand in tree[1:]:
            yield from subtrees(operand)


def operators_in(tree):
    return {part[0] for part in subtrees(tree) if isinstance(part, tuple)}


def words_in(tree):
    return [part for part in subtrees(tree) if isinstance(part, str)]


def may_be_fraction(tree):
    exponents = [part[2] for part in subtrees(tree) if isinstance(part, tuple) and part[0] == "^"]
    divides = "/" in operators_in(tree) or "." in "".join(words_in(tree))
    return divides or any(operators_in(exponent) & {"-", "neg"} for exponent in exponents)


def magnitude(tree, base):
    """A bound on every numerator and denominator in it. Infinite if it is too large to try or is not allowed."""
    if isinstance(tree, int):
        return max(tree, 1)
    if isinstance(tree, str):
        return base ** len(tree) - 1
    name, *operands = tree
    sizes = [magnitude(operand, base) for operand in operands]
    if inf in sizes:
        return inf
    if name in ("neg", "digitsum"):
        return sizes[0]
    if name == "!":
        return factorial(sizes[0]) if sizes[0] < 5000 else inf
    a, b = sizes
    if name == "^":
        return inf if may_be_fraction(operands[1]) or a.bit_length() * b > 150_000 else max(a**b, b)
    if may_be_fraction(tree):
        return 2 * a * b
    return a * b if name == "*" else a + b


# How tightly each operator binds, as in the docs. A word binds tightest of all.
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "//": 2, "%": 2, "neg": 3, "^": 4, "!": 5, "digitsum": 6}
_BINDING |= {"√": 3, "∛": 3, "or": -3, "and": -2, "not": -1} | dict.fromkeys([*COMPARISONS, *CONDITIONS], 0)


def written(tree, minimal, space=" "):
    """With brackets round every operation, or only where they are needed."""

    def operand(part, binding):
        text = written(part, minimal, space)
        bare = not isinstance(part, tuple) or (minimal and _BINDING[part[0]] >= binding)
        return text if bare else f"({text})"

    if not isinstance(tree, tuple):
        return tree if isinstance(tree, str) else f"'{tree}'"
    name, first, second = tree[0], tree[1], tree[-1]
    if name in CONDITIONS or name == "digitsum":
        return f"{name}({operand(first, 0)})"
    if name == "not":
        # `not -a` would be a difference.
        return f"not {operand(first, 9 if written(first, minimal)[0] == '-' else -1)}"
    if name in LOGIC:
        return f"{operand(first, _BINDING[name])} {name} {operand(second, _BINDING[name])}"
    if name in ("√", "∛"):
        return f"{name}{operand(first, 3)}"
    if name == "neg":
        return f"-{operand(first, 3)}"
    if name == "!":
        return f"{operand(first, 5)}!"
    if name in COMPARISONS:
        left, right = operand(first, 0), operand(second, 0)
        if left.endswith("!") and name == "=":
            left += " "  # Or it would be read as !=.
    elif name == "^":
        left, right = operand(first, 5), operand(second, 3)
    else:
        left, right = operand(first, _BINDING[name]), operand(second, _BINDING[name] + 1)
    return f"{left}{space}{name}{space}{right}"


_MIRRORED = {"+": "+", "*": "*", "=": "=", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


def reordered(tree):
    """The same value, with operands swapped wherever they can be."""
    if not isinstance(tree, tuple):
        return tree
    name, operands = tree[0], [reordered(operand) for operand in tree[1:]]
    if name == "-":
        return "+", ("neg", operands[1]), operands[0]
    return (_MIRRORED[name], *reversed(operands)) if name in _MIRRORED else (name, *operands)


def renamed(tree, names):
    if isinstance(tree, tuple):
        return tree[0], *(renamed(operand, names) for operand in tree[1:])
    return tree.translate(str.maketrans(names)) if isinstance(tree, str) else tree
