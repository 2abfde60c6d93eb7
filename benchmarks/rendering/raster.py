"""A drawing as pixels."""

import cv2
import numpy as np
from PIL import Image, ImageDraw

from .drawing import Box, Stroke, Text
from .fonts import capital_height, load

SUBPIXEL_BITS = 4


def rasterise(drawing, cell=64):
    """An image with cells of `cell` pixels. Its `info["needed"]` is the box that holds every grid and key."""
    image = Image.new("RGB", (round(drawing.width * cell), round(drawing.height * cell)), drawing.paper)
    canvas = ImageDraw.Draw(image)
    for mark in drawing.marks:
        if isinstance(mark, Box):
            _box(canvas, mark, cell)
        elif isinstance(mark, Text):
            font = load(mark.font, round(mark.height * cell / capital_height(mark.font)))
            x = mark.x * cell - mark.align * font.getlength(mark.text)
            canvas.text((x, round(mark.y * cell)), mark.text, mark.colour, font, anchor="ls")

    # Pillow's slanting lines are jagged, so OpenCV draws those.
    pixels = np.array(image)
    for mark in drawing.marks:
        if isinstance(mark, Stroke):
            points = (np.add(mark.points, (mark.x, mark.y)) * cell * 2**SUBPIXEL_BITS).astype(np.int32)
            width = max(1, round(mark.width * cell - 0.7))
            cv2.polylines(pixels, [points], False, mark.colour, width, cv2.LINE_AA, SUBPIXEL_BITS)
    image = Image.fromarray(pixels)
    image.info["needed"] = tuple(cell * edge for edge in drawing.needed_box())
    return image


def _box(canvas, box, cell):
    line = max(1, round(box.line_width * cell)) if box.outline else 0
    # The outline straddles the edge, so that neighbours share one line.
    left, top = (round(edge * cell) - line // 2 for edge in (box.x, box.y))
    right, bottom = (round(edge * cell) - line // 2 + line - 1 for edge in (box.x + box.width, box.y + box.height))
    canvas.rounded_rectangle((left, top, right, bottom), round(box.rounding * cell), box.fill, box.outline, line)
