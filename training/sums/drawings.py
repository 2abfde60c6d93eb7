"""Sums in columns as figures: as running text, at a fixed pitch, or in a table."""

import re
from random import choice, uniform

from solekey.pictures.sums.network import BOX
from training.chance import sometimes
from training.sums.figures import Colour, Figure, Ink, Item, Mark, Shape, moved
from training.sums.puzzles import BLANK
from training.sums.styles import between, contrasting
from training.sums.typesetting import Typesetter, in_a_row


def column_sum(setter: Typesetter) -> Figure:
    rows = setter.puzzles.column_sum()
    if setter.puzzles.symbols == "letters" and sometimes(0.1):
        return _with_answer_boxes(setter, rows)
    return table(setter, rows) if sometimes(0.2) else _columns(setter, rows, is_running=sometimes(0.3))


def long_multiplication(setter: Typesetter) -> Figure:
    rows = setter.puzzles.long_multiplication()
    return table(setter, rows) if sometimes(0.15) else _columns(setter, rows, is_running=sometimes(0.06))


def long_division(setter: Typesetter) -> Figure:
    rows = setter.puzzles.long_division()
    return table(setter, rows) if sometimes(0.13) else _columns(setter, rows, is_running=False)


def _columns(setter: Typesetter, rows: list[str], is_running: bool) -> Figure:
    """Running text is flush right, and each letter has its own width."""
    style = setter.style
    pitch = style.widest + choice([uniform(0, 0.2), uniform(0.1, 1)])
    step = style.tallest + choice([uniform(0.25, 0.8), uniform(0.4, 1.5)]) / style.tallest
    # The extra height that a rule takes, and how far it is over the place of the next row.
    room = step if setter.dash else max(uniform(0, 0.7), 0.5 + style.tallest - step)
    rise = (step - room) / 2
    if not setter.dash and sometimes(0.15):
        # It underlines its row.
        room, rise = 0, step - style.tallest / 2 - uniform(0.1, 0.25)
    figure, y, overhang = [], 0.0, choice([0, uniform(-0.1, 0.7)])
    for row, following in zip(rows, [*rows[1:], ""]):
        if dashes := re.search("─+", row):
            # A division's first rule starts at the top of its bracket.
            left = (dashes.start() + 0.4) * pitch if ")" in following else dashes.start() * pitch - overhang
            figure += setter.rule(left, dashes.end() * pitch + overhang, y - rise)
            y += room
            continue
        if is_running:
            line = in_a_row(map(style.piece, row.lstrip()), max(setter.spacing, 0))
            figure += moved(line.figure, len(row) * pitch - line.width, y)
        for column, character in enumerate("" if is_running else row):
            if character == ")" and not setter.dash:
                figure += setter.upright(
                    ")", (column + 0.4) * pitch, y, y - room - rise, y + style.tallest * uniform(0.5, 0.9)
                )
            elif character == "|" and not setter.dash:
                figure += setter.upright("|", (column + 0.4) * pitch, y, y - 0.7, y + step * choice([0.6, 1.6, 2.5]))
            else:
                figure += setter.centred(character, (column + 0.5) * pitch, y)
        y += step
    return figure


def _with_answer_boxes(setter: Typesetter, rows: list[str]) -> Figure:
    """Under each letter is a place for its digit, which is no blank of the puzzle."""
    style = setter.style
    width, height, gap = style.widest + uniform(0, 0.9), uniform(1.1, 2), uniform(0.1, 0.6)
    lines = between(style.paper, contrasting(style.paper), uniform(0.25, 1))
    shape = Shape(None, lines, uniform(0.04, 0.1), uniform(0, 0.3))
    figure, y, drop = [], 0.0, choice([0, 0, (height + gap) / 2])
    for row in rows:
        if "─" in row:
            figure += setter.stroke(0, len(row) * (width + gap), y - 0.4, uniform(0.05, 0.14))
            y += 0.7
            continue
        for column, character in enumerate(row):
            left = column * (width + gap)
            figure += setter.centred(character, left + width / 2, y + drop * (not character.isalnum()))
            if character.isalpha():
                figure.append(Item(left, y + 0.6 + gap, left + width, y + 0.6 + gap + height, shape))
        y += height + 2 * gap + 1.4
    return figure


def table(setter: Typesetter, rows: list[str]) -> Figure:
    """Each character in a cell of a table, of squared paper or of a row of tiles."""
    style = setter.style
    width = max(style.widest, style.tallest * 0.8) + uniform(0.35, 1.6)
    height = max(style.tallest + 0.4, width * choice([1, uniform(0.7, 1.25)]))
    are_tiles, has_rules = sometimes(0.45), sometimes(0.9)
    inset, weight = uniform(0.05, 0.2) * are_tiles, uniform(0.03, 0.08)
    fill = between(style.paper, contrasting(style.paper), uniform(0, 0.25)) if sometimes(0.4) else None
    lines = between(style.paper, contrasting(style.paper), uniform(0.15, 1))
    # Their letters have the colour of the paper.
    are_solid = are_tiles and setter.puzzles.symbols == "letters" and sometimes(0.5)
    shape = Shape(
        style.colour if are_solid else fill, None if are_solid else lines, weight, uniform(0, 0.4) * are_tiles
    )
    columns, margin = max(map(len, rows)), 3 * (not are_tiles and sometimes(0.2))
    cells, marks, top = [], [], 0.0
    for row in [""] * margin + rows + [""] * margin:
        if dashes := re.search("─+", row):
            heavier = weight + uniform(0.04, 0.14)
            marks += setter.stroke(dashes.start() * width, dashes.end() * width, top + inset, heavier) * has_rules
            top += 2 * inset
            continue
        for column, character in enumerate(" " * margin + row.ljust(columns + margin), -margin):
            left = column * width
            cell = Item(left + inset, top + inset, left + width - inset + weight, top + height - inset + weight, shape)
            if not are_tiles or character not in " +-×=)|":
                cells.append(cell)
            if are_tiles and character == BLANK:
                marks.append(cell._replace(what=Mark(BOX, 0.5, 1 / (cell.bottom - cell.top))))
                continue
            mark = setter.centred(character, left + width / 2, top + height / 2)
            marks += _in_colour(mark, style.paper) if are_solid and character.isalnum() else mark
        top += height
    return cells + marks


def _in_colour(figure: Figure, colour: Colour) -> Figure:
    return [
        item._replace(what=Ink(item.what.pixels, colour)) if isinstance(item.what, Ink) else item for item in figure
    ]
