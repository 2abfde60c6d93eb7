"""Long divisions and roots as other countries set them out, rewritten with a bracket and in the same columns."""

import re
from itertools import takewhile
from typing import NamedTuple

from solekey.formats.arithmetic.drawings import is_rule
from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.remainders import REMAINDER_SIGN
from solekey.formats.arithmetic.rows import DIVISION_ROW, NUMBER, PLUS_OR_TIMES, ROW, SYMBOL, is_drawn
from solekey.formats.text import Line, screen_width

_SIGNED_DIVIDEND = rf"(?P<margin> *(?:[-−–_] *)?)(?P<dividend>{NUMBER})"
_DIVISOR = rf"(?P<divisor>{NUMBER})"
# `MT`, `MT r 5` or `MT … 5`
_QUOTIENT = rf"(?P<quotient>{NUMBER})(?:(?:{REMAINDER_SIGN})(?P<remainder>{SYMBOL}+))?"
# `TU / MRHH \ MT`
_DUTCH = re.compile(rf"(?P<margin> *{_DIVISOR} */ *)(?P<dividend>{NUMBER}) *\\ *{_QUOTIENT}")
# `MRHH : TU = MT`
_GERMAN = re.compile(rf"{_SIGNED_DIVIDEND} *[:÷/] *{_DIVISOR} *= *{_QUOTIENT}")
# `MRHH | TU`, with the quotient under the divisor.
_CONTINENTAL = re.compile(rf"{_SIGNED_DIVIDEND} *(?P<bar>[|│└∟⌊])[ _]*{_DIVISOR}")
# `TU/MRHH`, with the quotient above.
_SLASH_FOR_BRACKET = re.compile(rf" *{NUMBER} */ *{NUMBER}")
_QUOTIENT_ABOVE = re.compile(rf" *{_QUOTIENT}")
# `√BU'UR`, `\/BU UR = IR`
_ROOT = re.compile(rf"(?P<margin> *(?:√|\\/) *)(?P<square>(?:{SYMBOL}|[' ])+?)(?: *[=|│] *(?P<root>{NUMBER}))?")
# A row of a root whose digits are in pairs: `I UR`, `I'UR`.
_PAIRS = re.compile(rf" *(?:[-−] *)?{SYMBOL}{{1,2}}(?:[' ]+{SYMBOL}{{2}})+")
_BAR = re.compile("[|│├└+]")
# A continental quotient is within so many lines of the divisor.
_LINES_BESIDE = 3
# Enough for a quotient of 100 digits.
_MOST_LINES = 300


class _Rewritten(NamedTuple):
    lines: list[Line]
    # How many of the lines below the first it stands for.
    used: int


def with_brackets(lines: list[Line]) -> list[Line]:
    done: list[Line] = []
    at = 0
    while at < len(lines):
        if rewritten := _rewritten(lines[at], lines[at + 1 : at + _MOST_LINES], done[-1:]):
            at += rewritten.used
            *rows, last = rewritten.lines
            # The drawing ends where it did, even if its last line held only the quotient.
            done += [*rows, Line(lines[at].number, last.text)]
        else:
            done.append(lines[at])
        at += 1
    return done


def _rewritten(line: Line, below: list[Line], above: list[Line]) -> _Rewritten | None:
    """The division that starts with this line, if one does."""
    number, text = line
    if head := _ROOT.fullmatch(text):
        return _root(head, number, below)
    if head := _CONTINENTAL.fullmatch(text):
        return _continental(head, number, below)
    if head := _DUTCH.fullmatch(text) or _GERMAN.fullmatch(text):
        working = _working(below)
        rows = _with_remainder(working, head, number)
        if rows is None or (head.re is _GERMAN and not _starts_with_subtraction(working)):
            return None
        return _Rewritten(_bracketed(head, head["quotient"], number, rows), len(working))
    if _SLASH_FOR_BRACKET.fullmatch(text) and above and is_drawn(above[0].text):
        is_division = _starts_with_subtraction(_working(below))
        return _Rewritten([Line(number, text.replace("/", ")"))], 0) if is_division else None
    if (head := _QUOTIENT_ABOVE.fullmatch(text)) and head["remainder"]:
        drawing = list(takewhile(lambda line: is_drawn(line.text), below))
        rows = _with_remainder(drawing, head, number)
        if rows and any(DIVISION_ROW.fullmatch(line.text) for line in drawing[:2]):
            return _Rewritten([Line(number, text[: head.end("quotient")]), *rows], len(drawing))
    return None


def _working(lines: list[Line]) -> list[Line]:
    """The rows and rules that the lines start with."""
    return list(takewhile(lambda line: is_rule(line.text) or ROW.fullmatch(line.text), lines))


def _with_remainder(working: list[Line], head: re.Match[str], number: int) -> list[Line] | None:
    """The working, which must end in any remainder that stands beside the quotient. None if it ends otherwise."""
    remainder = head["remainder"]
    if not remainder or (working and working[-1].text.strip() == remainder):
        return working
    if working and is_rule(working[-1].text):
        return [*working, Line(number, remainder.rjust(len(working[-1].text)))]
    return None


def _starts_with_subtraction(working: list[Line]) -> bool:
    """Whether the lines under an equation are its working, and no column sum or underlined heading."""
    texts = [line.text for line in working]
    if len(texts) < 3 or is_rule(texts[0]) or case_of(texts[0]) == "mixed":
        return False
    if any(map(PLUS_OR_TIMES.search, texts)):
        return False
    has_no_rules = not any(is_rule(text) or "=" in text for text in texts)
    return is_rule(texts[1]) or has_no_rules


def _bracketed(head: re.Match[str], quotient: str, number: int, working: list[Line]) -> list[Line]:
    """The working moves to the right as far as the dividend does."""
    bracket, dividend = head["divisor"].rstrip("_") + ")", head["dividend"]
    margin = " " * screen_width(head["margin"])
    width = screen_width(margin + bracket + dividend)
    return [
        Line(number, " " * (width - screen_width(quotient)) + quotient),
        Line(number, ("-" * screen_width(dividend)).rjust(width)),
        Line(number, margin + bracket + dividend),
        *(Line(line.number, " " * screen_width(bracket) + line.text) for line in working),
    ]


def _continental(head: re.Match[str], number: int, below: list[Line]) -> _Rewritten | None:
    quotient = ""
    left_parts = []
    for place, line in enumerate(below):
        left, right = _parted(line.text, head.start("bar"))
        right = right.strip(" _")
        if left and not (is_rule(left) or ROW.fullmatch(left)):
            break
        if right and not is_rule(right):
            if quotient or place >= _LINES_BESIDE or not re.fullmatch(NUMBER, right):
                break
            quotient = right
        # An underscore before a row is the minus sign of Russian schools.
        left_parts.append(Line(line.number, re.sub(r"^( *)_(?=[^_]+$)", r"\1 ", left)))
    if not quotient:
        return None
    return _Rewritten(_bracketed(head, quotient, number, [line for line in left_parts if line.text]), len(left_parts))


def _parted(text: str, column: int) -> tuple[str, str]:
    """A line's working, and what stands to the right of the bar. The bar need not be drawn so far down."""
    if bar := _BAR.search(text):
        return text[: bar.start()].rstrip(), text[bar.end() :]
    # Under `TU|MRHH`, whose quotient is above, a row of working lies to the right too. A minus may stand before it.
    if " " in text[column - 1 : column + 1] and text[:column].strip() not in ("", "-", "−"):
        return text[:column].rstrip(), text[column:]
    return text, ""


def _root(head: re.Match[str], number: int, below: list[Line]) -> _Rewritten | None:
    """With the pairs of digits closed up. That loses the columns, so such rows are placed by their order."""
    working = _working([Line(each, _closed_up(text) if _PAIRS.fullmatch(text) else text) for each, text in below])
    square = head["square"]
    if not re.fullmatch(NUMBER, square):
        square = _closed_up(square)
        working = [Line(line.number, line.text.strip()) for line in working]
    bracket = "√".rjust(len(head["margin"])) + square
    if head["root"] and not _starts_with_subtraction(working):
        return None
    return _Rewritten([Line(number, f"{bracket} ({head['root']}" if head["root"] else bracket), *working], len(working))


def _closed_up(text: str) -> str:
    return re.sub("[' ]", "", text)
