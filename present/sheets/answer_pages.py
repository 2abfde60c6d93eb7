"""The answers, each with its worked steps if it has them, for a column of a page."""

from collections.abc import Iterator

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from solekey.present.outlines import Outline
from solekey.present.sheets import wording
from solekey.present.sheets.figures import figure, natural_width, typeset
from solekey.present.sheets.layout import SPACE, Room, heading, kept_whole, side_by_side
from solekey.present.sheets.lettering import BOLD, REGULAR, paragraph
from solekey.present.sheets.printed import Printed
from solekey.present.sheets.squares import Squares, even_rows
from solekey.present.view import Cell, View

_SQUARE, _KEY_SQUARE = 5.2 * mm, 6.2 * mm
# So that 26 letters take three rows at most, and a book's page holds four answers.
_KEY_ROW = 9
# The width of a sum's column.
_PITCH = 4.6 * mm
_HEADING, _TEXT, _STEP_TEXT = 11, 9, 8
# Room for a step's number, and for each level of cases. Those that lie deeper than the last have no more.
_NUMBER, _INDENT, _DEEPEST = 6.5 * mm, 3 * mm, 10
_STEP_PITCH = 2.8 * mm


def answer_pages(puzzles: list[Printed], room: Room, large: bool) -> list[Flowable]:
    story: list[Flowable] = []
    for printed in puzzles:
        if printed.answer is None:
            continue
        parts = heading(wording.name_of(printed), "", room.width, _HEADING)
        if printed.caveat:
            parts.append(paragraph(printed.caveat, _TEXT, BOLD, spaceAfter=SPACE / 2))
        if printed.answer.rules:
            parts.append(paragraph(wording.rules(printed.answer), _TEXT, spaceAfter=SPACE / 2))
        if printed.answer.panels[0].is_grid:
            parts += _grid(printed.answer, room, large)
        else:
            parts += _sum(printed.answer, room, printed.phrases.message)
        story += kept_whole(parts, room)
        for number, step in enumerate(printed.steps, 1):
            story += _beside_its_sum(
                step, list(_worked(step, f"{number}.", 0, SPACE if number == 1 else SPACE / 2)), room
            )
    return story


def _letter_only(cell: Cell) -> Cell:
    """Without its number, and without a starter's shading."""
    return cell._replace(role="solved" if cell.text else cell.role, symbol="")


def _grid(view: View, room: Room, large: bool) -> list[Flowable]:
    panel = view.panels[0]
    rows = [list(map(_letter_only, row)) for row in panel.rows]
    side = min(_SQUARE, room.width / len(rows[0]))
    most = max(int(room.width / _KEY_SQUARE), _KEY_ROW)
    key = Squares(even_rows(view.keys[0], most), min(_KEY_SQUARE, room.width / most), above=0.7 * SPACE, large=large)
    if panel.is_list:
        return [*(Squares([row], side, above=SPACE / 3) for row in rows), key]
    return [Squares(rows, min(side, 0.8 * room.height / len(rows)), framed=True), key]


def _sum(view: View, room: Room, message: str) -> list[Flowable]:
    parts = figure(typeset(view.panels[-1]), _PITCH, room.width)
    if view.keys[0]:
        letters = {cell.symbol: cell.text for row in view.panels[0].rows for cell in row}
        pairs = sorted(f"{letters[cell.symbol]}={cell.text}" for cell in view.keys[0])
        parts.append(paragraph(", ".join(pairs), _TEXT + 1, spaceBefore=SPACE / 2))
    if view.message:
        parts.append(paragraph(message.format(view.message), _TEXT + 1, BOLD, spaceBefore=SPACE / 2))
    return parts


def _beside_its_sum(step: Outline, text: list[Flowable], room: Room) -> list[Flowable]:
    # Paper is dear, so a sum with no column to point at is left out.
    if not step.so_far or not any(cell.role == "open" for row in step.so_far.rows for cell in row):
        return text
    width = natural_width(step.so_far, _STEP_PITCH) + SPACE
    if width > 0.6 * room.width:
        return text
    return [
        side_by_side(
            text, figure(step.so_far, _STEP_PITCH, width), [room.width - width, SPACE, width - SPACE], SPACE / 2
        )
    ]


def _worked(step: Outline, label: str, depth: int, above: float) -> Iterator[Flowable]:
    indent = _NUMBER + _INDENT * min(depth, _DEEPEST)
    label_indent = indent - _INDENT if depth else 0
    is_case = not step.text
    if not depth or is_case:
        yield paragraph(
            step.heading,
            _STEP_TEXT,
            REGULAR if is_case else BOLD,
            label=label,
            leftIndent=indent,
            bulletIndent=label_indent,
            spaceBefore=above,
            keepWithNext=not is_case,
        )
    if not depth:
        yield paragraph(step.text, _STEP_TEXT, leftIndent=indent)
    # Of a case only its row is printed, and those of the cases within it.
    for part in step.parts:
        yield from _worked(part, "–", depth + (not is_case), SPACE / 4)
