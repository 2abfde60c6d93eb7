"""Letters in place of a puzzle's symbols that the font lacks, such as emoji. As boxes they would all look alike."""

from string import ascii_uppercase

from solekey.model.letters import capitals
from solekey.present.outlines import Outline
from solekey.present.sheets.lettering import lacking
from solekey.present.sheets.printed import Printed
from solekey.present.view import Cell, View


def stand_ins_for(printed: Printed) -> dict[str, str]:
    """Each is a letter that the puzzle does not use, as a symbol or as a digit. There may be too few for all."""
    cells = [cell for row in printed.view.panels[0].rows for cell in row]
    symbols = dict.fromkeys(capitals(cell.symbol) for cell in cells if len(cell.symbol) == 1)
    missing = lacking(symbols)
    free = [letter for letter in ascii_uppercase if letter not in symbols and letter not in printed.values]
    return dict(zip((symbol for symbol in symbols if symbol in missing), free))


def with_stand_ins(printed: Printed, stand_ins: dict[str, str]) -> Printed:
    """The title stays as it is."""
    table = str.maketrans(stand_ins)

    def cells(row: list[Cell]) -> list[Cell]:
        return [cell._replace(text=cell.text.translate(table), symbol=cell.symbol.translate(table)) for cell in row]

    def view(old: View) -> View:
        return old._replace(
            panels=[panel._replace(rows=list(map(cells, panel.rows))) for panel in old.panels],
            keys=list(map(cells, old.keys)),
            rules=[rule.translate(table) for rule in old.rules],
            message=old.message.translate(table),
        )

    def step(old: Outline) -> Outline:
        parts = tuple(map(step, old.parts))
        so_far = old.so_far._replace(rows=list(map(cells, old.so_far.rows))) if old.so_far else None
        return old._replace(
            heading=old.heading.translate(table), text=old.text.translate(table), parts=parts, so_far=so_far
        )

    return printed._replace(
        view=view(printed.view),
        givens={symbol.translate(table): value for symbol, value in printed.givens.items()},
        answer=view(printed.answer) if printed.answer else None,
        steps=list(map(step, printed.steps)),
    )
