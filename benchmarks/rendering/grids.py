"""Ruled things: a codeword's grid and key, its answer, and the other puzzles on a page."""

import math
from dataclasses import replace
from typing import NamedTuple

from solekey.model.codeword import ACROSS

from .drawing import Box, Drawing, Needed, Text
from .filling import blocked_entries
from .fonts import text_width
from .handwriting import handwritten

# Where people centre a letter, by where the number is.
ROOM_TO_WRITE = {"left": (0.56, 0.62), "centre": (0.5, 0.66), "right": (0.44, 0.62), "middle": (0.78, 0.76)}


class Cell(NamedTuple):
    number: int = 0
    letter: str = ""
    fill: tuple | None = None


def codeword_grid(puzzle, style, rng):
    numbers = _numbers(puzzle)
    cells = {place: Cell(number, fill=None if number else style.block_colour) for place, number in numbers.items()}
    chosen = rng.choice(sorted(puzzle.key))
    cells |= {place: Cell(chosen, fill=style.highlight) for place in numbers if numbers[place] == chosen}
    for number, letter in puzzle.starters.items():
        places = [place for place in numbers if numbers[place] == number]
        shown = {"once": [rng.choice(places)], "key": []}.get(style.starters, places)
        cells |= dict.fromkeys(shown, Cell(0 if style.starters == "bare" else number, letter, style.starter_tint))
    grid = _table(cells, style, puzzle.bars, border=True)
    grid.marks.append(Needed(0, 0, grid.width, grid.height, _least_number_height(style)))
    return grid, cells


def key_strip(puzzle, style):
    count = max(26, *puzzle.key)
    columns = style.key_columns or (2 if style.key_place in ("left", "right") else math.ceil(count / 2))
    cells = {}
    for number in range(1, count + 1):
        letter = puzzle.starters.get(number, "")
        cells[divmod(number - 1, columns)] = Cell(number, letter, style.starter_tint if letter else None)
    strip = _table(cells, style)
    strip.marks.append(Needed(0, 0, strip.width, strip.height, _least_number_height(style)))
    return strip, cells


def write_in(drawing, cells, letters, style, rng):
    """Write by hand in most of the empty cells whose numbers are among `letters`."""
    width, height = rng.uniform(0.022, 0.045), rng.uniform(0.4, 0.52)
    x, y = ROOM_TO_WRITE[style.number_place]
    if style.number_place == "middle":
        height = 0.32
    for (i, j), cell in cells.items():
        if cell.number in letters and not cell.letter and rng.random() < 0.85:
            drawing.marks += handwritten(letters[cell.number], j + x, i + y, height, style.pen, width, rng)


def answer_grid(puzzle, style, numbers):
    key = puzzle.key
    cells = {
        place: Cell(number if numbers else 0, key[number]) if number else Cell(fill=style.block_colour)
        for place, number in _numbers(puzzle).items()
    }
    return _table(cells, style, puzzle.bars, border=True)


def crossword(style, rng):
    """Empty, with clue numbers."""
    side = rng.choice([9, 11, 13])
    entries = blocked_entries(rng, side, side)
    cells = {(i, j): Cell(fill=style.block_colour) for i in range(side) for j in range(side)}
    cells |= {place: Cell() for entry in entries for place in entry}
    cells |= {place: Cell(number) for number, place in enumerate(sorted({entry[0] for entry in entries}), 1)}
    return _table(cells, replace(style, number_place="left", number_height=0.2, zero_padded=False), border=True)


def sudoku(style, rng):
    digits = rng.sample(range(1, 10), 9)
    places = [(i, j) for i in range(9) for j in range(9)]
    cells = {(i, j): Cell(digits[(3 * i + i // 3 + j) % 9] if rng.random() < 0.38 else 0) for i, j in places}
    grid = _table(cells, replace(style, number_place="middle", number_height=0.5, zero_padded=False))
    grid.marks += [Box(x, y, 3, 3, None, style.line_colour, 0.07) for x in (0, 3, 6) for y in (0, 3, 6)]
    return grid


def _least_number_height(style):
    """A number in the middle of its cell shrinks to make room for a starter."""
    height = _number_height(style)
    return min(height, 0.28) if style.number_place == "middle" else height


def _number_height(style):
    """Less than the style asks for, if two digits of a wide font would not fit."""
    return min(style.number_height, 0.7 / text_width("28", style.font, 1))


def _numbers(puzzle):
    return {(i, j): number for i, row in enumerate(puzzle.grid) for j, number in enumerate(row)}


def _table(cells, style, bars=(), border=False):
    height, width = (max(indices) + 1 for indices in zip(*cells))
    inset, side = style.gap / 2, 1 - style.gap
    marks = []
    for (i, j), cell in cells.items():
        fill = cell.fill or style.cell_colour
        marks.append(Box(j + inset, i + inset, side, side, fill, style.line_colour, style.line_width, style.rounding))
    if border and not style.gap:
        marks.append(Box(0, 0, width, height, None, style.line_colour, style.border_width))
    thickness = 0.07 + 1.5 * style.line_width
    for row, column, direction in sorted(bars):
        if direction == ACROSS:
            marks.append(Box(column - thickness / 2, row - 1, thickness, 1, style.ink))
        else:
            marks.append(Box(column - 1, row - thickness / 2, 1, thickness, style.ink))
    margin = inset + style.number_inset + style.rounding / 4
    if bars:
        margin = max(margin, thickness / 2 + 0.05)
    for (i, j), cell in cells.items():
        marks += _print_in(cell, j, i, margin, style)
    return Drawing(width, height, marks)


def _print_in(cell, x, y, margin, style):
    """A cell's number and letter."""
    marks, free_from = [], 0
    if cell.number:
        text = f"{cell.number:02}" if style.zero_padded else str(cell.number)
        height = _number_height(style)
        align = {"left": 0, "right": 1}.get(style.number_place, 0.5)
        baseline = margin + height
        if style.number_place == "middle" and cell.letter:
            height = _least_number_height(style)
            baseline = margin + height
        elif style.number_place == "middle":
            baseline = 0.5 + height / 2
        left = x + margin + align * (1 - 2 * margin)
        marks.append(Text(left, y + baseline, text, style.font, height, style.number_colour, align))
        free_from = baseline + 0.05
    if cell.letter:
        floor = 0.9 - style.gap / 2
        height = min(style.letter_height, floor - free_from)
        baseline = min(floor, (free_from + 1 + height) / 2)
        marks.append(Text(x + 0.5, y + baseline, cell.letter.upper(), style.letter_font, height, style.ink, 0.5))
    return marks
