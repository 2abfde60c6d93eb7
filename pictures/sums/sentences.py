"""A sum in a sentence. Where it ends is hard to see, so the whole line is read as prose, and its marks check that."""

from difflib import SequenceMatcher

import numpy as np

from solekey.model.seen_text import Doubt, SeenLine
from solekey.pictures.arrays import Array
from solekey.pictures.sums.finding import Sum, View, bounds
from solekey.pictures.sums.marks import BLANK
from solekey.pictures.sums.network import STEP
from solekey.pictures.sums.prose import BAND

# In heights of a capital: how near to its end the prose is, and how far the network may take a sum to stop short.
_SPACE, _SHORT = 0.8, 4
# The chance from which a place is within a line of either kind.
_IS_PRINT = 0.25
# The network of marks tells these apart better than the recogniser does.
_ALIKE = ("O0", "IL1", "X×", "-−–—")


def is_in_a_sentence(seen: Sum, rows: list[SeenLine]) -> bool:
    if len(rows) != 1 or rows[0].has_pictograms or BLANK in rows[0].text[:-1]:
        return False
    first, *_, last = sorted(seen.marks, key=lambda mark: mark.x)
    ends = (first.box[0] - _SPACE * seen.size, first.x, first.y), (last.x, last.box[2] + _SPACE * seen.size, last.y)
    places = (np.array(ends) / STEP).astype(int).clip(0)
    return any((seen.view.sight.prose[y : y + 1, start:end] > _IS_PRINT).any() for start, end, y in places)


def band_along(seen: Sum, view: View) -> Array:
    """What the view's map of prose would have along it, if it were prose."""
    points, size = view.from_page(seen.points) / STEP - 0.5, seen.size / seen.view.scale * view.scale / STEP
    left, _, right, _ = bounds(points)
    height, width = view.sight.prose.shape
    y, x = np.arange(height)[:, np.newaxis], np.arange(width)
    line = np.polyval(np.polyfit(points[:, 0], points[:, 1], 1), x)
    band = (BAND * size / 2 + 0.5 - np.abs(y - line)).clip(0, 1)
    is_print = (
        (view.sight.prose + view.sight.sums > _IS_PRINT) & (left - _SHORT * size < x) & (x < right + _SHORT * size)
    )
    return np.asarray(band * (is_print | ((left <= x) & (x <= right))), np.float32)


def checked(line: SeenLine, row: SeenLine) -> SeenLine:
    """The line, with a doubt wherever the marks of its sum say something else."""
    text, marks = list(line.text), "".join(row.text.split())
    places = [place for place, character in enumerate(text) if character != " "]
    matcher = SequenceMatcher(None, [text[place].upper() for place in places], marks.upper(), autojunk=False)
    disputed = []
    for change, start, end, first, last in matcher.get_opcodes():
        if change == "replace" and end - start == last - first:
            for place, mark in zip(places[start:end], marks[first:last]):
                if not any(mark.upper() in each and text[place].upper() in each for each in _ALIKE):
                    disputed.append((place, text[place]))
                text[place] = mark
        elif change != "equal" and first < len(marks) and last > 0:
            disputed.append((places[min(start, len(places) - 1)], ""))
    whole = "".join(text)
    doubts = [Doubt(_word_at(whole, place), whole[place], other) for place, other in disputed]
    return line._replace(text=whole, doubts=(*line.doubts, *row.doubts, *doubts), is_row=True)


def _word_at(text: str, place: int) -> str:
    return (text[:place].rpartition(" ")[2] + text[place:].partition(" ")[0]).rstrip(",.?") or text[place]
