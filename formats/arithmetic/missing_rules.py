"""Draws the rules of a sum or a product in columns that has none."""

from itertools import groupby

from solekey.formats.arithmetic.letter_case import Case, case_of
from solekey.formats.arithmetic.rows import ROW, TIMES_ROW, is_bare_row, unlabelled
from solekey.formats.arithmetic.shapes import FEWEST_NUMBERS, could_add_up
from solekey.formats.text import Line
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsSum

_SIGNS = tuple("+-−×=(")


def with_rules(lines: list[Line], findings: list[Finding]) -> list[Line]:
    """Rows that have a `=`, or that a sign joins to another line, are an equation and are left alone."""
    runs = [(are_rows, list(run)) for are_rows, run in groupby(lines, _is_row)]
    done: list[Line] = []
    end = 0
    for are_rows, run in runs:
        end += len(run)
        goes_on = end < len(lines) and lines[end].text.lstrip().startswith(_SIGNS)
        is_continued = bool(done) and done[-1].text.endswith(_SIGNS)
        is_equation = goes_on or is_continued or any("=" in line.text for line in run)
        is_drawing = are_rows and len(run) >= FEWEST_NUMBERS and not is_equation
        done += _ruled(run, findings) if is_drawing else run
    return done


def _is_row(line: Line) -> bool:
    return bool(ROW.fullmatch(unlabelled(line.text)))


def _differ(one: Case, other: Case) -> bool:
    return one != other and "none" not in (one, other)


def _ruled(run: list[Line], findings: list[Finding]) -> list[Line]:
    # A word in another case is a title above the rows, and a remark below them.
    first, middle, last = (case_of(unlabelled(run[place].text)) for place in (0, len(run) // 2, -1))
    start = 1 if _differ(first, middle) else 0
    end = -1 if _differ(last, middle) else None
    rows = run[start:end]
    texts = [unlabelled(line.text) for line in rows]
    if len(rows) < FEWEST_NUMBERS or not is_bare_row(texts[-1]):
        return run
    ruled = {len(rows) - 2}
    if all(map(is_bare_row, texts)):
        if not could_add_up([text.replace(" ", "") for text in texts]):
            return run
        findings.append(ReadAsSum(rows[-1].number, line=rows[0].number))
    elif TIMES_ROW.search(texts[1]) and not TIMES_ROW.search(texts[2]) and len(rows) > FEWEST_NUMBERS + 1:
        # Partial products follow the multiplier.
        ruled.add(1)
    rule = "-" * max(len(line.text) for line in rows)
    done = run[:start]
    for place, row in enumerate(rows):
        done += [row, Line(row.number, rule)] if place in ruled else [row]
    return done
