"""The named marks of a sum as they would be typed, in columns."""

from collections.abc import Sequence

from solekey.model.seen_text import Doubt, SeenLine
from solekey.pictures.sums.layout import Line, spacing, words_of
from solekey.pictures.sums.marks import Mark


def set_out(block: Sequence[Line], has_pictograms: bool) -> list[SeenLine]:
    gap, pitch = spacing(block)
    edge = max(line.box.right for line in block)
    units = max(line.marks[-1].x for line in block if not line.is_rule)
    # Columns are counted back from the right, so that the units stand in a whole one.
    origin = units + pitch * ((edge - units) // pitch + 2)
    rows, doubts = [], []
    for line in block:
        if line.is_rule:
            words, dashes = [], "-" * max(round(line.box.width / pitch), 3)
            row = dashes + " " * round((origin - line.box.right) / pitch + 0.5)
        else:
            words, row = words_of(line.marks, line.height, gap, pitch), ""
        for word in reversed(words):
            after = round((origin - word[-1].x) / pitch) - len(row) if len(block) > 1 else 1
            row = _text(word) + " " * max(after, 1) + row
        rows.append(row)
        doubts.append(
            [Doubt(_text(word), mark.text, mark.doubt) for word in words for mark in word if mark.doubt is not None]
        )
    width = max(map(len, rows))
    return [
        SeenLine(row.rjust(width).rstrip(), line.box.corners, tuple(own), has_pictograms)
        for line, row, own in zip(block, rows, doubts)
    ]


def _text(word: Sequence[Mark]) -> str:
    return "".join(mark.text for mark in word)
