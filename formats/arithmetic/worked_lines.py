"""Worked sums in one line, as puzzle contests write them, to the drawings that they stand for."""

import re

from solekey.formats.arithmetic.drawings import Sheet
from solekey.formats.arithmetic.spelling import DIGIT, TO_ASCII
from solekey.formats.arithmetic.times_signs import mark_times
from solekey.formats.text import Line, lower
from solekey.model.letters import capitals

_WORD = f"{DIGIT}+"
# `BU'UR gives root IR` or `sqrt(BUUR)`, each to be written `√BUUR`.
_GIVES_ROOT = re.compile(rf"(?i)\A((?:{DIGIT}|[' ])+?)\s*gives\s+(?:the\s+)?(?:square\s+)?root\b")
_ROOT_CALL = re.compile(rf"(?i)\A(?:sqrt|√)\s*\(((?:{DIGIT}|[' ])+)\)")
# What parts the pairs of digits under a root.
_PAIRED = re.compile(r"\A√[^=]*")
_TWO_WORDS = re.compile(rf"{DIGIT}{{2}}\s+{DIGIT}|{DIGIT}\s+{DIGIT}{{2}}")
# The `;` of `= IR; - MI`
_PAUSE = re.compile("[;,](?=[-+=])")
# The `;` of `= HUH; H > 1`
_NEXT_CLUE = re.compile(r";(?=\s*[^-−–+=\s])")
# `BBM*TH=MRBB+MTHG=BMBLB`
_MULTIPLICATION = re.compile(rf"({_WORD})\*({_WORD})=({_WORD}(?:\+{_WORD})+)=({_WORD})")
# `MRHH/TU=MT-UGI=HUH-HUH`, `√BUUR=IR-MI=IUR-IUR=P`
_SUBTRACTIONS = re.compile(rf"(?:({_WORD})/({_WORD})|√({_WORD}))=({_WORD})((?:-{_WORD}={_WORD})+(?:-{_WORD})?)")
# A longer line is not tried, since the patterns take quadratic time. A contest's have under 100 characters.
_LONGEST = 2000


def worked_sheet(text: str, line: int) -> tuple[Sheet, list[Line]] | None:
    """The rows that the text stands for, in order but not yet in columns, and any conditions after them."""
    worked, *conditions = _NEXT_CLUE.split(text)
    rows = _rows(_compact(worked))
    if not rows:
        return None
    return Sheet([Line(line, capitals(row)) for row in rows]), [Line(line, each.strip()) for each in conditions]


def with_worked_lines_joined(lines: list[Line]) -> list[Line]:
    """One line for each worked sum that has a step on each, such as `- UGI = HUH`."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and line.text.lstrip().startswith(("-", "−", "–", "+")) and line.number == runs[-1][-1].number + 1:
            runs[-1].append(line)
        else:
            runs.append([line])
    joined = []
    for run in runs:
        text = " ".join(line.text.strip() for line in run)
        joined += [Line(run[0].number, text)] if len(run) > 1 and _rows(_compact(text.rstrip("."))) else run
    return joined


def _compact(text: str) -> str:
    """With one way to write each sign, and no spaces. Nothing, if a space parts two words."""
    if len(text) > _LONGEST:
        return ""
    text = _ROOT_CALL.sub(r"√\1", text)
    if "gives" in text.lower():
        text = _GIVES_ROOT.sub(r"√\1=", text)
    text = _PAIRED.sub(lambda number: number[0].replace(" ", ""), text)
    text = mark_times(text, lower(text)).translate(TO_ASCII)
    if text.startswith("√"):
        text = text.replace("'", "")
    if _TWO_WORDS.search(text):
        return ""
    return _PAUSE.sub("", "".join(text.split())).replace("==", "=").rstrip(";,")


def _rows(text: str) -> list[str]:
    if product := _MULTIPLICATION.fullmatch(text):
        top, multiplier, partials, total = product.groups()
        return [top, f"× {multiplier}", "---", *partials.split("+"), "---", total]
    if not (division := _SUBTRACTIONS.fullmatch(text)):
        return []
    dividend, divisor, square, quotient, working = division.groups()
    rows = [quotient, f"√{square}" if square else f"{divisor}){dividend}"]
    for sign, word in re.findall(f"([-=])({_WORD})", working):
        rows += [word, "---"] if sign == "-" else [word]
    return rows
