"""A template of typed equations to expression trees, by recursive descent."""

import re
import unicodedata
from typing import NamedTuple

from solekey.formats.arithmetic.characters import is_shape
from solekey.formats.arithmetic.clues.decimals import in_whole_numbers
from solekey.formats.arithmetic.tokens import JOINERS, SUPERSCRIPTS
from solekey.formats.phrases import quoted
from solekey.formats.text import is_letter
from solekey.model import limits
from solekey.model.assertions import Clue
from solekey.model.cryptarithm import is_blank, is_symbol
from solekey.model.errors import PuzzleError
from solekey.model.expressions import (
    COMPARISONS,
    CONDITIONS,
    Comparison,
    Condition,
    DigitSum,
    Expression,
    Factorial,
    Logic,
    Power,
    Product,
    Relation,
    Sum,
    negated,
)

# The degree of each root, as a template writes it.
_ROOTS = {"√": 2, "∛": 3, "∜": 4, "SQRT": 2, "CBRT": 3}
CALLS = (*CONDITIONS, "sqrt", "cbrt", "digitsum")
# In a template the letters are in lower case, so `X` is free to mean times.
_TO_ASCII = str.maketrans({"X": "*", "×": "*", "÷": "/", ":": "/", "≠": "!=", "≤": "<=", "≥": ">="})
_KNOWN = frozenset("0123456789+-*/%^!()=<>;,&|.√∛∜' \t\n" + SUPERSCRIPTS)
_SIGN = re.compile(rf"(\*\*|//|&&|\|\||[=!<>]=|[-+*/%^!()=<>;,&|√∛∜]|[A-Z]+|[{SUPERSCRIPTS}]+)")
# The spaces that a label does without: those of `( a )`, `c !`, `√ a`, `SQRT (a)` and `a.b (c)`.
_SPARE_SPACE = r"(?<=[(√∛∜]) | (?=\)|!(?!=))|(?<=[\w.])(?<!AND)(?<!OR)(?<!NOT) (?=\()"
_CONDITION_NAMES = frozenset(name.upper() for name in CONDITIONS)
_COMPARISONS = frozenset((*COMPARISONS, "=="))
# No operand starts with one of these. The empty token is the end.
_SIGNS = JOINERS | _COMPARISONS | {"", ")", "+", "-", "*", "/", "//", "%", "^", "**", "!", "&", "|", "||"}


class ParsedClues(NamedTuple):
    """What a puzzle's text says, before any option is applied."""

    template: str
    numbers: list[str]
    clues: list[Clue]


def read_equations(template: str, base: int) -> ParsedClues:
    parser = Parser(template, base)
    clues = parser.clues()
    return ParsedClues(template, parser.numbers, clues)


def _quoted(token: str) -> str:
    return quoted("".join("?" if is_blank(character) else character for character in token.upper()))


def _all_of(clues: list[Clue]) -> Relation:
    return clues[0].relation if len(clues) == 1 else Logic("and", tuple(clue.relation for clue in clues))


def number_of(word: str, base: int) -> str | int:
    """A word as it is, or the value of one that is all digits."""
    if len(word) > limits.NUMBER_DIGITS:
        raise PuzzleError(f"{_quoted(word)} is longer than the limit of {limits.NUMBER_DIGITS:,} digits")
    if word[0] == word[-1] == "'" and word[1:-1].isdecimal():
        return int(word[1:-1])
    if "'" in word:
        raise PuzzleError(f"quotes go round a decimal number, as in '10', and not in {_quoted(word)}")
    for character in word:
        if not is_symbol(character) and int(character) >= base:
            raise PuzzleError(f"there is no digit {character} in base {base}")
    return int(word, base) if word.isdecimal() else word


class Parser:
    """Reads a template. From the loosest to the tightest: `;`, or, and, not, relations, sum, product, signed."""

    def __init__(self, template: str, base: int) -> None:
        plain = template.translate(_TO_ASCII)
        if strangers := [
            mark for mark in set(plain) - _KNOWN if not (is_letter(mark) or is_blank(mark) or is_shape(mark))
        ]:
            raise PuzzleError(f"{min(strangers, key=plain.index)!r} is not a letter, a digit or a sign")
        # Empty tokens mark the end. There are two, so that it is always safe to look one ahead.
        self._tokens = [*filter(None, map(str.strip, _SIGN.split(plain))), "", ""]
        self._at = self._depth = 0
        self._base = base
        # For each decimal that ends: its digits without the point, and its number of places.
        self._decimals: dict[Expression, tuple[Expression, int]] = {}
        self.numbers: list[str] = []

    def clues(self) -> list[Clue]:
        clues = self._joined()
        self._expect_end()
        return clues

    def expression(self) -> Expression:
        expression = self._sum()
        self._expect_end()
        return expression

    def _expect_end(self) -> None:
        if self._tokens[self._at]:
            raise self._unexpected("an operator")

    def _unexpected(self, wanted: str) -> PuzzleError:
        token = self._tokens[self._at]
        after = f" after {_quoted(self._tokens[self._at - 1])}" if self._at else ""
        return PuzzleError(f"expected {wanted}{after}, but found {_quoted(token) if token else 'the end'}")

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
        clues = self._either()
        while self._tokens[self._at] in JOINERS:
            self._at += 1
            if self._goes_on():
                clues += self._either()
        return clues

    def _goes_on(self) -> bool:
        """Nothing need follow a joiner."""
        return bool(self._tokens[self._at]) and self._tokens[self._at] not in JOINERS

    def _label(self, start: int) -> str:
        label = " ".join(self._tokens[start : self._at])
        may_have_spare_space = "(" in label or "!" in label or not label.isascii()
        return re.sub(_SPARE_SPACE, "", label) if may_have_spare_space else label

    def _either(self) -> list[Clue]:
        start = self._at
        ways = [self._both()]
        while self._take("OR", "||"):
            ways.append(self._both())
        if len(ways) == 1:
            return ways[0]
        return [Clue(Logic("or", tuple(map(_all_of, ways))), self._label(start))]

    def _both(self) -> list[Clue]:
        clues = self._relations()
        while sign := self._take("AND", "&&"):
            if sign == "AND" or self._goes_on():
                clues += self._relations()
        return clues

    def _opens_relation(self) -> bool:
        """Whether the parenthesis here holds a comparison or a condition, and not just a number."""
        depth = 0
        for i in range(self._at, len(self._tokens)):
            token = self._tokens[i]
            if token in _COMPARISONS or token in _CONDITION_NAMES:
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
        if self._take("NOT"):
            self._deeper()
            denied = _all_of(self._relations())
            self._depth -= 1
            return [Clue(negated(denied), self._label(start))]
        if first in _CONDITION_NAMES:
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
            if self._decimals and comparison.sign == "=":
                comparison = in_whole_numbers(comparison, self._decimals, self._base)
            clues.append(Clue(comparison, self._label(start)))
            left, start = right, middle
        if not clues:
            raise self._unexpected("'=' or another operator")
        return clues

    def _sum(self) -> Expression:
        added = [self._product()]
        subtracted: list[Expression] = []
        while sign := self._take("+", "-"):
            side = added if sign == "+" else subtracted
            side.append(self._product())
        return Sum(tuple(added), tuple(subtracted)) if subtracted or len(added) > 1 else added[0]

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
        if token in _ROOTS or token == "DIGITSUM":
            return self._call()
        if token in _SIGNS or re.search(f"[A-Z{SUPERSCRIPTS}]", token):
            raise self._unexpected("a word or a number")
        self._at += 1
        pieces = token.split()
        if len(pieces) > 1 and any(len(piece) > 1 for piece in pieces):
            raise PuzzleError(f"expected an operator between the words of {_quoted(' '.join(pieces))}")
        if "." in token:
            return self._decimal("".join(pieces))
        number = number_of("".join(pieces), self._base)
        if isinstance(number, str):
            self.numbers.append(number)
        return number

    def _call(self) -> Expression:
        """A root sign takes all up to the next `*` or `+`, as a minus does. A name takes its brackets."""
        name = self._tokens[self._at]
        self._at += 1
        self._deeper()
        operand = self._primary() if name.isalpha() else self._signed()
        self._depth -= 1
        if name in _ROOTS:
            return Power(operand, Product(1, (("/", _ROOTS[name]),)))
        # The digits of a decimal are added as they are written.
        if operand in self._decimals and "." in self._tokens[self._at - 2]:
            return DigitSum(self._decimals[operand][0])
        return DigitSum(operand)

    def _decimal(self, written: str) -> Expression:
        """A.B is AB / 10. With the digits that repeat, A.B(CD) is (ABCD - AB) / 990."""
        whole, _, fraction = written.partition(".")
        repeating = ""
        if self._take("("):
            repeating = self._tokens[self._at]
            without_blanks = "".join("0" if is_blank(mark) else mark for mark in repeating)
            if not re.fullmatch(f"[^\\WA-Z{SUPERSCRIPTS}]+", without_blanks):
                raise self._unexpected("the digits that repeat")
            self._at += 1
            self._deeper()
            self._close()
            written += f"({repeating})"
        if "." in fraction or "'" in written or not fraction + repeating:
            raise PuzzleError(
                f"{_quoted(written)} is no number: a decimal is written as A.BC, or as A.B(CD) if CD repeats"
            )
        if any(map(is_symbol, written)):
            self.numbers.append(written)
        base = self._base
        digits = number_of(whole + fraction or "0", base)
        scale = base ** len(fraction)
        if repeating:
            difference = Sum((number_of(whole + fraction + repeating, base),), (digits,))
            return Product(difference, (("/", scale * (base ** len(repeating) - 1)),))
        value = Product(digits, (("/", scale),))
        self._decimals[value] = (digits, len(fraction))
        return value
