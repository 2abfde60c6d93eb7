"""Finds the lines that make a drawing, and tells them from a title above or a remark below."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from solekey.formats.arithmetic.blocks.lines import USUAL_BASE, Written, has_relation
from solekey.formats.arithmetic.characters import is_shape
from solekey.formats.arithmetic.readings.drawn import drawn_readings
from solekey.formats.arithmetic.readings.equation_grids import is_grid, is_rule, is_sign_row
from solekey.formats.arithmetic.readings.typed_marks import REMAINDER_WORDS
from solekey.formats.arithmetic.tokens import CROSSES, Tokens, case_of, differ_in_case, letters_of
from solekey.formats.phrases import quoted
from solekey.formats.text import screen_width
from solekey.model.errors import PuzzleError

_DRAWN_SIGNS = "+-×*=~._#,'|()/\\√…÷:"
# The signs of `MRHH : TU = MT` and `√BUUR = IR`, which may have working under them.
_HEADS_WITH_EQUALS = ("/=", "÷=", ":=", "√=")


class Found(NamedTuple):
    lines: Sequence[Written]
    # Their tokens, less any labels and remarks. Empty if they make no puzzle, for the reason in `error`.
    rows: Sequence[Tokens] = ()
    error: PuzzleError | None = None
    # Whether its first row could have been a title.
    is_top_doubtful: bool = False

    @property
    def has_marks(self) -> bool:
        """A sign or a rule, without which it is only a column of words."""
        return any(token.kind == "sign" or token.text in CROSSES for row in self.rows for token in row)


def _signs(line: Written) -> str:
    return "".join(token.text for token in line.core if token.kind == "sign" and token.text[0] not in "'*._#,")


def _is_equation(line: Written) -> bool:
    """Not `= MONEY` or `MORE =`."""
    tokens = line.core
    inside = tokens[1:-1] if tokens[0].kind == "sign" else tokens[:-1]
    return has_relation(inside) and not is_rule(tokens) and not is_sign_row(tokens)


def _is_prose(line: Written) -> bool:
    """It has a sign that no drawing has, or a space between two words."""
    tokens = line.core
    if any(token.kind == "sign" and token.text[0] not in _DRAWN_SIGNS for token in tokens) or _signs(line) == ":":
        return True
    for pair in pairwise(tokens):
        are_numbers = all(
            each.kind == "word" and each.text.lower() not in (*CROSSES, *REMAINDER_WORDS) for each in pair
        )
        # The digits under a root are in pairs, and among wide characters only the narrow ones are spaced.
        narrow = [[mark for mark in each.text if not is_shape(mark) and screen_width(mark) < 2] for each in pair]
        if are_numbers and pair[1].gap and max(map(len, narrow)) > 2:
            return True
    return False


def _is_bare(line: Written) -> bool:
    """A number with no sign."""
    return not _signs(line) and not any(token.text == "x" and token.gap for token in line.core[1:])


def _edge(line: Written) -> int:
    """Where its last number ends."""
    return max((token.end for token in line.core if token.kind == "word" or token.text[0] in "*._#"), default=-1)


def _looks_like_heading(line: Written, lines: Sequence[Written]) -> bool:
    """It is in another case than the rest, or is stars among letters, or is a list number at the margin."""
    rest = [token for other in lines if other is not line for token in other.core]
    has_shapes, rest_has_shapes = (
        any(map(is_shape, "".join(each.text for each in part))) for part in (line.core, rest)
    )
    is_decoration = has_shapes and not rest_has_shapes and bool(letters_of(rest))
    is_in_other_case = case_of(line.core) != "none" and (
        differ_in_case(line.core, rest) or case_of(line.core) == "mixed"
    )
    cases = [case_of(other.core) for other in lines]
    lettered = len(cases) - cases.count("none")
    is_only_such = cases.count(case_of(line.core)) <= max(lettered // 2, 1)
    is_list_number = line.text == line.list_number and not line.text.startswith(" ")
    return is_list_number or (_is_bare(line) and (is_decoration or (is_in_other_case and is_only_such)))


def run_from(lines: Sequence[Written], start: int) -> list[Written]:
    """The lines from here on that may hold one drawing."""
    if is_grid([line.core for line in lines[start : start + 3]]):
        end = start + 1
        while end < len(lines) and (is_sign_row(lines[end].core) or is_rule(lines[end].core)):
            end += 2
        # A row of signs further on shows that what stands before it is a slip in the grid.
        slips = [place for place in range(end, min(end + 3, len(lines))) if is_sign_row(lines[place].core)]
        is_slip = slips and not (_is_equation(lines[end]) and slips == [end + 1] and lines[end].gap)
        return list(lines[start : slips[0] + 2 if is_slip else end])
    run = [lines[start]]
    if (_is_prose(run[0]) and not run[0].text.startswith(" ")) or (
        _is_equation(run[0]) and _signs(run[0]) not in _HEADS_WITH_EQUALS
    ):
        return run
    for place in range(start + 1, len(lines)):
        line = lines[place]
        # Empty lines end a drawing, unless it is double spaced or has hardly begun.
        is_apart = len(run) > 2 and line.gap > min(each.gap for each in run[1:])
        is_new = line.gap > 0 and (_is_prose(line) or _is_prose(run[-1]))
        if _is_equation(line) and run[-1].core[-1].text in ("+", "×") and not is_rule(run[-1].core[:1]):
            # It is the start of that equation.
            return run[:-1] or run
        # A division on one line is whole, so what is under it in another case is no working.
        is_remark = _is_equation(run[0]) and (case_of(run[0].core), case_of(line.core)) == ("upper", "mixed")
        if is_apart or is_new or is_remark or line.option or _is_equation(line):
            break
        run.append(line)
    return run


def drawing_in(run: Sequence[Written]) -> Found | None:
    """Without the prose and headings at either end. None unless the lines make a puzzle, or are plainly meant to."""
    if is_grid([line.core for line in run]):
        return _read(run)
    # Beside a bar there may be a second number.
    has_bar = "|" in _signs(run[0])
    drawn = [line for line in run if not _is_prose(line) or (has_bar and len(line.core) < 4)]
    edges = Counter(map(_edge, drawn))
    strays = set(run) - {line for line in drawn if edges[_edge(line)] > 1 or not _looks_like_heading(line, drawn)}
    start, end = 0, len(run)
    while end > 0 and run[end - 1] in strays:
        end -= 1
    while start < end - 1 and _is_above_drawing(run[start : start + 3], strays, edges):
        start += 1
    lines = run[start:end]
    if len(lines) < 2:
        return None
    if inside := [line for line in lines if line in strays]:
        cause = f"a row of a drawn puzzle is one number, and {quoted(inside[0].text.strip())} is none"
        found = Found(lines, error=PuzzleError(cause, inside[0].number))
    else:
        found = _with_or_without_ends(lines)
    if found.error and _is_equation(lines[0]):
        # It was no head of a division, if the lines under it are a puzzle without it.
        below = drawing_in(lines[1:])
        if below and not below.error and (below.has_marks or lines[1].gap):
            return below
    return found if not found.error or _is_plainly_meant(lines) else None


def _is_above_drawing(lines: Sequence[Written], strays: set[Written], edges: Counter[int]) -> bool:
    """The first line is prose, a heading or its underline. A word that lines up with the rows is none of those."""
    first, second, *rest = lines
    if first in strays:
        # `ASIA moons` may be a row with a slip in it.
        return first.core[0].end not in edges or not first.text.startswith(" ")
    is_underlined = (
        is_rule(second.core)
        and len(second.text.strip()) > 2
        and _is_bare(first)
        and not (rest and set(_signs(rest[0])) & set(")|/√\\"))
    )
    is_apart = edges[_edge(first)] < 2 or _looks_like_heading(first, lines)
    is_above_prose = second in strays and _is_bare(first) and is_apart
    is_operand = any(token.text in CROSSES for token in first.core)
    return (
        is_rule(first.core) or (is_underlined and not is_operand) or (is_above_prose and not first.text.startswith(" "))
    )


def _is_plainly_meant(lines: Sequence[Written]) -> bool:
    has_rule = any(is_rule([token]) for line in lines for token in line.core if token.text[0] != "_")
    has_rule = has_rule or any(is_rule(line.core) for line in lines)
    has_sign = any(line.core[0].text in ("+", "×", "=") for line in lines[1:])
    # An equation above a heading and its underline is no division.
    return len(lines) > (3 if _is_equation(lines[0]) else 2) and (has_rule or has_sign)


def _read(lines: Sequence[Written]) -> Found:
    attempts = [[line.core for line in lines]]
    if any(
        line.label.endswith(")") and line.label[:-1].strip().isdecimal() and line.core[0].gap == 1 for line in lines
    ):
        # The `7)` of `7) 1B5` is a divisor if it can be.
        attempts.insert(0, [line.tokens for line in lines])
    for rows in attempts:
        try:
            drawn_readings(rows)
        except PuzzleError as error:
            found = Found(lines, error=error.at(None, lines[0].number))
        else:
            return Found(lines, rows)
    return found


def _with_or_without_ends(lines: Sequence[Written]) -> Found:
    """A word that lines up with the rows, and that the drawing can do without, may be a row or a heading."""
    whole = _read(lines)
    top, *below = lines
    if len(lines) > 3 and whole.error and _looks_like_heading(lines[-1], lines) and not _read(lines[:-1]).error:
        return _with_or_without_ends(lines[:-1])
    if len(lines) < 4 or not _is_bare(top) or (rest := _read(below)).error:
        return whole

    is_heading = _looks_like_heading(top, lines)
    letters = letters_of(token for line in below for token in line.core)
    has_too_many_letters = len(letters) <= USUAL_BASE < len(letters | letters_of(top.core))
    is_too_long = _length(top) > _length(below[-1]) and not any(_signs(line) == "-" for line in below)
    is_usable = not whole.error and not has_too_many_letters and not is_too_long
    # Rows that are ragged have no edge to miss.
    is_in_line = _edge(top) == _edge(below[0]) or _edge(below[0]) not in (_edge(below[-1]), *map(_edge, below[1:2]))
    is_in_line = is_in_line or all(line.core[0].start == 0 and _is_bare(line) for line in (top, *below[:2]))
    if not is_usable and (is_heading or not is_in_line or below[0].gap):
        return rest
    if is_in_line and not whole.error and top.text != top.list_number.lstrip():
        return whole._replace(is_top_doubtful=is_heading or not (is_usable or top.text.startswith(" ")))
    word = quoted(top.text.strip())
    cause = f"{word} may be a row or a title: put `title:` before a title; else line it up with the rows below"
    return Found(lines, error=PuzzleError(cause, top.number))


def _length(line: Written) -> int:
    return sum(len(token.text) for token in line.core if token.text[0] not in "=+-×")
