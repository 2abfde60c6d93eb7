"""The lines of prose on a page, which the recogniser reads whole."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from solekey.model.seen_text import Doubt, SeenLine
from solekey.pictures.arrays import Array
from solekey.pictures.sums.finding import View, bounds, corners_of
from solekey.pictures.sums.ink import strength
from solekey.pictures.sums.network import STEP
from solekey.pictures.sums.recogniser import PATCH_HEIGHT, recogniser

# The recogniser's chance for a character, under which it is in doubt.
_SURE = 0.9
# In heights of a capital: the band that the network marks along a line, and the strip that is read, with its ends.
BAND, _STRIP, _ENDS = 0.75, 1.9, 0.35
# In a sans-serif face, an l among capitals is an I. So is one alone, in a line that has a word in capitals.
_L_AMONG_CAPITALS = re.compile(r"\b(?=\w*[A-Z]\w*[A-Z])[A-Zl]+\b|(?<=[-+×=] )[A-Zl]*[A-Z][A-Zl]*\b|\bl\b(?=.*[A-Z]{2})")
_DIGIT_AMONG_CAPITALS, _LETTER_LIKE = re.compile(r"\b(?=\w*[A-Z]{2})(?=\w*[01])[A-Z01]+\b"), {"0": "O", "1": "I"}
# The recogniser may miss the space where the type changes.
_LOST_SPACE = re.compile(r"(?<=[A-Z]{2})(?=[a-z]{2})|(?<=[a-z]{2})(?=[A-Z]{2})")


class Strip(NamedTuple):
    """A line that is not read yet."""

    view: View

    @property
    def box(self) -> tuple[int, int, int, int]:
        width, height = self.view.size
        left, top, right, bottom = bounds(self.view.to_page(corners_of((0, height / 4, width, 3 * height / 4))))
        return round(left), round(top), round(right), round(bottom)

    @property
    def length(self) -> float:
        """About how many characters it has."""
        return self.view.size[0] / (0.7 * PATCH_HEIGHT / _STRIP)


def strips_in(view: View, chances: Array) -> Iterator[Strip]:
    """`chances` is a map of the view's prose."""
    count, lines, boxes, _ = cv2.connectedComponentsWithStats((chances > 0.5).view(np.uint8))
    for label in range(1, count):
        left, top, width, height, _ = boxes[label] + (0, -1, 0, 2, 0)
        window = np.s_[max(top, 0) : top + height, left : left + width]
        near = cv2.dilate((lines[window] == label).view(np.uint8), np.ones((3, 1), np.uint8))
        weights = (chances[window] * near).astype(float)
        size = STEP * np.percentile(weights.sum(axis=0), 60) / BAND
        if STEP * width > max(2 * size, STEP):
            moments = cv2.moments(weights)
            slope = moments["mu11"] / moments["mu20"]
            y = moments["m01"] / moments["m00"] + slope * (width / 2 - 0.5 - moments["m10"] / moments["m00"])
            yield _strip(view, (STEP * (left + width / 2), STEP * (max(top, 0) + y + 0.5)), STEP * width, size, slope)


def _strip(view: View, middle: tuple[float, float], length: float, size: float, slope: float) -> Strip:
    scale = PATCH_HEIGHT / (_STRIP * size)
    width = round(scale * (length * np.hypot(1, slope) + 2 * _ENDS * size))
    matrix = cv2.getRotationMatrix2D(middle, np.degrees(np.arctan(slope)), scale)
    matrix[:, 2] += np.array([width, PATCH_HEIGHT]) / 2 - middle
    return Strip(View(view.page, matrix @ np.vstack([view.matrix, (0, 0, 1)]), (width, PATCH_HEIGHT)))


def read_prose(strip: Strip) -> SeenLine:
    colours = strip.view.colours().astype(np.float32)
    ink: Array = strength(colours - np.median(colours, axis=(0, 1)).astype(np.float32))
    characters = recogniser().line(ink / max(ink.max(), 1))
    text = "".join(each for each, _ in characters)
    doubts = [
        Doubt(word[0], text[place], "")
        for word in re.finditer(r"\w+", text)
        for place in range(*word.span())
        if characters[place][1] < _SURE
    ]
    return SeenLine(text, strip.box, tuple(doubts))


def tidied(line: SeenLine) -> SeenLine:
    """With the look-alikes that its words call for."""
    text = _LOST_SPACE.sub(" ", _L_AMONG_CAPITALS.sub(lambda word: word[0].replace("l", "I"), line.text)).strip()
    doubts = list(line.doubts)
    for word in _DIGIT_AMONG_CAPITALS.findall(text):
        letters = word.translate(str.maketrans(_LETTER_LIKE))
        doubts += [Doubt(letters, letter, digit) for digit, letter in _LETTER_LIKE.items() if digit in word]
        text = text.replace(word, letters)
    return line._replace(text=text, doubts=tuple(doubts))
