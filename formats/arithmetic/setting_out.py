"""Draws rows afresh in the regular form: one character to a column, each row in its place."""

from collections.abc import Sequence

from solekey.formats.arithmetic.drawings import Sheet
from solekey.formats.arithmetic.workings import Row, are_products
from solekey.formats.text import Line
from solekey.model.cryptarithm import shown


def set_out(sheet: Sheet, shifts: Sequence[int] = ()) -> list[Line]:
    """`shifts` tell how many columns short of the right edge each row of working ends."""
    if sheet.quotient:
        return _under_bracket(sheet, sheet.quotient, shifts)
    rows = sheet.rows
    if sheet.kind == "multiplication" and not any(row.sign == "*" for row in rows):
        rows = [rows[0], rows[1]._replace(sign="*"), *rows[2:]]
    all_shifts = [0, 0, *shifts, 0] if shifts else [0] * len(rows)
    width = max(len(row.written) + shift for row, shift in zip(rows, all_shifts))
    lines = []
    for row, shift in zip(rows, all_shifts):
        lines.append(Line(row.line, row.sign.replace("*", "×").ljust(2) + shown(row.written).rjust(width - shift)))
        if row.ruled:
            lines.append(Line(row.line, "-" * (width + 2)))
    return lines


def _under_bracket(sheet: Sheet, quotient: Row, shifts: Sequence[int]) -> list[Line]:
    dividend, *working = sheet.rows
    if sheet.divisor:
        head, top = f"{sheet.divisor.word}){dividend.word}", quotient.word
    else:
        # Each digit of a root stands over a pair.
        head, top = f"√{dividend.word}", " ".join(quotient.word)
    width = max(len(head), len(top), *(len(row.word) + shift for row, shift in zip(working, shifts)))
    lines = [
        Line(quotient.line, shown(top).rjust(width)),
        Line(quotient.line, ("-" * len(dividend.word)).rjust(width)),
        Line(dividend.line, shown(head).rjust(width)),
    ]
    for row, shift, is_product in zip(working, shifts, are_products(working)):
        lines.append(Line(row.line, shown(row.word).rjust(width - shift)))
        if is_product:
            lines.append(Line(row.line, ("-" * len(row.word)).rjust(width - shift)))
    return lines
