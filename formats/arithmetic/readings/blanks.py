"""The marks that may be blanks in any puzzle, typed or drawn."""

from solekey.formats.arithmetic.characters import is_shape
from solekey.formats.arithmetic.readings.marks import AS_WRITTEN, AmbiguousMark, Lines, Meaning, as_blank, itself
from solekey.formats.arithmetic.tokens import Token
from solekey.formats.text import is_letter
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import ReadAsLetters

# Boxes, circles, stars and question marks, by their ranges. Any other emoji is a picture of something.
_PLAIN_SHAPES = ("※※", "■◿", "★☆", "☐☒", "⚪⚫", "✗✘", "✦❔", "⬒⬯", "⭐⭕", "〇〇", "🔲🔽", "🔴🔵", "🟠🟫")


def with_shapes_read(lines: Lines) -> tuple[Lines, tuple[Finding, ...]]:
    """One kind of plain shape is a blank. Several kinds, or pictures, are letters."""
    written = "".join(token.text for line in lines for token in line)
    shapes = () if written.isascii() else tuple(filter(is_shape, dict.fromkeys(written)))
    if not shapes:
        return lines, ()
    if len(shapes) > 1 or not any(first <= shapes[0] <= last for first, last in map(tuple, _PLAIN_SHAPES)):
        return lines, (ReadAsLetters(symbols=shapes),)
    return [[_blanked(token, shapes[0]) for token in line] for line in lines], (as_blank(shapes[0]),)


def _blanked(token: Token, mark: str) -> Token:
    return token._replace(text=token.text.replace(mark, "?"))


def letter_or_blank(mark: str) -> AmbiguousMark:
    """For a letter that is typed for its look, such as a cross or the box 口."""

    def may_be_blank(lines: Lines) -> bool:
        """It is the only letter, the only small one, or most of the digits."""
        digits = "".join(token.text for line in lines for token in line if token.kind == "word")
        others = "".join(filter(is_letter, digits.replace(mark, "")))
        is_only_small = mark.islower() and others.isupper() and mark.upper() not in others
        return digits.count(mark) > 1 and (not others or is_only_small or 2 * digits.count(mark) > len(digits))

    return AmbiguousMark(
        lambda token: token.kind == "word" and mark in token.text,
        [
            Meaning(itself, when=may_be_blank, note=lambda _: ReadAsLetters(symbols=(mark,)), if_solvable=True),
            Meaning(lambda token: _blanked(token, mark), when=may_be_blank, note=lambda _: as_blank(mark)),
            AS_WRITTEN,
        ],
    )


BOXES = [letter_or_blank("口"), letter_or_blank("ロ")]
