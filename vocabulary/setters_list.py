"""The words that new puzzles are made from: fewer than the dictionary has, since a setter must be choosier."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solekey.vocabulary.cache import Stored, cached_arrays
from solekey.vocabulary.languages import Language
from solekey.vocabulary.sources import WORD_DATA, installs_of

# What the rules in `vetting.py` cannot tell.
_EXCEPTIONS = Path(__file__).with_name("exceptions.toml")
# Raise this when the rules change.
_EDITION = 1
# The lists that are stored as text.
_TEXTS = ("words", "inflected", "lemmas", "offensive")


class SettersList(NamedTuple):
    """All words are spelt as in the language's crosswords."""

    # The words that are fit to print, with their Zipf frequencies.
    zipf: dict[str, float]
    # For those that are inflected, the form that a dictionary lists: GO for WENT.
    lemmas: dict[str, str]
    offensive: frozenset[str]


def offensive_words(language: Language) -> frozenset[str]:
    return setters_list(language).offensive


@cache
def setters_list(language: Language) -> SettersList:
    installs = installs_of([*WORD_DATA.values(), "glin_profanity"])
    origin = repr((_EDITION, language, installs)).encode() + _EXCEPTIONS.read_bytes()
    return cached_arrays(f"setter-{language.code}", origin, lambda: _build(language), _unpacked)


def _unpacked(stored: Stored) -> SettersList:
    words, inflected, lemmas, offensive = (stored[name].tobytes().decode().split() for name in _TEXTS)
    return SettersList(dict(zip(words, stored["zipf"].tolist())), dict(zip(inflected, lemmas)), frozenset(offensive))


def _build(language: Language) -> Stored:
    # The packages of word data are slow to load, and a cached list has no need of them.
    from solekey.vocabulary.vetting import vetted

    chosen = SettersList(*vetted(language, _EXCEPTIONS))
    lists = (list(chosen.zipf), list(chosen.lemmas), list(chosen.lemmas.values()), sorted(chosen.offensive))
    texts = {name: np.frombuffer(" ".join(words).encode(), np.uint8) for name, words in zip(_TEXTS, lists)}
    return {**texts, "zipf": np.array(list(chosen.zipf.values()))}
