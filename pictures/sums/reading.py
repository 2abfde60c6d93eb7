"""A page as text, with its sums set out as they would be typed."""

import re
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from solekey.model.seen_text import SeenLine
from solekey.pictures.arrays import Array
from solekey.pictures.mosaic import overview
from solekey.pictures.pages import Page
from solekey.pictures.sums.finding import Sum, closer_looks, corners_of, first_look
from solekey.pictures.sums.naming import name_marks
from solekey.pictures.sums.order import PROSE, Box, box_of, in_order
from solekey.pictures.sums.prose import Strip, read_prose, strips_in, tidied
from solekey.pictures.sums.rows import rows_of
from solekey.pictures.sums.running_text import agreement, band_along, checked, is_running_text
from solekey.pictures.sums.setting_out import set_out
from solekey.pictures.sums.typed import characters_of, middles_of, typed_lines, with_typed

# How much prose is read for each sum, in characters. The recogniser takes 3 ms for one.
_PROSE_PER_SUM = 100
# A sentence, or an equation that has a word.
_WHOLE_LINE = re.compile(rf"{PROSE}|[^\W\d]{{2}}.*=.")


class SeenText(NamedTuple):
    lines: list[SeenLine]
    # Whether some was too far from any sum to be read.
    has_unread_prose: bool
    colours: Array

    def photo(self, lines: Sequence[SeenLine]) -> bytes:
        """A JPEG of those lines."""
        boxes = np.array([line.box for line in lines if line.text])
        margin = int((boxes[:, 3] - boxes[:, 1]).max()) + 1
        left, top = (boxes[:, :2].min(axis=0) - margin).clip(0)
        right, bottom = boxes[:, 2:].max(axis=0) + margin
        return overview(self.colours[top:bottom, left:right, ::-1])


def read_text(page: Page, turns: int = 0) -> SeenText:
    """`turns` are quarter turns anticlockwise."""
    colours = np.ascontiguousarray(np.rot90(page.in_colour(), turns))
    characters = characters_of(page, len(colours) / len(page.image)) if page.characters and not turns else []
    whole, rough = first_look(colours, is_thorough=not turns)
    typed = list(typed_lines(characters))
    sums = closer_looks([each for each in rough if not _is_in_lines(each, typed)])
    sums = [each for each in sums if not _is_in_lines(each, typed)]
    blocks, running = [], []
    # What is half like prose and half like a sum must not fall between the two.
    prose = (whole.sight.prose + whole.sight.sums * (whole.sight.prose > 0.2)).clip(max=1)
    for each in sums:
        middles = middles_of(characters)
        is_own = each.covers(middles) | each.continues(middles)
        marks = with_typed(each.marks, list(compress(characters, is_own)), each)
        characters = list(compress(characters, ~is_own))
        # Digits alone are a keypad or a date.
        if all(mark.likeliest.isdigit() for mark in marks):
            continue
        rows = rows_of(marks, each)
        lines = set_out(rows, each, has_pictograms=name_marks(rows, each))
        if is_own.any() or not is_running_text(rows, each):
            blocks.append(lines)
        else:
            running += lines
            prose = np.maximum.reduce([prose, *(band_along(row, each, whole) for row in rows)])
    blocks += [[line] for line in typed_lines(characters)]
    taken = [box_of(block) for block in blocks]
    strips = [each for each in strips_in(whole, prose) if not any(_is_within(each.box, box) for box in taken)]
    own = [strip.box for strip in strips if any(_is_within(row.box, strip.box) for row in running)]
    own += [box for box, block in zip(taken, blocks) if block[0].is_row]
    wanted = _prose_to_read(strips, own) if sums or not turns else []
    blocks += [[tidied(line)] for line in _with_rows([read_prose(strip) for strip in wanted], running)]
    slope = float(np.median([each.slant.slope for each in rough] or [0]))
    return SeenText(in_order(blocks, slope), len(wanted) < len(strips), colours)


def _is_in_lines(seen: Sum, typed: Sequence[SeenLine]) -> bool:
    """Whether a PDF's text has it in one line, in lines that are each whole, or mostly in sentences."""
    are_held = np.array([_holds(line.box, seen.points) for line in typed], bool).reshape(-1, len(seen.points))
    are_whole = [bool(_WHOLE_LINE.search(line.text)) for line in typed]
    are_prose = [bool(re.search(PROSE, line.text)) for line in typed]
    in_whole, in_prose = (are_held[np.array(which, bool)].any(axis=0) for which in (are_whole, are_prose))
    return bool(are_held.all(axis=1).any() or in_whole.all() or in_prose.mean() > 0.5)


def _with_rows(lines: list[SeenLine], rows: Sequence[SeenLine]) -> list[SeenLine]:
    """Each row of running text checks the line that it is in. One that is in none stands alone."""
    for row in rows:
        holders = [place for place, line in enumerate(lines) if line.text.strip() and _is_within(row.box, line.box)]
        if holders:
            # On a tilted page the boxes of several lines overlap.
            place = max(holders, key=lambda place: agreement(lines[place], row))
            lines[place] = checked(lines[place], row)
        else:
            lines.append(row)
    return lines


def _holds(box: Box, points: Array) -> Array:
    margin = 0.3 * min(box[3] - box[1], 30)
    return np.asarray(((np.array(box[:2]) - margin <= points) & (points <= np.array(box[2:]) + margin)).all(axis=-1))


def _is_within(box: Box, other: Box) -> bool:
    """Its middle is."""
    return bool(_holds(other, corners_of(box).mean(axis=0)))


def _prose_to_read(strips: Sequence[Strip], sums: Sequence[Box]) -> list[Strip]:
    """A sum's own line, and the nearest to it. On a page with none, the largest."""

    def remoteness(strip: Strip) -> float:
        left, top, right, bottom = strip.box
        gaps = [max(box[0] - right, left - box[2], 0) + max(box[1] - bottom, top - box[3], 0) for box in sums]
        return min(gaps, default=strip.view.scale)

    wanted, allowance = [], float(_PROSE_PER_SUM * max(len(sums), 1))
    for strip in sorted(strips, key=remoteness):
        if strip.box in sums:
            wanted.append(strip)
        elif allowance > 0:
            wanted.append(strip)
            allowance -= strip.length
    return wanted
