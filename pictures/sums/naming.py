"""Says what each mark of a block is. Marks that look alike are grouped, and each group is recognised once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.numbers.recogniser import PATCH_HEIGHT, recogniser
from solekey.pictures.sums.ink import strength
from solekey.pictures.sums.layout import Line
from solekey.pictures.sums.marks import BLANK, Mark, own_ink
from solekey.pictures.sums.pictograms import kinds_of, likeness_of

# Marks whose patches correlate more than this are the same. An O and a Q can reach 0.96.
_TWINS = 0.98
# The recogniser's chance from which a mark is print and no pictogram, and from which it is beyond doubt.
_NAMED, _SURE = 0.5, 0.9
_PRINT_HEIGHT = 32
_LOOKALIKES = {"O": "0", "I": "1"}


@dataclass(eq=False)
class _Group:
    marks: list[Mark]
    # Its height as a share of its line's.
    height: float
    chances: dict[str, float] = field(default_factory=dict)

    @property
    def best(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)

    @property
    def is_named(self) -> bool:
        return (
            self.chances[self.best] > _NAMED
            or self.chances["O"] + self.chances["0"] > _NAMED
            or self.chances["I"] + self.chances["1"] > _NAMED
        )


def name_marks(block: Sequence[Line], ink: Array) -> bool:
    """Fills in the `text` and `doubt` of each. Returns whether pictograms were given letters."""
    heights = {}
    for line in block:
        for mark in line.marks:
            if not mark.text and mark.size < 0.35 * line.height:
                mark.text = "." if mark.y > line.y + 0.2 * line.height else "·"
            elif not mark.text:
                heights[mark] = mark.height / line.height
    groups = _groups(heights, ink)
    for group in groups:
        group.chances = _recognised(group, ink)
    unnamed = [group for group in groups if not group.is_named]
    lettered = [group for group in groups if group.is_named and group.best.isalpha() and group.height > 0.8]
    pictograms = unnamed + lettered if _count(unnamed) > 0.4 * _count(lettered) else []
    printed = [group for group in groups if group not in pictograms]
    _name_print(printed)
    return bool(pictograms) and _name_pictograms([mark for group in pictograms for mark in group.marks], block, ink)


def _count(groups: Sequence[_Group]) -> int:
    return sum(len(group.marks) for group in groups)


def _groups(heights: dict[Mark, float], ink: Array) -> list[_Group]:
    marks = list(heights)
    if not marks:
        return []
    is_alike = likeness_of([own_ink(mark, ink) for mark in marks]) > _TWINS
    sizes = np.log([mark.height for mark in marks])
    is_alike &= np.abs(sizes[:, None] - sizes) < 0.12
    groups, is_left = [], np.ones(len(marks), bool)
    for index in np.argsort(-is_alike.sum(axis=1)):
        if is_left[index]:
            members = [marks[each] for each in np.flatnonzero(is_alike[index] & is_left)]
            groups.append(_Group(members, heights[marks[index]]))
            is_left &= ~is_alike[index]
    return groups


def _recognised(group: _Group, ink: Array) -> dict[str, float]:
    """The chance of each text, from the mean of its marks."""
    inks = [strength(own_ink(_inside_box(mark) if mark.is_boxed else mark, ink)) for mark in group.marks]
    height = round(_PRINT_HEIGHT * np.clip(group.height, 0.6, 1))
    size = max(round(inks[0].shape[1] * height / inks[0].shape[0]), 2), height
    mean = np.mean([cv2.resize(each, size, interpolation=cv2.INTER_AREA) for each in inks], axis=0)
    above = (PATCH_HEIGHT - height) // 2
    patch = np.pad(mean / max(np.percentile(mean, 97), 1), ((above, PATCH_HEIGHT - height - above), (0, 0)))
    return recogniser().texts(patch.clip(0, 1))


def _inside_box(mark: Mark) -> Mark:
    assert mark.pixels is not None
    labels = cv2.connectedComponents(mark.pixels.view(np.uint8))[1]
    inside = mark.pixels & (labels != labels[0].max())
    x, y, width, height = cv2.boundingRect(inside.view(np.uint8))
    left, top = mark.left + x, mark.top + y
    return Mark(left, top, left + width, top + height, inside[y : y + height, x : x + width]) if width else mark


def _name_print(groups: Sequence[_Group]) -> None:
    plain = [group for group in groups if group.best.isalnum() and group.best not in "O0I1L"]
    digits = _count([group for group in plain if group.best.isdigit()])
    # What the other marks are makes a letter or a digit the likelier.
    share = (digits + 0.1) / (_count(plain) + 0.2)
    for group in groups:
        weighed = {
            text: chance * (share if text.isdigit() else 1 - share if text.isalpha() else 0.5)
            for text, chance in group.chances.items()
        }
        text, other, *_ = sorted(weighed, key=weighed.__getitem__, reverse=True)
        if text == "X" and group.height < 0.85:
            text = "×"
        is_sure = group.is_named and weighed[text] > _SURE * sum(weighed.values())
        for mark in group.marks:
            mark.text, mark.doubt = text, None if is_sure else other if group.is_named else ""


def _name_pictograms(marks: list[Mark], block: Sequence[Line], ink: Array) -> bool:
    """One kind alone is a blank. Among several, an empty box is one more."""
    kinds, is_sure = kinds_of([own_ink(mark, ink) for mark in marks])
    if len(set(kinds)) == 1:
        for mark in marks:
            mark.text = BLANK
        return False
    kind_of = dict(zip(marks, kinds))
    letters: dict[int, str] = {}
    for mark in (mark for line in block for mark in line.marks if mark in kind_of or mark.text == BLANK):
        mark.text = letters.setdefault(kind_of.get(mark, -1), ascii_uppercase[len(letters)])
        mark.doubt = None if is_sure else ""
    return True
