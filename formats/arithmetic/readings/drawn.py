"""The readings of a drawing: the layouts that it may have, and how the rows of each are gathered."""

import re
from collections.abc import Mapping, Sequence
from functools import partial

from solekey.formats.arithmetic.clues.equations import Parser
from solekey.formats.arithmetic.clues.workings import Drawing, Row
from solekey.formats.arithmetic.readings.blanks import with_shapes_read
from solekey.formats.arithmetic.readings.candidates import Readings, noted
from solekey.formats.arithmetic.readings.drawn_marks import DRAWN_MARKS
from solekey.formats.arithmetic.readings.equation_grids import GRID_MARKS, grid_candidate, is_grid
from solekey.formats.arithmetic.readings.forms import NUMBER, RULE, Item, as_symbols, form_of, items_of
from solekey.formats.arithmetic.readings.marks import Lines, readings_of
from solekey.formats.arithmetic.readings.placing import placed
from solekey.formats.arithmetic.readings.typed import marks_read
from solekey.formats.arithmetic.tokens import Token, Tokens, in_columns, in_line
from solekey.model.errors import PuzzleError

# The head of a long division or a root, as a pattern for the forms of its lines. The working is what follows.
# Those marked as usual are shown as they were drawn. The others are drawn afresh.
_QUOTIENT = r"(?P<quotient>n)(…(?P<remainder>n))?"
_HEADS = [
    # The quotient above.
    (r"(?P<quotient>n)\n(~+\n)?(?P<divisor>n)[)|](?P<dividend>n)\n", "usual"),
    (rf"{_QUOTIENT}\n(~+\n)?(?P<divisor>n)[)|/√](?P<dividend>n)\n", ""),
    # Beside, as in old English books and in Dutch.
    (r"(?P<divisor>n)\)(?P<dividend>n)\((?P<quotient>n)\n", "usual"),
    (rf"(?P<divisor>n)[)/](?P<dividend>n)[(\\]{_QUOTIENT}\n", ""),
    # As an equation, in German.
    (rf"(?P<dividend>n)/(?P<divisor>n)={_QUOTIENT}\n", ""),
    # Under the divisor, as in much of Europe. What is right of the bar has been moved up beside it.
    (rf"-?(?P<dividend>n)\|(?P<divisor>n)~+{_QUOTIENT}\n", ""),
    (r"(?P<quotient>n)\n(~+\n)?√(?P<dividend>n)\n", "usual"),
    (r"√(?P<dividend>n)=(?P<quotient>n)\n", ""),
]
# A line that is shown as it was drawn: a rule, or a row with its sign.
_USUAL_LINE = re.compile(r"~|[-+×]?n|n[-+×]")
_SIGNS = ("+", "-", "×")


def drawn_readings(lines: Lines, conditions: Tokens = ()) -> Readings:
    """Raises `PuzzleError` if there is none."""
    (*lines, conditions), notes = with_shapes_read([*lines, conditions])
    if conditions:
        conditions = marks_read(conditions, Parser.clues)
    groups = readings_of(lines, GRID_MARKS if is_grid(lines) else DRAWN_MARKS, partial(_laid_out, conditions))
    return noted(groups, notes)


def _laid_out(conditions: Tokens, written: Lines) -> Readings:
    (*lines, conditions), notes = as_symbols([*written, conditions])
    if is_grid(lines):
        candidates = [grid_candidate(lines).with_conditions(in_line(conditions))]
    else:
        drawing, is_usual = _drawing(lines)
        template = "\n".join(in_columns(list(map(_as_shown, line))) for line in lines)
        candidates = placed(drawing, template if is_usual else "", in_line(conditions))
    return noted([[each.checked() for each in candidates]], notes)


def _as_shown(token: Token) -> Token:
    """Every rule is of dashes."""
    return token._replace(text="-" * len(token.text)) if token.kind == "rule" else token


def _drawing(lines: Lines) -> tuple[Drawing, bool]:
    """Also tells whether it has the usual form."""
    is_root = any(line[0].text in ("√", "\\/") for line in lines)
    itemised = [items_of(line, in_pairs=is_root) for line in _with_side_moved_up(lines)]
    form = "".join(form_of(line) + "\n" for line in itemised)
    # With a gap for each line's end, a place in the form is a place among these.
    items = [item for line in itemised for item in (*line, Item("\n", ()))]
    texts = {token: text for line, text in zip(lines, map(in_columns, lines)) for token in line}
    for pattern, usual in _HEADS:
        if head := re.match(pattern, form):
            named = {name: _row(items[head.start(name)], texts) for name, found in head.groupdict().items() if found}
            working = itemised[head[0].count("\n") :]
            is_usual = bool(usual) and all(form_of(line) in ("n", "~") for line in working)
            return _division(named, _rows(working, texts)), is_usual
    if bracket := re.search(r"n[)|]n|√", form):
        raise PuzzleError("the quotient or the root is missing above this line", items[bracket.start()].tokens[0].line)
    is_usual = RULE in form and all(_USUAL_LINE.fullmatch(form_of(line)) for line in itemised)
    return _column(_rows(itemised, texts)), is_usual


def _with_side_moved_up(lines: Lines) -> Lines:
    """Where a bar parts the dividend from its divisor on the first line, all that is right of the bar joins that."""
    bar = next((token for token in lines[0] if token.text == "|"), None)
    if not bar:
        return lines
    side: list[Token] = []
    left = []
    for line in lines[1:]:
        edge = next((token.start for token in line if token.text == "|"), bar.start)
        left.append([token for token in line if token.start < edge])
        side += [token for token in line if token.start >= edge and token.text != "|"]
    return [[*lines[0], bar._replace(kind="rule"), *side], *filter(None, left)]


def _row(number: Item, texts: Mapping[Token, str], sign: str = "") -> Row:
    """`texts` has each token's line."""
    first, last = number.tokens[0], number.tokens[-1]
    whole, _, decimals = number.text.partition(".")
    line = texts[first]
    return Row(first.line, whole + decimals, sign, line[: first.start], line[first.start : last.end], len(decimals))


def _rows(lines: Sequence[Sequence[Item]], texts: Mapping[Token, str]) -> list[Row]:
    """Each number with its sign, wherever that was written, and with whether a rule is under it."""
    rows: list[Row] = []
    # The rows since the last rule start here. These are the signs that stood after them, by place.
    start, trailing = 0, dict[int, str]()
    waiting = ""

    def rule(sign: str = "") -> None:
        nonlocal start
        # If the last row has a sign after it, then each such sign is its own row's. Otherwise it is the next row's.
        shift = 0 if len(rows) - 1 in trailing else 1
        for place in range(start, len(rows)):
            own = rows[place].sign or trailing.get(place - shift, "") or (sign if place > start else "")
            rows[place] = rows[place]._replace(sign=own, ruled=place == len(rows) - 1)
        start = len(rows)
        trailing.clear()

    for line in lines:
        form = form_of(line)
        if RULE in form and NUMBER not in form:
            rule(next((sign for sign in form if sign in _SIGNS), waiting))
            waiting = ""
            continue
        for before, item, after in zip(" " + form, line, form[1:] + " "):
            if item.form == NUMBER and before != NUMBER:
                rows.append(_row(item, texts, waiting))
                waiting = ""
            elif item.form == "=" and " " in (before, after):
                rule()
            elif item.form in _SIGNS and before == NUMBER and after != NUMBER:
                trailing[len(rows) - 1] = item.form
            elif item.form in _SIGNS and not waiting:
                waiting = item.form
            elif item.form != ")" or before not in _SIGNS:
                cause = "a row of a drawn puzzle is one number, with at most a sign beside it"
                raise PuzzleError(cause, item.tokens[0].line)
    if trailing:
        rule()
        rows[-1] = rows[-1]._replace(ruled=False)
    return rows


def _division(named: dict[str, Row], working: list[Row]) -> Drawing:
    for row in working:
        if row.sign not in ("", "-"):
            raise PuzzleError("the rows of a division or a root can only be subtracted", row.line)
    rows = [named["dividend"], *working]
    drawing = Drawing(
        "division" if "divisor" in named else "square root", rows, named.get("divisor"), named["quotient"]
    )
    return drawing.with_remainder(named["remainder"]) if "remainder" in named else drawing


def _column(rows: list[Row]) -> Drawing:
    """A sum or a product. It needs no rule if its signs show where that would be."""
    if len(rows) < 3:
        raise PuzzleError("a drawn puzzle needs two or more rows, a rule, and the result under it")
    if rows[0].sign == "×" and not rows[1].sign:
        rows[:2] = rows[0]._replace(sign=""), rows[1]._replace(sign="×")
    if not any(row.ruled for row in rows[:-1]):
        has_partial_products = rows[1].sign == "×" and rows[-2].sign != "×"
        signed = [row for row in rows if row.sign]
        if rows[-1].sign or (signed and not rows[-2].sign and not has_partial_products):
            raise PuzzleError("draw a rule above the total", rows[-1].line)
        rows[-2] = rows[-2]._replace(ruled=True)
        rows[1] = rows[1]._replace(ruled=rows[1].ruled or has_partial_products)
    # With no sign, two rules enclose partial products.
    has_working = rows[1].ruled and not rows[1].sign and any(row.ruled for row in rows[2:-1])
    is_product = has_working or any(row.sign == "×" for row in rows)
    return Drawing("multiplication" if is_product else "sum", rows)
