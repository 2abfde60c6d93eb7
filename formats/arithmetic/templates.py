"""Typed equations to a template, in which each character has one meaning, ready for the parser."""

import re

from solekey.formats.arithmetic.equations import read_equations
from solekey.formats.arithmetic.spelling import (
    CALLS,
    LOGIC_PATTERN,
    SPELLINGS,
    SUPERSCRIPTS,
    number_blanks,
    refuse_strangers,
)
from solekey.formats.arithmetic.times_signs import mark_times
from solekey.formats.text import lower
from solekey.model import limits
from solekey.model.errors import PuzzleError

_ALLOWED = frozenset("0123456789+-*/%^!()=<>;,&|.√∛∜?' \t\n" + SUPERSCRIPTS + "".join(SPELLINGS))
# The `prime` of `prime(AB)`
_CALL_NAME = rf"(?<![\w?.])({'|'.join(CALLS)})(?=\()"
# `1,000`
_THOUSANDS = r"\b\d{1,3},\d{3}\b"


def template_of(text: str, blanks_before: int = 0) -> str:
    """The text with its letters in lower case, times signs and operators' names in capitals, and blanks numbered."""
    refuse_strangers(text, _ALLOWED)
    lowered = lower(text)
    if "," in lowered and (thousands := re.search(_THOUSANDS, lowered)):
        raise PuzzleError(f"{thousands[0]} is ambiguous: leave the comma out, or use ; between equations")
    template = _marked(text, lowered, blanks_before)
    # Most sums have too few signs for two relations, and are spared the search.
    may_have_logic = "not" in lowered or "(" in lowered or sum(map(lowered.count, "=<>≠≤≥")) > 1
    # AND, OR and NOT are words of the puzzle wherever they can be, as in `NOT x A = ...`.
    if may_have_logic and re.search(LOGIC_PATTERN, lowered) and not _is_well_formed(template):
        text, lowered = (re.sub(LOGIC_PATTERN, _in_capitals, each) for each in (text, lowered))
        return _marked(text, lowered, blanks_before)
    return template


def _marked(text: str, template: str, blanks_before: int) -> str:
    if "(" in template:
        template = re.sub(_CALL_NAME, _in_capitals, template)
    # It takes a space, a bracket or a capital to set an x off from the letters beside it.
    if "x" in template and (" " in template or ")" in template or template != text):
        template = mark_times(text, template)
    return number_blanks(template, "?", blanks_before) if "?" in template else template


def _in_capitals(name: re.Match[str]) -> str:
    return name[0].upper()


def _is_well_formed(template: str) -> bool:
    try:
        read_equations(template, limits.BASE)
    except PuzzleError:
        return False
    return True
