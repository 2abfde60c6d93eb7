"""A shortcut past the parser for sums and differences of plain words, which make up nearly all of a large batch."""

from solekey.formats.arithmetic.equations import Reading
from solekey.model import limits
from solekey.model.assertions import Clue
from solekey.model.expressions import Comparison, Expression, Sum

_SIGNS = frozenset("+-=")


def plain_sum(template: str) -> Reading | None:
    """What `read_equations` makes of a template such as `send + more = money`. None for any other."""
    tokens = template.replace("+", " + ").replace("-", " - ").replace("=", " = ").split()
    words, signs = tokens[::2], tokens[1::2]
    if len(words) == len(signs) or signs.count("=") != 1 or not _SIGNS.issuperset(signs):
        return None
    letters = "".join(words)
    # In a template, a capital is a times sign or part of an operator's name.
    if not letters.isalpha() or letters != letters.lower() or len(letters) > limits.NUMBER_DIGITS:
        return None
    equals = signs.index("=")
    left = _side(words[: equals + 1], signs[:equals])
    right = _side(words[equals + 1 :], signs[equals + 1 :])
    return Reading(template, words, [Clue(Comparison(left, "=", right), " ".join(tokens))])


def _side(words: list[str], signs: list[str]) -> Expression:
    if not signs:
        return words[0]
    if "-" not in signs:
        return Sum(tuple(words))
    signed = list(zip(["+", *signs], words))
    added = tuple(word for sign, word in signed if sign == "+")
    subtracted = tuple(word for sign, word in signed if sign == "-")
    return Sum(added, subtracted)
