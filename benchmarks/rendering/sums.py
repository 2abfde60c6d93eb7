"""A screenshot of a web page that sets an addition."""

from PIL import Image, ImageDraw

from .fonts import load, system_fonts

SCREENS = [(1920, 1080), (1280, 800), (1080, 2200), (800, 600)]
COLOURS = [("black", "white"), ("#e8eaed", "#202124"), ("#22304a", "#f6f2e8")]
INSTRUCTIONS = "Each letter stands for a different digit.\nNo number starts with a zero."


def sum_screenshot(text, rng):
    """`text` is typed with no spaces. It is drawn in columns, or at times as a line if it is short."""
    screen, (ink, paper), font = rng.choice(SCREENS), rng.choice(COLOURS), rng.choice(system_fonts())
    image = Image.new("RGB", screen, paper)
    draw, size = ImageDraw.Draw(image), min(screen) // 24
    draw.text((2 * size, size), "Puzzle of the day", ink, load(font, size))
    draw.text((2 * size, 3 * size), INSTRUCTIONS, ink, load(font, size * 2 // 3))
    *terms, total = text.upper().replace("=", "+").split("+")
    if len(terms) == 2 and rng.random() < 0.5:
        draw.text((2 * size, 7 * size), f"{' + '.join(terms)} = {total}", ink, load(font, size))
        return image
    width = len(total) + 2
    rows = [*terms[:-1], "+" + terms[-1].rjust(width - 1), total]
    for row, line in enumerate(rows):
        for column, mark in enumerate(line.rjust(width)):
            draw.text(((4 + column) * size, (7 + 1.5 * row) * size), mark, ink, load(font, size), anchor="mm")
    rule = (6.25 + 1.5 * len(terms)) * size
    draw.line([(3.5 * size, rule), ((3.5 + width) * size, rule)], ink, 2)
    return image
