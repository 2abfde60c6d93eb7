"""Finds the first rows of a sum that is typed in a column, with `=` and no rule."""

import re
from collections.abc import Iterator

from solekey.formats.arithmetic.letter_case import case_of
from solekey.formats.arithmetic.rows import is_unsigned_row, row_end, unlabelled
from solekey.formats.arithmetic.shapes import (
    OPEN_ENDS,
    OPERATOR,
)
from solekey.formats.arithmetic.spelling import TO_ASCII
from solekey.formats.arithmetic.top_rows import Top, row_or_title_error, top_of_column
from solekey.formats.arithmetic.typed_lines import Chain, Piece
from solekey.formats.text import Line
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import (
    ReadAsArithmetic,
    ReadAsLabel,
)


def with_top_rows(chains: Iterator[Chain | Finding]) -> list[Chain | Finding]:
    """A column with no rule often has a sign only beside its last term. Gives it the unsigned rows on top."""
    kept: list[Chain | Finding] = []
    for chain in chains:
        if isinstance(chain, list) and len(chain) > 1 and row_end(chain[0].row) is not None:
            chain = _take_top_rows(kept, chain)
        kept.append(chain)
    return kept


def _take_top_rows(above: list[Chain | Finding], column: Chain) -> Chain:
    """Moves the unsigned rows at the end of `above` to the top of the column, as the first `TEN` of three terms."""
    rows = [piece.row for piece in column]
    sign = _only_sign(" ".join(piece.text for piece in column))
    taken: Chain = []
    comments: list[Finding] = []
    while above:
        last = above[-1]
        if isinstance(last, Finding):
            comments.append(last)
        else:
            top, below = last[0], taken[-1] if taken else column[0]
            follows_gap = top.number + 1 + len(comments) < below.number
            verdict = _top_of_typed_column(top, rows, follows_gap) if len(last) == 1 else Top.TITLE
            if verdict is Top.TITLE:
                break
            _make_term(top, verdict, sign, below)
            taken.append(top)
        above.pop()
    above += reversed(comments)
    return [*reversed(taken), *column]


def _top_of_typed_column(top: Piece, rows: list[str], follows_gap: bool) -> Top:
    row = unlabelled(top.row)
    if not is_unsigned_row(row):
        return Top.TITLE
    terms = [term for term in rows[:-1] if row_end(term) is not None]
    is_in_line = row_end(row) in map(row_end, terms)
    # These lines may be no column, but an equation that is broken. So it takes less to show a title than in a drawing.
    if follows_gap and not (is_in_line and row.startswith(" ")):
        return Top.TITLE
    if not is_in_line and case_of(row) not in (case_of(" ".join(rows)), "none"):
        return Top.TITLE
    return top_of_column(row, terms, rows)


def _make_term(top: Piece, verdict: Top, sign: str, below: Piece) -> None:
    """Puts the column's sign after a row, unless the row below starts with its own."""
    row = unlabelled(top.row).strip()
    is_signed_below = below.text.startswith(OPEN_ENDS)
    top.text = row if is_signed_below else f"{row} {sign}"
    if verdict is Top.UNCLEAR or not (sign or is_signed_below):
        top.error = row_or_title_error(Line(top.number, row), "put a sign after it").text
    if verdict is Top.DOUBTFUL_ROW:
        top.findings += (ReadAsArithmetic(row, line=top.number),)
    if label := top.row.removesuffix(row).strip():
        top.findings += (ReadAsLabel(label, line=top.number),)


def _only_sign(equation: str) -> str:
    """`+` or `*` if that is the one operator, and it stands before the `=`. Otherwise nothing."""
    terms, _, total = re.sub(r" [xX] ", " * ", equation).partition("=")
    signs = {sign.translate(TO_ASCII) for sign in OPERATOR.findall(terms)}
    if not signs and not OPERATOR.search(total):
        return "+"
    return signs.pop() if signs in ({"+"}, {"*"}) else ""
