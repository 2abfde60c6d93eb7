"""The words that new puzzles are made from: fewer than the dictionary has, since a setter must be choosier."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np
import orjson

from solekey.vocabulary.cache import Stored, cached_arrays
from solekey.vocabulary.languages import Language, spell
from solekey.vocabulary.sources import WORD_DATA, installs_of

# What the rules in `vetting.py` cannot tell.
EXCEPTIONS, KINDS = Path(__file__).with_name("exceptions.toml"), Path(__file__).with_name("kinds.toml")
# Raise this when the rules change.
_EDITION = 5


class SettersList(NamedTuple):
    """All words are spelt as in the language's crosswords."""

    # The words that are fit to print, with their Zipf frequencies.
    zipf: dict[str, float]
    # For those that are inflected, the form that a dictionary lists: GO for WENT.
    lemmas: dict[str, str]
    offensive: frozenset[str]
    # Rarer words that people still know, such as BAZOOKA. They are not in `zipf`.
    lively: frozenset[str]
    # What a word shares with its family, such as LAZ for LAZINESS.
    stems: dict[str, str]
    # The words that only one country spells so.
    american: frozenset[str]
    british: frozenset[str]


@cache
def offensive_words(language: Language) -> frozenset[str]:
    return frozenset(_cached("offensive", language, lambda vetting: vetting.offensive_in(language)))


@cache
def setters_list(language: Language) -> SettersList:
    fields = _cached("setter", language, lambda vetting: list(vetting.vetted(language)))
    return SettersList._make(frozenset(field) if isinstance(field, list) else field for field in fields)


def lemmas_of(words: Iterable[str], language: Language) -> set[str]:
    """Also of words that are too rare for the list, or struck from it."""
    chosen = setters_list(language)
    lemmas = set()
    for word in words:
        spelt = spell(word, [language])
        if spelt in chosen.zipf or spelt in chosen.lively or len(spelt) < language.min_length:
            lemmas.add(chosen.lemmas.get(spelt, spelt))
        else:
            # It is slow to load, and most lists have no need of it.
            from simplemma import lemmatize

            lemmas.add(spell(lemmatize(word, language.code).lower(), [language]))
    return lemmas


def _cached(name: str, language: Language, make: Callable[[ModuleType], object]) -> Any:
    """What `make` gets from `vetting.py`, as it reads back from JSON."""

    def build() -> Stored:
        # The packages of word data are slow to load, and a cached list has no need of them.
        from solekey.vocabulary import vetting

        return {"json": np.frombuffer(orjson.dumps(make(vetting), default=sorted), np.uint8)}

    installs = installs_of([*WORD_DATA.values(), "glin_profanity"])
    origin = repr((_EDITION, language, installs)).encode() + EXCEPTIONS.read_bytes() + KINDS.read_bytes()
    return cached_arrays(
        f"{name}-{language.code}", origin, build, lambda stored: orjson.loads(stored["json"].tobytes())
    )
