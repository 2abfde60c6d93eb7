"""Finds the drawings in a block of lines, and parts them from the titles, numbers and remarks around them."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from solekey.formats.arithmetic import asides
from solekey.formats.arithmetic.drawings import BRACKET, is_equation, is_rule
from solekey.formats.arithmetic.equation_grids import grid_end, is_grid
from solekey.formats.arithmetic.shapes import USUAL_BASE, case_of, letters_of
from solekey.formats.arithmetic.typed_lines import REMARK
from solekey.formats.draft import Draft
from solekey.formats.phrases import quoted
from solekey.formats.text import Line
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import (
    ReadAsArithmetic,
    ReadAsLabel,
)

# A letter (with any combining mark), a digit or a blank.
_SYMBOL = r"[\w?*.#\u0300-\u036f\u0900-\u0dff]"
# `SEND` or `S E N D`
_NUMBER = rf"(?:{_SYMBOL}+|{_SYMBOL}(?:\s+{_SYMBOL})+)"
_SIGN = r"(?:[-+−–—×·=]|[xX*](?!\S))"
# `+ MORE`, `M O R E +`
_ROW = re.compile(rf"\s*(?:(?P<sign>{_SIGN})\s*)?(?P<number>{_NUMBER})(?:\s*[-+−–—×·=]|\s+[xX*])?")
# `TALENT)THIRTEEN`, `7 ) 1B5 ( 1A`
_BRACKET_ROW = re.compile(rf"\s*{_NUMBER}\s*{BRACKET.pattern}\s*{_NUMBER}(?:\s*\(\s*{_NUMBER})?")
# `10.`, `(3)`, `a)` or `Puzzle 1:`, before a row or on a line of its own.
_LABEL = re.compile(r"\s*(?:\d+[.)]|\(\w{1,3}\)|[A-Za-z][.)]|\w[\w .]{0,40}:)(?=\s|$)")
# The `1.` of `1.SEND`
_TIGHT_LABEL = re.compile(r"\s*\d+\.(?=[^\W\d]{3})")
# `Dudeney` or `12.`
_HEADING = re.compile(r"[A-Z][a-z]+|\d+\.")
_REMARK_START = re.compile(r"(?<!\S)(?:#|//)")
# `# A = 3`, `# A < B`
_COMMENTED_CONDITION = re.compile(r"\s*#(?: \w+ ?=|.*[<>])")
# Whatever parts the numbers of a row.
_BETWEEN_NUMBERS = re.compile(r"[-+−–—×·÷/:=<>()⟌|│]|(?<!\S)[xX*](?!\S)")
# A line with a rule, a bracket or a grid's signs, before its remark is off. Only a block with one can hold a drawing.
_DRAWN_LINE = re.compile(r"[-_=─━═—–−‾¯+┌*/xX×·÷:\s,;]+(?:#|$|(?<=//))|[^(=]*[)⟌|│]")


def drawings_in(block: list[Line]) -> Iterator[Draft | Line]:
    """The drawings of a block, and in their places the other lines, which are typed."""
    if len(block) < 3 or not any(_DRAWN_LINE.match(line.text) for line in block):
        yield from block
        return
    lines, remarks = _without_remarks(block)
    waiting = iter(block)
    for drawing in _drawings(lines):
        first, last = drawing[0].number, drawing[-1].number
        draft = _drawn_draft(drawing)
        first = draft.lines[0].number if draft.lines else first
        findings: list[Finding] = []
        for line in waiting:
            if line.number < first:
                yield line
            elif line.number in remarks:
                findings += asides.remark_findings(remarks[line.number])
            if line.number == last:
                break
        yield draft._replace(findings=(*draft.findings, *findings))
    yield from waiting


def row_end(text: str) -> int | None:
    """The column in which a row's number ends, or None if the text is no row."""
    row = _ROW.fullmatch(text.expandtabs())
    return row.end("number") if row else None


def _is_drawn(text: str) -> bool:
    return bool(is_rule(text) or _ROW.fullmatch(text) or _BRACKET_ROW.fullmatch(text))


def _without_remarks(block: list[Line]) -> tuple[list[Line], dict[int, Line]]:
    """The lines that hold more than a comment, and the remarks by line number."""
    certain = [REMARK.sub("", line.text).rstrip() for line in block]
    rows = [row["number"] for row in map(_ROW.fullmatch, certain) if row]
    is_spaced = not any(len(row) > 1 and " " not in row for row in rows)
    is_lower = any(case_of(row) == "lower" for row in rows)
    lines, remarks = [], {}
    for number, text in block:
        start = _remark_start(text, is_spaced, is_lower)
        if start < len(text):
            remarks[number] = Line(number, text[start:])
        if kept := text[:start].rstrip(",; \t"):
            lines.append(Line(number, kept.expandtabs()))
    return lines, remarks


def _remark_start(text: str, is_spaced: bool, is_lower: bool) -> int:
    """In a drawing `#` is a blank, so it starts a remark only where the row cannot use it."""
    starts = [mark.start() for mark in _REMARK_START.finditer(text)]
    if not starts:
        return len(text)
    if is_rule(text[: starts[0]]) and len(text[: starts[0]].strip()) > 2:
        return starts[0]
    label = _LABEL.match(text)
    begin = label.end() if label else 0
    # The longest row wins. A remark has few marks of its own, and trying them all would take quadratic time.
    for end in (len(text), *starts[:-6:-1]):
        row = text[begin:end]
        is_prose = _COMMENTED_CONDITION.match(row) or (not is_lower and re.search("#[a-z]{3}", row))
        is_even = all(_is_one_number(part.strip(), is_spaced) for part in _BETWEEN_NUMBERS.split(row))
        if is_even and not is_prose and "//" not in row:
            return end
    return starts[0]


def _is_one_number(text: str, is_spaced: bool) -> bool:
    gaps = re.findall(r"\s+", text)
    return not gaps or (is_spaced and len(set(gaps)) == 1 and len(text.split()) == len("".join(text.split())))


def _drawings(lines: list[Line]) -> Iterator[list[Line]]:
    """The lines of each grid of equations, and of each sheet between the equations."""
    start = at = 0
    while at < len(lines):
        if is_grid(lines[at : at + 2]):
            yield from _sheets(lines[start:at])
            start = grid_end(lines, at)
            yield lines[at:start]
            at = start
        else:
            at += 1
    yield from _sheets(lines[start:])


def _sheets(lines: list[Line]) -> Iterator[list[Line]]:
    for are_equations, run in groupby(lines, lambda line: is_equation(line.text)):
        sheet = [] if are_equations else _without_prose(list(run))
        rules = [i for i, line in enumerate(sheet) if is_rule(line.text)]
        rows = sum(_is_drawn(_unlabelled(line.text)) for line in sheet) - len(rules)
        is_division = any(_BRACKET_ROW.fullmatch(_unlabelled(line.text)) for line in sheet) or (
            any(_BRACKET_ROW.fullmatch(line.text) for line in sheet) and (len(sheet) > 3 or bool(rules))
        )
        has_total = any(1 < i < len(sheet) - 1 for i in rules)
        if rows > 1 and (has_total or (is_division and len(sheet) > 2)):
            yield sheet


def _unlabelled(text: str) -> str:
    """The text with spaces for its label, so that the columns stay as they are."""
    label = _LABEL.match(text)
    return " " * label.end() + text[label.end() :] if label else text


def _without_prose(lines: list[Line]) -> list[Line]:
    """Leaves out the lines above and below a sheet that are no rows, nor rows with a slip in them."""
    edges = {row_end(line.text) for line in lines}
    cases = {case_of(line.text) for line in lines if _ROW.fullmatch(line.text)}

    def is_prose(text: str) -> bool:
        if _is_drawn(text) or _is_drawn(_unlabelled(text)):
            return False
        words = re.finditer(rf"{_SYMBOL}+", text)
        return not any(word.end() in edges and case_of(text[: word.end()]) in cases for word in words)

    start, end = 0, len(lines)
    while start < end:
        is_underlined = end - start > 2 and is_rule(lines[start + 1].text) and "_" not in lines[start + 1].text
        is_indented_row = lines[start].text[0] == " " and _is_drawn(lines[start].text)
        if (
            is_underlined
            and not is_indented_row
            and not BRACKET.search(lines[start + 2].text)
            and not BRACKET.search(lines[start].text)
        ):
            start += 2
        elif is_prose(lines[start].text) or (is_rule(lines[start].text) and "_" not in lines[start].text):
            start += 1
        else:
            break
    # What stands right under a rule is a row, however it looks.
    while end - start > 1 and not is_rule(lines[end - 2].text):
        text = lines[end - 1].text
        is_broken_condition = text.endswith(("+", "-", "−", "×", "/")) and not is_rule(text)
        if not is_prose(text) and not is_broken_condition:
            break
        end -= 1
    return lines[start:end]


def _without_labels(drawing: list[Line]) -> tuple[list[Line], list[Finding]]:
    """The lines with spaces for their numbers and labels, and a note for each."""
    lines: list[Line] = []
    findings: list[Finding] = []
    dots = sum(line.text.count(".") for line in drawing)
    for i, (number, text) in enumerate(drawing):
        label = _LABEL.match(text)
        if not label and i == 0 and dots == 1:
            label = _TIGHT_LABEL.match(text)
        # `12.` by itself may be a row whose last digit is a blank.
        is_row = text.endswith(".") and _ROW.fullmatch(text) and (i > 0 or dots > 1 or _is_in_line(drawing))
        if label and not is_row and not _is_divisor(drawing, i):
            findings.append(ReadAsLabel(label[0].strip(), line=number))
            text = " " * label.end() + text[label.end() :]
        if text.strip():
            lines.append(Line(number, text))
    return lines, findings


def _is_in_line(drawing: list[Line]) -> bool:
    """Whether the first line ends in the same column as one of the next two, as a row would."""
    return any(len(line.text) == len(drawing[0].text) for line in drawing[1:3])


def _is_divisor(drawing: list[Line], at: int) -> bool:
    """Whether a line such as `7) 1B5` is a divisor and its dividend, and no numbered row."""
    text, below = drawing[at].text, [line.text for line in drawing[at + 1 : at + 3]]
    if not _BRACKET_ROW.fullmatch(text) or not below or at > 3:
        return False
    has_quotient = at > 0 or "(" in text
    has_sign = any(re.search(r"[+×]|^\s*[xX]\s", line.text) for line in drawing)
    return has_quotient and not (has_sign or is_rule(below[0]) or any(map(_BRACKET_ROW.fullmatch, below)))


def _drawn_draft(drawing: list[Line]) -> Draft:
    top = drawing[0]
    if re.fullmatch(r"\d+\.", top.text) and _is_in_line(drawing) and not any("." in row.text for row in drawing[1:]):
        cause = f"{quoted(top.text)} may be a row or a list number: write its blank as '?', or take the line out"
        return Draft("", top.number, "error", cause)
    lines, findings = _without_labels(drawing)
    if stray := _stray_heading(lines):
        cause = f"{quoted(stray.text)} stands inside a drawing: line it up if it is a row, or else move it out"
        return Draft("", stray.number, "error", cause)
    draft = Draft("", lines[0].number, "drawn", lines=tuple(lines), findings=tuple(findings))
    if lines[0] != drawing[0]:
        # The label shows where the puzzle starts. One on a line of its own is left to be the title.
        return draft if lines[0].number == drawing[0].number else draft._replace(findings=draft.findings[1:])
    return draft if is_grid(lines) else _without_title(draft)


def _stray_heading(lines: list[Line]) -> Line | None:
    """A line below the first that could pass for a row, but is written like a heading and is out of line."""
    edges = Counter(row_end(line.text) for line in lines)
    is_in_one_case = sum(case_of(line.text) == "mixed" for line in lines) < 2
    has_dots = sum("." in line.text for line in lines) > 1
    first_rule = next((line.number for line in lines if is_rule(line.text)), 0)
    for above, line in pairwise(lines):
        if not _HEADING.fullmatch(line.text):
            continue
        is_unlike_the_rest = not has_dots if line.text.endswith(".") else is_in_one_case
        # A partial product ends one column short of the one above.
        is_in_line = edges[len(line.text)] > 1 or (
            line.number > first_rule and row_end(above.text) == len(line.text) + 1
        )
        if is_unlike_the_rest and not is_in_line:
            return line
    return None


def _without_title(draft: Draft) -> Draft:
    """One word on top of a sheet is a row if it can be, and else a title."""
    top, *below = draft.lines
    row = _ROW.fullmatch(top.text)
    if not row or row["number"] != top.text.strip() or len(below) < 3:
        return draft
    word = row["number"].replace(" ", "")
    as_title = draft._replace(line=below[0].number, lines=tuple(below))
    bracket = next((i for i, line in enumerate(below[:3]) if _BRACKET_ROW.fullmatch(line.text)), None)
    if bracket is not None:
        has_quotient = "(" in below[bracket].text or (bracket > 0 and not is_rule(below[0].text))
        return as_title if has_quotient else draft

    rules = [i for i, line in enumerate(below) if is_rule(line.text) and line.text.strip(" _")] or [
        i for i, line in enumerate(below) if is_rule(line.text)
    ]
    terms = below[: rules[0]] if rules else []
    if len(terms) < 2 or not word.isalnum():
        return draft
    if len(terms) == 2 and _is_product(terms[1].text, len(rules)):
        return as_title

    rest = " ".join(line.text for line in below)
    total = re.sub(r"[\s=]", "", below[-1].text)
    is_too_long = len(word) > len(total) and not any(re.search("[-−–—]", line.text) for line in terms)
    has_too_many_letters = len(letters_of(rest)) <= USUAL_BASE < len(letters_of(f"{word} {rest}"))
    edges = {row_end(line.text) for line in terms}
    is_in_line = row_end(top.text) in edges or len(edges) > 1
    is_indented = top.text[0] == " "
    is_like_the_rest = case_of(word) == case_of(rest)

    if is_in_line and (is_like_the_rest or is_indented or case_of(word) == "none"):
        return draft
    if is_too_long or has_too_many_letters:
        return as_title
    if is_in_line:
        return draft._replace(findings=(*draft.findings, ReadAsArithmetic(top.text, line=top.number)))
    if case_of(word) == "mixed" and not is_like_the_rest and not is_indented:
        return as_title
    cause = f"{quoted(word)} may be a row or a title: line it up with the rows below, or put `title:` before it"
    return Draft("", top.number, "error", cause)


def _is_product(second_row: str, rules: int) -> bool:
    if re.search("[-+−–—]", second_row):
        return False
    return rules > 1 or bool(re.search(r"[×·]|^\s*[xX*]\s+\S\S|^\s*x\s*[A-Z]", second_row))
