"""The one shortcut, for sums of plain words, which make up nearly all of a large batch.

It takes only ASCII letters in one case with `+` and one `=`, where no mark can mean anything else.
"""

import re

from solekey.formats.arithmetic.clues.equations import ParsedClues
from solekey.model import limits
from solekey.model.assertions import Clue
from solekey.model.expressions import Comparison, Sum

_WORD = f"[A-Za-z]{{1,{limits.NUMBER_DIGITS}}}"
_PLAIN = re.compile(rf"{_WORD}(?: ?\+ ?{_WORD})+ ?= ?{_WORD}")
_LIST_NUMBER = re.compile(r"[0-9]{1,9}[.)] ")


def plain_sum_in(line: str) -> str:
    """Without any number such as `12.` before it. Empty if the line is anything else."""
    number = _LIST_NUMBER.match(line)
    text = line[number.end() :] if number else line
    return text if is_plain_sum(text) else ""


def is_plain_sum(text: str) -> bool:
    return (text.isupper() or text.islower()) and bool(_PLAIN.fullmatch(text))


def plain_sum(text: str) -> ParsedClues | None:
    """What the full reader makes of a text such as `SEND + MORE = MONEY`. None for any other."""
    if not is_plain_sum(text):
        return None
    template = text.lower()
    *terms, total = words = template.replace("+", " ").replace("=", " ").split()
    return ParsedClues(
        template, words, [Clue(Comparison(Sum(tuple(terms)), "=", total), f"{' + '.join(terms)} = {total}")]
    )
