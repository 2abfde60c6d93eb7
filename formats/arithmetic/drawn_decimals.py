"""Sums and products of decimals in columns. In any other drawing a `.` is a blank."""

import re
from collections.abc import Sequence

from solekey.formats.arithmetic.drawings import Reading, is_rule
from solekey.formats.arithmetic.equations import Parser
from solekey.formats.arithmetic.spelling import TO_ASCII, number_blanks
from solekey.formats.text import Line, is_letter, lower

# `+ M.MP`, `x A.B` or `M.MP +`, with the row's blanks as `?`.
_ROW = re.compile(
    r" *(?P<before>[-+−–×=]|[x*](?= ))? *(?P<whole>[\w?]*)(?:\.(?P<fraction>[\w?]+))? *(?P<after>[-+−–×]|(?<= )[x*])?"
)


def decimal_sheet(lines: Sequence[Line], base: int) -> Reading | None:
    """None unless it is rows, a rule and a total, and its points stand where arithmetic puts them."""
    texts = [lower(line.text.expandtabs().rstrip()) for line in lines]
    if len(texts) < 4 or not is_rule(texts[-2]):
        return None
    rows = [row for text in [*texts[:-2], texts[-1]] if (row := _ROW.fullmatch(text))]
    if len(rows) < len(texts) - 1 or sum(bool(row["fraction"]) for row in rows) < 2:
        return None
    marks = "".join(map(_number, rows))
    has_unknown = "?" in marks or any(map(is_letter, marks))
    if not has_unknown or "_" in marks or not all(map(_number, rows)):
        return None
    signs = _signs(rows[:-1])
    if not signs or not _has_points_in_place(rows, signs):
        return None

    drawn = [_with_times_sign(row) for row in rows]
    template = number_blanks("\n".join([*drawn[:-1], texts[-2], drawn[-1]]), "?")
    terms = " ".join(f"{sign} {_number(row)}" for sign, row in zip(signs, rows)).removeprefix("+ ")
    parser = Parser(number_blanks(f"{terms} = {_number(rows[-1])}", "?"), base)
    clues = parser.clues()
    return Reading(template, parser.numbers, clues)


def _number(row: re.Match[str]) -> str:
    return f"{row['whole']}.{row['fraction']}" if row["fraction"] else row["whole"]


def _with_times_sign(row: re.Match[str]) -> str:
    """In a template that is a capital X."""
    text = row[0]
    for side in ("before", "after"):
        if row[side] == "x":
            text = f"{text[: row.start(side)]}X{text[row.end(side) :]}"
    return text


def _signs(terms: list[re.Match[str]]) -> list[str]:
    """One for each term. Empty if they are unclear."""
    written = [(row["before"] or row["after"] or "").upper().translate(TO_ASCII) for row in terms]
    kinds = set(written) - {""}
    if kinds <= {"+"}:
        return ["+"] * len(terms)
    if len(terms) == 2 and kinds in ({"-"}, {"*"}) and "" in written:
        return ["+", *kinds]
    return ["+", *written[1:]] if not written[0] and set(written[1:]) <= {"+", "-"} else []


def _has_points_in_place(rows: list[re.Match[str]], signs: list[str]) -> bool:
    """Those of a sum are in one column. A product has as many places as its factors together."""
    if "*" not in signs:
        return len({row.end("whole") for row in rows}) == 1
    *factors, total = (len(row["fraction"] or "") for row in rows)
    return sum(factors) == total and all(row["whole"] for row in rows)
