"""Connected ink to marks: letters, signs, pictograms, rules and empty boxes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.marks import BLANK, Mark, box_round, boxes_of, joined

# A page of small print has about 6,000. More is the grain of a photograph, of which the largest are kept.
_MOST_MARKS = 12_000
_SMALLEST_AREA = 6
# Frames, tables and the bracket of a division ink less than this share of the box round them.
_LINE_ART = 0.2
# As a share of the darkest print.
_GHOST, _DIRT = 0.33, 0.5
# In heights of the usual mark.
_HUGE, _LOW, _WIDEST_SIGN = 4, 0.3, 3


def pieces_of(inked: Array, left: int = 0, top: int = 0) -> list[Mark]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(inked.view(np.uint8))
    pieces = []
    for label in (1 + np.argsort(-stats[1:, cv2.CC_STAT_AREA])[:_MOST_MARKS]).tolist():
        x, y, width, height, area = stats[label].tolist()
        if area >= _SMALLEST_AREA:
            pixels = labels[y : y + height, x : x + width] == label
            pieces.append(Mark(left + x, top + y, left + x + width, top + y + height, pixels))
    return pieces


def printed(pieces: Sequence[Mark], strong: Array) -> list[Mark]:
    """Without the table under the page, illustrations, and what shows through from the back."""
    height = _usual_height(pieces)
    pieces = [piece for piece in pieces if not _is_huge(piece, height, max(strong.shape))]
    peaks = [strong[piece.top : piece.bottom, piece.left : piece.right][piece.pixels].max() for piece in pieces]
    usual = np.percentile([peak for peak, piece in zip(peaks, pieces) if piece.height > 8] or [0], 95)
    kept = []
    for piece, peak in zip(pieces, peaks):
        is_speck = piece.fill * piece.width * piece.height <= height**2 / 12 and piece.width < 2 * piece.height
        is_dark = peak > (_DIRT if is_speck else _GHOST) * usual
        # Rules and boxes may be pale on purpose.
        if is_dark or _is_pale_rule(piece, strong, height) or _cells(piece):
            kept.append(piece)
    return kept


def _is_huge(piece: Mark, height: float, side: int) -> bool:
    is_large = piece.height > 0.15 * side or piece.width > 0.6 * side
    return is_large and piece.height > _HUGE * height and not _is_thin(piece, height)


def _is_pale_rule(piece: Mark, strong: Array, height: float) -> bool:
    """Unlike the grain of wood, it has clean paper beside it."""
    if not piece.is_flat or piece.width < 2 * height:
        return False
    near = strong[max(piece.top - 8, 0) : piece.bottom + 8, piece.left : piece.right]
    return bool(np.percentile(near, 25) < 0.2 * near.max()) and _is_thin(piece, height)


def _is_thin(piece: Mark, height: float) -> bool:
    assert piece.pixels is not None
    side = max(round(height / 2), min(piece.width, piece.height) // 25) + 1
    core = cv2.erode(piece.pixels.view(np.uint8), np.ones((side, side), np.uint8), borderValue=0)
    return bool(np.count_nonzero(core) < 0.1 * np.count_nonzero(piece.pixels))


def marks_of(pieces: Sequence[Mark]) -> list[Mark]:
    """Takes line art apart, and puts together the pieces of one sign or pictogram. The largest piece comes first."""
    boxes = boxes_of(pieces)
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    is_taken = np.zeros(len(pieces), bool)
    marks = []
    for index in np.argsort(-(boxes[:, 2:] - boxes[:, :2]).prod(axis=1)).tolist():
        piece = pieces[index]
        if is_taken[index]:
            continue
        is_taken[index] = True
        if piece.pixels is None or piece.is_flat:
            marks.append(piece)
            continue
        inside = np.flatnonzero(
            ((centres > boxes[index, :2]) & (centres < boxes[index, 2:])).all(axis=1) & ~is_taken
        ).tolist()
        cells = _cells(piece)
        if len(cells) > 1 and not _is_one_pictogram(piece, cells):
            marks += _table_rules(cells) if _is_table(piece, cells) else _blanks(cells, centres[inside])
        elif _is_line_art(piece, [pieces[each] for each in inside]):
            marks += [] if cells else _rules_and_rest(piece)
        else:
            parts = [each for each in inside if _is_part(pieces[each], piece)]
            is_taken[parts] = True
            piece.is_boxed = len(cells) == 1
            whole = joined([piece, *(pieces[each] for each in parts)]) if parts else piece
            whole.text = BLANK if piece.is_boxed and not parts else ""
            marks.append(whole)
    height = _usual_height(marks)
    return _with_colons(_with_equals([mark for mark in marks if not _is_scrap_of_frame(mark, height)]))


def _is_scrap_of_frame(mark: Mark, height: float) -> bool:
    """Shadow breaks the line round a panel, and its pieces would join the rows beside them."""
    is_stroke = mark.fill < 0.15 or mark.width < mark.height / 8
    return is_stroke and mark.height > 2.4 * height > 0 and not mark.text


def _is_part(piece: Mark, whole: Mark) -> bool:
    """A full stop under the arm of a T is within its box, and no part of it."""
    return piece.pixels is not None and whole.left < piece.left and piece.right < whole.right


def _is_line_art(piece: Mark, inside: Sequence[Mark]) -> bool:
    letters = [each for each in inside if each.height > 4]
    if piece.fill > _LINE_ART or len(letters) < 2:
        return False
    return piece.width > 1.5 * piece.height or piece.size > 5 * median(each.size for each in letters)


def _cells(piece: Mark) -> list[Mark]:
    """Its rectangular holes, if it is little but the lines round them."""
    if piece.fill > 0.5 or piece.height < 10:
        return []
    assert piece.pixels is not None
    outlines, family = cv2.findContours(piece.pixels.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    cells, area = [], 0.0
    for outline, (*_, parent) in zip(outlines, family[0]):
        # The hole of an O fills 79% of the rectangle round it, and that of a D 88%.
        if parent >= 0 and cv2.contourArea(outline) > 0.92 * np.prod(cv2.minAreaRect(outline)[1]):
            x, y, width, height = cv2.boundingRect(outline)
            cells.append(Mark(piece.left + x, piece.top + y, piece.left + x + width, piece.top + y + height))
            area += cv2.contourArea(outline)
    return cells if area > 1.2 * np.count_nonzero(piece.pixels) else []


def _is_one_pictogram(piece: Mark, cells: Sequence[Mark]) -> bool:
    """A square that is cut in halves or quarters."""
    return len(cells) <= 4 and 0.8 < piece.width / piece.height < 1.25


def _is_table(piece: Mark, cells: Sequence[Mark]) -> bool:
    """It has several rows, all as long, so its empty cells are only padding. Shadow may hide a few."""
    assert piece.pixels is not None
    outlines, _ = cv2.findContours(piece.pixels.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    outline = max(outlines, key=cv2.contourArea)
    return len(_column(cells)) > 1 and cv2.contourArea(outline) > 0.98 * cv2.contourArea(cv2.convexHull(outline))


def _column(cells: Sequence[Mark]) -> list[Mark]:
    """The middle one, from the top."""
    middle = sorted(cells, key=lambda cell: cell.x)[len(cells) // 2]
    return sorted((cell for cell in cells if middle.left < cell.x < middle.right), key=lambda cell: cell.top)


def _table_rules(cells: Sequence[Mark]) -> list[Mark]:
    """Its heavier lines, or else the line above its last row."""
    whole = box_round(cells)
    pairs = [(above, below) for above, below in pairwise(_column(cells)) if below.top - above.bottom < above.height / 2]
    weights = [max(below.top - above.bottom, 0) + 2 for above, below in pairs]
    lines = [Mark(whole.left, above.bottom, whole.right, above.bottom + 2, text="-") for above, _ in pairs]
    return [line for line, weight in zip(lines, weights) if weight > 1.5 * min(weights)] or lines[-1:]


def _blanks(cells: Sequence[Mark], centres: Array) -> Iterator[Mark]:
    """The empty ones of boxes that touch."""
    for cell, box in zip(cells, boxes_of(cells)):
        is_empty = not ((centres > box[:2]) & (centres < box[2:])).all(axis=1).any()
        if is_empty and 0.5 < cell.width / cell.height < 1.6:
            cell.text = BLANK
            yield cell


def _rules_and_rest(piece: Mark) -> list[Mark]:
    """The bracket of a division, or a rule that letters touch."""
    assert piece.pixels is not None
    # Thickened first, since the rule may slope.
    thick = cv2.dilate(piece.pixels.view(np.uint8), np.ones((3, 1), np.uint8))
    level = cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones((1, piece.width // 3 | 1), np.uint8), borderValue=0)
    rules = pieces_of(level & piece.pixels, piece.left, piece.top)
    rest = pieces_of(piece.pixels & (level == 0), piece.left, piece.top)
    if rules and box_round(rules).height < 0.4 * piece.height:
        # One that slopes comes in steps.
        steps = [mark for mark in rest if mark.is_flat]
        rules, rest = [joined(rules + steps)], [mark for mark in rest if mark not in steps]
    for rule in rules:
        rule.text = "-"
    for mark in rest:
        # A bracket may keep the end of a rule that slopes.
        is_upright = mark.width < 0.5 * mark.height or mark.fill < _LINE_ART
        if mark.height > 0.6 * piece.height and is_upright and mark.left < piece.left + 3:
            mark.text = ")" if any(rule.y < piece.top + 0.2 * piece.height for rule in rules) else "|"
    return rules + rest


def _usual_height(marks: Sequence[Mark]) -> float:
    return median([mark.height for mark in marks if mark.height > 8] or [0])


def _is_dash(mark: Mark, height: float) -> bool:
    """Blur makes a short one stout and a slope makes a thin one ragged, but each stays much lower than a letter."""
    is_bar = mark.width > (1.35 if mark.fill > 0.6 else 3) * mark.height
    return mark.is_flat or (is_bar and mark.height < _LOW * height)


def _is_blurred_equals(mark: Mark, height: float) -> bool:
    """Its two bars have run into one, which is too thick for a minus."""
    is_bar = mark.width < min(2.4 * mark.height, 0.95 * height) and mark.fill > (
        0.55 if mark.width > 1.7 * mark.height else 0.68
    )
    return is_bar and _LOW * height < mark.height < 0.62 * height


def _with_equals(marks: Sequence[Mark]) -> list[Mark]:
    """A dash is a minus, unless it has another under it or a dot on each side."""
    boxes = boxes_of(marks)
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    sizes = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    usual = _usual_height(marks)
    signs, used = [], set[Mark]()
    for dash in marks:
        if dash.text or dash in used or dash.width < 1.2 * dash.height:
            continue
        across, down = np.abs(centres - (dash.x, dash.y)).T
        # A sum may be set larger than the prose round it.
        is_beside = (across < 8 * dash.width) & (down < dash.width)
        height = max(usual, np.percentile((boxes[:, 3] - boxes[:, 1])[is_beside], 75))
        if _is_blurred_equals(dash, height):
            dash.text = "="
        if dash.text or not _is_dash(dash, height):
            continue
        reach = min(0.75 * dash.width, 7 * dash.height) if dash.width < _WIDEST_SIGN * height else 0
        is_near = (across < 0.2 * dash.width) & (down < reach)
        near = [
            marks[each]
            for each in np.flatnonzero(is_near & (sizes < 1.25 * dash.width)).tolist()
            if marks[each] is not dash
        ]
        twins = [each for each in near if each.width > max(0.8 * dash.width, 2 * each.height)]
        dots = [each for each in near if each.size < min(0.45 * dash.width, 4 * dash.height)]
        if len(twins) == 1:
            signs.append(joined([dash, *twins], "="))
            used |= {dash, *twins}
        elif len(dots) == 2 and (dots[0].y < dash.y) != (dots[1].y < dash.y):
            signs.append(joined([dash, *dots], "÷"))
            used |= {dash, *dots}
        else:
            dash.text = "-"
    return [mark for mark in marks if mark not in used] + signs


def _with_colons(marks: Sequence[Mark]) -> list[Mark]:
    """Two dots, one over the other."""
    height = _usual_height(marks)
    dots = [mark for mark in marks if not mark.text and mark.size < 0.6 * height and mark.fill > 0.6]
    boxes = boxes_of(dots)
    colons, used = [], set[Mark]()
    for dot in dots:
        shifts = (boxes - dot.corners) / dot.size
        across, down = shifts[:, ::2], shifts[:, 1::2]
        is_under = ((np.abs(across) < 0.5) & (down > 1.2) & (down < 5.5)).all(axis=1)
        under = [dots[each] for each in np.flatnonzero(is_under).tolist() if dots[each].top - dot.top < 1.5 * height]
        if len(under) == 1 and not used & {dot, *under}:
            colons.append(joined([dot, *under], ":"))
            used |= {dot, *under}
    return [mark for mark in marks if mark not in used] + colons
