"""A subtraction as the addition that its columns are read from, and the sides of a drawing's comparisons."""

from typing import NamedTuple

from solekey.model.expressions import Comparison, Expression, Product, Sum, signed_terms
from solekey.present.wording.steps.notation import Notation


class _Number(NamedTuple):
    is_added: bool
    word: str
    # How many columns it stands to the left.
    shift: int = 0


def _numbers(node: Expression) -> list[_Number] | None:
    """None unless it only adds and subtracts decimal numbers, some of them shifted."""
    match node:
        case str() | int():
            return [_Number(True, str(node))] if node else []
        case Product(first, [("*", int(factor))]) if str(factor).rstrip("0") == "1":
            inner = _numbers(first)
            return inner and [number._replace(shift=number.shift + len(str(factor)) - 1) for number in inner]
        case Sum():
            numbers = []
            for is_added, terms in ((True, node.added), (False, node.subtracted)):
                for inner in map(_numbers, terms):
                    if inner is None:
                        return None
                    numbers += [number._replace(is_added=number.is_added == is_added) for number in inner]
            return numbers
    return None


def _words(numbers: list[_Number], is_added: bool, write: Notation) -> list[str]:
    """Digits that are brought down fill the columns that a shift leaves, and zeros fill the rest."""
    joined: list[_Number] = []
    for number in (number for number in numbers if number.is_added == is_added):
        if joined and joined[-1].shift == number.shift + len(number.word):
            number = number._replace(word=joined.pop().word + number.word)
        joined.append(number)
    return [write.word(number.word + "0" * number.shift) for number in joined]


def as_addition(relation: Comparison, write: Notation) -> str | None:
    """In base 10, with the side that has more numbers first."""
    numbers = _numbers(signed_terms(relation))
    if not numbers:
        return None
    sides = sorted((_words(numbers, is_added, write) for is_added in (False, True)), key=len, reverse=True)
    return " = ".join(" + ".join(side) or "0" for side in sides)


def as_difference(node: Expression, write: Notation) -> str | None:
    """In base 10."""
    numbers = _numbers(node)
    if numbers is None:
        return None
    return " - ".join([" + ".join(_words(numbers, True, write)) or "0", *_words(numbers, False, write)])
