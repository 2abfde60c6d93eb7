"""What tells a puzzle from the tables, formulas and programs that a document also has."""

import re
from collections.abc import Sequence

import numpy as np

from solekey.formats.draft import Draft, Equations
from solekey.model.sighting import HIGHEST_USUAL, Sighting

# A file with no more pages than this was chosen for what is on them, so it needs less evidence.
SHORT_FILE = 2
# The share of its cells that a codeword's blocks take at the least. An American pattern has a sixth.
_FEWEST_BLOCKS = 0.08
# A newspaper's pattern has next to no squares of four cells, and a table with gaps has many.
_OPEN = 0.15

_SIGN = r"[-+*/×÷·−–:^x]"
# A capital or a blank. Most scripts but the Latin, Greek and Cyrillic have no small letters to rule out.
_CAPITAL = r"(?:[^\W\d_a-zß-ÿα-ωа-я]|[?*□■-◿])"
_TERM = rf"(?<!\w)\d*{_CAPITAL}(?:{_CAPITAL}|\d)*(?!\w)"
_TWO_CAPITALS = re.compile(rf"{_CAPITAL}\d* ?{_CAPITAL}")
# A sign and then an equals sign, with no small letter or other mark of a program between them and the total.
_EQUATION = re.compile(rf"[^=a-z_\n]{{1,20}}{_SIGN}[^=a-wyz_;\n]{{1,60}}=\s*(?:[^\W_a-z]|[ ?*□(])+")
_WRAPPED_AT_A_SIGN = re.compile(r"(?<=[-+*/×÷−=]) ?\r?\n|\r?\n(?=[-+*/×÷−=])")
# A row of a sum in columns: one with a sign at either end, or with a division's bracket.
_ROW = re.compile(
    rf"(?m)^ *(?:[+×] *(?:[^\W_] ?)+|[-+×x−–] *{_TERM}[^a-z\n]*|{_TERM} *(?:\) *{_TERM}[^a-z\n]*|[+×] *))\r?$"
)
_ABOUT_PUZZLES = re.compile(
    r"(?i)cryptarith|alphametic|verbal arithmetic|letters?\b[^.]{0,40}\b(?:stand|represent|replac)[^.]{0,40}\bdigit"
)
# In each language that sheets are printed in.
_ANSWERS = "answers|solutions|soluzioni|lösungen|soluciones|soluções|oplossingen|lösningar|ratkaisut|ответы"
_ANSWERS_HEADING = re.compile(rf"(?i)\s*(?:{_ANSWERS}) *[\r\n]")
_WORD = re.compile(r"[^\s=+\-−–×÷/·:;,.()^<>!|_─]+")
_NAME_FIRST = re.compile(r"\s*\w+\s*=")


def is_table(sighting: Sighting) -> bool:
    """Whether its numbers are no alphabet's, or it has none of a codeword's marks: starters, bars or a pattern."""
    cells = [cell for row in sighting.rows for cell in row if cell]
    if sum(cell.is_clear and (cell.number or 0) > HIGHEST_USUAL for cell in cells) > 0.2 * len(cells):
        return True
    if sighting.bars or sighting.key or any(cell.letters or cell.written for cell in cells):
        return False
    numbers = np.array([[(cell.number or -1) if cell else 0 for cell in row] for row in sighting.rows])
    # As a table of distances or of products is, and a grid whose words all come twice is not.
    if np.array_equal(numbers, numbers.T):
        return True
    white = numbers != 0
    squares = white[1:, 1:] & white[1:, :-1] & white[:-1, 1:] & white[:-1, :-1]
    is_symmetric = np.array_equal(white, white[::-1, ::-1]) or bool(sighting.odd_cells)
    return bool(squares.mean() > _OPEN and not (is_symmetric and 1 - white.mean() >= _FEWEST_BLOCKS))


def may_have_sum(text: str) -> bool:
    """Whether a page with this text is worth the search for one."""
    has_equation = any(map(_TWO_CAPITALS.search, _EQUATION.findall(_WRAPPED_AT_A_SIGN.sub(" ", text))))
    return has_equation or is_about_puzzles(text) or bool(_ROW.search(text))


def is_about_puzzles(text: str) -> bool:
    return bool(_ABOUT_PUZZLES.search(text))


def is_answer_page(text: str) -> bool:
    """Its sums are worked steps, in which some letters have become digits."""
    return bool(_ANSWERS_HEADING.match(text))


def puzzles_among(drafts: Sequence[Draft], text: str, is_chosen: bool) -> list[Draft]:
    """Of all that reads as a cryptarithm on a page with that text. `is_chosen` if the file has little else."""
    sure = [draft for draft in drafts if is_convincing(draft)]
    speaks_of_puzzles = is_about_puzzles(text)
    # Among formulas, a line such as `a + b == c` is one more.
    is_chosen = is_chosen and (len(drafts) == 1 or not any(_is_formula(_written(draft)) for draft in drafts))
    is_expected = is_chosen or speaks_of_puzzles or len(sure) > 1

    def is_puzzle(draft: Draft) -> bool:
        written = _written(draft)
        if _is_formula(written):
            stands_alone = all(finding.type != "unused-text" for finding in draft.findings)
            return is_chosen and not sure and (stands_alone or speaks_of_puzzles)
        if draft.typed and _NAME_FIRST.match(written) and len(sure) == 1:
            return False
        is_like_the_rest = _is_in_capitals(written) or _spells_numbers(written)
        return is_expected and (is_like_the_rest or (is_chosen and (not sure or not draft.typed)))

    return [draft for draft in drafts if draft in sure or is_puzzle(draft)]


def is_convincing(draft: Draft) -> bool:
    """Whether it would be a puzzle wherever it stood."""
    written = _written(draft)
    is_conventional = not draft.typed or (_is_in_capitals(written) and not _NAME_FIRST.match(written))
    return is_conventional and _spells_numbers(written)


def _written(draft: Draft) -> str:
    assert isinstance(draft.content, Equations)
    return "\n".join(line.text.replace(" ", "") for line in draft.content.drawing) or draft.content.typed


def _is_in_capitals(written: str) -> bool:
    """But for a times sign, and for words such as "is prime" after the equation."""
    equation = re.split(r"[,;\n]", written)[0]
    return not any(map(str.islower, equation.replace("x", "")))


def _is_formula(written: str) -> bool:
    """A formula or a program names its result first, and a puzzle last."""
    if not _NAME_FIRST.match(written):
        return False
    return not (_is_in_capitals(written) and re.search(_SIGN, written) and _spells_numbers(written))


def _spells_numbers(written: str) -> bool:
    """Whether its letters are the digits of numbers, and not each a variable, or too many to be digits."""
    words = [word for word in _WORD.findall(written.replace(" * ", " ")) if word != "x"]
    symbols = [[mark for mark in word if not mark.isdecimal()] for word in words]
    letters = {mark.casefold() for word in symbols for mark in word if mark.isalpha()}
    if len(words) < 3 or max(map(len, symbols)) < 2 or len(letters - {"x"}) > 10:
        return False
    *terms, total = map(len, words)
    is_addition = re.fullmatch(r"[\w\s+]+=[\w\s]+", written)
    return not is_addition or 0 <= total - max(terms) <= 2 or bool(_NAME_FIRST.match(written))
