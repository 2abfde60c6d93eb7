"""A PDF's own characters, which need no recognising, as lines of text and as the marks of a sum."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from solekey.model.seen_text import SeenLine
from solekey.pictures.arrays import Array
from solekey.pictures.cells.pdf_text import is_visible
from solekey.pictures.pages import Character, Page
from solekey.pictures.sums.finding import Sum, bounds, corners_of
from solekey.pictures.sums.marks import Mark
from solekey.pictures.sums.network import STEP
from solekey.pictures.sums.rows import IS_RULE

_SIGNS = {"−": "-", "–": "-", "—": "-"}
# With no letters to join, signs in circles and squares are pictograms. Typed text has no such, so their ink is read.
_CIRCLED_SIGNS = re.compile(r"[\W\d]*[⊕-⊡][\W\d]*")
# In heights of a line: the widest space in it.
_WIDEST_SPACE = 3


def characters_of(page: Page, scale: float) -> list[Character]:
    """Those that are seen, with their boxes scaled. One that the PDF cannot spell is left to be seen as ink."""
    seen = []
    for each in page.characters:
        if each.text.isprintable() and not each.is_hidden and is_visible(each, page.image):
            left, top, right, bottom = (round(side * scale) for side in each[1:5])
            seen.append(each._replace(left=left, top=top, right=right, bottom=bottom))
    return seen


def middles_of(characters: Sequence[Character]) -> Array:
    boxes = np.array([each[1:5] for each in characters], float).reshape(-1, 4)
    return np.asarray((boxes[:, :2] + boxes[:, 2:]) / 2)


def typed_lines(characters: Sequence[Character]) -> Iterator[SeenLine]:
    """In the PDF's own order, a line goes on for as long as each character is close behind the last."""
    text, box = "", (0, 0, 0, 0)
    for character, left, top, right, bottom, _, starts_word, _ in characters:
        height = max(box[3] - box[1], bottom - top, right - left)
        is_level = top < box[3] + 0.3 * height and bottom > box[1] - 0.3 * height
        if text and is_level and -height < left - box[2] < _WIDEST_SPACE * height:
            text += " " * starts_word + character
            box = box[0], min(box[1], top), right, max(box[3], bottom)
            continue
        if text:
            yield SeenLine(text, box)
        text, box = character, (left, top, right, bottom)
    if text:
        yield SeenLine(text, box)


def with_typed(marks: Sequence[Mark], characters: Sequence[Character], seen: Sum) -> list[Mark]:
    """Each character takes the place of the marks that were seen on it, unless it is part of a rule."""
    drawn, typed = list(marks), []
    if _CIRCLED_SIGNS.fullmatch("".join(each.text for each in characters)):
        return drawn
    for character in characters:
        box = bounds(seen.view.from_page(corners_of(character[1:5])))
        x, y = (box[:2] + box[2:]) / 2
        own = [mark for mark in drawn if box[0] - 1 < mark.x < box[2] + 1 and abs(mark.y - y) < 0.7 * seen.size]
        drawn = [mark for mark in drawn if mark not in own]
        if character.text.isalnum() or seen.view.sight.rules[int(y / STEP), int(x / STEP)] < IS_RULE:
            typed.append(Mark(x, own[0].y if own else y, box, text=_SIGNS.get(character.text, character.text)))
    return drawn + typed
