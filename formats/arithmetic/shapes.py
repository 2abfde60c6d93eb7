"""What a piece of text looks like, asked before it is known which puzzle it belongs to."""

import re

from solekey.formats.arithmetic.equations import read_equations
from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.spelling import RELATION_PATTERN, is_letter_or_shape, without_names
from solekey.formats.arithmetic.templates import template_of
from solekey.formats.text import lower
from solekey.model import limits
from solekey.model.errors import PuzzleError

RELATION = re.compile(RELATION_PATTERN)
# The + of A + B, or the x of A x B.
OPERATOR = re.compile(r"[-+*/%^:×÷·⋅∙∗✕−–—‐‑²³√∛∜]|(?i:sqrt|cbrt|digitsum)\(|!(?!=)|\s[xX]\s|[A-Z]x[A-Z]")
JOINER = re.compile(r"[;,]|&&")
MINUS_SIGNS = tuple("-−–—‐‑")
BINARY_SIGNS = (*"*/%^:=<>×÷·⋅∙∗✕≠≤≥", "!=")
# What no equation can end in.
OPEN_ENDS = (*BINARY_SIGNS, *MINUS_SIGNS, "+", "(")
# `*** Sums ***`, `== Sums ==`
BANNER = re.compile(r"[-=*~_]{2}.*[-=*~_]{2}")
# Fewer dashes than `---` may be signs.
SHORTEST_UNDERLINE = 3
# Two terms and a total.
FEWEST_NUMBERS = 3
# The base is not settled while a file is split, so guesses that count letters take the usual one.
USUAL_BASE = 10


def parses(text: str) -> bool:
    """Whether the text is well-formed equations or conditions, in any base."""
    if len(text) > limits.PUZZLE_CHARACTERS:
        return False
    try:
        read_equations(template_of(text), limits.BASE)
    except PuzzleError:
        return False
    return True


def is_expression(text: str) -> bool:
    return not RELATION.search(text) and parses(f"0 = {text} = 0")


def is_sum(text: str) -> bool:
    """Whether it could be a puzzle by itself, like A + B = C, and is no mere condition, like A < B or A = 3."""
    has_equals_sign = "=" in text.replace("!=", "").replace("<=", "").replace(">=", "")
    return has_equals_sign and bool(OPERATOR.search(text))


def letters_of(text: str) -> set[str]:
    words = without_names(re.sub(r"(?<!\S)x(?!\S)", "*", text))
    return set(filter(is_letter_or_shape, set(lower(words))))


def are_unrelated(texts: list[str]) -> bool:
    """Whether equations cannot be meant as one system: they have too many letters, or none in common."""
    alphabets = [letters_of(text) for text in texts]
    together = set().union(*alphabets)
    return len(together) > USUAL_BASE or len(together) == sum(map(len, alphabets))


def could_add_up(words: list[str]) -> bool:
    """Whether terms and a total are in one case, and have the lengths and few enough letters for a sum."""
    text = " ".join(words)
    if not words or case_of(text) == "mixed" or len(letters_of(text)) > USUAL_BASE:
        return False
    *terms, total = words
    longest = max(map(len, terms))
    carry_digits = len(str(len(terms)))
    return longest <= len(total) <= longest + carry_digits
