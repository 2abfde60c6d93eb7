"""Draws rows afresh in the usual form: one character to a column, each row in its place."""

from solekey.formats.arithmetic.clues.workings import Drawing, Row, are_products
from solekey.formats.arithmetic.readings.candidates import Candidate
from solekey.model.cryptarithm import FIRST_BLANK, is_blank


def set_out(drawing: Drawing, conditions: str) -> Candidate:
    lines = _under_bracket(drawing, drawing.quotient) if drawing.quotient else _in_columns(drawing)
    # Blanks are numbered in the order in which they are shown.
    blanks = filter(is_blank, "".join([*lines, conditions]))
    table = {ord(blank): ord(FIRST_BLANK) + place for place, blank in enumerate(blanks)}

    def renumbered(row: Row) -> Row:
        return row._replace(word=row.word.translate(table))

    divisor, quotient = (row and renumbered(row) for row in (drawing.divisor, drawing.quotient))
    drawing = drawing._replace(rows=list(map(renumbered, drawing.rows)), divisor=divisor, quotient=quotient)
    candidate = Candidate("\n".join(lines).translate(table), drawing=drawing, is_drawn=True)
    return candidate.with_conditions(conditions.translate(table))


def _in_columns(drawing: Drawing) -> list[str]:
    rows = drawing.rows
    if drawing.kind == "multiplication" and not any(row.sign == "×" for row in rows):
        rows = [rows[0], rows[1]._replace(sign="×"), *rows[2:]]
    # The columns that each row leaves on its right. In a sum, the points line up.
    points = [row.decimals + 1 if row.decimals and drawing.kind == "sum" else 0 for row in rows]
    spare = [row.shift + max(points) - point for row, point in zip(rows, points)]
    width = max(len(row.written) + right for row, right in zip(rows, spare))
    lines = []
    for row, right in zip(rows, spare):
        lines.append(row.sign.ljust(2) + row.written.rjust(width - right))
        if row.ruled:
            lines.append("-" * (width + 2))
    return lines


def _under_bracket(drawing: Drawing, quotient: Row) -> list[str]:
    dividend, *working = drawing.rows
    if drawing.divisor:
        head, top = f"{drawing.divisor.written}){dividend.written}", quotient.written
    else:
        # Each digit of a root stands over a pair.
        head, top = f"√{dividend.written}", " ".join(quotient.written)
    width = max(len(head), len(top), *(len(row.word) + row.shift for row in working))
    lines = [top.rjust(width), ("-" * len(dividend.written)).rjust(width), head.rjust(width)]
    for row, is_product in zip(working, are_products(working)):
        lines.append(row.word.rjust(width - row.shift))
        if is_product:
            lines.append(("-" * len(row.word)).rjust(width - row.shift))
    return lines
