"""Cryptarithms as they are printed, for the tests of pictures."""

import re

from PIL import Image, ImageDraw
from rendering.fonts import HELVETICA, load

# What stands for a pictogram in the text of a drawing: its corners, whether it is filled, and its colour.
PICTOGRAMS = {
    "▲": (3, True, "black"),
    "△": (3, False, "black"),
    "◆": (4, True, "red"),
    "◇": (4, True, "green"),
    "⬟": (5, True, "orange"),
    "●": (40, True, "blue"),
    "○": (40, False, "black"),
}


SQUARES = "⊡◙▥▤■⊞"


def _square(draw, mark, x, y, half, ink):
    draw.rectangle([x - half, y - half, x + half, y + half], ink if mark == "■" else None, ink, 2)
    if mark in "⊡◙":
        draw.circle((x, y), half / (3 if mark == "⊡" else 1.8), ink if mark == "⊡" else None, ink, 2)
    for offset in (0,) if mark == "⊞" else (-half / 2, 0, half / 2):
        if mark in "▥⊞":
            draw.line([(x + offset, y - half), (x + offset, y + half)], ink, 2)
        if mark in "▤⊞":
            draw.line([(x - half, y + offset), (x + half, y + offset)], ink, 2)


def lines_drawn(*lines, font=HELVETICA, size=36, ink="black", paper="white"):
    """Each as running text."""
    face = load(font, size)
    image = Image.new("RGB", (round(max(map(face.getlength, lines))) + 2 * size, 2 * size * (len(lines) + 1)), paper)
    for row, line in enumerate(lines):
        ImageDraw.Draw(image).text((size, size + 2 * size * row), line, ink, face)
    return image


def columns_drawn(text, font=HELVETICA, size=36, pitch=1.1, ink="black", paper="white", sign_ink=None, lift=0):
    """A character to a column. Dashes are a rule, and `?` is an empty box, raised by `lift` pixels."""
    lines, step = text.strip("\n").split("\n"), size * pitch
    image = Image.new("RGB", (round(step * (max(map(len, lines)) + 4)), round(1.5 * size * (len(lines) + 2))), paper)
    draw, y = ImageDraw.Draw(image), 1.5 * size
    for line in lines:
        if rule := re.search("--+", line):
            y -= 0.5 * size
            draw.line([(step * (rule.start() + 1.5), y), (step * (rule.end() + 1.5), y)], ink, 2)
            y += size
            continue
        for column, mark in enumerate(line):
            x, half = step * (column + 2), 0.4 * size
            if mark == "?":
                draw.rectangle([x - half, y - half - lift, x + half, y + half - lift], outline=ink, width=2)
            elif mark in SQUARES:
                _square(draw, mark, x, y, 1.25 * half, ink)
            elif mark in PICTOGRAMS:
                corners, is_filled, colour = PICTOGRAMS[mark]
                draw.regular_polygon(
                    (x, y, 1.2 * half), corners, 45 * (corners == 4), colour if is_filled else None, colour, 3
                )
            else:
                draw.text((x, y), mark, sign_ink if sign_ink and mark in "+×" else ink, load(font, size), "mm")
        y += 1.4 * size
    return image
