"""Tells ink from paper, whatever the colour of either, and sets the lines level."""

import cv2
import numpy as np

from solekey.pictures.arrays import Array

# Small pictures are enlarged towards this many pixels, so that letters a pixel apart can be parted.
_WORKING_SIDE, _MOST_ENLARGED = 1400, 2
# Levels of colour, of 255, under which a difference is noise in even a clean picture.
_FLAT, _FAINTEST = 9, 28
# Paper goes round marks, as a speech bubble does: a few if it spans this share of the picture, which an emoji does not,
# and many if it spans only that.
_PAPER_SPAN, _FEW_HOLES, _SMALL_SPAN, _MANY_HOLES = 0.22, 3, 0.08, 8
# Or else it covers this share.
_PAPER_AREA = 0.12
# A mark ends where its ink has fallen to this share of the darkest nearby.
_EDGE = 0.45
_RIPPLE = 0.3
# Paper that is more times darker than the lightest is a table or a panel.
_DEEPEST_SHADOW = 1.8
_TILTS = np.arange(-15, 15.1, 0.25)


def ink_of(colours: Array) -> Array:
    """How far each pixel is from its paper, in each of three colours, from -255 to 255."""
    if (scale := min(_WORKING_SIDE / max(colours.shape), _MOST_ENLARGED)) > 1:
        colours = cv2.resize(colours, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    paper, step = _paper(colours)
    ink = np.asarray(cv2.subtract(paper, cv2.GaussianBlur(colours, (0, 0), 0.6), dtype=cv2.CV_16S))
    # Where two papers meet, a pixel of the one may have been measured against the other.
    ink[(step > 2 * _FAINTEST) | (cv2.convertScaleAbs(step, alpha=1.2) > strength(ink))] = 0
    # A shadow dims ink and paper alike.
    light = cv2.cvtColor(paper, cv2.COLOR_RGB2GRAY)
    gains = np.clip(np.percentile(light[::9, ::9], 90) / np.arange(1, 257, dtype=np.float32), 1, _DEEPEST_SHADOW)
    return cv2.multiply(ink, cv2.LUT(cv2.merge([light] * 3), gains.astype(np.float32)), dtype=cv2.CV_16S)


def strength(ink: Array) -> Array:
    """The greatest of the three differences, so that red or yellow on white is as strong as black."""
    red, green, blue = cv2.split(cv2.convertScaleAbs(ink))
    return cv2.max(cv2.max(red, green), blue)


def inked(strong: Array) -> Array:
    """1 where there is ink."""
    faintest = max(_FAINTEST, 5 * int(np.median(strong[::7, ::7])))
    nearby = cv2.dilate(strong, np.ones((5, 5), np.uint8))
    # JPEG leaves ripples beside dark print.
    ripples = cv2.convertScaleAbs(cv2.dilate(nearby, np.ones((21, 21), np.uint8)), alpha=_RIPPLE)
    is_ink = (strong > cv2.convertScaleAbs(nearby, alpha=_EDGE)) & (nearby > faintest) & (nearby > ripples)
    ink = np.asarray(is_ink).view(np.uint8)
    # A pale part of a pictogram is broad, as no ripple is.
    pale = cv2.morphologyEx(((strong > faintest) & ~is_ink).view(np.uint8), cv2.MORPH_OPEN, np.ones((11, 11), np.uint8))
    # A double rule is one rule.
    rules = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((1, 121), np.uint8))
    rules = cv2.morphologyEx(rules, cv2.MORPH_CLOSE, np.ones((7, 1), np.uint8))
    return np.asarray(np.bitwise_or.reduce([ink, rules, cv2.dilate(pale, np.ones((3, 3), np.uint8))]))


def _paper(colours: Array) -> tuple[Array, Array]:
    """The colour of the nearest paper to each pixel, and how much that changes there.

    So shadows, dark screens and tinted panels all fall away.
    """
    half = cv2.GaussianBlur(cv2.resize(colours, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), (0, 0), 0.7)
    change = strength(cv2.morphologyEx(half, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    is_flat = change <= max(_FLAT, 3 * int(np.median(change[::5, ::5])))
    is_paper = _paper_among(is_flat.view(np.uint8))
    _, nearest = cv2.distanceTransformWithLabels(
        (~is_paper).view(np.uint8), cv2.DIST_L1, 3, labelType=cv2.DIST_LABEL_PIXEL
    )
    paper = half[is_paper].take(nearest.astype(np.intp) - 1, axis=0)
    step = strength(cv2.morphologyEx(paper, cv2.MORPH_GRADIENT, np.ones((5, 5), np.uint8)))
    paper, step = (cv2.resize(each, colours.shape[1::-1], interpolation=cv2.INTER_NEAREST) for each in (paper, step))
    return paper, step


def _paper_among(flat: Array) -> Array:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(flat, connectivity=4)
    stats[0] = 0
    areas = stats[:, cv2.CC_STAT_AREA]
    is_paper = areas >= min(areas.max(), _PAPER_AREA * flat.size)
    spans = stats[:, 2:4].max(axis=1) / max(flat.shape)
    for label in np.flatnonzero(spans > _SMALL_SPAN):
        left, top, width, height, _ = stats[label]
        others = np.pad(labels[top : top + height, left : left + width] != label, 1, constant_values=True)
        # Two of the regions that this counts are the paper itself and all that lies outside it.
        holes = cv2.connectedComponents(others.view(np.uint8))[0] - 2
        is_paper[label] |= holes >= (_FEW_HOLES if spans[label] > _PAPER_SPAN else _MANY_HOLES)
    return np.asarray(is_paper[labels.astype(np.intp)])


def tilt_of(boxes: Array) -> float:
    """In degrees: that at which the tops and feet of marks, given as left, top, right and bottom, line up best."""
    heights = boxes[:, 3] - boxes[:, 1]
    across = (boxes[:, 0] + boxes[:, 2]) / 2
    step = max(float(np.median(heights)) / 40, 0.25)

    def sharpness(tilt: float) -> float:
        total = 0.0
        for edge in (boxes[:, 1], boxes[:, 3]):
            levels = (edge - across * np.tan(np.radians(tilt))) / step
            counts = np.bincount((levels - levels.min()).astype(int))
            total += float(np.square(np.convolve(counts, np.hanning(13))).sum())
        return total

    # Where several are as good, as with few marks, the least tilt is taken.
    return float(max(_TILTS, key=lambda tilt: sharpness(tilt) * (1 - abs(tilt) / 200)))


def turned(image: Array, tilt: float) -> Array:
    """Anticlockwise, on a sheet that is large enough to lose nothing."""
    height, width = image.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), tilt, 1)
    size = np.abs(matrix[:, :2]) @ (width, height)
    matrix[:, 2] += (size - (width, height)) / 2
    return cv2.warpAffine(image, matrix, size.round().astype(int).tolist())
