"""Starters: letters that are printed in their cells, and not written there by hand."""

from collections.abc import Mapping

import cv2
import numpy as np

from solekey.model.sighting import UNREAD, SeenCell
from solekey.pictures.arrays import Place
from solekey.pictures.capitals import is_capital, read_capitals, without_ring
from solekey.pictures.likeness import TIGHTEST, groups_of_alike, unit_vectors
from solekey.pictures.marks import Mark
from solekey.pictures.recogniser import patch_of
from solekey.pictures.tiles import CELL, MARGIN, TILE

# A printed letter's strokes are 0.1 to 0.2 of its height. A pen's are thinner or fainter, and by at least this factor.
_LIGHTEST_PRINT, _HEAVIER_BY = 0.075, 1.3
# By judgement: a mark's weight as a share of a starter's, and the pixels by which it may then be out of place.
_AS_HEAVY, _LIGHTER, _MUCH_LIGHTER = 0.85, 0.72, 0.55
_ROOM = ((_AS_HEAVY, 8), (_LIGHTER, 3), (_MUCH_LIGHTER, 2))
# Fewer marks than this that are no starters may be specks, or the remains of lines.
STRAY_MARKS = 3


def _weight(mark: Mark, black: float) -> float:
    """The width of its strokes over its height, as if their ink were gathered into strokes of full black."""
    # Not half of its darkest, which may be a blot where strokes cross.
    is_stroke = mark.ink > np.percentile(mark.ink[mark.ink >= mark.ink.max() / 5], 85) / 2
    outlines, _ = cv2.findContours(is_stroke.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    # A stroke's outline goes up one side and down the other.
    length = sum(cv2.arcLength(outline, closed=True) for outline in outlines) / 2
    return float(mark.ink.sum()) / black / max(length, 1) / mark.box.height


def _is_set_like(mark: Mark, model: Mark, weight_share: float) -> bool:
    """Whether it is the same size and in the same place. The lighter it is, the more exactly it must be."""
    if weight_share < _MUCH_LIGHTER:
        return False
    room = next(pixels for share, pixels in _ROOM if weight_share >= share)
    box, other = mark.box, model.box
    # A Q or a J may hang lower.
    tail = 0.3 * other.height if weight_share >= _LIGHTER else 0
    is_level = abs(box.top - other.top) <= room and abs(box.bottom - other.bottom) <= max(tail, room)
    is_as_tall = abs(other.height - box.height) <= max(tail, 0.12 * other.height)
    return is_level and is_as_tall and abs(box.left + box.right - other.left - other.right) / 2 <= 2 * room


def printed_letters(marks: Mapping[Place, Mark], black: float) -> dict[Place, SeenCell]:
    """`black` is the darkness of the table's lines and numbers.

    A page's starters are all of one size and in one place, and are mostly its heaviest letters. Handwriting is neither.
    """
    marks = {place: without_ring(mark) for place, mark in marks.items() if _is_shaped_like_a_letter(mark)}
    if not marks:
        return {}
    black = max([black, *(float(mark.ink.max()) for mark in marks.values())])
    weights = {place: _weight(mark, black) for place, mark in marks.items()}
    heavy = sorted((place for place in marks if weights[place] >= _LIGHTEST_PRINT), key=lambda place: -weights[place])
    twins = _twins(marks)

    def set_like(model: Place) -> list[Place]:
        shares = {place: min(weights[place] / weights[model], weights[model] / weights[place]) for place in marks}
        return [place for place in marks if _is_set_like(marks[place], marks[model], shares[place])]

    # No hand writes a letter three times exactly alike and in the same place.
    for group in twins:
        model = sorted(group, key=lambda place: marks[place].box.top)[len(group) // 2]
        printed = set_like(model)
        if len(set(group) & set(printed)) >= 3 and model in heavy and is_capital(marks[model]):
            if not _are_in_line([marks[place] for place in group]):
                continue
            if len(marks) - len(printed) > len(printed) / 2:
                # Among much handwriting, some is near the place of print by chance.
                printed = [place for place in printed if _is_set_like(marks[place], marks[model], _LIGHTER)]
            copies = [place for each in twins if not set(each).isdisjoint(printed) for place in each]
            return _read_all({place: marks[place] for place in printed + copies})

    # The heaviest may be a blot, so the heaviest few are tried.
    for model in heavy[:4]:
        printed = set_like(model)
        strays = len(marks) - len(printed)
        if strays >= max(STRAY_MARKS, len(printed) / 2) or not _are_in_line([marks[place] for place in printed]):
            # There is handwriting, so print must stand out from it.
            printed = [place for place in printed if _is_set_like(marks[place], marks[model], _LIGHTER)]
            others = [weights[place] for place in marks if place not in printed]
            least = _HEAVIER_BY * np.median(others or [np.inf])
            printed = [place for place in printed if weights[place] >= least]
            if len(printed) == 1 and not _is_centred(marks[model]):
                continue
        if model in printed and is_capital(marks[model]):
            return _read_all({place: marks[place] for place in printed})
    # With no handwriting about, what is heavy and centred is print, even if none of it can be read.
    centred = {place: marks[place] for place in heavy if _is_centred(marks[place])}
    return _read_all(centred) if len(marks) - len(centred) < STRAY_MARKS else {}


def centred_letters(marks: Mapping[Place, Mark]) -> dict[Place, SeenCell]:
    """Of marks that cannot be handwriting, those that are letters and not the remains of lines."""
    read = _read_all({place: mark for place, mark in marks.items() if _is_centred(mark, room=8)})
    return {place: seen for place, seen in read.items() if seen.letters != UNREAD}


def _is_centred(mark: Mark, room: float = 2.5) -> bool:
    """Across its cell, and under the number."""
    return abs((mark.box.left + mark.box.right) / 2 - TILE / 2) <= room and mark.box.bottom > TILE / 2


def _are_in_line(marks: list[Mark]) -> bool:
    """Whether most stand within a pixel or so of one place in their cells. A few marks are too few to tell."""
    places = np.array([(mark.box.top, (mark.box.left + mark.box.right) / 2) for mark in marks])
    return len(marks) < 4 or bool((np.median(np.abs(places - np.median(places, axis=0)), axis=0) <= (1, 2)).all())


def _twins(marks: Mapping[Place, Mark]) -> list[list[Place]]:
    """Groups of marks with the very same shape, the largest first."""
    places = list(marks)
    vectors = unit_vectors(np.array([patch_of(mark) for mark in marks.values()]))
    groups, _ = groups_of_alike(vectors, np.arange(len(places)), loosest=TIGHTEST)
    return [[places[member] for member in members] for members in sorted(groups, key=len, reverse=True)]


def _is_shaped_like_a_letter(mark: Mark) -> bool:
    box = mark.box
    is_inside = min(box.left, box.top) >= MARGIN - 2 and max(box.right, box.bottom) <= MARGIN + CELL + 4
    return is_inside and box.width < 1.8 * box.height


def _read_all(marks: dict[Place, Mark]) -> dict[Place, SeenCell]:
    found: dict[Place, SeenCell] = {}
    for group in _twins(marks) if marks else []:
        read = read_capitals([marks[place] for place in group])
        found |= {place: seen for place, seen in zip(group, read) if seen}
    return found
