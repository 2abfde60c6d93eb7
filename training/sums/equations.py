"""Equations as figures: one alone, a system, or a grid."""

from random import choice, randint, uniform

from training.chance import sometimes
from training.sums.drawings import table
from training.sums.figures import Figure, Item, Shape, moved, stacked
from training.sums.styles import between
from training.sums.typesetting import Typesetter


def equation(setter: Typesetter) -> Figure:
    words = setter.puzzles.equation()
    return table(setter, ["".join(words)]) if sometimes(0.06) else setter.line(words)


def equations(setter: Typesetter) -> Figure:
    """A system, or one equation that runs on to a second line."""
    first, *others = (setter.puzzles.equation() for _ in range(randint(2, 5)))
    if setter.puzzles.symbols != "pictograms" and sometimes(0.6):
        cut = randint(max(len(first) - 4, 2), len(first) - 1)
        first, others = first[:cut], [first[cut:]]
    figure, gap, alignment = setter.line(first), uniform(0.35, 1.5) * setter.style.size, choice([0, 0.5, 0.5, 1])
    for line in others:
        figure = stacked(figure, setter.line(line), gap, alignment)
    return figure


def grid(setter: Typesetter) -> Figure:
    style = setter.style
    rows = [[setter.word(word) for word in row] for row in setter.puzzles.grid()]
    # The room round a term that stands in a box.
    padding = 0.3 * sometimes(0.35)
    box = Shape(None, between(style.paper, style.colour, uniform(0.4, 1)), uniform(0.04, 0.1), 0.2 * sometimes(0.3))
    gap, step = uniform(0.2, 1.5) * style.size, style.tallest + uniform(0.15, 1.2) + padding
    widths = [max(row[column].width for row in rows) + 2 * padding for column in range(5)]
    if sometimes(0.3):
        widths[::2] = [max(widths) + uniform(0, 1.5)] * 3
    of_terms = choice([0.5, 0.5, 1, 1, 0])
    alignments = of_terms, choice([of_terms, 0.5])
    has_rule = sometimes(0.5)
    has_equals_signs = not has_rule or sometimes(0.15)
    figure, y, half = [], 0.0, style.tallest / 2 + 0.35
    for number, row in enumerate(rows):
        if number == 3 and not has_equals_signs:
            continue
        if number == 4 and has_rule:
            room = step if setter.dash else uniform(0.4, 0.9)
            figure += setter.rule(0, sum(widths) + 4 * gap, y - step / 2 + room / 2)
            y += room
        x = 0.0
        for column, (piece, width) in enumerate(zip(row, widths)):
            figure += moved(piece.figure, x + padding + (width - piece.width - 2 * padding) * alignments[number % 2], y)
            if padding and number % 2 == column % 2 == 0:
                figure.append(Item(x, y - half, x + width, y + half, box))
            x += width + gap
        y += step
    return figure
