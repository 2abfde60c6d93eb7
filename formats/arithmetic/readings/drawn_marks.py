"""What the ambiguous marks of a drawing may mean. The table is at the end."""

from itertools import pairwise

from solekey.formats.arithmetic.readings.blanks import BOXES, letter_or_blank
from solekey.formats.arithmetic.readings.marks import (
    AS_WRITTEN,
    AmbiguousMark,
    Lines,
    Meaning,
    Spot,
    as_blank,
    becomes,
    blanks,
    nothing,
    noting,
    sign_of,
    word_in,
)
from solekey.formats.arithmetic.readings.typed_marks import REMAINDER_WORDS
from solekey.formats.arithmetic.tokens import CROSSES, Token, Tokens, case_of, letters_of
from solekey.model.findings.reading import Note

# What parts a divisor from its dividend, or starts a root.
BRACKETS = frozenset((")", "|", "/", "√", "\\/"))
_BLANK_MARKS = "*.#_"


def _is_digit(token: Token) -> bool:
    """Or a run of them."""
    return token.kind == "word" or (token.kind == "sign" and token.text[:1] in tuple(_BLANK_MARKS))


def _digits_of(line: Tokens) -> list[Token]:
    return list(filter(_is_digit, line))


def _all(lines: Lines) -> list[Token]:
    return [token for line in lines for token in line]


def _has_bracket(line: Tokens) -> bool:
    """Not that of `+)`."""
    return any(token.text in BRACKETS and before.text not in "+-×" for before, token in pairwise([line[-1], *line]))


def _rule_count(lines: Lines) -> int:
    return sum(any(token.kind == "rule" for token in line) for line in lines)


# Rules.


def _is_rule(spot: Spot) -> bool:
    """A run of dashes, or a line of spaced ones. One dash is a rule under one digit, and otherwise a minus."""
    if len(spot.token.text) > 1:
        return True
    if len(spot.line) > 1:
        return all(token.text == spot.token.text for token in spot.line)
    above = _digits_of(spot.lines[spot.row - 1])
    return len(above) == 1 and len(above[0].text) == 1 and above[0].end == spot.token.end and spot.row > 1


def _is_underscored_rule(spot: Spot) -> bool:
    """A line of underscores may also be a row of blanks."""
    lines = spot.lines
    if any(token.text[0] not in "_+-×" for token in spot.line):
        return False
    if spot.row == 1 and len(lines) > 2 and _has_bracket(lines[2]):
        return True
    rows = [line for line in lines if any(token.text[0] not in "_+-×" for token in line)]
    if any(token.kind == "rule" and token.text[0] != "_" for token in _all(lines)):
        return False
    if not any(token.text[0] == "_" for token in _all(rows)):
        return True
    # Both are underscores. A division's last line is its remainder, and a sum's rule is its widest line.
    if any(map(_has_bracket, lines)):
        return spot.row < len(lines) - 1
    widest = max((len(line[0].text) for line in lines[2:-1] if line[0].text[0] == "_" and len(line) == 1), default=0)
    return 1 < spot.row < len(lines) - 1 and len(spot.token.text) == widest


def _is_ornamented(lines: Lines) -> bool:
    """In `_MRHH|_TU_`, underscores stand for the minus and the rule."""
    return lines[0][0].text == "_" and any(token.text == "|" for token in lines[0]) and lines[0][-1].text[0] == "_"


# Times signs.


def _digit_gap(spot: Spot) -> int:
    """The spaces between two digits, by all but this mark."""
    gaps = []
    for line in spot.lines:
        digits = [token for token in _digits_of(line) if token != spot.token]
        if any(len(token.text) > 1 for token in digits):
            return 0
        gaps += [right.start - left.end for left, right in pairwise(digits)]
    return min(gaps, default=0)


def _is_times(spot: Spot) -> bool:
    """An x or a * beside a rule, between two terms, or apart from the digits of a row above the first rule."""
    token, line, lines = spot.token, spot.line, spot.lines
    if len(token.text) > 1 or any(map(_has_bracket, lines)):
        return False
    if len(_digits_of(line)) == 1 and len(line) > 1:
        return any(each.kind == "rule" for each in line)
    if _rule_count(lines[: spot.row]) or spot.row == len(lines) - 1 or any(each.text in "+-×" for each in line):
        return False
    has_no_sign = not any(each.text in ("+", "-", "×") or each.kind == "name" for each in _all(lines))
    is_only_one = sum(each.text.lower().count(token.text.lower()) for each in _all(lines)) == 1
    if len(line) == 1:
        is_between_rows = spot.row > 0 and not _rule_count([lines[spot.row + 1]])
        return is_between_rows and (is_only_one or len(lines[spot.row + 1][-1].text) > 1) and has_no_sign
    gaps = [gap for gap, beside in ((token.gap, spot.before), (spot.after.gap, spot.after)) if beside.text]
    if min(gaps) > _digit_gap(spot):
        return True
    if spot.place > 0 or spot.row == 0 or not has_no_sign:
        return False
    has_partial_products = _rule_count(lines) > 1
    if token.text == "*":
        return is_only_one and has_partial_products
    is_only_small = is_only_one and token.text.islower() and case_of(_all(lines)) == "upper"
    return is_only_small or (bool(spot.after.gap) and (is_only_one or has_partial_products))


def _times(token: Token) -> Token:
    return token._replace(kind="name", text="*" if token.text == "*" else "X")


def _has_crosses(lines: Lines) -> bool:
    return any(token.text.startswith("××") for token in _all(lines))


def _is_crossed_out(spot: Spot) -> bool:
    """Where `××` stands for blanks, only a × that stands apart multiplies."""
    return len(spot.token.text) > 1 or not (spot.place == 0 and spot.after.gap and spot.row < 2)


# Dots.


def _is_point(line: Tokens, place: int) -> bool:
    """The only dot of its number, with a digit after it."""
    dots = [token for token in line if token.text[0] in ".,"]
    follows = place + 1 < len(line) and _is_digit(line[place + 1])
    return len(line[place].text) == 1 and follows and (len(dots) == 1 or _has_bracket(line))


def _could_be_decimals(lines: Lines) -> bool:
    dots = [(line, place) for line in lines for place, token in enumerate(line) if token.text[0] in ".,"]
    unknowns = letters_of(_all(lines)) or any(set(token.text) & set("?*#_") for token in _all(lines))
    has_whole_part = any(place > 0 and _is_digit(line[place - 1]) for line, place in dots)
    return bool(unknowns) and has_whole_part and all(_is_point(line, place) for line, place in dots)


def _is_product(lines: Lines) -> bool:
    return any(map(_has_bracket, lines)) or any(token.kind == "name" or token.text == "×" for token in _all(lines))


def _is_decimal_sum(lines: Lines) -> bool:
    """Its points line up, and a whole number ends just before them. Or else every row has as many places."""
    if _is_product(lines) or not _could_be_decimals(lines):
        return False
    columns, places = set(), set()
    for digits in filter(None, map(_digits_of, lines)):
        point = next((token for token in digits if token.text == "."), None)
        columns.add(point.start if point else digits[-1].end)
        places.add(digits[-1].end - point.end if point else 0)
    dots = sum(token.text == "." for token in _all(lines))
    return dots > 1 and (len(columns) == 1 or len(places) == 1)


def _is_decimal_product(lines: Lines) -> bool:
    return _is_product(lines) and _could_be_decimals(lines)


def _has_two_points(lines: Lines) -> bool:
    return _is_decimal_product(lines) and sum(token.text == "." for token in _all(lines)) > 1


def _is_padding(spot: Spot) -> bool:
    return all(token.kind != "word" and token.text[0] not in "*#" for token in spot.line[: spot.place])


def _may_be_padded(lines: Lines) -> bool:
    """Dots push rows into line on a forum that would swallow spaces. Then no line has spaces for that."""
    spots = [Spot(lines, row, place) for row, line in enumerate(lines) for place in range(len(line))]
    dots = [spot for spot in spots if sign_of(".", "_")(spot.token)]
    is_indented = any(line[0].start for line in lines)
    has_unknowns = letters_of(_all(lines)) or any("?" in token.text for token in _all(lines))
    return bool(has_unknowns) and not is_indented and all(_is_padding(dot) and dot.after.text for dot in dots)


def _is_full_stop(spot: Spot) -> bool:
    """It is the only dot, and stands out beyond every row."""
    others = [token for token in _all(spot.lines) if token != spot.token and _is_digit(token)]
    is_last = spot.row == len(spot.lines) - 1 and not spot.after.text
    return is_last and all(token.end <= spot.token.start and "." not in token.text for token in others)


def _is_remainder_sign(spot: Spot) -> bool:
    """Beside a quotient, which is on the first line."""
    is_apart = bool(spot.token.gap and spot.after.gap) and _is_digit(spot.before) and _is_digit(spot.after)
    is_spaced_digit = spot.token.text == "R" and _digit_gap(spot) > 0
    return spot.row == 0 and is_apart and not is_spaced_digit


_POINT = Meaning(becomes("word", "."), note=lambda _: Note("read-as-decimals"))

DRAWN_MARKS = [
    AmbiguousMark(sign_of("-", "=", "~"), [Meaning(becomes("rule"), _is_rule), AS_WRITTEN]),
    AmbiguousMark(
        sign_of("_"),
        [Meaning(nothing, when=_is_ornamented), Meaning(becomes("rule"), _is_underscored_rule), AS_WRITTEN],
    ),
    AmbiguousMark(sign_of("'"), [Meaning(nothing)]),
    AmbiguousMark(word_in(*REMAINDER_WORDS), [Meaning(becomes("sign", "…"), _is_remainder_sign), AS_WRITTEN]),
    AmbiguousMark(sign_of("×"), [Meaning(blanks, _is_crossed_out, _has_crosses, as_blank), AS_WRITTEN]),
    AmbiguousMark(
        lambda token: token.text in ("X", "Х"),
        [Meaning(_times, _is_times, note=noting("read-as-sign", "times"), is_certain=True), AS_WRITTEN],
    ),
    AmbiguousMark(
        lambda token: token.text in ("x", "х", "*"), [Meaning(_times, _is_times, is_certain=True), AS_WRITTEN]
    ),
    AmbiguousMark(sign_of(","), [_POINT._replace(when=_could_be_decimals), AS_WRITTEN]),
    AmbiguousMark(
        sign_of("."),
        [
            _POINT._replace(when=_is_decimal_sum),
            _POINT._replace(when=_has_two_points),
            _POINT._replace(when=_is_decimal_product, if_solvable=True),
            Meaning(nothing, _is_full_stop),
            AS_WRITTEN,
        ],
    ),
    AmbiguousMark(
        sign_of(".", "_"),
        [
            Meaning(nothing, when=_may_be_padded, note=lambda dots: Note("read-as-padding", dots[0]), if_solvable=True),
            Meaning(blanks, when=_may_be_padded, note=as_blank),
            AS_WRITTEN,
        ],
    ),
    AmbiguousMark(sign_of(*_BLANK_MARKS), [Meaning(blanks)]),
    *map(letter_or_blank, sorted(CROSSES)),
    *BOXES,
]
