"""Typed equations to expression trees, by recursive descent."""

import re
import unicodedata

from solekey.formats.arithmetic.spelling import SPELLINGS, SUPERSCRIPTS, TO_ASCII, number_blanks, refuse_strangers
from solekey.formats.arithmetic.times_signs import mark_times
from solekey.formats.phrases import quoted
from solekey.formats.text import lower
from solekey.model import limits
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import is_blank, is_symbol
from solekey.model.errors import PuzzleError
from solekey.model.expressions import (
    COMPARISONS,
    CONDITIONS,
    Comparison,
    Condition,
    Expression,
    Factorial,
    Power,
    Product,
    Sum,
)

_ALLOWED = frozenset("0123456789+-*/%^!()=<>;,&?' \t\n" + SUPERSCRIPTS + "".join(SPELLINGS))
_SIGN = re.compile(rf"(\*\*|//|&&|[=!<>]=|[-+*/%^!()=<>;,&]|[{SUPERSCRIPTS}]+)")
# The `prime` of `prime(AB)`
_CONDITION_NAME = rf"(?<![\w?])({'|'.join(CONDITIONS)})(?=\()"
# `1,000`
_THOUSANDS = r"\b\d{1,3},\d{3}\b"
_JOINERS = frozenset((";", ",", "&&"))
_COMPARISONS = frozenset((*COMPARISONS, "=="))
_ENDS_TERM = _JOINERS | _COMPARISONS | {"+", "-", ")", ""}
_SIGNS = _ENDS_TERM | {"*", "/", "//", "%", "^", "**", "!", "&"}


def template_of(text: str, blanks_before: int = 0) -> str:
    """The text with its letters in lower case, times signs and conditions' names in capitals, and blanks numbered."""
    refuse_strangers(text, _ALLOWED)
    template = lower(text)
    if "(" in template:
        template = re.sub(_CONDITION_NAME, lambda name: name[0].upper(), template)
    # It takes a space, a bracket or a capital to set an x off from the letters beside it.
    if "x" in template and (" " in template or ")" in template or template != text):
        template = mark_times(text, template)
    if "," in template and (thousands := re.search(_THOUSANDS, template)):
        raise PuzzleError(f"{thousands[0]} is ambiguous: leave the comma out, or use ; between equations")
    return number_blanks(template, "?", blanks_before) if "?" in template else template


def shown(token: str) -> str:
    return quoted("".join("?" if is_blank(character) else character for character in token.upper()))


def _is_condition_name(token: str) -> bool:
    """Only these are in capitals among the tokens."""
    return "A" <= token[:1] <= "Z"


def number_of(word: str, base: int) -> str | int:
    """A word as it is, or the value of one that is all digits."""
    if len(word) > limits.NUMBER_DIGITS:
        raise PuzzleError(f"{shown(word)} is longer than the limit of {limits.NUMBER_DIGITS:,} digits")
    if word[0] == word[-1] == "'" and word[1:-1].isdecimal():
        return int(word[1:-1])
    if "'" in word:
        raise PuzzleError(f"quotes go round a decimal number, as in '10', and not in {shown(word)}")
    for character in word:
        if not is_symbol(character) and int(character) >= base:
            raise PuzzleError(f"there is no digit {character} in base {base}")
    return int(word, base) if word.isdecimal() else word


class Parser:
    """Reads a template. From the loosest binding to the tightest: joined, relations, sum, product, signed, primary."""

    def __init__(self, template: str, base: int) -> None:
        if template.isascii():
            # Quicker than translating.
            plain = template.replace("X", "*").replace(":", "/")
        else:
            plain = template.translate(TO_ASCII)
        # Empty tokens mark the end. There are two, so that it is always safe to look one ahead.
        self._tokens = [*filter(None, map(str.strip, _SIGN.split(plain))), "", ""]
        self._at = self._depth = 0
        self._base = base
        self.numbers: list[str] = []

    def clues(self) -> list[Clue]:
        return self._finish(self._joined())

    def expression(self) -> Expression:
        expression = self._sum()
        self._finish([])
        return expression

    def _finish(self, clues: list[Clue]) -> list[Clue]:
        if self._tokens[self._at]:
            raise self._unexpected("an operator")
        return clues

    def _unexpected(self, wanted: str) -> PuzzleError:
        token = self._tokens[self._at]
        after = f" after {shown(self._tokens[self._at - 1])}" if self._at else ""
        return PuzzleError(f"expected {wanted}{after}, but found {shown(token) if token else 'the end'}")

    def _take(self, *signs: str) -> str | None:
        if (token := self._tokens[self._at]) in signs:
            self._at += 1
            return token
        return None

    def _deeper(self) -> None:
        self._depth += 1
        if self._depth > limits.NESTING:
            raise PuzzleError(f"nested deeper than the limit of {limits.NESTING} levels")

    def _close(self) -> None:
        if not self._take(")"):
            raise self._unexpected("')'")
        self._depth -= 1

    def _joined(self) -> list[Clue]:
        clues = self._relations()
        while self._tokens[self._at] in _JOINERS:
            self._at += 1
            if self._tokens[self._at] and self._tokens[self._at] not in _JOINERS:
                clues += self._relations()
        return clues

    def _opens_relation(self) -> bool:
        """Whether the parenthesis here holds a comparison or a condition, and not just a number."""
        depth = 0
        for i in range(self._at, len(self._tokens)):
            token = self._tokens[i]
            if token in _COMPARISONS or _is_condition_name(token):
                return True
            if token == "(":
                depth += 1
            elif token == ")":
                depth -= 1
            if not depth:
                break
        return False

    def _relations(self) -> list[Clue]:
        start, first = self._at, self._tokens[self._at]
        if _is_condition_name(first):
            # Past the name and its bracket.
            self._at += 2
            self._deeper()
            condition = Condition(first.lower(), self._sum())
            self._close()
            return [Clue(condition, "".join(self._tokens[start : self._at]))]
        if first == "(" and self._opens_relation():
            self._at += 1
            self._deeper()
            inside = self._joined()
            self._close()
            return inside
        return self._comparisons()

    def _comparisons(self) -> list[Clue]:
        """A clue for each link of a chain such as `A < B < C`."""
        start = self._at
        left, clues = self._sum(), []
        while (sign := self._tokens[self._at]) in _COMPARISONS:
            self._at += 1
            middle = self._at
            right = self._sum()
            comparison = Comparison(left, "=" if sign == "==" else sign, right)
            label = " ".join(self._tokens[start : self._at]).replace("( ", "(").replace(" )", ")").replace(" ! ", "! ")
            clues.append(Clue(comparison, label))
            left, start = right, middle
        if not clues:
            raise self._unexpected("'=' or another operator")
        return clues

    def _sum(self) -> Expression:
        tokens, at = self._tokens, self._at
        added: list[Expression] = []
        subtracted: list[Expression] = []
        side = added
        while True:
            token = tokens[at]
            # Most terms are plain words, which need not descend.
            if token.isalpha() and tokens[at + 1] in _ENDS_TERM and len(token) <= limits.NUMBER_DIGITS:
                self.numbers.append(token)
                side.append(token)
                at += 1
            else:
                self._at = at
                side.append(self._product())
                at = self._at
            if tokens[at] != "+" and tokens[at] != "-":
                self._at = at
                return Sum(tuple(added), tuple(subtracted)) if subtracted or len(added) > 1 else added[0]
            side = added if tokens[at] == "+" else subtracted
            at += 1

    def _product(self) -> Expression:
        first, rest = self._signed(), []
        while sign := self._take("*", "/", "//", "%"):
            rest.append((sign, self._signed()))
        return Product(first, tuple(rest)) if rest else first

    def _signed(self) -> Expression:
        negative, depth = False, self._depth
        while sign := self._take("-", "+"):
            if sign == "-":
                negative = not negative
        value = self._primary()
        while self._take("!"):
            self._deeper()
            value = Factorial(value)
        raised = self._tokens[self._at]
        if raised and raised[0] in SUPERSCRIPTS:
            self._at += 1
            value = Power(value, number_of(unicodedata.normalize("NFKC", raised), 10))
        elif self._take("^", "**"):
            self._deeper()
            value = Power(value, self._signed())
        self._depth = depth
        return Sum((), (value,)) if negative else value

    def _primary(self) -> Expression:
        if self._take("("):
            self._deeper()
            inside = self._sum()
            self._close()
            return inside
        token = self._tokens[self._at]
        if token in _SIGNS or re.search(f"[A-Z{SUPERSCRIPTS}]", token):
            raise self._unexpected("a word or a number")
        self._at += 1
        pieces = token.split()
        if len(pieces) > 1 and any(len(piece) > 1 for piece in pieces):
            raise PuzzleError(f"expected an operator between the words of {shown(' '.join(pieces))}")
        number = number_of("".join(pieces), self._base)
        if isinstance(number, str):
            self.numbers.append(number)
        return number
