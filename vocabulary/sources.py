"""Where words come from: three packages of word data for a language, or a user's list."""

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solekey.formats.files import read_bytes
from solekey.formats.option_values import WordSource
from solekey.formats.wordlists import DEFAULT_SCORE, WordList, given_words, read_words
from solekey.model.codeword import pattern_of
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import LinesLeftOut
from solekey.vocabulary.cache import cached
from solekey.vocabulary.index import DICTIONARY, MAX_SCORE, SCORE_PER_ZIPF, Arrays, Index
from solekey.vocabulary.indexing import PART, RatedWords, build, letters_in
from solekey.vocabulary.languages import Language, all_spellings, alphabet_of

# Each package of word data, and the name that it is imported by.
WORD_DATA = {"simplemma": "simplemma", "wordfreq": "wordfreq", "pyspellchecker": "spellchecker"}

# What the default score of a user's list counts as: near the median of words in published codewords, which is 3.4.
_DEFAULT_SCORE_ZIPF = 3
# Below this many bytes a list is indexed faster than the cache is opened.
_CACHED_FROM = 50_000
# What stands for a file's name where a program gives the words themselves.
_GIVEN_WORDS = "the words given"


class NamedIndex(NamedTuple):
    name: str
    words: Index
    findings: tuple[Finding, ...] = ()


def installs_of(names: Iterable[str]) -> list[tuple[Path, int]]:
    """Any new install of these packages changes their dates, which cost far less to read than their versions do."""
    modules = [Path(spec.origin or "") for spec in map(find_spec, names) if spec]
    return [(module, module.stat().st_mtime_ns) for module in modules]


@cache
def built_in(language: Language) -> NamedIndex:
    origin = repr((language, installs_of(WORD_DATA.values()))).encode()

    def build_index() -> Arrays:
        # The packages of word data are slow to load, and a cached index has no need of them.
        from solekey.vocabulary.word_data import build_language

        return build_language(language)

    return NamedIndex(language.name, cached(language.code, origin, build_index))


def zipf_of(word: str, language: Language) -> float | None:
    """None if the language's dictionary lacks the word."""
    score = built_in(language).words.score(word, pattern_of(word), DICTIONARY)
    return None if score is None else score / SCORE_PER_ZIPF


def name_of(source: WordSource) -> str:
    """Without its folder, since results and certificates are passed on."""
    return source.name if isinstance(source, Path) else "the list given"


def listed(
    source: WordSource, languages: tuple[Language, ...], charset: str | None, fixed_alphabet: bool
) -> NamedIndex:
    """A user's list, spelt by the languages' rules, and with `fixed_alphabet` held to their letters."""
    try:
        if isinstance(source, Path):
            # Read every time, since a file can change without its size or date changing.
            return _from_file(source.name, read_bytes(source), languages, charset, fixed_alphabet)
        return _from_words(source, languages, fixed_alphabet)
    except PuzzleError as error:
        raise error.at(str(source) if isinstance(source, Path) else _GIVEN_WORDS) from None


@lru_cache(maxsize=8)
def _from_file(
    name: str, data: bytes, languages: tuple[Language, ...], charset: str | None, fixed_alphabet: bool
) -> NamedIndex:
    def build_list() -> Arrays:
        return _build_list(read_words(data, charset), languages, fixed_alphabet)

    if len(data) < _CACHED_FROM:
        index = Index(build_list())
    else:
        index = cached("list", repr((languages, charset, fixed_alphabet)).encode() + data, build_list)
    return _checked(name, index, languages, fixed_alphabet)


@lru_cache(maxsize=8)
def _from_words(
    scored: tuple[tuple[str, float | None], ...], languages: tuple[Language, ...], fixed_alphabet: bool
) -> NamedIndex:
    index = Index(_build_list(given_words(scored), languages, fixed_alphabet))
    return _checked(_GIVEN_WORDS, index, languages, fixed_alphabet)


def _checked(name: str, index: Index, languages: tuple[Language, ...], fixed_alphabet: bool) -> NamedIndex:
    if languages and set(alphabet_of(languages)).isdisjoint(index.alphabet):
        raise PuzzleError("none of its letters is in the language's alphabet; save it as UTF-8")
    if not index.arrays.counts.any():
        where = " in the language's alphabet" if fixed_alphabet else ""
        raise PuzzleError(f"it has no word of two or more letters{where}")
    skipped = index.arrays.skipped.tolist()
    if not skipped:
        return NamedIndex(name, index)
    return NamedIndex(name, index, (LinesLeftOut(name, len(skipped), line=skipped[0]),))


def _build_list(word_list: WordList, languages: tuple[Language, ...], fixed_alphabet: bool) -> Arrays:
    words, scores, skipped = word_list
    starts = range(0, len(words), PART)
    parts = [_rated(words[start : start + PART], scores[start : start + PART], languages) for start in starts]
    # The parts hold the same words in a fraction of the memory.
    del word_list, words, scores
    arrays = build(parts, alphabet_of(languages) if fixed_alphabet else letters_in(parts))
    return arrays._replace(skipped=np.array(skipped, np.int64))


def _rated(words: list[str], scores: list[float], languages: tuple[Language, ...]) -> RatedWords:
    spellings, places = all_spellings(words, languages)
    scaled = np.array(scores)[places] * _DEFAULT_SCORE_ZIPF * SCORE_PER_ZIPF / DEFAULT_SCORE
    tiers = np.full(len(spellings), DICTIONARY, np.uint8)
    return RatedWords("\n".join(spellings), np.clip(scaled, 0, MAX_SCORE).astype(np.uint8), tiers)
