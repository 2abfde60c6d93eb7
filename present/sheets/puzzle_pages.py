"""The puzzles, set out to be solved with a pencil."""

from textwrap import wrap
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Spacer

from solekey.model.errors import PuzzleError
from solekey.present.sheets import wording
from solekey.present.sheets.figures import figure, is_blank, natural_width, pitch_within, typeset
from solekey.present.sheets.layout import GAP, GUTTER, SPACE, Room, heading, height_of, kept_whole, side_by_side
from solekey.present.sheets.lettering import GREY, paragraph
from solekey.present.sheets.paper import Paper
from solekey.present.sheets.printed import Printed
from solekey.present.sheets.squares import Checklist, Labelled, Squares, even_rows, label_width
from solekey.present.view import Cell, Panel

# The sides of squares: the least that is easy to write in, and the most for a grid that shares a page or has its own.
_SMALL, _SHARING, _ALONE = 8 * mm, 9.5 * mm, 14 * mm
_IN_TABLE = 8.5 * mm
# Under the first, the sheets come with a note. Under the second, a cell's number is too small to read.
_CRAMPED, _UNREADABLE = 6.5 * mm, 4.5 * mm
# Under a sum, for its working: the most, and what will do if it saves paper.
_WORKING, _ENOUGH_WORKING = 36 * mm, 18 * mm
# A narrower column has too few words to a line.
_NARROWEST = 70 * mm
# The width of a sum's column, where it has no blanks and where it has.
_LETTER, _BLANK = 7 * mm, 8.6 * mm
# A key strip beside its grid has seven squares to a row. Under it, two rows of 13 are the custom.
_BESIDE, _UNDER = 7, 13
# Between the letters of an alphabet, and between digits to cross off.
_LEAST_PITCH, _DIGIT_PITCH = 4.2 * mm, 6.5 * mm
_HEADING, _TEXT = 13, 10


class _Card(NamedTuple):
    """One puzzle's parts, from the top."""

    parts: list[Flowable]
    # Of the cells that are written in.
    side: float
    # Whether it takes one of two columns.
    is_narrow: bool = False


def puzzle_pages(puzzles: list[Printed], room: Room, paper: Paper) -> tuple[list[Flowable], list[str]]:
    """Also returns notes."""
    cards = [_card(printed, room, len(puzzles) == 1, paper.is_large_print) for printed in puzzles]
    cramped: dict[float, list[int]] = {}
    for printed, card in zip(puzzles, cards):
        # Ordinary sheets take any puzzle as best they can.
        if paper.is_bound or paper.is_large_print:
            _check_fit(printed, card, room, paper)
        if card.side < _CRAMPED:
            cramped.setdefault(round(card.side * paper.scale / mm, 1), []).append(printed.number)
    notes = [wording.cramped(numbers, side, paper) for side, numbers in cramped.items()]
    story: list[Flowable] = []
    while cards:
        card = cards.pop(0)
        if card.is_narrow:
            right = cards.pop(0).parts if cards and cards[0].is_narrow else []
            story.append(side_by_side(card.parts, right, [room.column, GUTTER, room.column], above=GAP))
        else:
            story += kept_whole(card.parts, room)
    return story, notes


def _check_fit(printed: Printed, card: _Card, room: Room, paper: Paper) -> None:
    panel = printed.view.panels[0]
    if card.side < _UNREADABLE:
        side, least = (length * paper.scale / mm for length in (card.side, _UNREADABLE))
        cause = f"its cells would be {side:.1f} mm, and the least is {least:.1f} mm"
    elif not (card.is_narrow or panel.is_list) and height_of(card.parts, room.width) > room.height:
        cause = "it is taller than the page"
    else:
        return
    raise PuzzleError(wording.no_room(paper, f"puzzle {printed.number}", cause))


def _card(printed: Printed, room: Room, is_alone: bool, large: bool) -> _Card:
    panel = printed.view.panels[0]
    if panel.is_list:
        return _list_card(printed, room, large)
    if not panel.is_grid:
        return _sum_card(printed, room, is_alone)
    if not (is_alone or large) and (card := _half_page_card(printed, room)):
        return card
    return _full_page_card(printed, room, large)


def _heading(printed: Printed, width: float) -> list[Flowable]:
    """Its name and grade, a rule, and last its instructions."""
    instructions = f"{printed.view.task} {wording.rules(printed.view)}".strip()
    name = heading(wording.name_of(printed), printed.grade, width, _HEADING)
    return [*name, paragraph(instructions, _TEXT, spaceAfter=SPACE)]


# Codewords.


def _with_starters_once(panel: Panel) -> list[list[Cell]]:
    """Each starter stays in the first cell that has its number. Copying it to the others is the solver's first job."""
    shown = set()
    rows: list[list[Cell]] = []
    for row in panel.rows:
        rows.append([])
        for cell in row:
            rows[-1].append(cell._replace(role="hidden", text="") if cell.symbol in shown else cell)
            if cell.text:
                shown.add(cell.symbol)
    return rows


def _key(
    printed: Printed, side: float, most: int, above: float, width: float = 0, large: bool = False
) -> list[Flowable]:
    """The key strip, and the alphabet under it, which takes at least `width`."""
    strip = Squares(even_rows(printed.view.keys[0], most), side, above=above, large=large)
    width = max(strip.width, _BESIDE * side, width)
    rows = even_rows(printed.values, int(width / _LEAST_PITCH))
    return [strip, *(Checklist(row, printed.givens.values(), width / len(rows[0]), 0.7 * SPACE) for row in rows)]


def _key_under(printed: Printed, room: Room, side: float, large: bool) -> list[Flowable]:
    side = min(max(side, _SHARING), room.width / _UNDER)
    # A longer alphabet has longer rows, sooner than more of them.
    most = _UNDER if len(printed.view.keys[0]) <= 2 * _UNDER else int(room.width / side)
    return _key(printed, side, most, 2 * SPACE, _UNDER * side, large)


def _half_page_card(printed: Printed, room: Room) -> _Card | None:
    """With its key beside it. None if that would make its cells too small."""
    rows = _with_starters_once(printed.view.panels[0])
    *top, instructions = _heading(printed, room.width)
    height = (room.height - GAP) / 2 - height_of(top, room.width)
    # A gap of about a square parts the grid from its key.
    side = min(_SHARING, height / len(rows), room.width / (len(rows[0]) + 1 + _BESIDE))
    if side < _SMALL:
        return None
    grid = Squares(rows, side, framed=True)
    width = room.width - grid.width - side
    beside = [instructions, *_key(printed, side, min(int(width / side + 0.01), _UNDER), 0)]
    if height_of(beside, width) > height:
        return None
    return _Card([*top, side_by_side([grid], beside, [grid.width, side, width])], side)


def _full_page_card(printed: Printed, room: Room, large: bool) -> _Card:
    rows = _with_starters_once(printed.view.panels[0])
    top = _heading(printed, room.width)
    side = min(_ALONE, room.width / len(rows[0]))
    key = _key_under(printed, room, side, large)
    # However long its title, the grid has half a page.
    height = max(room.height - height_of([*top, *key], room.width) - 1, room.height / 2)
    if height < side * len(rows):
        side = height / len(rows)
        key = _key_under(printed, room, side, large)
    centred = [Squares(rows, side, framed=True, large=large), *key]
    for part in centred:
        part.hAlign = "CENTER"
    return _Card([*top, *centred], side)


def _list_card(printed: Printed, room: Room, large: bool) -> _Card:
    rows = _with_starters_once(printed.view.panels[0])
    side = min(_SHARING, room.width / len(rows[0]))
    entries = [Squares([row], side, above=0.7 * SPACE, large=large) for row in rows]
    top = _heading(printed, room.width)
    return _Card([*top, *entries, *_key_under(printed, room, side, large)], side)


# Cryptarithms.


def _sum_card(printed: Printed, room: Room, is_alone: bool) -> _Card:
    panel = typeset(printed.view.panels[0])
    has_blanks = any(is_blank(cell) for row in panel.rows for cell in row)
    pitch = _BLANK if has_blanks else _LETTER
    if not is_alone and max(natural_width(panel, pitch), _NARROWEST) <= room.column:
        parts = _sum_parts(printed, panel, pitch, room.column)
        if height_of(parts, room.column) <= room.height:
            return _Card(
                _with_working(printed, parts, Room(room.column, room.height), _ENOUGH_WORKING), pitch, is_narrow=True
            )
    # A tall sum is set closer if that keeps it on one page.
    for closer in (pitch, 0.85 * pitch, 0.75 * pitch, 0.65 * pitch):
        parts = _sum_parts(printed, panel, closer, room.width)
        if height_of(parts, room.width) <= room.height:
            has_room_beside = room.width - natural_width(panel, closer) >= _NARROWEST
            parts = _with_working(printed, parts, room, 0 if has_room_beside else _ENOUGH_WORKING)
            return _Card(parts, pitch_within(panel, closer, room.width))
    return _Card(_sum_parts(printed, panel, pitch, room.width), pitch_within(panel, pitch, room.width))


def _with_working(printed: Printed, parts: list[Flowable], room: Room, enough: float) -> list[Flowable]:
    """With empty space under it, as far as the page allows. It keeps to half a page if that leaves `enough`."""
    labelled = [*parts, paragraph(printed.phrases.working, _TEXT, textColor=GREY, spaceBefore=SPACE)]
    height, half = height_of(labelled, room.width) + 1, (room.height - GAP) / 2
    spare = (half if height + enough <= half else room.height) - height
    return [*labelled, Spacer(0, min(spare, _WORKING))] if spare >= 0 else parts


def _sum_parts(printed: Printed, panel: Panel, pitch: float, width: float) -> list[Flowable]:
    def filled(cell: Cell) -> Cell:
        return cell._replace(text=printed.givens.get(cell.symbol, cell.text)) if is_blank(cell) else cell

    panel = panel._replace(rows=[list(map(filled, row)) for row in panel.rows])
    parts = [*_heading(printed, width), *figure(panel, pitch, width)]
    parts += _digit_table(printed, panel, width)
    if printed.view.coded:
        parts.append(paragraph(printed.phrases.decode, _TEXT, spaceBefore=1.5 * SPACE))
        parts += [
            Labelled(row, _SMALL, over=False, above=0.7 * SPACE) for row in _coded_rows(printed.view.coded, width)
        ]
    return parts


def _digit_table(printed: Printed, panel: Panel, width: float) -> list[Flowable]:
    """A square under each letter, and the digits to cross off. A digit above 9 is a number, lest it seem a letter."""
    letters = {cell.text: cell.symbol for row in panel.rows for cell in row if cell.symbol and not is_blank(cell)}
    if not letters:
        return []
    numbers = {value: str(int(value, 36)) for value in printed.values}
    given = {letter: numbers.get(printed.givens.get(symbol, ""), "") for letter, symbol in sorted(letters.items())}
    cells = [Cell("given" if digit else "hidden", digit, letter) for letter, digit in given.items()]
    table = [Labelled(row, _IN_TABLE, over=True, above=SPACE) for row in even_rows(cells, int(width / _IN_TABLE))]
    label = printed.phrases.cross_off
    beside = width - label_width(label)
    rows = even_rows(list(numbers.values()), int(beside / (_LEAST_PITCH if len(numbers) <= 10 else _DIGIT_PITCH)))
    pitch = min(_DIGIT_PITCH, beside / len(rows[0]))
    return [*table, *(Checklist(row, given.values(), pitch, 0.7 * SPACE, label) for row in rows)]


def _coded_rows(digits: str, width: float) -> list[list[Cell]]:
    """A square for each digit, and none for punctuation."""
    lines = wrap(digits, int(width / _SMALL))
    return [[Cell("hidden" if mark.isalnum() else "space", symbol=mark) for mark in line] for line in lines]
