"""Moves the signs of a drawing beside their rows: from a rule, from a line of their own, from a line of terms."""

import re

from solekey.formats.arithmetic.drawings import BRACKET, is_rule
from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.rows import SYMBOL, TIMES_ROW, is_bare_row, is_drawn, row_end
from solekey.formats.text import Line

_SIGNS = {"+": "+", "-": "-", "−": "-", "–": "-", "-/-": "-", "×": "×", "*": "×", "x": "×", "X": "×"}
# With a * or an x right beside them, underscores are a row of blanks.
_DASHES = r"[-=─━═—–−]{2,}|(?<![*xX])_{3,}(?![*xX])"
# `+ -----`, `----- x`, and the Dutch `----- -`
_SIGN_BEFORE_RULE = re.compile(r" *(?P<sign>[+×*xX]|[-−](?= )) *(?P<rule>[-=─━═—–−]{2,})")
_SIGN_AFTER_RULE = re.compile(rf" *(?P<rule>{_DASHES}) *(?P<sign>[+×*xX]|(?<= )(?:[-−]|-/-))")
# `BBM x TH` or `TPT + TTL =`
_TERMS = re.compile(rf" *{SYMBOL}+(?:(?: *\+ *{SYMBOL}+)+|(?: *[×·] *| [xX*] ){SYMBOL}+)(?: *=)?")
_BETWEEN_TERMS = re.compile(r" *[+×·] *| [xX*] ")


def with_signs_beside_rows(lines: list[Line]) -> list[Line]:
    return _terms_parted(_lone_signs_moved(_signs_off_rules(lines)))


def _signed(row: Line, sign: str) -> Line:
    """The sign goes where it moves no digit."""
    return Line(row.number, sign + row.text[1:] if row.text.startswith("  ") else f"{row.text} {sign}")


def _is_row(text: str) -> bool:
    return is_drawn(text) and not is_rule(text)


def _signs_off_rules(lines: list[Line]) -> list[Line]:
    """A sign on a rule is that of the row above it. In a difference, it is that of every row after the first."""
    is_division = any(re.search(BRACKET, line.text) for line in lines)
    done: list[Line] = []
    for line in lines:
        rule = _SIGN_BEFORE_RULE.fullmatch(line.text) or _SIGN_AFTER_RULE.fullmatch(line.text)
        if not rule:
            done.append(line)
            continue
        sign = _SIGNS[rule["sign"]]
        for above in reversed(range(1, len(done))):
            if not is_bare_row(done[above].text) or not _is_row(done[above - 1].text):
                break
            done[above] = _signed(done[above], sign)
            if sign != "-" or is_division:
                break
        done.append(Line(line.number, " " * rule.start("rule") + rule["rule"]))
    return done


def _lone_signs_moved(lines: list[Line]) -> list[Line]:
    """A sign on a line of its own is that of the row below it."""
    done: list[Line] = []
    sign = ""
    for at, line in enumerate(lines):
        if sign:
            done.append(_signed(line, sign))
            sign = ""
        elif at and _is_lone_sign(line.text, lines[at - 1].text, [below.text for below in lines[at + 1 : at + 3]]):
            sign = _SIGNS[line.text.strip()]
        else:
            done.append(line)
    return done


def _is_lone_sign(text: str, above: str, below: list[str]) -> bool:
    sign = text.strip()
    if sign not in _SIGNS or len(below) < 2 or not is_bare_row(below[0]) or not _is_row(above):
        return False
    if sign in "*xX":
        # In line with the row above, or with a longer one below, it is a row of one digit.
        is_in_line = len(text) == row_end(above) or (len(text) == row_end(below[0]) and text.startswith(" "))
        return not is_in_line
    if _SIGNS[sign] != "-":
        return True
    # A lone dash may be a short rule, unless the real one follows.
    is_first_row = is_bare_row(above) or bool(re.search(BRACKET, above))
    return is_first_row and is_rule(below[1])


def _terms_parted(lines: list[Line]) -> list[Line]:
    """A row for each term of a line above a rule, unless it is the heading of a drawing that has its own."""
    done: list[Line] = []
    for at, (number, text) in enumerate(lines):
        below = [line.text for line in lines[at + 1 : at + 4]]
        is_on_top = not done or not is_drawn(done[-1].text)
        if is_on_top and _TERMS.fullmatch(text) and case_of(text) != "mixed" and _is_working(below, "+" in text):
            *terms, last = _BETWEEN_TERMS.split(text.strip(" ="))
            width = max(len(below[1]), *map(len, terms), len(last) + 2)
            done += [Line(number, term.rjust(width)) for term in terms]
            done.append(Line(number, ("+" if "+" in text else "×") + last.rjust(width - 1)))
        else:
            done.append(Line(number, text))
    return done


def _is_working(texts: list[str], is_sum: bool) -> bool:
    """Whether the lines are a rule and a total, or a rule and partial products."""
    if len(texts) < 2 or not is_rule(texts[0]) or not is_bare_row(texts[1]):
        return False
    if len(texts) == 2 or not is_drawn(texts[2]):
        return True
    return not is_sum and not TIMES_ROW.search(texts[2])
