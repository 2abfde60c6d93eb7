"""The named marks of a sum as they would be typed, in columns."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from solekey.model.seen_text import Doubt, SeenLine
from solekey.pictures.sums.lines import Line
from solekey.pictures.sums.marks import BLANK, Mark

# These have the same shape in both cases, or nearly.
_CASELESS = set("cijklmopsuvwxyz")


def set_out(block: Sequence[Line], has_pictograms: bool) -> list[SeenLine]:
    rows = [line for line in block if not line.is_rule]
    _drop_specks(rows)
    steps = [second.x - first.x for line in rows for first, second in pairwise(line.marks)]
    # Most steps in a grid of equations are from a term to a sign.
    pitch = max(float(np.percentile(steps or [rows[0].height], 20 if rows[0].has_equals and len(rows) > 1 else 45)), 1)
    is_lower = _is_lower([mark for line in rows for mark in line.marks], False)
    # Columns are counted back from the right, so that the units stand in a whole one.
    units = max((line.marks[-1] for line in rows), key=lambda mark: mark.x)
    spare = int((max(line.box.right for line in block) - units.x) / pitch) + 2
    texts: list[str] = []
    doubts: list[tuple[Doubt, ...]] = []
    for line in block:
        if line.is_rule:
            dashes = max(round(line.box.width / pitch), 3)
            after = spare + round((units.right - line.box.right) / pitch)
            texts.append("-" * dashes + " " * after)
            doubts.append(())
            continue
        text, own = "", []
        for word in reversed(_words(line, pitch)):
            written = "".join(mark.text for mark in word)
            if not line.is_typed:
                written = written.lower() if _is_lower(word, is_lower) else written.upper()
            after = spare + _columns_between(word[-1], units, pitch) - len(text) if len(block) > 1 else 1
            text = written + " " * max(after, 1) + text
            own += [Doubt(written, mark.text, mark.doubt) for mark in word if mark.doubt is not None]
        texts.append(text)
        doubts.append(tuple(own))
    if has_pictograms and all(line.has_equals for line in block):
        # Equations in the same pictograms are one puzzle.
        texts = [f"{text.rstrip()};" for text in texts[:-1]] + texts[-1:]
    width = max(map(len, texts))
    return [
        SeenLine(text.rjust(width).rstrip(), line.box.corners, own, has_pictograms, is_row=True)
        for line, text, own in zip(block, texts, doubts)
    ]


def _drop_specks(rows: Sequence[Line]) -> None:
    """Dirt would make a blank in a column sum. A decimal point is no dirt, but it comes in several rows."""
    columns = [line for line in rows if not line.has_equals and not line.is_typed]
    has_points = sum(any(mark.text == "." for mark in line.marks[1:-1]) for line in columns) > 1
    for line in columns:
        points = [mark for mark in line.marks[1:-1] if mark.text == "." and has_points]
        line.marks[:] = [mark for mark in line.marks if mark.text not in (".", "·") or mark in points] or line.marks


def has_heading(block: Sequence[Line]) -> bool:
    """Whether its first row is in small letters, and over capitals or too long. Blur hides the spaces of a heading."""
    first, *rest = ("".join(mark.text for mark in line.marks) for line in block)
    if len(rest) < 3 or len(first) < 5 or not _is_lower(block[0].marks, False):
        return False
    is_too_long = len(first) > max(len(text) for text in rest if "--" not in text) + 2
    return is_too_long or not _is_lower([mark for line in block[1:] for mark in line.marks], False)


def _columns_between(mark: Mark, units: Mark, pitch: float) -> int:
    """Letters of different widths are lined up either by their centres or by their right sides."""
    shifts = (units.x - mark.x) / pitch, (units.right - mark.right) / pitch
    # In a photo the columns lean, so under two thirds of a column is none.
    return 0 if min(shifts) < 0.66 else round(min(shifts, key=lambda each: abs(each - round(each))))


def _words(line: Line, pitch: float) -> list[list[Mark]]:
    """A row of a column sum is one number however it is spaced, unless a whole column stands empty in it."""
    # Only an equation may have prose round it, whose spaces are narrow.
    prose = pairwise(line.words) if line.has_equals else []
    starts = set()
    for before, word in prose:
        cases = {_is_lower(before, False), _is_lower(word, False)}
        # A PDF may have spaces between letters that are only set wide.
        is_wide = word[0].x - before[-1].x > (1.15 if line.is_typed else 1.35) * pitch
        if is_wide or len(cases) > 1 or (line.is_typed and word[0].text.islower() and before[-1].text.islower()):
            starts.add(word[0])
    words = [[line.marks[0]]]
    for first, second in pairwise(line.marks):
        are_digits = all(mark.text.isalnum() or mark.text in (BLANK, "*") for mark in (first, second))
        is_apart = second.left - first.right > 0.3 * line.height and (
            not are_digits or second.x - first.x > 1.7 * pitch
        )
        if is_apart or second in starts:
            words.append([])
        words[-1].append(second)
    return words


def _is_lower(marks: Sequence[Mark], otherwise: bool) -> bool:
    letters = [each for mark in marks for each in mark.text if each.isalpha() and each.lower() not in _CASELESS]
    return sum(map(str.islower, letters)) >= len(letters) / 2 if letters else otherwise
