"""A page with one sum or several among other things, or with a crossword that is like one."""

import random
from random import choice, randint, uniform

import numpy as np

from training.chance import log_uniform, sometimes
from training.sums.drawings import column_sum, long_division, long_multiplication
from training.sums.equations import equation, equations, grid
from training.sums.figures import Colour, Figure, Ink, Shape, around, beside, bounds, moved, stacked
from training.sums.furniture import Furniture, label, words
from training.sums.puzzles import Puzzles
from training.sums.styles import Face, Stock, Style, between, contrasting
from training.sums.typesetting import Typesetter, as_sum

# How often each kind of puzzle is drawn in each kind of symbol.
_KINDS = [equation, equations, column_sum, long_multiplication, long_division, grid]
_SHARES = {"letters": [26, 6, 27, 14, 14, 13], "blanks": [5, 0, 19, 38, 38, 0], "pictograms": [5, 42, 12, 2, 1, 38]}


def _paper() -> Colour:
    if sometimes(0.35):
        return 255, 255, 255
    low, high = random.choices([(215, 255), (10, 65), (0, 255)], [6, 3, 1])[0]
    return randint(low, high), randint(low, high), randint(low, high)


def page(stock: Stock) -> tuple[Figure, Colour]:
    """Also the colour of its paper."""
    paper = _paper()
    panel = choice([_paper(), between(paper, _paper(), 0.15)]) if sometimes(0.4) else paper
    puzzles = Puzzles()
    style = Style(stock, panel, puzzles.symbols)
    if sometimes(0.04):
        return Furniture(stock, panel, style.face, 1).table(is_answer=True), panel
    size = 1 if sometimes(0.3) else log_uniform(0.35, 1.3)
    near = Furniture(stock, panel, style.face, size)
    figure = _with_neighbours(_sums(Typesetter(puzzles, style), puzzles.symbols, near), near, 0.6)
    if panel != paper or sometimes(0.15):
        outline = contrasting(paper) if panel == paper or sometimes(0.3) else None
        shape = Shape(panel, outline, uniform(0.04, 0.2), uniform(0.3, 1.2) * sometimes(0.5))
        figure = [around(figure, shape, log_uniform(0.5, 6), log_uniform(0.4, 2.5)), *figure]
    far = near if panel == paper else Furniture(stock, paper, Face(stock, contrasting(paper)), size)
    figure = _with_neighbours(_with_neighbours(figure, far, 0.8), far, 0.6)
    if sometimes(0.2):
        pair = [figure, stacked(far.anything(), far.paragraph(), 1)]
        random.shuffle(pair)
        figure = beside(*pair, uniform(1.5, 5), 0.5)
    if sometimes(0.25):
        # The table that it lies on, or the rest of the screen.
        sheet = around(figure, Shape(paper), uniform(0.5, 4), uniform(0.5, 4))
        grain = np.random.randint(0, randint(1, 110), (randint(20, 200), randint(2, 40)), np.uint8)
        table = around([sheet], Ink(grain.T if sometimes(0.3) else grain, _paper()), 8, 8)
        return [table, sheet, *figure], _paper()
    return figure, paper


def _with_neighbours(figure: Figure, furniture: Furniture, chance: float) -> Figure:
    alignment = choice([0, 0.5, 0.5, uniform(0, 1)])
    if sometimes(chance):
        figure = stacked(furniture.anything(), figure, log_uniform(0.7, 3), alignment)
    if sometimes(chance * 0.8):
        figure = stacked(figure, furniture.anything(), log_uniform(0.7, 3), alignment)
    return figure


def _sums(setter: Typesetter, symbols: str, furniture: Furniture) -> Figure:
    [kind] = random.choices(_KINDS, _SHARES[symbols])
    is_worksheet = sometimes(0.15 if kind is equation else 0.3)
    is_labelled = sometimes(0.5 if is_worksheet else 0.06)
    is_in_sentences = kind is equation and sometimes(0.25)

    def one() -> Figure:
        figure = as_sum(kind(setter))
        if is_in_sentences:
            figure = _in_a_sentence(figure, furniture)
        if is_labelled:
            figure = beside(furniture.text(label(), size=uniform(0.7, 1)), figure, log_uniform(0.3, 2))
        if symbols == "letters" and not is_in_sentences and sometimes(0.2):
            figure = stacked(figure, furniture.keys(("over",)), uniform(0.8, 2), choice([0, 0, 0.5]))
        if sometimes(0.05):
            figure = furniture.timed(figure)
        if sometimes(0.04):
            figure = beside(figure, furniture.text(choice([label(), words(2)])), uniform(1.5, 4), uniform(0, 1))
        return figure

    if not is_worksheet:
        return one()
    if kind is not equation:
        return stacked(beside(one(), one(), log_uniform(2.3, 6)), one(), uniform(2.4, 5))
    # Bare equations that stand close together are one system.
    figure, gap = one(), uniform(0.6, 2.5) if is_labelled or is_in_sentences else uniform(2.4, 5)
    for _ in range(3):
        figure = stacked(figure, one(), gap)
    return figure


def _in_a_sentence(figure: Figure, furniture: Furniture) -> Figure:
    left, _, right, _ = bounds(figure)
    before = furniture.text(words(randint(1, 4)).capitalize() + choice(["", "", ":"]), size=1)
    after = furniture.text(choice([", ", ". ", " "]) + words(randint(1, 5)), size=1)
    return figure + moved(before, left - bounds(before)[2] - 0.4, 0) * sometimes(0.85) + moved(after, right, 0)
