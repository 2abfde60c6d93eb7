"""A page as text, with its sums set out as they would be typed."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from solekey.model.seen_text import SeenLine
from solekey.pictures.arrays import Array
from solekey.pictures.cells.pdf_text import is_visible
from solekey.pictures.mosaic import overview
from solekey.pictures.pages import Page
from solekey.pictures.sums.blocks import Block, blocks_of
from solekey.pictures.sums.ink import ink_of, inked, strength, tilt_of, turned
from solekey.pictures.sums.lines import Line, lines_of
from solekey.pictures.sums.marks import Mark, boxes_of
from solekey.pictures.sums.naming import name_marks
from solekey.pictures.sums.pieces import marks_of, pieces_of, printed
from solekey.pictures.sums.prose import read_prose
from solekey.pictures.sums.setting_out import has_heading, set_out

# How much prose is read for each sum, in characters. The recogniser takes 3 ms for one.
_PROSE_PER_SUM = 100
# Degrees of tilt that do no harm.
_LEVEL = 0.3
_DASHES = "‐‑‒–—―−─━"
_EMPTY = SeenLine("")


class SeenText(NamedTuple):
    lines: list[SeenLine]
    # Whether some was too far from any sum to be read.
    has_unread_prose: bool
    ink: Array

    def photo(self, lines: Sequence[SeenLine]) -> bytes:
        """A JPEG of those lines, level and on white."""
        boxes = np.array([line.box for line in lines if line.text])
        margin = int((boxes[:, 3] - boxes[:, 1]).max())
        left, top = (boxes[:, :2].min(axis=0) - margin).clip(0)
        right, bottom = boxes[:, 2:].max(axis=0) + margin
        return overview(255 - cv2.convertScaleAbs(self.ink[top:bottom, left:right, ::-1]))


def read_text(page: Page, turns: int = 0) -> SeenText:
    """`turns` are quarter turns anticlockwise."""
    ink = ink_of(np.ascontiguousarray(np.rot90(page.in_colour(), turns)))
    typed = [] if turns else _typed_marks(page, ink.shape[0] / page.image.shape[0])
    pieces = _pieces(ink, typed)
    letters = [piece for piece in pieces if piece.height > 8]
    if letters and not typed and abs(tilt := tilt_of(boxes_of(letters))) > _LEVEL:
        ink = turned(ink, tilt)
        pieces = _pieces(ink, typed)
    blocks = blocks_of(lines_of(marks_of(pieces + typed), ink.shape))
    wanted = _prose_to_read(blocks)
    lines, has_unread_prose = [], False
    for block, is_sum in blocks:
        if is_sum:
            has_pictograms = name_marks(block, ink)
            if has_heading(block):
                block, has_unread_prose = block[1:], True
            rows = set_out(block, has_pictograms)
            lines += [_EMPTY, *rows, _EMPTY] if len(rows) > 1 else rows
        elif block[0] in wanted:
            lines.append(read_prose(block[0], ink))
        else:
            has_unread_prose |= block[0].is_prose
    return SeenText(lines, has_unread_prose, ink)


def _pieces(ink: Array, typed: Sequence[Mark]) -> list[Mark]:
    strong = strength(ink)
    is_inked = inked(strong)
    for mark in typed:
        is_inked[max(mark.top - 1, 0) : mark.bottom + 2, max(mark.left - 1, 0) : mark.right + 2] = 0
    return printed(pieces_of(is_inked), strong)


def _typed_marks(page: Page, scale: float) -> list[Mark]:
    """A PDF's own characters, which need no recognising. One that it cannot spell is left to be seen as ink."""
    marks = []
    for character in page.characters:
        if character.text.isprintable() and not character.is_hidden and is_visible(character, page.image):
            left, top, right, bottom = (max(round(side * scale), 0) for side in character[1:5])
            marks.append(
                Mark(
                    left,
                    top,
                    max(right, left + 1),
                    max(bottom, top + 1),
                    text="-" if character.text in _DASHES else character.text,
                    starts_word=character.starts_word,
                )
            )
    return marks


def _prose_to_read(blocks: Sequence[Block]) -> set[Line]:
    """Any with an equals sign, and then the nearest to a sum. On a page with neither, the largest."""
    has_sum = [is_sum or rows[0].has_equals for rows, is_sum in blocks]
    places = np.flatnonzero(has_sum)

    def remoteness(place: int) -> tuple[float, float]:
        return np.abs(places - place).min() if len(places) else 0, -blocks[place].rows[0].height

    wanted, allowance = set(), _PROSE_PER_SUM * max(len(places), 1)
    for place in sorted(range(len(blocks)), key=remoteness):
        line = blocks[place].rows[0]
        if has_sum[place] or line.is_typed:
            wanted.add(line)
        elif allowance > 0 and len(line.marks) > 1:
            wanted.add(line)
            allowance -= len(line.marks)
    return wanted
