"""An equation that is set as running text, as in a sentence or a numbered list.

Where it starts and ends is hard to see. So its whole line is read as prose, and its marks check that reading.
"""

import re
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np

from solekey.model.seen_text import Doubt, SeenLine
from solekey.pictures.arrays import Array
from solekey.pictures.sums.finding import Sum, View
from solekey.pictures.sums.marks import BLANK, SIGNS
from solekey.pictures.sums.network import FOREIGN, PICTOGRAM, STEP
from solekey.pictures.sums.prose import BAND
from solekey.pictures.sums.rows import Row

# In heights of a capital: the widest gap between the letters of a word, and how far short a sum may be taken to stop.
_TIGHT, _SHORT = 0.35, 4
# The chance from which a place is within a line of either kind.
_IS_PRINT = 0.25
# What the network of marks is no judge of in running text: stops, and small letters that touch.
_MARKS_MISS = re.compile(r"[a-z.,;()=]+")
_LIKE_A_ROW = re.compile(r"[+×÷=](?!.*\?$)")
_ALIKE = ("Oo0", "Il1", "Xx×", "-−–—")


def is_running_text(rows: list[Row], seen: Sum) -> bool:
    """It has no rule, row of signs, blank or pictograms, and it is not spaced out."""
    texts = [[mark.text for mark in row.marks] for row in rows]
    if any(row.rule for row in rows) or any(set(text) <= set(SIGNS) or BLANK in text[:-1] for text in texts):
        return False
    # One odd mark may be only its label, such as (f).
    if sum(mark.names.get(name, 0) for row in rows for mark in row.marks for name in (PICTOGRAM, FOREIGN)) > 1.5:
        return False
    # A row that is no equation says nothing without the rest of its line.
    if len(rows) == 1 and "=" not in texts[0]:
        return True
    pairs = [pair for row in rows for pair in pairwise(row.marks)]
    gaps = [second.box[0] - first.box[2] for first, second in pairs if (first.text + second.text).isalpha()]
    if len(rows) > 1 and not (gaps and any(row.has_equals or text[-1] == "=" for row, text in zip(rows, texts))):
        return False
    return not gaps or bool(np.median(gaps) < _TIGHT * seen.size)


def band_along(row: Row, seen: Sum, view: View) -> Array:
    """What the view's map of prose would have along that row, if it were prose."""
    sides = np.array([(side, mark.y) for mark in row.marks for side in mark.box[::2]])
    across, down = (view.from_page(seen.view.to_page(sides)) / STEP - 0.5).T
    size = seen.size / seen.view.scale * view.scale / STEP
    height, width = view.sight.prose.shape
    y, x = np.arange(height)[:, np.newaxis], np.arange(width)
    band = (BAND * size / 2 + 0.5 - np.abs(y - np.polyval(np.polyfit(across, down, 1), x))).clip(0, 1)
    beyond = np.maximum(across.min() - x, x - across.max())
    is_print = (view.sight.prose + view.sight.sums > _IS_PRINT) & (beyond < _SHORT * size)
    return np.asarray(band * (is_print | (beyond < 1)), np.float32)


def agreement(line: SeenLine, row: SeenLine) -> float:
    return SequenceMatcher(None, line.text.upper(), row.text.strip().upper(), autojunk=False).ratio()


def checked(line: SeenLine, row: SeenLine) -> SeenLine:
    """The line has the spaces, the stops and the ends right, and the row's marks are more often right in between."""
    text, marks = list(line.text), "".join(row.text.split())
    places = [place for place, character in enumerate(text) if character != " "]
    matcher = SequenceMatcher(None, [text[place].upper() for place in places], marks.upper(), autojunk=False)
    disputed = []
    for change, start, end, first, last in matcher.get_opcodes():
        own, seen = "".join(text[place] for place in places[start:end]), marks[first:last]
        is_at_an_end = first == len(marks) or last == 0
        if change == "equal" or is_at_an_end or _MARKS_MISS.fullmatch(own) or not (own + seen).strip(".:()"):
            continue
        if len(own) != len(seen):
            place = places[min(start, len(places) - 1)]
            # The recogniser runs the two of II together.
            if not own and seen == "I" and "I" in (text[place], text[place - 1]):
                text[place - (text[place] != "I")] += seen
            disputed.append((place, ""))
            continue
        for place, character, mark in zip(places[start:end], own, seen):
            if not _are_alike(character, mark):
                disputed.append((place, character))
            text[place] = mark
    whole = "".join(text)
    doubts = [Doubt(_word_at(text, place), text[place], other) for place, other in disputed]
    # Where the two agree, the doubt of either is settled. But the recogniser has no say on look-alikes.
    doubts += [doubt for doubt in line.doubts if doubt.word.upper() not in marks.upper()]
    doubts += [doubt for doubt in row.doubts if {doubt.read.upper(), doubt.other.upper()} in ({"O", "0"}, {"I", "1"})]
    return line._replace(text=whole, doubts=tuple(doubts), is_row=bool(_LIKE_A_ROW.search(whole)))


def _are_alike(one: str, other: str) -> bool:
    return one.upper() == other.upper() or any(one in each and other in each for each in _ALIKE)


def _word_at(text: list[str], place: int) -> str:
    before, after = "".join(text[:place]), "".join(text[place + 1 :])
    return re.split(r"\W", before)[-1] + text[place] + re.split(r"\W", after)[0]
