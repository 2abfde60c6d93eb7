"""A language's index, built from three packages of word data.

Frequencies are on the Zipf scale: the base-10 logarithm of a word's uses in a billion words.
"""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray
from simplemma.strategies.dictionaries import StreamDictionaryFactory
from tqdm import tqdm
from wordfreq import get_frequency_list

from solekey.formats.wordlists import bare
from solekey.vocabulary.index import COMMON_ZIPF, DICTIONARY, EVIDENCE, SCORE_PER_ZIPF, Arrays
from solekey.vocabulary.indexing import PART, RatedWords, build
from solekey.vocabulary.languages import Language, all_spellings, ways_to_spell
from solekey.vocabulary.spell_checker import spell_checker_words

# A dictionary word that was never counted is taken to be as rare as the rarest that wordfreq lists.
_UNCOUNTED_ZIPF = 1.0
# So common that it is a word however short: once in 25,000 words.
_EVERYDAY_ZIPF = 4.6
# Up to this length, a form in capitals or with full stops is taken for initials, which no crossword calls a word.
_LONGEST_INITIALS = 5


def build_language(language: Language) -> Arrays:
    title = f"Indexing {language.name}, first use only"
    with tqdm(desc=title, unit=" words", unit_scale=True, disable=None, leave=False, file=sys.stderr) as progress:

        def parts() -> Iterator[RatedWords]:
            for part in chain(_dictionary_words(language), _words_in_use(language)):
                progress.update(len(part.scores))
                yield part

        return build(parts(), language.alphabet)


def _rated(text: str, zipf: NDArray[np.float64], tiers: NDArray[np.int64]) -> RatedWords:
    return RatedWords(text, (zipf * SCORE_PER_ZIPF).astype(np.uint8), tiers.astype(np.uint8))


def _dictionary_words(language: Language) -> Iterator[RatedWords]:
    """Words that are in the dictionary however rare they are."""
    parts: Iterable[list[str]] = map(_without_initials, _inflected_forms(language.code))
    if language.code == "en":
        parts = chain(parts, [spell_checker_words()])
    for forms in parts:
        for text in ways_to_spell(bare("\n".join(forms)), [language]):
            yield _rated(text, np.full(len(forms), _UNCOUNTED_ZIPF), np.full(len(forms), DICTIONARY))


def _inflected_forms(code: str) -> Iterator[list[str]]:
    """simplemma's, a few thousand at a time. Finnish has 3.5 million, which are too many to hold as strings."""
    forms = iter(StreamDictionaryFactory(cache_max_size=0).get_dictionary(code))
    while part := list(islice(forms, PART)):
        yield part


def _without_initials(forms: list[str]) -> list[str]:
    return [form for form in forms if len(form) > _LONGEST_INITIALS or not (form.isupper() or "." in form)]


def _words_in_use(language: Language) -> Iterator[RatedWords]:
    """What wordfreq has counted. The common words join the dictionary, and the rest are evidence."""
    # The nth band holds the tokens whose frequency is n hundredths of a power of ten below 1, which is Zipf 9.
    bands = get_frequency_list(language.code)
    tokens = [token for band in bands for token in band]
    band_zipf = 9 - np.arange(len(bands)) / 100
    zipf = np.repeat(band_zipf, [len(band) for band in bands])
    for start in range(0, len(tokens), PART):
        yield _rated_tokens(tokens[start : start + PART], zipf[start : start + PART], language)


def _rated_tokens(tokens: list[str], token_zipf: NDArray[np.float64], language: Language) -> RatedWords:
    words, places = all_spellings(bare("\n".join(tokens)).split("\n"), [language])
    zipf = token_zipf[places]
    # A token such as "it's" or "u.s" is no word in a grid, and its frequency would flatter it.
    only_letters = np.fromiter(map(str.isalpha, tokens), bool)[places]
    lengths = np.fromiter(map(len, words), int)
    needed_zipf = np.where(lengths >= language.common_from, COMMON_ZIPF, _EVERYDAY_ZIPF)
    tiers = np.where(only_letters & (zipf >= needed_zipf), DICTIONARY, EVIDENCE)
    return _rated("\n".join(words), np.where(only_letters, zipf, np.minimum(zipf, COMMON_ZIPF)), tiers)
