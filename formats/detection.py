"""Whether a text holds codewords or cryptarithms."""

import re
from itertools import islice

from solekey.formats.arithmetic.drawings import RULE
from solekey.formats.grids.cells import BLOCK, cells_in, content_of
from solekey.formats.grids.lines import Row, classified
from solekey.formats.text import Line

# The first lines tell, and of a long line its start.
_SAMPLE_LINES, _SAMPLE_WIDTH = 120, 2000
# A line from its first cell that is not empty.
_FILLED_LINE = re.compile(r"[^\s,;].*")
# `form: grid`, which only a codeword has.
_FORM_OPTION = re.compile(r"""(?i)["']?form\s*:""")
# Options of either kind, whose values look like the cells of a row.
_OPTION_WITH_NUMBERS = re.compile(r"""(?i)["']?(?:digits|(?:decode|answer|givens?|so[-_ ]far)\s*:)""")
_DIGIT = re.compile(r"\d")
# A + B = C, or the same from the right.
_EQUATION = re.compile(r"[+*].*[=<>]|[=<>].*[+*]")
_RELATIONS = frozenset(("=", "==", "!=", "<", ">", "<=", ">=", "≠", "≤", "≥"))
# The digits of a drawing stand alone and apart, unlike those of `12 5` or `1;2`.
_NEVER_DRAWN = re.compile(r"\d\d\W+\d|\d\W+\d\d|[,;]")
# A rule of other dashes, or with a sign beside it.
_OTHER_RULE = re.compile(r"^[―ー~⎯￣‐]{3,}$|^[+×*x] *[-─]{3,}$|^[-─]{3,} *[-+×*x]$")
# `+ 2 ? 7`, in a sum with no rule.
_SIGNED_ROW = re.compile(r"[+×](?: +[^\s|+-])+ *$")


def is_codeword(text: str) -> bool:
    """Whether the text has rows of numbers, and they are not the spaced digits of a drawing."""
    sample = [line[0][:_SAMPLE_WIDTH] for line in islice(_FILLED_LINE.finditer(text), _SAMPLE_LINES)]
    if any(map(_FORM_OPTION.match, sample)):
        return True
    rows = [row for row in map(_row_in, sample) if row]
    if not rows:
        return False
    uncommented = [row for row in rows if not row.startswith(("# ", "## ", "//"))]
    if len(uncommented) < 2 and any(map(_is_equation, sample)):
        return False
    if uncommented and any(map(_NEVER_DRAWN.search, rows[1:])):
        return True
    # A drawing's rule has at least two rows above it, and one below.
    if any(map(RULE.fullmatch, sample[2:-1])) or any(map(_OTHER_RULE.search, sample[1:-1])):
        return False
    return not any(map(_SIGNED_ROW.match, sample[1:-1]))


def _is_equation(line: str) -> bool:
    return not line.startswith(("#", "//")) and bool(_EQUATION.search(line))


def _row_in(line: str) -> str:
    """The line less any remark, if over two thirds of it are cells and one is a number."""
    if not _DIGIT.search(line) or _OPTION_WITH_NUMBERS.match(line):
        return ""
    if "#" in line or "//" in line:
        row = classified(Line(0, line))
        if isinstance(row, Row):
            line = line.removesuffix(row.remark)
    pieces = [piece for piece in cells_in(line) if piece]
    cells = [cell for cell in map(content_of, pieces) if cell]
    mostly_cells = len(pieces) > 1 and len(cells) * 3 > len(pieces) * 2
    is_row = mostly_cells and any(cell.number > BLOCK for cell in cells) and _RELATIONS.isdisjoint(pieces)
    return line if is_row else ""
