"""Where words come from: three packages of word data for a language, or a user's list.

Frequencies are on the Zipf scale: the base-10 logarithm of a word's uses in a billion words.
"""

import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solekey.formats.files import read_bytes
from solekey.formats.option_values import WordSource
from solekey.formats.wordlists import DEFAULT_SCORE, WordList, bare, given_words, read_words
from solekey.model.errors import PuzzleError
from solekey.model.findings.common import Finding
from solekey.model.findings.reading import LinesLeftOut
from solekey.vocabulary.cache import cached
from solekey.vocabulary.index import DICTIONARY, EVIDENCE, MAX_SCORE, SCORE_PER_ZIPF, Arrays, Index
from solekey.vocabulary.indexing import build
from solekey.vocabulary.languages import Language, all_spellings, alphabet_of

# Each package of word data, and the name that it is imported by.
WORD_DATA = {"simplemma": "simplemma", "wordfreq": "wordfreq", "pyspellchecker": "spellchecker"}

# A dictionary word that was never counted is taken to be as rare as the rarest that wordfreq lists.
_UNCOUNTED_ZIPF = 1.0
# Fairly common use: once in ten million words. Chosen by judgement, since rarer tokens are often names and slips.
COMMON_ZIPF = 2.0
# So common that it is a word however short: once in 25,000 words. Also chosen by judgement.
_EVERYDAY_ZIPF = 4.6
# What the default score of a user's list counts as: near the median of words in published codewords, which is 3.4.
_DEFAULT_SCORE_ZIPF = 3
# Up to this length, a form in capitals or with full stops is taken for initials, which no crossword calls a word.
_LONGEST_INITIALS = 5
# Below this many bytes a list is indexed faster than the cache is opened.
_CACHED_FROM = 50_000
# What stands for a file's name where a program gives the words themselves.
_GIVEN_WORDS = "the words given"


class Source(NamedTuple):
    name: str
    words: Index
    findings: tuple[Finding, ...] = ()


class _RatedWords(NamedTuple):
    words: list[str]
    zipf: NDArray[np.float64]
    tiers: NDArray[np.int64]


@cache
def built_in(language: Language) -> Source:
    # Any new install of the word data changes these dates, and they cost far less to read than its versions do.
    modules = [Path(spec.origin or "") for spec in map(find_spec, WORD_DATA.values()) if spec]
    installs = [(module, module.stat().st_mtime_ns) for module in modules]
    origin = repr((language, installs)).encode()
    return Source(language.name, cached(language.code, origin, lambda: _build_language(language)))


def _build_language(language: Language) -> Arrays:
    from tqdm import tqdm

    title = f"Indexing {language.name}, first use only"
    with tqdm(total=3, desc=title, disable=None, leave=False, file=sys.stderr, bar_format="{l_bar}{bar}|") as progress:
        known = _dictionary_words(language)
        progress.update()
        used = _words_in_use(language)
        progress.update()
        scores = np.concatenate([known.zipf, used.zipf]) * SCORE_PER_ZIPF
        tiers = np.concatenate([known.tiers, used.tiers])
        return build(known.words + used.words, scores.astype(np.uint8), tiers.astype(np.uint8), language.alphabet)


def _grid_spellings(forms: Sequence[str], language: Language) -> tuple[list[str], list[int]]:
    return all_spellings(bare("\n".join(forms)).split("\n"), [language])


def _dictionary_words(language: Language) -> _RatedWords:
    """Words that are in the dictionary however rare they are."""
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    inflected = DefaultDictionaryFactory(cache_max_size=0).get_dictionary(language.code)
    forms = [form for form in inflected if len(form) > _LONGEST_INITIALS or not (form.isupper() or "." in form)]
    if language.code == "en":
        forms += _spell_checker_words()
    words, _ = _grid_spellings(forms, language)
    return _RatedWords(words, np.full(len(words), _UNCOUNTED_ZIPF), np.full(len(words), DICTIONARY))


def _spell_checker_words() -> list[str]:
    """Ordinary English that simplemma lacks, such as ABLY and ENDMOST. Names would only make puzzles ambiguous."""
    from spellchecker import SpellChecker

    entries = SpellChecker(language="en").word_frequency.dictionary

    def is_name(word: str) -> bool:
        # The list is all in lower case, but a name has a possessive and no plural. So have a few nouns, such as SKA.
        return f"{word}'s" in entries and f"{word}s" not in entries

    # What it adds in two letters is nearly all symbols and initials.
    return [word for word in entries if len(word) > 2 and word.isalpha() and not is_name(word)]


def _words_in_use(language: Language) -> _RatedWords:
    """What wordfreq has counted. The common words join the dictionary, and the rest are evidence."""
    from wordfreq import get_frequency_list

    # The nth band holds the tokens whose frequency is n hundredths of a power of ten below 1, which is Zipf 9.
    bands = get_frequency_list(language.code)
    tokens = [token for band in bands for token in band]
    band_zipf = 9 - np.arange(len(bands)) / 100
    words, places = _grid_spellings(tokens, language)
    zipf = np.repeat(band_zipf, [len(band) for band in bands])[places]

    # A token such as "it's" or "u.s" is no word in a grid, and its frequency would flatter it.
    only_letters = np.fromiter(map(str.isalpha, tokens), bool)[places]
    lengths = np.fromiter(map(len, words), int)
    needed_zipf = np.where(lengths >= language.common_from, COMMON_ZIPF, _EVERYDAY_ZIPF)
    tiers = np.where(only_letters & (zipf >= needed_zipf), DICTIONARY, EVIDENCE)
    return _RatedWords(words, np.where(only_letters, zipf, np.minimum(zipf, COMMON_ZIPF)), tiers)


def listed(source: WordSource, languages: tuple[Language, ...], charset: str | None, fixed_alphabet: bool) -> Source:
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
) -> Source:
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
) -> Source:
    index = Index(_build_list(given_words(scored), languages, fixed_alphabet))
    return _checked(_GIVEN_WORDS, index, languages, fixed_alphabet)


def _checked(name: str, index: Index, languages: tuple[Language, ...], fixed_alphabet: bool) -> Source:
    if languages and set(alphabet_of(languages)).isdisjoint(index.alphabet):
        raise PuzzleError("none of its letters is in the language's alphabet; save it as UTF-8")
    if not index.arrays.counts.any():
        where = " in the language's alphabet" if fixed_alphabet else ""
        raise PuzzleError(f"it has no word of two or more letters{where}")
    skipped = index.arrays.skipped.tolist()
    if not skipped:
        return Source(name, index)
    return Source(name, index, (LinesLeftOut(name, len(skipped), line=skipped[0]),))


def _build_list(word_list: WordList, languages: tuple[Language, ...], fixed_alphabet: bool) -> Arrays:
    words, places = all_spellings(word_list.words, languages)
    scaled = np.array(word_list.scores)[places] * _DEFAULT_SCORE_ZIPF * SCORE_PER_ZIPF / DEFAULT_SCORE
    scores = np.clip(scaled, 0, MAX_SCORE).astype(np.uint8)
    tiers = np.full(len(words), DICTIONARY, np.uint8)
    arrays = build(words, scores, tiers, alphabet_of(languages) if fixed_alphabet else "")
    return arrays._replace(skipped=np.array(word_list.skipped, np.int64))
