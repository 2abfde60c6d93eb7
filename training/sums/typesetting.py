"""The words, rules and brackets of a sum, in the manner of one page."""

from collections.abc import Iterable
from random import choice, uniform

from training.chance import sometimes
from training.sums.figures import Figure, Item, Mark, Shape, around, bounds, moved
from training.sums.puzzles import Puzzles
from training.sums.styles import Piece, Style, contrasting


def in_a_row(pieces: Iterable[Piece], spacing: float = 0) -> Piece:
    figure, width = [], 0.0
    for piece in pieces:
        figure += moved(piece.figure, width, 0)
        width += piece.width + spacing
    return Piece(figure, width - spacing)


def as_sum(figure: Figure) -> Figure:
    """With the box that the map of sums should cover. It reaches as far above and below a low mark as a capital."""
    cores = []
    for item in figure:
        if isinstance(item.what, Mark):
            height = item.bottom - item.top
            middle, half = item.top + item.what.above * height, 0.5 * item.what.size * height
            cores.append(item._replace(top=middle - half, bottom=middle + half))
    return [*figure, around(cores, "sums", 0.1, 0)]


class Typesetter:
    def __init__(self, puzzles: Puzzles, style: Style) -> None:
        self.puzzles, self.style = puzzles, style
        self.spacing = choice([0, 0, uniform(-0.1, 0.06), uniform(0, 0.6)])
        self._round_signs = choice([0.05, uniform(0.25, 0.5), uniform(0.25, 0.5), uniform(0.3, 1.1)]) * style.size
        self._weight = uniform(0.03, 0.14)
        self._rule_colour = contrasting(style.paper) if sometimes(0.15) else style.colour
        # What a rule is typed with, if it is. It then takes a whole row.
        self.dash = choice("------——_=") * sometimes(0.25)
        self._is_double = sometimes(0.06)

    def word(self, word: str) -> Piece:
        return in_a_row(map(self.style.piece, word), self.spacing)

    def line(self, words: list[str]) -> Figure:
        return in_a_row(map(self.word, words), self._round_signs + max(self.spacing, 0)).figure

    def centred(self, character: str, x: float, y: float) -> Figure:
        piece = self.style.piece(character)
        return moved(piece.figure, x - piece.width / 2, y)

    def rule(self, left: float, right: float, y: float) -> Figure:
        if self.dash:
            piece = self.style.face.piece(self.dash)
            dashes = in_a_row([piece] * max(round((right - left) / piece.width), 3)).figure
            _, top, end, bottom = bounds(dashes)
            y += (top + bottom) / 2
            return [*moved(dashes, left, y - (top + bottom) / 2), Item(left, y, left + end, y, "rules")]
        if self._is_double:
            return self.stroke(left, right, y, 0.05) + self.stroke(left, right, y + 0.16, 0.05)
        return self.stroke(left, right, y, self._weight)

    def stroke(self, left: float, right: float, y: float, weight: float) -> Figure:
        """A rule that is drawn."""
        ink = Item(left, y - weight / 2, right, y + weight / 2, Shape(self._rule_colour))
        return [ink, Item(left, y, right, y, "rules")]

    def upright(self, name: str, x: float, y: float, top: float, bottom: float) -> Figure:
        """The bracket or the bar of a division."""
        ink = Item(x, top, x + self._weight, bottom, Shape(self._rule_colour))
        if name == ")" and sometimes(0.65):
            ink = Item(x - 0.05, top, x + uniform(0.3, 0.6), bottom, self.style.face.piece(")").figure[0].what)
        return [ink, ink._replace(top=y - 0.5, bottom=y + 0.5, what=Mark(name, 0.5, self.style.size))]
