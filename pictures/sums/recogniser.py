"""What the marks of a sum and the prose round it say, by the PP-OCR text recogniser that RapidOCR ships.

The network gives a chance for each character at each step along a line. Connectionist temporal classification (Graves
and others, 2006) turns those into a chance for each reading of a mark, and so gives it alternatives.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from math import ceil
from string import digits

import numpy as np

from solekey.pictures.arrays import Array
from solekey.pictures.networks import load

# The network takes lines 48 pixels high. It was trained on print that fills about two thirds of that.
PATCH_HEIGHT, PRINT_HEIGHT = 48, 30
# It takes a step every 8 pixels, and its time goes by width.
_STEP, _NARROWEST = 8, 32
# Pixels between marks that are read in one line, so that each has steps of its own.
_BETWEEN = 14
# What else the network may call a letter or a digit that stands alone.
_LIKE = {"工": "I", "丁": "T", "|": "I", "丨": "I", "Θ": "0", "θ": "0", "Ø": "0", "ø": "0"}


class Recogniser:
    def __init__(self) -> None:
        # Only the model is used, since RapidOCR's own pipeline would load much that is not needed here.
        self._session = load(files("rapidocr") / "models" / "PP-OCRv6_rec_small.onnx")
        # The first class is the blank between characters, and the last a space.
        characters = ["", *self._session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        classes = {character: index for index, character in enumerate(characters)}
        # Latin, Greek and Cyrillic. The other classes are mostly Chinese.
        letters = [each for each in classes if each.isalpha() and each < "\u0500"]
        self._in_sums = {each: classes[each] for each in [*letters, *digits, *_LIKE] if each in classes}
        self._characters = characters

    def _run(self, line: Array) -> Array:
        # Dark print on light paper, from -1 to 1, in three colours.
        colours = np.repeat((1 - 2 * line)[None, None], 3, axis=1).astype(np.float32)
        chances: Array = self._session.run(None, {"x": colours})[0][0]
        return chances

    def texts(self, patches: Sequence[Array]) -> list[dict[str, float]]:
        """For each, the chance of each letter and digit.

        They are read as one line. The network also reads print that is upside down, and alone a U may be its n.
        """
        widths = [ceil((patch.shape[1] + _BETWEEN) / _STEP) * _STEP for patch in patches]
        line = np.hstack([_centred(patch, width) for patch, width in zip(patches, widths)])
        parts = np.split(self._run(line), np.cumsum(widths)[:-1] // _STEP)
        return list(map(self._texts, parts))

    def _texts(self, chances: Array) -> dict[str, float]:
        one = _one_character(chances[:, 0] + chances[:, -1], chances[:, list(self._in_sums.values())])
        found: dict[str, float] = defaultdict(float)
        for shape, chance in zip(self._in_sums, one.tolist()):
            found[_LIKE.get(shape, shape)] += chance
        return found

    def line(self, strip: Array) -> list[tuple[str, float]]:
        """Each character of a line of text, with its chance."""
        inked = np.flatnonzero(strip.max(axis=0) > 0.2)
        ink = strip[:, inked[0] : inked[-1] + 1] if len(inked) else strip[:, :1]
        width = max(ceil((ink.shape[1] + 8) / _STEP) * _STEP, _NARROWEST)
        return self._likeliest(self._run(_centred(ink, width)))

    def _likeliest(self, chances: Array) -> list[tuple[str, float]]:
        """The best class at each step, less blanks and repeats."""
        steps = zip(chances.argmax(axis=1).tolist(), chances.max(axis=1).tolist())
        runs = groupby(steps, key=lambda step: step[0])
        return [(self._characters[best], max(chance for _, chance in run)) for best, run in runs if best]


def _centred(ink: Array, width: int) -> Array:
    spare = width - ink.shape[1]
    return np.pad(ink, ((0, 0), (spare // 2, spare - spare // 2)))


def _one_character(blanks: Array, characters: Array) -> Array:
    """The chance that a line is each single character, which may last for several steps."""
    before = 1.0
    within, after = np.zeros((2, characters.shape[1]))
    for blank, chances in zip(blanks, characters):
        after = (after + within) * blank
        within = (within + before) * chances
        before *= blank
    return np.asarray(within + after)


recogniser = cache(Recogniser)
