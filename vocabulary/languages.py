"""The built-in languages, each a row of data, and how its crosswords spell words."""

import os
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from solekey.model.errors import PuzzleError
from solekey.model.phrases import quoted

_LATIN = "abcdefghijklmnopqrstuvwxyz"
_LIGATURES = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ĳ": "ij", "ł": "l", "ı": "i"}


class Language(NamedTuple):
    code: str
    name: str
    alphabet: str = _LATIN
    # Letters that are written out. Any other letter outside the alphabet loses its accent.
    spellings: tuple[tuple[str, str], ...] = ()
    # Shorter entries need not be words.
    min_length: int = 2
    # From this length a word is in the dictionary for being in fairly common use. Shorter ones are mostly initials.
    common_from: int = 6


LANGUAGES = {
    language.code: language
    for language in (
        Language("en", "English"),
        Language("it", "Italian", min_length=4, common_from=4),
        Language("fr", "French"),
        Language("de", "German", spellings=(("ä", "ae"), ("ö", "oe"), ("ü", "ue"))),
        Language("es", "Spanish", _LATIN + "ñ"),
        Language("pt", "Portuguese"),
        Language("nl", "Dutch"),
        Language("sv", "Swedish", _LATIN + "åäö"),
        Language("fi", "Finnish", _LATIN + "åäö"),
        Language("ru", "Russian", "абвгдежзийклмнопрстуфхцчшщъыьэюя"),
    )
}


def language_of(name: str) -> Language:
    """From `it`, `Italian` or `it_IT`."""
    code = re.split("[-_.]", name.lower())[0]
    for language in LANGUAGES.values():
        if code in (language.code, language.name.lower()):
            return language
    raise PuzzleError(f"there is no dictionary for {quoted(name)}; use --words, or one of {', '.join(LANGUAGES)}")


def languages_to_try() -> list[Language]:
    """For a puzzle that states none."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return [LANGUAGES[code] for code in dict.fromkeys(("en", locale[:2], "it")) if code in LANGUAGES]


def spell(text: str, languages: Sequence[Language]) -> str:
    """Lower-case text as the languages' crosswords write it. Without a language it stays as it is."""
    if not languages or text.isascii():
        return text
    kept = "".join(language.alphabet for language in languages)
    spellings = _LIGATURES | {a: b for language in languages for a, b in language.spellings}
    for character in set(text).difference(kept):
        plain = "".join(c for c in unicodedata.normalize("NFD", character) if not unicodedata.combining(c))
        spelt = spellings.get(character, plain)
        if spelt != character and set(spelt) <= set(kept):
            text = text.replace(character, spelt)
    return text
