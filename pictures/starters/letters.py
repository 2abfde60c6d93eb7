"""Starters: letters that are printed in their cells, and not written there by hand."""

from collections.abc import Mapping
from dataclasses import replace

import cv2
import numpy as np

from solekey.model.sighting import UNREAD, SeenCell
from solekey.pictures.arrays import Array, Position
from solekey.pictures.cells.marks import InkMark, is_centred, mark_of
from solekey.pictures.cells.tiles import CELL, MARGIN
from solekey.pictures.numbers.likeness import twins
from solekey.pictures.starters.capitals import read_capitals, without_ring
from solekey.pictures.starters.glyphs import likeness_to_type
from solekey.pictures.starters.handwriting import STRAY_MARKS, SURE_SCORE, is_one_stroke, print_scores


def printed_letters(marks: Mapping[Position, InkMark], black: float) -> dict[Position, SeenCell]:
    """`black` is the darkness of the table's lines and numbers."""
    marks = {place: without_ring(mark) for place, mark in marks.items() if _is_shaped_like_a_letter(mark)}
    if not marks:
        return {}
    scores = dict(zip(marks, print_scores(list(marks.values()), black).tolist()))
    printed = {place: mark for place, mark in marks.items() if scores[place] > 0}
    has_handwriting = len(marks) - len(printed) >= STRAY_MARKS
    unsure = {place for place in printed if scores[place] < SURE_SCORE or is_one_stroke(marks[place])}
    read = _read_all(printed)
    return {place: replace(read[place], may_be_written=has_handwriting and place in unsure) for place in read}


def bare_letters(marks: Mapping[Position, InkMark], black: float) -> dict[Position, SeenCell]:
    """Handwriting always has a number beside it. So once some of these are print, so is any capital of their size."""
    # What is far from the middle is the remains of a line.
    marks = {place: mark for place, mark in marks.items() if is_centred(mark)}
    printed = printed_letters(marks, black)
    if not printed:
        return {}
    height = np.median([marks[place].height for place in printed])
    others = {place: mark for place, mark in marks.items() if place not in printed and 0.8 < mark.height / height < 1.6}
    return printed | {place: seen for place, seen in _read_all(others).items() if seen.letters != UNREAD}


def without_number(letter: InkMark, number: Array) -> InkMark | None:
    """A letter that has run into its number, less the print of that. None if it was all number."""
    is_number = cv2.dilate((number > 0.25 * number.max()).view(np.uint8), np.ones((3, 3), np.uint8))
    rest = letter.ink * (1 - is_number)
    share_left = rest.sum() / letter.ink.sum()
    if share_left < 0.05:
        return None
    if share_left > 0.95:
        return letter
    parted = mark_of(rest, 0.4 * letter.ink.max(), shortest=round(0.4 * letter.height))
    # A print may also fit well on a starter that has no number, which would only be spoilt.
    is_mended = parted.height and likeness_to_type(parted.ink) > likeness_to_type(letter.ink) + 0.05
    return parted if is_mended else letter


def _is_shaped_like_a_letter(mark: InkMark) -> bool:
    box = mark.box
    is_inside = min(box.left, box.top) >= MARGIN - 2 and max(box.right, box.bottom) <= MARGIN + CELL + 4
    return is_inside and box.width < 1.8 * box.height


def _read_all(marks: dict[Position, InkMark]) -> dict[Position, SeenCell]:
    found: dict[Position, SeenCell] = {}
    places = list(marks)
    for indexes in twins(list(marks.values())):
        group = [places[index] for index in indexes]
        read = read_capitals([marks[place] for place in group])
        found |= {place: seen for place, seen in zip(group, read) if seen}
    return found
