"""Letters as hands write them: from strokes with a shaky pen, or from a handwriting font that is bent out of shape."""

import random
from functools import cache
from pathlib import Path
from random import gauss, uniform

import cv2
import numpy as np
from skimage.morphology import skeletonize

from solekey.pictures.arrays import Array
from training.chance import sometimes
from training.glyphs import Typefaces, glyph

# A letter is drawn in the middle of a square of this side, this high.
SIDE, HEIGHT = 96, 56
# Commas part the ways to write a capital, and spaces its strokes. Each pair of digits is a point, x then y, in a box
# from 0 to 8. A ~ rounds the stroke, and a + joins it to the one before.
_WAYS = {
    "A": "084088 1575, 4008 4088 0484, ~08124060 +6078 1575, 084078 +7815 +1585, ~0811407188 1575, 085068 0684",
    "B": "1018 ~10707334 +~34858818, 1018 +~1810606334 +~34858828, 2027 ~01407144 +~4485671808, "
         "1118 ~20716334 +~34857828, 2018 ~11607224 +~24747618",
    "C": "~7140020648 +~487886, ~702004185887, ~625011062887, ~60110528 +~285886, ~525021071878",
    "D": "1018 ~1061846718, 2127 ~00608477 +~773808, 1018 +~1811508286 +~865828, 1118 ~00518608, 1117 ~10708418, "
         "2218 ~20717518",
    "E": "70101878 1464, 1018 1070 1454 1887, ~10061887 1070 1464, ~71301234 +~34061877, 101878 2180 2474, "
         "1007 1170 1463 0787",
    "F": "701018 1464, 1018 1080 1454, 2118 0180 0464, ~70201118 1464",
    "G": "~71300206388785 458588, ~70200418588674 +7444, ~601105285774 4484 7478, ~6020042868 +~687544, "
         "~70200416 +~165673 +7378, ~601106387775 3584, ~60120738 +~386544 4484 6468",
    "H": "1018 7078 1474, 1018 7078 0583, 1018 +181574 +7470 +7078, 1108 7068 1464",
    "I": "4048, 4048, 4048, 4048 1070 1878, 4048 2060 2868, 4048 0180 0887, ~504338",
    "J": "~6066582816 3080, ~6066582816, ~5056482705 0080, ~60675818 2180, ~50566828 +~280604",
    "K": "1018 701478, 1018 7015 3378, 1018 ~60431424 +~245778, 1018 712588, 1018 ~601516 +~164687, "
         "2018 6015 +1586, 1018 ~5024 +~245688",
    "L": "101878, 201887, ~10161828 +2878, 2008 +~083787, 3018 +1886",
    "M": "0810457088, 0820486088, 1018 10447078, ~081030 +~304145 +~456070 +7088, 0800438088, "
         "1018 ~13304146 ~43607178, ~0820 +~2036 +~3660 +6078",
    "N": "18107870, 1018 106880, 08206880, 1810 +~10476878 +7880, ~0811 +~114768 +~688470",
    "O": "~4011041748778471 +~714030, ~50110528678461 +~614021, ~40020648868250, ~3112062877836020",
    "P": "1018 ~1070826414, 2128 ~01508264 +6425, 1018 +~18115072 +~726414, 2018 ~1060734515",
    "Q": "~401104174877847130 5588, ~4011042767746130 4588, ~50110538778360 3688, "
         "~401104163767746130 ~3657 +~576888",
    "R": "1018 ~1070726414 2478, 1018 ~10707324 +2488, 1018 +~181150725424 +2478, 2128 ~01507254 +5424 +~245788, "
         "1018 ~11507215 +~154787, 2118 ~02407225 +2586, 1008 ~10606215 +~154677",
    "S": "~7130021344757728 +~2807, ~70201234 +~34765818, ~6130122364766818, ~702012 +~127476 +~764807, "
         "~60210344 +~44867718",
    "T": "0080 4048, 0180 4148, 0080 5038, 1070 4148",
    "U": "~101628687670, ~101628577470 +7078, ~1007388680, ~10172868 +~687570 +~707788, ~201628 +~285661 +~6188",
    "V": "004880, 103880, ~0025 +2548 +~485380, 014870",
    "W": "0028436880, 0028406880, ~0006283744 +~4457688680, 0118456870, ~0018 +~1844 +~4458 +~587480",
    "X": "1078 7018, 0088 7018, 1177 8008, ~104478 ~703418, 2068 8117",
    "Y": "1044 7038, 104470 4448, ~1013447270 +7058, ~10134470 +~70675818, 0034 8028, 1145 7028",
    "Z": "10701878, 10701878 2464, 01701887, ~114070 +7018 +~184788",
}  # fmt: skip


class Hands:
    def __init__(self, hands: Typefaces, faces: Typefaces) -> None:
        self._hands, self._faces = hands, faces

    def write(self, character: str, pen: float, is_scribbled_out: bool = False) -> Array:
        """Its ink from 0 to 255, cut close. `pen` is the width of the line, as a share of the letter's height."""
        shake = uniform(1.3, 3.5)
        if character in _WAYS and sometimes(0.45):
            ink, shake = _from_strokes(character, pen), uniform(0, 3)
        elif not character.isascii() and sometimes(0.5):
            # Few handwriting fonts have it.
            ink = _in_another_pen(self._faces.choose(character), character, pen)
        elif sometimes(0.5):
            ink = _in_another_pen(self._hands.choose(character), character, pen)
        else:
            ink = _in_own_pen(self._hands.choose(character), character)
        ink = _bent(ink, shake)
        if sometimes(0.06):
            # Gone over twice.
            ink = np.maximum(ink, np.roll(ink, (random.randint(-3, 3), random.randint(-3, 3)), (0, 1)))
        if is_scribbled_out:
            ink = np.maximum(ink, _scribble(pen))
        left, top, width, height = cv2.boundingRect(ink)
        # A hairline may leave no skeleton.
        return ink[top : top + height, left : left + width] if height else self.write(character, pen)


def _from_strokes(capital: str, pen: float) -> Array:
    shake, is_lifted = uniform(0.12, 0.42), sometimes(0.85)
    size = np.array([uniform(0.55, 1), 1]) * HEIGHT / 8
    lines: list[Array] = []
    for stroke in random.choice(_WAYS[capital].split(",")).split():
        points = np.reshape([int(digit) + gauss(0, shake) for digit in stroke.lstrip("+~")], (-1, 2))
        if stroke[0] == "+":
            points[0] = lines[-1][-1]
        lines.append(_rounded(points) if "~" in stroke else points)
    ink = np.zeros((SIDE, SIDE), np.uint8)
    lines = [(16 * ((line - 4) * size + SIDE / 2)).astype(np.int32) for line in lines]
    width = max(round(pen * HEIGHT) - 1, 1)
    if not is_lifted:
        cv2.polylines(ink, [np.vstack(lines)], False, random.randint(30, 130), max(width // 2, 1), cv2.LINE_AA, 4)
    cv2.polylines(ink, lines, False, 255, width, cv2.LINE_AA, 4)
    return ink


def _rounded(points: Array) -> Array:
    """Chaikin's corner cutting."""
    for _ in range(2):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
        points = np.vstack([points[0], cuts.reshape(-1, 2), points[-1]])
    return points


def _scribble(pen: float) -> Array:
    """Strokes from side to side: a few slashes, or a zigzag."""
    count = random.choice([2, 3, 4, random.randint(5, 16)])
    across = np.where(np.arange(count) % 2, 16, SIDE - 16) + np.random.normal(0, 5, count)
    down = np.linspace(22, SIDE - 22, count) + np.random.normal(0, 6, count)
    points = np.stack(random.choice([(across, down), (across, down), (down, across)]), axis=1).astype(np.int32)
    return cv2.polylines(np.zeros((SIDE, SIDE), np.uint8), [points], False, 255, round(pen * HEIGHT) + 1, cv2.LINE_AA)


@cache
def _in_own_pen(font: Path, letter: str) -> Array:
    ink, _ = glyph(font, letter)
    scale = min(HEIGHT / len(ink), 1.4 * HEIGHT / ink.shape[1])
    ink = cv2.resize(ink, (max(round(scale * ink.shape[1]), 1), round(scale * len(ink))), interpolation=cv2.INTER_AREA)
    return np.pad(ink, [((SIDE - side) // 2, (SIDE - side + 1) // 2) for side in ink.shape])


@cache
def _distances(font: Path, letter: str) -> Array:
    """From the middle of the nearest stroke."""
    skeleton = skeletonize(_in_own_pen(font, letter) > 90)
    distances = cv2.distanceTransform(np.uint8(~skeleton), cv2.DIST_L2, 3).clip(max=SIDE)
    return cv2.GaussianBlur(distances, (3, 3), 0.6).astype(np.float16)


def _in_another_pen(font: Path, letter: str, pen: float) -> Array:
    return np.uint8(255 * np.clip(pen * HEIGHT / 2 + 0.9 - _distances(font, letter).astype(np.float32), 0, 1))


def _bent(ink: Array, strength: float) -> Array:
    """No hand writes a letter twice alike. `strength` is about how far a point moves, in pixels."""
    shifts = np.random.normal(0, strength, (*[random.randint(3, 5)] * 2, 2)).astype(np.float32)
    places = np.indices((SIDE, SIDE), np.float32)[::-1].transpose(1, 2, 0)
    sources = places + cv2.resize(shifts, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    slant, turn = gauss(0.05, 0.14), gauss(0, 0.09)
    matrix = np.array([[1, turn - slant, 0], [-turn, 1, 0]])
    matrix[:, 2] = SIDE / 2 * (1 - matrix.sum(axis=1))
    return cv2.warpAffine(cv2.remap(ink, sources, None, cv2.INTER_LINEAR), matrix, (SIDE, SIDE))
