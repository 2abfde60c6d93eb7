"""The second stage: a line becomes words and signs, each with its column."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from solekey.formats.arithmetic.characters import is_shape, plain_signs
from solekey.formats.text import CharacterMap, Line, is_letter, screen_width

# A word is of letters, digits, shapes and blanks. A name is a word that has been read as an operator, such as `prime`.
TokenKind: TypeAlias = Literal["word", "sign", "name", "rule"]
LetterCase: TypeAlias = Literal["upper", "lower", "mixed", "none"]

RELATIONS = frozenset(("=", "==", "!=", "<", ">", "<=", ">=", "≠", "≤", "≥"))
# Those that stand between two terms.
OPERATORS = frozenset(("+", "-", "×", "*", "/", "÷", "//", "%", "^", "**"))
JOINERS = frozenset((";", ",", "&&"))
# Either alphabet's.
CROSSES = frozenset("xXхХ")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


class Token(NamedTuple):
    kind: TokenKind
    text: str
    line: int
    # Its first column, from 0, and the spaces before it.
    start: int
    gap: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


Tokens: TypeAlias = Sequence[Token]
# It stands beyond both ends of a line, so that every token has two neighbours.
EDGE = Token("sign", "", 0, 0, 1)


def _class_of(character: str) -> str:
    if character in "xхr":
        return "r" if character == "r" else "x"
    if is_letter(character):
        if screen_width(character) > 1:
            return "W"
        return "a" if character.islower() else "A"
    return "0" if character in "0123456789?" or is_shape(character) else character


_CLASSES = CharacterMap(_class_of)
# This runs over the characters' classes. A small x or r among others may be a sign, and so is a word by itself.
_LONE = "(?<![axr])x(?![axr])|(?<![Aaxr])r(?![Aaxr])"
_TOKEN = re.compile(
    rf"""(?P<word> {_LONE}
    | W+                            # Chinese and Japanese, whose prose runs into a sum with no space
    | (?:(?!{_LONE})[Aaxr0])+ )
    | [<>!]= | \\/ | [()]
    | (?P<sign>\S)(?P=sign)*        # a run of one sign, such as a rule""",
    re.VERBOSE,
)


def tokens_of(line: Line) -> list[Token]:
    text = plain_signs(line.text.expandtabs())
    tokens, end = [], 0
    for match in _TOKEN.finditer(text.translate(_CLASSES)):
        start = match.start()
        tokens.append(
            Token("word" if match["word"] else "sign", text[start : match.end()], line.number, start, start - end)
        )
        end = match.end()
    return tokens


def at(tokens: Tokens, place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else EDGE


def in_line(tokens: Tokens) -> str:
    """With the spaces that were between them. A line break is kept only after a whole equation."""
    text = ""
    for before, token in zip([EDGE, *tokens], tokens):
        if before.line not in (0, token.line):
            text += "\n" if before.text in JOINERS else " "
        elif text:
            text += " " * token.gap
        text += token.text
    return text


def in_columns(tokens: Tokens) -> str:
    text = ""
    for token in tokens:
        text = text.ljust(token.start) + token.text
    return text


def letters_of(tokens: Iterable[Token]) -> set[str]:
    """In lower case, and without an x that may be a sign."""
    written = "".join(token.text for token in tokens if token.kind == "word" and token.text != "x")
    return set(written.lower()) - set("0123456789?.")


def case_of(tokens: Iterable[Token]) -> LetterCase:
    """Case means nothing in a puzzle, but a word in another case than the rest may be a title or a remark."""
    letters = "".join(token.text for token in tokens if token.kind == "word" and token.text not in "xхr")
    if letters.isupper():
        return "upper"
    if letters.islower():
        return "lower"
    return "none" if letters == letters.lower() else "mixed"


def differ_in_case(one: Iterable[Token], other: Iterable[Token]) -> bool:
    cases = {case_of(one), case_of(other)}
    return len(cases) > 1 and "none" not in cases
