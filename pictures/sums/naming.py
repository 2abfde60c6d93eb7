"""Says what each mark of a block is. Marks that look alike are grouped, and each group is recognised once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from string import ascii_uppercase

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.numbers.recogniser import PATCH_HEIGHT, recogniser
from solekey.pictures.sums.ink import strength
from solekey.pictures.sums.lines import Line
from solekey.pictures.sums.marks import BLANK, Mark, own_ink
from solekey.pictures.sums.pictograms import kinds_of, likeness_of

# Marks whose patches correlate more than this are the same. An O and a Q come close to it.
_TWINS = 0.99
# The recogniser's chance from which a mark is print and no pictogram, and from which it is beyond doubt.
_NAMED, _SURE = 0.12, 0.9
# In pixels of a patch.
_PRINT_HEIGHT, _BASELINE = 30, 38
# A mark under this share of the block's height is a sign or a small letter.
_SHORT = 0.85
# What one shape may be, among which only the recogniser's finer judgement and the other marks choose.
_LOOKALIKES = ("Oo0", "Il1", "Xx×")


@dataclass(eq=False)
class _Group:
    marks: list[Mark]
    # As shares of the height of the block's capitals: its own, and how far it hangs below its line.
    height: float
    depth: float
    chances: dict[str, float] = field(default_factory=dict)

    @property
    def best(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)

    @property
    def chance(self) -> float:
        """That of its likeliest shape."""
        alike = next((each for each in _LOOKALIKES if self.best in each), {self.best.lower(), self.best.upper()})
        return sum(self.chances.get(text, 0) for text in alike)


def name_marks(block: Sequence[Line], ink: Array) -> bool:
    """Fills in the `text` and `doubt` of each. Returns whether pictograms were given letters."""
    groups = _groups(block, ink)
    if not groups:
        return False
    for group, chances in zip(groups, recogniser().texts([_patch(group, ink) for group in groups])):
        group.chances = chances
    unnamed = [group for group in groups if group.chance < _NAMED]
    # The recogniser has a name for many a pictogram, so one is known by the company that it keeps.
    tall = [group for group in groups if group.chance >= _NAMED and group.height > _SHORT]
    lettered = [group for group in tall if group.best.isalpha() or group.best in "01"]
    pictograms = []
    if _count(unnamed) > 0.4 * _count(lettered):
        is_one_kind = len(set(kinds_of([own_ink(mark, ink) for group in unnamed for mark in group.marks])[0])) == 1
        others = [group for group in tall if group in lettered or group.chance < 0.98]
        pictograms = unnamed if is_one_kind else unnamed + others
    _name_print([group for group in groups if group not in pictograms])
    return bool(pictograms) and _name_pictograms([mark for group in pictograms for mark in group.marks], block, ink)


def _count(groups: Sequence[_Group]) -> int:
    return sum(len(group.marks) for group in groups)


def _groups(block: Sequence[Line], ink: Array) -> list[_Group]:
    """Of the marks that have no name yet. Dots are named by their place."""
    rows = [line for line in block if not line.is_rule]
    baselines = [median(mark.bottom for mark in line.marks if mark.size >= 0.6 * line.height) for line in rows]
    rises = [baseline - mark.top for line, baseline in zip(rows, baselines) for mark in line.marks if not mark.text]
    height = max(float(np.percentile(rises or [1], 80)), 1)
    depths = {}
    for line, baseline in zip(rows, baselines):
        for mark in line.marks:
            if not mark.text and mark.size < 0.3 * height:
                mark.text = "." if mark.y > line.y + 0.2 * height else "·"
            elif not mark.text:
                depths[mark] = (mark.bottom - baseline) / height
    marks = list(depths)
    if not marks:
        return []
    is_alike = likeness_of([own_ink(mark, ink) for mark in marks]) > _TWINS
    sizes = np.log([mark.height for mark in marks])
    is_alike &= np.abs(sizes[:, None] - sizes) < 0.12
    np.fill_diagonal(is_alike, True)
    groups, is_left = [], np.ones(len(marks), bool)
    for index in np.argsort(-is_alike.sum(axis=1)):
        if is_left[index]:
            members = [marks[each] for each in np.flatnonzero(is_alike[index] & is_left)]
            groups.append(_Group(members, marks[index].height / height, median(depths[mark] for mark in members)))
            is_left &= ~is_alike[index]
    return groups


def _patch(group: _Group, ink: Array) -> Array:
    """The mean of its marks, as it would stand in a line of print."""
    inks = [strength(own_ink(_inside_box(mark) if mark.is_boxed else mark, ink)) for mark in group.marks]
    height = round(_PRINT_HEIGHT * np.clip(group.height, 0.5, 1.25))
    size = max(round(inks[0].shape[1] * height / inks[0].shape[0]), 2), height
    mean = np.mean([cv2.resize(each, size, interpolation=cv2.INTER_AREA) for each in inks], axis=0)
    bottom = int(np.clip(_BASELINE + round(_PRINT_HEIGHT * group.depth), height, PATCH_HEIGHT))
    patch = np.pad(mean / max(np.percentile(mean, 97), 1), ((bottom - height, PATCH_HEIGHT - bottom), (0, 0)))
    return np.asarray(patch.clip(0, 1))


def _inside_box(mark: Mark) -> Mark:
    assert mark.pixels is not None
    labels = cv2.connectedComponents(mark.pixels.view(np.uint8))[1]
    inside = mark.pixels & (labels != labels[0].max())
    x, y, width, height = cv2.boundingRect(inside.view(np.uint8))
    left, top = mark.left + x, mark.top + y
    return Mark(left, top, left + width, top + height, inside[y : y + height, x : x + width]) if width else mark


def _name_print(groups: Sequence[_Group]) -> None:
    plain = [group for group in groups if group.best.isalnum() and group.best not in "".join(_LOOKALIKES)]
    # What the other marks are makes a letter or a digit the likelier, and an l or an I.
    digits = float(
        np.clip((_count([group for group in plain if group.best.isdigit()]) + 1) / (_count(plain) + 2), 0.1, 0.95)
    )
    is_lower = _count([group for group in plain if group.best in "abdefghnqrt"]) > _count(
        [group for group in plain if group.best in "ABDEFGHNQRT"]
    )
    for group in groups:
        same = {"I": "l"} if is_lower else {"l": "I"}
        if not is_lower and group.height < _SHORT:
            same |= {"x": "×", "X": "×"}
        if group.marks[0].fill > 0.85:
            # A 1 has a flag.
            same["1"] = "l" if is_lower else "I"
        weighed: dict[str, float] = defaultdict(float)
        for text, chance in group.chances.items():
            text = same.get(text, text)
            prior = digits if text.isdigit() else 1 - digits if text.isalpha() else 0.5
            weighed[text.upper()] += chance * prior * (1 if text.isascii() or text == "×" else 0.1)
        text, other, *_ = sorted(weighed, key=weighed.__getitem__, reverse=True)
        is_named = group.chance >= _NAMED
        doubt = None if is_named and weighed[text] > _SURE * sum(weighed.values()) else other if is_named else ""
        if is_lower and text == "1" and doubt is None:
            # In many faces the two differ by a pixel.
            doubt = "L"
        for mark in group.marks:
            mark.text, mark.doubt = group.best if group.best.upper() == text else text, doubt


def _name_pictograms(marks: list[Mark], block: Sequence[Line], ink: Array) -> bool:
    """One kind alone is a blank. Among several, an empty box is one more."""
    kinds, is_sure = kinds_of([own_ink(mark, ink) for mark in marks])
    if len(set(kinds)) == 1:
        for mark in marks:
            mark.text = BLANK
        return False
    kind_of = dict(zip(marks, kinds))
    letters: dict[int, str] = {}
    taken = {mark.text.upper() for line in block for mark in line.marks}
    free = [letter for letter in ascii_uppercase if letter not in taken]
    for mark in (mark for line in block for mark in line.marks if mark in kind_of or mark.text == BLANK):
        mark.text = letters.setdefault(kind_of.get(mark, -1), free[len(letters) % len(free)])
        mark.doubt = None if is_sure else ""
    return True
