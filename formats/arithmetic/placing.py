"""Finds the digit of the multiplier, quotient or root that each row of working belongs to.

Columns tell, if the rows line up by some measure. Otherwise their order does, but it leaves open which digits are 0
and have no row, and whether partial products are padded. So there may be several layouts, for a search to choose from.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, pairwise
from typing import NamedTuple

from solekey.formats.arithmetic.drawings import Sheet
from solekey.formats.arithmetic.setting_out import set_out
from solekey.formats.arithmetic.workings import Measure, Row, are_products
from solekey.formats.text import screen_width
from solekey.model.cryptarithm import is_blank
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsOrdered, ReadAsPadded

# Each costs a search. Two zeros among ten digits give 36.
_MOST_PLACINGS = 40


class Layout(NamedTuple):
    sheet: Sheet
    # For each partial product, the digits at its end that only fill its columns.
    padding: tuple[int, ...] = ()
    findings: tuple[Finding, ...] = ()
    # What sets it apart from the other layouts of the same rows.
    description: str = ""


def _full_width(text: str) -> int:
    """In East Asian print, where all but a space is two columns wide. This counts in pairs of columns."""
    return (2 * len(text) - text.count(" ") - text.count("×") - text.count("√")) // 2


def layouts_of(sheet: Sheet) -> list[Layout]:
    """One or more. If the rows fit none, the sheet is left as drawn, and reading it will say what is wrong."""
    is_wide = any(screen_width(line) != len(line) for line in sheet.template)
    if not _working(sheet):
        is_ragged = sheet.kind in ("sum", "multiplication") and not sheet.has_decimals and not _is_flush_right(sheet)
        return [Layout(Sheet(set_out(sheet)) if is_wide or is_ragged else sheet)]
    if sheet.kind == "multiplication" and not sheet.rows[-2].ruled:
        return [Layout(sheet)]
    drawn_shifts = _shifts(sheet, screen_width)
    if drawn_shifts and not is_wide:
        # Rows that all start at the margin may have places of their own by chance.
        is_meant = _is_in_line(sheet, drawn_shifts, screen_width) or not _is_flush_left(sheet)
        if is_meant:
            return [Layout(sheet)]
    for measure in _measures(sheet):
        shifts = _shifts(sheet, measure)
        if shifts and _is_in_line(sheet, shifts, measure):
            return [Layout(Sheet(set_out(sheet, shifts)))]
    if not _has_stray_row(sheet) and (ordered := ordered_layouts(sheet)):
        return ordered
    return [Layout(Sheet(set_out(sheet, drawn_shifts)) if is_wide and drawn_shifts else sheet)]


def _measures(sheet: Sheet) -> list[Measure]:
    """Full-width characters are ASCII by now, but each full-width space has become two."""
    has_wide_spaces = all(len(row.margin) % 2 == 0 for row in sheet.rows if row.margin.isspace())
    return [screen_width, _full_width, len] if has_wide_spaces else [screen_width, len]


def _working(sheet: Sheet) -> list[Row]:
    if sheet.quotient:
        return sheet.rows[1:]
    return sheet.rows[2:-1] if sheet.kind == "multiplication" and sheet.rows[1].ruled else []


def _step(sheet: Sheet) -> int:
    """The columns from one digit's rows to the next one's."""
    return 2 if sheet.kind == "square root" else 1


def _is_flush_right(sheet: Sheet) -> bool:
    return len({row.end(screen_width) for row in sheet.rows}) == 1


def _is_flush_left(sheet: Sheet) -> bool:
    """Whether the rows start in one column, but for those that a sign or a bracket pushes along."""
    return len({len(row.margin) for row in sheet.rows if not row.margin.strip()}) < 2


def _has_stray_row(sheet: Sheet) -> bool:
    """Whether a line at the margin, such as a list number, stands inside a division that is indented."""
    indents = [len(row.margin) for row in _working(sheet) if not row.sign]
    return bool(sheet.quotient) and indents.count(0) == 1 and len(indents) > 2


def _shifts(sheet: Sheet, measure: Measure) -> list[int]:
    """Those of the rows of working, if each has a place of its own by this measure. Otherwise none."""
    working = _working(sheet)
    edge, by = (sheet.rows[0], sheet.quotient) if sheet.quotient else (sheet.rows[-1], sheet.rows[1])
    shifts = [shift for row in working if (shift := row.shift(edge, measure)) is not None]
    if len(shifts) < len(working) or any(shift % _step(sheet) for shift in shifts):
        return []
    places: list[int] = []
    if sheet.quotient:
        if any(above < below for above, below in pairwise(shifts)):
            return []
        places = [shift // _step(sheet) for shift, is_product in zip(shifts, are_products(working)) if is_product]
    else:
        for row, shift in zip(working, shifts):
            # A row that is padded with the digit 0 belongs further left.
            zeros = len(row.word) - len(row.word.rstrip("0") or "0")
            free = [place for place in range(shift, shift + zeros + 1) if place not in places]
            places.append(free[0] if free else shift)
    each_has_own_digit = len(set(places)) == len(places) and max(places, default=0) < len(by.word)
    return shifts if each_has_own_digit else []


def _is_in_line(sheet: Sheet, shifts: list[int], measure: Measure) -> bool:
    """Whether the head of the drawing bears the shifts out."""
    if not sheet.quotient:
        return sheet.rows[0].end(measure) == sheet.rows[-1].end(measure) and not sheet.has_decimals
    dividend, *working = sheet.rows
    starts_at_first_digit = shifts[0] == (len(sheet.quotient.word) - 1) * _step(sheet)
    return starts_at_first_digit and len(working[0].word) + shifts[0] <= len(dividend.word)


def ordered_layouts(sheet: Sheet) -> list[Layout]:
    """Those that the order of the rows allows, whatever their columns."""
    working = _working(sheet)
    if sheet.quotient:
        return list(_ordered_subtractions(sheet, sheet.quotient, working))
    return list(_ordered_products(sheet, working))


def _ordered_products(sheet: Sheet, partials: list[Row]) -> Iterator[Layout]:
    top, multiplier, total = sheet.rows[0], sheet.rows[1], sheet.rows[-1]
    line = partials[0].line
    for places in _placings(multiplier, len(partials)):
        description = _description(multiplier, places)
        if all(len(row.word) + place <= len(total.word) for row, place in zip(partials, places)):
            yield Layout(Sheet(set_out(sheet, places)), (), (ReadAsOrdered(line=line),), description)
        is_long_enough = all(len(row.word) - place >= len(top.word) for row, place in zip(partials, places))
        padding = "".join(row.word[-place:] for row, place in zip(partials, places) if place)
        if padding and is_long_enough and _could_be_zeros(padding):
            padded = Sheet(set_out(sheet, [0] * len(partials)))
            yield Layout(padded, places, (ReadAsPadded(line=line),), f"{description}, padded with zeros")


def _ordered_subtractions(sheet: Sheet, quotient: Row, working: list[Row]) -> Iterator[Layout]:
    products = are_products(working)
    for places in _placings(quotient, sum(products)):
        shifts = [place * _step(sheet) for place in _places_of_rows(products, places)]
        fits = all(len(row.word) + shift <= len(sheet.rows[0].word) for row, shift in zip(working, shifts))
        if fits and shifts == sorted(shifts, reverse=True):
            findings = (ReadAsOrdered(line=working[0].line),)
            yield Layout(Sheet(set_out(sheet, shifts)), (), findings, _description(quotient, places))


def _places_of_rows(products: list[bool], product_places: Sequence[int]) -> list[int]:
    """The quotient's digit under which each row of working ends. `product_places` run from the last product up."""
    unused = iter(product_places)
    places = []
    place, is_above_product = -1, False
    # From the bottom up, since a row that is left by one subtraction ends where the next one does.
    for is_product in reversed(products):
        if is_product:
            place = next(unused)
        elif not is_above_product:
            place += 1
        places.append(place)
        is_above_product = is_product
    return places[::-1]


def _placings(by: Row, rows: int) -> Iterator[tuple[int, ...]]:
    """Each choice of the digits that have a row, as places from the right. The others must all be 0."""
    digits = by.word[::-1]
    if not 0 < rows <= len(digits):
        return
    may_lack_row = [place for place, digit in enumerate(digits[:-1]) if not re.match("[1-9]", digit)]
    choices = list(islice(combinations(may_lack_row, len(digits) - rows), _MOST_PLACINGS + 1))
    if len(choices) > _MOST_PLACINGS:
        raise PuzzleError("too many digits have no row to tell where the rows belong: set them out in columns", by.line)
    for zeros in choices:
        places = tuple(place for place in range(len(digits)) if place not in zeros)
        has_row_for_zero = bool(zeros) and any(digits[place] == "0" for place in places)
        if _could_be_zeros("".join(digits[place] for place in zeros)) and not has_row_for_zero:
            yield places


def _could_be_zeros(digits: str) -> bool:
    letters = {digit for digit in digits if digit != "0" and not is_blank(digit)}
    return len(letters) < 2 and not any(map(str.isdecimal, letters))


def _description(by: Row, places: Sequence[int]) -> str:
    """Such as "rows for digits 1, 3", counted from the left."""
    return "rows for digits " + ", ".join(str(len(by.word) - place) for place in reversed(places))
