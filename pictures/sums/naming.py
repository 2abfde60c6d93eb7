"""Says what each mark of a block is. Marks that look alike are grouped, and each group is recognised once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from statistics import median

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.ink import strength
from solekey.pictures.sums.lines import Line
from solekey.pictures.sums.marks import BLANK, Mark, own_ink
from solekey.pictures.sums.pictograms import kinds_of, letter_pictograms, likeness_of
from solekey.pictures.sums.recogniser import PATCH_HEIGHT, recogniser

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

    @cached_property
    def aspect(self) -> float:
        return median(mark.width / mark.height for mark in self.marks)

    @property
    def best(self) -> str:
        return max(self.chances, key=self.chances.__getitem__)

    @property
    def chance(self) -> float:
        """That of its likeliest shape. The recogniser may take any round blob for a 0."""
        if self.marks[0].is_solid and self.best != "*":
            return 0
        alike = next((each for each in _LOOKALIKES if self.best in each), {self.best.lower(), self.best.upper()})
        return sum(self.chances.get(text, 0) for text in alike)


def name_marks(block: Sequence[Line], ink: Array) -> bool:
    """Fills in the `text` and `doubt` of each. Returns whether pictograms were given letters."""
    groups = _groups(block, ink)
    if not groups:
        return False
    for group, chances in zip(groups, recogniser().texts([_patch(group, ink) for group in groups])):
        group.chances = chances
    _name_asterisks(groups)
    unnamed = [group for group in groups if group.chance < _NAMED]
    lettered = [group for group in groups if group not in unnamed and group.best.isalpha()]
    remainder = block[-1].marks[0] if len(block) > 4 and len(block[-1].marks) == 1 else None
    if _count(unnamed) <= 0.4 * _count(lettered):
        _name_print(groups, remainder)
        return False
    marks = [mark for group in unnamed for mark in group.marks]
    inks = [own_ink(mark, ink) for mark in marks]
    is_coloured = np.ptp(inks[0].sum(axis=(0, 1))) > 0.5 * np.abs(inks[0].sum(axis=(0, 1))).max()
    if len(set(kinds_of(inks)[0])) == 1 and not (is_coloured and marks[0].is_solid):
        # One kind of star or shape alone is a blank, as it is in text, and an emoji is not.
        _name_print([group for group in groups if group not in unnamed], remainder)
        for mark in marks:
            mark.text = BLANK
        return False
    # The recogniser has a name for many a pictogram, so in their company only what is plainly print is believed.
    for group in filter(_is_plainly_print, groups):
        for mark in group.marks:
            mark.text = "×" if group.best in "xX" else group.best
    letter_pictograms(block, ink)
    return True


def _name_asterisks(groups: Sequence[_Group]) -> None:
    """Blur leaves little of one but that it is round, and smaller than a digit. A pictogram is as tall."""
    tallest = max((group.height for group in groups if group.best.isalnum() and group.chance > _SURE), default=0)
    for group in groups:
        is_like_one = group.height < 0.75 * tallest and 0.7 < group.aspect < 1.4
        if is_like_one and group.chance < 0.5 and group.best not in "+×":
            group.chances = {"*": 1, "+": 0}


def _is_plainly_print(group: _Group) -> bool:
    if group.best in "23456789":
        return group.chance > 0.98
    if group.best in "/()":
        return group.chance > _NAMED and group.aspect < 0.6
    # A sign is smaller than the pictograms, some of which are crosses and stars.
    return group.best in "+×xX*:" and group.chance > _NAMED and group.height < _SHORT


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


def _name_print(groups: Sequence[_Group], remainder: Mark | None) -> None:
    """What the other marks are makes a letter or a digit the likelier, and an l or an I."""

    def count(texts: str) -> int:
        return _count([group for group in groups if len(group.best) == 1 and group.best in texts])

    digits, letters = count("23456789"), count("ABCDEFGHJKMNPQRSTUVWYZabcdefghjkmnpqrstuvwyz")
    share = float(np.clip((digits + 1) / (digits + letters + 2), 0.05, 0.95)) if letters else 0.95
    is_lower = count("abdefghnqrt") > count("ABDEFGHNQRT")
    widest_o = max((group.aspect for group in groups if group.best in ("O", "0")), default=0)
    for group in groups:
        # A 0 is narrower than an O, and is what a division usually leaves.
        is_likely_zero = group.best in ("O", "0") and (group.aspect < 0.86 * widest_o or group.marks == [remainder])
        weights = _weighed(group, 0.98 if is_likely_zero else share, is_lower)
        text, other, *_ = sorted(weights, key=weights.__getitem__, reverse=True)
        doubt = None if weights[text] > _SURE * sum(weights.values()) else other
        if group.chance < _NAMED:
            doubt = ""
        elif is_lower and text == "1":
            # In many faces the two differ by a pixel.
            doubt = "l"
        if group.best.upper() == text:
            # Its case is kept, since that tells prose from the puzzle.
            text = group.best
        for mark in group.marks:
            mark.text, mark.doubt = text, doubt


def _weighed(group: _Group, share_of_digits: float, is_lower: bool) -> dict[str, float]:
    """How likely each text is, in capitals."""
    same = {"I": "l"} if is_lower else {"l": "I"}
    if not is_lower and group.height < _SHORT:
        same |= {"x": "×", "X": "×"}
    if group.marks[0].fill > 0.85:
        # A plain bar, where a 1 has a flag.
        same["1"] = "l" if is_lower else "I"
    weights: dict[str, float] = defaultdict(float)
    for shape, chance in group.chances.items():
        text = same.get(shape, shape)
        if text.isdigit():
            chance *= share_of_digits
        elif text.isalpha():
            chance *= (1 - share_of_digits) * (1 if text.isascii() else 0.1)
        else:
            chance *= 0.5
        weights[text.upper()] += chance
    return weights
