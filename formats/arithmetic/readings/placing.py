"""Finds the digit of the multiplier, quotient or root that each row of working belongs to.

Columns tell, if the rows line up by some measure. Otherwise their order does, but it leaves open which digits are 0
and have no row, and whether partial products are padded. So a search may have to choose among several.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, pairwise
from typing import TypeAlias

from solekey.formats.arithmetic.clues.workings import Drawing, Row, are_products
from solekey.formats.arithmetic.readings.candidates import Candidate
from solekey.formats.arithmetic.readings.setting_out import set_out
from solekey.formats.text import screen_width
from solekey.model.cryptarithm import is_blank
from solekey.model.errors import PuzzleError
from solekey.model.findings.reading import Note

# How many columns a text takes.
Measure: TypeAlias = Callable[[str], int]

# Each costs a search. Two zeros among ten digits give 36.
_MOST_PLACINGS = 40


def _full_width(text: str) -> int:
    """In East Asian print, where all but a space is two columns wide. This counts in pairs of columns."""
    return (2 * len(text) - text.count(" ") - text.count("×") - text.count("√")) // 2


def _end(row: Row, measure: Measure) -> int:
    return measure(row.margin + row.drawn)


def _pitch(row: Row, measure: Measure) -> int:
    """The columns from one digit to the next, or 0 if there is only one."""
    places = [place for place, mark in enumerate(row.drawn, 1) if mark != " "]
    return min((measure(row.drawn[left:right]) for left, right in pairwise(places[-3:])), default=0)


def placed(drawing: Drawing, template: str, conditions: str) -> list[Candidate]:
    """`template` is the drawing as it stands, if it has the usual form. It is kept if its columns are right."""
    rows, working = drawing.rows, drawing.working
    if any(screen_width(line) != len(line) for line in template.split("\n")):
        template = ""

    def candidate(shifts: Sequence[int], is_in_columns: bool) -> list[Candidate]:
        shifted = drawing.shifted(shifts)
        if not template or not is_in_columns:
            return [set_out(shifted, conditions)]
        return [Candidate(template, drawing=shifted, is_drawn=True).with_conditions(conditions)]

    if not working:
        is_flush_right = len({_end(row, len) for row in rows}) == 1
        return candidate([], is_flush_right or bool(drawing.quotient) or any(row.decimals for row in rows))
    drawn = _shifts(drawing, screen_width)
    # Rows that all start at the margin may have places of their own by chance.
    is_flush_left = len({len(row.margin) for row in rows if not row.margin.strip()}) < 2
    if drawn and template and (_is_in_line(drawing, drawn, len) or not is_flush_left):
        return candidate(drawn, True)
    # Full-width characters are ASCII by now, but each full-width space has become two.
    has_wide_spaces = all(len(row.margin) % 2 == 0 for row in rows if row.margin.isspace())
    for measure in [screen_width, _full_width, len] if has_wide_spaces else [screen_width, len]:
        shifts = _shifts(drawing, measure)
        if shifts and _is_in_line(drawing, shifts, measure):
            return candidate(shifts, False)
    try:
        return by_order(drawing, conditions)
    except PuzzleError:
        if not drawn:
            raise
        return candidate(drawn, True)


def _shifts(drawing: Drawing, measure: Measure) -> list[int]:
    """How many digits short of the right edge each row of working ends. Empty unless each has a place of its own."""
    working = drawing.working
    edge = drawing.rows[0] if drawing.quotient else drawing.rows[-1]
    shifts = []
    for row in working:
        pitch = _pitch(edge, measure) or _pitch(row, measure) or 1
        shift, off = divmod(_end(edge, measure) - _end(row, measure), pitch)
        if off or shift < 0 or shift % drawing.step:
            return []
        shifts.append(shift)
    places: list[int] = []
    if drawing.quotient:
        if shifts != sorted(shifts, reverse=True):
            return []
        places = [shift // drawing.step for shift, is_product in zip(shifts, are_products(working)) if is_product]
    else:
        for row, shift in zip(working, shifts):
            # A row that is padded with the digit 0 belongs further left.
            zeros = len(row.word) - len(row.word.rstrip("0") or "0")
            places.append(next((place for place in range(shift, shift + zeros + 1) if place not in places), shift))
    each_has_own_digit = len(set(places)) == len(places) and max(places, default=0) < len(drawing.by.word)
    return shifts if each_has_own_digit else []


def _is_in_line(drawing: Drawing, shifts: list[int], measure: Measure) -> bool:
    """Whether the head of the drawing bears the shifts out."""
    first, *_, last = drawing.rows
    if not drawing.quotient:
        return _end(first, measure) == _end(last, measure) and not last.decimals
    starts_at_first_digit = shifts[0] == (len(drawing.quotient.word) - 1) * drawing.step
    return starts_at_first_digit and len(drawing.working[0].word) + shifts[0] <= len(first.word)


def by_order(drawing: Drawing, conditions: str) -> list[Candidate]:
    """Those that the order of the rows allows, whatever their columns."""
    line = drawing.working[0].line
    candidates = []
    for ordered, places in _subtractions(drawing) if drawing.quotient else _products(drawing):
        # Counted from the left.
        digits = ", ".join(str(len(drawing.by.word) - place) for place in reversed(places))
        is_padded = any(row.padding for row in ordered.rows)
        note = Note("read-as-padded", line=line) if is_padded else Note("read-as-ordered", line=line)
        description = f"rows for digits {digits}" + (", padded with zeros" if is_padded else "")
        candidates.append(replace(set_out(ordered, conditions), notes=(note,), description=description))
    if not candidates:
        raise PuzzleError(f"the rows from here on do not fit a worked {drawing.kind}: set them out in columns", line)
    return candidates


def _products(drawing: Drawing) -> Iterator[tuple[Drawing, Sequence[int]]]:
    top, partials, total = drawing.rows[0], drawing.working, drawing.rows[-1]
    for places in _placings(drawing.by, len(partials)):
        if all(len(row.word) + place <= len(total.word) for row, place in zip(partials, places)):
            yield drawing.shifted(places), places
        is_long_enough = all(len(row.word) - place >= len(top.word) for row, place in zip(partials, places))
        padding = "".join(row.word[-place:] for row, place in zip(partials, places) if place)
        if padding and is_long_enough and _could_be_zeros(padding):
            yield drawing.with_working([row._replace(padding=place) for row, place in zip(partials, places)]), places


def _subtractions(drawing: Drawing) -> Iterator[tuple[Drawing, Sequence[int]]]:
    products = are_products(drawing.working)
    for places in _placings(drawing.by, sum(products)):
        shifts = [place * drawing.step for place in _places_of_rows(products, places)]
        fits = all(len(row.word) + shift <= len(drawing.rows[0].word) for row, shift in zip(drawing.working, shifts))
        if fits and shifts == sorted(shifts, reverse=True):
            yield drawing.shifted(shifts), places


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
    may_lack_row = [place for place, digit in enumerate(digits[:-1]) if digit not in "123456789"]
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
