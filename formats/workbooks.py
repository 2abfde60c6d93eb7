"""A spreadsheet's sheets, each read as the CSV that it would save."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from solekey.formats.draft import Draft, failed_draft
from solekey.formats.phrases import listed, quoted
from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.model.findings.reading import HiddenSheets


def sheets_of(data: bytes, source: str, drafts_in: Callable[[str, str], list[Draft]]) -> list[Draft]:
    """The drafts of the sheets that can be seen. `drafts_in` reads one sheet's text."""
    sheets: dict[str, list[Draft]] = {}
    hidden = []
    with _refusing_damage():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                hidden.append(about.name)
                continue
            try:
                text = _as_csv(book.get_sheet_by_name(about.name, load_merged_cells=False))
            except PuzzleError as error:
                sheets[about.name] = [failed_draft(source, error)]
                continue
            if text.strip(',"\n '):
                sheets[about.name] = drafts_in(text, source)
    if not sheets:
        but = f", unless in a hidden sheet: {listed(map(quoted, hidden))}" if hidden else ""
        raise PuzzleError(f"there is no puzzle in it{but}")
    notes = (HiddenSheets(tuple(hidden)),) if hidden else ()
    drafts = []
    for name, (first, *others) in sheets.items():
        noted = first._replace(findings=(*first.findings, *notes))
        # A lone sheet needs no name.
        drafts += [draft._replace(part=name if len(sheets) > 1 else "") for draft in (noted, *others)]
    return drafts


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        # A panic in calamine's Rust code is no `Exception`, and its class cannot be imported.
        if not isinstance(error, CalamineError) and type(error).__name__ != "PanicException":
            raise
        cause = f"an office document that cannot be read as a spreadsheet ({error}); save it as CSV or plain text"
        raise PuzzleError(cause) from None


def _as_csv(sheet: CalamineSheet) -> str:
    """A line's number is its row's."""
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > limits.SHEET_CELLS:
        raise PuzzleError(f"the sheet {quoted(sheet.name)} reaches past the limit of {limits.SHEET_CELLS:,} cells")
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            if isinstance(cell, CellError):
                place = f"cell {_column_name(column)}{number} of the sheet {quoted(sheet.name)}"
                raise PuzzleError(f"{place} holds the error {quoted(cell.value)}; mend its formula", number)
        writer.writerow([int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row])
    return text.getvalue()


def _column_name(column: int) -> str:
    """1 is A, and 27 is AA."""
    name = ""
    while column:
        column, letter = divmod(column - 1, 26)
        name = chr(ord("A") + letter) + name
    return name
