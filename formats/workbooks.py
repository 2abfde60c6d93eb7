"""A spreadsheet's sheets, as the CSV that it would save."""

import csv
import io

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from solekey.formats.phrases import quoted
from solekey.model import limits
from solekey.model.errors import PuzzleError


def sheets_of(data: bytes) -> dict[str, str]:
    """Each sheet that is not empty, by its name. A line's number is its row's."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {name: _as_csv(book.get_sheet_by_name(name, load_merged_cells=False)) for name in book.sheet_names}
    except CalamineError as error:
        cause = f"an office document that cannot be read as a spreadsheet ({error}); save it as CSV or plain text"
        raise PuzzleError(cause) from None
    return {name: text for name, text in sheets.items() if text.strip(',"\n ')}


def _as_csv(sheet: CalamineSheet) -> str:
    last_row, last_column = sheet.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > limits.SHEET_CELLS:
        raise PuzzleError(f"the sheet {quoted(sheet.name)} reaches past the limit of {limits.SHEET_CELLS:,} cells")
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in sheet.to_python(skip_empty_area=False):
        writer.writerow([int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in row])
    return text.getvalue()
