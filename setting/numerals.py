"""Number words, for sums that are true as read."""

from num2words import num2words

from solekey.formats.text import is_letter
from solekey.formats.wordlists import bare
from solekey.model.errors import PuzzleError
from solekey.model.phrases import quoted

LARGEST = 10_000


def number_words(lang: str, up_to: int) -> dict[str, int]:
    if not 1 <= up_to <= LARGEST:
        raise PuzzleError(f"numbers are named from 1 to the limit of {LARGEST:,}, not to {up_to:,}")
    try:
        names = {bare(num2words(value, lang=lang)).replace(",", ""): value for value in range(1, up_to + 1)}
    except NotImplementedError:
        raise PuzzleError(f"there are no number words for {quoted(lang)}; give a code such as en or fr") from None
    return {name: value for name, value in names.items() if all(map(is_letter, name))}
