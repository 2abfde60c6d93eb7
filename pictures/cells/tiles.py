"""Each place of a lattice cut out and straightened, and the ink on it told from paper and shadow."""

from typing import NamedTuple

import cv2
import numpy as np

from solekey.pictures.arrays import Array, Image
from solekey.pictures.cells.lattices import Lattice, in_cells

# Pixels along a straightened cell, at which the smallest printed numbers are 12 high; and round it, to show its lines.
CELL, MARGIN = 80, 8
TILE = CELL + 2 * MARGIN
# The box in a tile that a letter may fill without touching a line.
CLEAR_OF_LINES = np.array([MARGIN + 4] * 2 + [MARGIN + CELL - 4] * 2)
# What is dark and narrower than this is ink. What is wider is a block or a shadow.
_WIDEST_STROKE = 19
# Out of 255. The palest numbers have more, and so may the noise of a photo.
_FAINTEST_INK = 20
# A black block is darker than this, against the cells.
_BLACK = 0.33
# Paper in shadow is at least this light, against the lightest cell beside it.
_DEEPEST_SHADOW = 0.55
# The part of a tile that is clear of its lines.
_INSIDE = slice(MARGIN + 7, TILE - MARGIN - 7, 2)
# Lines are sought in a tile that shows this much more. In its pixels: how far off one may be, and need not be moved to.
_WIDER, _FURTHEST_SNAP, _NEAR_ENOUGH = 1.5, 17, 2
# In cells: neighbours that are placed further apart than this have been misplaced.
_WIDEST_GAP = 0.1
# As a share of the side of the cells round it.
_SHORT = 0.88
# As a logarithm. No curl makes one cell this much longer than those round it.
_MOST_STRETCH = 0.6


class Tiles(NamedTuple):
    """Each array's first two axes are the rows and columns of places, with one more of each all round the lattice."""

    # Where each place is in the picture, and the steps to the next column and row.
    centres: Array
    steps: Array
    # Whether a box was found there.
    found: Array
    # The share of each place that is inside the picture.
    visible: Array
    # How light its background is, from 0 to 255.
    tone: Array
    # How many of its four sides have a line or a change of tone.
    sides: Array
    # The ink of the line on its top, right, bottom and left side, as pixels' width of black.
    rules: Array
    # The tone just inside each of those sides.
    brims: Array
    # Pixels, from 0 for none to 255 for black on white: the ink of numbers, letters and lines.
    ink: Array

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = self.found.shape
        return rows, columns

    @property
    def pitch(self) -> float:
        """The side of a typical cell, in the picture's pixels."""
        return float(np.sqrt(np.abs(np.median(np.linalg.det(self.steps)))))

    @property
    def is_cell(self) -> Array:
        """Where there is a box, or lines all round show one that was missed."""
        is_ruled = np.pad(self.sides[1:-1, 1:-1] == 4, 1)
        return np.asarray(self.found | is_ruled)

    @property
    def is_black(self) -> Array:
        """Where there is a block, or a starter in white on black. Side by side, they show no boxes or lines."""
        return np.pad(self.tone[1:-1, 1:-1] < _BLACK * np.percentile(self.tone[self.found], 75), 1)

    @property
    def is_short(self) -> Array:
        """Where a side has missed its line, as between two cells of one tint, and may cut a number in two."""
        sides = np.linalg.norm(self.steps, axis=3).astype(np.float32)
        usual = np.dstack([cv2.medianBlur(np.ascontiguousarray(sides[:, :, axis]), 3) for axis in (0, 1)])
        return np.asarray((sides < _SHORT * usual).any(axis=2))

    @property
    def is_inked(self) -> Array:
        """Where there is more than lines."""
        return np.asarray(self.ink[:, :, _INSIDE, _INSIDE].max(axis=(2, 3)) > _FAINTEST_INK)

    @property
    def usual_darkness(self) -> float:
        """That of a typical box's darkest ink. Blocks have none, so it is taken from above the middle."""
        return float(np.percentile(self.ink[:, :, _INSIDE, _INSIDE][self.found].max(axis=(1, 2)), 60))

    def turned(self, turns: int) -> "Tiles":
        """By quarter turns anticlockwise."""
        steps = self.steps
        for _ in range(turns % 4):
            steps = np.stack([steps[:, :, 1], -steps[:, :, 0]], axis=2)
        by_side = [np.roll(array, -turns, axis=2) for array in (self.rules, self.brims)]
        arrays = self.centres, steps, self.found, self.visible, self.tone, self.sides, *by_side, self.ink
        by_place = [np.rot90(array, turns) for array in arrays]
        by_place[-1] = np.rot90(by_place[-1], turns, (2, 3))
        return Tiles(*by_place)


def cut_tiles(image: Image, lattice: Lattice) -> Tiles:
    corner = lattice.places.min(axis=0) - 1
    rows, columns = lattice.places.max(axis=0) - corner + 2
    centres, steps = lattice.locate(np.indices((rows, columns)).reshape(2, -1).T + corner)
    found = np.zeros((rows, columns), bool)
    found[tuple((lattice.places - corner).T)] = True
    _follow_creases(centres, steps, found, np.ravel_multi_index((lattice.places - corner).T, (rows, columns)), lattice)
    # The first time may only bring a line within reach.
    if _snap_to_lines(image, centres, steps, found):
        _snap_to_lines(image, centres, steps, found)
    close_gaps(centres.reshape(rows, columns, 2), steps.reshape(rows, columns, 2, 2))

    pixels = straightened(image, centres, steps)
    inside = np.sort(pixels[:, _INSIDE, _INSIDE].reshape(len(pixels), -1), axis=1, kind="stable").astype(int)
    darkest, tone, lightest = inside[:, 4], inside[:, inside.shape[1] // 2], inside[:, -5]
    is_negative = _negatives(tone - darkest, lightest - tone, found.ravel())
    sides = _ruled_sides(pixels, found.ravel())
    brims = np.stack(
        [np.median(np.rot90(pixels, turns, (1, 2))[:, MARGIN + 9, _INSIDE], axis=1) for turns in range(4)], 1
    )
    pixels[is_negative] = 255 - pixels[is_negative]
    paper = _lightest_beside(tone.reshape(rows, columns)).ravel()
    paper = np.where(is_negative, 255, np.maximum(paper, 32))
    ink = darkness(pixels, paper)

    visible = _visible(centres, steps, image.shape)
    per_place = (centres, steps, found.ravel(), visible, tone, sides, _rules(pixels), brims, ink)
    return Tiles(*(array.reshape(rows, columns, *array.shape[1:]) for array in per_place))


def _lightest_beside(tone: Array) -> Array:
    return cv2.dilate(np.ascontiguousarray(tone, np.uint8), np.ones((3, 3), np.uint8))


def _follow_creases(centres: Array, steps: Array, found: Array, indexes: Array, lattice: Lattice) -> None:
    """The fit smooths a crease or a sharp curl away. This puts back what a whole stretch of a row or column shows.

    One box alone is no guide, since a shadow or a number may have cut into it.
    """
    misses, stretches = np.zeros((2, found.size, 2))
    misses[indexes] = in_cells(lattice.centres - centres[indexes], steps[indexes])
    stretches[indexes] = np.log(np.linalg.norm(lattice.steps, axis=2) / np.linalg.norm(steps[indexes], axis=2))
    # A box that is smaller both ways lies inside a frame, and is not bent.
    stretches -= np.where(np.abs(stretches[:, :1]) < np.abs(stretches[:, 1:]), stretches[:, :1], stretches[:, 1:])
    # A long block has a box that is thin and tall, with the area of a cell's.
    stretches[np.abs(stretches).max(axis=1) > _MOST_STRETCH] = 0
    numbered = np.arange(found.size).reshape(found.shape)
    for axis, lines in enumerate((numbered.T, numbered)):
        for line in lines:
            boxes = np.flatnonzero(found.ravel()[line])
            if len(boxes) >= 3:
                near = line[boxes[np.abs(boxes - np.arange(len(line))[:, None]).argsort(axis=1, kind="stable")[:, :3]]]
                centres[line] += np.median(misses[near, axis], axis=1)[:, None] * steps[line, axis]
                steps[line, axis] *= np.exp(np.median(stretches[near, axis], axis=1))[:, None]


def _snap_to_lines(image: Image, centres: Array, steps: Array, found: Array) -> bool:
    """Moves any side of a place that has missed its line onto it, as happens near a crease. False if none moved."""
    wide = straightened(image, centres, steps * _WIDER)
    cell = CELL / _WIDER
    side = round((TILE - cell) / 2)
    offsets = np.arange(-_FURTHEST_SNAP, _FURTHEST_SNAP + 1)
    moves = []
    for turns in range(4):
        strip = np.rot90(wide, turns, (1, 2))[:, : 2 * side + 2, side + 6 : -side - 6 : 3].astype(np.float32)
        edges = np.abs(strip[:, 2:] - strip[:, :-2]) / (np.maximum(strip[:, 2:], strip[:, :-2]) + 16)
        # A line runs all along the side, and a number does not.
        profiles = np.sort(edges, axis=2)[:, :, round(0.3 * (edges.shape[2] - 1))]
        strengths = cv2.blur(profiles, (3, 1))[:, side - 1 + offsets]
        in_place = strengths[:, np.abs(offsets) <= _NEAR_ENOUGH].max(axis=1)
        faint = np.percentile(in_place[found.ravel()], 25)
        # A block's edge is no better a line than a thin one is. Of those that are strong enough, the nearest wins.
        best = (np.minimum(strengths, faint) * (1 - np.abs(offsets) / cell) + 0.05 * strengths).argmax(axis=1)
        move = np.where(strengths[np.arange(len(best)), best] > 0.6 * faint, offsets[best] / cell, np.nan)
        moves.append(np.where(in_place < 0.35 * faint, move, 0))
    # A side with no line in reach keeps its distance from the opposite one.
    inwards = np.nan_to_num(np.where(np.isnan(moves), -np.roll(moves, 2, axis=0), moves))
    top, right, bottom, left = inwards * np.pad(np.ones_like(found[1:-1, 1:-1]), 1).ravel()
    centres += (left - right)[:, None] / 2 * steps[:, 0] + (top - bottom)[:, None] / 2 * steps[:, 1]
    steps *= np.stack([1 - left - right, 1 - top - bottom], axis=1)[:, :, None]
    return bool(np.any([top, right, bottom, left]))


def close_gaps(centres: Array, steps: Array) -> None:
    """The shade of a crease can pass for a line, and cut a cell short. Cells touch, so it is drawn out to the next."""
    for axis, (middles, frames) in enumerate(((centres, steps), (centres.swapaxes(0, 1), steps.swapaxes(0, 1)))):
        # Without the outermost places, which are only guessed.
        middles, frames = middles[1:-1, 1:-1], frames[1:-1, 1:-1]
        along = frames[:, :, axis]
        between = (middles - along / 2)[:, 1:] - (middles + along / 2)[:, :-1]
        widths = np.linalg.norm(along, axis=2)
        gaps = (between * along[:, 1:]).sum(axis=2) / widths[:, 1:]
        for line, before in np.argwhere(gaps > _WIDEST_GAP * np.maximum(widths[:, 1:], widths[:, :-1])):
            is_before_short = widths[line, before] < widths[line, before + 1]
            short = line, before if is_before_short else before + 1
            more = along[short] * gaps[line, before] / widths[short]
            middles[short] += more / 2 if is_before_short else -more / 2
            along[short] += more


def _ruled_sides(pixels: Array, found: Array) -> Array:
    along, near = slice(MARGIN + 10, TILE - MARGIN - 10, 4), slice(0, 2 * MARGIN)
    strengths = []
    for turns in range(4):
        # The median along a side passes over any text that crosses it.
        profile = np.median(np.rot90(pixels, turns, (1, 2))[:, near, along], axis=2)
        strengths.append(np.ptp(profile, axis=1) / np.maximum(profile.max(axis=1), 32))
    faint = np.percentile(np.array(strengths)[:, found], 30)
    return np.asarray((np.array(strengths) > 0.4 * faint).sum(axis=0))


def _rules(pixels: Array) -> Array:
    middle, inwards = slice(MARGIN + 20, TILE - MARGIN - 20, 4), slice(0, MARGIN + _WIDEST_STROKE)
    widths = []
    for turns in range(4):
        # The lightest pixels along a side pass over a number that stands against it.
        profile = np.percentile(np.rot90(pixels, turns, (1, 2))[:, inwards, middle], 80, axis=2, method="nearest")
        darkness = 1 - profile / np.maximum(profile.max(axis=1, keepdims=True), 1)
        # Squared, so that the tint of a highlighted neighbour counts for little.
        widths.append((darkness**2).sum(axis=1))
    return np.stack(widths, axis=1)


def straightened(image: Image, centres: Array, steps: Array) -> Array:
    # Warping samples single pixels, so a large cell is first shrunk by averaging.
    while np.linalg.norm(steps, axis=2).mean() > 1.5 * CELL:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        centres, steps = centres / 2 - 0.25, steps / 2
    tiles = np.empty((len(centres), TILE, TILE), np.uint8)
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    per_pixel = steps / CELL
    origins = centres - (TILE - 1) / 2 * per_pixel.sum(axis=1)
    for tile, matrix in zip(tiles, np.stack([per_pixel[:, 0], per_pixel[:, 1], origins], axis=2)):
        cv2.warpAffine(image, matrix, (TILE, TILE), tile, flags, cv2.BORDER_REPLICATE)
    return tiles


def _negatives(darker: Array, lighter: Array, found: Array) -> Array:
    """Which tiles have light print on a dark ground, from how far each strays from its background either way."""
    if lighter[found].sum() > darker[found].sum():
        return np.asarray(darker < 3 * lighter + 40)
    return np.asarray(lighter > 3 * darker + 40)


def darkness(pixels: Array, paper: Array) -> Array:
    """Of strokes and lines, against their own ground. `paper` is the tone of the lightest cell beside each tile."""
    # One tall image takes one call of each filter. A tile's margin keeps its neighbours out of its cell.
    strip = pixels.reshape(-1, TILE)
    # Closing an image wipes out what is dark and smaller than its kernel. The difference shows what that was.
    ground = cv2.morphologyEx(strip, cv2.MORPH_CLOSE, np.ones((_WIDEST_STROKE, _WIDEST_STROKE)))
    # A shadow darkens ink and ground alike. But a block has only grain to show.
    floor = (_DEEPEST_SHADOW * paper).astype(np.uint8)[:, None, None]
    lightness = np.maximum(ground.reshape(pixels.shape), floor).reshape(-1, TILE)
    return cv2.divide(cv2.subtract(ground, strip), lightness, scale=255).reshape(pixels.shape)


def within(ink: Array, box: Array, margin: int = 0) -> Array:
    """A tile's ink, wiped off outside a box: left, top, right and bottom."""
    left, top, right, bottom = np.clip(np.round(box) + margin * np.array([-1, -1, 1, 1]), 0, TILE).astype(int)
    kept = np.zeros_like(ink)
    kept[top:bottom, left:right] = ink[top:bottom, left:right]
    return kept


def _visible(centres: Array, steps: Array, shape: tuple[int, ...]) -> Array:
    across = np.linspace(-0.45, 0.45, 10)
    samples = centres[:, None] + np.stack(np.meshgrid(across, across), axis=2).reshape(-1, 2) @ steps
    return np.asarray(((samples >= 0) & (samples < shape[::-1])).all(axis=2).mean(axis=1))
