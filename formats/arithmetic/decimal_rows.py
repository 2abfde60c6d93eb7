"""Tells when the dots of a drawing are decimal points, and not blanks."""

import re

# `M.GG` or `M . G G`, between any signs. Lengths count only these digits.
_DIGITS = r"[^\s.+×·=−–—-]"
_DECIMAL = rf"[^.]*\. *{_DIGITS}[^.]*"
_TIMES = r"[×·]|^\s*[xX*]\s"


def has_decimal_points(rows: list[str]) -> bool:
    """Whether two rows or more have a dot, each before a digit and where a decimal point would be."""
    dotted = [row for row in rows if "." in row]
    if len(dotted) < 2 or any(re.search("[)⟌|│√]", row) for row in rows):
        return False
    if not all(row.count(".") == 1 and re.fullmatch(_DECIMAL, row) for row in dotted):
        return False
    # With nothing else to solve for, the dots are the blanks.
    if not re.search(r"[^-+×.\d\s−=]", re.sub(_TIMES, "", "\n".join(rows), flags=re.MULTILINE)):
        return False
    if any(re.search(_TIMES, row) for row in rows[1:2]):
        return _is_product_of_decimals(rows)
    columns = {row.index(".") for row in dotted}
    is_flush_left = not any(row.startswith((" ", ".")) for row in rows)
    # A whole number ends just before the points.
    columns |= {len(row.rstrip(" +-")) for row in rows if "." not in row}
    have_equal_places = len(dotted) == len(rows) and len(set(map(_places, rows))) == 1
    return len(columns) == 1 or (is_flush_left and have_equal_places)


def _is_product_of_decimals(rows: list[str]) -> bool:
    """Its total has as many places as its factors together, and its partial products have no points."""
    factors, partial_products, total = rows[:2], rows[2:-1], rows[-1]
    if any("." in row for row in partial_products):
        return False
    have_whole_parts = all(re.search(rf"{_DIGITS} *\.", re.sub(_TIMES, "", row)) for row in rows if "." in row)
    return have_whole_parts and sum(map(_places, factors)) == _places(total)


def _places(row: str) -> int:
    """How many digits follow its point."""
    return len(re.findall(_DIGITS, row.partition(".")[2]))
