"""How a publisher prints a codeword. Lengths are in cells."""

from dataclasses import dataclass, replace

from .fonts import HELVETICA, HELVETICA_BOLD

WHITE, BLACK = (255, 255, 255), (20, 20, 20)
ACCENTS = [(20, 70, 140), (150, 25, 35), (20, 100, 70), (90, 40, 120), (0, 95, 120)]
TINTS = [(215, 215, 215), (255, 240, 170), (200, 228, 250), (205, 240, 215), (252, 215, 215)]


@dataclass(frozen=True)
class Style:
    font: str = HELVETICA
    letter_font: str = HELVETICA_BOLD
    text_font: str = HELVETICA
    number_place: str = "left"  # Along the top at the "left", "centre" or "right", or in the "middle" of the cell.
    number_height: float = 0.26
    number_inset: float = 0.08
    number_colour: tuple = BLACK
    zero_padded: bool = False
    letter_height: float = 0.42
    ink: tuple = BLACK
    paper: tuple = WHITE
    cell_colour: tuple = WHITE
    block_colour: tuple = BLACK
    line_colour: tuple = BLACK
    accent: tuple = BLACK
    line_width: float = 0.025
    border_width: float = 0.025
    gap: float = 0  # Between cells that are separate tiles.
    rounding: float = 0
    starter_tint: tuple | None = None
    highlight: tuple | None = None  # An app's colour for the cells of the chosen number.
    starters: str = "once"  # In the grid "once" or in "all" their cells, in the "key" only, or "bare" of a number.
    key_place: str | None = "below"  # Or "above", "left" or "right". Starters in "key" or "bare" need a key.
    key_columns: int | None = None  # By default, two lines along the grid's side.
    key_gap: float = 0.5  # At 0 the key is joined to the grid.
    key_fitted: bool = False  # Its cells are resized, within reason, to make it as long as the grid.
    alphabet: bool = True
    heading: bool = True
    body_text: bool = True
    neighbour: str | None = None  # A "sudoku" or a "crossword".
    side_by_side: bool = False  # How several puzzles share the page.
    handwriting: float = 0  # The share of the numbers whose cells someone has filled in.
    pen: tuple = (30, 45, 140)


def random_style(rng, fonts, screen=False):
    """A style for print or, with `screen`, for an app or a website."""
    accent = rng.choice(ACCENTS)
    place = rng.choices(["left", "centre", "right", "middle"], [62, 14, 12, 12])[0]
    key_place = rng.choices(["below", "above", "left", "right", None], [52, 8, 12, 13, 15])[0]
    starters = rng.choices(["once", "all", "key", "bare"], [40, 30, 20, 10] if key_place else [1, 1, 0, 0])[0]
    line_width = rng.choice([0.015, 0.02, 0.025, 0.03, 0.04, 0.055])
    font = rng.choice(fonts)
    style = Style(
        font=font,
        letter_font=rng.choice([font, HELVETICA_BOLD, rng.choice(fonts)]),
        text_font=rng.choice(fonts),
        number_place=place,
        number_height=rng.uniform(0.28, 0.42) if place == "middle" else rng.uniform(0.18, 0.32),
        number_inset=line_width / 2 + rng.uniform(0.04, 0.09),
        number_colour=rng.choices([BLACK, (100, 100, 100), accent], [70, 15, 15])[0],
        zero_padded=rng.random() < 0.07,
        letter_height=rng.uniform(0.32, 0.5),
        block_colour=rng.choices([BLACK, (70, 70, 70), (160, 160, 160), accent, (125, 135, 165)], [55, 12, 13, 14, 6])[
            0
        ],
        line_colour=rng.choices([BLACK, (105, 105, 105)], [80, 20])[0],
        accent=rng.choice([BLACK, accent]),
        line_width=line_width,
        border_width=rng.choice([line_width, line_width, 0.07]),
        starter_tint=rng.choice(TINTS) if rng.random() < 0.25 else None,
        starters=starters,
        key_place=key_place,
        key_columns=rng.choice([5, 6, 7, 9]) if rng.random() < 0.22 else None,
        key_gap=0 if rng.random() < 0.1 else rng.uniform(0.2, 1),
        key_fitted=rng.random() < 0.7,
        alphabet=rng.random() < 0.65,
        heading=rng.random() < 0.8,
        body_text=rng.random() < 0.6,
        neighbour=rng.choice(["sudoku", "crossword"]) if rng.random() < 0.2 else None,
        side_by_side=rng.random() < 0.5,
        pen=rng.choice([(30, 45, 140), (40, 70, 175), (35, 35, 40), (115, 115, 120)]),
    )
    if screen:
        return _on_screen(style, rng)
    return replace(style, paper=rng.choice(TINTS[1:])) if rng.random() < 0.12 else style


def _on_screen(style, rng):
    style = replace(style, neighbour=None, paper=rng.choice([WHITE, WHITE, (240, 242, 246), (250, 245, 230)]))
    if rng.random() < 0.4:
        style = replace(style, highlight=rng.choice([(255, 205, 70), (150, 225, 235), (175, 205, 255)]))
    if rng.random() < 0.25:
        style = replace(style, gap=rng.uniform(0.05, 0.12), rounding=rng.choice([0, 0.08, 0.14]), line_width=0.02)
    if rng.random() < 0.22:
        style = replace(
            style,
            paper=(18, 18, 22),
            cell_colour=rng.choice([(58, 60, 68), (45, 55, 80), (85, 85, 90)]),
            block_colour=rng.choice([(0, 0, 0), (18, 18, 22)]),
            line_colour=rng.choice([(8, 8, 8), (130, 130, 138)]),
            number_colour=rng.choice([(240, 240, 240), (195, 200, 210)]),
            ink=(245, 245, 245),
            accent=(120, 180, 250),
            starter_tint=style.starter_tint and (40, 95, 85),
            highlight=style.highlight and (50, 90, 160),
        )
    return style
