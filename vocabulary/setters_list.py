"""The words that new puzzles are made from: fewer than the dictionary has, since a setter must be choosier."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solekey.model.codeword import pattern_of
from solekey.vocabulary.cache import Stored, cached_arrays
from solekey.vocabulary.index import DICTIONARY, SCORE_PER_ZIPF
from solekey.vocabulary.languages import Language
from solekey.vocabulary.sources import WORD_DATA, built_in, installs_of

# What the rules in `vetting.py` cannot tell.
EXCEPTIONS = Path(__file__).with_name("exceptions.toml")
# The package whose lists of offensive words are read.
OFFENSIVE_DATA = "glin_profanity"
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


def zipf_of(word: str, language: Language) -> float | None:
    """None if the language's dictionary lacks the word."""
    score = built_in(language).words.score(word, pattern_of(word), DICTIONARY)
    return None if score is None else score / SCORE_PER_ZIPF


@cache
def setters_list(language: Language) -> SettersList:
    installs = installs_of([*WORD_DATA.values(), OFFENSIVE_DATA])
    origin = repr((_EDITION, language, installs)).encode() + EXCEPTIONS.read_bytes()
    from solekey.vocabulary.vetting import vetted

    return cached_arrays(f"setter-{language.code}", origin, lambda: _packed(vetted(language)), _unpacked)


def _unpacked(stored: Stored) -> SettersList:
    words, inflected, lemmas, offensive = (stored[name].tobytes().decode().split() for name in _TEXTS)
    return SettersList(dict(zip(words, stored["zipf"].tolist())), dict(zip(inflected, lemmas)), frozenset(offensive))


def _packed(chosen: SettersList) -> Stored:
    lists = (list(chosen.zipf), list(chosen.lemmas), list(chosen.lemmas.values()), sorted(chosen.offensive))
    texts = {name: np.frombuffer(" ".join(words).encode(), np.uint8) for name, words in zip(_TEXTS, lists)}
    return {**texts, "zipf": np.array(list(chosen.zipf.values()))}
