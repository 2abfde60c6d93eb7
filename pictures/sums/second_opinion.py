"""Letters and digits that look alike are grouped, and the text recogniser has its say on each group."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.sums.cutting import ZOOM, ink_of_marks
from solekey.pictures.sums.finding import Sum
from solekey.pictures.sums.ink import strength
from solekey.pictures.sums.likeness import likeness_of
from solekey.pictures.sums.marks import Mark
from solekey.pictures.sums.network import FOREIGN, MARKS
from solekey.pictures.sums.recogniser import PATCH_HEIGHT, PRINT_HEIGHT, recogniser

# Marks whose patches correlate more than this are the same. An O and a Q come close to it.
_TWINS = 0.99
# In heights of a capital: how much their widths may differ. Thin arms count for little, so a T correlates with an I.
_AS_WIDE = 0.15
# The least that the recogniser's chance for a name counts as, since it too is sometimes sure and wrong.
_NEVER = 0.003
# What it cannot tell apart with no word round them. It knows the two cases of any letter no better.
LOOKALIKES = ("oO0", "Il1")


def check_print(marks: Sequence[Mark], seen: Sum) -> None:
    """Makes the `names` of each what the two networks together say of its group."""
    if not marks:
        return
    inks = ink_of_marks(marks, seen)
    widths = np.array([mark.width for mark in marks])
    are_as_wide = np.abs(widths[:, np.newaxis] - widths) < _AS_WIDE * seen.size
    groups = list(_groups((likeness_of(marks, seen) > _TWINS) & are_as_wide))
    patches = [_patch([inks[each] for each in group], marks[group[0]], seen.size) for group in groups]
    for group, opinion in zip(groups, recogniser().texts(patches)):
        # Twins are not independent witnesses, so the mean of their logarithms is taken and not the sum.
        own = np.exp(np.log(np.array([list(marks[each].names.values()) for each in group]) + 1e-9).mean(axis=0))
        both = _together(dict(zip(MARKS, own.tolist())), opinion)
        for each in group:
            marks[each].names = both


def _groups(is_alike: Array) -> Iterator[list[int]]:
    np.fill_diagonal(is_alike, True)
    is_left = np.ones(len(is_alike), bool)
    for index in np.argsort(-is_alike.sum(axis=1)):
        if is_left[index]:
            yield np.flatnonzero(is_alike[index] & is_left).tolist()
            is_left &= ~is_alike[index]


def _patch(inks: Sequence[Array], mark: Mark, size: float) -> Array:
    """Their mean, as it would stand in a line of print."""
    scale = min(PRINT_HEIGHT / size / ZOOM, PATCH_HEIGHT / len(inks[0]))
    height, width = (max(round(scale * side), 2) for side in inks[0].shape[:2])
    mean = np.mean([cv2.resize(strength(ink), (width, height), interpolation=cv2.INTER_AREA) for ink in inks], axis=0)
    drop = ZOOM * scale * ((mark.box[1] + mark.box[3]) / 2 - mark.y)
    top = int(np.clip(round((PATCH_HEIGHT - height) / 2 + drop), 0, PATCH_HEIGHT - height))
    patch = np.pad(mean / max(np.percentile(mean, 97), 1), ((top, PATCH_HEIGHT - top - height), (0, 0)))
    return np.asarray(patch.clip(0, 1))


def _together(own: dict[str, float], opinion: dict[str, float]) -> dict[str, float]:
    """The recogniser says only which letter or digit it is, and not whether it is one."""
    weights: dict[str, float] = {}
    for name, chance in own.items():
        if name == FOREIGN:
            weights |= {letter: 0.3 * chance * its for letter, its in opinion.items() if not letter.isascii()}
        elif name.isalnum():
            alike = next((each for each in LOOKALIKES if name in each), {name.lower(), name.upper()})
            weights[name] = chance * (_NEVER + sum(opinion.get(each, 0) for each in alike))
    share = sum(own[name] for name in own if name.isalnum()) / sum(own.values()) / sum(weights.values())
    others = {name: chance / sum(own.values()) for name, chance in own.items() if not name.isalnum()}
    return others | {name: share * weight for name, weight in weights.items()}
