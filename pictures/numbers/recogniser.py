"""What a mark says, by the PP-OCR text recogniser that RapidOCR ships.

The network gives a chance for each character at each step along a line. Connectionist temporal classification (Graves
and others, 2006) turns those into a chance for each whole number, and so gives a cell its alternatives.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import groupby
from math import ceil

import cv2
import numpy as np
import onnxruntime

from solekey.pictures.arrays import Array
from solekey.pictures.cells.marks import InkMark

# The network takes lines 48 pixels high. It was trained on print that fills about two thirds of that.
PATCH_HEIGHT, PATCH_WIDTH, _PRINT_HEIGHT = 48, 72, 33
# It takes a step every 8 pixels, and its time goes by width.
_STEP, _NARROWEST = 8, 32
# Two digits are squeezed to this, which reads as well and takes a quarter less time.
_WIDEST_NUMBER = 32
# Pixels between marks that are read in one line, so that each has steps of its own.
_BETWEEN = 14
# Two digits that touch have under this share of their fullest column's ink between them. A 0 or a B has more.
_NECK = 0.25
# No codeword prints a small n. This keeps such a number unclear, for the words to confirm.
_N_IS_ELEVEN = 0.6
HIGHEST_NUMBER = 99
# What the network may call a digit that has no word round it.
_LOOKALIKES = ["0OoОо〇", "1lI|丨", "2", "3", "4", "5", "6", "7", "8", "9"]
# And what it may call a capital. Starters are capitals, so any upright stroke is I.
_AS_CAPITALS = {"l": "i", "|": "i", "工": "i", "丁": "t"}
# And a capital that is written by hand.
_AS_WRITTEN = _AS_CAPITALS | dict(zip("0125648/乙×√∠<十", "oizsgybizxvlct"))
# The signs of a sum, and what else the network may call its marks.
_SIGNS = "+×*/():?!#"
_IN_SUMS = {
    "十": "+",
    "＋": "+",
    "＊": "*",
    "（": "(",
    "）": ")",
    "？": "?",
    "：": ":",
    "工": "I",
    "丁": "T",
    "|": "I",
    "丨": "I",
    "Θ": "0",
    "θ": "0",
    "Ø": "0",
    "ø": "0",
}


def patch_of(mark: InkMark) -> Array:
    """The mark in the middle of a patch, at the size that the network reads best, with ink from 0 to 1."""
    box, height = mark.box, mark.height
    scale = min(_PRINT_HEIGHT / height, (PATCH_WIDTH - 8) / box.width)
    moments = cv2.moments(mark.ink)
    # The centre of mass moves less with noise than the box does.
    x = moments["m10"] / moments["m00"] if moments["m00"] else box.left
    y = moments["m01"] / moments["m00"] if moments["m00"] else box.top
    # But that of a 7 or an L is far from its middle.
    middle = (box.top + box.bottom - 1) / 2
    y = np.clip(y, middle - 0.12 * height, middle + 0.12 * height)
    matrix = np.array([[scale, 0, PATCH_WIDTH / 2 - x * scale], [0, scale, PATCH_HEIGHT / 2 - y * scale]])
    patch = cv2.warpAffine(mark.ink, matrix, (PATCH_WIDTH, PATCH_HEIGHT)).astype(np.float32)
    return np.asarray(patch / max(patch.max(), 1))


class Recogniser:
    def __init__(self) -> None:
        # Only the model is used, since RapidOCR's own pipeline would load much that is not needed here.
        model = str(files("rapidocr") / "models" / "PP-OCRv6_rec_small.onnx")
        options = onnxruntime.SessionOptions()
        # A patch is too small to share among threads, and spinning ones would slow a batch's other workers.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # Older releases for Windows take no notice of the variable that this package sets.
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        # The first class is the blank between characters, and the last a space.
        characters = ["", *self._session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
        classes = {character: index for index, character in enumerate(characters)}
        self._digits = [[classes[each] for each in alike if each in classes] for alike in _LOOKALIKES]
        # Latin, Greek and Cyrillic. The other classes are mostly Chinese.
        self._letters = {each: index for each, index in classes.items() if each.isalpha() and each < "\u0500"}
        # Those that have two upright strokes, as 11 has.
        self._capitals = [classes[each] for each in "HMNU"]
        self._classes = classes
        self._in_sums = {
            each: classes[each] for each in [*self._letters, *"0123456789", *_SIGNS, *_IN_SUMS] if each in classes
        }
        self._characters = characters

    def _chances(self, patch: Array, widest: int = PATCH_WIDTH) -> Array:
        """By step and class."""
        inked = np.flatnonzero(patch.max(axis=0) > 0.2)
        left, right = (inked[0], inked[-1] + 1) if len(inked) else (0, 1)
        ink = cv2.resize(patch[:, left:right], (min(right - left, widest), PATCH_HEIGHT), interpolation=cv2.INTER_AREA)
        width = max(ceil((ink.shape[1] + 8) / _STEP) * _STEP, _NARROWEST)
        return self._run(_centred(ink, width))

    def _run(self, line: Array) -> Array:
        # Dark print on light paper, from -1 to 1, in three colours.
        colours = np.repeat((1 - 2 * line)[None, None], 3, axis=1).astype(np.float32)
        chances: Array = self._session.run(None, {"x": colours})[0][0]
        return chances

    def numbers(self, patch: Array, one_digit_weight: float = 1) -> Array:
        """The chance of each number from 0 up. They add up to little if the patch shows something else."""
        chances = self._chances(patch, _WIDEST_NUMBER)
        numbers = self._numbers(chances, one_digit_weight)
        # In some typefaces two digits stand so close that 11 passes for an n, and 13 for a B.
        is_capital = chances[:, self._capitals].max() > 0.5
        if numbers.max() < 0.9 and not is_capital and (spaced := _spaced_out(patch)) is not None:
            again = self._numbers(self._chances(spaced), one_digit_weight=0)
            if again.max() > numbers.max():
                numbers = again
        if not is_capital:
            # Where they have run together, no gap can be put between them.
            as_n = _one_character(chances[:, 0] + chances[:, -1], chances[:, [self._classes["n"]]])[0]
            numbers[11] += as_n * _N_IS_ELEVEN * max(1 - numbers.sum(), 0)
        return numbers

    def _numbers(self, chances: Array, one_digit_weight: float) -> Array:
        blanks = chances[:, 0] + chances[:, -1]
        digits = np.stack([chances[:, classes].sum(axis=1) for classes in self._digits], axis=1)
        numbers = _two_characters(blanks, digits).ravel()
        # 7 may be printed as 07.
        numbers[:10] += one_digit_weight * _one_character(blanks, digits)
        return numbers

    def letters(self, patch: Array, with_digits: bool = True) -> dict[str, float]:
        """The chance of each letter, in lower case. `with_digits` takes a 0 for an O and a 1 for an I."""
        return self._as_letters(self._chances(patch), _AS_CAPITALS | ({"0": "o", "1": "i"} if with_digits else {}))

    def written(self, patch: Array, after: Array | None = None) -> dict[str, float]:
        """The same for a letter that is written by hand, alone or `after` the ink of another."""
        if after is None:
            return self._as_letters(self._chances(patch, _WIDEST_NUMBER), _AS_WRITTEN)
        inked = np.flatnonzero(patch.max(axis=0) > 0.2)
        chances = self._chances(np.hstack([after, patch[:, inked[0] :]]))
        # The steps up to the one that reads the first letter are left out.
        is_read = chances[:, 0] < 0.5
        first = chances[is_read.argmax()].argmax()
        end = is_read.argmax() + (chances[is_read.argmax() :].argmax(axis=1) == first).argmin()
        return self._as_letters(chances[end:], _AS_WRITTEN)

    def _as_letters(self, chances: Array, alike: dict[str, str]) -> dict[str, float]:
        shapes = self._letters | {each: self._classes[each] for each in alike}
        one = _one_character(chances[:, 0] + chances[:, -1], chances[:, list(shapes.values())])
        found: dict[str, float] = defaultdict(float)
        for shape, chance in zip(shapes, one.tolist()):
            found[alike.get(shape, shape.lower())] += chance
        return found

    def texts(self, patches: Sequence[Array]) -> list[dict[str, float]]:
        """For each, the chance of each letter, digit and sign, and of its likeliest text if letters have run together.

        They are read as one line. The network also reads print that is upside down, and alone a U may be its n.
        """
        widths = [ceil((patch.shape[1] + _BETWEEN) / _STEP) * _STEP for patch in patches]
        line = np.hstack([_centred(patch, width) for patch, width in zip(patches, widths)])
        parts = np.split(self._run(line), np.cumsum(widths)[:-1] // _STEP)
        return [self._texts(chances, patch.shape[1]) for chances, patch in zip(parts, patches)]

    def _texts(self, chances: Array, width: int) -> dict[str, float]:
        one = _one_character(chances[:, 0] + chances[:, -1], chances[:, list(self._in_sums.values())])
        found: dict[str, float] = defaultdict(float)
        for shape, chance in zip(self._in_sums, one.tolist()):
            found[_IN_SUMS.get(shape, shape)] += chance
        several = [each for each in self._likeliest(chances) if each[0] != " "]
        text = "".join(character for character, _ in several)
        if len(text) > 1 and text.isascii() and width > 0.4 * len(text) * _PRINT_HEIGHT:
            found[text] = min(chance for _, chance in several)
        return found

    def line(self, strip: Array) -> list[tuple[str, float]]:
        """Each character of a line of text, with its chance."""
        return self._likeliest(self._chances(strip, strip.shape[1]))

    def _likeliest(self, chances: Array) -> list[tuple[str, float]]:
        """The best class at each step, less blanks and repeats."""
        steps = zip(chances.argmax(axis=1).tolist(), chances.max(axis=1).tolist())
        runs = groupby(steps, key=lambda step: step[0])
        return [(self._characters[best], max(chance for _, chance in run)) for best, run in runs if best]


def _centred(ink: Array, width: int) -> Array:
    spare = width - ink.shape[1]
    return np.pad(ink, ((0, 0), (spare // 2, spare - spare // 2)))


def _spaced_out(patch: Array) -> Array | None:
    """With a wide gap between its halves, if they are close and each is as tall as a digit."""
    inked = np.flatnonzero(patch.max(axis=0) > 0.5)
    if not len(inked) or not 0.6 < (width := inked[-1] - inked[0]) / _PRINT_HEIGHT < 1.15:
        return None
    columns = patch.sum(axis=0)
    start = inked[0] + round(0.3 * width)
    cut = start + columns[start : inked[0] + round(0.7 * width)].argmin()
    heights = [(half.max(axis=1) > 0.5).sum() for half in np.hsplit(patch, [cut])]
    if columns[cut] > _NECK * columns.max() or min(heights) < 0.85 * _PRINT_HEIGHT:
        return None
    return np.insert(patch, [cut] * 2 * _STEP, 0, axis=1)


def _one_character(blanks: Array, characters: Array) -> Array:
    """The chance that a line is each single character, which may last for several steps."""
    before = 1.0
    within, after = np.zeros((2, characters.shape[1]))
    for blank, chances in zip(blanks, characters):
        after = (after + within) * blank
        within = (within + before) * chances
        before *= blank
    return np.asarray(within + after)


def _two_characters(blanks: Array, characters: Array) -> Array:
    """The chance that a line is each pair of characters."""
    count = characters.shape[1]
    before = 1.0
    in_first, after_first = np.zeros(count), np.zeros(count)
    in_second, after_second = np.zeros((count, count)), np.zeros((count, count))
    # The same character twice needs a blank between.
    differ = 1 - np.eye(count)
    for blank, chances in zip(blanks, characters):
        after_second = (after_second + in_second) * blank
        in_second = (in_second + after_first[:, None] + in_first[:, None] * differ) * chances
        after_first = (after_first + in_first) * blank
        in_first = (in_first + before) * chances
        before *= blank
    return in_second + after_second


recogniser = cache(Recogniser)
