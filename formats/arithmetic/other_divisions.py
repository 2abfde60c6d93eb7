"""Long divisions and roots as other countries set them out, rewritten with a bracket and in the same columns."""

import re
from itertools import takewhile

from solekey.formats.arithmetic.drawings import is_rule
from solekey.formats.arithmetic.rows import NUMBER, ROW, SYMBOL
from solekey.formats.text import Line, screen_width

_DIVIDEND = rf"(?P<margin>[-−–_]? *[-−–]? *)(?P<dividend>{NUMBER})"
# The `r 5` or `… 5` after a quotient.
_REMAINDER = rf"(?:(?: +(?i:r|rem|rest|reste|remainder|ост)\.? +| +r| *(?:…+|余り?|あまり) *)(?P<remainder>{SYMBOL}+))?"
# `TU / MRHH \ MT`
_DUTCH = re.compile(
    rf"(?P<margin> *(?P<divisor>{NUMBER}) */ *)(?P<dividend>{NUMBER}) *\\ *(?P<quotient>{NUMBER}){_REMAINDER}"
)
# `MRHH : TU = MT`
_GERMAN = re.compile(rf"{_DIVIDEND} *[:÷/] *(?P<divisor>{NUMBER}) *= *(?P<quotient>{NUMBER}){_REMAINDER}")
# `MRHH | TU`, with the quotient under the divisor.
_CONTINENTAL = re.compile(rf"{_DIVIDEND} *(?P<bar>[|│└∟⌊])[ _]*(?P<divisor>{NUMBER})")
_BAR = re.compile("[|│├└+]")
# `√BU'UR`, `\/BU UR = IR`
_ROOT = re.compile(rf"(?P<margin> *(?:√|\\/) *)(?P<dividend>(?:{SYMBOL}|[' ])+?)(?: *[=|│] *(?P<quotient>{NUMBER}))?")
# A row of a root whose digits are in pairs: `I UR`, `I'UR`.
_PAIRS = re.compile(rf"(?P<margin> *[-−]? *)(?P<number>{SYMBOL}{{1,2}}(?:[' ]+{SYMBOL}{{2}})+)")
# The quotient is within so many lines of the divisor.
_LINES_BESIDE = 3


def with_brackets(lines: list[Line]) -> list[Line]:
    done: list[Line] = []
    at = 0
    while at < len(lines):
        rewritten, used = _rewritten(lines, at) if re.search("[/:÷|│└∟⌊√]", lines[at].text) else ([], 0)
        if rewritten:
            # The drawing ends where it did, even if its last line held only the quotient.
            rewritten[-1] = rewritten[-1]._replace(number=lines[at + used - 1].number)
        done += rewritten or [lines[at]]
        at += used or 1
    return done


def _rewritten(lines: list[Line], at: int) -> tuple[list[Line], int]:
    """The division that starts here, and how many lines it took. Nothing, if none does."""
    number, text = lines[at]
    if head := _ROOT.fullmatch(text):
        return _root(head, number, lines[at + 1 :])
    if head := _CONTINENTAL.fullmatch(text):
        return _continental(head, number, lines[at + 1 :])
    if not (head := _DUTCH.fullmatch(text) or _GERMAN.fullmatch(text)):
        return [], 0
    working = _working(lines[at + 1 :])
    if head.re is _GERMAN and not _starts_with_subtraction(working):
        return [], 0
    rows = working
    if remainder := head["remainder"]:
        last = working[-1].text if working else ""
        if not working or is_rule(last):
            rows = [*working, Line(number, remainder.rjust(head.end("dividend")))]
        elif last.strip() != remainder:
            return [], 0
    return _bracketed(head, Line(number, head["quotient"]), number, rows), 1 + len(working)


def _working(lines: list[Line]) -> list[Line]:
    """The rows and rules that the lines start with."""
    return list(takewhile(lambda line: is_rule(line.text) or ROW.fullmatch(line.text), lines))


def _starts_with_subtraction(working: list[Line]) -> bool:
    """Whether the lines under an equation are its working, and no column sum or underlined heading."""
    texts = [line.text for line in working]
    if any(re.search(r"[+×]|^ *[xX] ", text) for text in texts) or len(texts) < 2:
        return False
    return (is_rule(texts[1]) and not is_rule(texts[0])) or (
        len(texts) > 2 and not any(map(is_rule, texts)) and "=" not in "".join(texts)
    )


def _bracketed(head: re.Match[str], quotient: Line, number: int, working: list[Line]) -> list[Line]:
    bracket = f"{head['divisor'].rstrip('_')})" if "divisor" in head.groupdict() else "√"
    room = screen_width(bracket)
    margin = " " * screen_width(head["margin"])
    dividend = head["dividend"]
    width = len(margin) + room + screen_width(dividend)
    return [
        Line(quotient.number, " " * (width - screen_width(quotient.text)) + quotient.text),
        Line(number, ("-" * screen_width(dividend)).rjust(width)),
        Line(number, margin + bracket + dividend),
        *(Line(line.number, " " * room + line.text) for line in working),
    ]


def _continental(head: re.Match[str], number: int, below: list[Line]) -> tuple[list[Line], int]:
    column = head.start("bar")
    quotient = None
    left_parts = []
    for place, line in enumerate(below):
        left, right = _parted(line.text, column)
        right = right.strip(" _")
        if right and not is_rule(right):
            if quotient or place >= _LINES_BESIDE or not re.fullmatch(NUMBER, right):
                break
            quotient = Line(number, right)
        if left and not (is_rule(left) or ROW.fullmatch(left)):
            break
        # An underscore before a row is the minus sign of Russian schools.
        left_parts.append(Line(line.number, re.sub(r"^( *)_(?=[^_]+$)", r"\1 ", left)))
    if not quotient:
        return [], 0
    return _bracketed(head, quotient, number, [line for line in left_parts if line.text]), 1 + len(left_parts)


def _parted(text: str, column: int) -> tuple[str, str]:
    """A line's working, and what stands to the right of the bar. The bar need not be drawn so far down."""
    if bar := _BAR.search(text, 1):
        return text[: bar.start()].rstrip(), text[bar.end() :]
    if text.startswith(("|", "│", "├")):
        return "", text[1:]
    if len(text) > column and text[column - 1 : column + 1].count(" "):
        return text[:column].rstrip(), text[column:]
    return text, ""


def _root(head: re.Match[str], number: int, below: list[Line]) -> tuple[list[Line], int]:
    """With the digits of each row closed up. That loses the columns, so those rows are placed by their order."""
    closed = [
        Line(line.number, _PAIRS.sub(_closed_up, line.text) if _PAIRS.fullmatch(line.text) else line.text)
        for line in below
    ]
    working = _working(closed)
    dividend = head["dividend"]
    if not re.fullmatch(NUMBER, dividend):
        dividend = re.sub("[' ]", "", dividend)
        working = [Line(line.number, line.text.strip()) for line in working]
    lines = [Line(number, "√".rjust(len(head["margin"])) + dividend), *working]
    if head["quotient"]:
        if not _starts_with_subtraction(working):
            return [], 0
        lines[0] = Line(number, f"{lines[0].text} ({head['quotient']}")
    return lines, 1 + len(working)


def _closed_up(row: re.Match[str]) -> str:
    return row["margin"] + re.sub("[' ]", "", row["number"])
