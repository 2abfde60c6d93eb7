"""Typed lines with no relation: bare words that make a sum, as in `BASE BALL GAMES`, a faulty puzzle, or prose."""

import re
from itertools import pairwise

from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.blocks import Item
from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.shapes import BANNER, FEWEST_NUMBERS, OPERATOR, RELATION, could_add_up
from solekey.formats.arithmetic.spelling import is_letter_or_shape
from solekey.formats.draft import Draft
from solekey.formats.text import Line
from solekey.model.findings.reading import ReadAsArithmetic, ReadAsLabel

# The `1,` of `1,SEND,MORE,MONEY`. No list reaches ten digits.
_FIRST_NUMBER = re.compile(r"\s*(?P<label>(?P<number>\d{1,9})(?P<stop>[.)])?)[\s,;]+(?=[\w?])")


def numbered_lines(lines: list[Line]) -> set[int]:
    """The lines that start with a number, if those count up as a list's do. They may start again from 1."""
    numbers = {}
    for line in lines:
        if first := _FIRST_NUMBER.match(line.text):
            numbers[line.number] = int(first["number"])
    steps = list(pairwise(numbers.values()))
    has_rise = any(before < after for before, after in steps)
    if has_rise and all(before < after or after == 1 for before, after in steps):
        return set(numbers)
    # In a list with a slip, or beside a line such as `12 sums for you`, each next number still shows its own.
    counted: set[int] = set()
    for above, below in pairwise(numbers):
        if numbers[above] + 1 == numbers[below]:
            counted |= {above, below}
    return counted


def with_prose_told_apart(items: list[Item], numbered: set[int]) -> list[Item]:
    """Writes out each sum of bare words, and turns each draft that is prose back into a line."""
    if not any(isinstance(item, Draft) and _is_wordy(item) for item in items):
        return items
    items = [_unnumbered(item) if isinstance(item, Draft) and item.line in numbered else item for item in items]
    drafts = [item for item in items if isinstance(item, Draft)]
    has_puzzle = any(not _is_wordy(draft) or _looks_like_sum(draft.text) for draft in drafts)
    settled: list[Item] = []
    is_on_top = True
    for item in items:
        if not isinstance(item, Draft):
            settled.append(item)
        elif not _is_wordy(item):
            settled.append(item)
            is_on_top = False
        elif _looks_like_sum(item.text) or (not has_puzzle and item is drafts[-1]):
            settled.append(_as_sum(item, could_be_title=is_on_top and len(drafts) > 1))
            is_on_top = False
        elif not is_on_top and _lacks_only_relation(item.text):
            # Its error will say what it lacks.
            settled.append(item)
        else:
            settled += [Line(item.line or 0, item.text.strip(" \t,;")), *item.findings]
    return settled


def _unnumbered(draft: Draft) -> Draft:
    """Takes the list number off `1,SEND,MORE,MONEY`, but not off the heading `1. Some harder ones`."""
    first = _FIRST_NUMBER.match(draft.text)
    if not first or draft.form != "typed":
        return draft
    rest = draft.text[first.end() :]
    if not _words(rest) or (first["stop"] and not _looks_like_sum(rest)):
        return draft
    return asides.noted(draft._replace(text=rest), ReadAsLabel(first["label"], line=draft.line))


def _is_wordy(draft: Draft) -> bool:
    """Whether it has none of the signs that prose goes without. Those of `*** Sums ***` do not count."""
    if draft.form != "typed" or "+" in draft.text:
        return False
    if BANNER.fullmatch(draft.text):
        return True
    return "*" not in draft.text and not RELATION.search(draft.text)


def _lacks_only_relation(text: str) -> bool:
    """`COUNT - COIN`, but not `Well-known ones` or `HARDER:`."""
    return bool(OPERATOR.search(text.rstrip("!:"))) and case_of(text) != "mixed"


def _words(text: str) -> list[str]:
    """The terms and total of `BASE BALL GAMES`, or nothing."""
    words = re.split(r"[\s,;]+", text.strip(",; "))
    are_numbers = all(is_letter_or_shape(character) or character in "0123456789?" for character in "".join(words))
    return words if are_numbers and len(words) >= FEWEST_NUMBERS else []


def _looks_like_sum(text: str) -> bool:
    return could_add_up(_words(text))


def _as_sum(draft: Draft, could_be_title: bool) -> Draft:
    words = _words(draft.text)
    if not words:
        return draft
    # Once a list number is off, the line is no title.
    if could_be_title and not any(isinstance(finding, ReadAsLabel) for finding in draft.findings):
        draft = asides.noted(draft, ReadAsArithmetic(draft.text, line=draft.line))
    *terms, total = words
    return draft._replace(text=f"{' + '.join(terms)} = {total}")
