"""The other marks that people use for blanks, and the shapes and emoji that they use for letters."""

import re
from collections.abc import Sequence

from solekey.formats.arithmetic.decimal_rows import has_decimal_points
from solekey.formats.arithmetic.drawings import is_rule
from solekey.formats.arithmetic.rows import SHAPE
from solekey.formats.arithmetic.spelling import DIGIT, SHAPES, is_letter_or_shape
from solekey.formats.draft import Draft
from solekey.formats.text import Line, is_letter
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsBlank, ReadAsLetters

# Boxes, circles, stars and question marks. Any other emoji is a picture of something, and stands for one digit.
_PLAIN_SHAPE = re.compile("[※■-◿★☆☐-☒⚪⚫✗✘✦-❔⬒-⬯⭐-⭕〇🔲-🔽🔴🔵🟠-🟫]")
# Letters that are typed for their look: a cross in either alphabet, and a box in Chinese or Japanese.
_CROSSES, _BOXES = "xXхХ", "口ロ"
# A * with a space on each side, between two terms.
_LONE_STAR = re.compile(rf"(?<=[\w{SHAPES}?*)] )\*( [\w{SHAPES}?*(])")
_SPACED_DIGITS = re.compile(
    rf"(?<![\w*?])(?:{DIGIT} {DIGIT}(?![\w*?])|(?<!\S )\* {DIGIT}(?!\S)|{DIGIT} \*(?: [-+=×]|$))"
)
# `A*B`
_STAR_BETWEEN_DIGITS = re.compile(rf"{DIGIT}\*+{DIGIT}")
# A bullet or bold print: `* A + B = C`, `**A + B = C**`
_MARKUP = re.compile(r"\* [^\W\d][^*]*|(\*+)[^\W\d][^*]*[^\W\d]\1")
# The dots of `..SEND` and `+ . MORE`, or such underscores.
_PADDING = re.compile(r"(?:[-+×] *|[x*] +)?(?:[._] *)+(?=[^\s._])")


def with_shapes_read(draft: Draft) -> Draft:
    """One kind of shape is a blank, and several are letters."""
    shapes = tuple(dict.fromkeys(SHAPE.findall(draft.text + "".join(line.text for line in draft.lines))))
    if not shapes:
        return draft
    finding: Finding = ReadAsLetters(symbols=shapes)
    if len(shapes) == 1 and _PLAIN_SHAPE.match(shapes[0]):
        finding = ReadAsBlank(shapes[0])
        lines = tuple(Line(number, text.replace(shapes[0], "?")) for number, text in draft.lines)
        draft = draft._replace(text=draft.text.replace(shapes[0], "?"), lines=lines)
    return draft._replace(findings=(*draft.findings, finding))


def with_stars_as_blanks(text: str) -> str:
    """For a line that makes no puzzle while each `*` multiplies. Only those that stand apart between terms still do."""
    if _MARKUP.fullmatch(text):
        return text
    has_times_sign = bool(re.search("[×·]| [xX] ", text))
    if not has_times_sign and not _SPACED_DIGITS.search(text):
        text = _LONE_STAR.sub(r"×\1", text)
        has_times_sign = "×" in text
    is_sum_of_digits = bool(re.search("[-+−/÷:]", text)) and not any(map(is_letter, text))
    if _STAR_BETWEEN_DIGITS.search(text) and not has_times_sign and not is_sum_of_digits:
        raise PuzzleError("a '*' here may multiply, or be a blank: write '×' to multiply, and '?' for a blank")
    return text.replace("*", "?")


def letter_like_blank(digits: str, text: str, is_drawn: bool) -> str:
    """The letter of a puzzle that may have been typed for its blanks, if there is one. `digits` are its numbers'."""
    letters = set(filter(is_letter, digits))
    for mark in _BOXES + (_CROSSES if is_drawn else ""):
        count = digits.count(mark.lower())
        if count < 2 or mark not in text:
            continue
        is_only_letter = letters == {mark.lower()}
        is_only_small_letter = set(filter(str.islower, text)) == {mark} and mark.upper() not in text
        is_most_digits = 2 * count > len(digits)
        if is_only_letter or is_only_small_letter or is_most_digits:
            return mark
    return ""


def without_padding(lines: Sequence[Line]) -> list[Line]:
    """The lines with spaces for the dots that push them into line, as on a forum that would swallow spaces.

    Empty if the dots must be blanks, since spaces do that work here, or since there are dots among the digits.
    """
    is_indented = any(text.startswith(" ") for _, text in lines)
    if is_indented or has_decimal_points([text for _, text in lines if not is_rule(text)]):
        return []
    padded = [Line(number, _unpadded(text)) for number, text in lines]
    rows = [text.strip("-+=_ ") for _, text in padded]
    # The first mark of a longer row may be an x for times.
    marks = "".join(row[1:] or row for row in rows)
    has_symbols = "?" in marks or any(map(is_letter_or_shape, marks))
    has_dots_among_digits = any(re.search(r"[._] *\w|^\.", row) for row in rows)
    if padded == list(lines) or not has_symbols or has_dots_among_digits:
        return []
    return padded


def _unpadded(text: str) -> str:
    padding = _PADDING.match(text)
    return re.sub("[._]", " ", padding[0]) + text[padding.end() :] if padding else text
