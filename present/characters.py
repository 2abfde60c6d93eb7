"""A view drawn in the characters of a terminal."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from solekey.formats.phrases import safe
from solekey.formats.text import screen_width
from solekey.model.letters import capitals
from solekey.present.view import Cell, Panel, Role, View

# Panels that are wider than this together go under one another.
_PAGE_WIDTH = 100
_GAP = " " * 6
_INDENT = "  "
# Pairs to a line of a key: two lines for 26 numbers, and one for the letters of most sums.
_GRID_PAIRS, _SUM_PAIRS = 13, 18
_ANSI_COLOURS = {"red": 31, "green": 32, "yellow": 33, "magenta": 35, "cyan": 36}
# None is bold alone.
_COLOURS: dict[Role, str | None] = {"given": None, "guessed": "cyan", "open": "cyan", "wrong": "red"}


class Terminal(NamedTuple):
    """What it can show."""

    colour: bool = False
    unicode: bool = False

    def bold(self, text: str, colour: str | None = None) -> str:
        if not self.colour:
            return text
        codes = f"1;{_ANSI_COLOURS[colour]}" if colour else "1"
        return f"\x1b[{codes}m{text}\x1b[0m"


def draw(view: View, terminal: Terminal) -> list[str]:
    if view.panels[0].is_grid and not all(cell.text for cell in view.keys[0]):
        lines = list(_numbers(view.panels[0], terminal))
    elif view.panels[0].is_grid:
        lines = [*_grid(view.panels[0], terminal), ""]
        lines += _wrapped([f"{pair:>4}" for pair in _pairs(view.keys[0])], _GRID_PAIRS)
    else:
        lines = list(_sums(view.panels))
        for key in view.keys:
            lines += _wrapped(_pairs(key), _SUM_PAIRS)
    lines += view.comparison
    return [(_INDENT + line).rstrip() for line in lines]


def draw_reading(reading: dict[str, Any], terminal: Terminal) -> list[str]:
    """What was read from a picture, to compare with it. A sum is shown beside its solution, so it needs no more."""
    if "grid" not in reading:
        return ["Read from the picture:"]
    signs = {"doubtful": "?", "mended": "*"}
    marks: dict[tuple[int, ...], str] = {}
    for name, sign in signs.items():
        for cell in map(tuple, reading[name]):
            marks[cell] = marks.get(cell, "") + sign
    width = max(map(len, marks.values()), default=1)
    legend = [f"{sign} {name}" for name, sign in signs.items() if reading[name]]
    lines = [f"Read from the picture ({', '.join(legend)}):" if legend else "Read from the picture:"]
    block = "■" if terminal.unicode else "#"
    for row, numbers in enumerate(reading["grid"], 1):
        cells = []
        for column, number in enumerate(numbers, 1):
            text = f"{number or block:>2}{marks.get((row, column), ''):{width}}"
            cells.append(terminal.bold(text, "yellow") if (row, column) in marks else text)
        lines.append((_INDENT + "".join(cells)).rstrip())
    if so_far := [f"{number}={capitals(letter)}" for number, letter in reading["so_far"].items()]:
        lines += ["Your letters:", *(_INDENT + line for line in _wrapped(so_far, 13))]
    return lines


def reading_in_short(reading: dict[str, Any], starters: dict[str, Any], checked: dict[str, Any] | None) -> list[str]:
    """For help that draws no puzzle, so that its user can still see what it is about."""
    if "grid" not in reading:
        return ["Read from the picture:", *(_INDENT + safe(line) for line in reading["text"].splitlines())]
    unused = ", which were not checked" if checked and not reading["so_far"].items() <= checked.items() else ""
    return [f"Starters: {_letters(starters)}", f"Your letters in the picture{unused}: {_letters(reading['so_far'])}"]


def _letters(letters: dict[str, str]) -> str:
    return " ".join(f"{number}={capitals(letters[number])}" for number in sorted(letters, key=int)) or "none"


def _pairs(key: list[Cell]) -> list[str]:
    return [f"{capitals(cell.symbol)}={cell.text}" for cell in key]


def _wrapped(pairs: list[str], per_line: int) -> list[str]:
    return [" ".join(pairs[start : start + per_line]) for start in range(0, len(pairs), per_line)]


def _grid(panel: Panel, terminal: Terminal) -> Iterator[str]:
    def square(cell: Cell) -> str:
        if cell.role == "block":
            return "■ " if terminal.unicode else "# "
        text = cell.text or " "
        if cell.role in _COLOURS:
            text = terminal.bold(text, _COLOURS[cell.role])
        if cell.role == "open":
            return f"{text}?"
        return f"{text}|" if cell.bar_right else f"{text} "

    for row in panel.rows:
        yield "".join(map(square, row))


def _numbers(panel: Panel, terminal: Terminal) -> Iterator[str]:
    block = "■" if terminal.unicode else "#"
    for row in panel.rows:
        texts = [block if cell.role == "block" else cell.symbol for cell in row]
        yield "".join(f"{text:>2}{'|' if cell.bar_right else ' '}" for text, cell in zip(texts, row))


def _in_columns(panel: Panel) -> list[str]:
    """Where some characters take two columns, so do all those of a drawing."""
    texts = [[cell.text for cell in row] for row in panel.rows]
    # A drawing has two rows and a total at least.
    if len(texts) > 2 and any(screen_width(text) > 1 for row in texts for text in row):
        texts = [[_widened(cell) for cell in row] for row in panel.rows]
    return list(map("".join, texts))


def _widened(cell: Cell) -> str:
    if screen_width(cell.text) > 1:
        return cell.text
    return cell.text * 2 if cell.role == "rule" else " " + cell.text


def _sums(panels: list[Panel]) -> Iterator[str]:
    blocks = list(map(_in_columns, panels))
    widths = [max(map(screen_width, block)) for block in blocks]
    if sum(widths) + len(_GAP) * len(widths) > _PAGE_WIDTH:
        for block in blocks:
            yield from [*block, ""]
        return
    for rows in zip(*blocks):
        yield _GAP.join(row + " " * (width - screen_width(row)) for row, width in zip(rows, widths))
    yield ""
