"""Grids whose blocks are just spaces, so that only the columns show where they are."""

import re
from dataclasses import replace
from itertools import pairwise
from math import gcd

from solekey.formats.grids.text.cells import cell_of
from solekey.formats.grids.text.lines import WIDE_GAP, GridLine
from solekey.model.errors import PuzzleError


def with_spaces_as_blocks(rows: list[GridLine]) -> list[GridLine] | None:
    """The rows with an empty cell in each hole. None if they have no holes."""
    if any(row.separator != " " or row.has_block for row in rows):
        return None
    texts = [row.text.removesuffix(row.remark).expandtabs() for row in rows]
    if not any(map(WIDE_GAP.search, texts)):
        return None
    spans = [[piece.span() for piece in re.finditer(r"\S+", text)][: len(row.cells)] for row, text in zip(rows, texts)]
    # Numbers are flush right in their columns, or flush left.
    places = _places([[end for _, end in row] for row in spans], spans)
    places = places or _places([[start for start, _ in row] for row in spans], spans)
    gaps = [[start - end for (_, end), (start, _) in pairwise(row)] for row in spans]
    usual_gap = min(min(row) for row in gaps if row)
    has_holes = [max(row, default=0) > usual_gap + 2 for row in gaps]
    if places:
        has_holes = [row[-1] - row[0] >= len(row) for row in places]
    # One wide gap may be a slip of the space bar.
    if has_holes.count(True) < 2:
        return None
    # An empty line between rows could be a row of blocks.
    if not places or len({later.number - earlier.number for earlier, later in pairwise(rows)}) > 1:
        raise PuzzleError(
            "are the wide spaces blocks? If so, write # for each block; "
            "if each line is an entry, add the line `form: entries`",
            rows[has_holes.index(True)].number,
        )
    width = max(row[-1] for row in places) + 1
    filled = []
    for row, columns in zip(rows, places):
        cells = dict(zip(columns, row.cells))
        filled.append(replace(row, cells=[cells.get(column, cell_of("")) for column in range(width)]))
    return filled


def _places(edges: list[list[int]], spans: list[list[tuple[int, int]]]) -> list[list[int]] | None:
    """The column of each cell, if these edges of the cells lie at even steps that any cell fits in."""
    left = min(row[0] for row in edges)
    step = gcd(*(edge - left for row in edges for edge in row))
    if step <= max(end - start for row in spans for start, end in row):
        return None
    return [[(edge - left) // step for edge in row] for row in edges]
