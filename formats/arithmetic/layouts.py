"""Brings the other ways to draw a sum to the regular one: each sign beside its row, and a rule above each total.

The lines keep their numbers and their columns. Only those that end up in a drawing are used in this form.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from solekey.formats.arithmetic.decimal_rows import has_decimal_points
from solekey.formats.arithmetic.drawings import BRACKET, is_equation, is_rule
from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.other_divisions import with_brackets
from solekey.formats.arithmetic.rows import NUMBER, ROW, SYMBOL, is_drawn, is_unsigned_row, row_end, unlabelled
from solekey.formats.arithmetic.shapes import could_add_up
from solekey.formats.arithmetic.spelling import SHAPES
from solekey.formats.text import Line
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsLabel, ReadAsPadding, ReadAsSum

# `(1)`, `[a]`, `①`, `... first row` or `← total`, after a row.
_LABEL_AFTER = re.compile(r"(?<=\S) +(?:\(\w[\w ]*\)|\[\w[\w ]*\]|[①-⒛]|(?:…+|\.{3,} |←|<-+) *[^\s.].*)$| *…+ *\S+$")
# Dots that push a sign or a rule along, which no blank could.
_DOTS_BEFORE_SIGN = re.compile(r"\.[. ]*(?:[-+×]+[ .]*[^\s.]|[-=]{2})")
_LEADING_DOTS = re.compile(r"^[. ]*(?:[-+×]|x(?=[. ]))?[. ]*")
# The `+)` of Japanese schools.
_HOOKED_SIGN = re.compile(r"^( *[-+−×])\)")
_UNDERLINE = "\u0332"
# `----- x`, `+ -----`
_SIGN_ON_RULE = re.compile(
    r" *(?:(?P<before>[+×*xX]|[-−](?= )) *)?(?P<rule>[-_=─━═—–−]{2,}?) *(?P<after>[+×*xX]|(?<= )[-−]|(?<= )-/-)?"
)
_SIGNS = {"+": "+", "-": "-", "−": "-", "–": "-", "-/-": "-", "×": "×", "*": "×", "x": "×", "X": "×"}
_TIMES_ROW = re.compile(r"×|^ *[xX*] +\S\S|\S\S +[xX*]$")
# `□□ 2`, where a space makes a digit as wide as a shape.
_PADDED_AMONG_SHAPES = re.compile(rf"(?<=[{SHAPES}\w?]) (?=[!-~])|(?<=[\w?]) (?=[{SHAPES}])")
_DECIMAL_COMMA = re.compile(rf"(?<={SYMBOL}),(?={SYMBOL})")
# Two terms and a total.
_FEWEST_ROWS = 3


def regular_layout(lines: list[Line]) -> tuple[list[Line], list[Finding]]:
    """The lines, and findings that each have the number of their line."""
    findings: list[Finding] = []
    if dotted := next((line for line in lines if _DOTS_BEFORE_SIGN.match(line.text)), None):
        findings.append(ReadAsPadding(".", line=dotted.number))
        lines = [
            Line(number, _LEADING_DOTS.sub(lambda dots: dots[0].replace(".", " "), text)) for number, text in lines
        ]
    lines = [_unlabelled_after(line, findings) for line in lines]
    lines = [Line(number, _closed_up(_HOOKED_SIGN.sub(r"\1 ", text))) for number, text in _underlines_as_rules(lines)]
    lines = with_brackets(_with_decimal_points(lines))
    lines = _without_full_stop(_lone_signs_moved(_signs_off_rules(lines)))
    if not any(is_rule(line.text) or re.search(BRACKET, unlabelled(line.text)) for line in lines):
        lines = _with_rules(lines, findings)
    return lines, findings


def _unlabelled_after(line: Line, findings: list[Finding]) -> Line:
    label = _LABEL_AFTER.search(line.text)
    row = unlabelled(line.text[: label.start()]) if label else ""
    if not label or not (is_drawn(row) or is_equation(row)) or (")" in row and "(" not in row and "(" in label[0]):
        return line
    findings.append(ReadAsLabel(label[0].strip(), line=line.number))
    return Line(line.number, line.text[: label.start()])


def _underlines_as_rules(lines: list[Line]) -> Iterator[Line]:
    for number, text in lines:
        plain = text.replace(_UNDERLINE, "")
        yield Line(number, plain.rstrip())
        if plain != text:
            yield Line(number, "-" * max(len(plain), 2))


def _closed_up(text: str) -> str:
    if text.isascii() or is_drawn(text) or not re.search(f"[{SHAPES}]", text):
        return text
    closed = _PADDED_AMONG_SHAPES.sub("", text)
    return closed if is_drawn(closed) else text


def _with_decimal_points(lines: list[Line]) -> list[Line]:
    """A point for each decimal comma."""
    pointed = [Line(number, text if is_equation(text) else _DECIMAL_COMMA.sub(".", text)) for number, text in lines]
    if pointed == lines or not any(is_rule(text) or "+" in text for _, text in lines):
        return lines
    rows = [text for _, text in pointed if ROW.fullmatch(text) and not is_rule(text)]
    # A title may pass for a row.
    return pointed if has_decimal_points(rows) or has_decimal_points(rows[1:]) else lines


def _signed(row: Line, sign: str) -> Line:
    """The sign goes where it moves no digit."""
    return Line(row.number, sign + row.text[1:] if row.text.startswith("  ") else f"{row.text} {sign}")


def _is_bare_row(text: str) -> bool:
    return is_unsigned_row(text) and not _TIMES_ROW.search(text) and not is_rule(text)


def _signs_off_rules(lines: list[Line]) -> list[Line]:
    """A sign on a rule is that of the rows above it, but for the first."""
    done: list[Line] = []
    for line in lines:
        rule = _SIGN_ON_RULE.fullmatch(line.text)
        written = rule and (rule["before"] or rule["after"])
        # `__*` is a row of blanks.
        if (
            not rule
            or not written
            or (rule["before"] and rule["after"])
            or (written in "*xX" and "_" in line.text and " " not in line.text.strip())
        ):
            done.append(line)
            continue
        if (
            rule["rule"].startswith("_")
            and rule["before"]
            and len(rule["rule"]) < len(done[-1].text.strip() if done else "")
        ):
            done.append(line)
            continue
        above = len(done) - 1
        while above > 0 and _is_bare_row(done[above].text) and is_drawn(done[above - 1].text):
            done[above] = _signed(done[above], _SIGNS[written])
            above -= 1
            if _SIGNS[written] != "-" or any(re.search(BRACKET, line.text) for line in lines):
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
    if sign not in _SIGNS or len(below) < 2 or not _is_bare_row(below[0]) or not is_drawn(above) or is_rule(above):
        return False
    if sign in "*xX":
        # In line with its neighbours, it is a row of one digit.
        return not len(text) == row_end(above) == row_end(below[0])
    # A lone dash may be a short rule.
    return _SIGNS[sign] != "-" or (is_rule(below[1]) and (is_unsigned_row(above) or bool(re.search(BRACKET, above))))


def _without_full_stop(lines: list[Line]) -> list[Line]:
    """The only dot of a drawing is no blank if it sticks out after the total."""
    if len(lines) < _FEWEST_ROWS or sum(line.text.count(".") for line in lines) != 1:
        return lines
    number, total = lines[-1]
    rows = [text for _, text in lines[:-1] if ROW.fullmatch(text) and not is_rule(text)][-2:]
    sticks_out = total.endswith(".") and any(row.startswith(" ") and row_end(row) == len(total) - 1 for row in rows)
    is_in_line = any(row_end(row) == len(total) for row in rows)
    return [*lines[:-1], Line(number, total[:-1])] if sticks_out and not is_in_line else lines


def _with_rules(lines: list[Line], findings: list[Finding]) -> list[Line]:
    """Draws the rules of each run of rows that has none. Rows beside a line with `=` may be part of an equation."""
    runs = [list(run) for _, run in groupby(lines, lambda line: bool(ROW.fullmatch(unlabelled(line.text))))]
    done: list[Line] = []
    for run, following in zip(runs, [*runs[1:], []]):
        goes_on = bool(following) and (following[0].text.lstrip()[0] in "+-−×=" or run[-1].text[-1] in "+-−×")
        is_continued = bool(done) and done[-1].text[-1] in "+-−×=("
        is_rows = all(ROW.fullmatch(unlabelled(text)) and "=" not in text for _, text in run)
        done += _ruled(run, findings) if is_rows and not goes_on and not is_continued else run
    return done


def _ruled(run: list[Line], findings: list[Finding]) -> list[Line]:
    if len(run) < _FEWEST_ROWS:
        return run
    # A word in another case, above or below, is left for a title or a remark.
    case = case_of(run[len(run) // 2].text)
    rows = [
        line
        for line in run
        if case_of(unlabelled(line.text)) in (case, "none") or case == "none" or line not in (run[0], run[-1])
    ]
    texts = [unlabelled(line.text) for line in rows]
    if len(rows) < _FEWEST_ROWS or not _is_bare_row(texts[-1]):
        return run
    if rows[-1] != run[-1]:
        # Left among these lines, it would pass for a row under the total.
        run = run[:-1]
    ruled = {rows[-2]}
    signed = [place for place, text in enumerate(texts) if not _is_bare_row(text)]
    if not signed:
        if not could_add_up([re.sub(r"\s", "", text) for text in texts if re.fullmatch(NUMBER, text.strip())]):
            return run
        findings.append(ReadAsSum(rows[-1].number, line=rows[0].number))
    elif _TIMES_ROW.search(texts[signed[0]]) and len(rows) - signed[0] > _FEWEST_ROWS:
        # Partial products follow the multiplier.
        ruled.add(rows[signed[0]])
    rule = "-" * max(len(line.text) for line in rows)
    return [each for line in run for each in ([line, Line(line.number, rule)] if line in ruled else [line])]
