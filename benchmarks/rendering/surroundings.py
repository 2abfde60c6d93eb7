"""What else is in the picture: a newspaper's columns, or an app's bar and keyboard."""

from .drawing import Box, Drawing, Text, beside, on_paper, stacked
from .grids import crossword, sudoku
from .pages import RULES, paragraph


def in_newspaper(page, style, rng):
    """Ruled off among text and other puzzles, which the photo will cut through."""
    ruled = Drawing()
    ruled.place(page, 0, 0)
    ruled.marks.append(Box(0, 0, page.width, page.height, None, style.accent, rng.choice([0.02, 0.06])))
    row = beside([_column(page.height, style), ruled], 0.3)
    return on_paper(stacked([row, rng.choice([sudoku, crossword])(style, rng)], 0.5), 1.5, page.paper)


def _column(height, style):
    text = paragraph(" ".join(RULES * 3), 4, style)
    return Drawing(text.width, height, [line for line in text.marks if line.y < height])


def in_app(page, style, rng):
    """Between a bar with a clock and a keyboard."""
    bar = Drawing(page.width, 1.3, [Box(0, 0, page.width, 1.3, style.accent)])
    clock = f"{rng.randrange(24):02}:{rng.randrange(60):02}"
    for x, text, align in ((0.4, "< Back", 0), (page.width - 0.4, clock, 1)):
        bar.marks.append(Text(x, 0.85, text, style.text_font, 0.4, style.paper, align))
    return on_paper(stacked([bar, page, _keyboard(page.width, style)], 0.1), 0, page.paper)


def _keyboard(width, style):
    marks = []
    for y, letters in enumerate(["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"]):
        for x, letter in enumerate(letters):
            left = x + (10 - len(letters)) / 2
            marks.append(Box(left + 0.07, 1.2 * y, 0.86, 1.05, style.cell_colour, style.line_colour, 0.015, 0.1))
            marks.append(Text(left + 0.5, 1.2 * y + 0.7, letter, style.text_font, 0.36, style.ink, 0.5))
    return Drawing(10, 3.7, marks).scaled(width / 10)
