"""The words in a codeword's `confirm:`, `reject:` and `allow:` options, such as `cat` or `cat@r3c2a`."""

from collections.abc import Iterator, Sequence

from solekey.formats.phrases import quoted
from solekey.formats.settings import Statement, items_of
from solekey.formats.text import is_letter
from solekey.formats.wordlists import bare
from solekey.model import limits
from solekey.model.assertions import Word
from solekey.model.codeword import Codeword, pattern_of
from solekey.model.errors import PuzzleError


def stated_words(puzzle: Codeword, statements: Sequence[Statement], confirmed: bool) -> Iterator[Word]:
    if not statements:
        return
    patterns = {pattern_of(entry.slots) for entry in puzzle.entries}

    def fits_an_entry(item: Statement) -> bool:
        word = bare(item.value.partition("@")[0])
        return len(word) <= limits.GRID_SIDE and pattern_of(word) in patterns

    for statement in statements:
        items = items_of([statement])
        # "olio di ricino" is one entry, and "cat dog" two.
        if fits_an_entry(statement) and not all(map(fits_an_entry, items)):
            items = [statement]
        for item in items:
            yield _word(puzzle, item, confirmed)


def _word(puzzle: Codeword, item: Statement, confirmed: bool) -> Word:
    text, at_sign, place = item.value.partition("@")
    word = bare(text)
    if not word or not all(map(is_letter, word)) or len(word) > limits.GRID_SIDE:
        raise PuzzleError(f"{quoted(text)} is not a word", item.line)
    if not at_sign:
        return Word(word, confirmed, None)
    return Word(word, confirmed, entry_at(puzzle, place, item.line))


def entry_at(puzzle: Codeword, place: str, line: int | None = None) -> int:
    """Its place among the entries."""
    place = place.strip().lower()
    for number, entry in enumerate(puzzle.entries):
        if entry.place == place:
            return number
    raise PuzzleError(f"no entry starts at {quoted(place)}; a place is like r3c2a or r1c5d", line)
