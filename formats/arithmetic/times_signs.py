"""Tells when an `x` is a times sign and not a letter, and when a `*` in a drawing is one and not a blank."""

import re
from collections.abc import Sequence

from solekey.formats.arithmetic.spelling import CALL_PATTERN, DIGIT, SHAPES
from solekey.formats.text import Line

# The x of `AxB` or `A x B`, among capitals.
_SMALL_X = rf"((?:[^\Wx]|[{SHAPES}?)!'])\s*)x(?=\s*(?:[^\Wx]|[{SHAPES}?('.√∛∜]))"
# The x of `ab x c` or `(a + b)x(c + d)`.
_LONE_X = rf"((?:{DIGIT}|[)!'])\s+|\))x(?=\s+(?:{DIGIT}|[('.√∛∜])|\()"
# `ab` or `10`
_UNSPACED_WORD = DIGIT * 2
# Two single symbols that cannot be a product: the `t a` of `t a x i`, or the `o x` of `o x = ...`.
_SPACED_WORD = rf"(?<!{DIGIT})(?:(?!x){DIGIT} +(?:(?!x){DIGIT}(?!{DIGIT})|x(?! *(?:{DIGIT}|[(']))))"
# The x of `t a x i`, and not of `ab x c`.
_X_IN_SPACED_WORD = rf"(?<={DIGIT} )(?<!{_UNSPACED_WORD} )x(?= {DIGIT}(?!{DIGIT}))"

# `x  SO` and `SO  x`
_MARK_BEFORE_ROW = r"^ *(?P<mark>[xX*])(?P<gap> *)\S"
_MARK_AFTER_ROW = r"\S(?P<gap> +)(?P<mark>[xX*]) *$"
# Two digits side by side, as in `SO` or `**`.
_UNSPACED_ROW = rf"[\w{SHAPES}?*.#]{{2}}"


def mark_times(text: str, lowered: str) -> str:
    """The lowered text of an equation, with `X` for each x that is a times sign."""
    if _is_x_the_only_small_letter(text):
        signs = {match.end() - 1 for match in re.finditer(_SMALL_X, text)}
        lowered = "".join("X" if place in signs else character for place, character in enumerate(lowered))
    # The capitals left are signs and the names of conditions.
    symbols = re.sub("[A-Z]", "*", lowered)
    if not re.search(_UNSPACED_WORD, symbols):
        # In `a x b = c`, every word may be spaced.
        return lowered
    if not re.search(_SPACED_WORD, symbols):
        return re.sub(_LONE_X, r"\1X", lowered)

    # Only some words are spaced, as in `t a x i + 10`.
    letters = {match.start() for match in re.finditer(_X_IN_SPACED_WORD, lowered)}

    def marked(match: re.Match[str]) -> str:
        is_letter = match.end() - 1 in letters
        return match[0] if is_letter else match[1] + "X"

    return re.sub(_LONE_X, marked, lowered)


def _is_x_the_only_small_letter(text: str) -> bool:
    """As in `AxB = CD; odd(A)`."""
    words = re.sub(CALL_PATTERN, "", text) if "(" in text else text
    return set(filter(str.islower, words)) == {"x"} and (any(map(str.isupper, text)) or _has_shape_beside_x(text))


def _has_shape_beside_x(text: str) -> bool:
    return not text.isascii() and bool(re.search(f"[{SHAPES}] ?x", text))


def drawn_times_signs(lines: Sequence[Line], rules: set[Line]) -> dict[Line, int]:
    """For each row above the first rule that has an x or a * for a sign: the sign's place."""
    first_rule = next((place for place, line in enumerate(lines) if line in rules), 0)
    rows = [line.text for line in lines if line not in rules]
    if first_rule < 2:
        return {}
    has_two_factors = first_rule == 2
    has_partial_products = has_two_factors and len(rules) > 1

    digit_gap = _digit_gap(rows, has_two_factors)

    # Among many rows with a plus or a minus, as in `X x` above `+ O`, its case alone does not make x a sign.
    is_sum = not has_two_factors and any(sign in line.text for line in lines[:first_rule] for sign in "+-−")
    # Nor does it where it stands for digits too, as in `xx` above `x7`.
    is_x_a_digit = _has_only_small_x(rows[0]) or _has_only_small_x(rows[-1])
    signs = {}
    for line in lines[1:first_rule]:
        is_x_small = not is_sum and not is_x_a_digit and _is_among_capitals(line.text, lines[0].text)
        place = _times_sign(line.text, digit_gap, is_x_small, has_partial_products)
        if place is not None:
            signs[line] = place
    if signs or not has_two_factors or any(sign in line.text for line in lines[:2] for sign in "×·+-−"):
        return signs
    return _unusual_sign(lines, rows, digit_gap)


def _digit_gap(rows: list[str], has_two_factors: bool) -> int:
    """The most spaces between a mark and its row that leave it one of the digits."""
    if any(re.search(_UNSPACED_ROW, row) for row in rows):
        return 0
    if has_two_factors:
        return 1
    # Many rows are more often a sum, so there a sign must stand further off than the total's digits do.
    return max(map(len, re.findall(" +", rows[-1].strip())), default=1)


def _has_only_small_x(row: str) -> bool:
    others = row.replace("x", "")
    return "x" in row and others == others.upper()


def _unusual_sign(lines: Sequence[Line], rows: list[str], digit_gap: int) -> dict[Line, int]:
    """For two rows above a rule, with no sign in the usual place."""
    # Some countries put the sign beside the first row.
    place = _times_sign(rows[0], digit_gap, is_x_small=False, has_partial_products=False)
    if not digit_gap and place is not None:
        return {lines[0]: place}
    # In `*SO`, a blank would be a first digit that has no partial product.
    multiplier, partial_products = rows[1].strip(), rows[2:-1]
    has_only_star = multiplier.startswith("*") and "".join(rows).count("*") == 1
    if has_only_star and len(multiplier) - 1 == len(partial_products) > 1:
        return {lines[1]: rows[1].index("*")}
    return {}


def _times_sign(row: str, digit_gap: int, is_x_small: bool, has_partial_products: bool) -> int | None:
    if any(sign in row for sign in "×·+-−"):
        return None
    for pattern in (_MARK_BEFORE_ROW, _MARK_AFTER_ROW):
        match = re.search(pattern, row)
        if not match:
            continue
        mark, gap = match["mark"], len(match["gap"])
        # `X  S O`
        stands_apart = gap > digit_gap
        # `xSO`
        is_small = mark == "x" and is_x_small
        # `X S O`, where partial products show that this is a multiplication.
        is_expected = has_partial_products and mark != "*" and gap > 0
        if stands_apart or is_small or is_expected:
            return match.start("mark")
    return None


def _is_among_capitals(row: str, top_row: str) -> bool:
    """Other rows may be in any case, so only its own row and the top one can make an x stand out."""
    if any(map(str.islower, row.replace("x", ""))):
        return False
    return any(map(str.isupper, row)) or not top_row.replace("x", "").islower()
