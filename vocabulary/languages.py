"""The built-in languages, each a row of data, and how its crosswords spell words."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solekey.formats.phrases import quoted
from solekey.model.errors import PuzzleError
from solekey.model.findings.reading import UseWordList

_LATIN = "abcdefghijklmnopqrstuvwxyz"
# Letters that have no accent for Unicode to take off.
_LIGATURES = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ĳ": "ij", "ł": "l", "ı": "i"}


class Language(NamedTuple):
    code: str
    name: str
    # Every letter that a cell may hold.
    alphabet: str = _LATIN
    # Letters that are written out. Any other letter outside the alphabet loses its accent.
    spellings: tuple[tuple[str, str], ...] = ()
    # Where setters disagree, the replacements that give a word's second spelling. The dictionary holds both.
    variants: tuple[tuple[str, str], ...] = ()
    # Shorter entries need not be words.
    min_length: int = 2
    # From this length a word is in the dictionary for being in fairly common use. Shorter ones are mostly initials.
    common_from: int = 6


LANGUAGES = {
    language.code: language
    for language in (
        Language("en", "English"),
        # Italian grids fill their short entries with initials and parts of words.
        Language("it", "Italian", min_length=4, common_from=4),
        Language("fr", "French"),
        Language("de", "German", spellings=(("ä", "ae"), ("ö", "oe"), ("ü", "ue"))),
        Language("es", "Spanish", _LATIN + "ñ"),
        Language("pt", "Portuguese", _LATIN + "ç", variants=(("ç", "c"),)),
        # IJ takes two cells, or one, where it is the same letter as Y.
        Language("nl", "Dutch", spellings=(("ĳ", "y"),), variants=(("ij", "y"), ("ĳ", "ij"))),
        Language("sv", "Swedish", _LATIN + "åäö"),
        Language("fi", "Finnish", _LATIN + "åäöšž", variants=(("š", "s"), ("ž", "z"))),
        Language("ru", "Russian", "абвгдежзийклмнопрстуфхцчшщъыьэюя"),
    )
}


# Where each is an official or a main language. `uk` is no country's code, but is often written for one.
_REGIONS = {
    "en": "gb uk us au ca ie in nz za sg ph hk ng ke gh jm mt pk",
    "it": "it ch sm va",
    "fr": "fr be ca ch lu mc sn ci cm cd ma dz tn ht",
    "de": "de at ch li lu be it",
    "es": "es mx ar bo cl co cr cu do ec gt hn ni pa pe pr py sv us uy ve 419",
    "pt": "pt br ao mz cv",
    "nl": "nl be sr aw",
    "sv": "se fi ax",
    "fi": "fi",
    "ru": "ru by kz kg ua md",
}


def region_in(name: str) -> str:
    """`gb` from `en-GB` or `en_GB.UTF-8`, and nothing from `en`."""
    return re.split("[.@]", name.lower())[0].replace("_", "-").partition("-")[2]


def language_of(name: str) -> Language:
    """From `it`, `Italian` or `it_IT`."""
    code = re.split("[-_.]", name.lower())[0]
    for language in LANGUAGES.values():
        if code in (language.code, language.name.lower()):
            if region_in(name) not in ("", *_REGIONS[language.code].split()):
                raise PuzzleError(f"{quoted(name)} names no region of {language.name}; write {language.code}")
            return language
    raise PuzzleError(f"there is no dictionary for {quoted(name)}", finding=UseWordList(tuple(LANGUAGES)))


def languages_to_try() -> list[Language]:
    """For a puzzle that states none."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    codes = dict.fromkeys(["en", locale[:2], "it"])
    return [LANGUAGES[code] for code in codes if code in LANGUAGES]


def alphabet_of(languages: Sequence[Language]) -> str:
    """The letters of all the languages, each once."""
    return "".join(dict.fromkeys("".join(language.alphabet for language in languages)))


def spell(text: str, languages: Sequence[Language]) -> str:
    """Lower-case text as the languages' crosswords write it. Without a language it stays as it is."""
    if not languages or text.isascii():
        return text
    alphabet = alphabet_of(languages)
    spellings = dict(_LIGATURES)
    for language in languages:
        spellings.update(language.spellings)
    for character in set(re.findall(f"[^{alphabet}\n]", text)):
        spelt = spellings.get(character) or _without_accent(character)
        if set(spelt) <= set(alphabet):
            text = text.replace(character, spelt)
    return text


def _without_accent(character: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", character) if not unicodedata.combining(part))


def all_spellings(words: Sequence[str], languages: Sequence[Language]) -> tuple[list[str], list[int]]:
    """The words as `spell` writes them, then their second spellings; and for each of these, its place in `words`."""
    if not words:
        return [], []
    # A million words are respelt far faster as one text than one by one.
    first, *variants = (text.split("\n") for text in ways_to_spell("\n".join(words), languages))
    spellings, places = list(first), list(range(len(words)))
    for variant in variants:
        for place, second in enumerate(variant):
            if second != first[place]:
                spellings.append(second)
                places.append(place)
    return spellings, places


def ways_to_spell(text: str, languages: Sequence[Language]) -> Iterator[str]:
    """The text as `spell` writes it, and then with each language's second spellings if it has any."""
    yield spell(text, languages)
    for language in languages:
        variant = text
        for old, new in language.variants:
            variant = variant.replace(old, new)
        if variant != text:
            yield spell(variant, languages)
