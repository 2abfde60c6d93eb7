"""Which letter a printed capital is, by the recogniser and by its shape. The language is not known yet."""

from collections.abc import Sequence

import numpy as np

from solekey.model.sighting import UNREAD, SeenCell
from solekey.pictures.cells.marks import InkMark
from solekey.pictures.numbers.recogniser import patch_of, recogniser
from solekey.pictures.starters.glyphs import ACCENTED, CYRILLIC, LETTERS, likenesses

# What the recogniser must make of a mark for it to be a letter. It often takes a lone J or L for a bracket.
_IS_LETTER, _IS_HOOK = 0.5, 0.1
# Under this chance for its choice, it gives way to a letter whose shape is liker by this much.
_IS_SURE, _FAR = 0.9, 0.15
# Capitals of Latin, Cyrillic and Greek that look the same, in lower case.
_SAME_SHAPES = ("aаα", "bвβ", "cс", "eеε", "hнη", "kкκ", "mмμ", "oоο", "pрρ", "tтτ", "xхχ", "yуυ", "iι", "nν", "zζ")
# A tail or a serif that is faint, or runs into the line under it, is easily lost or imagined.
_BUT_FOR_A_TAIL = {"i": "j", "j": "i", "o": "q", "q": "o", "t": "i"}
# A capital's likeness to its own model is 0.87 or more in sans-serif type, and from 0.63 with serifs.
_GOOD_LIKENESS, _SOME_LIKENESS = 0.8, 0.55
# Letters whose likenesses differ by less are not told apart, however good the print.
_CLOSE = 0.05
# The share of an Å's height that its ring takes.
_RING = 0.21


def without_ring(mark: InkMark) -> InkMark:
    """Many typefaces join the ring of Å to its A. It is left out of the box, to be as tall as the other capitals."""
    letter, likeness = next(iter(likenesses(mark.ink).items()))
    if letter not in "åä" or likeness < _SOME_LIKENESS:
        return mark
    box = mark.box._replace(top=mark.box.top + round(_RING * mark.box.height))
    return mark._replace(box=box, height=box.height)


def is_no_digit(mark: InkMark) -> bool:
    """Whether the recogniser takes it for a letter, and not for a digit. By shape alone, an 8 passes for a B."""
    return sum(recogniser().letters(patch_of(mark), with_digits=False).values()) > _IS_LETTER


def read_capitals(copies: Sequence[InkMark]) -> list[SeenCell | None]:
    """From marks that look the same but for their accents. None for one that is nothing like a letter."""
    shapes = _recognised(copies)
    return [_capital(mark, shapes) for mark in copies]


def _capital(mark: InkMark, shapes: str) -> SeenCell | None:
    like = likenesses(mark.ink if mark.accent is None else np.maximum(mark.ink, mark.accent))
    if not shapes:
        near = _likest(like, LETTERS)
        if like[near[0]] < _SOME_LIKENESS:
            return None
        return SeenCell(letters=same_shapes(near[0]) if like[near[0]] >= _GOOD_LIKENESS else UNREAD, lookalikes=near)

    family = next((plain + forms for plain, forms in ACCENTED.items() if shapes[0] in plain + forms), shapes[0])
    forms = sorted(family, key=lambda letter: -like.get(letter, 0))
    if not forms[0].isascii() and like.get(forms[0], 0) >= _GOOD_LIKENESS:
        # An accent may be missed, or taken for another, but one that is plainly there is there.
        forms = [letter for letter in forms if not letter.isascii() or like[letter] > like[forms[0]] - _CLOSE]
    cyrillic = _likest(like, CYRILLIC)
    # The recogniser is sure that Д is A, and that Ш is E.
    is_cyrillic = like[cyrillic[0]] >= max(_GOOD_LIKENESS, like.get(forms[0], 0) + _CLOSE)
    letters = cyrillic[0] if is_cyrillic and cyrillic[0] not in "".join(_SAME_SHAPES) else same_shapes(forms[0])
    return SeenCell(letters=letters, lookalikes="".join(forms) + _BUT_FOR_A_TAIL.get(forms[0], "") + cyrillic)


def _recognised(copies: Sequence[InkMark]) -> str:
    """The letter with those of the same shape. Empty if it is no letter."""
    chances = recogniser().letters(np.mean([patch_of(mark) for mark in copies], axis=0))
    best = max(chances, key=chances.__getitem__)
    like = likenesses(copies[0].ink)
    likest = next(iter(like))
    # It may think a plain L likelier to be an F.
    is_far_liker = like[likest] >= max(_GOOD_LIKENESS, like.get(best, 0) + _FAR)
    if _IS_HOOK < chances[best] < _IS_SURE and is_far_liker and likest.isascii():
        return same_shapes(likest)
    shapes = same_shapes(best)
    least = _IS_HOOK if best in "jl" else _IS_LETTER
    return shapes if sum(chances.get(letter, 0) for letter in shapes) > least else ""


def same_shapes(letter: str) -> str:
    return next((shapes for shapes in _SAME_SHAPES if letter in shapes), letter)


def _likest(like: dict[str, float], letters: str) -> str:
    """The likest of these letters, and its rivals. The poorer the match, the more of those there are."""
    best = max(like[letter] for letter in letters)
    return "".join(letter for letter in like if letter in letters and like[letter] >= best - max(_CLOSE, 1 - best))
