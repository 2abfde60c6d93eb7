"""Each line of a text, without its comment: an option, or tokens with what stands beside them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from solekey.formats.arithmetic.characters import SHAPES, plain_signs
from solekey.formats.arithmetic.tokens import CROSSES, OPERATORS, RELATIONS, Token, Tokens, at, tokens_of
from solekey.formats.settings import Statement, statement_in
from solekey.formats.text import Line, unwrapped
from solekey.model.expressions import CONDITIONS

# The base is not settled while a file is split, so guesses that count letters take the usual one.
USUAL_BASE = 10

_LIST_NUMBER = re.compile(
    rf"""\s*(?: (?: \d{{1,9}}[.)] | \(\w{{1,3}}\) | \[\w{{1,3}}\] | [A-Za-z][.)] ) (?=\s|$)
              | \d{{1,9}} (?: [,;](?!\d) | \s\s+(?=[^\W\d]{{2}}.*=) | \)(?=[^\W\d].*=) )
              | [①-⒛•] | [{SHAPES}](?=\ [^\W\d]{{2}}) )""",
    re.VERBOSE,
)
_LABEL = re.compile(
    r"""\s*(?: (?i: row|line|step|puzzle|question|problem|exercise )\ \#?\d+ (?:\ -|[:.)])? (?=\s)
             | \w[\w\ .\#']{0,40} : (?<!\ :) (?=\s)
             | [1-9]\d{0,8}\. (?=[^\W\d][^.]*=[^.]*\.?$) )""",
    re.VERBOSE,
)
# After a row: `(1)`, `①`, `... text`, `← text` or `// text`.
_SIDE_REMARK = re.compile(r"(?<=\S)\s+(?:\([\w ]{1,20}\)|[①-⒛]|(?:\.\.\.|…) +\S.*|←.*|// .*)$")
_COMMENT = re.compile(r"(?<!\S)#(?!\d+:).*|^\s*//.*")
# A row in which # is a blank: `+ #14`, or spaced as `# 1 4`.
_ROW_WITH_HASHES = re.compile(
    r"\s*(?:[-+×x*] +)?(?:[\w?#]+(?:[ )|]+[\w?#]*#[\w?#]*| ?\)[\w?#]+)?|[\w?#](?: [\w?#])+)(?: *[-+×])?"
)
_FIRST_INTEGER = re.compile(r"\s*(\d{1,9})(?: -|:)?[\s,;]+(?=[^\W\d]{2})")

BASE = re.compile(r"(?i)(?<!\w)\(?(?:in |--)?base(?:\s*[-=,;:]\s*|\s+)(\d{1,2})\)?(?!\w)")
_SWITCH = r"(?:[\s=,;]+(yes|no|true|false|on|off|allowed))?"
# The options that need no colon. Each pattern's group is the value, and with none it is "yes".
_OPTION_PHRASES = [
    ("base", BASE.pattern.removeprefix("(?i)")),
    ("digits", r"digits\s+(\d[\d\s,-]*(?:to \d+)?|prime|odd|even)"),
    ("given", r"givens?\s+((?:[\w?]+ ?= ?\w+(?:[\s,;]+|$))+)"),
    ("leading_zeros", rf"leading[-_ ]zero(?:e?s)?{_SWITCH}|(no) leading[-_ ]zero(?:e?s)?"),
    ("lone_zero", rf"lone[-_ ]zero(?:e?s)?{_SWITCH}|(no) lone[-_ ]zero(?:e?s)?"),
    ("shared_digits", rf"shared[-_ ]digits{_SWITCH}"),
]


@dataclass(eq=False)
class Written:
    """A line that is not empty."""

    number: int
    # Without its comment.
    text: str
    # The empty lines above it.
    gap: int = 0
    # Its own, and those on the lines above it.
    comments: tuple[Line, ...] = ()
    # Whether its first number or dash marks it as one of a list, which only the lines around it can show.
    is_listed: bool = False

    @cached_property
    def _plain(self) -> str:
        return plain_signs(self.text)

    @cached_property
    def tokens(self) -> list[Token]:
        return tokens_of(Line(self.number, self.text))

    @cached_property
    def list_number(self) -> str:
        """With the spaces before it."""
        plain = self._plain
        found = _LIST_NUMBER.match(plain) or (
            self.is_listed and (_FIRST_INTEGER.match(plain) or re.match(r"\s*.", plain))
        )
        return found[0] if found else ""

    @cached_property
    def label(self) -> str:
        """Its list number and any label after that, such as `Puzzle 1:`."""
        found = _LABEL.match(self._plain, len(self.list_number))
        return self.text[: found.end()] if found else self.list_number

    @cached_property
    def side_remark(self) -> str:
        found = _SIDE_REMARK.search(self._plain, len(self.label))
        return self.text[found.start() :] if found else ""

    @cached_property
    def core(self) -> list[Token]:
        """Its tokens without a label or a remark at the side."""
        end = len(self.text) - len(self.side_remark)
        return [token for token in self.tokens if len(self.label) <= token.start < end] or self.tokens

    def quote(self, tokens: Tokens) -> str:
        """Those of the tokens that are on this line, as they were written."""
        own = [token for token in tokens if token.line == self.number]
        return self.text[own[0].start : own[-1].end] if own else ""

    @cached_property
    def option(self) -> Statement | None:
        return option_in(self.text[len(self.list_number) :], self.number)


def option_in(text: str, line: int) -> Statement | None:
    """The option that a whole text states, with or without a colon."""
    if statement := statement_in(text, line):
        # `CASE : AB = C` is a division, and `Answer: A + B = C` a puzzle with a label.
        tokens = tokens_of(Line(line, statement.value))
        is_division = text.partition(":")[0].isupper() and has_relation(tokens) and statement.name != "given"
        if statement.name == "title" or not (is_division or is_sum(tokens)):
            return statement
    for name, pattern in _OPTION_PHRASES:
        if found := re.fullmatch(rf"(?i)(?:--)?(?:{pattern})\.?", plain_signs(text).strip().rstrip(",;:")):
            value = next(filter(None, found.groups()), "yes")
            return Statement(name, "yes" if value.lower() == "allowed" else value, line)
    return None


def has_relation(tokens: Tokens) -> bool:
    return any(
        token.text in RELATIONS or (token.text.lower() in CONDITIONS and at(tokens, place + 1).text == "(")
        for place, token in enumerate(tokens)
    )


def has_operator(tokens: Tokens) -> bool:
    for token, after in pairwise(tokens[1:]):
        # The x of `a=1 x=2` is a letter.
        is_cross = token.text in CROSSES and after.text not in RELATIONS
        if is_cross or token.text in OPERATORS or token.text in ("!", ":"):
            return True
    return any(token.text[0] in "√∛∜²³" or token.text.lower() in ("sqrt", "cbrt", "digitsum") for token in tokens)


def is_sum(tokens: Tokens) -> bool:
    """Whether it could be a puzzle by itself, like A + B = C, and is no mere condition, like A < B or A = 3."""
    return any(token.text in ("=", "==") or token.text.startswith("---") for token in tokens) and has_operator(tokens)


def written_lines(lines: Sequence[Line]) -> list[Written]:
    """Without empty lines, and without the quotes and empty columns that a spreadsheet adds."""
    filled = [line for line in lines if line.text.strip(",; \t")]
    separator = filled[0].text.rstrip()[-1] if filled else ""
    # One separator after every line may be meant to join them, but not after a line with nothing to join.
    is_everywhere = separator in (",", ";") and all(line.text.rstrip().endswith(separator) for line in filled)
    has_empty_column = is_everywhere and not all(set("=<>:(") & set(line.text) for line in filled)
    written: list[Written] = []
    gap, comments = 0, list[Line]()
    for above, (number, text) in zip([0, *(line.number for line in filled)], filled):
        text = unwrapped(text.rstrip().removesuffix(separator) if has_empty_column else text).expandtabs()
        gap += max(number - above - 1, 0)
        if comment := _comment_in(text):
            comments.append(Line(number, comment))
        if text := text.removesuffix(comment).rstrip():
            written.append(Written(number, text, gap, tuple(comments)))
            gap, comments = 0, []
    if written:
        written[-1].comments += tuple(comments)
    _mark_lists(written)
    return written


def _comment_in(text: str) -> str:
    found = _COMMENT.search(text) if "#" in text or "//" in text else None
    is_blanks = found and _ROW_WITH_HASHES.fullmatch(plain_signs(text)) and not re.search("#[a-z]{2}", text)
    return found[0].lstrip() if found and not is_blanks else ""


def _mark_lists(lines: list[Written]) -> None:
    """Lines that start with numbers that count up, or equations that all start with a dash."""
    numbered = [
        (line, int(first[1]))
        for line in lines
        if line.text[0].isdecimal() and (first := _FIRST_INTEGER.match(line.text))
    ]
    for (above, number), (below, next_number) in pairwise(numbered):
        if number + 1 == next_number:
            above.is_listed = below.is_listed = True
    equations = [line for line in lines if "=" in line.text or line.text.endswith(";")]
    if len(equations) > 1 and all(re.match(r"\s*- (?!.*=\s*-)", line.text) for line in equations):
        for line in equations:
            line.is_listed = True
