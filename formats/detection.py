"""Whether a text plainly holds a codeword, or plainly no puzzle. Any other is for the reader of cryptarithms."""

import re
from itertools import islice

from solekey.formats.arithmetic.characters import plain_signs
from solekey.formats.grids.text.cells import BLOCK, LONE_LETTER
from solekey.formats.grids.text.letters import may_be_typed_over
from solekey.formats.grids.text.lines import GridLine, lines_in
from solekey.model.errors import PuzzleError

# The first lines tell, and of a long line its start.
_SAMPLE_LINES, _SAMPLE_WIDTH = 120, 2000
_FILLED_LINE = re.compile(r"[^\s,;].*")
# `digits 1 2 3`, an option of cryptarithms that needs no colon.
_DIGITS_OPTION = re.compile(r"""(?i)["']?digits""")
_RELATIONS = frozenset(("=", "==", "!=", "<", ">", "<=", ">=", "≠", "≤", "≥"))
# A + B = C, or the same from the right.
_EQUATION = re.compile(r"(?:[+*×÷^]|\w ?[-/] ?\w| x ).*[=<>]|[=<>].*[+*×÷^]")
# A rule, perhaps with a sign beside it, or a row such as `+ 2 ? 7`.
_DRAWN = re.compile(r"(?:[+×*x] *)?[-_=~]+(?: *[+×*x])?|[+×](?: +[^\s|+-])+")
# 2027-01-04 or 4/1/27
_DATE = re.compile(r"(?<![\d./-])\d{1,4}([-/.])\d\d?\1\d{2,4}(?![\d./-])")
# A cell such as 1999 or 3.50
_MEASUREMENT = re.compile(r"[-$£€]?(?:[1-9]\d{3,}|\d+[.,]\d*[1-9]\d*)%?")
# [1, 2, 0] or {1, 2, 0}
_LIST_OF_NUMBERS = re.compile(r"[\[{][\s'\"#]*\d*[^\[\]{}\n,]{0,4},[^\[\]{}\n]{0,500}\d[^\[\]{}\n\d]{0,50}[\]}]")
# What a program has, and rows that are only in square brackets do not.
_PROGRAM = re.compile(r"\{\s*\{|\] *, *\[|\] *[;)]|= *[\w.]*\(?\[+ *['\"\d]")


def is_codeword(text: str) -> bool:
    """Raises an error for numbers that are no puzzle of either kind."""
    starts = [line[0][:_SAMPLE_WIDTH] for line in islice(_FILLED_LINE.finditer(text), _SAMPLE_LINES)]
    sample = "\n".join(starts)
    lines = list(lines_in(sample))
    if any(line.option and line.option.name == "form" for line in lines):
        return True
    lines = [line for line in lines if not line.option and not _DIGITS_OPTION.match(line.text)]
    rows = _rows(lines)
    in_rows = {row.number for row in rows}
    prose = [line for line in lines if line.number not in in_rows and line.kind not in ("comment", "givens")]
    has_equation = any(_EQUATION.search(plain_signs(line.text)) for line in prose)
    # A drawing's rule has two rows above it and one below, or else it underlines a title.
    has_drawing = any(_DRAWN.fullmatch(plain_signs(line).strip()) for line in starts[2:-1])
    has_drawing = has_drawing or any(line.startswith(("+ ", "× ")) and _DRAWN.fullmatch(line) for line in starts[1:-1])
    if len(_LIST_OF_NUMBERS.findall(sample)) > 1 and _PROGRAM.search(sample) and not has_equation:
        raise PuzzleError("a grid is not read from program source; write a row to a line, as in 1,2,#,3")
    if has_equation or has_drawing:
        return _outweigh_a_sum(rows)
    if sum(map(_is_record, lines)) > max(len(lines) // 2, 1):
        raise PuzzleError("there is no puzzle in it, only dates or other figures")
    return bool(rows)


def _rows(lines: list[GridLine]) -> list[GridLine]:
    """The lines of which over two thirds are cells, and one a number."""
    candidates = [line for line in lines if line.kind == "row" or line.may_be_row]
    wide = [line for line in candidates if line.kind == "row" and len(line.cells) > 2]
    least = LONE_LETTER if may_be_typed_over(wide) else BLOCK
    rows = []
    for line in candidates:
        cells = [cell for cell in line.cells if cell.text]
        are_mostly_cells = len(cells) > 1 and sum(cell.number >= least for cell in cells) * 3 > len(cells) * 2
        has_relation = any(cell.text in _RELATIONS for cell in cells)
        if are_mostly_cells and not has_relation and any(cell.number > BLOCK for cell in cells):
            rows.append(line)
    return rows


def _outweigh_a_sum(rows: list[GridLine]) -> bool:
    """Not if they could be the spaced digits of a drawing, or a question's choice of answers."""
    wide = [row for row in rows if row.kind == "row" and len(row.written) > 2]
    undrawn = [row for row in wide if row.separator != " " or any(cell.number > 9 for cell in row.cells)]
    return len(wide) > 2 and len(undrawn) > 1


def _is_record(line: GridLine) -> bool:
    """Whether it could be a line of a table of data."""
    if line.kind == "comment":
        return False
    if _DATE.search(line.text):
        return True
    is_table = line.separator != " " or line.kind == "row"
    return is_table and any(_MEASUREMENT.fullmatch(cell.text) for cell in line.cells if len(cell.text) > 2)
