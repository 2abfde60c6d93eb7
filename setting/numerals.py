"""Number words, for sums that are true as read."""

from num2words import CONVERTER_CLASSES, num2words

from solekey.formats.phrases import quoted
from solekey.formats.text import is_letter
from solekey.formats.wordlists import bare
from solekey.model.errors import PuzzleError
from solekey.vocabulary.languages import LANGUAGES

LARGEST = 10_000


def _code_of(lang: str) -> str:
    """From `fr_CH`, `fr` or `French`. num2words itself goes by the first two letters, and takes Estonian for `es`."""
    codes = {code.lower(): code for code in CONVERTER_CLASSES}
    codes |= {language.name.lower(): language.code for language in LANGUAGES.values()}
    name = lang.lower().replace("-", "_")
    without_region = name.partition("_")[0]
    code: str | None = codes.get(name) or codes.get(without_region)
    if code is None:
        raise PuzzleError(f"there are no number words for {quoted(lang)}; give a code such as en or fr")
    return code


def number_words(lang: str, up_to: int) -> dict[str, int]:
    if not 1 <= up_to <= LARGEST:
        raise PuzzleError(f"numbers are named from 1 to the limit of {LARGEST:,}, not to {up_to:,}")
    code = _code_of(lang)
    names = {bare(num2words(value, lang=code)).replace(",", ""): value for value in range(1, up_to + 1)}
    return {name: value for name, value in names.items() if all(map(is_letter, name))}
