"""Where words come from: simplemma and wordfreq for a language, or a user's list."""

import sys
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import numpy as np

from solekey.formats.files import read_bytes
from solekey.formats.wordlists import DEFAULT_SCORE, bare, read_words
from solekey.model.errors import PuzzleError
from solekey.model.phrases import counted
from solekey.vocabulary.cache import cached
from solekey.vocabulary.index import DICTIONARY, EVIDENCE, SCORE_PER_ZIPF, Arrays, Index, build
from solekey.vocabulary.languages import Language, spell

WORD_DATA = ("simplemma", "wordfreq")
# Zipf frequencies: of a dictionary word that was never counted, of a word in fairly common use, and of one so common
# that it is a word however short.
_UNCOUNTED, COMMON, _EVERYDAY = 1.0, 2.0, 4.6
# Below this size a list is indexed faster than the cache is opened.
_CACHED_FROM = 50_000


class Source(NamedTuple):
    name: str
    words: Index
    notes: tuple[str, ...] = ()


@cache
def built_in(language: Language) -> Source:
    # Any new install of the word data changes these, and they cost far less to read than its version does.
    homes = [Path(spec.origin or "") for spec in map(find_spec, WORD_DATA) if spec]
    origin = language, [(home, home.stat().st_mtime_ns) for home in homes]
    return Source(language.name, cached(language.code, repr(origin).encode(), lambda: _build_language(language)))


def _build_language(language: Language) -> Arrays:
    from tqdm import tqdm

    title = f"Indexing {language.name}, first use only"
    with tqdm(total=3, desc=title, disable=None, leave=False, file=sys.stderr, bar_format="{l_bar}{bar}|") as progress:
        from simplemma.strategies.dictionaries import DefaultDictionaryFactory
        from wordfreq import get_frequency_list

        def spelt(words: Sequence[str]) -> list[str]:
            return spell(bare("\n".join(words)), [language]).split("\n")

        # Short forms in capitals or with stops are initials, which no crossword calls words.
        forms = DefaultDictionaryFactory(0).get_dictionary(language.code)
        known = spelt([form for form in forms if len(form) > 5 or not (form.isupper() or "." in form)])
        progress.update()
        # The nth band holds the words whose frequency is n hundredths of a power of ten below 1.
        bands = get_frequency_list(language.code)
        tokens = [token for band in bands for token in band]
        zipf = np.repeat(9 - np.arange(len(bands)) / 100, list(map(len, bands)))
        used = spelt(tokens)
        whole = np.fromiter(map(str.isalpha, tokens), bool, len(tokens))
        long = np.fromiter(map(len, used), int, len(used)) >= language.common_from
        common = whole & (zipf >= np.where(long, COMMON, _EVERYDAY))
        progress.update()
        scores = np.concatenate([np.full(len(known), _UNCOUNTED), np.where(whole, zipf, np.minimum(zipf, COMMON))])
        tiers = np.concatenate([np.full(len(known), DICTIONARY), np.where(common, DICTIONARY, EVIDENCE)])
        return build(
            known + used, (scores * SCORE_PER_ZIPF).astype(np.uint8), tiers.astype(np.uint8), language.alphabet
        )


def listed(path: Path, languages: tuple[Language, ...], fixed_alphabet: bool) -> Source:
    """A user's list, spelt by the languages' rules, and with `fixed_alphabet` held to their letters."""
    try:
        # Read every time, since a file can change without its size or date changing.
        return _indexed(path.name, read_bytes(path), languages, fixed_alphabet)
    except PuzzleError as error:
        raise error.at(str(path)) from None


@lru_cache(maxsize=8)
def _indexed(name: str, data: bytes, languages: tuple[Language, ...], fixed_alphabet: bool) -> Source:
    def build_list() -> Arrays:
        words, stated, skipped = read_words(data)
        # The default score counts as Zipf 3.
        scores = np.clip(np.array(stated) * 3 * SCORE_PER_ZIPF / DEFAULT_SCORE, 0, 254).astype(np.uint8)
        alphabet = "".join(dict.fromkeys("".join(language.alphabet for language in languages))) * fixed_alphabet
        words = spell("\n".join(words), languages).split("\n")
        arrays = build(words, scores, np.full(len(words), DICTIONARY, np.uint8), alphabet)
        return arrays._replace(skipped=np.array(skipped, np.int64))

    origin = repr((languages, fixed_alphabet)).encode()
    index = Index(build_list()) if len(data) < _CACHED_FROM else cached("list", origin + data, build_list)
    if languages and not any(set(language.alphabet) & set(index.alphabet) for language in languages):
        raise PuzzleError("none of its letters is in the language's alphabet; save it as UTF-8")
    if not index.arrays.counts.any():
        raise PuzzleError("it has no word of two or more letters" + " in the language's alphabet" * fixed_alphabet)
    skipped = index.arrays.skipped.tolist()
    notes = [f"{name}: left out {counted(len(skipped), 'line')} with no word, from line {n}." for n in skipped[:1]]
    return Source(name, index, tuple(notes))
