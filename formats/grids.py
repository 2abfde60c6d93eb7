"""The one reader of codewords in text: separators, block marks and ways of writing givens combine freely."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from solekey.formats.codewords import Mark, Transcript, check_size, whole_number
from solekey.formats.text import Line, unwrapped
from solekey.model import limits
from solekey.model.errors import PuzzleError
from solekey.model.phrases import counted, quoted

_NUMBER, _LETTER = r"([0-9]{1,6})", r"([^\W\d_])"
_BLOCK = re.compile(r"[-#_.*@+/█■▪▓▒░⬛◼–—−·]*|[xX]{1,3}|0+(\.0+)?|-1|None|null")
_TUPLE = re.compile(rf"""\(\s*{_NUMBER}\s*[,;]\s*['"]*{_LETTER}['"]*\s*\)""")
_GIVEN_CELL = re.compile(rf"{_NUMBER} ?[=:/(\[-]? ?{_LETTER}[)\]]?|{_LETTER}[=:/(\[-]?{_NUMBER}[)\]]?")
_LINK = r"""['"]?(?:\s*(?:->|[=:,;→-])\s*|\s+(?:is\s+)?)['"]?"""
_GIVEN_PAIR = re.compile(rf"(?<!\w)(?:{_NUMBER}(?:{_LINK})?{_LETTER}|{_LETTER}{_LINK}{_NUMBER})(?!\w)")
_GIVENS_LABEL = re.compile(r"^[^\W\d_][^\d:=]{2,30}:")
_SIZE = re.compile(r"([0-9]{1,3})(?:\s*[x×X,;\s]\s*([0-9]{1,3}))?")
# A table's borders, and Excel's line that names the separator.
_FURNITURE = re.compile(r"[-+|=: ]*[-=]{3}[-+|=: ]*|[\[\]],?|sep=.?")
_SEPARATORS = "\t;,|"

BLOCK, EMPTY = 0, -1


class Row(NamedTuple):
    line: int
    # A number, BLOCK, or EMPTY for a block written as nothing.
    cells: list[int]
    letters: dict[int, str]


def _cell(text: str) -> tuple[int, str] | None:
    if not text:
        return EMPTY, ""
    if (number := whole_number(text)) is not None:
        return number, ""
    if _BLOCK.fullmatch(text):
        return BLOCK, ""
    if given := _GIVEN_CELL.fullmatch(text):
        return int(given[1] or given[4]), given[2] or given[3]
    return None


def cells_in(line: str) -> list[str]:
    """The cells of a line, split at the first separator that it has."""
    line = _TUPLE.sub(r"\1=\2", line)
    if line.lstrip().startswith("["):
        line = line.strip().lstrip("[").rstrip("], ")
    spaces = len(line.split()) - 1
    # A tab among spaces is just more space.
    separator = next((s for s in _SEPARATORS if s in line and (s != "\t" or line.count(s) >= spaces)), None)
    if separator is None:
        return [piece.strip("'\"") for piece in line.split()] or [""]
    pieces = [piece.strip(" '") for piece in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
    if not any(pieces[1:]) and " " in pieces[0]:
        return pieces[0].split()
    return pieces


def looks_like_row(line: str) -> bool:
    """Whether most of a line is cells, with two or more plain numbers or one among blocks."""
    pieces = [piece for piece in cells_in(line[:2000]) if piece]
    cells = [cell for cell in map(_cell, pieces) if cell]
    return len(pieces) > 1 and len(cells) * 3 > len(pieces) * 2 and any(n > 0 for n, _ in cells) and "=" not in pieces


def _givens(line: Line) -> list[Mark] | None:
    """The givens on a line that has nothing else."""
    text = _GIVENS_LABEL.sub("", unwrapped(line.text))
    if _GIVEN_PAIR.sub("", text).strip(" \t,;|.'\"(){}[]"):
        return None
    return [Mark(int(m[1] or m[4]), m[2] or m[3], line.number) for m in _GIVEN_PAIR.finditer(text)] or None


def read_grid(lines: Sequence[Line], form: str) -> Transcript:
    """`form` is "grid", "entries", or empty to tell from the rows."""
    transcript = Transcript()
    rows: list[Row] = []
    # Lines such as `15,x` or `1=a;2=b`, which are rows only in a grid of just that width.
    either: dict[int, list[Mark]] = {}
    zeros = others = 0
    for line in lines:
        text = line.text.strip()
        if not text:
            continue
        pieces = cells_in(line.text)
        cells = [_cell(piece) for piece in pieces]
        givens = _givens(line)
        if _FURNITURE.fullmatch(text) and (len(pieces) < 2 or "---" in text):
            continue
        if None not in cells and text.strip("#"):
            read = [cell for cell in cells if cell]
            rows.append(Row(line.number, [n for n, _ in read], {i: c for i, (_, c) in enumerate(read) if c}))
            if givens:
                either[line.number] = givens
            else:
                zeros = zeros or line.number * ("0" in pieces)
                others += sum(n <= BLOCK and not piece.isdecimal() for piece, (n, _) in zip(pieces, read))
        elif givens:
            transcript.givens += givens
        else:
            _pass_over(line, pieces, cells, transcript, any(max(row.cells) > 0 for row in rows))
    plain = [row for row in rows if row.line not in either]
    listing = {row.line for row in rows if row.line in either and not _is_row(row, plain)}
    transcript.givens += [mark for line in listing for mark in either[line]]
    rows = [row for row in rows if row.line not in listing]
    rows = _without_margins(rows)
    if not rows:
        raise PuzzleError("there are no rows of numbers")
    rows = _without_size(rows, transcript, form)
    transcript.is_list = form == "entries" or (not form and _is_list(rows, transcript))
    rows = _as_entries(rows) if transcript.is_list else _as_grid(rows)
    empty = [(i, j) for i, row in enumerate(rows, 1) for j, cell in enumerate(row.cells, 1) if cell == EMPTY]
    if 0 < len(empty) < sum(row.cells.count(BLOCK) for row in rows):
        transcript.notes.append("Row {}, column {} is empty, and is read as a block.".format(*empty[0]))
    for i, row in enumerate(rows, 1):
        transcript.rows.append([max(cell, BLOCK) for cell in row.cells])
        transcript.lines.append(row.line)
        transcript.givens += [Mark(row.cells[j], letter, row.line, (i, j + 1)) for j, letter in row.letters.items()]
    if zeros and others and {cell for row in transcript.rows for cell in row} == set(range(26)):
        raise PuzzleError(
            "is 0 a block here, or a letter? Write 26 for a letter, or use one mark for all blocks", zeros
        )
    transcript.givens.sort(key=lambda mark: mark.line or 0)
    return transcript


def _is_row(doubtful: Row, plain: list[Row]) -> bool:
    """A line that could list givens is a row if it is as wide as the grid and touches it."""
    if not plain:
        return len(doubtful.cells) > 1
    widths = Counter(len(row.cells) for row in plain)
    padded = doubtful.cells.count(EMPTY) * 2 > len(doubtful.cells) + 1 and doubtful.cells[-1] == EMPTY
    # Among entries of many lengths, `15 x` is a given and not an entry with a block.
    if padded or len(doubtful.cells) != widths.most_common(1)[0][0] or (len(widths) > 1 and not doubtful.letters):
        return False
    return any(abs(row.line - doubtful.line) == 1 for row in plain)


def _pass_over(
    line: Line, pieces: list[str], cells: list[tuple[int, str] | None], transcript: Transcript, started: bool
) -> None:
    """A line that is no row and no given is a comment, a title, a remark or a mistake."""
    text = unwrapped(line.text).strip(" \t,;")
    filled = [(piece, cell) for piece, cell in zip(pieces, cells) if piece]
    numbers = sum(1 for _, cell in filled if cell and cell[0] > 0)
    wordy = any(re.search(r"[^\W\d_]{2}", piece) for piece, cell in filled if not cell)
    bad = cells.index(None) if None in cells else 0
    like_row = sum(1 for _, cell in filled if cell) * 2 > len(filled)
    nearly_row = like_row and (started or numbers * 2 > len(filled)) if wordy else bool(numbers) and len(filled) > 1
    if text.startswith(("#", "//")) and not nearly_row:
        return
    if nearly_row or (started and not wordy):
        hint = "; write a given letter with its number, as in 5=u" if pieces[bad].isalpha() else ""
        raise PuzzleError(f"cell {bad + 1}, {quoted(pieces[bad])}, is not a number or a block{hint}", line.number)
    if _GIVEN_PAIR.search(text) and "=" in text:
        raise PuzzleError(f"{quoted(text)} is not a list of givens such as 15=L, 1=A", line.number)
    if not started and not transcript.title:
        transcript.title = " ".join(text.split())
    else:
        transcript.notes.append(f"Line {line.number}, {quoted(text)}, is not part of the puzzle.")


def _without_margins(rows: list[Row]) -> list[Row]:
    """Drops the empty rows and columns that a spreadsheet leaves round a table."""
    used = [i for i, row in enumerate(rows) if max(row.cells) > EMPTY]
    rows = rows[used[0] : used[-1] + 1] if used else []
    spans = [[j for j, cell in enumerate(row.cells) if cell > EMPTY] for row in rows]
    left, right = min((s[0] for s in spans if s), default=0), max((s[-1] + 1 for s in spans if s), default=0)
    return [Row(line, cells[left:right], {j - left: c for j, c in letters.items()}) for line, cells, letters in rows]


def _written(row: Row) -> list[int]:
    """The cells but for empty ones at the end."""
    return row.cells[: max((j + 1 for j, cell in enumerate(row.cells) if cell > EMPTY), default=0)]


def _without_size(rows: list[Row], transcript: Transcript, form: str) -> list[Row]:
    """Drops a first line or two that give the grid's size, if they do give it."""
    for taken in (2, 1):
        size, rest = [n for row in rows[:taken] for n in _written(row)], rows[taken:]
        height = sum(max(row.cells, default=EMPTY) > EMPTY for row in rest)
        if form == "entries" or not rest or len(size) > 2 or len(size) < taken or any(r.letters for r in rows[:taken]):
            continue
        width = Counter(len(row.cells) for row in rest).most_common(1)[0][0]
        if width > 2 and sorted((size * 2)[:2]) == sorted((width, height)):
            return _without_margins(rest)
        if len(size) == taken and len(rows[0].cells) == 1 and width > 2 and min(size) > 0:
            raise PuzzleError(f"this is not the size of the grid, which has {height} rows of {width}", rows[0].line)
    if _SIZE.fullmatch(transcript.title):
        transcript.title = ""
    return rows


def _is_list(rows: list[Row], transcript: Transcript) -> bool:
    rows = [row for row in rows if _written(row)]
    lengths = [len(_written(row)) for row in rows]
    if any(min(_written(row)) <= BLOCK for row in rows):
        return False
    (usual, often), *others = Counter(lengths).most_common()
    if not others:
        if len(rows) not in (1, usual) and len(rows) <= limits.GRID_SIDE:
            transcript.notes.append("Read as a grid with no blocks. If each line is an entry, add `form: entries`.")
        return len(rows) > limits.GRID_SIDE
    if len({len(row.cells) for row in rows}) == 1:
        # Padded by a spreadsheet. A grid whose blocks are all on the right has a row of one cell, or tapers.
        return min(lengths) > 1 and lengths not in (sorted(lengths), sorted(lengths, reverse=True))
    if often == len(rows) - 1 > 1 and abs(others[0][0] - usual) == 1:
        odd = rows[lengths.index(others[0][0])]
        raise PuzzleError(
            f"this row has {counted(len(odd.cells), 'cell')} and the others have {usual}. If it is a grid, mend the "
            "row; if each line is an entry, add the line `form: entries`",
            odd.line,
        )
    return True


def _as_entries(rows: list[Row]) -> list[Row]:
    entries = [row._replace(cells=_written(row)) for row in rows if _written(row)]
    for row in entries:
        check_size(1, len(row.cells), row.line)
        if len(row.cells) < 2 or min(row.cells) <= BLOCK:
            raise PuzzleError("an entry is two or more numbers, with no block", row.line)
    return entries


def _as_grid(rows: list[Row]) -> list[Row]:
    gaps = [row for row in rows if not _written(row)]
    rows = [row for row in rows if _written(row)]
    if gaps and len(gaps) != len(rows) - 1 and not any(BLOCK in row.cells for row in rows):
        raise PuzzleError("is this empty row a row of blocks? If so write # in it; if not, delete it", gaps[0].line)
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    check_size(len(rows), width, rows[0].line)
    for i, row in enumerate(rows, 1):
        if len(row.cells) != width:
            cause = f"row {i} has {counted(len(row.cells), 'cell')}, and the others have {width}"
            raise PuzzleError(
                f"{cause}: it {'stops' if len(row.cells) < width else 'goes on'} after column "
                f"{min(width, len(row.cells))}",
                row.line,
            )
    for i, (above, row) in enumerate(pairwise(rows), 1):
        if row.line > above.line + 1 and i == width == len(rows) - i > 2 and rows[1].line == rows[0].line + 1:
            raise PuzzleError("a second grid seems to start here; give each codeword a file of its own", row.line)
    return rows
