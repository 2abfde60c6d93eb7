"""Tokens whose marks have their meanings, as numbers and signs. A layout is a pattern for such a *form*."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from solekey.formats.arithmetic.characters import folding, is_shape
from solekey.formats.arithmetic.tokens import Token, Tokens
from solekey.formats.text import screen_width
from solekey.model.cryptarithm import FIRST_BLANK, is_blank
from solekey.model.findings.common import Finding

NUMBER, RULE = "n", "~"
_SIGNS = {"*": "×", "X": "×", "÷": "/", ":": "/", "==": "=", "\\/": "√", "SQRT": "√"}


class Item(NamedTuple):
    """A number, a rule or a sign."""

    # One character: `n`, `~`, or the sign.
    form: str
    tokens: tuple[Token, ...]

    @property
    def text(self) -> str:
        return "".join(token.text for token in self.tokens)


def form_of(items: Sequence[Item]) -> str:
    return "".join(item.form for item in items)


def items_of(tokens: Tokens, in_pairs: bool = False) -> list[Item]:
    """The digits of a number may be spaced, or under a root they may be `in_pairs`."""
    items: list[Item] = []
    for piece in pieces_of(tokens):
        first = piece[0]
        if first.kind != "word":
            sign = _SIGNS.get(first.text, first.text)
            items.append(Item(RULE if first.kind == "rule" else sign if len(sign) == 1 else "$", piece))
        elif items and items[-1].form == NUMBER and _is_one_number(items[-1].tokens + piece, in_pairs):
            items[-1] = Item(NUMBER, items[-1].tokens + piece)
        else:
            items.append(Item(NUMBER, piece))
    return items


def pieces_of(tokens: Tokens) -> list[tuple[Token, ...]]:
    """Words with no space between them are one piece, and any other token is a piece by itself."""
    pieces: list[tuple[Token, ...]] = []
    for token in tokens:
        if pieces and token.kind == pieces[-1][-1].kind == "word" and not token.gap:
            pieces[-1] += (token,)
        else:
            pieces.append((token,))
    return pieces


def _is_one_number(tokens: Tokens, in_pairs: bool) -> bool:
    """`S E N D`, but not `SE ND`. Among wide characters, only the narrow ones are spaced."""
    texts = ["".join(token.text for token in piece).strip(".") for piece in pieces_of(tokens)]
    narrow = [[mark for mark in text if not is_shape(mark) and screen_width(mark) < 2] for text in texts]
    # A blank may have been a box.
    return all(len(marks) <= (2 if in_pairs else 1) or all(map(is_blank, marks)) for marks in narrow)


def as_symbols(lines: Sequence[Tokens]) -> tuple[list[list[Token]], tuple[Finding, ...]]:
    """As a template has them: letters in lower case, names in capitals, and a character of its own for each blank."""
    table, notes = folding("".join(token.text for line in lines for token in line if token.kind == "word"))
    blanks = map(chr, count(ord(FIRST_BLANK)))

    def symbols(token: Token) -> Token:
        if token.kind != "word":
            return token._replace(text=token.text.upper()) if token.kind == "name" else token
        text = token.text.translate(table)
        if "?" in text:
            text = "".join(next(blanks) if mark == "?" else mark for mark in text)
        return token._replace(text=text)

    return [list(map(symbols, line)) for line in lines], tuple(notes)
