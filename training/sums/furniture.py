"""What a page has besides its sums: prose, headings, buttons, boxes for the answer, tables and illustrations."""

import random
from functools import cache
from random import choice, randint, uniform
from string import ascii_uppercase

from wordfreq import top_n_list

from training.chance import log_uniform, sometimes
from training.sums.figures import Colour, Figure, Ink, Item, Shape, around, beside, moved, stacked
from training.sums.styles import Face, Stock, between, contrasting
from training.sums.typesetting import in_a_row


@cache
def _words() -> list[str]:
    return top_n_list("en", 150) * 10 + top_n_list("en", 3000) + top_n_list("it", 500) + top_n_list("de", 300)


def _capitals(count: int) -> list[str]:
    return random.sample(ascii_uppercase, count)


def words(count: int) -> str:
    chosen = random.choices(_words(), k=count)
    if sometimes(0.3):
        scraps = [str(randint(0, 120)), "+", "-", "×"]
        scraps = [choice(scraps), choice(_capitals(1)), "".join(_capitals(4)), " + ".join(_capitals(3)), "0-9"]
        chosen[randint(0, count - 1)] = choice(
            [*scraps, f"{_capitals(1)[0]} = {randint(0, 9)}"] if count > 2 else chosen
        )
    return " ".join(word + choice(",.") * sometimes(0.08) for word in chosen)


def label() -> str:
    number = randint(1, choice([9, 30, 200]))
    return choice([f"{number}.", f"{number})", f"({number})", f"{choice('abcdABC')})", f"Q{number}.", f"#{number}"])


class Furniture:
    def __init__(self, stock: Stock, paper: Colour, face: Face, size: float) -> None:
        """`face` is that of the sum, and `size` that of the page's prose."""
        self._stock, self._paper, self._size = stock, paper, size
        self._face = face if sometimes(0.45) else Face(stock, contrasting(paper))

    def text(self, text: str, face: Face | None = None, size: float = 0, spacing: float = 0) -> Figure:
        """Its map covers the middle of the line, so that lines stay apart."""
        line = in_a_row(map((face or self._face).piece, text), spacing)
        return moved([*line.figure, Item(0, -0.3, line.width, 0.3, "prose")], 0, 0, size or self._size)

    def anything(self) -> Figure:
        kinds = [
            self.paragraph,
            self.heading,
            self.scraps,
            self.keys,
            self.table,
            self.illustration,
            self.divider,
            self.message,
            self.menu,
            self.choices,
        ]
        return random.choices(kinds, [33, 20, 20, 11, 3, 4, 7, 6, 5, 5])[0]()

    def paragraph(self) -> Figure:
        count, lines, step = randint(3, 10), choice([1, 1, 1, 2, 2, 3, 5]), uniform(1.5, 2.3) * self._size
        texts = [words(count) for _ in range(lines - 1)] + [words(randint(1, count)) + choice(".:?!")]
        texts[0] = texts[0][0].upper() + texts[0][1:]
        return [item for row, text in enumerate(texts) for item in moved(self.text(text), 0, row * step)]

    def heading(self) -> Figure:
        text = " ".join(random.choices(_words()[1500:], k=choice([1, 1, 2, 2, 3])))
        text = choice([text.upper(), text.title(), text.capitalize()])
        text = choice([text, text, f"{label()} {text}", f"{text} {randint(1, 199)}", f"{text} - {words(1)}"])
        banner = contrasting(self._paper) if sometimes(0.25) else None
        face = Face(self._stock, contrasting(banner or self._paper))
        figure = self.text(text, face, self._size * uniform(1, 2), uniform(0, 0.4) * sometimes(0.15))
        if banner:
            return [
                around(figure, Shape(banner, radius=0.4 * sometimes(0.4)), log_uniform(0.5, 9), uniform(0.3, 1)),
                *figure,
            ]
        return stacked(figure, self.divider(), uniform(0.2, 0.8)) if sometimes(0.15) else figure

    def scraps(self) -> Figure:
        number, gap = randint(1, 99), " " * randint(2, 9)
        texts = [
            f"{randint(0, 23)}:{randint(10, 59)}",
            f"{number}%",
            str(number),
            f"{words(1).title()}: {'_' * randint(4, 14)}",
            gap.join(f"{letter}) {randint(0, 10 ** randint(1, 4))}" for letter in "ABCD"),
            gap.join(f"{letter} = {choice(['___', '?', '....'])}" for letter in _capitals(randint(1, 5))),
            gap.join(words(1).title() for _ in range(3)),
            f"{randint(1, 30)}/{randint(1, 12)}/20{randint(10, 30)} · {words(2)}",
            f"www.{words(1)}.com/{words(1)}/{number}",
        ]
        return self.text(choice(texts))

    def message(self) -> Figure:
        """A bubble of a chat, with its time."""
        figure = self.timed(self.text(words(randint(1, 5)).capitalize() + choice("?! ")))
        shade = between(self._paper, contrasting(self._paper), uniform(0.05, 0.25))
        return [around(figure, Shape(shade, radius=uniform(0.4, 1.2)), uniform(0.5, 1.2), uniform(0.4, 1)), *figure]

    def timed(self, figure: Figure) -> Figure:
        time = self.text(f"{randint(0, 23)}:{randint(10, 59)}", size=uniform(0.5, 0.7) * self._size)
        return stacked(figure, time, uniform(0.4, 1.6), 1)

    def menu(self) -> Figure:
        """Single words, across or down."""
        figure, *others = (self.text(choice(_words()[1500:]).capitalize()) for _ in range(randint(2, 5)))
        joined, gap = choice([beside, stacked]), uniform(0.8, 2.5) * self._size
        for other in others:
            figure = joined(figure, other, gap)
        return figure

    def choices(self) -> Figure:
        """The answers of a quiz, under one another."""
        button, stop, most = choice(["", "○ ", "□ ", "• "]), choice([") ", ". ", "  "]), 10 ** randint(1, 4)
        name = f"{_capitals(1)[0]} = " * sometimes(0.2)
        lines = [self.text(f"{button}{letter}{stop}{name}{randint(0, most)}") for letter in choice(["ABCD", "abcd"])]
        step = uniform(1.7, 4) * self._size
        return [item for row, line in enumerate(lines) for item in moved(line, 0, row * step)]

    def keys(self, kinds: tuple[str, ...] = ("digits", "digits", "letters", "over", "equals")) -> Figure:
        """A keypad, or the boxes for an answer under or beside their letters."""
        side, count = self._size * uniform(1.6, 3.2), randint(3, 10)
        shade = between(self._paper, contrasting(self._paper), uniform(0.08, 0.3))
        shape = choice([Shape(shade, radius=0.3), Shape(None, self._face.colour, uniform(0.04, 0.1))])
        pitch, kind = side * choice([1, uniform(1.1, 1.6)]), choice(kinds)
        names = "0123456789"[sometimes(0.5) :][:count] if kind == "digits" else sorted(_capitals(count))
        figure, across = [], choice([3, 5, 10]) if kind in ("digits", "letters") else 10
        for place, name in enumerate(names):
            text = self.text(f"{name} =" if kind == "equals" else name)[:-1]
            box = [Item(0, 0, side, side, shape)]
            if kind == "equals":
                key = moved(beside(box, text, -side - 2.6 * self._size, 0.5), place * 3 * self._size, 0)
            else:
                key = box + moved(text, side / 2 - 0.4 * self._size, -self._size if kind == "over" else side / 2)
            figure += moved(key, place % across * pitch, place // across * pitch)
        return figure

    def table(self, is_answer: bool = False) -> Figure:
        """A codeword or its answer, a sudoku or a calendar."""
        side, count, figure = self._size * uniform(1.5, 4), randint(4, 9) + 4 * is_answer, []
        outline, blocks, most = self._face.colour if sometimes(0.85) else None, 0.3 * sometimes(0.5), choice([9, 26])
        share, blocks = choice([0.4, 1]), uniform(0.15, 0.4) if is_answer else blocks
        for place in range(count * count):
            x, y, is_block = place % count * side, place // count * side, sometimes(blocks)
            figure.append(
                Item(x, y, x + side + 0.06, y + side + 0.06, Shape(outline if is_block else None, outline, 0.06))
            )
            if not is_block and is_answer:
                figure += moved(self.text(choice(ascii_uppercase))[:-1], x + side / 2 - 0.4 * self._size, y + side / 2)
            elif not is_block and sometimes(share):
                figure += moved(
                    self.text(str(randint(1, most)))[:-1], x + 0.15 * side, y + (0.3 if blocks else 0.5) * side
                )
        return figure

    def illustration(self) -> Figure:
        side, figure = log_uniform(1, 8), []
        for place, pixels in enumerate(self._stock.pictograms(choice([1, 1, 1, 3, 5]))):
            ink = Ink(pixels, contrasting(self._paper))
            figure.append(Item(2 * side * place, 0, 2 * side * place + side, side * len(pixels) / pixels.shape[1], ink))
        return figure

    def divider(self) -> Figure:
        """One line, or several for working."""
        colour = between(self._paper, contrasting(self._paper), uniform(0.2, 1))
        line, step = [Item(0, 0, uniform(6, 40), uniform(0.04, 0.15), Shape(colour))], uniform(1, 3)
        return [item for row in range(choice([1, 1, 1, 5])) for item in moved(line, 0, row * step)]
