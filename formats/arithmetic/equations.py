"""Typed equations to expression trees, by recursive descent."""

import re
import unicodedata

from solekey.formats.phrases import quoted
from solekey.formats.text import is_letter, lower
from solekey.model import limits
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import FIRST_BLANK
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

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SPELLINGS = (
    dict.fromkeys("X×·⋅∙∗✕", "*") | dict.fromkeys("−–—‐‑", "-") | {"÷": "/", ":": "/", "≠": "!=", "≤": "<=", "≥": ">="}
)
TO_ASCII = str.maketrans(_SPELLINGS)
_ALLOWED = frozenset("0123456789+-*/%^!()=<>;,&?' \t\n" + _SUPERSCRIPTS + "".join(_SPELLINGS))
_SIGN = re.compile(rf"(\*\*|//|&&|[=!<>]=|[-+*/%^!()=<>;,&]|[{_SUPERSCRIPTS}]+)")
_CALL = re.compile(rf"(?<![\w?])({'|'.join(CONDITIONS)})(?=\()")
# The x of `AxB` or `A x B`, among capitals.
_SMALL_X = re.compile(r"((?:[^\Wx]|[?)!'])\s*)x(?=\s*(?:[^\Wx]|[?(']))")
# The x of `ab x c` or `(a + b)x(c + d)`.
_LONE_X = re.compile(r"([\w?)!']\s+|\))x(?=\s+[\w?(']|\()")
# `ab` or `10`
_UNSPACED = re.compile(r"[\w?]{2}")
# Two single symbols that cannot be a product: the `t a` of `t a x i`, or the `o x` of `o x = ...`.
_SPACED = re.compile(r"(?<![\w?])(?:(?!x)[\w?] +(?:(?!x)[\w?](?![\w?])|x(?! *[\w?('])))")
# The x of `t a x i`, and not of `ab x c`.
_X_IN_SPACED_WORD = re.compile(r"(?<=[\w?] )(?<![\w?]{2} )x(?= [\w?](?![\w?]))")
_JOINERS = frozenset((";", ",", "&&"))
_COMPARISONS = frozenset((*COMPARISONS, "=="))
_ENDS_TERM = _JOINERS | _COMPARISONS | {"+", "-", ")", ""}
_SIGNS = _ENDS_TERM | {"*", "/", "//", "%", "^", "**", "!", "&"}


def number_blanks(text: str, marks: str, first: int = 0) -> str:
    """The text with a character of its own for each blank."""
    codes = iter(range(ord(FIRST_BLANK) + first, 0x110000))
    return re.sub(f"[{re.escape(marks)}]", lambda _: chr(next(codes)), text)


def refuse_strangers(text: str, allowed: frozenset[str]) -> None:
    if strangers := [c for c in set(text) - allowed if not is_letter(c)]:
        stranger = min(strangers, key=text.index)
        raise PuzzleError(f"{stranger!r} is not a letter, a digit or a sign")


def mark_times(text: str, lowered: str) -> str:
    """The lowered text with `X` for each x that is a times sign."""
    if {c for c in _CALL.sub("", text) if c.islower()} == {"x"} and any(c.isupper() for c in text):
        places = {match.end() - 1 for match in _SMALL_X.finditer(text)}
        lowered = "".join("X" if i in places else c for i, c in enumerate(lowered))
    symbols = re.sub("[A-Z]", "*", lowered)
    if not _UNSPACED.search(symbols):
        return lowered
    has_spaced_word = bool(_SPACED.search(symbols))
    if not has_spaced_word:
        return _LONE_X.sub(r"\1X", lowered)
    # Some words are spaced and some are not, so an x between two single symbols is a letter of a spaced one.
    letters = {match.start() for match in _X_IN_SPACED_WORD.finditer(lowered)}
    return _LONE_X.sub(lambda x: x[0] if x.end() - 1 in letters else x[1] + "X", lowered)


def template_of(text: str, blanks_before: int = 0) -> str:
    refuse_strangers(text, _ALLOWED)
    template = lower(text)
    if "(" in template:
        template = _CALL.sub(lambda call: call[0].upper(), template)
    if "x" in template and (" " in template or template != text or ")" in template):
        template = mark_times(text, template)
    if "," in template and (thousands := re.search(r"\b\d{1,3},\d{3}\b", template)):
        raise PuzzleError(f"{thousands[0]} is ambiguous: leave the comma out, or use ; between equations")
    return number_blanks(template, "?", blanks_before) if "?" in template else template


def shown(token: str) -> str:
    return quoted("".join("?" if c >= FIRST_BLANK else c for c in token.upper()))


def number_of(word: str, base: int) -> str | int:
    """A word as it is, or the value of one that is all digits."""
    if len(word) > limits.NUMBER_DIGITS:
        raise PuzzleError(f"{shown(word)} is longer than the limit of {limits.NUMBER_DIGITS:,} digits")
    if word[0] == word[-1] == "'" and word[1:-1].isdecimal():
        return int(word[1:-1])
    if "'" in word:
        raise PuzzleError(f"quotes go round a decimal number, as in '10', and not in {shown(word)}")
    if wrong := [c for c in word if c <= "9" and int(c) >= base]:
        raise PuzzleError(f"there is no digit {wrong[0]} in base {base}")
    return int(word, base) if word.isdecimal() else word


class Parser:
    def __init__(self, template: str, base: int) -> None:
        plain = template.replace("X", "*").replace(":", "/") if template.isascii() else template.translate(TO_ASCII)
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
            if token in _COMPARISONS or "A" <= token[:1] <= "Z":
                return True
            depth += (token == "(") - (token == ")")
            if not depth:
                break
        return False

    def _relations(self) -> list[Clue]:
        start, first = self._at, self._tokens[self._at]
        if "A" <= first[:1] <= "Z":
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
        left, clues = self._sum(), []
        while (sign := self._tokens[self._at]) in _COMPARISONS:
            middle = self._at = self._at + 1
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
            negative ^= sign == "-"
        value = self._primary()
        while self._take("!"):
            self._deeper()
            value = Factorial(value)
        if (raised := self._tokens[self._at]) and raised[0] in _SUPERSCRIPTS:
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
        if token in _SIGNS or re.search(f"[A-Z{_SUPERSCRIPTS}]", token):
            raise self._unexpected("a word or a number")
        self._at += 1
        pieces = token.split()
        if len(pieces) > 1 and any(len(piece) > 1 for piece in pieces):
            raise PuzzleError(f"expected an operator between the words of {shown(' '.join(pieces))}")
        number = number_of("".join(pieces), self._base)
        if isinstance(number, str):
            self.numbers.append(number)
        return number
