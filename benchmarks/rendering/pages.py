"""Puzzles laid out on a page among headings and text."""

import random
import textwrap
from string import ascii_uppercase

from .drawing import Drawing, Stroke, Text, beside, on_paper, stacked
from .fonts import text_width
from .grids import answer_grid, codeword_grid, crossword, key_strip, sudoku, write_in
from .raster import rasterise
from .style import Style

TITLES = ["Codeword", "CODEWORD", "Codebreaker", "Code Cracker", "CODEWORDS", "Cipher Crossword", "Puzzle"]
RULES = [
    "Each number from 1 to 26 stands for one letter. Work out which, and write it wherever that number appears. "
    "A few letters are there to start you off. The answer is on page 47.",
    "Crack the code to fill the grid with words. The same number is always the same letter, and the boxes help "
    "you to keep track. Target time: 15 minutes. Answers tomorrow.",
    "No clues today: only numbers. Can you find the letter behind each?",
]


def draw_page(puzzles, style=None, rng=None, cell=64, margin=1.0):
    """An image of the page, with cells of `cell` pixels."""
    return rasterise(lay_out_page(puzzles, style, rng, margin), cell)


def lay_out_page(puzzles, style=None, rng=None, margin=1.0):
    """A drawing for `rasterise` or `pdf_of`. More than two puzzles stand two to a row."""
    style, rng = style or Style(), rng or random.Random(0)
    if style.starters in ("key", "bare") and not style.key_place:
        raise ValueError(f"starters={style.starters!r} needs a key")
    page = _in_rows([_panel(puzzle, style, rng) for puzzle in puzzles], style)
    if style.neighbour:
        grid = (sudoku if style.neighbour == "sudoku" else crossword)(style, rng)
        parts = [page, stacked([_heading(style.neighbour.title(), style), grid], 0.3)]
        rng.shuffle(parts)
        page = rng.choice([stacked, beside])(parts, rng.uniform(0.7, 1.4))
    return on_paper(page, margin, style.paper)


def lay_out_answers(puzzles, style=None, numbers=False, margin=1.0):
    """A drawing of a page with a letter in every cell, and with `numbers` its number too."""
    style = style or Style()
    panels = [
        stacked([_heading(f"Solution {index}", style), answer_grid(puzzle, style, numbers)], 0.3)
        for index, puzzle in enumerate(puzzles, 1)
    ]
    return on_paper(_in_rows(panels, style), margin, style.paper)


def _in_rows(panels, style):
    across = 2 if style.side_by_side or len(panels) > 2 else 1
    return stacked([beside(panels[start : start + across], 1.5) for start in range(0, len(panels), across)], 1.3)


def _panel(puzzle, style, rng):
    key = puzzle.key
    written = {number: key[number] for number in rng.sample(sorted(key), round(style.handwriting * len(key)))}
    grid, cells = codeword_grid(puzzle, style, rng)
    write_in(grid, cells, written, style, rng)
    alphabet = [_alphabet(grid.width, puzzle, style)] if style.alphabet else []
    body = grid
    if style.key_place:
        strip, cells = key_strip(puzzle, style)
        write_in(strip, cells, written, style, rng)
        stretch = grid.width / strip.width if style.key_place in ("below", "above") else grid.height / strip.height
        if style.key_fitted and 0.65 < stretch < 1.2:
            strip = strip.scaled(stretch)
        if style.key_place == "below" and style.key_gap and rng.random() < 0.6:
            body, alphabet = stacked([grid, *alphabet], 0.25), []
        parts = [body, strip] if style.key_place in ("below", "right") else [strip, body]
        body = (stacked if style.key_place in ("below", "above") else beside)(parts, style.key_gap)
    parts = [body, *alphabet]
    if style.body_text:
        parts.insert(rng.choice([0, len(parts)]), paragraph(rng.choice(RULES), body.width, style))
    if style.heading:
        parts.insert(0, _heading(f"{rng.choice(TITLES)} {rng.choice(['', 'No '])}{rng.randint(1, 4000)}", style))
    return stacked(parts, rng.uniform(0.2, 0.45))


def _heading(text, style):
    mark = Text(0, 0.6, text, style.letter_font, 0.55, style.accent)
    return Drawing(text_width(text, mark.font, mark.height), 0.8, [mark])


def paragraph(text, width, style):
    height, leading = 0.27, 0.5
    per_character = text_width(text, style.text_font, height) / len(text)
    lines = textwrap.wrap(text, int(0.94 * width / per_character))
    marks = [Text(0, 0.35 + leading * i, line, style.text_font, height, style.ink) for i, line in enumerate(lines)]
    return Drawing(width, leading * len(lines), marks)


def _alphabet(width, puzzle, style):
    """With the starters struck out."""
    step = width / 26
    marks = []
    for index, letter in enumerate(ascii_uppercase):
        x = (index + 0.5) * step
        marks.append(Text(x, 0.42, letter, style.letter_font, 0.58 * step, style.ink, 0.5))
        if letter.lower() in puzzle.starters.values():
            marks.append(Stroke(x, 0.45, [(-0.4 * step, 0), (0.4 * step, -0.7 * step)], style.ink, 0.03))
    return Drawing(width, 0.55, marks)
