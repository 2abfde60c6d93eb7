"""What the ambiguous marks of a typed puzzle may mean. The table is at the end."""

from itertools import pairwise

from solekey.formats.arithmetic.clues.equations import CALLS
from solekey.formats.arithmetic.readings.blanks import BOXES
from solekey.formats.arithmetic.readings.forms import pieces_of
from solekey.formats.arithmetic.readings.marks import (
    AS_WRITTEN,
    AmbiguousMark,
    Lines,
    Meaning,
    Spot,
    as_blank,
    becomes,
    blanks,
    itself,
    nothing,
    noting,
    sign_of,
    word_in,
)
from solekey.formats.arithmetic.tokens import CROSSES, RELATIONS, SUPERSCRIPTS, Token, Tokens, at, letters_of
from solekey.model.findings.reading import ReadAsLetters, SetAside

REMAINDER_WORDS = ("r", "rem", "rest", "reste", "remainder", "ост", "余", "余り", "あまり")
LOGIC_WORDS = ("and", "or", "not")
# From this length a word's factorial has over 150 digits, so a last `!` is more likely an exclamation.
_TOO_LONG_FOR_FACTORIAL = 3


def ends_term(token: Token) -> bool:
    return token.kind == "word" or (token.text[:1] in (")", "!", "'", *SUPERSCRIPTS) and token.text != "!=")


def starts_term(token: Token) -> bool:
    is_call = token.kind == "name" and token.text.lower() in CALLS
    return token.kind == "word" or is_call or token.text[:1] in ("(", "'", ".", "√", "∛", "∜")


def _is_between_terms(spot: Spot) -> bool:
    return ends_term(spot.before) and starts_term(spot.after)


def _opens_bracket(spot: Spot) -> bool:
    return spot.after.text == "(" and not spot.after.gap and (spot.before.text != "." or bool(spot.token.gap))


def _is_last(spot: Spot) -> bool:
    return not spot.after.text


def _widths(tokens: Tokens) -> list[int]:
    """Of each piece of the line, where a sign has 0. So has an x or a * that stands apart."""
    pieces = ["".join(token.text for token in piece) if piece[0].kind == "word" else "" for piece in pieces_of(tokens)]
    return [0 if piece in CROSSES else len(piece) for piece in pieces]


def _has_spaced_word(tokens: Tokens) -> bool:
    return (1, 1) in pairwise(_widths(tokens))


def _is_times(spot: Spot) -> bool:
    """An x between terms is a sign, unless it is one of the spaced letters of a word, as in `T A X I`."""
    token, before, after = spot.token, spot.before, spot.after
    if not _is_between_terms(spot):
        return False
    small = {letter for each in spot.line if each.kind == "word" for letter in each.text if letter.islower()}
    if token.text.islower() and small == {token.text} and spot.token.text not in (before.text, after.text):
        return True
    if (before.kind == "word" and not token.gap) or (after.kind == "word" and not after.gap):
        return False
    if _widths(spot.line[: spot.place])[-1] != 1 or _widths(spot.line[spot.place + 1 :])[0] != 1:
        return True
    return max(_widths(spot.line)) > 1 and not _has_spaced_word(spot.line)


def _is_inside_word(spot: Spot) -> bool:
    return spot.before.kind == spot.after.kind == "word" and bool(spot.token.gap) and _widths(spot.line)[:2] != [1, 1]


def _is_markup(spot: Spot) -> bool:
    """The stars of `**A + B = C**`, or a bullet."""
    line = spot.line
    first, second, last = line[0], at(line, 1), line[-1]
    has_stars_inside = any(token.text[0] == "*" for token in line[1:-1])
    if first.text[0] != "*" or not second.text[:1].isalpha() or has_stars_inside:
        return False
    is_bullet = spot.place == 0 and second.gap > 0 and len(second.text) > 1
    return is_bullet or last.text == first.text


def _is_no_lone_star(spot: Spot) -> bool:
    """One with a space on each side, between two terms, multiplies even among stars that are blanks."""
    is_between = ends_term(spot.before) and (starts_term(spot.after) or spot.after.text[:1] == "*")
    is_apart = spot.token.gap and spot.after.gap and not _has_spaced_word(spot.line)
    return not (spot.token.text == "*" and is_apart and is_between)


def _has_operator_besides(lines: Lines) -> bool:
    """Otherwise some star must multiply, and nothing tells which."""
    stars = [Spot(lines, 0, place) for place, token in enumerate(lines[0]) if token.text == "*"]
    is_apart = any(spot.token.gap and spot.after.gap for spot in stars)
    return is_apart or any(token.text in ("+", "-", "×", "/", "÷", ":", "x", "X") for token in lines[0])


def _is_remainder_sign(spot: Spot) -> bool:
    """It follows the quotient of a lone division."""
    line, token = spot.line, spot.token
    signs = [each.text for each in line[: spot.place] if each.kind == "sign" and each.text[0] not in "*_("]
    if len(signs) != 2 or signs[0] not in ("/", "÷", ":") or signs[1] != "=" or spot.before.text == "=":
        return False
    if token.kind == "sign":
        return token.text[0] == "…" or len(token.text) > 2
    is_only_letter = letters_of(line) == set(token.text)
    is_apart = bool(token.gap) and not _has_spaced_word(line[: spot.place])
    return bool(spot.after.text) and (is_only_letter or is_apart or len(token.text) > 1)


def _is_logic(spot: Spot) -> bool:
    """Beside a sign they are words: `THIS + AND + THAT`."""
    if not starts_term(spot.after) and spot.after.text != "-":
        return False
    return ends_term(spot.before) != (spot.token.text.lower() == "not")


def _is_exclamation(spot: Spot) -> bool:
    has_large_values = any(token.text in ("!", "^", "**") for token in spot.line[: spot.place])
    return _is_last(spot) and len(spot.before.text) >= _TOO_LONG_FOR_FACTORIAL and not has_large_values


def _is_rule_for_equals(lines: Lines) -> bool:
    return not any(token.text in RELATIONS for token in lines[0])


def _follows_factorial(spot: Spot) -> bool:
    return not spot.token.gap and any(token.text == "!" for token in spot.line)


def _ends_phrase(spot: Spot) -> bool:
    return not spot.token.gap and bool(spot.after.gap)


def _is_full_stop(spot: Spot) -> bool:
    return _is_last(spot) and spot.token.text == "." and ends_term(spot.before)


TYPED_MARKS = [
    AmbiguousMark(sign_of('"'), [Meaning(nothing)]),
    AmbiguousMark(word_in(*CALLS), [Meaning(becomes("name"), _opens_bracket), AS_WRITTEN]),
    AmbiguousMark(sign_of("_"), [Meaning(blanks, note=as_blank)]),
    AmbiguousMark(sign_of("."), [Meaning(nothing, _is_full_stop), AS_WRITTEN]),
    AmbiguousMark(
        lambda token: word_in(*REMAINDER_WORDS)(token) or sign_of("…", ".", "×")(token),
        [Meaning(becomes("sign", "…"), _is_remainder_sign), AS_WRITTEN],
    ),
    AmbiguousMark(
        sign_of("*"),
        [
            AS_WRITTEN,
            Meaning(nothing, _is_markup),
            Meaning(blanks, _is_no_lone_star, _has_operator_besides, as_blank),
            Meaning(blanks, when=_has_operator_besides, note=as_blank),
        ],
    ),
    AmbiguousMark(word_in(*LOGIC_WORDS), [AS_WRITTEN, Meaning(becomes("name"), _is_logic)]),
    AmbiguousMark(
        lambda token: token.text in CROSSES,
        [
            Meaning(becomes("name", "X"), _is_times),
            Meaning(itself, _is_inside_word, note=lambda written: ReadAsLetters(symbols=(written,))),
            AS_WRITTEN,
        ],
    ),
    *BOXES,
    AmbiguousMark(
        lambda token: token.text.startswith("---"),
        [
            Meaning(becomes("sign", "="), _is_between_terms, _is_rule_for_equals, note=noting("read-as-sign", "'='")),
            AS_WRITTEN,
        ],
    ),
    AmbiguousMark(
        lambda token: token.text.strip("!") == "", [Meaning(nothing, _is_exclamation, note=SetAside), AS_WRITTEN]
    ),
    AmbiguousMark(
        lambda token: token.text == "!=",
        [Meaning(itself, _follows_factorial, note=noting("read-as-unequal")), AS_WRITTEN],
    ),
    AmbiguousMark(
        sign_of(":"),
        [
            Meaning(itself, _ends_phrase, note=noting("read-as-sign", "division")),
            Meaning(becomes("sign", ";"), _ends_phrase),
            AS_WRITTEN,
        ],
    ),
]
