"""Words with no sign, such as `BASE BALL GAMES`. They make a sum in a file of puzzles, and not in a page of prose."""

from collections.abc import Sequence

from solekey.formats.arithmetic.blocks.lines import USUAL_BASE, Written
from solekey.formats.arithmetic.tokens import Tokens, case_of, letters_of

# Two terms and a total.
_FEWEST_NUMBERS = 3


def words_in(tokens: Tokens) -> list[Tokens]:
    """Empty unless they are only words, with at most a spreadsheet's separators between them."""
    if any(token.kind == "sign" and token.text not in ",;" for token in tokens):
        return []
    return [[token] for token in tokens if token.kind == "word"]


def could_add_up(numbers: Sequence[Tokens], is_all_there_is: bool = False) -> bool:
    """Whether terms and a total are in one case, and have the lengths and few enough letters for a sum."""
    tokens = [token for number in numbers for token in number]
    letters = letters_of(tokens)
    if len(numbers) < _FEWEST_NUMBERS or not (letters or any("?" in token.text for token in tokens)):
        return False
    if is_all_there_is:
        return len({case_of(number) for number in numbers} - {"none"}) < 2
    *terms, total = (sum(len(token.text) for token in number) for number in numbers)
    has_right_length = max(terms) <= total <= max(terms) + len(str(len(terms)))
    return case_of(tokens) != "mixed" and len(letters) <= USUAL_BASE and has_right_length


def is_page_of_prose(lines: Sequence[Written]) -> bool:
    """Whether it has more sentences than puzzles, a title apart."""
    puzzles = sentences = 0
    for line in lines:
        if "=" in line.text or "--" in line.text or could_add_up(words_in(line.core)):
            puzzles += 1
        elif not line.option and sum(len(word) > 1 for word in line.text.split()) > 1:
            sentences += 1
    return sentences > max(puzzles, 1)
